"""The text that a method works on. It is never stored: a reply quotes its message, and buttons read it from there."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from telegram import Message

from handlers.turn import Stale, Turn

_COMMAND = re.compile(r"^[/／][A-Za-z]+(?:@[A-Za-z0-9_]+)?\s*")


class Subject(NamedTuple):
    text: str
    message: Message | None = None
    example: int = 0  # from 1, when it is one of the method's examples


def first_word(text: str, words: Sequence[str]) -> tuple[str | None, str]:
    """Split off an option, such as "porter" in "/tokenize porter wolves"."""
    first, *rest = text.split(None, 1) or [""]
    return (first.lower(), "".join(rest)) if first.lower() in words else (None, text)


def typed_subject(turn: Turn, options: Sequence[str] = ()) -> tuple[str | None, Subject]:
    """The option, and the rest of the argument or else the message replied to."""
    option, text = first_word(turn.argument, options)
    if not text and (earlier := turn.replied_to):
        return option, Subject(_text_of(earlier, options), earlier)
    return option, Subject(text, turn.message)


def pressed_subject(turn: Turn, example: int, examples: Sequence[str], options: Sequence[str] = ()) -> Subject:
    if 0 < example <= len(examples):
        return Subject(examples[example - 1], None, example)
    if not (earlier := turn.replied_to) or not (earlier.document or _text_of(earlier, options)):
        raise Stale
    return Subject(_text_of(earlier, options), earlier)


def _text_of(message: Message, options: Sequence[str]) -> str:
    text = (message.text or message.caption or "").strip()
    return first_word(_COMMAND.sub("", text), options)[1] if _COMMAND.match(text) else text
