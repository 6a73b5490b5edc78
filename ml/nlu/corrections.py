"""Changes to what is saved: "I meant Aliens", "it was Friday", "Okja should be 7", "take it off", "keep that one".

A template of `words/*.corrections.txt` must explain all of the message, or all that comes before an aside.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from data.types.entries import Status
from data.types.films import LONGEST_TITLE, Film
from data.types.titles import HAN_RANGE
from data.types.word_lists import WordList
from ml.nlu.days import days_in, weekday_alone
from ml.nlu.intents import (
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
from ml.nlu.question_slots import SlotReader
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
            if film and (intent := _READERS[heading](message, _Slots(film, typed))):
                return None if message.titles.named(message.text).film else intent
    return None


def _without_asides(message: Message) -> Iterator[str]:
    """The text, and each start of it after which comes only a remark: "…, I mixed it up with the show"."""
    text = message.text
    if not text.endswith("?") or words_of(text)[:1] in map(words_of, _words()["asks politely"]):
        yield text
    for mark in reversed(list(_BEFORE_AN_ASIDE.finditer(text))):
        aside = [part for part in message.segments if part.start >= mark.end()]
        words = " ".join(["", *words_of(text[mark.end() :]), ""])
        is_withdrawn = any(f" {' '.join(words_of(phrase))} " in words for phrase in _words()["withdraws"])
        if is_withdrawn or any(part.role in _NO_ASIDE or part.found.film for part in aside):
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
    if shown := _among_shown(message, mention):
        return RateIntent((replace(mention, film=shown, choices=(), stars=stars),))
    is_film = message.clear_titles or any(number.is_explicit for number in quantities(slots.typed["stars"]))
    return RateIntent((replace(mention, stars=stars),)) if is_film else None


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
    whole = (named.day for named in days_in(typed, context.today) if named.end - named.start == len(typed))
    return DiaryEdit(slots.film, day) if (day := next(whole, None)) else None


def _out_of_the_diary(_: Message, slots: _Slots) -> Intent:
    return DiaryEdit(slots.film, None)


def _off_the_watchlist(_: Message, slots: _Slots) -> Intent | None:
    if slots.film.mention:
        return Removal(slots.film.mention, from_watchlist=True)
    return None if slots.film.position else FollowUp(removes=True, from_watchlist=True)


def _removal(_: Message, slots: _Slots) -> Intent | None:
    return Removal(slots.film.mention) if slots.film.mention else None


def _taking_back(_message: Message, _slots: _Slots) -> Intent:
    return FollowUp(removes=True)


def _not_seen(message: Message, slots: _Slots) -> Intent | None:
    return NotSeen(slots.film) if slots.film.mention or (message.context.film and not slots.film.position) else None


def _keeping(message: Message, slots: _Slots) -> Intent | None:
    """Only of a film that was shown."""
    if message.context.is_question:
        return None
    if not slots.film.mention:
        return FollowUp(Status.WATCHLIST, position=slots.film.position)
    shown = _among_shown(message, slots.film.mention)
    return _saving([shown], Status.WATCHLIST) if shown else None


def _keeping_both(message: Message, _: _Slots) -> Intent | None:
    return _saving(message.context.films, Status.WATCHLIST) if len(message.context.films) == 2 else None


def _seen_both(message: Message, _: _Slots) -> Intent | None:
    return _saving(message.context.films, Status.SEEN) if len(message.context.films) == 2 else None


def _likewise(message: Message, slots: _Slots) -> Intent | None:
    card, mention = message.context.card, slots.film.mention
    status = card.saved.status if card and card.saved else None
    if not mention or status not in (Status.SEEN, Status.WATCHLIST):
        return None
    return RateIntent((replace(mention, status=status),))


def _saving(films: list[Film] | tuple[Film, ...], status: Status) -> RateIntent:
    return RateIntent(tuple(Mention(film.title, film.year, film, status=status) for film in films))


def _among_shown(message: Message, mention: Mention) -> Film | None:
    shown = [film for film in (mention.film, *mention.choices) if message.context.shows(film)]
    return shown[0] if len(shown) == 1 else None


_READERS: dict[str, Callable[[Message, _Slots], Intent | None]] = {
    "day": _day,
    "raise": _raised,
    "lower": _lowered,
    "score": _score,
    "instead": _instead,
    "out of the diary": _out_of_the_diary,
    "take back": _taking_back,
    "off the watchlist": _off_the_watchlist,
    "remove": _removal,
    "not seen": _not_seen,
    "keep both": _keeping_both,
    "seen both": _seen_both,
    "keep": _keeping,
    "likewise": _likewise,
    "verdict": _verdict,
}


@cache
def _words() -> WordList:
    return WordList(*sorted(WORDS.glob("*.corrections.txt")))


@cache
def _templates() -> TemplateList:
    return TemplateList(_words(), _READERS)
