"""Cut a message into titles, numbers and known phrases, in the way that leaves least unexplained."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from data.types.films import Film
from data.types.titles import FIRST_HAN
from data.types.years import is_year
from ml.nlu.intents import Mention
from ml.nlu.lexicon import Role, lexicon
from ml.nlu.scores import Quantity, quantities
from ml.nlu.slips import meant_word
from ml.nlu.spans import Span
from ml.nlu.tokens import tokens_of
from ml.titles.index import Resolution, TitleIndex, split_typed_year
from ml.titles.spelling import ARTICLES, piece

PHRASE_COST, UNKNOWN_COST, HAN_COST = 1.0, 3.0, 2.0
_QUOTED = re.compile(r"《([^《》\n]{1,120})》|[“\"「]([^“”\"「」\n]{1,120})[”\"」]")
_YEAR_AFTER = re.compile(r"(?:[》”\"」]|[.!?]+(?= \())?[ ,]*(?:from |[(\[])?(\d{4})(?:年?版|年的?)?[)\]]?(?![\d/%])")
_BRACKETED_YEAR = re.compile(r"[.!?]* ?\((?:19|20)\d\d\)")
_YEAR_BEFORE = re.compile(r"(?<!\d)(\d{4})(?:年?版的?|年的| version of| remake of|'s|) ?《?$")
_ITEM_ENDS = re.compile(r" *(?:$|[\n,;.!]|and |but )")


class Segment(Struct, gc=False):
    """A struct, because a long message makes thousands."""

    role: Role
    start: int  # in characters
    end: int
    value: float = 0
    quantity: Quantity | None = None
    typed: str = ""
    found: Resolution = Resolution()
    year: int | None = None
    marked: bool = False  # quotes, capitals or a year show that it is a title
    is_bare_noun: bool = False  # even capitalised, it can be an ordinary subject: "Traffic was awful"
    ordinary: bool = False  # its words turn up in sentences that are not about films
    separates: bool = False  # it stands for the "and" between two titles, and may have no characters
    is_edition: bool = False  # words such as "the original" have chosen among its namesakes
    may_be_fragment: bool = False  # the words beside it may make it part of a longer name

    @property
    def is_clear_title(self) -> bool:
        return self.role is Role.TITLE and (self.marked or not self.ordinary)

    def mention(self) -> Mention:
        return Mention(self.typed, self.year, *self.found)


def segments_of(text: str, titles: TitleIndex) -> list[Segment]:
    return ViterbiSegmenter(text, titles).cheapest()


class ViterbiSegmenter:
    def __init__(self, text: str, titles: TitleIndex) -> None:
        self._text, self._titles, self._tokens = text, titles, tokens_of(text)
        self._senses, self._openings = lexicon()
        self._keys = tuple(
            meant_word(token.key, may_be_name=text[token.start].isupper()) if token.key.isascii() else token.key
            for token in self._tokens
        )
        self._pieces = [_piece(token.key) for token in self._tokens]
        self._after = {token.end: place for place, token in enumerate(self._tokens, 1)}
        self._numbers = {quantity.start: quantity for quantity in quantities(text)}
        self._quoted = {found.start(found.lastindex or 0): found for found in _QUOTED.finditer(text)}
        # A title may hold a whole "3 stars" or "3 times", but never only its number.
        self._inside_number = {
            place for number in self._numbers.values() if number.unit for place in range(number.start + 1, number.end)
        }
        self._lookups: dict[tuple[str, int | None], Resolution] = {}
        self._has_case = text != text.upper()

    def cheapest(self) -> list[Segment]:
        count = len(self._tokens)
        costs = [0.0] + [float("inf")] * count
        steps: list[tuple[int, Segment] | None] = [None] * (count + 1)
        for place, token in enumerate(self._tokens):
            for end, cost, segment in self._options(place):
                if costs[place] + cost < costs[end]:
                    costs[end], steps[end] = costs[place] + cost, (place, segment)
            cost = PHRASE_COST if not token.is_word else HAN_COST if token.key >= FIRST_HAN else UNKNOWN_COST
            if costs[place] + cost < costs[place + 1]:
                segment = Segment(Role.UNKNOWN if token.is_word else Role.FILLER, token.start, token.end)
                costs[place + 1], steps[place + 1] = costs[place] + cost, (place, segment)
        path = []
        while step := steps[count]:
            count = step[0]
            path.append(step[1])
        return path[::-1]

    def _options(self, place: int) -> Iterator[tuple[int, float, Segment]]:
        """Every reading that starts at this token, but for the one that leaves it unexplained."""
        token, keys = self._tokens[place], self._keys
        for end in range(place + 1, len(keys) + 1):
            if (phrase := keys[place:end]) not in self._openings:
                break
            if sense := self._senses.get(phrase):
                cost, role = (UNKNOWN_COST, Role.UNKNOWN) if sense.role is Role.EVERYDAY else (PHRASE_COST, sense.role)
                yield (
                    end,
                    cost - 0.01 * (end - place),
                    Segment(role, token.start, self._tokens[end - 1].end, sense.value),
                )
        if (number := self._numbers.get(token.start)) and number.end in self._after:
            cost = PHRASE_COST + (0.6 if number.in_words and not number.unit else -0.05 if number.unit else 0)
            cost += 2 * (not number.unit and number.value > 100) + 0.6 * (number.unit == "count")
            yield self._after[number.end], cost, Segment(Role.NUMBER, number.start, number.end, quantity=number)
        if token.is_word and (
            self._titles.may_start(self._pieces, place)
            or token.start in self._quoted
            or token.key != self._pieces[place]
        ):
            yield from self._titles_from(place)

    def _titles_from(self, place: int) -> Iterator[tuple[int, float, Segment]]:
        start, ends = (
            self._tokens[place].start,
            list(self._titles.ends(self._pieces, place) if self._pieces[place] else ()),
        )
        if self._keys[place] in ARTICLES and not self._text.startswith(",", self._tokens[place].end):
            ends += self._titles.ends(self._pieces, place + 1)
        elif self._pieces[place] != self._tokens[place].key:
            ends.append(place + 1)  # "Seven", alone, is not "7"
        quoted = self._quoted.get(start)
        if quoted and (last := self._after.get(quoted.end() - 1)):
            typed = self._text[start : quoted.end() - 1]
            found = self._titles.resolve(typed, suggest=False)
            if found.likeliest or quoted[1]:
                typed, year = (typed, None) if found.film else split_typed_year(typed)
                title = Segment(Role.TITLE, start, quoted.end() - 1, typed=typed, found=found, year=year, marked=True)
                yield from self._with_year(last, -1, title)
        for end in ends:
            stop = self._tokens[end - 1].end
            typed = self._text[start:stop]
            if stop not in self._inside_number and (film := (found := self._look_up(typed, None)).likeliest):
                title = Segment(Role.TITLE, start, stop, typed=typed, found=found)
                if (cost := self._weigh(title, film, place, end)) is not None:
                    yield from self._with_year(end, cost, title)
                elif _BRACKETED_YEAR.match(self._text, stop):  # even "It (2017)"
                    yield from islice(self._with_year(end, PHRASE_COST, title), 1)

    def _weigh(self, title: Segment, film: Film, place: int, end: int) -> float | None:
        if _ITEM_ENDS.match(self._text, title.end) and self._titles.is_nickname(title.typed, film):
            return None
        span = Span(
            self._text, self._tokens[place:end], self._keys[place - 1] if place else "", film, has_case=self._has_case
        )
        title.marked, title.ordinary, title.is_bare_noun = span.is_marked, span.is_ordinary, span.is_bare_noun
        if span.names_a_kind_of_film():
            title.role = Role.GENRE
            return PHRASE_COST
        return span.cost()

    def _with_year(self, end: int, cost: float, title: Segment) -> Iterator[tuple[int, float, Segment]]:
        before = _YEAR_BEFORE.search(self._text[max(0, title.start - 20) : title.start])
        after = _YEAR_AFTER.match(self._text, title.end)
        if after and is_year(int(after[1])) and after.end() in self._after:
            dated = Segment(Role.TITLE, title.start, after.end(), typed=title.typed, year=int(after[1]), marked=True)
            dated.found = self._look_up(title.typed, dated.year)
            yield self._after[after.end()], cost + 0.1, dated
        elif before and is_year(int(before[1])) and (found := self._look_up(title.typed, int(before[1]))).film:
            title.found, title.year, title.marked = found, int(before[1]), True
        yield end, cost, title

    def _look_up(self, typed: str, year: int | None) -> Resolution:
        if (typed, year) not in self._lookups:
            self._lookups[typed, year] = self._titles.exactly(typed, year)
        return self._lookups[typed, year]


@lru_cache(4096)
def _piece(key: str) -> str:
    """Marks are skipped within a title, but a title never runs over a line's end."""
    if key[0].isalnum():
        return piece(key).replace(".", "").replace(",", "")
    return "\n" if key == "\n" else ""
