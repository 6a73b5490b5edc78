"""The films and series that a wish names. A title's own words ask for nothing: The Big Sick is not about illness."""

from collections.abc import Sequence

from data.types.films import Film
from data.types.query import Facet, Term
from ml.classic.lemmas import is_word
from ml.nlu.fragments import SHORT_HAN_TITLE, UNMISTAKABLE
from ml.nlu.lexicon import Role
from ml.nlu.segments import Segment, segments_of
from ml.nlu.wishes.meanings import COMPARISONS, REFUSALS, Cue, Match, Meaning, neighbour
from ml.nlu.wishes.table import UNKNOWN, PhraseTable
from ml.nlu.wishes.words import Word
from ml.titles.index import WELL_KNOWN, TitleIndex
from ml.titles.spelling import without_article

_JOINS = (Cue.AND, Cue.OR, Cue.COMMA)


def with_films(text: str, words: Sequence[Word], matches: list[Match], titles: TitleIndex) -> list[Match]:
    for segment in segments_of(text, titles):
        if segment.role is not Role.TITLE or not (film := segment.found.likeliest):
            continue
        inside = [
            place
            for place, match in enumerate(matches)
            if words[match.start].start < segment.end and words[match.end - 1].end > segment.start
        ]
        if not inside:
            continue
        first, last = inside[0], inside[-1]
        start, end = matches[first].start, matches[last].end
        is_within_phrase = first == last and (words[start].start < segment.start or words[end - 1].end > segment.end)
        if not is_within_phrase and _is_title(segment, film, matches, first, last):
            matches[first : last + 1] = [Match(start, end, Meaning(film=film.id))]
    return matches


def read_series(matches: list[Match], table: PhraseTable) -> None:
    """ "A Bond film" asks for the series, but "like Bond" for something like it; and "taken" is only a word."""
    for place, match in enumerate(matches):
        if not match.meaning.has(Facet.SERIES) or not isinstance(term := match.meaning.wanted[0], Term):
            continue
        if is_compared(matches, place):
            match.meaning = Meaning(film=table.best_known(term))
        elif match.end - match.start == 1 and not _is_series(matches, place):
            match.meaning = UNKNOWN


def _is_title(segment: Segment, film: Film, matches: list[Match], first: int, last: int) -> bool:
    inside = [match for match in matches[first : last + 1] if match.cue is not Cue.ARTICLE]
    only = inside[0].meaning if len(inside) == 1 else UNKNOWN
    if not inside or only.person:
        return False
    is_all_known = all(match.cue is not Cue.UNKNOWN and match.meaning.unit != "year" for match in inside)
    is_famous = film.popularity >= WELL_KNOWN
    if is_compared(matches, first):
        is_a_kind = neighbour(matches, last, 1).cue is Cue.FILM and inside[-1].meaning.has(Facet.GENRE)
        return not is_a_kind and (is_famous or segment.marked or not is_all_known)
    if only.unit or (only.has(Facet.SERIES) and _is_series(matches, last)):
        return False
    if neighbour(matches, first, -1).cue in (Cue.ABOUT, Cue.SET_IN, Cue.BY, Cue.WITH):
        return False
    if neighbour(matches, last, 1).cue is Cue.FILM and (is_all_known or not segment.marked):
        return False
    return (segment.marked and is_famous and first > 0) if is_all_known else may_be_an_example(segment)


def may_be_an_example(title: Segment) -> bool:
    """With no "like" before it, "a bunch of strangers" is only words."""
    words = without_article(title.typed).split()
    is_words = title.typed.islower() and (not title.found.film or (len(words) <= 2 and all(map(is_word, words))))
    film = title.found.likeliest
    is_short = (
        len(title.typed) <= SHORT_HAN_TITLE and not title.marked and not (film and film.popularity >= UNMISTAKABLE)
    )
    return title.is_clear_title and not is_words and not is_short


def is_compared(matches: list[Match], place: int) -> bool:
    before = neighbour(matches, place, -1)
    if place + 1 < len(matches) and matches[place + 1].cue is Cue.LIKE_THAT:
        return True
    if before.cue in _JOINS:
        return neighbour(matches, matches.index(before), -1).meaning.film is not None
    return before.cue in COMPARISONS


def _is_series(matches: list[Match], place: int) -> bool:
    before, after = neighbour(matches, place, -1), neighbour(matches, place, 1)
    return after.cue is Cue.FILM or before.cue in REFUSALS or len(matches) == 1
