"""One running Matinee: its database, and what it currently knows."""

from pathlib import Path
from typing import Self

from db import snapshots
from db.database import Database
from db.schema import migrate
from db.snapshots import Snapshot
from services.knowledge import Knowledge


class Matinee:
    def __init__(self, database_url: str, home: Path, *, patience: float = 10) -> None:
        self.database, self.home = Database(database_url, patience=patience), home
        self.erased_someone = False  # until the database's files have been cleared of them
        try:
            migrate(self.database)
            self.knowledge = Knowledge(self.database, self._stored())
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def refresh(self, *, warm: bool = False) -> bool:
        """Follow what any process has published. Turns that have begun keep the knowledge they began with."""
        if (stored := self._stored()) == self.knowledge.stored:
            return False
        knowledge = Knowledge(self.database, stored, self.knowledge)
        if warm:
            knowledge.warm()
        self.knowledge = knowledge
        return True

    def _stored(self) -> dict[str, Snapshot]:
        with self.database.transaction() as session:
            return snapshots.current(session)
