"""People and their settings."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from db.database import Session, upsert
from db.tables import people


class PersonRow(NamedTuple):
    id: int
    language: str | None = None
    written: str | None = None
    scale: int | None = None
    memory: str = "{}"


_BY_ID = select(people).where(people.c.id == bindparam("id"))


def find(session: Session, person_id: int) -> PersonRow | None:
    row = session.execute(_BY_ID, {"id": person_id}).first()
    return PersonRow(*row) if row else None


def save(session: Session, person: PersonRow) -> None:
    session.execute(upsert(session, people, *PersonRow._fields[1:]), person._asdict())


def erase(session: Session, person_id: int) -> None:
    session.execute(delete(people).where(people.c.id == person_id))
