"""A wish: what kind of film a person asks for.

A new kind of wish is a `Facet` or a `Measure` here, its phrases in `ml/nlu/words/*.wishes.txt`, and its name in
`handlers/views/queries.py`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from data.types.films import Film, FilmId
from data.types.titles import HAN_RANGE


class Facet(StrEnum):
    GENRE = "genre"
    TAG = "tag"
    AUDIENCE = "audience"
    DIRECTOR = "director"
    ACTOR = "actor"
    PERSON = "person"  # directs or acts
    LANGUAGE = "language"
    COUNTRY = "country"
    SERIES = "series"
    PREMISE = "premise"  # a word of it


PEOPLE = (Facet.DIRECTOR, Facet.ACTOR, Facet.PERSON)
FOR_CHILDREN = frozenset({"Children", "kid"})  # a genre and an audience that amount to an age limit


class Measure(StrEnum):
    YEAR = "year"
    MINUTES = "minutes"
    AGE = "age"  # the youngest that a film suits


_PREMISE_WORD = re.compile(rf"(?=([{HAN_RANGE}]{{2}}))|([a-z]+)")


def premise_words(text: str) -> list[str]:
    """Chinese has no spaces, so each pair of characters counts as a word."""
    return [pair or word for pair, word in _PREMISE_WORD.findall(text.lower())]


def subject_texts(film: Film) -> list[str]:
    """A premise seldom repeats the name that is in the title: Gandhi, Dunkirk."""
    return (
        [film.title, film.title_in("zh"), *(text for _, text in film.details.premises)] if film.details.premises else []
    )


# The most telling value comes first.
FACET_VALUES: Mapping[Facet, Callable[[Film], Sequence[str]]] = {
    Facet.GENRE: lambda film: film.genres,
    Facet.TAG: lambda film: film.details.tags,
    Facet.AUDIENCE: lambda film: film.details.audiences,
    Facet.DIRECTOR: lambda film: film.details.directors,
    Facet.ACTOR: lambda film: film.details.cast,
    Facet.PERSON: lambda film: film.details.people,
    Facet.LANGUAGE: lambda film: (film.language,) if film.language else (),
    Facet.COUNTRY: lambda film: film.details.countries,
    Facet.SERIES: lambda film: (film.series,) if film.series else (),
    Facet.PREMISE: lambda film: [word for text in subject_texts(film) for word in premise_words(text)],
}
MEASURE_VALUES: Mapping[Measure, Callable[[Film], int | None]] = {
    Measure.YEAR: lambda film: film.year,
    Measure.MINUTES: lambda film: film.runtime,
    Measure.AGE: lambda film: film.details.age,
}


@dataclass(frozen=True)
class Term:
    """A film has at least one of the values; or, if `negated`, is known to have none."""

    facet: Facet
    values: tuple[str, ...]
    negated: bool = False


@dataclass(frozen=True)
class Range:
    """Both ends count. A film whose measure is not known does not fit."""

    measure: Measure
    low: int | None = None
    high: int | None = None
    negated: bool = False  # a film must lie outside it


Part: TypeAlias = Term | Facet | Measure  # of a wish: one term, or all that it says of one thing


@dataclass(frozen=True)
class FilmQuery:
    terms: tuple[Term, ...] = ()
    ranges: tuple[Range, ...] = ()
    like: tuple[FilmId, ...] = ()
    unlike: tuple[FilmId, ...] = ()
    hidden_gems: bool = False
    from_watchlist: bool = False
    surprise: bool = False
    best_first: bool = False  # it orders the films that fit, and leaves none out

    def wants(self, facet: Facet) -> bool:
        return any(term.facet is facet and not term.negated for term in self.terms)


ANYTHING = FilmQuery()
