"""Buttons. Each carries its own state, so it still works after a restart."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from telegram import InlineKeyboardButton


class Action(StrEnum):
    """These codes are stored in people's chats: never give an old one a new meaning."""

    CHOOSE = "c"  # film, choice, change to replace: edits the message
    CHOOSE_BESIDE = "cb"  # film, choice: answers in a new message
    MARK = "t"  # film, choice, place in the list
    UNMARK = "um"  # film, choice
    OTHER_FILM = "o"  # film, choice, change
    UNDO = "u"
    CANCEL = "x"
    MORE = "m"  # the card to continue, or none for the one that it is on
    RECOMMEND = "r"
    START_OVER = "ro"
    BY_GENRE = "bg"  # its place in GENRES
    BY_DIRECTOR = "bd"  # film
    CREDITED = "bp"  # film, place among its directors and leads
    WHY = "w"
    NEIGHBOURS = "n"
    BEGIN_QUIZ = "bq"
    QUIZ = "q"
    PAGE = "p"
    CLEAR_WATCHLIST = "cw"
    DIARY = "d"  # page, year
    VIEWING = "dv"  # film, day
    MOVE_VIEWING = "dm"  # film, day, new day
    LANGUAGE = "sl"
    SCALE = "ss"
    ALLOW_AGAIN = "sa"  # the number of a lasting preference
    LEAVE_GROUP = "lg"  # chat
    FORGET = "f"
    HELP = "h"
    IMPORT_ANSWER = "is"  # scale, status, message
    IMPORT_HINTS = "ih"  # scale, status, date order, meanings of statuses, message
    IMPORT_PROFILE = "ip"  # profile, then the same
    IMPORT_UNMATCHED = "iu"
    TOKENS = "k"
    TOPIC = "tp"
    GENDER = "g"
    MATCH_TEACH = "mt"
    MATCH = "mx"
    MATCH_TEST = "mh"  # the message with the file
    CLUSTER = "cl"
    CLUSTER_ROWS = "cr"  # method, the setting's digits and exponent, message
    TRIBES = "tr"
    RATINGS_FILE = "rf"  # advise or compare, Euclidean or Pearson, person, message
    AMONG_MEMBERS = "am"  # the first two of those
    JOIN = "j"
    SIT_OUT = "so"
    REWATCH = "rw"
    PICK = "pk"
    CLOSE_VOTE = "cv"
    CLOSE_IN = "ci"  # minutes
    PUT_FORWARD = "pf"  # film
    SEEN_OPTION = "sn"  # night, film
    VETO = "vt"  # night, film
    DROP_WISHES = "dw"  # night
    SUGGEST = "sg"  # film
    UNSUGGEST = "us"  # film
    WATCHED = "wd"
    RATE_SHARED = "rs"  # film, choice
    RATE_NIGHT = "rn"  # film, choice, night
    GROUP_QUIZ = "gq"
    GROUP_QUIZ_RATE = "gr"  # film, choice, card, and the two people of a pair's quiz


_CODES = frozenset(Action)
_DATA = re.compile(r"([a-z]{1,2}):(\d{0,18})((?::-?\d{1,18})*)(?:@(\d{1,18}))?", re.ASCII)


class CallbackData(NamedTuple):
    action: Action
    numbers: tuple[int, ...]
    owner: int | None = None  # in a group, the only person who may press it
    card: int | None = None  # the stored record of what its message shows

    def __str__(self) -> str:
        numbers = ":%d" * len(self.numbers) % self.numbers
        return f"{self.action}:{self.owner or ''}{numbers}{f'@{self.card}' if self.card else ''}"

    @staticmethod
    def parse(data: object) -> "CallbackData | None":
        parts = _DATA.fullmatch(data) if isinstance(data, str) else None
        if not parts or parts[1] not in _CODES:
            return None
        numbers = tuple(map(int, parts[3].split(":")[1:]))
        return CallbackData(Action(parts[1]), numbers, int(parts[2] or 0) or None, int(parts[4] or 0) or None)


class Button(NamedTuple):
    label: str
    target: CallbackData | str  # a string is an address to open
    shared: bool = False  # anyone in a group may press it, each for themselves


def keyboard(rows: Sequence[Sequence[Button]], owner: int | None = None, card: int | None = None) -> dict[str, Any]:
    """As the Bot API's JSON, which is what the outbox stores. The card's id goes on the first button with room."""
    drawn: list[list[dict[str, str]]] = []
    for row in filter(None, rows):
        drawn.append([])
        for label, target, shared in row:
            if isinstance(target, str):
                drawn[-1].append({"text": label, "url": target})
                continue
            data = target._replace(owner=owner) if owner and not shared else target
            if card and len(str(tagged := data._replace(card=card))) <= InlineKeyboardButton.MAX_CALLBACK_DATA:
                data, card = tagged, None
            drawn[-1].append({"text": label, "callback_data": str(data)})
    return {"inline_keyboard": drawn}


def arguments_for(handler: Callable[..., object], numbers: Sequence[int]) -> dict[str, Any] | None:
    """A button's numbers as its handler's parameters, each of its annotated type; None if they do not fit.

    Give a new parameter a default, and the buttons that are already in people's chats keep working.
    """
    parameters = parameters_of(handler)
    if not sum(one.default is one.empty for one in parameters) <= len(numbers) <= len(parameters):
        return None
    try:
        return {one.name: one.annotation(number) for one, number in zip(parameters, numbers, strict=False)}
    except ValueError:
        return None


@cache
def parameters_of(handler: Callable[..., object]) -> list[Parameter]:
    return list(signature(handler).parameters.values())[1:]  # after the turn


def button(label: str, action: Action, *numbers: int, shared: bool = False) -> Button:
    return Button(label, CallbackData(action, numbers), shared)


def in_rows(buttons: list[Button], width: int) -> list[list[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label
