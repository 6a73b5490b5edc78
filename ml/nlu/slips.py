"""Words of opinion as people mistype them: "loooved", "lovd", "amazign", "terrable"."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ml.classic.lemmas import is_word
from ml.nlu.lexicon import CUES, Role, lexicon
from ml.titles.typos import is_keyboard_typo

SHORTEST = 4  # letters
LONG_WORD = 7  # from which a wrong vowel or doubled letter seldom makes another word
_DOUBLED = re.compile(r"([a-z])\1")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_CORRECTED = (Role.OPINION_VERB, Role.OPINION_ADJECTIVE, Role.INTENSIFIER, Role.HYPOTHETICAL, Role.NOT)


@lru_cache(4096)
def meant_word(key: str, *, may_be_name: bool) -> str:
    """The listed word that was meant, else the key itself. A real word is never corrected."""
    known = lexicon().openings
    if len(key) < SHORTEST or (key,) in known or not (key.isascii() and key.isalpha()):
        return key
    if _STRETCHED.search(key):
        return next((word for form in (r"\1\1", r"\1") if (word := _STRETCHED.sub(form, key),) in known), key)
    if may_be_name:
        return key
    if len(key) >= LONG_WORD and (meant := _by_single_letters().get(_DOUBLED.sub(r"\1", key))) and not is_word(key):
        return meant
    near = process.extract(key, _correctable().get(key[0], ()), scorer=OSA.distance, score_cutoff=1)
    slips = [word for word, _, _ in near if is_keyboard_typo(key, word) or _has_wrong_vowel(key, word)]
    return slips[0] if slips and not is_word(key) else key


@cache
def _correctable() -> dict[str, list[str]]:
    """By first letter."""
    words: dict[str, list[str]] = {}
    for (word, *rest), sense in lexicon().senses.items():
        if not rest and sense.role in _CORRECTED and len(word) >= SHORTEST:
            words.setdefault(word[0], []).append(word)
    return words


@cache
def _by_single_letters() -> dict[str, str]:
    """People double the wrong letter: "dissapointing"."""
    return {_DOUBLED.sub(r"\1", word): word for words in _correctable().values() for word in words}


def _has_wrong_vowel(typed: str, word: str) -> bool:
    if len(typed) != len(word) or len(word) < LONG_WORD:
        return False
    return all(one == other or {one, other} <= {*CUES["vowel"]} for one, other in zip(typed, word, strict=True))
