"""Titles listed with nothing between them, or with a mistyped "and"."""

from msgspec.structs import replace

from ml.nlu.fragments import UNMISTAKABLE
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import Segment
from ml.titles.index import WELL_KNOWN


def with_separators(text: str, segments: list[Segment]) -> list[Segment]:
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
