"""Every command through chat, terminal and command line, at three sizes: `python -m benchmarks.commands`."""

import asyncio
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.kit import heading, row, scratch_app
from benchmarks.scale import write_folder
from bot.identity import person_id
from bot.offline.offline_bot import OfflineBot
from bot.offline.users import FakeUser
from data.formats.tabular import to_csv
from data.types.dataset import silent
from db import entries, people
from services import updating
from services.matinee import Matinee

REPEATS, NEW_RATINGS = 5, 40
ENGLISH = "The committee met on Tuesday, and nobody could agree about the budget for next year's engines. "
CHINESE = "昨天下午我们去图书馆借了几本关于经济发展的书，回来的路上又下起了大雨。"


class Size(NamedTuple):
    name: str
    ratings: int  # in the library, each with a viewing
    members: int  # of the group
    lines: int  # on the command line
    is_large: bool = True  # 87,000 films, 100,000 users, and messages near Telegram's limit


SIZES = (
    Size("Small", 5, 3, 1, is_large=False),
    Size("Large", 5_000, 50, 1_000),
    Size("Tenfold", 50_000, 500, 10_000),
)


def history(app: Matinee, count: int, rng: random.Random) -> bytes:
    films = app.models.recommender.items.films[: max(300, min(count, 20_000))]
    rows = [(film.title, film.year) for film in rng.sample(films, min(count, len(films)))]
    rows += [(f"Unlisted film {number}", 2020) for number in range(count - len(rows))]
    return to_csv(
        ("Title", "Year", "Rating", "Watched Date"),
        [(*film, rng.randint(1, 10) / 2, f"2020-{rng.randint(1, 12):02}-11") for film in rows],
    )


def populate(app: Matinee, users: int, rng: random.Random) -> None:
    films = app.models.recommender.items.films[:2_000]
    with app.database.transaction() as connection:
        for person in range(1, users + 1):
            people.save(connection, people.PersonRow(person, films=10), people.PersonRow(person))
            entries.write(
                connection,
                person,
                [
                    entries.EntryRow(film.id, "rated", 4, 0, film.title, film.year, None, None)
                    for film in rng.sample(films, 10)
                ],
            )


def points(count: int) -> str:
    rng = np.random.default_rng(5)
    return "\n".join(f"{x:.1f},{y:.1f}" for x, y in rng.normal(0, 1, (count, 2)) + 6 * rng.integers(2, size=(count, 2)))


def script(app: Matinee, is_large: bool) -> dict[str, str]:
    film, times = app.models.recommender.items.films[150], 42 if is_large else 1
    plain = (
        "/recommend",
        "/recommend 90s comedy",
        "/recommend pearson",
        "/similar",
        "/quiz",
        "/ratings",
        "/export",
        "/stats",
        "/tribes",
        "/gender Robin",
        "/match 30k 5 1",
        "/diary",
        "/stats 2020",
        "something cozy but not sad, under two hours",
        "older",
        "a film with Tom Hanks",
        "like Alien but funny",
        "来一部周星驰的喜剧",
        "who directed Heat?",
        "my top films",
        "rewatched Memento last night",
        "Fargo had me grinning the whole way, the Coens at their peak",
        "friends driving across the country",
        "forget the year",
        "who is my favourite director?",
    )
    return {
        "/rate": f"/rate {film.label()} 4", "/rate with a typo": f"/rate {film.title[:3]}{film.title[2:]} 3/5",
        "talk": f"loved {film.title}. " + ENGLISH * (times - 1),
        "talk, Chinese": "教父很好看。" + CHINESE * (3 * times - 14),
        "a film's card": film.label(), "/similar TITLE": f"/similar {film.label()}", **{text: text for text in plain},
        "/tokenize": "/tokenize " + ENGLISH * times, "/tokenize, Chinese": "/tokenize " + CHINESE * 2 * times,
        "/topic": "/topic " + ENGLISH * times, "/topic, Chinese": "/topic " + CHINESE * 2 * times,
        "/cluster": "/cluster " + points(400 if is_large else 30),
    }  # fmt: skip


