"""Catalogues and models. They live in the database so that every process, on any machine, has the same ones."""

import json
import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select

from db.database import Database, Session, upsert
from db.tables import snapshot_parts, snapshots

PART_BYTES = 4 << 20


class Snapshot(NamedTuple):
    version: str
    about: dict[str, Any]


def current(session: Session) -> dict[str, Snapshot]:
    return {name: Snapshot(version, json.loads(about)) for name, version, about in session.execute(select(snapshots))}


def read(session: Session, version: str) -> bytes:
    parts = select(snapshot_parts.c.content).where(snapshot_parts.c.version == version)
    return b"".join(session.execute(parts.order_by(snapshot_parts.c.part)).scalars())


def upload(database: Database, content: bytes) -> str:
    """Store content under a new version, in short transactions that let the bot write in between."""
    version = secrets.token_hex(8)
    for part, start in enumerate(range(0, len(content), PART_BYTES)):
        with database.transaction() as session:
            values = {"version": version, "part": part, "content": content[start : start + PART_BYTES]}
            session.execute(insert(snapshot_parts), values | {"written": time.time()})
    return version


def publish(session: Session, name: str, snapshot: Snapshot) -> None:
    withdraw(session, name)
    values = {"name": name, "version": snapshot.version, "about": json.dumps(snapshot.about)}
    session.execute(upsert(session, snapshots, "version", "about"), values)


def withdraw(session: Session, name: str) -> None:
    gone = delete(snapshots).where(snapshots.c.name == name).returning(snapshots.c.version)
    if version := session.execute(gone).scalar():
        discard(session, version)


def discard(session: Session, version: str) -> None:
    session.execute(delete(snapshot_parts).where(snapshot_parts.c.version == version))


def drop_abandoned(session: Session, *, before: float) -> None:
    """Remove what a build uploaded before it was killed."""
    unused = snapshot_parts.c.version.not_in(select(snapshots.c.version))
    session.execute(delete(snapshot_parts).where(unused, snapshot_parts.c.written < before))
