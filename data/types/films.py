"""A film, and the id under which Matinee keeps it."""

import re
from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from data.types.titles import title_key

FilmId: TypeAlias = int

GENRES = (
    "Action", "Adventure", "Animation", "Children", "Comedy", "Crime", "Documentary", "Drama", "Fantasy",
    "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western",
)  # fmt: skip

LONGEST_TITLE = 250
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_IMDB_IDS = 10**9
_TITLE_IDS = 2**32


class Details(Struct, frozen=True, omit_defaults=True, gc=False):
    """What is known of a film beyond its listing. `data/notes/README.md` explains each."""

    directors: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    countries: tuple[str, ...] = ()
    age: int | None = None
    instalment: int = 0  # its place in its series, from 1
    seen: float = 0.0  # the share of keen viewers worldwide who have seen it
    seen_in_china: float = 0.0
    stars: float | None = None  # their mean
    audiences: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    related: tuple[str, ...] = ()  # what its fans also love, each by its `note`
    premises: tuple[tuple[str, str], ...] = ()  # (language, text)
    note: str = ""  # the `Title (Year)` that opens its line in the notes, if it has one
    other_labels: tuple[str, ...] = ()  # the same, as a source with another year has it
    former_labels: tuple[str, ...] = ()

    @property
    def has_people_or_tags(self) -> bool:
        return bool(self.tags or self.directors or self.cast)

    @property
    def people(self) -> tuple[str, ...]:
        return self.directors + self.cast

    def premise_in(self, language: str) -> str:
        """Any premise is better than none."""
        return _in_language(self.premises, language) or next((text for _, text in self.premises), "")


NO_DETAILS = Details()


class Film(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """A struct, because a start makes up to 100,000 of these, and a dataclass takes ten times as long."""

    id: FilmId
    title: str  # English or original, in spoken order
    year: int | None = None
    genres: tuple[str, ...] = ()  # out of GENRES
    movielens_id: int | None = None
    imdb_id: int | None = None  # without the "tt"
    other_titles: tuple[str, ...] = ()  # original titles and common short names
    local_titles: tuple[tuple[str, str], ...] = ()  # (language, title); a language's first is the one shown
    language: str = ""  # spoken in the film, where known
    runtime: int | None = None  # minutes
    popularity: float = 0.0  # how well known, 0 to 1: roughly the share of viewers who have seen it
    imdb_score: float | None = None  # the crowd's, 1 to 10
    imdb_votes: int = 0
    series: str = ""  # shared by a film and its sequels, where known
    is_tv: bool = False  # a series, mini-series or box set: it can be rated, but is never recommended
    tmdb_id: int | None = None
    douban_id: int | None = None
    letterboxd_id: str | None = None  # the slug in its address
    details: Details = NO_DETAILS

    def title_in(self, language: str) -> str:
        return _in_language(self.local_titles, language) or self.title

    def label(self, language: str = "en") -> str:
        title = self.title_in(language)
        return f"{title} ({self.year})" if self.year else title

    def is_called(self, title: str) -> bool:
        return title_key(title) in map(title_key, self.names)

    @property
    def has_no_outside_id(self) -> bool:
        return self.movielens_id is None and self.imdb_id is None

    @property
    def ref(self) -> "FilmRef":
        return FilmRef(self.id, self.title, self.year)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.title, *self.other_titles, *(title for _, title in self.local_titles))


class FilmRef(NamedTuple):
    """Enough of a film to store, and to name it under any catalogue."""

    id: FilmId
    title: str
    year: int | None

    @property
    def film(self) -> Film:
        return Film(*self)


def film_id(title: str, year: int | None, *, movielens_id: int | None = None, imdb_id: int | None = None) -> FilmId:
    """Derive an id from the firmest fact known, so that every process arrives at the same one."""
    if movielens_id is not None and 0 <= movielens_id < _IMDB_IDS:
        return movielens_id
    if imdb_id is not None and 0 <= imdb_id < _IMDB_IDS:
        return _IMDB_IDS + imdb_id
    digest = blake2b(f"{title_key(title) or title}|{year}".encode(), digest_size=6).digest()
    return _TITLE_IDS + int.from_bytes(digest)


def _in_language(texts: tuple[tuple[str, str], ...], language: str) -> str:
    """The first text for this language and region, else for the language."""
    for wanted in (language, language[:2]):
        for tag, text in texts:
            if tag == wanted:
                return text
    return ""


def own_film(
    title: str, year: int | None, *, movielens_id: int | None = None, imdb_id: int | None = None, apart: bool = False
) -> Film:
    """A film that the catalogue lacks, as a person or their export names it.

    `apart` says that it is not its namesake of the year before or after, as a short is not the feature made from it.
    """
    tidy = " ".join(_UNPRINTABLE.sub(" ", title).split())[:LONGEST_TITLE]
    title = title if tidy == title else tidy  # so that a large import does not hold each title twice
    # Title and year are what every source has, so people who bring the film from different sites share it.
    identity = film_id(f"{title} apart" if apart else title, year, imdb_id=None if year else imdb_id)
    return Film(identity, title, year, movielens_id=movielens_id, imdb_id=imdb_id)
