"""One running Matinee: its database, and its current models."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from db import snapshots
from db.database import Database
from db.schema import migrate
from db.snapshots import Snapshot
from services.feed_limits import FeedLimits
from services.library_view import ViewCache
from services.registry import FILMS, ModelRegistry


class Matinee:
    def __init__(
        self,
        database_url: str,
        home: Path,
        *,
        timeout: float = 10,
        clock: Callable[[], float] = time.time,
        letterboxd_url: str | None = None,
    ) -> None:
        self.database, self.home = Database(database_url, timeout=timeout), home
        self.library_views = ViewCache()
        self.clock = clock  # everything that expires reads this one
        self.letterboxd_url = letterboxd_url  # without one, as in the demo and the tests, no feed is fetched
        self.feed_limits = FeedLimits(clock)
        self.erased_someone = False  # until the database's files have been cleared of them
        self.erased_at = clock()  # at first the start, since an earlier process may have been killed half-way
        try:
            migrate(self.database)
            self.models = ModelRegistry(self.database, self._stored(), home=home)
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def refresh(self, *, warm: bool = False) -> bool:
        """Follow what any process has published. Turns that have begun keep the models they began with."""
        if (stored := self._stored()) == self.models.stored:
            return False
        models = ModelRegistry(self.database, stored, self.models, self.home)
        if warm:
            models.warm(with_quiz=False)
        if models.stored.get(FILMS) != self.models.stored.get(FILMS):
            self.library_views.clear()  # they would keep the old catalogue alive
        self.models = models
        return True

    def _stored(self) -> dict[str, Snapshot]:
        with self.database.transaction() as connection:
            return snapshots.current(connection)
