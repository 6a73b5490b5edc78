"""Updating a wish: by a refinement such as "shorter" or "no superheroes", and by lasting preferences."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from data.sources.vocabulary import is_mood
from data.types.films import Film
from data.types.query import (
    ANYTHING,
    FOR_CHILDREN,
    MEASURE_VALUES,
    PEOPLE,
    Facet,
    FilmQuery,
    Measure,
    Part,
    Range,
    Term,
)
from ml.nlu.intents import RecommendIntent, Shift

# A film has several of these, so one more narrows a wish. Of any other facet, a new value replaces the old.
CUMULATIVE = (Facet.GENRE, Facet.TAG, Facet.AUDIENCE)
# What a shift is measured from when no film was shown: going down, and going up.
USUAL = {Measure.YEAR: (1990, 2014), Measure.MINUTES: (100, 139), Measure.AGE: (10, 12)}
TEENAGER = 13
EXAMPLES = 3  # of the films that were shown, which stand for their kind


def continues(old: FilmQuery, said: RecommendIntent) -> bool:
    """Whether a wish that could stand alone adds to the last one: after Will Smith's films, "sci-fi" means his."""
    new = said.query
    if not said.may_refine or new.like or new.surprise or old == ANYTHING:
        return False
    if said.is_taste and old.terms:  # tastes add up, and do not narrow each other
        return False
    if any(map(old.wants, PEOPLE)) and new.wants(Facet.TAG) and any(map(new.wants, (Facet.LANGUAGE, Facet.COUNTRY))):
        return False  # a school such as the French New Wave has directors of its own
    if _keeps_the_genre(old, said) or (said.is_elliptical and any(map(new.wants, PEOPLE))):
        return True
    if _names_a_subject(new) and _names_a_subject(old) and not said.is_quality:
        return False
    return said.is_quality or not any(map(new.wants, PEOPLE)) or not (old.terms or old.like)


def updated(old: FilmQuery, said: RecommendIntent, shown: Sequence[Film]) -> FilmQuery:
    """The last wish, changed by what was said about the films that it brought."""
    old, new = _without(old, said.dropped), shifted(said.query, said.shifts, shown)
    if said.is_quality and any(bounds.measure is Measure.AGE for bounds in old.ranges):  # "his sister too, who is 8"
        new = _for_the_youngest(old, new)
    if said.by_others:
        old = _by_others(old, shown)
    if said.allows:
        old, new = _allowing(old, new)
    elif _keeps_the_genre(old, said):
        old = _without_wanted(old, lambda term: term.facet in (Facet.TAG, Facet.PREMISE))
    elif _reverses_the_mood(old, new):
        old = _without_wanted(old, is_mood)
    return merged(old, new, replaces=said.replaces and not said.is_quality)


def merged(old: FilmQuery, new: FilmQuery, *, replaces: bool = False) -> FilmQuery:
    """All of `new`, and whatever of `old` does not contradict it. With `replaces`, a new genre ousts the old."""
    ousted = {
        _kind(term.facet) for term in new.terms if not term.negated and (replaces or term.facet not in CUMULATIVE)
    }
    if not replaces and old.wants(Facet.DIRECTOR) and new.wants(Facet.ACTOR) and not new.wants(Facet.DIRECTOR):
        ousted.remove(Facet.PERSON)  # "Scorsese", then "with De Niro"
    if replaces and not ousted.isdisjoint((Facet.GENRE, Facet.TAG)):
        ousted |= {Facet.GENRE, Facet.TAG}
        old = replace(old, like=()) if old.wants(Facet.GENRE) else old  # it was an example of the old genre
    kept = [term for term in old.terms if term.negated or _kind(term.facet) not in ousted]
    return replace(
        new,
        terms=tuple(dict.fromkeys([*_not_contradicted(kept, new.terms), *new.terms])),
        ranges=(*(bounds for bounds in old.ranges if not _is_overruled(bounds, new.ranges)), *new.ranges),
        like=new.like or tuple(film for film in old.like if film not in new.unlike),
        unlike=tuple(dict.fromkeys([*(film for film in old.unlike if film not in new.like), *new.unlike])),
        hidden_gems=old.hidden_gems or new.hidden_gems,
        from_watchlist=old.from_watchlist or new.from_watchlist,
        surprise=old.surprise or new.surprise,
        best_first=old.best_first or new.best_first,
    )


def shifted(query: FilmQuery, shifts: Iterable[Shift], shown: Sequence[Film]) -> FilmQuery:
    """With a range for each shift that lies beyond every film shown. A range that was spelt out comes first."""
    ranges = {bounds.measure: bounds for bounds in query.ranges if not bounds.negated}
    for shift in shifts:
        values = [value for film in shown if (value := MEASURE_VALUES[shift.measure](film)) is not None]
        down_from, up_from = (min(values), max(values)) if values else USUAL[shift.measure]
        if shift.upward:
            ranges.setdefault(shift.measure, Range(shift.measure, low=up_from + 1))
        else:
            ranges.setdefault(shift.measure, Range(shift.measure, high=max(1, down_from - 1)))
    return replace(query, ranges=(*ranges.values(), *(bounds for bounds in query.ranges if bounds.negated)))


def with_their_maker(query: FilmQuery, shown: Sequence[Film]) -> FilmQuery:
    """In "what did he make with De Niro", "he" is whoever most of the films that were shown share."""
    credits = Counter(name for film in shown for name in dict.fromkeys(film.details.people))
    shared = [Term(Facet.PERSON, (name,)) for name, count in credits.most_common(1) if 2 * count > len(shown)]
    return replace(query, terms=(*query.terms, *shared))


