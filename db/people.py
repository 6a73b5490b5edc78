"""People and their settings."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from db.database import Session, run, upsert
from db.tables import people


class PersonRow(NamedTuple):
    id: int
    language: str | None = None
    written: str | None = None
    scale: int | None = None
    memory: str = "{}"


_BY_ID = select(people).where(people.c.id == bindparam("id"))


def find(session: Session, person_id: int) -> PersonRow | None:
    rows = run(session, _BY_ID, {"id": person_id}).fetchall()
    return PersonRow(*rows[0]) if rows else None


def save(session: Session, person: PersonRow) -> None:
    run(session, upsert(session, people, *PersonRow._fields[1:]), person._asdict())


def erase(session: Session, person_id: int) -> None:
    session.execute(delete(people).where(people.c.id == person_id))
