"""`matinee run` under load, and under kill -9, against the tests' Bot API: `python -m benchmarks.load [PYTHON]`.

With PYTHON, an interpreter that has what `peers/aiogram_bot.py` needs, that peer takes turns with Matinee.
Pacing is off, so this measures the bot, and not Telegram's limit of about 30 messages a second. It needs Linux.
"""

import asyncio
import json
import os
import random
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import numpy as np
from sqlalchemy import func, select

from benchmarks.kit import heading, row, scratch_app
from benchmarks.memory import megabytes
from bot.offline.users import FakeUser
from db import inbox
from db.tables import changes, entries
from ml.recommend.model import LIKED
from services.matinee import Matinee
from tests.standin import PATIENCE, BotProcess, StandIn, until

PEOPLE, ROUNDS, TITLES = 200, 3, 500
LATENCY = 0.05  # seconds, for each message sent
ALONE, RUNS = 6, 3  # conversations of a lone user; runs of each bot
RATINGS_EACH, KILLS = 5, 3
PEER = Path(__file__).parent / "peers" / "aiogram_bot.py"


class DistantTelegram(StandIn):
    """Slow to take a message, but it hands over an update, and passes on a reply, the moment that it has one."""

    def __init__(self) -> None:
        super().__init__()
        self.replies_to: defaultdict[int, asyncio.Queue[str]] = defaultdict(asyncio.Queue)
        self._has_updates = asyncio.Event()

    async def push(self, update):
        self._has_updates.set()
        return await super().push(update)

    async def perform(self, method, params):
        if method == "getUpdates":
            self.pending = [update for update in self.pending if update["update_id"] >= params.get("offset", 0)]
            if not self.pending:
                self._has_updates.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._has_updates.wait(), 1)
            return self.pending[:100]
        if method == "sendMessage":
            await asyncio.sleep(LATENCY)
            self.replies_to[params["chat_id"]].put_nowait(params["text"])
        return await super().perform(method, params)

    async def wait_for_reply(self, person: FakeUser, text: str) -> float:
        began = time.perf_counter()
        await person.say(text)
        reply = await asyncio.wait_for(self.replies_to[person.id].get(), PATIENCE)
        assert "went wrong" not in reply
        return time.perf_counter() - began


@asynccontextmanager
async def running(peer: str | None = None) -> AsyncIterator[tuple[Matinee, DistantTelegram, BotProcess]]:
    with scratch_app() as app:
        telegram = DistantTelegram()
        await telegram.start()
        bot = BotProcess(telegram, app.home, str(app.database.url))
        if peer:
            write_peer_data(app)
        bot = bot.start_program(peer, "-P", PEER) if peer else bot.start()
        try:
            await telegram.wait_for_reply(telegram.person("first"), "/recommend")
            yield app, telegram, bot
        finally:
            bot.kill()
            await telegram.stop()


def write_peer_data(app: Matinee) -> None:
    """The same films and ratings that Matinee starts with."""
    data = app.models.dataset()
    is_liked = data.stars >= LIKED
    likes = {"people": data.person[is_liked].tolist(), "films": data.film[is_liked].tolist()}
    (app.home / "peer.json").write_text(json.dumps({"labels": [film.label() for film in data.catalogue], **likes}))


def famous_titles(app: Matinee, count: int) -> list[str]:
    return [film.label() for film in sorted(app.models.catalogue, key=lambda film: -film.popularity)[:count]]


def cpu_seconds(bot: BotProcess) -> float:
    user, system = Path(f"/proc/{bot.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def load(peer: str | None) -> tuple[float, ...]:
    """Everyone rates two films and asks for a list, several times, and waits for each reply."""
    async with running(peer) as (app, telegram, bot):
        titles, rng = famous_titles(app, TITLES), random.Random(0)

        async def converse(person: FakeUser) -> list[float]:
            said = []
            for _ in range(ROUNDS):
                said += [*(f"/rate {title} {rng.randint(2, 5)}" for title in rng.sample(titles, 2)), "/recommend"]
            return [await telegram.wait_for_reply(person, text) for text in said]

        alone = np.ravel([await converse(telegram.person("first")) for _ in range(ALONE)][1:]) - LATENCY
        cpu, began = cpu_seconds(bot), time.perf_counter()
        waits = np.ravel(await asyncio.gather(*(converse(telegram.person(number)) for number in range(PEOPLE))))
        seconds, cpu = time.perf_counter() - began, cpu_seconds(bot) - cpu
        peak = megabytes(bot.process.pid, "VmHWM")
    return len(waits) / seconds, 1000 * cpu / len(waits), 1000 * float(np.quantile(alone, 0.95)), peak


def compare(peer: str | None) -> None:
    bots = {"Matinee": None, **({"aiogram": peer} if peer else {})}
    runs = [[asyncio.run(load(python)) for python in bots.values()] for _ in range(RUNS)]
    heading(["Medians", "Updates a second", "CPU ms each", "A lone user's p95 beyond the link, ms", "Peak MB"])
    for name, figures in zip(bots, np.median(runs, axis=0).tolist(), strict=True):
        row(name, *figures)


async def crash() -> bool:
    """Whether every rating of a backlog is saved exactly once, though the bot is killed as it works."""
    async with running() as (app, telegram, bot):
        people = [telegram.person(number) for number in range(PEOPLE)]
        for title in famous_titles(app, RATINGS_EACH):
            for person in people:
                await person.say(f"/rate {title} 4")
        for _ in range(KILLS):
            enough = min(len(telegram.shown) + PEOPLE // 2, PEOPLE * RATINGS_EACH)
            await until(lambda enough=enough: len(telegram.shown) >= enough)
            bot.kill()
            bot.start()
        await until(lambda: not telegram.pending and backlog(app) == 0)
        with app.database.reading() as connection:
            saved, applied = (connection.scalar(select(func.count()).select_from(rows)) for rows in (entries, changes))
    sent = PEOPLE * RATINGS_EACH
    heading(["Ratings sent", "Kills", "Lost", "Applied twice"])
    row(sent, KILLS, sent - saved, applied - saved)
    return sent == saved == applied


def backlog(app: Matinee) -> int:
    with app.database.reading() as connection:
        return inbox.backlog(connection)


if __name__ == "__main__":
    compare(sys.argv[1] if sys.argv[1:] else None)
    if not asyncio.run(crash()):
        raise SystemExit("A rating was lost, or applied twice.")
