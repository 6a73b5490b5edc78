"""Making one title of each name that the segmenter cut into parts."""

import re
from collections.abc import Sequence

from ml.nlu.lexicon import Role
from ml.nlu.names.capitals import capitalised_names
from ml.nlu.names.frames import framed_names
from ml.nlu.names.lists import listed_names
from ml.nlu.names.numbers import numbered_names
from ml.nlu.names.parts import CAPITAL
from ml.nlu.segments import Segment
from ml.titles.index import Resolution, TitleIndex, split_typed_year
from ml.titles.typos import is_near_miss

LOOKUPS = 12  # searches for a typo in one message, so that a long one stays quick
_CAPITAL_IN_SENTENCE = re.compile(r"(?<=[a-z] )[A-Z]")


def with_whole_names(text: str, segments: list[Segment], titles: TitleIndex) -> list[Segment]:
    """Make one title of each name that the segmenter cut into parts."""
    for find in (capitalised_names, framed_names, numbered_names, listed_names):
        joined: list[Segment] = []
        done = 0
        for count, (start, end) in enumerate(find(text, segments)):
            joined += [*segments[done:start], _name(text, segments[start:end], titles, forgive=count < LOOKUPS)]
            done = end
        segments = joined + segments[done:]
    return segments


def _name(text: str, parts: Sequence[Segment], titles: TitleIndex, *, forgive: bool) -> Segment:
    start, end = parts[0].start, parts[-1].end
    typed = text[start:end]
    if typed.count("(") > typed.count(")") and text[end : end + 1] == ")":
        typed += ")"
    found = titles.resolve(typed, suggest=False) if forgive else titles.named(typed)
    if not found.likeliest:
        inside = (part.found.film for part in parts if part.found.film)
        found = Resolution(None, tuple(dict.fromkeys(inside)))
    title, year = (typed, None) if found.film and found.film.is_called(typed) else split_typed_year(typed)
    is_marked = bool(CAPITAL.search(typed, 1) or (len(parts) == 1 and _CAPITAL_IN_SENTENCE.match(text, start)))
    is_ordinary = not found.film and not is_near_miss(typed, found.likeliest)
    return Segment(Role.TITLE, start, end, typed=title, found=found, year=year, marked=is_marked, ordinary=is_ordinary)
