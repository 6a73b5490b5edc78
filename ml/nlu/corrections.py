"""Changes to what is saved: "I meant Aliens", "it was Friday", "Okja should be 7", "take it off".

A template of `words/*.corrections.txt` must explain all of the message, or all that comes before an aside.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from data.types.entries import Status
from data.types.films import LONGEST_TITLE
from data.types.titles import HAN_RANGE
from data.types.word_lists import WordList
from ml.nlu.days import days_in, weekday_alone
from ml.nlu.intents import (
    DayRemoval,
    DiaryEdit,
    FollowUp,
    Intent,
    Mention,
    NotSeen,
    RateIntent,
    Reference,
    Removal,
    ScoreChange,
)
from ml.nlu.lexicon import WORDS, Role
from ml.nlu.message import Message
from ml.nlu.plans import PLANS, is_a_film, saving
from ml.nlu.question_slots import QUESTION_WORDS, SlotReader
from ml.nlu.reactions import stars_in_reaction
from ml.nlu.scores import quantities
from ml.nlu.templates import TemplateList, words_of

_BEFORE_AN_ASIDE = re.compile(rf"[,;!。]|\. | - | (?=(?:because|cause|since) )|(?<=[{HAN_RANGE}]) ")
_NO_ASIDE = (Role.NUMBER, Role.ADVICE, Role.ASK, Role.CORRECTION, Role.UNDO, Role.REMOVE, Role.ORDINAL, Role.BUT)


class _Slots(NamedTuple):
    film: Reference  # "it", if the template has no such slot
    typed: dict[str, str]


def correction_in(message: Message) -> Intent | None:
    if len(message.text) > LONGEST_TITLE:
        return None
    for text in _without_asides(message):
        for heading, typed in _templates().readings(text):
            film = _film(message, typed)
            if film and (intent := _read(heading, message, _Slots(film, typed))):
                whole = message.titles.named(message.text).film  # "and Fargo" is found as Fargo
                return None if whole and not (film.mention and film.mention.film == whole) else intent
    return _order_after_remark(message)


def _read(heading: str, message: Message, slots: _Slots) -> Intent | None:
    return PLANS[heading](message, slots.film) if heading in PLANS else _READERS[heading](message, slots)


def _order_after_remark(message: Message) -> Intent | None:
    """As in "I never finished Heat, delete it". If another film was shown, "it" may be that one."""
    marks = list(_BEFORE_AN_ASIDE.finditer(message.text.rstrip("。!")))
    named = [part for part in message.parts if marks and part.found.likeliest and part.end <= marks[-1].start()]
    if len(named) != 1 or message.has(Role.ASK) or _is_withdrawn(message.text):
        return None
    mention, context = named[0].mention(), message.context
    is_sure = context.only_shown(mention) is not None or (named[0].is_clear_title and not context.film)
    for heading, typed in _templates().readings(message.text[marks[-1].end() :]):
        if heading in ("remove it", "take back", "off the watchlist") and _film(message, typed) == Reference():
            return Removal(replace(mention, sure=is_sure), from_watchlist=heading != "remove it")
    return None


def _is_withdrawn(text: str) -> bool:
    words = " ".join(["", *words_of(text), ""])
    return any(f" {' '.join(words_of(phrase))} " in words for phrase in _words()["withdraws"])


def _without_asides(message: Message) -> Iterator[str]:
    """The text, and each start of it after which comes only a remark: "…, I mixed it up with the show"."""
    text = message.text
    if not text.endswith("?") or words_of(text)[:1] in map(words_of, _words()["asks politely"]):
        yield text
    for mark in reversed(list(_BEFORE_AN_ASIDE.finditer(text))):
        aside = [part for part in message.segments if part.start >= mark.end()]
        if _is_withdrawn(text[mark.end() :]) or any(part.role in _NO_ASIDE or part.found.film for part in aside):
            return
        yield text[: mark.start()]


def _film(message: Message, typed: dict[str, str]) -> Reference | None:
    """A `name` is a title that the catalogue may lack, in a template that leaves no doubt that a film is meant."""
    name = typed.get("film") or typed.get("name")
    if name is None:
        return Reference()
    if slots := SlotReader(message, lenient=False).read({"film": name}):
        reference: Reference = slots["film"]
        return reference
    if "name" in typed and not _BEFORE_AN_ASIDE.search(name):
        return Reference(Mention(name, None, *message.titles.resolve(name, suggest=False)))
    return None


def _instead(message: Message, slots: _Slots) -> Intent | None:
    is_about_one = message.context.film or message.context.is_question
    return FollowUp(instead=slots.film.mention) if slots.film.mention and is_about_one else None


def _score(message: Message, slots: _Slots) -> Intent | None:
    read = SlotReader(message, lenient=False).read({"stars": slots.typed["stars"]})
    if not read:
        return None
    stars, mention = read["stars"], slots.film.mention
    if not mention:
        return FollowUp(Status.RATED, stars, position=slots.film.position) if message.context.films else None
    if shown := message.context.only_shown(mention):
        return RateIntent((replace(mention, film=shown, choices=(), stars=stars),))
    is_film = message.clear_titles or any(number.is_explicit for number in quantities(slots.typed["stars"]))
    return RateIntent((replace(mention, stars=stars),)) if is_film else None


def _out_of_ten(message: Message, slots: _Slots) -> Intent | None:
    """Without the number, the stars are asked for: the saved ones may have been read out of ten already."""
    card = message.context.card
    if not message.context.film or not card or not card.saved or not card.saved.stars:
        return None
    if "stars" not in slots.typed:
        return FollowUp(Status.RATED)
    read = SlotReader(replace(message, scale=10), lenient=False).read({"stars": slots.typed["stars"]})
    return FollowUp(Status.RATED, read["stars"]) if read else None


def _verdict(message: Message, slots: _Slots) -> Intent | None:
    card, film, words = message.context.card, message.context.film, slots.typed["words"]
    if not film or not card or not card.change or any(part.role is Role.TITLE for part in message.parts):
        return None
    stars = stars_in_reaction(words, film, message.titles)
    return FollowUp(Status.RATED, stars, inferred=True, amends=True) if stars else None


def _raised(_: Message, slots: _Slots) -> ScoreChange | None:
    """Only by stars, because a point is half a star on some scales."""
    typed = slots.typed["stars"]
    typed = _words().pairs("amount").get(typed.lower(), typed)
    amount = next(quantities(typed), None)
    is_amount = amount and amount.unit == "stars" and amount.end - amount.start == len(typed)
    return ScoreChange(slots.film, amount.value) if amount and is_amount else None


def _lowered(message: Message, slots: _Slots) -> Intent | None:
    change = _raised(message, slots)
    return replace(change, stars=-change.stars) if change else None


def _day(message: Message, slots: _Slots) -> Intent | None:
    context, typed = message.context, slots.typed["day"]
    card = context.card
    has_watched = card and (card.viewed or (card.saved and card.saved.status and card.saved.status.weight))
    if not context.today or not (slots.film.mention or has_watched):
        return None
    if weekday := weekday_alone(typed, context.today):
        return DiaryEdit(slots.film, weekday, is_weekday=True)
    return DiaryEdit(slots.film, day) if (day := _whole_day(typed, context.today)) else None


def _whole_day(typed: str, today: date) -> date | None:
    return next((named.day for named in days_in(typed, today) if named.end - named.start == len(typed)), None)


def _out_of_the_diary(_: Message, slots: _Slots) -> Intent:
    return DiaryEdit(slots.film, None)


def _day_out_of_the_diary(message: Message, slots: _Slots) -> Intent | None:
    if not (today := message.context.today):
        return None
    for ending in ("", *QUESTION_WORDS["possessive"]):
        typed = slots.typed["day"].removesuffix(ending)
        if day := weekday_alone(typed, today) or _whole_day(typed, today):
            return DayRemoval(day)
    return None


def _lost_interest(message: Message, slots: _Slots) -> Intent | None:
    """Of a film, and not of a theme that is also a title: "not interested in aliens"."""
    context, mention = message.context, slots.film.mention
    if not mention:
        return None
    if (shown := context.only_shown(mention)) and shown != context.film and context.places_count_in_list:
        return saving([shown], Status.DISMISSED)
    is_theme = SlotReader(message, lenient=False).read({"trait": mention.typed}) or not is_a_film(message, mention)
    return Removal(mention, from_watchlist=True) if shown or not is_theme else None


def _off_the_watchlist(_: Message, slots: _Slots) -> Intent | None:
    if slots.film.mention:
        return Removal(slots.film.mention, from_watchlist=True)
    return FollowUp(position=slots.film.position, removes=True, from_watchlist=True)


def _removal(_: Message, slots: _Slots) -> Intent | None:
    return Removal(slots.film.mention) if slots.film.mention else None


def _taking_back(_message: Message, _slots: _Slots) -> Intent:
    return FollowUp(removes=True)


def _not_seen(message: Message, slots: _Slots) -> Intent | None:
    return NotSeen(slots.film) if slots.film.mention or (message.context.film and not slots.film.position) else None


_READERS: dict[str, Callable[[Message, _Slots], Intent | None]] = {
    "day": _day,
    "raise": _raised,
    "lower": _lowered,
    "score": _score,
    "out of ten": _out_of_ten,
    "instead": _instead,
    "day out of the diary": _day_out_of_the_diary,
    "out of the diary": _out_of_the_diary,
    "take back": _taking_back,
    "remove it": _taking_back,
    "lost interest": _lost_interest,
    "off the watchlist": _off_the_watchlist,
    "remove": _removal,
    "not seen": _not_seen,
    "verdict": _verdict,
}


@cache
def _words() -> WordList:
    return WordList(*sorted(WORDS.glob("*.corrections.txt")))


@cache
def _templates() -> TemplateList:
    return TemplateList(_words(), [*PLANS, *_READERS])
