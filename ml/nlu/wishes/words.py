"""A wish as words, in the form that the phrase table is keyed by."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from data.types.titles import HAN_RANGE, title_key
from data.types.word_lists import WordList
from ml.nlu.lexicon import WORDS
from ml.nlu.tokens import ONLY_HAN

LISTS = WordList(*sorted(WORDS.glob("*.spelling.txt")))
ANY_NUMBER = "#"
SHORTEST_STEM = 3
_LETTER = rf"[^\W\d_{HAN_RANGE}]"
_NUMERALS = {word: float(value) for word, value in LISTS.pairs("numeral").items()}
_PLURALS = LISTS.pairs("plural")
_ENDINGS = tuple(_PLURALS)
_LONG_NUMERALS = "|".join(word for word in _NUMERALS if len(word) > 1 and not word.isascii())
_HAS_NUMERAL = re.compile(_LONG_NUMERALS)
_PLAIN = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*")
# Hyphens and quotes are dropped, and so is the full stop after an initial.
_WORD = re.compile(
    rf"\d{{1,9}}(?:\.\d)?|{_LONG_NUMERALS}|{_LETTER}+(?:'{_LETTER}+)*|[{HAN_RANGE},;!?、。\n/+<>&#]|(?<!\b[A-Za-z])\."
)


class Word(NamedTuple):
    key: str
    start: int
    end: int
    number: float | None


def words_of(text: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(text):
        key = _key(found[0])
        words.append(Word(key, found.start(), found.end(), float(key) if key[0].isdecimal() else _NUMERALS.get(key)))
    return words


def phrase_key(phrase: str) -> str:
    if _PLAIN.fullmatch(phrase):  # most are, and thousands are keyed before the first answer
        return phrase.lower()
    if ONLY_HAN.fullmatch(phrase) and not _HAS_NUMERAL.search(phrase):
        return " ".join(phrase)
    return " ".join(map(_key, _WORD.findall(phrase)))


def says(heading: str, words: Sequence[Word]) -> bool:
    """Whether the words hold a phrase from under this heading of `*.spelling.txt`."""
    as_typed = (word.key for word in words)
    any_number = (word.key if word.number is None else ANY_NUMBER for word in words)
    keys = " ".join(["", *as_typed, "|", *any_number, ""])
    return any(f" {phrase if phrase.isascii() else ' '.join(phrase)} " in keys for phrase in LISTS[heading])


def stem(key: str) -> str:
    """The same for a phrase and its plural."""
    if not key.endswith(_ENDINGS):
        return key
    for ending, replacement in _PLURALS.items():
        if key.endswith(ending) and len(key.rpartition(" ")[2]) - len(ending) + len(replacement) >= SHORTEST_STEM:
            return key.removesuffix(ending) + replacement
    return key


def _key(word: str) -> str:
    if word.isascii() or word[0] >= "\u3000":
        return word.lower().replace("'", "")
    return title_key(word) or word
