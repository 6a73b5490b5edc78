"""Names that are what is left of a clause, after the words that say something about a film."""

import re
from collections.abc import Iterator, Sequence

from data.types.titles import HAN
from ml.nlu.clause import BREAKS, OPINIONS
from ml.nlu.lexicon import CUES, Role
from ml.nlu.names.parts import (
    ABBREVIATION_AT_END,
    FRAME,
    LONGEST_NAME,
    VERBS,
    Extent,
    is_after_name,
    is_distinctive,
    is_maker,
    is_score,
    opens_sentence,
    score_follows,
    starts_a_remark,
    words_of,
)
from ml.nlu.segments import Segment

LONGEST_UNMARKED_NAME = 7  # with neither capitals nor "stars" to show that it is one
_NOT_THE_WRITERS_VERDICT = (Role.ASK, Role.ADVICE, Role.THAN, Role.HYPOTHETICAL, Role.OTHERS)
_EXCLAMATION_IN_NAME = re.compile(r"!\S")  # a subtitle, or the same word again


def framed_names(text: str, segments: Sequence[Segment]) -> Iterator[Extent]:
    """Without capitals, the name is what is left of a clause after the words that say something about it."""
    start, is_named = 0, False
    for end in range(len(segments) + 1):
        is_scored = is_score(segments, end)
        if end < len(segments) and not is_scored and not _ends_clause(text, segments, end):
            continue
        clause = segments[start:end]
        if any(part.role is Role.TITLE for part in clause):
            extent = _around_title(text, clause, is_scored=is_scored or score_follows(segments, end))
            is_named = True
        else:
            extent = _without_title(text, segments, start, end) if clause and not is_named else None
        if extent:
            yield start + extent[0], start + extent[1]
        start, is_named = end + 1, (is_named or bool(extent)) and not is_scored


def _ends_clause(text: str, segments: Sequence[Segment], place: int) -> bool:
    part = segments[place]
    if place and segments[place - 1].role is Role.TITLE and _EXCLAMATION_IN_NAME.match(text, part.start):
        return not any(other.role is Role.TITLE for other in segments[place + 1 : place + 4])
    if part.role not in BREAKS or words_of(text, part) in (*CUES["inside title"], "&"):
        return False
    return not ABBREVIATION_AT_END.search(text, max(0, part.end - 5), part.end)


def _around_title(text: str, clause: Sequence[Segment], *, is_scored: bool) -> Extent | None:
    """The name that holds a known title, if it is longer than that title."""
    places = [place for place, part in enumerate(clause) if part.role is Role.TITLE]
    first, last = clause[places[0]], clause[places[-1]]
    verbs = [place for place in range(places[0]) if _introduces_name(text, clause, place)]
    start = verbs[-1] + 1 if verbs else 0
    while start < places[0] and _is_before_name(text, clause[start], after_verb=bool(verbs)):
        start += 1
    if is_maker(text[clause[start].start : first.start], first):
        start = places[0]
    end = _end_of_name(text, clause, places[-1])
    if is_scored:
        end = max(end, _end_of_stray_words(text, clause, places[-1]))
    name = clause[start:end]
    if len(name) == 1 or len(name) > LONGEST_NAME or any(_is_set_off(clause[place]) for place in places):
        return None
    if first is not last and _is_several(text, name):
        return None
    if not is_scored and name[0] is first and starts_a_remark(text, first):
        return None
    if is_scored:
        return None if _is_sentence(text, name, is_introduced=bool(verbs)) else (start, end)
    is_judged = bool(verbs) or any(part.role in OPINIONS for part in clause[end:])
    has_speech = any(part.role in (*_NOT_THE_WRITERS_VERDICT, *OPINIONS, Role.ME, Role.NUMBER) for part in name)
    has_strange_word = any(part.role is Role.UNKNOWN for part in name)
    return (start, end) if is_judged and has_strange_word and not has_speech else None


def _is_set_off(title: Segment) -> bool:
    """By quotes, a year or capitals. A lone letter is a capital inside any name."""
    return title.marked and (len(title.typed) > 1 or not title.typed.isascii() or title.year is not None)


def _introduces_name(text: str, clause: Sequence[Segment], place: int) -> bool:
    """A verb of the sentence, and not one inside the name."""
    part = clause[place]
    if part.role is Role.SEEN or words_of(text, part) in CUES["thinking"]:
        return True
    is_verb = part.role in VERBS or words_of(text, part) in CUES["to see"]
    return is_verb and all(other.role is not Role.UNKNOWN for other in clause[max(0, place - 1) : place])


def _is_before_name(text: str, part: Segment, *, after_verb: bool) -> bool:
    words = words_of(text, part)
    if not any(map(str.isalnum, words)) or opens_sentence(text, part):
        return True
    return after_verb and (words in CUES["after verb"] or (part.quantity is not None and part.quantity.unit == "count"))