def childs_age(query: FilmQuery | None) -> int | None:
    """The age limit of a wish that is for a child."""
    limits = (bounds.high for bounds in (query.ranges if query else ()) if bounds.measure is Measure.AGE)
    return min((age for age in limits if age and age < TEENAGER), default=None)


def for_the_same_child(old: FilmQuery, said: RecommendIntent, new: FilmQuery) -> FilmQuery:
    """A new wish keeps the last one's age limit, unless it says who is watching now."""
    age = childs_age(old)
    names_an_age = any(bounds.measure is Measure.AGE for bounds in new.ranges) or Measure.AGE in said.dropped
    speaks_of_children = any(not FOR_CHILDREN.isdisjoint(term.values) for term in new.terms)
    if not age or said.for_adults or names_an_age or speaks_of_children:
        return new
    return replace(new, ranges=(*new.ranges, Range(Measure.AGE, high=age)))


def in_force(never: Iterable[Term], query: FilmQuery) -> tuple[Term, ...]:
    """The lasting preferences that add to this wish. Each yields to a wish for that very thing."""
    return tuple(term for term in _not_contradicted(never, query.terms) if term not in query.terms)


def with_lasting(query: FilmQuery, never: Iterable[Term]) -> FilmQuery:
    return replace(query, terms=(*query.terms, *in_force(never, query)))


def _keeps_the_genre(old: FilmQuery, said: RecommendIntent) -> bool:
    """After documentaries about music, "a true crime one" changes only the subject."""
    wanted = [term for term in said.query.terms if not term.negated]
    is_a_subject = bool(wanted) and all(
        term.facet in (Facet.TAG, Facet.PREMISE) and not is_mood(term) for term in wanted
    )
    return said.is_elliptical and is_a_subject and old.wants(Facet.GENRE) and not said.replaces


def _by_others(query: FilmQuery, shown: Sequence[Film]) -> FilmQuery:
    """If the list was of one person's films, they become its examples."""
    directors = tuple(dict.fromkeys(name for film in shown for name in film.details.directors[:1]))
    rest = _without_wanted(query, lambda term: term.facet in (Facet.DIRECTOR, Facet.PERSON))
    like = query.like if rest == query else tuple(film.id for film in shown[:EXAMPLES])
    refused = (Term(Facet.DIRECTOR, directors, negated=True),) if directors else ()
    return replace(rest, terms=(*rest.terms, *refused), like=like)


def _reverses_the_mood(old: FilmQuery, new: FilmQuery) -> bool:
    """As "scarier" does after "fun, not too scary"."""
    refused = {value for term in old.terms if term.negated for value in term.values}
    return any(is_mood(term) and not term.negated and not refused.isdisjoint(term.values) for term in new.terms)


def _without_wanted(query: FilmQuery, is_dropped: Callable[[Term], bool]) -> FilmQuery:
    return replace(query, terms=tuple(term for term in query.terms if term.negated or not is_dropped(term)))


def _for_the_youngest(old: FilmQuery, new: FilmQuery) -> FilmQuery:
    youngest = min(bounds.high or math.inf for bounds in old.ranges if bounds.measure is Measure.AGE)
    kept = (bounds for bounds in new.ranges if bounds.measure is not Measure.AGE or (bounds.high or 0) < youngest)
    return replace(new, ranges=tuple(kept))


def _names_a_subject(query: FilmQuery) -> bool:
    wanted = (term for term in query.terms if not term.negated and FOR_CHILDREN.isdisjoint(term.values))
    return bool(query.like) or any(term.facet in (*CUMULATIVE, Facet.SERIES, Facet.PREMISE) for term in wanted)


def _without(query: FilmQuery, parts: Sequence[Part]) -> FilmQuery:
    if set(parts).issuperset(Facet):
        return ANYTHING
    named = [part for part in parts if isinstance(part, Term)]
    terms = _not_contradicted(
        query.terms, [replace(term, negated=negated) for term in named for negated in (True, False)]
    )
    return replace(
        query,
        terms=tuple(term for term in terms if term.facet not in parts),
        ranges=tuple(bounds for bounds in query.ranges if bounds.measure not in parts),
    )


def _allowing(old: FilmQuery, new: FilmQuery) -> tuple[FilmQuery, FilmQuery]:
    """Each new term lifts a refusal, or becomes a choice beside an old term. Any other is left to be merged."""
    terms, rest = list(old.terms), []
    for term in new.terms:
        rival = next((one for one in terms if not one.negated and _kind(one.facet) is _kind(term.facet)), None)
        if (lifted := _not_contradicted(terms, [term])) != terms and not term.negated:
            terms = lifted
        elif rival and not term.negated:
            facet = term.facet if term.facet is rival.facet else Facet.PERSON
            terms[terms.index(rival)] = Term(facet, tuple(dict.fromkeys(rival.values + term.values)))
        else:
            rest.append(term)
    return replace(old, terms=tuple(terms)), replace(new, terms=tuple(rest))


def _is_overruled(old: Range, newer: Sequence[Range]) -> bool:
    """A wanted span replaces any other. A refused one only adds, unless it refuses all of the old."""
    return any(
        not new.negated or ((new.low or 0) <= (old.low or 0) and (old.high or math.inf) <= (new.high or math.inf))
        for new in newer
        if new.measure is old.measure
    )


def _not_contradicted(terms: Iterable[Term], newer: Sequence[Term]) -> list[Term]:
    said = {(_kind(term.facet), value, term.negated) for term in newer for value in term.values}
    kept = []
    for term in terms:
        if values := tuple(value for value in term.values if (_kind(term.facet), value, not term.negated) not in said):
            kept.append(replace(term, values=values))
    return kept


def _kind(facet: Facet) -> Facet:
    return Facet.PERSON if facet in PEOPLE else facet
