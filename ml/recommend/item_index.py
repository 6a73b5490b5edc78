"""A model and a catalogue side by side: every film has a row, the model's films first."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from data.formats.arrays import Damaged, Floats, Ints, Mask, ScaledRows, to_bytes_and_scale
from data.formats.cache import NO_CACHE, DerivedCache
from data.sources.vocabulary import NOT_FEATURES
from data.types.catalogue import Catalogue
from data.types.entries import Profile
from data.types.films import FilmId
from data.types.query import FilmQuery
from ml.recommend import content
from ml.recommend.constraints import Constraints
from ml.recommend.film_arrays import FilmArrays, film_arrays
from ml.recommend.model import Model, log_share
from ml.recommend.notes_index import NotesIndex
from ml.recommend.tuning import TUNING, Tuning
from ml.vectors import unit_rows

SURPRISE_STARS, SURPRISE_SEEN = 3.7, 0.2  # a surprise is still a good film, and not one that everyone knows
STANDS_ALONE = 1.05
FAMOUS_FILMS, GEM_STARS = 2_000, 0.25  # a hidden gem is outside these, and this far above the mean
IMDB_MEAN = 6.9  # the IMDb score of a film that MovieLens viewers find average
_MISSING = -1
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)  # of 2**64, for multiplicative hashing
_MANY_IDS = 200  # from here, one search through sorted ids is quicker than a dictionary


class Rated(NamedTuple):
    rows: Ints
    stars: Floats


class ItemIndex:
    def __init__(
        self, model: Model, catalogue: Catalogue, tuning: Tuning = TUNING, cache: DerivedCache = NO_CACHE
    ) -> None:
        self.model, self.tuning = model, tuning
        listed = cache.get("films as arrays", FilmArrays, lambda: film_arrays(catalogue.films))
        positions = _model_first(model, catalogue)
        rows = np.argsort(positions)
        self.films = [catalogue.films[position] for position in positions.tolist()]
        self.row_of = dict(zip(listed.ids[positions].tolist(), range(len(positions)), strict=True))
        self._rows_by_id = listed.ids[positions].argsort()
        self._sorted_ids = listed.ids[positions][self._rows_by_id]

        self.counts = self._padded(model.counts)
        popularity = listed.popularity[positions]
        # Unknown to the ratings that came with the catalogue, but known from elsewhere.
        is_unrated = (self._padded(model.base_counts) == 0) & (popularity + self.counts > 0)
        listed_popularity = np.log(popularity + 1e-6)
        counted_popularity = log_share(self.counts, int(model.people))
        self.log_popularity = np.where(
            is_unrated, np.maximum(listed_popularity, counted_popularity), counted_popularity
        )
        self.years, last_year = listed.years[positions], float(model.last_year)
        self.content = content.ContentFeatures(listed.genres[positions], self.years, self.log_popularity, last_year)
        self.genres = self.content.taste[:, content.GENRE]
        self.imdb_scores = listed.imdb_scores[positions]
        # Stars above the mean: what the ratings say, and IMDb's score for as much as they leave open.
        outside = np.where(self.imdb_scores > 0, 0.4 * (self.imdb_scores - IMDB_MEAN), 0)
        self.biases = (self._padded(model.biases) + outside * 4 / (self.counts + 4)).astype(np.float32)
        self.notes = NotesIndex(listed.notes, positions, rows) if listed.notes else None
        if self.notes:
            worth = tuning.stars.noted_stars_worth * self.notes.estimates.is_noted
            noted = self.notes.estimates.stars - model.overall_mean
            self.biases += (noted - self.biases) * worth / (worth + self.counts + 1e-6)
        self.is_film, self._is_feature = listed.is_film[positions], listed.is_feature[positions]
        self.described_without_notes = np.flatnonzero(listed.is_described_without_notes[positions])
        self.constraints = Constraints(self.films)
        self.series = listed.series[positions]
        self._series_count = int(self.series.max(initial=-1)) + 1
        self._openers = np.where(listed.openers >= 0, rows[listed.openers], -1)[positions]

    def rows(self, film_ids: Iterable[FilmId]) -> Ints:
        rows = self._rows_or_missing(film_ids)
        return rows[rows != _MISSING] if len(rows) else rows

    def mask(self, rows: Ints) -> Mask:
        mask = np.zeros(len(self.films), bool)
        mask[rows] = True
        return mask

    def can_start(self, watched: Ints) -> Mask:
        """Every film but the sequels of a series that the person has not begun."""
        begun, allowed = np.zeros(self._series_count + 1, bool), np.ones(len(self.films), bool)  # the last: no series
        begun[self.series[watched]] = True
        allowed[self._sequels] = begun[self.series[self._sequels]]
        return allowed

    def rated(self, profile: Profile, most: int | None = None) -> Rated:
        """With `most`, a long profile is sampled by a hash of its films' ids, down to about that many.

        So one more rating seldom changes the sample, and the working for it can be reused.
        """
        film_ids = np.fromiter(profile.ratings, np.int64, len(profile.ratings))
        stars = np.fromiter(profile.ratings.values(), np.float32, len(film_ids))
        if most and len(film_ids) > most:
            hashes = film_ids.astype(np.uint64) * _GOLDEN_RATIO
            is_sampled = hashes < np.iinfo(np.uint64).max // math.ceil(len(film_ids) / most)
            film_ids, stars = film_ids[is_sampled], stars[is_sampled]
        rows = self._rows_or_missing(film_ids.tolist())
        return Rated(rows[rows != _MISSING], stars[rows != _MISSING])

    def vectors(self, table: NDArray[Any] | ScaledRows, rows: Ints) -> NDArray[Any]:
        """Rows of one of the model's tables, with zeros for the films that it has no room for."""
        vectors = table.take(rows, axis=0, mode="clip")
        vectors[rows >= len(table)] = 0
        return vectors

    def fitting(self, query: FilmQuery) -> Mask:
        fits: Mask = self.is_film & self.constraints.fitting(query)
        if not any(value in NOT_FEATURES for term in query.terms for value in term.values) and not query.from_watchlist:
            fits &= self._is_feature
        if query.surprise and self.notes:
            fits &= (self.notes.estimates.stars >= SURPRISE_STARS) & (self.log_seen < math.log(SURPRISE_SEEN))
        return fits & self._gems if query.hidden_gems else fits

    @cached_property
    def log_liking(self) -> Floats:
        """How widely and how well each film is liked, by the ratings."""
        liking = self._padded(self.model.liking)
        return np.asarray(np.where(liking > 0, np.log(liking + 1e-6), self.log_popularity - 2) + 2 * self.biases)

    @cached_property
    def log_seen(self) -> Floats:
        """The share of today's viewers who have seen each film, where it is best known."""
        if not self.notes:
            return self.log_popularity
        return np.asarray(np.maximum(self.notes.estimates.log_seen, self.notes.estimates.log_seen_in_china - 1))

    @cached_property
    def genre_counts(self) -> Floats:
        return np.asarray(np.count_nonzero(self.genres, axis=1), np.float32)

    @cached_property
    def _sequels(self) -> Ints:
        """But not those that more people have seen than the first film: they are known to stand on their own."""
        firsts = self._openers
        return np.flatnonzero((firsts >= 0) & (self.log_seen < self.log_seen[firsts] + math.log(STANDS_ALONE)))

    @cached_property
    def _gems(self) -> Mask:
        """Rated well above the mean, and seen by few."""
        famous = np.sort(self.log_seen)[-min(FAMOUS_FILMS, len(self.films) // 6 + 1)]
        is_known = (self.counts >= 3) | (self.notes.estimates.is_noted > 0 if self.notes else False)
        return np.asarray((self.log_seen < famous) & is_known & (self.biases > GEM_STARS))

    @cached_property
    def rating_vectors(self) -> ScaledRows:
        """Close for films that the same people rate alike, and shorter for films with few ratings."""
        trust = self.counts[: len(self.model.star_films), None]
        return ScaledRows(*to_bytes_and_scale(unit_rows(self.model.star_films[:]) * np.sqrt(0.6 * trust / (trust + 5))))

    def _rows_or_missing(self, film_ids: Iterable[FilmId]) -> Ints:
        if len(listed := list(film_ids)) < _MANY_IDS:
            return np.array([self.row_of.get(film_id, _MISSING) for film_id in listed], np.intp)
        wanted, rows = np.array(listed, np.int64), np.empty(len(listed), np.intp)
        order = wanted.argsort()
        places = np.minimum(self._sorted_ids.searchsorted(wanted[order]), len(self._sorted_ids) - 1)
        rows[order] = np.where(self._sorted_ids[places] == wanted[order], self._rows_by_id[places], _MISSING)
        return rows

    def _padded(self, values: Floats) -> Floats:
        return np.pad(values, (0, len(self.films) - len(values)))


def _model_first(model: Model, catalogue: Catalogue) -> Ints:
    """The catalogue's positions: those of the model's films, in its order, and then the rest."""
    modelled = [catalogue.positions.get(film_id) for film_id in model.film_ids.tolist()]
    if None in modelled:
        raise Damaged("the model was built for another catalogue")
    is_other = np.ones(len(catalogue), bool)
    is_other[first := np.array(modelled, np.intp)] = False
    return np.concatenate([first, np.flatnonzero(is_other)])
