"""A message as words, numbers, Chinese characters and marks."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from data.types.titles import HAN_RANGE, simplified, title_key

_LETTER = rf"[^\W\d_{HAN_RANGE}]"
_TOKEN = re.compile(rf"[{HAN_RANGE}]|\d+(?:\.\d+|,\d(?!\d))?|{_LETTER}+(?:'{_LETTER}+)*|\n|\S")
_PLAIN_WORDS = re.compile(r"[a-z]+(?:[' ][a-z]+)*")
ONLY_HAN = re.compile(f"[{HAN_RANGE}]+")
_BULLET = re.compile(r"^[ \t]*(?:\d{1,3}(?:[.)] +|、)|[-*•·] +)(?=\S)", re.MULTILINE)
_SLIPPED_APOSTROPHE = re.compile(r"(?<=[A-Za-z]);(?=[a-z]{1,2}\b(?! ?\d))")  # the next key: "I;m"
_PLAIN = str.maketrans({"’": "'", "‘": "'", "\ufe0f": None, "\u200b": None, "\r": "\n", "–": "-", "—": "-"})


class Token(Struct, frozen=True, gc=False):
    key: str  # lower case, without accents or apostrophes; a mark stands for itself
    start: int
    end: int
    is_word: bool


def normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.encode(errors="replace").decode().replace("½", " ½")).translate(_PLAIN)
    text = _SLIPPED_APOSTROPHE.sub("'", text)
    return _BULLET.sub("", simplified(text.replace("\x00", " ")).strip()) if "\n" in text else simplified(text).strip()


def tokens_of(text: str) -> list[Token]:
    return [Token(key := _key(found[0]), *found.span(), key[0].isalnum()) for found in _TOKEN.finditer(text)]


def keys_of(text: str) -> tuple[str, ...]:
    """Of its tokens. Most phrases of the word lists are plain, and thousands are keyed before the first answer."""
    if _PLAIN_WORDS.fullmatch(text):
        return tuple(text.replace("'", "").split())
    return tuple(text) if ONLY_HAN.fullmatch(text) else tuple(token.key for token in tokens_of(text))


@lru_cache(4096)
def _key(raw: str) -> str:
    if raw.isascii():
        return "and" if raw == "&" else raw.lower().replace("'", "") or raw
    return raw if len(raw) == 1 and raw >= "\u2000" else title_key(raw) or raw


def as_written(name: str, message: str) -> str:
    """A part of the normalised message, with the writer's own characters and marks."""
    if message.isascii():
        return name
    plain, message = normalised(message), message.strip()
    start = plain.find(name)
    written = message[start : start + len(name)]
    return written if start >= 0 and normalised(written) == name else name
