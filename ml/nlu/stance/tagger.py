"""A two-layer bidirectional GRU, run in NumPy. `scripts/stance_tagger.py` trains it."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import accumulate

import numpy as np

from data import BUNDLED
from data.formats import arrays
from data.formats.arrays import Floats
from ml.nlu.stance.features import Step
from ml.nlu.vocabulary import word_rows

MODEL_FILE = BUNDLED / "stances.npz"
LAYERS = 2


class Stance(IntEnum):
    HATED = 0
    DISLIKED = 1
    MIXED = 2
    LIKED = 3
    LOVED = 4
    SEEN = 5  # with no verdict
    WANTED = 6
    NONE = 7  # a question, hearsay, an example
    NO_FILM = 8  # the words only happen to spell a title


class Tagger:
    def __init__(self, stored: arrays.Arrays) -> None:
        self._words = word_rows()
        self._traits = {trait: row for row, trait in enumerate(arrays.to_lines(stored["traits"]), len(self._words))}
        self._vectors, self._scale = stored["vectors"], stored["scale"]
        self._weights = {name: values.astype(np.float32) for name, values in stored.items() if "." in name}

    def probabilities(self, passages: Sequence[Sequence[Step]]) -> Floats:
        """Of each `Stance`, by step and passage. The passages run side by side."""
        lengths = np.array([len(passage) for passage in passages])
        places = np.arange(lengths.max())[:, None]
        is_step = places < lengths
        backwards = np.where(is_step, lengths - 1 - places, places), np.arange(len(passages))
        embedded = self._embedded([step for passage in passages for step in passage])
        states = np.zeros((*is_step.shape, embedded.shape[1]), np.float32)
        states.swapaxes(0, 1)[is_step.T] = embedded
        for layer in range(LAYERS):
            forward, backward = self._both_ways(layer, np.stack([states, states[backwards]]))
            states = np.concatenate([forward, backward[backwards]], axis=2)
        scores = np.exp(states @ self._weights["output.weights"] + self._weights["output.biases"])
        return np.asarray(scores / scores.sum(axis=2, keepdims=True))

    def _embedded(self, steps: Sequence[Step]) -> Floats:
        rows = [
            [self._words[word], *(self._traits[one] for one in traits if one in self._traits)]
            for word, *traits in steps
        ]
        starts = list(accumulate(map(len, rows[:-1]), initial=0))
        return np.add.reduceat(self._scale * self._vectors[[row for step in rows for row in step]], starts)

    def _both_ways(self, layer: int, inputs: Floats) -> Floats:
        """`inputs` and the result are by direction, step and passage."""
        weights, biases, recurrent, recurrent_biases = (
            self._weights[f"{layer}.{name}"] for name in ("weights", "biases", "recurrent", "recurrent_biases")
        )
        directions, length, count, width = inputs.shape
        size = recurrent.shape[1]
        driven = (inputs.reshape(directions, -1, width) @ weights + biases).reshape(directions, length, count, -1)
        outputs = np.empty((directions, length, count, size), np.float32)
        state: Floats = np.zeros((directions, count, size), np.float32)
        for step in range(length):
            fed_back = state @ recurrent + recurrent_biases
            gates = 0.5 + 0.5 * np.tanh(0.5 * (driven[:, step, :, : 2 * size] + fed_back[..., : 2 * size]))  # sigmoid
            proposed = np.tanh(driven[:, step, :, 2 * size :] + gates[..., :size] * fed_back[..., 2 * size :])
            outputs[:, step] = state = proposed + gates[..., size:] * (state - proposed)
        return outputs


@cache
def bundled_tagger() -> Tagger:
    return Tagger(arrays.unpack(MODEL_FILE.read_bytes()))
