"""What to do with the list that was shown: "seen 2 and 4", "more like the second", "why?", "start over".

Some of these save films, so every word must be one of `words/*.lists.txt`.
"""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from data.types.titles import HAN_RANGE
from ml.nlu.clause import OPINIONS, Clause
from ml.nlu.follow_ups import follow_up
from ml.nlu.intents import FollowUp, ListAct, ListCommand
from ml.nlu.lexicon import Role, listed
from ml.nlu.message import Message
from ml.nlu.queries import parse_query
from ml.nlu.tokens import keys_of, tokens_of

LONGEST = 120  # characters
LONGEST_PHRASE = 7  # tokens
_CLAUSE_GAP = re.compile(rf"[,.;。]|(?<=[{HAN_RANGE}]) ")
_ACTS = frozenset(ListAct)
_OF_A_VERDICT = (*OPINIONS, Role.INTENSIFIER, Role.DIMINISHER, Role.NOT, Role.AUXILIARY)
_NEED_NO_PLACE = (ListAct.WHY, ListAct.START_OVER)
_MAY_MEAN_THE_FOCUS = (ListAct.WHY, ListAct.LIKE, ListAct.UNLIKE)


class _Phrase(NamedTuple):
    kind: str
    places: tuple[int, ...] = ()


def list_command(message: Message) -> ListCommand | None:
    if len(message.text) > LONGEST:
        return None
    read = _phrases_in(message.text) or _phrases_in(_without_impression(message))
    return _command(message, *read) if read else _verdicts_by_place(message) or _seen_then_wish(message)


def _seen_then_wish(message: Message) -> ListCommand | None:
    """As in "seen all of these, something more obscure"."""
    gap = _CLAUSE_GAP.search(message.text)
    if not gap or not message.context.listed or message.clear_titles or not message.has(Role.SEEN):
        return None
    read, rest = _phrases_in(message.text[: gap.start()]), message.text[gap.end() :]
    said = _command(message, *read) if read else None
    if not said or said.act is not ListAct.SEEN or not said.is_all or message.has(*OPINIONS, Role.NOT, Role.NUMBER):
        return None
    wish = parse_query(rest, message.titles)
    return None if wish.is_empty or wish.is_guessed or wish.unknown else replace(said, rest=rest)


def _without_impression(message: Message) -> str:
    """In "seen the first two, the third looks boring", the end saves nothing."""
    *earlier, last = message.clauses
    is_impression = last.has(Role.HYPOTHETICAL) and last.has(*OPINIONS) and last.has(Role.ORDINAL, Role.NUMBER)
    if not earlier or not is_impression or last.has(Role.SEEN, Role.WANT, Role.ASK):
        return message.text
    return message.text[: earlier[-1].parts[-1].end]


def _verdicts_by_place(message: Message) -> ListCommand | None:
    """As in "seen the first two, both wonderful" and "loved the first, hated the third"."""
    clauses = message.clauses
    has_seen = message.has(Role.SEEN) or any(clause.has(Role.OPINION_VERB) and clause.is_past for clause in clauses)
    if not has_seen or not message.has(*OPINIONS) or any(clause.asks or clause.denies_seeing for clause in clauses):
        return None
    stars: dict[int, float | None] = {}
    # After "seen 1" or "loved 1", numerals are places. After "seen the first", they are scores.
    by_numeral = clauses[0].has(Role.NUMBER) and _places_in(clauses[0], by_numeral=True) is not None
    places, verdict = tuple[int, ...](), None
    for clause in clauses:
        if (named := _places_in(clause, by_numeral=by_numeral)) is None or (
            clause.has(*OPINIONS) and not clause.sentiment
        ):
            return None
        is_next_item = clause.opened_by is Role.AND and not clause.has(Role.SEEN, Role.NOT, *OPINIONS)
        places = (*places, *named) if is_next_item else named or places
        verdict = verdict if is_next_item else clause.sentiment
        stars |= {place: verdict or stars.get(place) for place in places}
    return ListCommand(ListAct.SEEN, tuple(stars), stars=tuple(stars.values())) if len(stars) > 1 else None


