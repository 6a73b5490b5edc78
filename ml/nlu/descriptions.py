"""Words that pick one of the films shown, or one version of a film: "the Winona Ryder one", "the Korean version"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress

from data.types.films import Film
from data.types.query import PEOPLE, Facet, FilmQuery, Measure, Range, Term
from data.types.years import is_year
from ml.nlu.clause import OPINIONS
from ml.nlu.film_phrases import Phrase, reference_words, stands_alone
from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.queries import parse_query
from ml.nlu.relatives import series_of, versions_of
from ml.nlu.segments import segments_of
from ml.nlu.tokens import tokens_of
from ml.recommend.constraints import Constraints
from ml.titles.index import TitleIndex

LONGEST_NAME = 2  # words
_MAY_DESCRIBE = (Role.UNKNOWN, Role.NUMBER, Role.GENRE, Role.TITLE)
_TELLING_FACETS = (*PEOPLE, Facet.COUNTRY, Facet.LANGUAGE, Facet.GENRE)


def described(message: Message) -> Phrase | None:
    """As in "the Winona Ryder one" and "the Korean version"."""
    context = message.context
    is_one_title = context.film or context.is_question
    for phrase, query in descriptions_in(message):
        if not query.terms and (not is_one_title or stands_alone(message, phrase)):
            continue  # a year alone is a `FollowUp`'s, which allows for a source's other year
        versions = versions_of(context.films[0], message.titles) if is_one_title else []
        series = series_of(context.films[0], message.titles) if is_one_title else []
        for pool in (context.films, versions, series, context.listed):
            if films := fitting(pool, query):
                return phrase._replace(films=films)
        return phrase._replace(films=without_notes(versions), is_sure=False)
    return None


def without_notes(films: Sequence[Film]) -> list[Film]:
    """Any description may fit these."""
    return [film for film in films if not film.details.cast]


def descriptions_in(message: Message) -> Iterator[tuple[Phrase, FilmQuery]]:
    text = message.text.lower()
    frames = [(before, after) for before, after in _frames() if before in text and after in text]
    for start, end in _names_in(message) if frames else ():
        for before, after in frames:
            is_framed = text.endswith(before, 0, start) and text.startswith(after, end)
            is_whole = is_framed and not re.match("[a-z]", text[end + len(after) :])
            if is_whole and (query := _description(message.text[start:end], message.titles)):
                yield Phrase(start - len(before), end + len(after), ()), query
                break


def _names_in(message: Message) -> list[tuple[int, int]]:
    """Where a description may start and end: at spaces, or in Chinese at the edges of a segment."""
    if not message.text.isascii():
        parts = [(part.start, part.end) for part in message.parts if part.role in _MAY_DESCRIBE]
        # A name may hold everyday words, and so be cut into several segments.
        opening = [(0, part.start) for part in message.parts[1:] if part.role in (Role.IT, Role.FILM)]
        return [*parts, *opening[:1]]
    words = [token for token in tokens_of(message.text) if token.is_word]
    return [
        (first.start, last.end)
        for place, first in enumerate(words)
        for last in reversed(words[place : place + LONGEST_NAME])
    ]


def _description(words: str, titles: TitleIndex) -> FilmQuery | None:
    if country := reference_words().pairs("country").get(words):
        return FilmQuery(terms=(Term(Facet.COUNTRY, (country,)),))
    if words.isdecimal() and is_year(int(words)):
        return FilmQuery(ranges=(Range(Measure.YEAR, int(words), int(words)),))
    wish = parse_query(words, titles)
    terms, ranges = wish.query.terms, wish.query.ranges
    is_telling = all(term.facet in _TELLING_FACETS for term in terms) and all(
        bounds.measure is Measure.YEAR for bounds in ranges
    )
    is_only_that = len(terms) + len(ranges) == 1 and not wish.is_guessed and not wish.unknown
    has_verdict = any(part.role in OPINIONS or part.role is Role.AUXILIARY for part in segments_of(words, titles))
    return wish.query if is_telling and is_only_that and not has_verdict else None


def fitting(films: Sequence[Film], query: FilmQuery) -> list[Film]:
    return list(compress(films, Constraints(films).fitting(query))) if films else []


@cache
def _frames() -> list[tuple[str, str]]:
    """What stands before and after a description, the longest first."""
    frames = sorted(reference_words()["around a description"], key=len, reverse=True)
    return [(before, after) for before, _, after in (frame.partition("{x}") for frame in frames)]
