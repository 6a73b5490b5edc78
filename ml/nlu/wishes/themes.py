"""The theme of a wish that describes a film and names no kind: "a crew robs a bank vault" asks for a heist.

A bag of word vectors and a softmax over the tags and genres. `scripts/theme_model.py` trains it.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from data import BUNDLED
from data.formats import arrays
from data.types.films import GENRES
from data.types.query import Facet, Term
from ml.nlu.vocabulary import UNKNOWN_WORD, known_words, word_rows

MODEL_FILE = BUNDLED / "themes.npz"
NO_THEME = "<none>"
MOST_TAGS = 3
RUNNER_UP = 0.4  # of the likeliest tag's probability, from which another is offered beside it


class Theme(NamedTuple):
    term: Term
    probability: float


class ThemeModel:
    def __init__(self, stored: arrays.Arrays) -> None:
        self._labels = arrays.to_lines(stored["labels"])
        self._vectors = stored["vectors"]
        self._weights, self._biases = stored["scale"] * stored["weights"].astype(np.float32), stored["biases"]

    def knows(self, phrase: str) -> bool:
        return UNKNOWN_WORD not in known_words(phrase)

    def theme_of(self, phrases: Iterable[str]) -> Theme | None:
        """Tags that are nearly as likely as the first are alternatives to it, as "cozy" is to "gentle"."""
        words = (word for phrase in phrases for word in known_words(phrase))
        if not (rows := [word_rows()[word] for word in words if word != UNKNOWN_WORD]):
            return None
        scores = self._vectors[rows].sum(axis=0, dtype=np.float32) / len(rows) ** 0.5 @ self._weights + self._biases
        odds = np.exp(scores - scores.max())
        likely = {
            self._labels[place]: odds[place] for place in np.argsort(-odds)[:MOST_TAGS] if odds[place] >= RUNNER_UP
        }
        if (first := next(iter(likely))) == NO_THEME:
            return None
        values = (first,) if first in GENRES else tuple(one for one in likely if one not in (*GENRES, NO_THEME))
        term = Term(Facet.GENRE if first in GENRES else Facet.TAG, values)
        return Theme(term, float(sum(likely[value] for value in values) / odds.sum()))


@cache
def bundled_themes() -> ThemeModel:
    return ThemeModel(arrays.unpack(MODEL_FILE.read_bytes()))
