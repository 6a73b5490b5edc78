"""Which films fit a wish."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from data.formats.arrays import Floats, Ints, Mask
from data.types.films import Film
from data.types.query import FACET_VALUES, MEASURE_VALUES, Facet, FilmQuery, Measure, Range, Term

RANK_DECAY = 0.8  # a film's tags and audiences are listed most telling first
LAST_RANK = 10


class InvertedIndex(NamedTuple):
    rows: Mapping[str, Ints]  # the films that have each value
    ranks: Mapping[str, Ints]  # and where it comes among each one's values, from 0
    known: Mask  # the films that have any value


class _Postings(Mapping[str, Ints]):
    """Each value's part of one array. An array for each of many thousand names would take ten times the memory."""

    def __init__(self, numbers: dict[str, int], starts: Sequence[int], postings: Ints) -> None:
        self._numbers, self._starts, self._postings = numbers, starts, postings

    def __getitem__(self, value: str) -> Ints:
        number = self._numbers[value]
        return self._postings[self._starts[number] : self._starts[number + 1]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


def _inverted(values_by_row: Sequence[Sequence[str]]) -> InvertedIndex:
    values = list(chain.from_iterable(values_by_row))
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    listed = np.fromiter(map(numbers.__getitem__, values), np.min_scalar_type(len(numbers)))  # small types sort faster
    lengths = np.fromiter(map(len, values_by_row), np.intp)
    order = listed.argsort(kind="stable")
    rows = np.arange(len(lengths), dtype=np.int32).repeat(lengths)[order]
    ranks = (order - (lengths.cumsum() - lengths)[rows]).astype(np.int32)
    starts = array("i", accumulate(np.bincount(listed).tolist(), initial=0))
    return InvertedIndex(_Postings(numbers, starts, rows), _Postings(numbers, starts, ranks), lengths > 0)


class Constraints:
    """Each facet and measure is indexed on first use."""

    def __init__(self, films: Sequence[Film]) -> None:
        self._films = films
        self._indexes: dict[Facet, InvertedIndex] = {}
        self._measures: dict[Measure, Floats] = {}
        self._marginalities: dict[str, Floats] = {}

    def fitting(self, query: FilmQuery) -> Mask:
        fits = np.ones(len(self._films), bool)
        for term in query.terms:
            fits &= self._has(term)
        for bounds in query.ranges:
            fits &= self._within(bounds)
        return fits

    def genre_choices(self, query: FilmQuery) -> list[Mask]:
        """The films of each genre in a wish such as "a comedy or a western"; empty if it offers no such choice."""
        for term in query.terms:
            if term.facet is Facet.GENRE and not term.negated and len(term.values) > 1:
                return [self._has(Term(Facet.GENRE, (genre,))) for genre in term.values]
        return []

    def index(self, facet: Facet) -> InvertedIndex:
        if facet not in self._indexes:
            self._indexes[facet] = _inverted(list(map(FACET_VALUES[facet], self._films)))
        return self._indexes[facet]

    def rank_of(self, term: Term) -> Ints:
        """Where the first of the term's values comes in each film's list, from 0."""
        index, ranks = self.index(term.facet), np.full(len(self._films), LAST_RANK)
        for value in index.rows.keys() & term.values:
            ranks[index.rows[value]] = np.minimum(ranks[index.rows[value]], index.ranks[value])
        return ranks

    def measure(self, measure: Measure) -> Floats:
        """NaN where it is not known."""
        if measure not in self._measures:
            self._measures[measure] = np.array(list(map(MEASURE_VALUES[measure], self._films)), np.float32)
        return self._measures[measure]

    def marginality(self, genre: str) -> Floats:
        """0 for a film whose tags and audiences point to the genre as its median film's do, up to 1 if none does.

        A value points to a genre by the share of its films that have it.
        """
        if genre not in self._marginalities:
            has = self._has(Term(Facet.GENRE, (genre,)))
            evidence, weights = np.zeros((2, len(has)), np.float32)
            for index in (self.index(Facet.TAG), self.index(Facet.AUDIENCE)):
                for value, rows in index.rows.items():
                    weight = RANK_DECAY ** index.ranks[value]
                    evidence[rows] += weight * has[rows].mean()
                    weights[rows] += weight
            # Only the notes give audiences. An outside source's few tags are no sign that a genre is marginal.
            described, marginality = has & self.index(Facet.AUDIENCE).known, np.zeros(len(has), np.float32)
            if described.any():
                centrality = evidence[described] / weights[described]
                median = np.sort(centrality)[len(centrality) // 2]  # `np.median` takes 30 ms to import its helpers
                marginality[described] = (1 - centrality / median).clip(0)
            self._marginalities[genre] = marginality
        return self._marginalities[genre]

    def _has(self, term: Term) -> Mask:
        index, has = self.index(term.facet), np.zeros(len(self._films), bool)
        for value in term.values:
            has[index.rows.get(value, [])] = True
        if not term.negated:
            return has
        return ~has if term.facet is Facet.SERIES else index.known & ~has  # most films are in no series

    def _within(self, bounds: Range) -> Mask:
        values = self.measure(bounds.measure)
        inside = (values >= (bounds.low or 0)) & (values <= (bounds.high or np.inf))
        return ~inside & ~np.isnan(values) if bounds.negated else inside
