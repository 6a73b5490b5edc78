"""Query relaxation: what to give up, step by step, when too few films fit a wish.

Never given up: an age limit, a negation, the watchlist, and the wish's most important part.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from data.sources.vocabulary import is_mood
from data.types.query import FOR_CHILDREN, Facet, FilmQuery, Measure, Range, Term
from ml.recommend.results import Relaxation

_FORM = Term(Facet.GENRE, ("Documentary",))  # a drama on the same subject is no substitute
LEAST_IMPORTANT_FIRST = (
    Measure.MINUTES,
    Measure.YEAR,
    Facet.AUDIENCE,
    Facet.COUNTRY,
    Facet.LANGUAGE,
    Facet.GENRE,
    Facet.TAG,
    _FORM,
    Facet.ACTOR,
    Facet.PERSON,
    Facet.DIRECTOR,
    Facet.SERIES,
)
WIDER_BY = {Measure.MINUTES: 15, Measure.YEAR: 5}


def relaxations(
    wish: FilmQuery, count: Callable[[FilmQuery], int], kept: Collection[Term] = ()
) -> Iterator[Relaxation]:
    """Ever wider queries, each of which more films fit. `count` says how many fit one, and `kept` terms stay.

    Each step gives up the least important constraint that lets a film in, or if none does, the least important.
    """
    query, fitting = wish, count(wish)
    while steps := list(_one_step_wider(query, wish, kept)):
        query = next((step for step in steps if count(step) > fitting), steps[0])
        if (now_fitting := count(query)) > fitting:
            fitting = now_fitting
            yield _compared(query, wish)


def _one_step_wider(query: FilmQuery, wish: FilmQuery, kept: Collection[Term]) -> Iterator[FilmQuery]:
    negotiable = [constraint for constraint in _negotiable(query) if constraint not in kept]
    is_anchored = bool(query.like or kept) or query.from_watchlist
    if query.hidden_gems and (negotiable or is_anchored):
        yield replace(query, hidden_gems=False)
    for mood in filter(is_mood, negotiable) if query.like else ():  # the example already sets the mood
        yield replace(query, terms=tuple(term for term in query.terms if term != mood))
    for bounds in negotiable:
        if isinstance(bounds, Range) and bounds in wish.ranges:
            yield replace(query, ranges=tuple(_widened(one) if one == bounds else one for one in query.ranges))
    for constraint in negotiable if is_anchored else negotiable[:-1]:
        terms = tuple(term for term in query.terms if term != constraint)
        yield replace(query, terms=terms, ranges=tuple(bounds for bounds in query.ranges if bounds != constraint))


def _negotiable(query: FilmQuery) -> list[Term | Range]:
    """The least important first; of two of a kind, the one that was named later."""
    terms = [term for term in reversed(query.terms) if not term.negated and FOR_CHILDREN.isdisjoint(term.values)]
    ranges = [bounds for bounds in _wanted_ranges(query) if bounds.measure in WIDER_BY]
    constraints: list[Term | Range] = [*dict.fromkeys(terms), *ranges]
    return sorted(constraints, key=_importance)


def _wanted_ranges(query: FilmQuery) -> list[Range]:
    return [bounds for bounds in query.ranges if (bounds.low or bounds.high) and not bounds.negated]


def _importance(constraint: Term | Range) -> int:
    if is_mood(constraint):
        return 0
    if constraint == _FORM:
        return LEAST_IMPORTANT_FIRST.index(_FORM)
    kind = constraint.facet if isinstance(constraint, Term) else constraint.measure
    return LEAST_IMPORTANT_FIRST.index(kind if kind in LEAST_IMPORTANT_FIRST else Facet.TAG)


def _widened(bounds: Range) -> Range:
    margin = WIDER_BY[bounds.measure]
    low = bounds.low - margin if bounds.low and bounds.low > margin else None
    return replace(bounds, low=low, high=bounds.high + margin if bounds.high else None)


def _compared(query: FilmQuery, wish: FilmQuery) -> Relaxation:
    measures = {bounds.measure for bounds in _wanted_ranges(query)}
    terms = [term for term in wish.terms if term not in query.terms]
    ranges = [bounds for bounds in wish.ranges if bounds.measure not in measures and not bounds.negated]
    widened = tuple(bounds for bounds in query.ranges if bounds not in wish.ranges and bounds.measure in measures)
    return Relaxation(query, (*terms, *ranges), widened, wish.hidden_gems and not query.hidden_gems)
