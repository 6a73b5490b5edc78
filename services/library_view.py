"""A person's stored films, read through whichever catalogue is in use."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping

from cachetools import LRUCache

from data.types.catalogue import Catalogue
from data.types.entries import Entry, Profile, Status, Viewing
from data.types.films import Film, FilmId, own_film
from data.types.titles import title_key
from data.types.viewings import read_viewings, viewings_text, with_rewatches_marked
from db.entries import EntryRow

QUICK_TO_LOAD = 500  # films
SMALL_VIEWS_ROWS, LARGE_VIEWS_ROWS = 5_000, 150_000  # about 1 and 35 MB
ROWS_PER_VIEW = 10  # what an empty view costs, in rows


class LibraryView:
    """Stored rows under their films' current ids. A catalogue switch rewrites nothing, so it can lose nothing.

    Everything that a turn needs is kept up to date row by row, so that a turn's cost does not grow with the library.
    Another thread may be reading while the owner writes, so nothing iterates over these tables without copying them.
    """

    def __init__(self, catalogue: Catalogue, person_id: int, rows: Iterable[EntryRow]) -> None:
        self.catalogue, self.person_id = catalogue, person_id
        self._rows: dict[FilmId, EntryRow] = {}
        self._duplicates: dict[FilmId, list[EntryRow]] = {}  # weaker rows that turned out to be the same film
        self._ratings: dict[FilmId, float] = {}
        self._marked: dict[str, set[FilmId]] = {status: set() for status in Status}
        self._unlisted_by_title: dict[str, tuple[FilmId, ...]] = {}  # a set for each title takes four times the memory
        self._unlisted_by_year: defaultdict[int | None, dict[FilmId, str]] = defaultdict(dict)
        self._orders: dict[tuple[Status | None, bool], list[FilmId]] = {}
        self._diary: list[tuple[Viewing, FilmId]] | None = None
        for row in rows:
            film_id = current_id(catalogue, row)
            if rival := self._rows.get(film_id):
                self._drop(film_id)
                rival, row = sorted((rival, row), key=lambda one: (Status(one.status).weight, one.at or 0))
                self._duplicates.setdefault(film_id, []).append(rival)
                row = row._replace(viewings=viewings_text(read_viewings(row.viewings) + read_viewings(rival.viewings)))
            self._add(film_id, row)

    def __len__(self) -> int:
        return len(self._rows)

    def count(self, status: Status) -> int:
        return len(self._ratings if status is Status.RATED else self._marked[status])

    @property
    def has_ratings(self) -> bool:
        return bool(self._ratings)

    def row(self, film_id: FilmId) -> EntryRow | None:
        return self._rows.get(film_id)

    def entry(self, film_id: FilmId) -> Entry | None:
        row = self._rows.get(film_id)
        if not row:
            return None
        return Entry(self.film_of(row, film_id), Status(row.status), row.stars, row.at, read_viewings(row.viewings))

    def diary(self) -> list[tuple[Viewing, FilmId]]:
        """Every viewing, newest first."""
        if (lines := self._diary) is None:
            lines = [
                (viewing, film_id)
                for film_id, row in self._rows.copy().items()
                if row.viewings
                for viewing in with_rewatches_marked(read_viewings(row.viewings))
            ]
            lines.sort(reverse=True)
            self._diary = lines
        return lines

    def entries(
        self, status: Status | None = None, *, best_first: bool = False, part: slice = slice(None)
    ) -> list[Entry]:
        """Newest first, unless `best_first`."""
        if (order := self._orders.get((status, best_first))) is None:
            keys = [
                (-(row.stars or 0) if best_first else 0, -(row.at or 0), row.title, film_id)
                for film_id, row in self._rows.copy().items()
                if status is None or row.status == status
            ]
            order = self._orders[status, best_first] = [key[-1] for key in sorted(keys)]
        return [entry for film_id in order[part] if (entry := self.entry(film_id))]

    def profile(self) -> Profile:
        seen, watchlist, dismissed = (
            frozenset(self._marked[status]) for status in (Status.SEEN, Status.WATCHLIST, Status.DISMISSED)
        )
        unlisted = {year: list(keys.values()) for year, keys in self._unlisted_by_year.copy().items()}
        return Profile(self._ratings.copy(), seen, watchlist, dismissed, self.person_id, unlisted)

    def unlisted(self, title: str | None = None) -> Catalogue:
        """The person's films that the catalogue lacks; with `title`, only those of that name."""
        rows = self._rows.copy() if title is None else self._rows
        film_ids = rows if title is None else list(self._unlisted_by_title.get(title_key(title), ()))
        return Catalogue(self.film_of(rows[one], one) for one in film_ids if one not in self.catalogue.positions)

    def film_of(self, row: EntryRow, film_id: FilmId) -> Film:
        if (position := self.catalogue.positions.get(film_id)) is not None:
            return self.catalogue.films[position]
        return Film(row.film_id, row.title, row.year, movielens_id=row.movielens_id, imdb_id=row.imdb_id)

    def replace(self, rows: Mapping[FilmId, EntryRow | None]) -> set[int]:
        """Set or remove films' rows. Returns the stored ids of the rows that no longer count."""
        outdated = set()
        for film_id, row in rows.items():
            olds = [self._drop(film_id), *self._duplicates.pop(film_id, ())]
            outdated |= {old.film_id for old in olds if old and not (row and row.film_id == old.film_id)}
            if row:
                self._add(film_id, row)
        self._orders, self._diary = {}, None
        return outdated

    def _add(self, film_id: FilmId, row: EntryRow) -> None:
        self._rows[film_id] = row
        if row.stars:
            self._ratings[film_id] = row.stars
        else:
            self._marked[row.status].add(film_id)
        if film_id not in self.catalogue.positions:
            key = title_key(row.title)
            self._unlisted_by_title[key] = (*self._unlisted_by_title.get(key, ()), film_id)
            if row.status != Status.WATCHLIST:
                self._unlisted_by_year[row.year][film_id] = key

    def _drop(self, film_id: FilmId) -> EntryRow | None:
        if row := self._rows.pop(film_id, None):
            self._ratings.pop(film_id, None)
            self._marked[row.status].discard(film_id)
            if film_id not in self.catalogue.positions:
                key = title_key(row.title)
                self._unlisted_by_title[key] = tuple(one for one in self._unlisted_by_title[key] if one != film_id)
                self._unlisted_by_year[row.year].pop(film_id, None)
        return row


