"""The films whose premise and tags best match a half-remembered plot, by the IDF of what they share with it."""

from collections.abc import Iterable

import numpy as np

from data.formats.arrays import Floats
from data.types.films import Film, FilmId
from data.types.query import FOR_CHILDREN, PEOPLE, FilmQuery, Measure, Term
from ml.recommend.item_index import ItemIndex
from ml.vectors import top

MOST_SHOWN = 3
COMMON = 2.5  # the IDF of a word that says nothing
FAME = 1.6  # for each unit of log share seen: people half remember famous films
RIGHT_YEARS = 2
CHINESE_PAIR = 0.6  # pairs of characters overlap, so a word is counted more than once
PERSON = 2.0  # who was in it is remembered better than the words of a premise
RUNNER_UP = 4  # how far behind the best match another is still offered


def best_matches(items: ItemIndex, clues: FilmQuery, refused: Iterable[FilmId] = ()) -> list[Film]:
    """Empty if no clue is telling."""
    terms = [term for term in clues.terms if FOR_CHILDREN.isdisjoint(term.values)]  # a child in it is no audience
    evidence = sum((_evidence(items, term) for term in terms), np.zeros(len(items.films), np.float32))
    evidence[items.rows(refused)] = 0
    years = FilmQuery(ranges=tuple(bounds for bounds in clues.ranges if bounds.measure is Measure.YEAR))
    scores = evidence + FAME * items.log_seen + RIGHT_YEARS * items.constraints.fitting(years)
    rows = top(np.where((evidence > 0) & items.is_film, scores, -np.inf), MOST_SHOWN)
    return [items.films[row] for row in rows if scores[row] > scores[rows[0]] - RUNNER_UP]


def _evidence(items: ItemIndex, term: Term) -> Floats:
    has = items.constraints.fitting(FilmQuery(terms=(term,)))
    weight = PERSON if term.facet in PEOPLE else 1 if term.values[0].isascii() else CHINESE_PAIR
    return np.asarray(weight * has * max(0, np.log(len(has) / max(1, has.sum())) - COMMON))
