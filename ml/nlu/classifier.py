"""The dialogue act of a clause, by logistic regression over its words. `scripts/intents.py` trains it."""

import unicodedata
from collections.abc import Container, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from data import BUNDLED
from data.formats import arrays
from data.formats.lines import LineNumbers
from data.types.acts import Act
from ml.nlu.clause import Clause
from ml.nlu.lexicon import Role
from ml.nlu.tokens import tokens_of

MODEL_FILE = BUNDLED / "intents.npz"
FILM, WISH, UNKNOWN_WORD = "FILM", "WISH", "WORD"  # masks; real words are in lower case


class Guess(NamedTuple):
    act: Act
    probability: float


def features_of(words: Sequence[str], vocabulary: Container[str]) -> list[str]:
    """Words and pairs of words. A run of one mask counts once, since a Chinese name is several tokens."""
    known = [word if word in vocabulary else UNKNOWN_WORD for word in words]
    masked = [word for before, word in pairwise(["", *known]) if word != before or not word.isupper()]
    return list(dict.fromkeys([*masked, *map(" ".join, pairwise(["^", *masked, "$"]))]))


def words_in(text: str) -> list[str]:
    """Emoji count, and punctuation does not."""
    return [token.key for token in tokens_of(text) if token.is_word or unicodedata.category(token.key[0]) == "So"]


def masked_words(clause: Clause) -> list[str]:
    words = []
    for part in clause.parts:
        if part.is_clear_title:
            words.append(FILM)
        elif part.role is Role.GENRE:
            words.append(WISH)
        else:
            words += words_in(clause.words(part))
    return words


class ActClassifier:
    def __init__(self, stored: arrays.Arrays) -> None:
        self._acts = [Act(name) for name in arrays.to_lines(stored["acts"])]
        self._rows = LineNumbers(arrays.to_lines(stored["features"]))
        self._weights, self._biases = stored["weights"].astype(np.float32), stored["biases"]

    def knows(self, words: Sequence[str]) -> bool:
        return all(word in self._rows for word in words)

    def classify(self, words: Sequence[str]) -> Guess:
        rows = [self._rows[feature] for feature in features_of(words, self._rows) if feature in self._rows]
        scores = self._weights[rows].sum(axis=0) + self._biases
        best = int(scores.argmax())
        return Guess(self._acts[best], float(1 / np.exp(scores - scores[best]).sum()))


@cache
def bundled_classifier() -> ActClassifier:
    return ActClassifier(arrays.unpack(MODEL_FILE.read_bytes()))
