"""What is known of a film without anyone's ratings: its genres, its era and how well known it is."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from data.formats.arrays import Floats, Ints
from data.types.films import GENRES, Film

GENRE = slice(0, len(GENRES))
_YEAR_CENTRES, _ERA_CENTRES = np.arange(1930, 2040, 2), np.arange(1920, 2046, 6)
_POPULARITY_CENTRES = np.arange(-6.4, 0, 0.75)
ERA = slice(GENRE.stop, GENRE.stop + len(_ERA_CENTRES))
YEAR = slice(ERA.stop, ERA.stop + len(_YEAR_CENTRES))
POPULARITY = slice(YEAR.stop, YEAR.stop + len(_POPULARITY_CENTRES))
TASTE = slice(0, ERA.stop)  # the features that say something about liking, and not only about seeing
WIDTH = POPULARITY.stop


@cache
def taste_weights(genre: float, era: float) -> Floats:
    return np.repeat(np.array([genre, era], np.float32), [len(GENRES), len(_ERA_CENTRES)])


def release_years(films: Sequence[Film]) -> Floats:
    """Zero where it is not known."""
    return np.array([film.year or 0 for film in films], np.float32)


def genre_rows(films: Sequence[Film]) -> Floats:
    return np.array([_genre_row(film.genres) for film in films], np.float32).reshape(len(films), len(GENRES))


class ContentFeatures:
    """A row for each film. The year's columns, over half of all, are kept once for each year."""

    def __init__(self, genres: Floats, years: Floats, log_popularity: Floats, last_year: float) -> None:
        """Films later than the ratings count as being from their last year, the nearest that anything is known of."""
        years, self._year_of = np.unique(years, return_inverse=True)
        dates, is_dated = years.clip(_ERA_CENTRES[0], max(last_year, _ERA_CENTRES[0])), (years > 0)[:, None]
        eras = soft_bins(dates, _ERA_CENTRES, 6) * is_dated
        self.taste: Floats = np.hstack([genres, eras[self._year_of]], dtype=np.float32)
        self._by_year = soft_bins(dates, _YEAR_CENTRES, 1.5) * is_dated
        self._popularity = soft_bins(log_popularity.clip(_POPULARITY_CENTRES[0], 0), _POPULARITY_CENTRES, 0.6)

    def of(self, rows: Ints) -> Floats:
        by_year = self._by_year.take(self._year_of[rows], axis=0)
        return np.concatenate([self.taste.take(rows, axis=0), by_year, self._popularity.take(rows, axis=0)], axis=1)


@cache
def _genre_row(genres: tuple[str, ...]) -> Floats:
    return np.array([(genre in genres) / max(len(genres), 1) ** 0.5 for genre in GENRES])


def soft_bins(values: Floats, centres: np.ndarray, width: float) -> Floats:
    """Neighbouring values share most of their weight."""
    heights = np.exp(-0.5 * ((values[:, None] - centres) / width) ** 2)
    heights[heights < 1e-4] = 0  # denormal floats make every later product slow
    return np.asarray(heights / (heights.sum(axis=1, keepdims=True) + 1e-6), np.float32)
