"""Sentence templates, such as `who (directed/made) {film}`, matched word by word.

Brackets hold alternatives, of which one may be empty. A `{slot}` takes one word or more.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple, TypeAlias

from data.types.word_lists import WordList
from ml.nlu.tokens import tokens_of

Words: TypeAlias = tuple[str, ...]
Slots: TypeAlias = dict[str, tuple[int, int]]  # each one's first word, and the word after its last

MOST_WORDS = 32
ANY_TEXT = ""
_SHORTHAND = re.compile(r"<(\w+)>")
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

    @property
    def key_words(self) -> Set[str]:
        """A text needs one of these to match. `ANY_TEXT` stands for none."""
        return min(self._needed, key=len, default={ANY_TEXT})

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


class TemplateList:
    """The templates under some headings of a word list, which also has a [shorthand], [opening] and [closing]."""

    def __init__(self, words: WordList, headings: Iterable[str]) -> None:
        shorthands = words.pairs("shorthand")
        self._openings, self._closings = (tuple(map(words_of, words[edge])) for edge in ("opening", "closing"))
        self._templates = [
            (heading, Template(_SHORTHAND.sub(lambda found: shorthands[found[1]], written)))
            for heading in headings
            for written in words[heading]
        ]
        self._by_key_word = defaultdict[str, list[int]](list)
        for number, (_, template) in enumerate(self._templates):
            for word in template.key_words:
                self._by_key_word[word].append(number)

    def readings(self, text: str) -> Iterator[tuple[str, dict[str, str]]]:
        """The heading of each template that fits, with the text in its slots."""
        tokens = [token for token in tokens_of(text) if token.is_word]
        words = tuple(token.key for token in tokens)
        if len(words) > MOST_WORDS:
            return
        vocabulary, bounds = set(words), self._bounds(words)
        numbers = {number for word in (ANY_TEXT, *words) for number in self._by_key_word.get(word, ())}
        for heading, template in (self._templates[number] for number in sorted(numbers)):
            if template.may_match(vocabulary):
                for slots in (slots for start, end in bounds for slots in template.matches(words, start, end)):
                    places = {name: (tokens[a].start, tokens[b - 1].end) for name, (a, b) in slots.items()}
                    if not _share_a_word(text, list(places.values())):
                        yield heading, {name: text[start:end] for name, (start, end) in places.items()}

    def _bounds(self, words: Words) -> list[tuple[int, int]]:
        """Where the sentence may start and end, with and without the courtesies around it."""
        starts, ends = [0], [len(words)]
        for start in starts:
            starts += {start + len(one) for one in self._openings if words[start : start + len(one)] == one} - {*starts}
        for end in ends:
            ends += {end - len(one) for one in self._closings if words[:end][-len(one) :] == one} - {*ends}
        return [(start, end) for start in sorted(starts) for end in sorted(ends, reverse=True) if start < end]


def _share_a_word(text: str, places: list[tuple[int, int]]) -> bool:
    """Whether two slots meet inside a word, as a count and a wish would in "my top 90s comedies"."""
    meetings = {start for start, _ in places} & {end for _, end in places}
    return any(text[place - 1 : place + 1].isascii() for place in meetings)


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
