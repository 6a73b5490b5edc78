"""Names that begin or end with a number."""

from collections.abc import Iterator, Sequence

from data.types.years import is_year
from ml.nlu.clause import BREAKS, OPINIONS
from ml.nlu.lexicon import Role
from ml.nlu.names.parts import LIST_MARKS, LONGEST_NAME, VERBS, Extent, score_follows, words_of
from ml.nlu.segments import Segment

SEQUEL_NUMBERS = range(1, 11)


def numbered_names(text: str, segments: Sequence[Segment]) -> Iterator[Extent]:
    """A bare number beside a title belongs to the name where it cannot be the score."""
    for place, part in enumerate(segments):
        if part.role is not Role.TITLE:
            continue
        if _is_sequel_number(text, segments, place):
            yield place, place + 2
        elif _is_leading_number(text, segments, place):
            yield place - 1, place + 1


def _bare_number(segments: Sequence[Segment], place: int) -> float | None:
    number = segments[place].quantity if 0 <= place < len(segments) else None
    return None if not number or number.unit or is_year(int(number.value)) else number.value


def _is_sequel_number(text: str, segments: Sequence[Segment], place: int) -> bool:
    """So it is if the film is only wanted, if a score comes later, or if a film of a series was only seen."""
    title, number = segments[place], _bare_number(segments, place + 1)
    if number is None or not (gap := text[title.end : segments[place + 1].start + 1]).lstrip(" ").isdigit():
        return False
    if _is_scored_again(text, segments, place + 2):
        return True
    said = {part.role for part in _clause_before(segments, place)}
    has_sequels = " " not in gap or (title.found.film is not None and bool(title.found.film.series))
    is_only_seen = Role.SEEN in said and said.isdisjoint((Role.RATE, *OPINIONS)) and has_sequels
    is_object = Role.OPINION_VERB in said and Role.RATE not in said and has_sequels and number == 2  # "hated Joker 2"
    return number in SEQUEL_NUMBERS and (Role.WANT in said or is_only_seen or is_object)


def _is_scored_again(text: str, segments: Sequence[Segment], start: int) -> bool:
    """Whether the same film gets a score from here on, as opposed to a correction or the next item of a list."""
    following = segments[start : start + 3]
    if not score_follows(segments, start) or any(part.role is Role.CORRECTION for part in following):
        return False
    mark = words_of(text, following[0])
    is_next_item = mark in LIST_MARKS and len(following) > 2 and _bare_number(following, 2) is not None
    return mark != "\n" and not is_next_item


def _is_leading_number(text: str, segments: Sequence[Segment], place: int) -> bool:
    """As in "6 Underground 4/5"."""
    if _bare_number(segments, place - 1) is None or text[segments[place - 1].end : segments[place].start].strip(" "):
        return False
    is_first = all(part.role in VERBS for part in segments[max(0, place - 2) : place - 1])
    is_only_film = all(part.role is not Role.TITLE for part in segments[place + 1 : place + 3])
    return is_first and is_only_film and score_follows(segments, place + 1)


def _clause_before(segments: Sequence[Segment], place: int) -> Iterator[Segment]:
    for part in reversed(segments[max(0, place - LONGEST_NAME) : place]):
        if part.role in BREAKS or part.role is Role.TITLE:
            return
        yield part
