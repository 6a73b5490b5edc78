"""Every name of every film, by its loose key."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from data.formats.arrays import Ints
from data.formats.cache import DerivedCache
from data.types.films import Film
from data.types.titles import title_key
from ml.titles.spelling import loose_key, respellings, short_names

KNOWN = 0.004  # popularity from which a film goes by parts of its title too
OTHER_TITLE = 0.3  # the weight of any title but the one shown
_SHOWN, _OTHER, _PART = range(3)  # the kinds of name
_WEIGHTS = (1, OTHER_TITLE, 0)
_TOO_SHORT = re.compile(r"\d*|.{1,2}", re.ASCII)


class Name(NamedTuple):
    film: Film
    key: str
    weight: float  # zero for a part of a title


class _Tables(NamedTuple):
    """Films are by position, so that this can be stored. Numbers are in arrays, which take far less memory."""

    keys: list[str]  # of whole titles, the best known first
    positions: Ints  # and whose each is
    other_keys: list[str]  # of parts of titles, and respellings
    loose_keys: list[str]  # sorted
    starts: Ints  # where each loose key's names begin
    names: Ints  # a row each: the film's position, the key's number (inverted if in `other_keys`), and its kind


class NameTable:
    def __init__(self, films: Sequence[Film], cache: DerivedCache) -> None:
        self._films, tables = films, cache.get("titles", _Tables, lambda: _tables(films))
        self.keys, self._positions, self.other_keys, self.loose_keys, self._starts, self._names = tables

    def get(self, loose: str) -> list[Name]:
        if (place := self._place(loose)) is None:
            return []
        rows = self._names[self._starts[place] : self._starts[place + 1]].tolist()
        return [Name(self._films[position], self._key(number), _WEIGHTS[kind]) for position, number, kind in rows]

    def film_of(self, number: int) -> Film:
        """The film that one of `keys` names."""
        return self._films[int(self._positions[number])]

    def _place(self, loose: str) -> int | None:
        place = bisect_left(self.loose_keys, loose)
        return place if place < len(self.loose_keys) and self.loose_keys[place] == loose else None

    def _key(self, number: int) -> str:
        return self.keys[number] if number >= 0 else self.other_keys[~number]


def _tables(films: Sequence[Film]) -> _Tables:
    keys, positions, other_keys, spellings, names = list[str](), array("i"), list[str](), list[str](), array("i")
    for position in sorted(range(len(films)), key=lambda position: -films[position].popularity):
        film = films[position]
        whole = list(dict.fromkeys(map(title_key, film.names)))
        parts = dict.fromkeys(short_names(film)) if film.popularity >= KNOWN else {}
        short = [key for key in parts if not key.isascii() or not _TOO_SHORT.fullmatch(loose_key(key))]
        own = [(key, len(keys) + place, _OTHER if place else _SHOWN) for place, key in enumerate(whole)]
        own += [(key, ~(len(other_keys) + place), _PART) for place, key in enumerate(short)]
        keys += whole
        positions.extend([position] * len(whole))
        other_keys += short
        for key, number, kind in own:
            others = list(respellings(key))
            other_keys += others if kind != _PART else ()
            for loose in filter(None, map(loose_key, (key, *others))):
                spellings.append(loose)
                names.extend((position, number, kind))
    order = sorted(range(len(spellings)), key=spellings.__getitem__)
    counts = Counter(spellings[place] for place in order)
    starts = np.cumsum([0, *counts.values()], dtype=np.int32)
    return _Tables(keys, np.array(positions), other_keys, list(counts), starts, np.array(names).reshape(-1, 3)[order])
