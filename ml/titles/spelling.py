"""The many ways of typing one title."""

import re
from collections.abc import Iterator
from pathlib import Path

from data.types.films import Film
from data.types.sequels import (
    HERO_AND_ADVENTURE,
    NUMBERED,
    NUMBERED_WITH_SUBTITLE,
    ROMAN_VALUES,
    with_han_number_in_digits,
)
from data.types.titles import title_key
from data.types.word_lists import WordList

WORDS = WordList(Path(__file__).with_name("words.txt"))
ARTICLES = WORDS["article"]
_PIECES = (
    WORDS.pairs("respelled")
    | {numeral: value for numeral, value in ROMAN_VALUES.items() if len(numeral) > 1}
    | dict.fromkeys(WORDS["dropped"], "")
)
_SAME_CHARACTER = str.maketrans(WORDS.pairs("same character"))  # regional forms that OpenCC leaves as they are
_FOREIGN_ARTICLE = re.compile(rf"({WORDS.pattern('foreign article')}) (.+)")
_SUBTITLE = re.compile(rf": | [-–] |：|{WORDS.pattern('before subtitle')}", re.IGNORECASE)
_HAN_ADVENTURE = re.compile(rf".{{4,}}?{WORDS.pattern('before an adventure')}(.{{3,}})")
_AUTHOR = re.compile(rf"\w+(?: \w+)?{WORDS.pattern('possessive')} (\w+ .+)")


def piece(word: str) -> str:
    """What one word adds to a loose key."""
    return _PIECES.get(word, word) if word.isascii() else _PIECES.get(word, word).translate(_SAME_CHARACTER)


def without_article(key: str) -> str:
    first, _, rest = key.partition(" ")
    return rest if rest and first in ARTICLES else key


def loose_key(key: str) -> str:
    """No article, no spaces, and numbers in digits: 'the godfather part ii' is 'godfather2'."""
    if not key.isascii():
        key = with_han_number_in_digits(key).translate(_SAME_CHARACTER)
    words = without_article(key).split()
    if len(words) < 2:
        return "".join(words)
    return "".join([_PIECES.get(word, word) for word in words[:-1]]) + (piece(words[-1]) or words[-1])


def numbers_in(key: str) -> list[str]:
    """A typo never changes these: another number is another film."""
    return re.findall(r"\d+", key) + [word for word in key.split()[1:] if word in ROMAN_VALUES]


def respellings(key: str) -> Iterator[str]:
    """Keys that name the same film as surely as this one does."""
    words = key.split()
    if len(words) > 1 and not {"i", "v", "x"}.isdisjoint(words[1:]):
        yield " ".join([words[0], *(ROMAN_VALUES.get(word, word) for word in words[1:])])
    if foreign := _FOREIGN_ARTICLE.fullmatch(key):
        yield f"{foreign[2]} {foreign[1]}"


def short_names(film: Film) -> Iterator[str]:
    """Keys of the parts of a title that people use for the whole."""
    usual_names = [film.title, *(name for _, name in film.local_titles[:1])]
    for name in film.names:
        parts = [title_key(part) for part in _SUBTITLE.split(name)]
        if len(parts) > 1:
            if parts[-1] not in map(title_key, usual_names):  # else the first part is only a heading
                yield parts[0]
            yield from (part for part in parts[1:] if len(without_article(part).split()) > 1 or not part.isascii())
        if len(parts) > 2:
            yield from (f"{parts[0]} {part}" for part in parts[1:])
        for pattern, text in ((NUMBERED_WITH_SUBTITLE, " ".join(parts)), (_AUTHOR, name.lower())):
            if found := pattern.fullmatch(text):
                yield title_key(found[1])
        if (hero := HERO_AND_ADVENTURE.fullmatch(" ".join(parts))) and " " in hero["rest"].strip():
            yield title_key(f"{hero['link'].partition(' ')[2]} {hero['rest']}")  # the adventure, with its article
        if film.series and (adventure := _HAN_ADVENTURE.fullmatch(name)):
            yield title_key(adventure[1])
        if len(parts) == 2 and (numbered := NUMBERED.fullmatch(parts[0])):
            yield f"{numbered[1]} {parts[1]}"
