"""From a typed title to one film, or to the films worth asking about."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from data.formats.cache import NO_CACHE, DerivedCache
from data.types.catalogue import Catalogue
from data.types.films import LONGEST_TITLE, Film
from data.types.namesakes import clear_favourite, of_year
from data.types.titles import spoken_order, title_key
from data.types.years import is_year
from ml.classic.lemmas import is_word
from ml.titles.name_table import KNOWN, Name, NameTable
from ml.titles.spelling import ARTICLES, WORDS, loose_key, numbers_in, respellings, without_article
from ml.titles.typos import FAMOUS, TypoMatcher

CHOICES = 5
SHORTEST_SUBTITLE = 4  # characters; a shorter one is an everyday Chinese word
LOCAL_HIT = 20  # times as widely seen in China as worldwide
WELL_KNOWN = 0.02
_DATED = re.compile(rf"(.*?\S)[\s,]*[(\[（]?(?<!\d)(\d{{4}}){WORDS.pattern('after year')}?[)\]）]?")


class Resolution(NamedTuple):
    film: Film | None = None  # only when it is certain
    choices: tuple[Film, ...] = ()

    @property
    def likeliest(self) -> Film | None:
        """None only when nothing was found."""
        return self.film or next(iter(self.choices), None)


def split_typed_year(text: str) -> tuple[str, int | None]:
    dated = _DATED.fullmatch(text) if len(text) <= LONGEST_TITLE else None
    return (dated[1], int(dated[2])) if dated and is_year(int(dated[2])) else (text, None)


class TitleIndex:
    def __init__(self, catalogue: Catalogue, cache: DerivedCache = NO_CACHE) -> None:
        self.catalogue, self._names = catalogue, NameTable(catalogue.films, cache)
        self.cache = cache  # for what else is derived from the catalogue
        self._sorted = self._names.loose_keys

    def resolve(self, text: str, year: int | None = None, *, suggest: bool = True) -> Resolution:
        """The longest title wins: a number is a year only if no title includes it."""
        if len(text) > LONGEST_TITLE:
            return Resolution()
        found = _either_way(self.exactly, text, year)
        found = found if found.likeliest else _either_way(self._with_a_typo, text, year)
        if not found.likeliest and suggest:
            return Resolution(None, self._suggestions(title_key(split_typed_year(text)[0])))
        return found

    def named(self, text: str) -> Resolution:
        """An exact title, with or without its year."""
        return _either_way(self.exactly, text, None)

    def exactly(self, text: str, year: int | None = None) -> Resolution:
        key = title_key(spoken_order(text))
        names = self._names.get(loose_key(key))
        likely = [name for name in names if name.film.popularity >= FAMOUS or not _is_far_fetched(name, key)]
        likely = [name for name in likely if not _is_other_phrase(name, key)]
        likely = [name for name in likely if name.weight or _may_stand_for_whole(name, names)]
        return _favourite(likely, key, year) if likely else Resolution(None, _distinct([name.film for name in names]))

    def unnumbered(self, text: str) -> tuple[str, int] | None:
        """For "Toy Story 3": the shorter title, if there is such a film, and the number that might be its score."""
        parts = re.fullmatch(r"(.*[^\d\s]) (\d|10)", text)
        return (parts[1], int(parts[2])) if parts and self.exactly(parts[1]).likeliest else None

    def is_nickname(self, text: str, film: Film) -> bool:
        """ "The Matrix 4" is no film's real title, so with nothing after it, the 4 is a score."""
        if not (shorter := self.unnumbered(text)):
            return False
        real, typed = title_key(film.title), loose_key(title_key(text))
        return str(shorter[1]) not in real and typed not in map(loose_key, (real, *respellings(real)))

    def may_start(self, pieces: Sequence[str], start: int) -> bool:
        """A quick test that rules out most places in a Chinese text."""
        first = pieces[start]
        return first.isascii() or first in self._openings or "".join(pieces[start : start + 3])[:2] in self._openings

    def ends(self, pieces: Sequence[str], start: int) -> Iterator[int]:
        """Each `end` for which `pieces[start:end]` spells the loose key of some title."""
        spelled = ""
        for end in range(start, len(pieces)):
            if pieces[end]:
                spelled += pieces[end]
                place = bisect_left(self._sorted, spelled)
                if place == len(self._sorted) or not self._sorted[place].startswith(spelled):
                    return
                if self._sorted[place] == spelled:
                    yield end + 1

    def namesakes(self, text: str) -> list[Film]:
        """Every film with this whole title. A series' first film may go by the start of its title."""
        names = self._names.get(loose_key(title_key(text)))
        return list(dict.fromkeys(name.film for name in [name for name in names if name.weight] or names))

    def alternatives(self, film: Film) -> tuple[Film, ...]:
        key = title_key(film.title)
        namesakes = [name.film for name in self._names.get(loose_key(key))]
        return _distinct([other for other in (*namesakes, *self._suggestions(key)) if other.id != film.id])

    def complete(self, text: str, limit: int) -> list[Film]:
        """Films for a title that is still being typed, the best known first."""
        if not (key := without_article(title_key(text[:LONGEST_TITLE]))):
            return self._by_popularity[:limit]
        found = self.resolve(text, suggest=False)
        meant = [found.film] if found.film else found.choices
        return list(_distinct([*meant, *islice(self._holding(key), 2 * limit)] or self._suggestions(key), limit))

    def warm(self) -> None:
        self._typos.warm()
        self._suggestions("warm")
        is_word("warm")

    def _with_a_typo(self, text: str, year: int | None) -> Resolution:
        key = title_key(text)
        close, trusted = self._typos.nearest(key)
        names = [name for near in close for name in self._names.get(loose_key(near))]
        found = _favourite(names, close[0], year) if close else Resolution()
        is_sure = not found.film or trusted(found.film)
        return found if is_sure else Resolution(None, _distinct([name.film for name in names]))

    def _suggestions(self, key: str) -> tuple[Film, ...]:
        if not key:
            return ()
        holding = islice(self._holding(f"{without_article(key)} " if key.isascii() else key), CHOICES)
        similar = (self._names.get(loose_key(near)) for near in self._typos.similar(key, CHOICES))
        return _distinct([*holding, *(names[0].film for names in similar if names)])

    def _holding(self, key: str) -> Iterator[Film]:
        """Films with a word that starts this way."""
        text, starts = self._all_keys
        wanted, place = f" {key}" if key.isascii() else key, -1
        while (place := text.find(wanted, place + 1)) >= 0:
            yield self._names.film_of(bisect_left(starts, place + 1) - 1)

    @cached_property
    def _by_popularity(self) -> list[Film]:
        return sorted(self.catalogue, key=lambda film: -film.popularity)

    @cached_property
    def _openings(self) -> set[str]:
        return {key[:2] for key in self._sorted}

    @cached_property
    def _all_keys(self) -> tuple[str, Sequence[int]]:
        starts = array("i", [0])
        for key in self._names.keys:
            starts.append(starts[-1] + len(key) + 3)
        return "".join(f" {key} \n" for key in self._names.keys), starts

    @cached_property
    def _typos(self) -> TypoMatcher:
        return TypoMatcher(self._names.keys, self._names.other_keys)


