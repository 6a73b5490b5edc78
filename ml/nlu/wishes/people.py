"""The catalogue's directors and actors, by the names that people type."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.formats.cache import DerivedCache
from data.sources import vocabulary
from data.types.films import Film
from data.types.query import Facet, Measure, Range
from data.types.titles import title_key
from ml.nlu.wishes.meanings import Cue
from ml.nlu.wishes.words import phrase_key

FEWEST_FILMS = 3  # for a surname alone, or a mistyped name, to count
CLEAR_LEAD = 2  # times the fame of everyone else who has the surname
MOSTLY = 3  # times as many films in one job as in the other
ONE_TYPO_FROM, TWO_TYPOS_FROM = 7, 11  # letters


class _Names(NamedTuple):
    directed: dict[str, int]  # films
    acted: dict[str, int]  # without the many who are known for one part and nothing else
    by_key: dict[str, str]


def _names_in(catalogue: Sequence[Film]) -> _Names:
    directed = Counter(name for film in catalogue for name in film.details.directors)
    acted = Counter(name for film in catalogue for name in film.details.cast)
    # Where two spellings share a key, the one with more films comes last.
    by_key = {title_key(name): name for name, _ in reversed((acted + directed).most_common())}
    return _Names(directed, {name: count for name, count in acted.items() if count > 1 or name in directed}, by_key)


class People:
    def __init__(self, catalogue: Sequence[Film], cache: DerivedCache) -> None:
        self._catalogue = catalogue
        self._directed, self._acted, self._by_key = cache.get("people", _Names, lambda: _names_in(catalogue))

    def named(self, key: str) -> str | None:
        """By a full name, which may be a possessive."""
        return self._by_key.get(key) or self._by_key.get(key.removesuffix("s"))

    def nicknames(self) -> Iterator[tuple[str, str]]:
        for name, known in vocabulary.people().items():
            if self._film_count(name) or self.named(title_key(name)):
                for phrase in filter(None, (known.chinese, *known.wordings)):
                    yield phrase_key(phrase), name

    def by_surname(self, key: str) -> str | None:
        return self._surnames.get(key) or self._surnames.get(key.removesuffix("s"))

    def is_surname(self, key: str) -> bool:
        return any(name.endswith((f" {key}", f" {key.removesuffix('s')}")) for name in self._well_known)

    def with_a_typo(self, key: str) -> str | None:
        if len(key) < ONE_TYPO_FROM:
            return None
        names = self._well_known if " " in key else self._surnames
        allowed = 2 if len(key) >= TWO_TYPOS_FROM else 1
        found = process.extractOne(key, names.keys(), scorer=OSA.distance, score_cutoff=allowed)
        return names[found[0]] if found else None

    def facet_of(self, name: str, cue: Cue | None) -> Facet:
        """ "By" and "with" choose the job, if the person has ever had it."""
        directed, acted = self._directed.get(name, 0), self._acted.get(name, int(name not in self._directed))
        if cue is Cue.WITH and acted:
            return Facet.ACTOR
        if (cue is Cue.BY and directed) or directed >= MOSTLY * acted:
            return Facet.DIRECTOR
        return Facet.ACTOR if acted >= MOSTLY * directed else Facet.PERSON

    def part_of_career(self, name: str, *, early: bool) -> Range:
        """The years of the first or the last third of their films."""
        years = sorted(film.year or 0 for film in self._catalogue if name in film.details.directors + film.details.cast)
        third = len(years) // 3
        return Range(Measure.YEAR, high=years[third]) if early else Range(Measure.YEAR, low=years[-1 - third])

    def share_a_film(self, names: Sequence[str]) -> bool:
        wanted = set(names)
        return any(wanted.issubset(credits) for credits in self._credits[names[0]])

    def _film_count(self, name: str) -> int:
        return self._directed.get(name, 0) + self._acted.get(name, 0)

    @cached_property
    def _credits(self) -> dict[str, list[tuple[str, ...]]]:
        credits = defaultdict(list)
        for film in self._catalogue:
            names = film.details.directors + film.details.cast
            for name in names:
                credits[name].append(names)
        return credits

    @cached_property
    def _well_known(self) -> dict[str, str]:
        return {key: name for key, name in reversed(self._by_key.items()) if self._film_count(name) >= FEWEST_FILMS}

    @cached_property
    def _surnames(self) -> dict[str, str]:
        fame: defaultdict[str, float] = defaultdict(float)
        for film in self._catalogue:
            for name in film.details.directors + film.details.cast:
                fame[name] += film.popularity
        bearers = defaultdict(list)
        for key, name in self._well_known.items():
            bearers[key.rpartition(" ")[2]].append(name)
        surnames = {}
        for surname, names in bearers.items():
            first, *others = sorted(names, key=lambda name: -fame[name])
            if fame[first] >= CLEAR_LEAD * sum(fame[name] for name in others):
                surnames[surname] = first
        return surnames
