"""Commas that were left out or mistyped: between listed titles, and where Chinese has a space for one."""

from msgspec.structs import replace

from data.types.sequels import HAN_SEQUEL_SIGN
from data.types.titles import HAN
from ml.nlu.clause import BREAKS
from ml.nlu.fragments import UNMISTAKABLE
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import Segment
from ml.titles.index import WELL_KNOWN


def with_separators(text: str, segments: list[Segment]) -> list[Segment]:
    return _between_titles(text, segments if text.isascii() else _for_spaces(text, segments))


def _for_spaces(text: str, segments: list[Segment]) -> list[Segment]:
    separated = segments[:1]
    for place, part in enumerate(segments[1:], 1):
        last = segments[place - 1]
        is_chinese = HAN.match(text, part.start) and HAN.search(text, last.start, last.end)
        if is_chinese and text[last.end : part.start].isspace() and _is_a_comma(text, segments, place):
            separated.append(Segment(Role.AND, part.start, part.start, separates=True))
        separated.append(part)
    return separated


def _is_a_comma(text: str, segments: list[Segment], place: int) -> bool:
    """For the space before this segment. After a title or a strange word, it may instead lead to a subtitle."""
    last, part = segments[place - 1 : place + 1]
    if part.role in BREAKS or part.quantity:
        return False
    if last.role is not Role.TITLE:
        starts_anew = part.role in (Role.ME, Role.THAN) and last.role in (Role.OPINION_VERB, Role.SEEN)
        return starts_anew or last.role is Role.OPINION_ADJECTIVE or _is_score(last)
    if part.role is not Role.TITLE:
        return _is_whole_title(last) and _starts_a_remark(text, segments, place)
    has_own_score = any(map(_is_score, segments[place + 1 : place + 2]))  # for one film, or for both?
    return _is_whole_title(last) and _is_whole_title(part) and not has_own_score


def _starts_a_remark(text: str, segments: list[Segment], place: int) -> bool:
    """After a title and a space. A film that was watched, and is of no series, has no subtitle to come."""
    title, part = segments[place - 1 : place + 1]
    if text.startswith(CUES["said of films"], part.start):
        return True
    film, was_watched = title.found.likeliest, place > 1 and segments[place - 2].role is Role.SEEN
    if film is None or film.popularity < WELL_KNOWN or not was_watched:
        return False
    return part.role is Role.INTENSIFIER or not (
        film.series or HAN_SEQUEL_SIGN.search(text, part.start, part.start + 3)
    )


def _is_score(part: Segment) -> bool:
    return part.quantity is not None and part.quantity.is_explicit


def _is_whole_title(part: Segment) -> bool:
    film = part.found.likeliest
    return film is not None and film.is_called(part.typed) and (part.is_clear_title or film.popularity >= WELL_KNOWN)


def _between_titles(text: str, segments: list[Segment]) -> list[Segment]:
    """Beside a score they are left as one name, which is asked about."""
    if any(part.quantity for part in segments):
        return segments
    separated = segments[:1]
    for place, part in enumerate(segments[1:], 1):
        last, following = segments[place - 1], segments[place + 1 : place + 2]
        words, before_title = text[part.start : part.end].lower(), any(map(_is_well_known, following))
        is_mistyped = words in CUES["mistyped and"] and _is_well_known(last)
        if before_title and (is_mistyped or words in CUES["in addition to"]):
            separated.append(replace(part, role=Role.AND, separates=True))
            continue
        if text[last.end : part.start].isspace() and _are_two_films(last, part):
            separated.append(Segment(Role.AND, part.start, part.start, separates=True))
        separated.append(part)
    return separated


def _is_well_known(part: Segment) -> bool:
    film = part.found.likeliest
    return film is not None and film.popularity >= WELL_KNOWN and part.typed.isascii() and _is_written_as_title(part)


def _is_written_as_title(part: Segment) -> bool:
    return part.is_clear_title or (part.role is Role.TITLE and part.typed[0].isupper())


def _are_two_films(first: Segment, second: Segment) -> bool:
    """Two single words are often one name, as "Alien Hunter" is, unless both films are famous."""
    titles = (first, second)
    if all(
        one.is_clear_title and one.found.film and one.typed in one.found.film.names and " " in one.typed
        for one in titles
    ):
        return True
    if not (_is_well_known(first) and _is_well_known(second)):
        return False
    are_famous = all((film := one.found.likeliest) and film.popularity >= UNMISTAKABLE for one in titles)
    return are_famous or sum(len(one.typed.split()) for one in titles) > len(titles) + 1
