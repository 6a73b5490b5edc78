"""The memory of `matinee run`, on Linux: `python -m benchmarks.memory [REPLIES]`.

The bot is a real process in a new home, and Telegram a stand-in on 127.0.0.1. First comes one of every command, in
both languages, and an import. Then 500 people send mixed messages in rounds of 10,000, each followed by a rebuild.
"""

import asyncio
import random
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import CHINESE, ENGLISH, points
from benchmarks.kit import heading, row
from benchmarks.wikidata import invented
from bot.offline.users import FakeUser
from bot.serve.maintenance import TICK
from data.formats.tabular import to_csv
from data.sources.notes import noted_films
from data.types.films import Film
from handlers.core.routing import ChatType
from handlers.routes import COMMANDS
from services.matinee import Matinee
from tests.standin import BotProcess, StandIn, until

REPLIES, ROUND, PEOPLE, IMPORTED = 50_000, 10_000, 500, 500
WITH_ARGUMENTS = (
    "/rate Heat 4", "/rate The Matirx 5", "/recommend a tense 90s thriller with Pacino", "/similar Alien",
    "who directed Heat?", "Fargo (1996)", "rewatched Alien yesterday", "教父很好看", "推荐一部轻松的喜剧",
    "/gender Robin", "/gender 王芳", "/match 30k 5 1",
    f"/tokenize {ENGLISH}", f"/tokenize {CHINESE}", f"/topic {ENGLISH}", f"/topic {CHINESE}", f"/cluster {points(30)}",
)  # fmt: skip


def megabytes(pid: int, field: str) -> float:
    """Of a process and all its children. `VmRSS` is what is resident now, and `VmHWM` the most so far."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    children = [
        int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
    ]
    return int(status[field].split()[0]) / 1024 + sum(megabytes(child, field) for child in children)


def mixed_message(rng: random.Random, films: list[Film]) -> str:
    """Many are new to the bot, as a cache without a limit would need."""
    film, nonsense = rng.choice(films), invented(rng.randrange(10**9), 2)
    weights = {
        f"/rate {film.label()} {rng.randint(1, 5)}": 30, f"loved {film.title}": 10, f"{film.title_in('zh')}很好看": 5,
        film.label(): 10, f"/watchlist {film.label()}": 5, f"/rate {nonsense} 3": 5, "/ratings": 5, "/quiz": 3,
        "/recommend": 10, f"something like {film.title}": 4, f"a comedy with {nonsense}": 4, "/similar": 1,
        f"/tokenize {nonsense} {film.title_in('zh')}": 3, f"/topic {film.details.premise_in('en')}": 2,
        f"/gender {nonsense}": 2, "/export": 1, "/stats": 0.1,
    }  # fmt: skip
    return rng.choices(list(weights), list(weights.values()))[0]


async def every_command(telegram: StandIn, films: list[Film]) -> None:
    ana, rows = telegram.person("Ana"), [(film.title, film.year, 1 + film.id % 5) for film in films[:IMPORTED]]
    await ana.send_file("ratings.csv", to_csv(("Title", "Year", "Rating"), rows))
    await until(lambda: telegram.replies(ana))
    for text in WITH_ARGUMENTS:
        await telegram.ask(ana, text)
    await telegram.ask(ana.within("Club"), "/join")
    for command in COMMANDS:
        await telegram.ask(ana.within("Club") if command.chat_type is ChatType.GROUP else ana, f"/{command.name}")


async def one_each(telegram: StandIn, people: list[FakeUser], texts: list[str]) -> None:
    for record in (telegram.shown, telegram.calls, telegram.chats):
        record.clear()
    for person, text in zip(people, texts, strict=True):
        await person.say(text)
    await until(lambda: len({shown.message["chat"]["id"] for shown in telegram.shown}) == len(people))


async def rebuild(bot: BotProcess, builder: BotProcess) -> float:
    """Returns the peak of the process that builds, once the bot has let go of the old model."""
    switches = bot.log.count("Now using")
    process, peak = builder.start("data", "rebuild").process, 0.0
    while process.poll() is None:  # sampled, because its `ru_maxrss` would start at this process's own size
        with suppress(KeyError, OSError):  # it has just ended
            peak = megabytes(process.pid, "VmHWM")
        await asyncio.sleep(0.05)
    assert process.returncode == 0, builder.log
    await until(lambda: bot.log.count("Now using") > switches)
    await asyncio.sleep(4 * TICK)
    return peak


def model_megabytes(database: str, home: Path) -> float:
    """The model's own tables. They grow as more films get enough ratings to be scored, up to `ModelSize`."""
    with Matinee(database, home) as app:
        recommender = app.models.recommender
    tables = [*vars(recommender.items.model).values(), recommender.sample.half_stars]
    return sum(table.nbytes for table in tables) / 2**20


async def measure(home: Path, replies: int) -> None:
    telegram, database, rng = StandIn(), f"sqlite:///{home}/matinee.db", random.Random(3)
    films = sorted(noted_films(), key=lambda film: -film.popularity)[:3_000]
    await telegram.start()
    bot = BotProcess(telegram, home, database, rebuild_minutes=0).start()
    people, pid = [telegram.person(f"viewer{number}") for number in range(PEOPLE)], bot.process.pid
    heading(["After", "Resident, MB", "Peak so far, MB", "The model's tables, MB", "The rebuild's own process, MB"])
    try:
        await every_command(telegram, films)
        row("One of every command", megabytes(pid, "VmRSS"), megabytes(pid, "VmHWM"), "", "")
        for done in range(1, replies // ROUND + 1):
            for _ in range(ROUND // PEOPLE):
                await one_each(telegram, people, [mixed_message(rng, films) for _ in people])
            row(f"{done * ROUND:,} replies", megabytes(pid, "VmRSS"), megabytes(pid, "VmHWM"), "", "")
            builder = await rebuild(bot, BotProcess(telegram, home, database))
            row(
                f"Rebuild {done}",
                megabytes(pid, "VmRSS"),
                megabytes(pid, "VmHWM"),
                model_megabytes(database, home),
                builder,
            )
        assert "Traceback" not in bot.log, bot.log
    finally:
        bot.kill()
        await telegram.stop()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else REPLIES))
