"""What words do in a message about films. The lists in `words/` are model-written, a file for each language."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from data.types.word_lists import WordList, phrases_in
from ml.nlu.tokens import keys_of

WORDS = Path(__file__).parent / "words"
CUES = WordList(*sorted(WORDS.glob("*.cues.txt")))  # words that single rules look for


class Role(IntEnum):  # which hashes several times faster than a plain enum
    TITLE = auto()
    NUMBER = auto()
    UNKNOWN = auto()
    FILLER = auto()
    OPINION_VERB = auto()  # a verb, with stars: "loved"
    OPINION_ADJECTIVE = auto()  # a description, with stars: "boring"
    INTENSIFIER = auto()
    DIMINISHER = auto()
    NOT = auto()
    ME = auto()
    OTHERS = auto()
    WITH = auto()
    HYPOTHETICAL = auto()  # hearsay, hopes and plans
    SEEN = auto()
    WANT = auto()
    RATE = auto()
    FILM = auto()
    ASK = auto()
    AUXILIARY = auto()  # asks when it opens a clause
    ADVICE = auto()
    GENRE = auto()
    BOTH = auto()
    THAN = auto()
    IT = auto()
    AT = auto()  # a number after this is no score
    CORRECTION = auto()
    WRONG = auto()
    UNDO = auto()
    REMOVE = auto()
    ORDINAL = auto()  # in a list, with its number
    CHAT = auto()
    AND = auto()
    BUT = auto()
    STOP = auto()
    EVERYDAY = auto()  # an unknown word that is more often a thing than a title


class Sense(NamedTuple):
    role: Role
    value: float = 0


class Lexicon(NamedTuple):
    senses: dict[tuple[str, ...], Sense]
    openings: frozenset[tuple[str, ...]]  # every phrase, and every start of one


def listed(name: str) -> Iterator[tuple[list[str], str]]:
    """Each phrase of the files called `name`, with the words of the `[heading]` above it."""
    for path in sorted(WORDS.glob(f"*.{name}.txt")):
        for heading, phrase in phrases_in(path):
            yield heading.split(), phrase


@cache
def lexicon() -> Lexicon:
    senses: dict[tuple[str, ...], Sense] = {("\n",): Sense(Role.STOP)}
    for (role, *value), phrase in listed("talk"):
        senses.setdefault(keys_of(phrase), Sense(Role[role.upper()], *map(float, value)))
    for _, phrase in listed("genres"):
        senses.setdefault(keys_of(phrase), Sense(Role.GENRE))
    return Lexicon(senses, frozenset(words[:end] for words in senses for end in range(1, len(words) + 1)))