def _places_in(clause: Clause, *, by_numeral: bool) -> tuple[int, ...] | None:
    """None if it holds more than places, a verdict and having seen them."""
    words = " ".join(clause.words(part) for part in clause.parts if part.role not in _OF_A_VERDICT)
    phrases, rest = _phrases_in(words) or ([_Phrase("unlisted")], "")
    kinds = {phrase.kind for phrase in phrases}
    is_plain = kinds <= {ListAct.SEEN, "numeral" if by_numeral else "place", "and", "filler", "all"}
    return tuple(place for phrase in phrases for place in phrase.places) if is_plain and not rest else None


def _command(message: Message, phrases: list[_Phrase], rest: str) -> ListCommand | None:
    kinds = {phrase.kind for phrase in phrases}
    named = tuple(dict.fromkeys(place for phrase in phrases for place in phrase.places))
    is_all_but = "all_but" in kinds or kinds >= {"all", ListAct.REFUSE}
    if is_all_but and ListAct.SEEN in kinds and named and not rest and "asking" not in kinds:
        return ListCommand(ListAct.SEEN, is_all=True, excepted=named)
    acts = kinds & _ACTS or ({ListAct.REFUSE} if "none" in kinds else set())
    if len(acts) != 1 or _has_a_score(phrases) or "all_but" in kinds:
        return None
    act, places = ListAct(acts.pop()), named
    if act is ListAct.SEEN and ("asking" in kinds or "?" in message.text):
        return None
    is_all = not kinds.isdisjoint(("all", "none"))
    if not _is_complete(act, kinds, has_places=bool(places), has_rest=bool(rest)):
        return None
    may_be_a_score = act is ListAct.SEEN and len(places) == 1 and "numeral" in kinds
    otherwise = follow_up(message.clauses, message.scale) if may_be_a_score else None
    return ListCommand(
        act, places, is_all and not places, rest=rest, otherwise=otherwise if isinstance(otherwise, FollowUp) else None
    )


def _is_complete(act: ListAct, kinds: set[str], *, has_places: bool, has_rest: bool) -> bool:
    if (has_rest and act is not ListAct.LIKE) or ("none" in kinds and act is not ListAct.REFUSE):
        return False
    if "it" in kinds:
        return act in _MAY_MEAN_THE_FOCUS
    return has_places or act in _NEED_NO_PLACE or not kinds.isdisjoint(("all", "none"))


def _has_a_score(phrases: list[_Phrase]) -> bool:
    """In "seen the second, 4" the numeral is a score; in "seen number 2 and 4" it is a place."""
    kinds = [phrase.kind for phrase in phrases if phrase.kind != "filler"]
    if "numeral" not in kinds or {"place", "all"}.isdisjoint(kinds):
        return False
    last = len(kinds) - 1 - kinds[::-1].index("numeral")
    return kinds[last - 1] != "and"


def _phrases_in(text: str) -> tuple[list[_Phrase], str] | None:
    """The phrases up to a "but", and the text after it. None if a word before it is not listed."""
    tokens, known = [token for token in tokens_of(text) if token.is_word or token.key in "#/*★%"], _known_phrases()
    keys, phrases, start = [token.key for token in tokens], list[_Phrase](), 0
    while start < len(keys):
        ends = range(min(len(keys), start + LONGEST_PHRASE), start, -1)
        if not (end := next((end for end in ends if tuple(keys[start:end]) in known), None)):
            return None
        phrase = known[tuple(keys[start:end])]
        if phrase.kind == "but" and phrases:
            return phrases, text[tokens[end - 1].end :].strip()
        if phrase.kind == "agreement" and phrases:
            return None  # further on, "great" is a verdict
        phrases += [] if phrase.kind == "agreement" else [phrase]
        start = end
    return phrases, ""


@cache
def _known_phrases() -> dict[tuple[str, ...], _Phrase]:
    return {keys_of(phrase): _Phrase(kind, tuple(map(int, places))) for (kind, *places), phrase in listed("lists")}
