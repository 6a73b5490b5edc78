"""Telling a mistyped title from another film's title."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Levenshtein

from data.formats.lines import LineNumbers
from data.types.films import Film
from data.types.titles import title_key
from ml.classic.lemmas import is_word
from ml.titles.spelling import WORDS, numbers_in, without_article

SHORTEST = 6  # below this, one letter more or less makes another word
TWO_TYPOS_FROM = 12
SHORTEST_WORD = 3  # WordNet lists nearly every pair of letters as an abbreviation
LONG = 16
SUGGESTED_FROM = 15_000  # titles, best known first
FAMOUS = 0.05


class TypoMatcher:
    def __init__(self, keys: Sequence[str], short_keys: Sequence[str]) -> None:
        self._keys, self._short_keys = keys, short_keys

    def nearest(self, key: str) -> tuple[list[str], Callable[[Film], bool]]:
        """The keys that are fewest edits away, and a test of whether a film of that name is surely the one meant."""
        allowed = 0 if len(key) < SHORTEST or not key.isascii() else 1 if len(key) < TWO_TYPOS_FROM else 2
        if not allowed:
            return [], lambda _: False
        found = [
            (typos, near)
            for length in range(len(key) - allowed, len(key) + allowed + 1)
            for near, typos, _ in process.extract(
                key, self._by_length.get(length, ()), scorer=OSA.distance, score_cutoff=allowed
            )
            if numbers_in(near) == numbers_in(key)
        ]
        fewest = min(found, default=(0,))[0]
        close = [near for typos, near in found if typos == fewest]
        return close, lambda film: self._is_typo(key, close[0], fewest, film)

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        by_length = defaultdict(list)
        forms = (form for key in chain(self._keys, self._short_keys) for form in (key, without_article(key)))
        for key in dict.fromkeys(forms):
            by_length[len(key)].append(key)
        return by_length

    def similar(self, key: str, limit: int) -> list[str]:
        found = process.extract(without_article(key), self._best_known, scorer=fuzz.ratio, score_cutoff=72, limit=limit)
        return [near for near, _, _ in found]

    def warm(self) -> None:
        _ = self._best_known, self._words, self._by_length

    @cached_property
    def _best_known(self) -> list[str]:
        return [without_article(key) for key in self._keys[:SUGGESTED_FROM]]

    @cached_property
    def _words(self) -> LineNumbers:
        return LineNumbers(list({word for key in self._keys for word in key.split()}))

    def _is_typo(self, key: str, near: str, typos: int, film: Film) -> bool:
        typed, meant = key.split(), near.split()
        if len(typed) != len(meant):
            return film.popularity >= FAMOUS and typos == 1
        changed = [(word, right) for word, right in zip(typed, meant, strict=True) if word != right]
        if any(_is_another_word(word, right) for word, right in changed):
            return False
        if typos == 1 and all(map(is_keyboard_typo, *zip(*changed, strict=True))):
            return len(key) > SHORTEST or film.popularity >= FAMOUS
        # Another letter often means another film: above all at a word's end, or in a short title.
        is_inside = all(
            word not in self._words and (word[0], word[-1]) == (right[0], right[-1]) and _is_likely_slip(word, right)
            for word, right in changed
        )
        is_long = len(key) >= LONG and typos == 1 and all(word == right[:-1] for word, right in changed)
        return (is_inside or (is_long and film.popularity >= FAMOUS)) and film.popularity >= (
            FAMOUS / 5 if len(without_article(key)) > 8 else 2 * FAMOUS
        )


def is_near_miss(typed: str, film: Film | None) -> bool:
    """One letter from a famous title of several words: not safe to save, but worth offering."""
    if film is None or film.popularity < FAMOUS:
        return False
    key = without_article(title_key(typed))
    return " " in key and OSA.distance(key, without_article(title_key(film.title))) == 1


def _is_another_word(word: str, right: str) -> bool:
    """A real word was meant as typed, and so was one that is two letters longer or shorter."""
    return (len(word) >= SHORTEST_WORD and is_word(word)) or abs(len(word) - len(right)) > 1


def _is_likely_slip(word: str, right: str) -> bool:
    """Each stray letter sounds like the right one, or is on the next key. Any other may be a pun or another word."""
    if sorted(word) == sorted(right):
        return True
    for edit in Levenshtein.editops(right, word):
        if edit.tag == "delete":
            continue
        stray = word[edit.dest_pos]
        meant = right[edit.src_pos] if edit.tag == "replace" else right[max(0, edit.src_pos - 1) : edit.src_pos + 1]
        if not any(_are_confused(stray, letter) for letter in meant):
            return False
    return True


def _are_confused(one: str, other: str) -> bool:
    is_next_key = any(one + other in row or other + one in row for row in WORDS["keyboard row"])
    return one == other or is_next_key or any(one in group and other in group for group in WORDS["sound alike"])


def is_keyboard_typo(word: str, right: str) -> bool:
    """A letter dropped, doubled or swapped inside a word."""
    if word[0] != right[0]:
        return False
    if len(word) < len(right):
        return word[-1] == right[-1]
    if len(word) > len(right):
        return any(word == right[: place + 1] + right[place:] for place in range(len(right)))
    return sorted(word) == sorted(right)