def _either_way(look: Callable[[str, int | None], Resolution], text: str, year: int | None) -> Resolution:
    found = look(text, year)
    if not found.likeliest and year is None:
        title, year = split_typed_year(text)
        found = look(title, year) if year else found
        for ending in WORDS["before year"]:
            if year and not found.likeliest and title.endswith(ending):
                return look(title.removesuffix(ending), year)
    return found


def _may_stand_for_whole(part: Name, namesakes: Sequence[Name]) -> bool:
    """A part of a title is often all of another's: what precedes a sequel's subtitle names the first film."""
    film = part.film
    if numbers_in(part.key) and not part.key[0].isdigit():  # a sequel's number, unlike that of "28 Days"
        return True
    if not any(title_key(name).startswith(part.key) for name in film.names):
        return film.popularity >= FAMOUS and len(part.key) >= SHORTEST_SUBTITLE
    is_first = film.details.instalment == 1 or not film.series
    if not is_first or any(_is_older(name.film, film) for name in namesakes):
        return False
    if part.key.isascii():
        return film.popularity >= WELL_KNOWN
    return film.popularity >= (FAMOUS if len(part.key) >= SHORTEST_SUBTITLE else 2 * FAMOUS)


def _is_older(film: Film, other: Film) -> bool:
    return (film.year or 0) < (other.year or 0)


def _is_other_phrase(name: Name, key: str) -> bool:
    """With both an article and a space added, the letters of a title make other words: "the dead pool"."""
    adds_article = key != without_article(key) and name.key == without_article(name.key)
    return adds_article and " " in without_article(key) and " " not in name.key


def _is_far_fetched(name: Name, key: str) -> bool:
    """For a little-known film, a subtitle alone or words run together more often mean some other film."""
    typed, real = without_article(key), without_article(name.key)
    is_respaced = (
        typed != real
        and typed.replace(" ", "") in (real.replace(" ", ""), re.sub(WORDS.pattern("conjunction"), "", real))
        and name.film.title.replace(" ", "").isalpha()
    )
    return key.isascii() and (
        is_respaced or (not name.weight and not (" " in real and title_key(name.film.title).startswith(name.key)))
    )


def _favourite(names: Sequence[Name], key: str, year: int | None) -> Resolution:
    """Among namesakes, the one that is clearly best known."""
    everyone = names
    if year:
        dated = {film.id for film in of_year((name.film for name in names), year)}
        names = [name for name in names if name.film.id in dated]
    names = [name for name in names if name.weight] or names
    spaced_alike = [name for name in names if without_article(name.key).count(" ") == without_article(key).count(" ")]
    names = (
        spaced_alike if any(name.weight == 1 and name.film.popularity >= KNOWN / 2 for name in spaced_alike) else names
    )
    if key.partition(" ")[0] in ARTICLES:  # people drop an article, but seldom add one
        names = [name for name in names if name.key == key] or names
    weights: dict[int, tuple[float, Film]] = {}
    for film, its_key, weight in names:
        likelihood = (_popularity_under(film, its_key) + 1e-4) * (weight or 1) * (1 if its_key == key else 0.3)
        weights[film.id] = max(likelihood, weights.get(film.id, (0,))[0]), film
    ranked = sorted(weights.values(), key=lambda pair: -pair[0])
    if favourite := clear_favourite(ranked):
        return Resolution(favourite)
    return Resolution(None, _distinct([*(film for _, film in ranked), *(name.film for name in everyone)]))


def _popularity_under(film: Film, key: str) -> float:
    """A hit in China that few have seen elsewhere is not known by its English title."""
    if key.isascii() and film.details.seen_in_china > LOCAL_HIT * film.details.seen:
        return min(film.popularity, film.details.seen)
    return film.popularity


def _distinct(films: Sequence[Film], limit: int = CHOICES) -> tuple[Film, ...]:
    return tuple({film.id: film for film in films}.values())[:limit]