class ViewCache:
    """Lately used views. Each write stores a new random revision, so a view is never mistaken for a later one, or for
    one whose transaction was rolled back.

    Small libraries are quick to load again, so they share little room, and a crowd of them evicts no large one. A
    group's are all loaded at once, so they count as large.
    """

    def __init__(self) -> None:
        self._small, self._large = _holding(SMALL_VIEWS_ROWS), _holding(LARGE_VIEWS_ROWS)
        self._lock = threading.Lock()

    def find(self, catalogue: Catalogue, person_id: int, revision: int) -> LibraryView | None:
        with self._lock:
            kept_revision, view = self._small.get(person_id) or self._large.get(person_id) or (None, None)
        return view if view is not None and kept_revision == revision and view.catalogue is catalogue else None

    def keep(self, view: LibraryView, revision: int, *, of_a_group: bool = False) -> None:
        is_large = of_a_group or len(view) > QUICK_TO_LOAD
        own, other = (self._large, self._small) if is_large else (self._small, self._large)
        with self._lock:
            other.pop(view.person_id, None)
            own[view.person_id] = revision, view

    def drop(self, person_id: int) -> None:
        with self._lock:
            self._small.pop(person_id, None)
            self._large.pop(person_id, None)

    def clear(self) -> None:
        with self._lock:
            self._small.clear()
            self._large.clear()


def _holding(rows: int) -> LRUCache[int, tuple[int, LibraryView]]:
    return LRUCache(rows, lambda kept: min(len(kept[1]) + ROWS_PER_VIEW, rows))


def current_id(catalogue: Catalogue, row: EntryRow) -> FilmId:
    """The id that a stored entry's film has in this catalogue."""
    if row.film_id in catalogue.positions:
        return row.film_id
    film = catalogue.get(row.film_id)
    # Without a year or an id a title proves too little, and the person chose to keep it apart.
    if not film and (row.year or row.movielens_id or row.imdb_id):
        film = catalogue.match(row.title, row.year, movielens_id=row.movielens_id, imdb_id=row.imdb_id)
        if film and film.year != row.year and row.film_id == own_film(row.title, row.year, apart=True).id:
            return row.film_id
    return film.id if film else row.film_id