async def timed(act, repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats + (repeats > 1)):
        began = time.perf_counter()
        replies = await act()
        times.append(1000 * (time.perf_counter() - began))
        assert not any("went wrong" in reply.text for reply in replies)
    return float(np.median(times[-repeats:]))


async def first_list_after_rating(you: FakeUser, app: Matinee) -> float:
    """The mean, because only some new ratings change the sample that stands for a long profile."""
    times = []
    for film in app.models.recommender.items.films[200 : 200 + NEW_RATINGS]:
        await you.say(f"/rate {film.label()} 4")
        times.append(await timed(lambda: you.say("/recommend"), 1))
    return float(np.mean(times))


async def in_chat(app: Matinee, size: Size, rng: random.Random) -> dict[str, float]:
    offline_bot = await OfflineBot.open(app)
    app.models.warm()
    you, file = offline_bot.person("you"), history(app, size.ratings, rng)
    times = {"import": await timed(lambda: you.send_file("a.csv", file), 1)}
    for name, text in script(app, size.is_large).items():
        times[name] = await timed(lambda text=text: you.say(text))
    times["/recommend after a new rating"] = await first_list_after_rating(you, app)
    times["inline search"] = await timed(lambda: you.search("ma"))
    for number in range(size.members):
        member = offline_bot.person(f"member{number}")
        await member.send_file("a.csv", history(app, 150 if size.is_large else 10, rng))
        await member.within("Club").say("/join")
    times["/pick"] = await timed(lambda: member.within("Club").say("/pick"))
    times["/similar in that group"] = await timed(lambda: member.within("Club").say("/similar"))
    return times


def from_a_shell(app: Matinee, size: Size, rng: random.Random) -> dict[str, float]:
    lines, films = size.lines, app.models.recommender.items.films
    (app.home / "a.csv").write_bytes(history(app, size.ratings, rng))
    (app.home / "p.csv").write_text(points(5_000 if size.is_large else 30))  # its limit
    rated = [(person_id("you"), film.movielens_id or film.label(), rng.randint(1, 5)) for film in films[: size.ratings]]
    (app.home / "r.csv").write_bytes(to_csv(("userId", "movieId", "rating"), rated))
    commands = {
        "chat: /rate": ("chat", f"/rate {films[9].label()} 2"),
        "chat: /recommend": ("chat", "/recommend"),
        "recommend": ("recommend --ratings r.csv", ""),
        "predict": ("predict --ratings r.csv --pairs r.csv", ""),
        "resolve": ("resolve", "\n".join(film.title for film in films[:lines])),
        "import": ("import a.csv --user new", ""),
        "export": ("export", ""),
        "tokenize": ("tokenize", ENGLISH * lines),
        "topic": ("topic", f"{ENGLISH}\n" * lines),
        "gender": ("gender", "Robin\n" * lines),
        "match": ("match", "30000 5 1\n" * lines),
        "cluster": ("cluster p.csv", ""),
        "backup": ("backup copy.db", ""),
    }
    times, environment = {}, os.environ | {"MATINEE_HOME": str(app.home), "MATINEE_DATABASE_URL": str(app.database.url)}
    for name, (arguments, typed) in commands.items():
        began, command = time.perf_counter(), [Path(sys.executable).with_name("matinee"), *arguments.split()]
        subprocess.run(command, input=typed.encode(), env=environment, cwd=app.home, capture_output=True, check=True)
        times[f"matinee {name}"] = 1000 * (time.perf_counter() - began)
    return times


def measure(size: Size) -> dict[str, float]:
    rng = random.Random(7)
    with scratch_app() as app:
        if size.is_large:
            write_folder("wide", app.home)
            updating.update(app, updating.Sources(str(app.home), imdb=False), silent)
        populate(app, 100_000 if size.is_large else 100, rng)
        with threadpool_limits(1):
            return asyncio.run(in_chat(app, size, rng)) | from_a_shell(app, size, rng)


if __name__ == "__main__":
    columns = [measure(size) for size in SIZES]
    heading(["Command", *(f"{size.name}, ms" for size in SIZES)])
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
