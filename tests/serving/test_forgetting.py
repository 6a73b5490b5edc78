"""After /forget, nothing of the person is sent or kept."""

import asyncio
import gc
import json
import random
import sqlite3
import subprocess
import sys
import weakref
from contextlib import closing
from dataclasses import replace

import pytest

from bot.offline.screen import Screen
from bot.offline.telegram import Refusal
from bot.serve import maintenance as jobs
from bot.serve.admission import Admission
from bot.serve.maintenance import free_old_models
from bot.serve.processor import UpdateProcessor
from data.types.errors import UserError
from db import snapshots
from db.inbox import InboxItem, State
from services import backups, learning, privacy
from services.account import Account
from services.registry import ERASURE, LEARNED, ModelRegistry
from services.scratch import scratch_folder
from tests.standin import until

pytestmark = pytest.mark.allow_hosts(["127.0.0.1"])
NAME, TITLE = "Zebulon", "Qwxz Wedding Tape"
LIBRARY = f"Title,Year,Rating\n{TITLE},2020,5\nHeat,1995,4\nAlien,1979,5\nFargo,1996,2\nJaws,1975,4\nUp,2009,3".encode()
KILLED_WHILE_COPYING = """
import os, pathlib, sqlite3, sys
from services.scratch import scratch_folder
home = pathlib.Path(sys.argv[1])
with scratch_folder(home) as folder:
    sqlite3.connect(home / "matinee.db").execute("VACUUM INTO ?", (str(folder / "backup.db"),))
    os._exit(0)
"""


def traces(home, person):
    """Read in another process: closing a file here would drop this one's SQLite locks."""
    size = (person.id.bit_length() + 7) // 8
    needles = [person.id.to_bytes(size, order) for order in ("big", "little")]
    for text in (str(person.id), f"{person.id:x}", NAME, NAME.lower(), TITLE):
        needles += [text.encode(), text.encode("utf-16-le")]
    files = [path for path in home.rglob("*") if path.is_file()]
    content = subprocess.run(["cat", *files], capture_output=True, check=False).stdout
    return [needle for needle in needles if needle in content]


async def forget(person):
    await person.press((await person.say("/forget"))[0], "Erase everything")


@pytest.fixture
def on_sqlite(app):
    if not app.database.is_sqlite:
        pytest.skip("PostgreSQL's files are not in the home folder")


@pytest.mark.parametrize("seed", range(4))
async def test_the_home_folder_keeps_nothing(on_sqlite, app, telegram, serving, monkeypatch, seed):
    monkeypatch.setattr(jobs, "TICK", 0.05)
    rng, zeb, ben = random.Random(seed), telegram.person(NAME), telegram.person("Ben")
    club = zeb.within("Club").chat["id"]
    async with serving():
        for person, library in ((zeb, LIBRARY), (ben, LIBRARY.replace(TITLE.encode(), b"Other Thing"))):
            await person.send_file("a.csv", library)
            await telegram.ask(person.within("Club"), "/join")
        question = await telegram.ask(zeb, "/forget")
        if seed % 2:
            subprocess.run([sys.executable, "-c", KILLED_WHILE_COPYING, app.home], check=True)
        telegram.blocked[club] = Refusal("Too Many Requests", 429, retry_after=0.3)
        await ben.within("Club").say("/match @zebulon")
        for _ in range(3):
            await rng.choice([zeb, ben]).within("Club").say(rng.choice(["/pick", "/quiz", "/match @zebulon"]))
        await zeb.within("Club").say("/rate Rocky 1")
        await ben.within("Club").say("/rate Titanic 2")
        await telegram.ask(ben, "/help")
        assert traces(app.home, zeb)
        with closing(sqlite3.connect(app.home / "matinee.db")) as reader:
            reader.executescript("BEGIN; SELECT * FROM people;" if seed > 1 else "")
            await zeb.press(question, "Erase everything")
            await until(lambda: "forgotten" in telegram.replies(zeb)[-1].text)
            await asyncio.sleep(0.2)
            sent = len(telegram.shown)
            telegram.blocked.clear()
        await until(lambda: "Saved Titanic" in telegram.shown[-1].text and not app.erased_someone)
        assert not [one.text for one in telegram.shown[sent:] if NAME in one.text or "Rocky (1976): 1" in one.text]
        assert traces(app.home, zeb) == []


