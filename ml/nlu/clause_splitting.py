"""Cut a message into clauses, and work out whose view each one is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from ml.nlu.clause import BREAKS, GLUE, OPINIONS, Clause
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import Segment

_BEFORE_VERB = (Role.ME, Role.AUXILIARY, Role.INTENSIFIER)
_SENTENCE_STARTS = (Role.ME, Role.OTHERS, Role.IT, Role.AUXILIARY, Role.ADVICE, Role.ASK, Role.THAN)
_UNFINISHED = (Role.THAN, Role.HYPOTHETICAL, Role.AT, Role.WITH, Role.AUXILIARY, Role.NOT, Role.RATE)
RUN_ON = 6  # segments looked at to tell whether a new sentence starts
LONGEST_CLAUSE = 20  # segments looked back over


def clauses_of(text: str, segments: Sequence[Segment]) -> list[Clause]:
    clauses = [Clause(text, Role.STOP)]
    for place, segment in enumerate(segments):
        current, words = clauses[-1], text[segment.start : segment.end].lower()
        if words in CUES["adverb after subject"] and current.parts and current.parts[-1].role in _BEFORE_VERB:
            current.parts.append(replace(segment, role=Role.FILLER))  # "I also like"
        elif _is_break(text, segments, place):
            is_last_word = words in CUES["ends a clause"] and not text[segment.end :].lstrip()[:1].isalnum()
            role = segment.role if segment.role in BREAKS and not is_last_word else Role.AND
            if current.parts:
                clauses.append(Clause(text, role, opening_word=words))
            elif role is not Role.AND:
                current.opened_by = role
            else:
                current.opening_word = words
        else:
            following = segments[place : place + RUN_ON]
            if _starts_sentence(current, following) or _starts_or_ends_verdict(current, following):
                clauses.append(Clause(text, Role.STOP))
            clauses[-1].parts.append(segment)
            if text[segment.start] == "?":
                clauses.append(Clause(text, Role.STOP))
    clauses = [part for clause in clauses if clause.parts for part in _one_title_each(clause)]
    _attribute(clauses)
    for reported, reply in pairwise(clauses):  # "my kids love Shrek and so do I"
        reported.is_mine |= reply.says("agrees") and reported.has(Role.OPINION_VERB) and not _is_guess(reported)
    return clauses


def _is_break(text: str, segments: Sequence[Segment], place: int) -> bool:
    segment = segments[place]
    words = text[segment.start : segment.end].lower()
    if segment.role in BREAKS:
        return not (words in CUES["alternative"] and "?" in text)  # "good or bad?" is one question
    if words in CUES["consequence"]:
        return any(part.role in (Role.ME, Role.ADVICE) for part in segments[place + 1 : place + 2])
    return segment.role is Role.WITH and not words.isascii() and _between_titles(segments, place)


def _starts_sentence(clause: Clause, following: Sequence[Segment]) -> bool:
    """People leave out full stops: "loved Heat do you know more", "something like Heat I loved that one"."""
    first = following[0]
    if not clause.parts or first.role is Role.UNKNOWN or clause.parts[-1].role in _UNFINISHED:
        return False
    if first.role not in _SENTENCE_STARTS and clause.words(first) not in CUES["starts remark"]:
        return False
    rest = list(takewhile(lambda part: part.role not in BREAKS, following))
    said = {part.role for part in clause.parts[-LONGEST_CLAUSE:]}
    if first.role is Role.AUXILIARY:
        is_whole = clause.words(clause.parts[-1]) not in CUES["question word"]  # not "what can you do"
        is_after_title = Role.TITLE in said and not said.isdisjoint((*OPINIONS, Role.SEEN))
        subjects = CUES["questioned" if is_after_title else "addressee"]
        return is_whole and len(rest) > 1 and clause.words(rest[1]) in subjects
    is_that_was = first.role is Role.IT and len(rest) > 1 and clause.words(rest[1]) in CUES["past copula"]
    if is_that_was or clause.words(first) in CUES["subject"]:
        return _is_new_subject(clause, rest, said)
    is_judged = Role.TITLE in said and not said.isdisjoint(OPINIONS) and Role.ADVICE not in said
    if first.role is Role.THAN:  # "loved Heat more than I can say"
        is_more = clause.words(clause.parts[-1]) in CUES["more"] and Role.OPINION_VERB in said
        return is_judged and is_more and all(part.role is not Role.TITLE for part in rest)
    is_remark = first.role not in (Role.ME, Role.OTHERS, Role.IT) and len(rest) > 1 and clause.words(first) != "?"
    return is_judged and is_remark and clause.parts[0].role is not Role.AUXILIARY


def _starts_or_ends_verdict(clause: Clause, following: Sequence[Segment]) -> bool:
    """As in "if you like crime | Heat is great" and "Heat was great | my dad loved it too"."""
    first, said = following[0], clause.parts[-LONGEST_CLAUSE:]
    if len(said) < 2 or len(following) < 2:
        return False
    if first.role is Role.TITLE:
        is_subject = following[1].role is Role.AUXILIARY and said[-1].role in (Role.GENRE, Role.FILM)
        return is_subject and any(part.role is Role.OPINION_VERB for part in said) and not clause.titles
    if clause.words(first) not in CUES["starts afterthought"] or said[-1].role not in (Role.TITLE, *OPINIONS):
        return False
    roles = {part.role for part in said}
    is_verdict = Role.TITLE in roles and not roles.isdisjoint(OPINIONS) and Role.ADVICE not in roles
    rest = list(takewhile(lambda part: part.role not in BREAKS, following))
    return is_verdict and len(rest) > 2 and not any(CUES.occurs_in("hearsay", clause.words(part)) for part in rest)


def _is_new_subject(clause: Clause, rest: Sequence[Segment], said: set[Role]) -> bool:
    roles = {part.role for part in rest}
    if Role.TITLE not in said:
        has_verb = not said.isdisjoint((Role.ADVICE, Role.OPINION_VERB, Role.GENRE, Role.WANT))
        return has_verb and rest[0].role is Role.ME and roles >= {Role.TITLE, Role.OPINION_VERB}
    is_whole = not said.isdisjoint((*OPINIONS, Role.SEEN, Role.ADVICE))
    if rest[0].role is Role.IT:
        is_described = len(rest) > 1 and rest[1].role is Role.AUXILIARY and clause.parts[-1].role is Role.UNKNOWN
        return (is_described or (is_whole and clause.parts[-1].role is Role.TITLE)) and not roles.isdisjoint(OPINIONS)
    return is_whole and (len(rest) > 2 or Role.OPINION_VERB in roles)  # not "Heat is good I hear"


def _between_titles(segments: Sequence[Segment], place: int) -> bool:
    sides = segments[max(0, place - 2) : place], segments[place + 1 : place + 3]
    return all(any(segment.role is Role.TITLE for segment in side) for side in sides)


def _one_title_each(clause: Clause) -> Iterator[Clause]:
    """Cut "Jaws 4 Alien 5" before each title, and "loved Up hated Cars" before each opinion."""
    leads = [
        part
        for part in clause.parts
        if part.role in (Role.TITLE, *OPINIONS) or (part.quantity and part.quantity.unit != "count")
    ]
    if len(clause.titles) < 2 or clause.has(Role.THAN) or clause.asks:
        yield clause
        return
    title_first, current = leads[0].role is Role.TITLE, Clause(clause.text, clause.opened_by)
    has_title, starts = False, {part.start for part in leads}
    for part in clause.parts:
        if has_title and (part.role is Role.TITLE or (not title_first and part.start in starts)):
            carried: list[Segment] = []
            while current.parts[-1].role in (Role.NOT, Role.INTENSIFIER, Role.ME, Role.OTHERS):
                carried.insert(0, current.parts.pop())
            yield current
            is_next_item = part.role is Role.TITLE and current.parts[-1].role is Role.TITLE and not carried
            is_next_item = is_next_item and clause.text[part.start].isupper()
            current, has_title = Clause(clause.text, Role.AND if is_next_item else Role.BUT, carried), False
        current.parts.append(part)
        has_title = has_title or part.role is Role.TITLE
    yield current


def _attribute(clauses: Sequence[Clause]) -> None:
    """A subject holds until another is named: "my brother saw it and loved it"."""
    is_mine, is_guess, was_unseen = True, False, False
    for clause in clauses:
        if clause.titles and clause.opened_by is Role.STOP:
            is_mine, is_guess = True, False
        is_about_a_film = clause.titles and (was_unseen or clause.score)
        if clause.has(Role.ME) or (clause.opened_by is Role.BUT and (clause.is_past or is_about_a_film)):
            is_guess = False
        is_mine |= clause.says("own score")
        for place, part in enumerate(clause.parts if clause.has(Role.ME, Role.OTHERS) else ()):
            earlier, later = clause.parts[max(0, place - 3) : place], clause.parts[place + 1 : place + 2]
            is_someones = clause.words(part) in CUES["may be possessive"] and any(
                other.role is Role.UNKNOWN for other in later
            )
            if part.role in (Role.OTHERS, Role.ME) and _follows_own_verdict(clause, place):
                break
            if part.role is Role.OTHERS or (is_someones and not any(other.role is Role.TITLE for other in earlier)):
                is_mine &= any(other.role is Role.WITH for other in earlier) or _is_audience(clause, place)
            elif part.role is Role.ME and clause.words(part) not in CUES["only possessive"]:
                is_mine |= not clause.has(Role.OTHERS) or _follows_own_verdict(clause, len(clause.parts))
        is_mine &= not _has_unknown_subject(clause)
        was_guess, was_unseen = is_guess, clause.denies_seeing
        is_guess |= _is_guess(clause) or was_unseen
        clause.is_mine = is_mine and not is_guess
        is_guess &= not any(part.quantity and part.quantity.is_explicit for part in clause.parts[-1:])
        if clause.says("addressee") and (clause.asks or _suggests(clause)):
            is_mine, is_guess = True, was_guess  # "have you seen Heat? It's great"


def _suggests(clause: Clause) -> bool:
    """As in "you might like Heat"."""
    return bool(clause.titles) and clause.says("suggests") and not CUES.occurs_in("hearsay", clause.phrasing)


def _follows_own_verdict(clause: Clause, place: int) -> bool:
    """People named after "I loved" are not the ones who loved it."""
    earlier = clause.parts[: min(place, RUN_ON)]
    roles = [part.role for part in earlier if part.role not in (*GLUE, Role.NOT)]
    return roles[:2] == [Role.ME, Role.OPINION_VERB]


def _is_audience(clause: Clause, place: int) -> bool:
    """The people of "is great for kids" and "a great family film" do not give the verdict."""
    if [part.role for part in clause.parts[place + 1 : place + 2]] == [Role.FILM]:
        return any(part.role is Role.OPINION_ADJECTIVE for part in clause.parts[max(0, place - 1) : place])
    earlier = clause.parts[max(0, place - RUN_ON) : place]
    return any(
        one.role is Role.OPINION_ADJECTIVE and clause.words(other) in CUES["before audience"]
        for one, other in pairwise(earlier)
    )


def _is_guess(clause: Clause) -> bool:
    """Neither "better than I expected" nor "probably my favourite" is one."""
    guesses = [clause.words(part) for part in clause.parts if part.role is Role.HYPOTHETICAL]
    if clause.says("favourite") and clause.has(Role.ME):
        guesses = [word for word in guesses if word not in CUES["hedge"]]
    elif guesses and clause.parts[-1].quantity:  # "Alien maybe a 4"
        guesses = [word for word in guesses if word not in CUES["hedges a score"]]
    return bool(guesses) and not clause.has(Role.THAN)


def _has_unknown_subject(clause: Clause) -> bool:
    """As in "Tom gave Alien 5 stars"."""
    if not clause.has(Role.UNKNOWN):
        return False
    words = [
        part for part in clause.parts if part.role not in (*GLUE, Role.NOT) or clause.words(part) in CUES["thinking"]
    ]
    verb = next(
        (
            place
            for place, part in enumerate(words)
            if part.role in (Role.RATE, Role.SEEN, Role.OPINION_VERB, Role.FILLER)
        ),
        0,
    )
    subjects = {part.role for part in words[:verb]}
    return (
        verb > 0
        and words[verb - 1].role is Role.UNKNOWN
        and subjects.isdisjoint((Role.ME, Role.WITH, Role.AT, Role.TITLE))
    )
