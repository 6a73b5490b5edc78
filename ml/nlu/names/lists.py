"""Names that are items in a list of films."""

from collections.abc import Iterator, Sequence

from ml.nlu.lexicon import CUES, Role
from ml.nlu.names.parts import LIST_MARKS, Extent, is_after_name, is_capitalised, is_distinctive, is_score, words_of
from ml.nlu.segments import Segment


def listed_names(text: str, segments: Sequence[Segment]) -> Iterator[Extent]:
    """In a list of scores, an item with no title yet is a name, whatever its words: "LOL 5/5"."""
    ends = [place for place in range(len(segments)) if is_score(segments, place)]
    if len(ends) < 2 or not any(part.role is Role.TITLE for part in segments):
        return
    for start, end in zip([0, *(place + 2 for place in ends)], ends, strict=False):
        first = max(
            (place + 1 for place in range(start, end) if words_of(text, segments[place]) == "\n"), default=start
        )
        item = segments[first:end]
        is_own_item = first == 0 or (bool(item) and _is_list_mark(text, segments[first - 1]))
        if is_own_item and item and _lacks_its_title(item) and not _is_remark(text, item):
            yield first, end


def _is_list_mark(text: str, part: Segment) -> bool:
    return part.separates or words_of(text, part) in LIST_MARKS


def _lacks_its_title(item: Sequence[Segment]) -> bool:
    """It has none, or only a chance one that leaves words unexplained."""
    titles = [part for part in item if part.role is Role.TITLE]
    has_stray_words = any(part.role in (Role.UNKNOWN, Role.ASK, Role.NUMBER) for part in item)
    return not titles or (has_stray_words and not any(is_distinctive(title) or title.marked for title in titles))


def _is_remark(text: str, item: Sequence[Segment]) -> bool:
    """As in "Alien 4, no wait, 5" and "Alien 4, my wife gave it 2"."""
    speech = (Role.CORRECTION, Role.RATE, Role.IT, Role.BUT, Role.HYPOTHETICAL, Role.ORDINAL)
    is_empty = all(is_after_name(text, part) and not is_capitalised(text, part) for part in item)
    is_aspect = text[item[0].start : item[-1].end].lower() in CUES["scored apart"]
    return is_empty or is_aspect or any(part.role in speech for part in item)
