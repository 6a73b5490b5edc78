"""Names that capital letters mark out."""

from collections.abc import Iterator, Sequence

from ml.classic.lemmas import is_word
from ml.nlu.clause import OPINIONS
from ml.nlu.lexicon import CUES, Role
from ml.nlu.names.parts import (
    ABBREVIATION_AT_END,
    FRAME,
    LONGEST_NAME,
    VERBS,
    Extent,
    has_credit,
    is_capitalised,
    is_distinctive,
    is_maker,
    is_score,
    opens_sentence,
    score_follows,
    words_of,
)
from ml.nlu.segments import Segment
from ml.titles.index import WELL_KNOWN


def capitalised_names(text: str, segments: Sequence[Segment]) -> Iterator[Extent]:
    """Words with capitals, and the small words between them: "Gone with the Wind"."""
    has_score = any(is_score(segments, place) for place in range(len(segments)))
    if text.isupper() or (text.istitle() and not has_score):
        return
    start = 0
    while start < len(segments):
        end = start + 1
        if _starts_name(text, segments, start, has_score=has_score):
            end = _end_of_capitals(text, segments, start)
            run = segments[start:end]
            if (len(run) > 1 and _is_one_name(text, run, is_scored=has_score)) or _is_strange_object(
                text, segments, start, end
            ):
                yield start, end
        start = end


def _starts_name(text: str, segments: Sequence[Segment], place: int, *, has_score: bool) -> bool:
    part = segments[place]
    if (words := text[part.start : part.end]).lower() == words.upper():  # a script without capitals
        return False
    following = [other for other in segments[place + 1 : place + 3] if words_of(text, other) != ","][:1]
    if words_of(text, part) in CUES["always capital"] and any(other.role is Role.TITLE for other in following):
        return has_score  # a subject with no verb: "I, Robot"
    if not is_capitalised(text, part) or part.role is Role.SEEN:
        return False
    if place and segments[place - 1].role is not Role.STOP:
        return True
    # A sentence's first word has a capital anyway.
    if part.role in (Role.TITLE, Role.UNKNOWN) or f"{words_of(text, part)} ".startswith(CUES["article"]):
        return True
    return has_score and not opens_sentence(text, part) and not _is_question_word(text, part)


def _is_question_word(text: str, part: Segment) -> bool:
    return part.role in (Role.AUXILIARY, Role.ASK) and text.endswith("?")


def _end_of_capitals(text: str, segments: Sequence[Segment], start: int) -> int:
    end = start + 1
    for place in range(start + 1, min(start + LONGEST_NAME, len(segments))):
        part, last = segments[place], segments[end - 1]
        link = text[last.end : part.start].lower()
        is_next_item = "\n" in link or ("," in link and text[last.end - 1].isdigit())
        if part.separates or is_next_item or (last.role is Role.TITLE and _opens_new_clause(text, segments, place)):
            break
        if is_capitalised(text, part):
            is_praised = start > 0 and segments[start - 1].role is Role.OPINION_VERB
            if is_praised and last.role is Role.TITLE and _separates_names(link):
                break  # "loved Heat, Alien 4"
            if place > end and _is_aside(text, last, link, segments, place):
                break
            end = place + 1
        elif part.quantity and not part.quantity.is_explicit:
            after = [words_of(text, other) for other in segments[place + 1 : place + 2]]
            is_linked = bool(after) and after[0] in CUES["after number in name"]
            if not is_linked and text[part.end : part.end + 2] != " (" and link.strip() != ":":
                break
        elif ABBREVIATION_AT_END.search(text, max(0, part.end - 5), part.end):
            continue
        elif not set(words_of(text, part).split()) <= {*CUES["inside title"], *CUES["also inside title"]}:
            break
    return end


def _opens_new_clause(text: str, segments: Sequence[Segment], place: int) -> bool:
    """A capital that starts a sentence with no stop before it, or a stray one between two films."""
    part, following = segments[place], segments[place + 1 : place + 2]
    if part.role is Role.AND and place > 0 and words_of(text, part) in CUES["conjunction"]:
        sides = [segments[place - 1], *following]
        return text[part.start].isupper() and all(one.role is Role.TITLE and is_distinctive(one) for one in sides)
    is_speech = part.role in (Role.AUXILIARY, Role.IT, Role.ADVICE, Role.ASK, Role.CHAT)
    goes_on = any(other.role is not Role.NUMBER and text[other.start].islower() for other in following)
    is_far_from_score = not any(is_score(segments, later) for later in range(place, place + LONGEST_NAME))
    return is_speech and goes_on and is_far_from_score and is_distinctive(segments[place - 1])


def _separates_names(link: str) -> bool:
    return any(word in CUES["between names"] for word in link.replace(",", " , ").split())


def _is_aside(text: str, last: Segment, link: str, segments: Sequence[Segment], place: int) -> bool:
    """As in "Heat on Netflix", "Heat with Tom", "Heat is Great" and "Heat, Alien and Aliens"."""
    part = segments[place]
    if "," in link and last.role is Role.TITLE and part.role is Role.TITLE and is_distinctive(part):
        return True
    if _separates_names(link):
        are_both_films = all(one.role is Role.TITLE and is_distinctive(one) for one in (last, part))
        is_scored = is_score(segments, place + 1) or (not are_both_films and score_follows(segments, place + 1))
        is_speech = part.role in (*VERBS, Role.ME, Role.IT) and not _goes_on_in_capitals(text, segments, place)
        return is_speech or (not is_scored and Role.TITLE in (last.role, part.role))
    is_whole_title = last.role is Role.TITLE and is_distinctive(last) and " " in last.typed
    if link in CUES["copula"] and (is_whole_title or part.role in (*OPINIONS, Role.INTENSIFIER, Role.NOT)):
        return True
    if last.role is not Role.TITLE:
        return False
    film, name = last.found.likeliest, words_of(text, part)
    if link in CUES["before person"] and (part.role is not Role.TITLE or (film and has_credit(film, name))):
        is_person = film is not None and (has_credit(film, name) or (" " in last.typed and not is_word(name)))
        return is_person or (film is not None and film.popularity >= WELL_KNOWN)
    return part.role is Role.FILM or words_of(text, part).endswith(CUES["day ending"])


def _goes_on_in_capitals(text: str, segments: Sequence[Segment], place: int) -> bool:
    """As in "Goodbye, My Darling", where speech would go on in lower case."""
    following = segments[place + 1 : place + 2]
    return any(part.role is not Role.TITLE and is_capitalised(text, part) for part in following)


def _is_strange_object(text: str, segments: Sequence[Segment], start: int, end: int) -> bool:
    """What was seen or liked in the past is mostly a film, even if the catalogue lacks it: "I loved Mortdecai"."""
    verb, roles = segments[max(0, start - 1)], {part.role for part in segments[start:end]}
    is_past = verb.role is Role.OPINION_VERB and words_of(text, verb).endswith(CUES["past ending"])
    return start > 0 and (is_past or verb.role is Role.SEEN) and Role.UNKNOWN in roles and Role.TITLE not in roles


def _is_one_name(text: str, run: Sequence[Segment], *, is_scored: bool) -> bool:
    last = run[-1]
    if last.role is Role.TITLE and is_maker(text[run[0].start : last.start], last):
        return False
    if any(part.role is Role.TITLE for part in run):
        return True
    return is_scored and any(part.role not in FRAME for part in run)
