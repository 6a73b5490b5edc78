"""Predicted stars: a Gaussian process over how far a person's ratings sit from each film's usual rating."""

import numpy as np

from data.arrays import Floats, Ints
from ml.recommend import traits
from ml.recommend.space import Rated, Space

NOISE = 0.6  # the variance of a rating that no model explains
GENEROSITY, AGREEMENT, FAME = 0.42, 0.3, 0.04  # how much people differ in each
_TRAIT_WEIGHTS = traits.taste_weights(genre=0.17, era=0.25)


class Stars:
    def __init__(self, space: Space, rated: Rated) -> None:
        self._space = space
        self._known = known = self._features(rated.rows)
        surprises = rated.stars - self._usual(rated.rows)
        # The same posterior either way; solve whichever system is smaller.
        self._by_film = len(known) <= known.shape[1]
        self._system = known @ known.T if self._by_film else known.T @ known
        self._system[np.diag_indices_from(self._system)] += NOISE
        if self._by_film:
            self.taste = known.T @ np.linalg.solve(self._system, surprises)
        else:
            self.taste = np.linalg.solve(self._system, known.T @ surprises)

    def expected(self, rows: Ints) -> Floats:
        return np.asarray((self._usual(rows) + self._features(rows) @ self.taste).clip(0.5, 5))

    def spread(self, rows: Ints) -> Floats:
        asked = self._features(rows).T
        if self._by_film:
            shared = self._known @ asked
            doubt = (asked**2).sum(axis=0) - (shared * np.linalg.solve(self._system, shared)).sum(axis=0)
        else:
            doubt = NOISE * (asked * np.linalg.solve(self._system, asked)).sum(axis=0)
        return np.asarray(np.sqrt(doubt + NOISE * (0.9 + 1 / (self._space.counts[rows] + 4))))

    def expected_of_unknown(self) -> float:
        """For a film that is not in the catalogue at all."""
        return float(np.clip(self._space.model.overall_mean + GENEROSITY * self.taste[0], 0.5, 5))

    def _usual(self, rows: Ints) -> Floats:
        return np.asarray(self._space.biases[rows] + np.float32(self._space.model.overall_mean))

    def _features(self, rows: Ints) -> Floats:
        space = self._space
        scalars = np.empty((len(rows), 3), np.float32)
        scalars[:, 0] = GENEROSITY
        scalars[:, 1] = AGREEMENT * space.biases[rows]
        scalars[:, 2] = FAME * (space.log_fame[rows] + 3)
        own = space.vectors(space.model.star_films, rows)
        return np.concatenate([scalars, space.traits[rows, traits.TASTE] * _TRAIT_WEIGHTS, own], axis=1)