def _end_of_name(text: str, clause: Sequence[Segment], title: int) -> int:
    """One past the last word that is not part of a remark about the title."""
    rest = clause[title + 1 :]
    if is_distinctive(clause[title]) and any(words_of(text, part) in CUES["only in remark"] for part in rest):
        return title + 1
    for count, part in enumerate(rest):
        if _starts_remark(text, part) and (count == 0 or part.role is not Role.FILLER):
            is_remark_known = all(other.role is not Role.UNKNOWN for other in rest[count:])
            if is_remark_known or is_distinctive(clause[title]):
                is_aspect = is_distinctive(clause[title]) and part.role in (Role.INTENSIFIER, *OPINIONS)
                rest = () if is_aspect and not _has_subtitle(text, clause[title]) else rest[:count]
                break
    loose = [count for count, part in enumerate(rest, 1) if part.role not in FRAME and not _is_detail(part)]
    return title + 1 + max(loose, default=0)


def _end_of_stray_words(text: str, clause: Sequence[Segment], title: int) -> int:
    """Small words after a title that say nothing about it are in the name: "close-up", "return home"."""
    end = len(clause)
    while end > title + 1 and is_after_name(text, clause[end - 1]):
        end -= 1
    stray: tuple[Role, ...] = (Role.FILLER, Role.CHAT, Role.ME, Role.INTENSIFIER)
    if not clause[title].typed.isascii():  # Chinese ends its sentences with particles
        stray = () if is_distinctive(clause[title]) else (Role.CHAT,)
    is_stray = all(part.role in stray for part in clause[title + 1 : end])
    return end if is_stray and " " not in clause[title].typed.lower().removeprefix(CUES["article"][0]) else title + 1


def _has_subtitle(text: str, title: Segment) -> bool:
    return text[title.end : title.end + 1] == ":"


def _is_detail(part: Segment) -> bool:
    """A year or a bare number, which later stages read."""
    return part.quantity is not None and (not part.quantity.in_words or bool(part.quantity.unit))


def _starts_remark(text: str, part: Segment) -> bool:
    words = words_of(text, part)
    if part.role in (Role.AT, Role.WITH):
        return words.isascii() and words not in CUES["never starts remark"]
    if part.role is Role.OTHERS:
        return words in CUES["site with scores"]
    if part.role is Role.FILLER:
        return words in CUES["before name"] or words in CUES["thinking"]
    return part.role in (*FRAME, Role.ASK, Role.THAN, Role.HYPOTHETICAL) and part.role not in (Role.FILM, *BREAKS)


def _is_several(text: str, name: Sequence[Segment]) -> bool:
    """As in "jaws 4 alien", "loved heat hated alien" and "alien and aliens"."""
    joins = (Role.AND, Role.WITH, Role.THAN, Role.NUMBER, *OPINIONS)
    titles = [part for part in name if part.role is Role.TITLE]
    is_joined = any(part.role in joins for part in name) and not any(_has_subtitle(text, part) for part in name[:2])
    is_explained = not any(part.role is Role.UNKNOWN or (part.quantity and part.quantity.unit) for part in name)
    return is_joined and (is_explained or (titles[0].typed.isascii() and sum(map(is_distinctive, titles)) > 1))


def _is_sentence(text: str, name: Sequence[Segment], *, is_introduced: bool) -> bool:
    """Whether the words report someone else's score, or ask about one."""
    if is_introduced and HAN.search(text):
        return False
    return name[0].role in _NOT_THE_WRITERS_VERDICT or any(part.role is Role.THAN for part in name)


def _without_title(text: str, segments: Sequence[Segment], start: int, end: int) -> Extent | None:
    """The name in a scored clause that holds no known title."""
    clause = segments[start:end]
    content = [place for place, part in enumerate(clause) if part.role not in (*FRAME, Role.ORDINAL, Role.AT)]
    if not content or len(clause) > LONGEST_NAME or not score_follows(segments, end):
        return None
    verbs = [place for place in range(content[0]) if clause[place].role in (Role.SEEN, Role.RATE)]
    first, last = verbs[-1] + 1 if verbs else 0, len(clause)
    while last > content[-1] + 1 and is_after_name(text, clause[last - 1]):
        last -= 1
    while first < content[0] and not any(map(str.isalnum, words_of(text, clause[first]))):
        first += 1
    name = clause[first:last]
    if start and text[name[0].start : name[-1].end].lower() in CUES["scored apart"]:
        return None
    if all(part.role in (*FRAME, Role.AT, Role.ORDINAL) or part.quantity for part in name) and not _is_plan(name):
        return None  # "the 1984 one, 5" is about the last reply
    if not is_score(segments, end):
        return (first, last) if verbs else None
    score = segments[end].quantity
    if score and score.is_explicit:
        return None if name[0].role in (Role.ASK, Role.ADVICE) else (first, last)
    is_in_list = start > 1 and is_score(segments, start - 2)
    return (first, last) if is_in_list or _is_name_alone(name) or _is_plan(name) else None


def _is_plan(name: Sequence[Segment]) -> bool:
    """A wish cannot have a score, so its words are a name."""
    return len(name) > 1 and any(part.role is Role.WANT for part in name)


def _is_name_alone(name: Sequence[Segment]) -> bool:
    """As in "paddington 4", but not "I have about 4" or "meet me at 5"."""
    speech = (Role.ME, Role.AUXILIARY, Role.OTHERS, Role.ASK, Role.ADVICE, Role.HYPOTHETICAL)
    return (
        len(name) <= LONGEST_UNMARKED_NAME
        and name[-1].role is Role.UNKNOWN
        and not any(part.role in speech for part in name)
    )
