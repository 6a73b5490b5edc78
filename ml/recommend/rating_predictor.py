"""Predicted stars: a Gaussian process over how far a person's ratings sit from each film's usual rating."""

import numpy as np

from data.formats.arrays import Floats, Ints
from ml.recommend import content
from ml.recommend.item_index import ItemIndex, Rated


class RatingPredictor:
    def __init__(self, items: ItemIndex, rated: Rated) -> None:
        self._items, self._params = items, items.tuning.stars
        self._known = known = self._features(rated.rows)
        surprises = rated.stars - self._usual(rated.rows)
        # The same posterior either way; solve whichever system is smaller.
        self._by_film = len(known) <= known.shape[1]
        self._system = known @ known.T if self._by_film else known.T @ known
        self._system.flat[:: len(self._system) + 1] += self._params.noise  # the diagonal
        if self._by_film:
            self.taste = known.T @ np.linalg.solve(self._system, surprises)
        else:
            self.taste = np.linalg.solve(self._system, known.T @ surprises)

    def expected(self, rows: Ints) -> Floats:
        return np.asarray(np.minimum(np.maximum(self._usual(rows) + self._features(rows) @ self.taste, 0.5), 5))

    def spread(self, rows: Ints) -> Floats:
        asked = self._features(rows).T
        if self._by_film:
            shared = self._known @ asked
            doubt = (asked**2).sum(axis=0) - (shared * np.linalg.solve(self._system, shared)).sum(axis=0)
        else:
            doubt = self._params.noise * (asked * np.linalg.solve(self._system, asked)).sum(axis=0)
        return np.asarray(np.sqrt(doubt + self._params.noise * (0.9 + 1 / (self._items.counts[rows] + 4))))

    def expected_of_unknown(self) -> float:
        """For a film that is not in the catalogue at all."""
        return float(np.clip(self._items.model.overall_mean + self._params.generosity * self.taste[0], 0.5, 5))

    def _usual(self, rows: Ints) -> Floats:
        return np.asarray(self._items.biases[rows] + np.float32(self._items.model.overall_mean))

    def _features(self, rows: Ints) -> Floats:
        items = self._items
        scalars = np.empty((len(rows), 3), np.float32)
        scalars[:, 0] = self._params.generosity
        scalars[:, 1] = self._params.agreement * items.biases[rows]
        scalars[:, 2] = self._params.popularity * (items.log_popularity[rows] + 3)
        own = items.vectors(items.model.star_films, rows)
        by_content = items.content.taste[rows] * content.taste_weights(self._params.genre, self._params.era)
        by_notes = [self._params.noted_taste * items.notes.taste.take(rows, axis=0)] if items.notes else []
        return np.concatenate([scalars, by_content, own, *by_notes], axis=1)
