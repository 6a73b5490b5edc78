"""One person in one chat, for the length of one transaction. Most services take this as their first argument."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from data.types.lazy import lazy_property
from db import people
from db.batching import PrivateTurns
from db.database import Connection, savepoint
from db.people import PersonRow
from services.dialogue import Dialogue
from services.library import Library, view_of
from services.library_view import QUICK_TO_LOAD, LibraryView
from services.matinee import Matinee


class Account:
    """Nothing is stored about a person until there is something to keep."""

    def __init__(
        self,
        app: Matinee,
        connection: Connection,
        person_id: int,
        chat_id: int | None = None,
        batch: PrivateTurns | None = None,
    ) -> None:
        self.app, self.connection, self.id, self.chat_id = app, connection, person_id, chat_id or person_id
        self.models, self.now = app.models, app.clock()  # the same for the whole turn
        self._batch = batch
        self._stored = batch.people.get(person_id) if batch else people.find(connection, person_id)
        self.settings = self._stored or PersonRow(person_id)
        self.message: str | None = None  # the one being answered, as chat/id
        self.subjects: set[int] = set()  # the group members whose libraries this turn has read
        self.dialogue = Dialogue(connection, person_id, self.chat_id, self.now, batch)

    @property
    def library(self) -> Library:
        """Not kept: that would make a cycle, and leave each turn's objects to the garbage collector."""
        return Library(self, self._library_view)

    @lazy_property
    def _library_view(self) -> LibraryView:
        return view_of(self.app, self.connection, self.models.catalogue, self.settings)

    @property
    def library_is_slow_to_load(self) -> bool:
        person, views = self.settings, self.app.library_views
        return person.films > QUICK_TO_LOAD and views.find(self.models.catalogue, self.id, person.revision) is None

    def note_revision(self, *, films: int) -> int:
        """Call this before writing entries. It also makes sure of the row that they hang from."""
        self.change(films=films, revision=secrets.randbits(62))
        self._store()
        return self.settings.revision

    def of(self, person_id: int) -> "Account":
        """Someone's account in the same chat and transaction, read afresh."""
        return Account(self.app, self.connection, person_id, self.chat_id)

    def change(self, **settings: Any) -> None:
        self.settings = self.settings._replace(**settings)

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Keep all of the block's changes, or none if it raises. After that, use a fresh account."""
        with savepoint(self.connection):
            yield
            if self.settings != (self._stored or PersonRow(self.id)):
                self._store()
            if writes := self.dialogue.writes():
                self.register()
            write = self._batch.defer if self._batch else self.connection.execute
            for statement, rows in writes:
                write(statement, rows)

    def register(self) -> None:
        """Make sure of the row that the person's other rows hang from."""
        if self._stored is None:
            self._store()

    def erase(self) -> None:
        self.app.library_views.drop(self.id)
        people.erase(self.connection, self.id)
        self._stored, self.settings = None, PersonRow(self.id)
        self.dialogue = Dialogue(self.connection, self.id, self.chat_id, self.now)

    def _store(self) -> None:
        people.save(self.connection, self.settings, self._stored or PersonRow(self.id))
        self._stored = self.settings
