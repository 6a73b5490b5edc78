"""A group's joined members. Only their ratings are ever read here."""

from collections.abc import Mapping

from data.types.entries import Profile
from data.types.groups import Member
from data.types.lazy import lazy_property
from db import groups
from db.database import Connection
from db.people import PersonRow
from ml.pictures.canvas import drawable
from services.account import Account
from services.dialogue import Dialogue
from services.library import view_of
from services.library_view import LibraryView
from services.matinee import Matinee

AWAY_HOURS = 12
CHECK_SECONDS = 60  # how long Telegram's word on who is in a group is trusted
ACTIVITY_HOURS = 12  # where it gives none, how long using the bot in the group shows that someone is there


class Group:
    """The group in which an account is speaking."""

    def __init__(self, account: Account) -> None:
        self.account, self.chat_id = account, account.chat_id
        self.connection, self.models = account.connection, account.models
        lately = account.now - 3600 * ACTIVITY_HOURS
        self.unconfirmed = groups.unconfirmed(self.connection, self.chat_id, active_after=lately) - {account.id}
        joined = groups.of_group(self.connection, self.chat_id)
        self.members = {member.person_id: member for member in joined if member.person_id not in self.unconfirmed}

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members.values() if not self._is_away(member)]

    @lazy_property
    def people(self) -> dict[int, PersonRow]:
        return {person.id: person for person in groups.people_of(self.connection, self.chat_id)}

    @lazy_property
    def libraries(self) -> dict[int, LibraryView]:
        self.account.subjects.update(self.members)
        app, catalogue = self.account.app, self.models.catalogue
        stored = self.people | {self.account.id: self.account.settings}  # this turn may have changed their library
        return {
            person_id: view_of(app, self.connection, catalogue, stored[person_id], of_a_group=True)
            for person_id in self.members
        }

    @lazy_property
    def profiles(self) -> dict[int, Profile]:
        return {person_id: view.profile() for person_id, view in self.libraries.items()}

    def join(self, name: str, username: str | None, language: str | None = None) -> bool:
        """False if they had joined already."""
        account = self.account
        account.register()
        known = self.members.get(account.id)
        member = known or Member(account.id, name)
        self.save(member._replace(name=name, username=username, away_until=0, language=language))
        return known is None

    def leave(self, person_id: int) -> bool:
        return groups.remove(self.connection, self.chat_id, person_id)

    def open(self) -> bool:
        """The bot has been added. False if it was here already, as when a group becomes a supergroup."""
        return groups.add(self.connection, self.chat_id)

    def disband(self) -> None:
        groups.drop(self.connection, self.chat_id)

    def sit_out(self, member: Member) -> bool:
        """Switches; returns whether they are now away."""
        self.save(member._replace(away_until=0 if self._is_away(member) else self.account.now + 3600 * AWAY_HOURS))
        return not self._is_away(member)

    def save(self, member: Member) -> None:
        groups.save(self.connection, self.chat_id, member)
        self.members[member.person_id] = member

    def member_called(self, name: str) -> Member | None:
        """By username, else by first name. None unless exactly one fits."""
        handle = name.lstrip("@").casefold()
        found = [one for one in self.members.values() if handle == (one.username or "").casefold()]
        found = found or [one for one in self.members.values() if handle == one.name.casefold()]
        return found[0] if len(found) == 1 else None

    def dialogue_of(self, person_id: int) -> Dialogue:
        if person_id == self.account.id:
            return self.account.dialogue
        return Dialogue(self.connection, person_id, self.chat_id, self.account.now)

    def _is_away(self, member: Member) -> bool:
        return member.away_until > self.account.now


def note_activity(account: Account, title: str | None) -> None:
    groups.change_member(account.connection, account.chat_id, account.id, active_at=account.now)
    if title:
        groups.set_title(account.connection, account.chat_id, title)


def due_for_check(app: Matinee, connection: Connection, chat_id: int, speaker: int) -> tuple[int, ...]:
    due = groups.unchecked(connection, chat_id, since=app.clock() - CHECK_SECONDS)
    return tuple(person_id for person_id in due if person_id != speaker)


def note_checks(app: Matinee, chat_id: int, is_in_group: Mapping[int, bool | None]) -> None:
    """Whoever has gone is removed. Whoever Telegram would not say is kept, but not shown."""
    with app.database.transaction() as connection:
        for person_id, answer in is_in_group.items():
            if answer is False:
                groups.remove(connection, chat_id, person_id)
            else:
                groups.change_member(connection, chat_id, person_id, checked_at=app.clock(), is_confirmed=bool(answer))


def joined_by(account: Account) -> dict[int, str | None]:
    return groups.of_person(account.connection, account.id)


def leave_from_afar(account: Account, chat_id: int) -> None:
    groups.remove(account.connection, chat_id, account.id)


def picture_name(member: Member, number: int) -> str:
    return drawable(member.name) or drawable(member.username or "") or f"#{number}"


def note_migration(account: Account, old_chat: int, new_chat: int) -> None:
    groups.rekey(account.connection, old_chat, new_chat)


def migrations(app: Matinee) -> list[tuple[int, int]]:
    """The old id and the new of each group that has become a supergroup."""
    with app.database.reading() as connection:
        return groups.migrations(connection)


def follow_migration(app: Matinee, old_chat: int, new_chat: int) -> None:
    """The same, outside a turn: when a send is what finds out."""
    with app.database.transaction() as connection:
        groups.rekey(connection, old_chat, new_chat)
