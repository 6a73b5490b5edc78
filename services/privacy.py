"""Forgetting: a person on request, and everything else once it is no longer needed."""

import secrets
import time

from db import entries, inbox, snapshots
from db.database import Lock, hold
from db.snapshots import Snapshot
from services.account import Account
from services.knowledge import ERASURE, LEARNED
from services.library import UNDO_DAYS
from services.matinee import Matinee

DAY = 86_400


def forget(app: Matinee, account: Account) -> None:
    """The learned model goes too, whoever is in it; the next rebuild makes one without this person."""
    hold(account.session, Lock.REBUILD)
    account.erase()
    snapshots.withdraw(account.session, LEARNED)
    snapshots.publish(account.session, ERASURE, Snapshot(secrets.token_hex(8), {}))
    app.erased_someone = True


def tidy(app: Matinee) -> None:
    app.erased_someone, now = False, time.time()
    with app.database.transaction() as session:
        inbox.purge(session, before=now - 2 * DAY)
        entries.drop_changes(session, before=now - UNDO_DAYS * DAY)
        snapshots.drop_abandoned(session, before=now - DAY)
    app.database.scrub()