async def test_a_reply_in_the_same_commit_is_withdrawn_but_not_the_farewell(app, offline_bot, monkeypatch):

    zeb, ben, updates = offline_bot.person(NAME), offline_bot.person("Ben"), []
    for person in (zeb, ben):
        await person.within("Club").say("/join")
    await ben.within("Club").say("/help")
    [question] = await zeb.say("/forget")

    async def keep(update):
        updates.append(update | {"update_id": len(updates) + 1})

    await replace(ben.within("Club"), deliver=keep).say("/pick")
    await replace(zeb, deliver=keep).press(question, "Erase everything")
    items = [
        InboxItem(one["update_id"], who.id, who.id, json.dumps(one))
        for one, who in zip(updates, (ben, zeb), strict=True)
    ]
    processor = UpdateProcessor(offline_bot._pipeline)
    monkeypatch.setattr("bot.serve.processor.BATCH_BUDGET", 60)
    processor.process_batch(processor.enqueue_and_claim(items, [], 9, {}), {})
    processor.release_claims()
    assert [privacy.is_withdrawn(app, number) for number in (1, 2)] == [True, False]


async def test_the_terminal_loses_their_files_and_the_groups_pictures_but_nobody_elses(app, offline_bot):
    screen, zeb, ben = (
        Screen(app.home / "saved", offline_bot.note_saved),
        offline_bot.person(NAME),
        offline_bot.person("Ben"),
    )
    for person in (ben, zeb):
        await person.send_file("a.csv", LIBRARY)
        await person.within("Club").say("/join")
        screen.show(await person.say("/export"))
    screen.show(await ben.within("Club").say("/similar"))
    assert len(list((app.home / "saved").iterdir())) == 3
    await forget(zeb)
    assert [path.name for path in (app.home / "saved").iterdir()] == ["matinee.csv"]


async def test_the_model_goes_only_with_someone_who_is_in_it(app, offline_bot, ana, monkeypatch):
    await ana.say("Heat 4")
    with monkeypatch.context() as killed:
        killed.setattr(snapshots, "publish", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            learning.rebuild(app)
    with app.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM snapshot_parts").scalar() == 0
    learning.rebuild(app)
    await offline_bot.person("Late").say("Fargo 4")
    for name in ("Nobody", "Late"):
        await forget(offline_bot.person(name))
    assert LEARNED in app.models.stored

    monkeypatch.setattr(jobs, "TICK", 0.01)
    monkeypatch.setattr(jobs, "REBUILD_SOON", 0)
    waiting = asyncio.create_task(jobs._wait_to_rebuild(app, 0, 900, app.models.stored.get(ERASURE)))
    await ana.say("/undo")  # the model still has the rating
    await asyncio.sleep(0.05)
    assert not waiting.done()
    await forget(ana)
    assert LEARNED not in app.models.stored
    await until(waiting.done)


def test_an_erasure_counts_only_once_committed(app):
    with pytest.raises(ZeroDivisionError), app.database.transaction() as connection:
        privacy.forget(Account(app, connection, 7))
        raise ZeroDivisionError
    assert not app.erased_someone
    with app.database.transaction() as connection:
        privacy.forget(Account(app, connection, 7))
        assert not app.erased_someone
    assert app.erased_someone


def test_a_copy_in_use_is_left_alone(app):
    with scratch_folder(app.home) as folder:
        (folder / "backup.db").touch()
        assert not privacy.clear_traces(app)
        assert (folder / "backup.db").exists()
    assert privacy.clear_traces(app)


@pytest.mark.parametrize(
    ("body", "admitted"),
    [
        ({"text": "/forget"}, True),
        ({"text": "/export letterboxd"}, True),
        ({"data": "f:"}, True),
        ({"data": "r:"}, False),
        ({"text": "/rate Up 4"}, False),
    ],
)
def test_anyone_may_export_and_forget(body, admitted):
    chat = {"chat": {"id": 9, "type": "private"}}
    kind, where = ("message", chat) if "text" in body else ("callback_query", {"message": chat})
    item = Admission({-5}).admit({"update_id": 1, kind: {"from": {"id": 9}} | where | body})
    assert (item.state == State.WAITING) == admitted


def test_backup_refuses_a_database_that_does_not_exist(tmp_path, database_url):
    with pytest.raises(UserError, match="no Matinee database"):
        backups.require_database(database_url)
    assert not list(tmp_path.iterdir())


async def test_the_first_model_is_freed(app, ana):
    app.models = ModelRegistry(app.database, {}, home=app.home)
    await ana.say("Heat 4")
    await ana.say("/recommend")
    first = weakref.ref(app.models.recommender.items.model)
    gc.freeze()
    learning.rebuild(app)
    free_old_models()
    assert first() is None
