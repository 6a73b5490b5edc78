"""The films whose premise and tags best match a half-remembered plot, by the IDF of what they share with it."""

from collections.abc import Iterable, Sequence

import numpy as np

from data.formats.arrays import Floats
from data.types.films import Film
from data.types.query import FOR_CHILDREN, Facet, FilmQuery, Measure, Term
from ml.recommend.item_index import ItemIndex
from ml.vectors import top

MOST_SHOWN = 3
COMMON = 2.5  # the IDF of a word that says nothing
FAME = 1.6  # for each unit of log share seen: people half remember famous films
RIGHT_YEARS = 2
CHINESE_PAIR = 0.6  # pairs of characters overlap, so a word is counted more than once
RUNNER_UP = 4  # how far behind the best match another is still offered


def best_matches(items: ItemIndex, words: Iterable[Sequence[str]], query: FilmQuery) -> list[Film]:
    """Each word comes as its forms. Empty if none of them is telling."""
    terms = [Term(Facet.PREMISE, tuple(forms)) for forms in words]
    described = (term for term in query.terms if not term.negated and term.facet is not Facet.PREMISE)
    terms += [term for term in described if FOR_CHILDREN.isdisjoint(term.values)]  # a child in it is no audience
    evidence = sum((_evidence(items, term) for term in terms), np.zeros(len(items.films), np.float32))
    years = FilmQuery(ranges=tuple(bounds for bounds in query.ranges if bounds.measure is Measure.YEAR))
    scores = evidence + FAME * items.log_seen + RIGHT_YEARS * items.constraints.fitting(years)
    rows = top(np.where((evidence > 0) & items.is_film, scores, -np.inf), MOST_SHOWN)
    return [items.films[row] for row in rows if scores[row] > scores[rows[0]] - RUNNER_UP]


def _evidence(items: ItemIndex, term: Term) -> Floats:
    has = items.constraints.fitting(FilmQuery(terms=(term,)))
    weight = 1 if term.values[0].isascii() or term.facet is not Facet.PREMISE else CHINESE_PAIR
    return np.asarray(weight * has * max(0, np.log(len(has) / max(1, has.sum())) - COMMON))
