"""A person's films, changed in steps that can be undone. A change touches only the films that it returns."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from data.types.entries import Entry, Status, Viewing
from data.types.errors import UserError
from data.types.films import Film, FilmId
from data.types.viewings import MOST_VIEWINGS, merged, read_viewings, viewings_text
from db import entries
from db.database import Connection
from db.entries import EntryRow, Step
from db.people import PersonRow
from services.library_view import LibraryView, current_id
from services.matinee import Matinee

if TYPE_CHECKING:
    from data.types.catalogue import Catalogue
    from services.account import Account

UNDO_DAYS = 30
MOST_FILMS = 100_000  # as many as a file may have rows, so that any export imports again


class Change(NamedTuple):
    id: int | None  # None when everything was already so
    before: dict[FilmId, Entry | None]  # for each film that changed


def view_of(
    app: Matinee, connection: Connection, catalogue: "Catalogue", person: PersonRow, *, of_a_group: bool = False
) -> LibraryView:
    if not person.films:
        return LibraryView(catalogue, person.id, ())
    if (view := app.library_views.find(catalogue, person.id, person.revision)) is None:
        view = LibraryView(catalogue, person.id, entries.of_person(connection, person.id))
        app.library_views.keep(view, person.revision, of_a_group=of_a_group)
    return view


class Library:
    def __init__(self, account: "Account", view: LibraryView) -> None:
        self._account, self._connection, self.view = account, account.connection, view
        self.entry, self.profile = self.view.entry, self.view.profile

    def save(self, wanted: Iterable[Entry]) -> Change:
        """Save entries as one change. Having seen a film never erases its rating, nor does wanting to see it.

        Viewings are added to those that a film has.
        """
        rows: dict[FilmId, EntryRow | None] = {}
        for entry in wanted:
            old = rows.get(entry.film.id) or self.view.row(entry.film.id)
            if (new := _updated(old, entry)) != old:
                rows[entry.film.id] = new
        added = sum(self.view.row(film_id) is None for film_id in rows)
        if added and len(self.view) + added > MOST_FILMS:
            raise UserError("A library holds at most {most} films, so nothing was saved.", most=f"{MOST_FILMS:,}")
        return self._commit(rows)

    def mark(self, film: Film, status: Status, stars: float | None = None) -> Change:
        return self.save([Entry(film, status, stars, self._account.now)])

    def correct(self, change_id: int, entry: Entry) -> Change:
        """Save an entry in place of what an earlier change saved. Undoing this brings back a film that it displaced.

        The viewing that the earlier change made goes with the entry, unless that now says the film is unseen.
        """
        *earlier, (before, after) = entries.take_change(self._connection, self._account.id, change_id) or [(None, None)]
        film_id = current_id(self.view.catalogue, after) if after else None
        if film_id is None or self.view.row(film_id) != after:
            return self.save([entry])
        shown = {film_id: self.entry(film_id), entry.film.id: self.entry(entry.film.id)}
        old = before if film_id == entry.film.id else self.view.row(entry.film.id)
        if after and entry.status.weight:
            made = set(read_viewings(after.viewings)) - set(read_viewings(before.viewings if before else None))
            entry = entry._replace(viewings=(*entry.viewings, *made))
        new = _updated(old, entry)
        self._write({film_id: before} | {entry.film.id: new})
        return Change(self._record([*(earlier if film_id == entry.film.id else [(after, before)]), (old, new)]), shown)

    def move_viewing(self, film_id: FilmId, day: date, to: date | None) -> Change:
        """To another day, or out of the diary. The film stays rated or seen."""
        if not (row := self.view.row(film_id)):
            return Change(None, {})
        viewings = read_viewings(row.viewings)
        kept = [viewing for viewing in viewings if viewing.day != day]
        moved = [Viewing(to, viewing.is_rewatch) for viewing in viewings if to and viewing.day == day]
        new = row._replace(viewings=viewings_text(kept + moved))
        return self._commit({film_id: new} if new != row else {})

    def remove(self, film_id: FilmId) -> Change:
        return self._commit({film_id: None} if self.view.row(film_id) else {})

    def clear_watchlist(self) -> Change:
        return self._commit(dict.fromkeys(self.profile().watchlist))

    def undo(self, change_id: int | None = None) -> list[Film]:
        """Take back a change, the latest by default, leaving alone any film that has changed again since."""
        restored: dict[FilmId, EntryRow | None] = {}
        films = []
        for before, after in entries.take_change(self._connection, self._account.id, change_id):
            if row := after or before:
                film_id = current_id(self.view.catalogue, row)
                if self.view.row(film_id) == after:
                    restored[film_id] = before
                    films.append(self.view.film_of(row, film_id))
        if restored:
            self._write(restored)
        return films

    def undo_message(self) -> list[Film]:
        """Take back what the account's message saved before it was edited."""
        change_id = entries.change_by_message(self._connection, self._account.id, self._account.message)
        return self.undo(change_id) if change_id else []

    def _commit(self, rows: dict[FilmId, EntryRow | None]) -> Change:
        if not rows:
            return Change(None, {})
        before = {film_id: self.entry(film_id) for film_id in rows}
        olds = [self.view.row(film_id) for film_id in rows]
        self._write(rows)
        return Change(self._record(zip(olds, rows.values(), strict=True)), before)

    def _record(self, steps: Iterable[Step]) -> int:
        account = self._account
        return entries.record_change(self._connection, account.id, steps, account.now, account.message)

    def _write(self, rows: dict[FilmId, EntryRow | None]) -> None:
        views = self._account.app.library_views
        views.drop(self._account.id)  # it is about to differ from its revision
        outdated = self.view.replace(rows)
        revision = self._account.note_revision(films=len(self.view))
        entries.write(self._connection, self._account.id, [row for row in rows.values() if row], removing=outdated)
        views.keep(self.view, revision)


def _updated(old: EntryRow | None, entry: Entry) -> EntryRow:
    film, status, stars, at, viewings = entry
    if viewings and not status.weight:  # a film with a viewing has been seen
        status = Status.SEEN
    viewings = merged((*read_viewings(old.viewings if old else None), *viewings))
    if len(viewings) > MOST_VIEWINGS:
        raise UserError("A film has at most {most} viewings, so nothing was saved.", most=f"{MOST_VIEWINGS:,}")
    text = viewings_text(viewings)
    if old and ((old.status, old.stars) == (status, stars) or status.weight < Status(old.status).weight):
        return old._replace(viewings=text)
    return EntryRow(film.id, status.value, stars, at, film.title, film.year, film.movielens_id, film.imdb_id, text)
