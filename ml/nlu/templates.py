"""Sentence templates, such as `who (directed/made) {film}`, matched word by word.

Brackets hold alternatives, of which one may be empty. A `{slot}` takes one word or more.
"""

import re
from collections.abc import Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple, TypeAlias

from ml.nlu.tokens import tokens_of

Words: TypeAlias = tuple[str, ...]
Slots: TypeAlias = dict[str, tuple[int, int]]  # each one's first word, and the word after its last

_ELEMENT = re.compile(r"\{(\w+)\}|\(([^()]*)\)|([^(){}]+)")


class Element(NamedTuple):
    slot: str = ""
    alternatives: tuple[Words, ...] = ()


class Template:
    def __init__(self, written: str) -> None:
        self._elements = [
            Element(slot) if slot else Element(alternatives=_alternatives(group or literal))
            for slot, group, literal in _ELEMENT.findall(written)
            if slot or group or literal.strip()
        ]
        self._needed = [
            {words[0] for words in element.alternatives}
            for element in self._elements
            if element.alternatives and all(element.alternatives)
        ]

    def may_match(self, vocabulary: Set[str]) -> bool:
        """A quick test that rules out nearly every template."""
        return not any(map(vocabulary.isdisjoint, self._needed))

    def matches(self, words: Words, start: int, end: int) -> Iterator[Slots]:
        """Every way to read `words[start:end]`."""
        return _matches(self._elements, words[:end], start)

    def occurs_in(self, words: Words) -> bool:
        """For a template without slots."""
        ends = set(range(len(words)))
        for element in self._elements:
            ends = {
                end + len(one) for end in ends for one in element.alternatives if words[end : end + len(one)] == one
            }
        return bool(ends)


def words_of(text: str) -> Words:
    return tuple(token.key for token in tokens_of(text) if token.is_word)


@cache
def _alternatives(written: str) -> tuple[Words, ...]:
    """The longest first, so that a slot takes no word that the template explains."""
    return tuple(sorted(map(words_of, written.split("/")), key=len, reverse=True))


def _matches(elements: Sequence[Element], words: Words, start: int) -> Iterator[Slots]:
    if not elements:
        if start == len(words):
            yield {}
        return
    element, rest = elements[0], elements[1:]
    if element.slot:
        for end in range(len(words), start, -1):
            for slots in _matches(rest, words, end):
                yield {element.slot: (start, end), **slots}
    for alternative in element.alternatives:
        if words[start : start + len(alternative)] == alternative:
            yield from _matches(rest, words, start + len(alternative))
