import asyncio
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import event, select

from bot.offline.telegram import Refusal
from db.tables import changes, inbox
from handlers.films import rating
from tests.conftest import POSTGRESQL
from tests.standin import until

pytestmark = pytest.mark.allow_hosts(["127.0.0.1"])
RESTART = os.environ.get("TEST_POSTGRESQL_RESTART")
sqlite_only = pytest.mark.skipif(bool(POSTGRESQL), reason="a fault of SQLite's")


def rows(app, table):
    with app.database.transaction() as connection:
        return connection.execute(select(table)).all()


@pytest.mark.parametrize(
    ("method", "refusal"),
    [
        ("sendMessage", Refusal("Too Many Requests", 429, retry_after=0.1)),
        ("sendMessage", Refusal("Bad Gateway", 502)),
        ("getUpdates", Refusal("Conflict: terminated by other getUpdates request", 409)),
        ("getUpdates", Refusal("Too Many Requests", 429, retry_after=0.1)),
        ("getUpdates", Refusal("Internal Server Error", 500)),
        ("getMe", Refusal("Bad Gateway", 502)),
    ],
    ids=lambda value: getattr(value, "status", value),
)
async def test_a_passing_refusal_is_waited_out(app, telegram, serving, method, refusal):
    telegram.faults[method].append(refusal)
    async with serving():
        assert "Saved Heat" in (await telegram.ask(telegram.person(1), "/rate Heat 4")).text
    assert (telegram.faults[method], len(rows(app, changes))) == ([], 1)


async def test_the_network_down_at_the_start_and_midway(telegram, serving, caplog):
    ana = telegram.person(1)
    await telegram.stop()
    async with serving():
        for title in ("Heat", "Fargo"):
            caplog.clear()
            await until(lambda: "out of reach" in caplog.text)
            await telegram.start()
            assert f"Saved {title}" in (await telegram.ask(ana, f"/rate {title} 4")).text
            await telegram.stop()
        await telegram.start()


async def test_one_bad_chat_holds_up_no_other(telegram, serving, library_of):
    blocked, limited, fine = map(telegram.person, (1, 2, 3))
    telegram.blocked = {
        1: Refusal("Forbidden: bot was blocked", 403),
        2: Refusal("Too Many Requests", 429, retry_after=0.3),
    }
    async with serving():
        for person in (blocked, limited):
            await person.say("/rate Heat 4")
        await telegram.ask(fine, "/rate Heat 4")
        assert telegram.replies(limited) == []
        await until(lambda: any(params.get("chat_id") == 2 for _, params in telegram.calls))
        del telegram.blocked[2]
        await until(lambda: telegram.replies(limited))
    assert sum(params.get("chat_id") == 1 for _, params in telegram.calls) == 1
    assert library_of(blocked) == {"Heat (1995)": 4}


async def test_unreadable_and_always_failing_updates_do_not_block_or_leak(
    app, telegram, serving, monkeypatch, library_of
):
    def fail(turn, mentions):
        turn.library.mark(mentions[0].film, mentions[0].status, 1)
        raise RuntimeError

    ana = telegram.person(1)
    async with serving():
        for broken in ({"message": {"chat": 5}}, {"message": "x"}, {"future_kind": {"from": {"id": "x"}}}):
            await telegram.push(broken)
        with monkeypatch.context() as patch:
            patch.setattr(rating, "record", fail)
            assert "nothing was changed" in (await telegram.ask(ana, "/rate Alien 4")).text
        await telegram.ask(ana, "/rate Heat 4")
    assert library_of(ana) == {"Heat (1995)": 4}
    assert {(row.payload, row.person_id) for row in rows(app, inbox)} == {(None, None)}


async def test_a_persons_messages_take_effect_in_order_imports_too(telegram, serving, library_of):
    ana = telegram.person(1)
    await ana.send_file("a.csv", b"Title,Year,Rating\nHeat,1995,4\nFargo,1996,5")
    await ana.say("/undo")
    for stars in [1, 2, 3, 4, 5] * 6:
        await ana.say(f"/rate Jaws {stars}/5")
    async with serving():
        await until(lambda: len(telegram.replies(ana)) == 32)
    assert library_of(ana) == {"Jaws (1975)": 5}


async def test_a_vote_that_follows_its_poll_at_once_counts(telegram, serving):
    ana = telegram.person(1).within("Club")
    async with serving():
        await telegram.ask(ana, "/join")
        poll = await telegram.ask(ana, "/pick")
        await ana.vote(poll, 3)
        await ana.press(poll, "Close the vote")
        await until(lambda: "It won with 1 vote" in telegram.replies(ana)[-1].text)


async def test_a_send_to_a_migrated_group_follows_it(telegram, serving):
    old, new = telegram.person(1).within("Club"), telegram.person(1).within("Bigger")
    async with serving():
        await telegram.ask(old, "/join")
        telegram.blocked[old.chat["id"]] = Refusal(
            "Bad Request: group chat was upgraded", migrate_to_chat_id=new.chat["id"]
        )
        await old.say("/help")
        await until(lambda: telegram.replies(new))
        assert (await telegram.ask(new, "/pick")).kind == "poll"


@sqlite_only
async def test_nobody_is_told_saved_while_the_database_is_locked(app, telegram, serving, caplog):
    event.listen(app.database.engine, "checkout", lambda connection, *_: connection.execute("PRAGMA busy_timeout=50"))
    ana = telegram.person(1)
    async with serving():
        await telegram.ask(ana, "/help")
        with closing(sqlite3.connect(app.database.url.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            await ana.say("/rate Heat 4")
            await until(lambda: caplog.text.count("database is unavailable") > 1)
            assert len(telegram.replies(ana)) == 1
        await until(lambda: len(telegram.replies(ana)) == 2)
    assert len(rows(app, changes)) == 1


@sqlite_only
async def test_a_full_disk_loses_nothing(app, telegram, serving, caplog, library_of):
    pages = [1]
    event.listen(
        app.database.engine, "checkout", lambda connection, *_: connection.execute(f"PRAGMA max_page_count={pages[0]}")
    )
    ana = telegram.person(1)
    async with serving():
        await ana.send_file(
            "a.csv", b"Title,Year,Rating\n" + b"".join(b"Film number %d,2020,4\n" % n for n in range(500))
        )
        await until(lambda: "full" in caplog.text)
        assert telegram.replies(ana) == []
        pages[0] = 10**6
        await until(lambda: telegram.replies(ana))
    assert (len(library_of(ana)), len(rows(app, changes))) == (500, 1)


@pytest.mark.skipif(not RESTART, reason="needs the server that .ci/postgresql starts")
async def test_a_database_that_crashes_and_restarts_loses_nothing(app, telegram, serving):
    people = [telegram.person(number) for number in range(1, 101)]
    async with serving():
        for title in ("Heat", "Fargo", "Alien"):
            for person in people:
                await person.say(f"/rate {title} 4/5")
        await until(lambda: telegram.shown)
        await asyncio.to_thread(subprocess.run, RESTART, shell=True, check=True)
        await until(lambda: all(len({reply.text for reply in telegram.replies(person)}) == 3 for person in people))
    assert len(rows(app, changes)) == 300
    assert not any("already" in shown.text for shown in telegram.shown)
