"""Picks for a group, on bundled data: `python -m benchmarks.groups VIEWERS [PART ...]`.

VIEWERS is the folder that `benchmarks/viewers.py` describes.

- `quality`: 500 real viewers make 250 groups of four, and each tells 10 ratings, or half of them. A film scores a
  member's hidden stars less 3, or 0 if they have not rated it. No list may hold a film that any member told.
  The constants were chosen with `--start 500`.
- `tastes`: what groups of a marked taste are offered, alone and with members who have rated nothing.
- `speed`: /pick through the chat for 50 members with 200 ratings each. Cold is the first on a reopened app,
  with the models loaded as at start-up and no library cached.
"""

import argparse
import asyncio
import gc
import random
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.kit import heading, row, scratch_app
from benchmarks.lists import PEOPLE, TASTES, split
from benchmarks.viewers import Viewers
from bot.offline.offline_bot import OfflineBot
from bot.offline.telegram import FakeTelegram
from data.formats.tabular import to_csv
from data.sources.starter import starter_dataset
from data.types.entries import Profile
from data.types.films import Film, FilmId
from ml.recommend.group import Viewer, pick_together
from ml.recommend.model import starter_model
from ml.recommend.recommender import Recommender
from services.matinee import Matinee

GROUP, OPTIONS, SHUFFLES, NEUTRAL = 4, 5, 2, 3
MEMBERS, RATINGS, RESTARTS, REPEATS = 50, 200, 5, 3
NICHE_RATINGS, NICHE_POOL = 8, 80
Member = tuple[Profile, dict[FilmId, float]]  # told, hidden


def groups_of(viewers: Viewers, ids: dict[int, FilmId], start: int, given: int | None) -> list[list[Member]]:
    """With `given` None, each member tells half of their ratings."""
    members, groups = [], []
    for person in viewers.sample(start, PEOPLE):
        [parts] = split([person], given or len(person) // 2)
        told, hidden = ({ids[film]: stars for film, stars in part.items() if film in ids} for part in parts)
        members.append((Profile(told), hidden))
    for seed in range(SHUFFLES):
        random.Random(seed).shuffle(members)
        groups += [members[first : first + GROUP] for first in range(0, len(members), GROUP)]
    return groups


def gains(films: Sequence[FilmId], group: Sequence[Member]) -> tuple[float, float]:
    """For the average member, and for the least happy."""
    each = [np.mean([hidden.get(film, NEUTRAL) - NEUTRAL for film in films]) for _, hidden in group]
    return float(np.mean(each)), float(np.min(each))


def together(recommender: Recommender, profiles: Sequence[Profile]) -> list[Film]:
    return [option.film for option in pick_together(recommender, list(map(Viewer, profiles)), limit=OPTIONS)]


def methods(recommender: Recommender) -> dict[str, Callable[[list[Profile], set[FilmId]], list[Film]]]:
    items = recommender.items

    def first_unseen(scores: np.ndarray) -> Callable[[list[Profile], set[FilmId]], list[Film]]:
        ranked = [items.films[place] for place in np.argsort(-scores)]
        return lambda _, seen: list(islice((film for film in ranked if film.id not in seen), OPTIONS))

    return {
        "/pick": lambda told, _: together(recommender, told),
        "Best-known films, by the notes": first_unseen(items.log_seen),
        "Best-liked films, by the bundled ratings": first_unseen(items.log_liking),
        "One member's list": lambda told, seen: [
            pick.film for pick in recommender.recommend(told[0], limit=OPTIONS, skip=seen)
        ],
    }


def measure_quality(viewers: Viewers, recommender: Recommender, start: int) -> None:
    ids = viewers.ids_in(starter_dataset().catalogue)
    for given in (10, None):
        groups = groups_of(viewers, ids, start, given)
        heading([f"{given or 'Half'} told", "Average member", "Least happy member", "Different films"])
        for name, method in methods(recommender).items():
            polls = []
            for group in groups:
                told = [profile for profile, _ in group]
                polls.append([film.id for film in method(told, {film for one in told for film in one.ratings})])
            results = np.array(list(map(gains, polls, groups)))
            means, errors = results.mean(axis=0), results.std(axis=0) / np.sqrt(len(groups) / SHUFFLES)
            cells = (f"{mean:.3f} ± {error:.3f}" for mean, error in zip(means, errors, strict=True))
            row(name, *cells, len({film for poll in polls for film in poll}))


def measure_tastes(_viewers: Viewers, recommender: Recommender, _start: int) -> None:
    """Three members each love eight of the niche's 80 best-known films."""
    items, rng = recommender.items, random.Random(0)
    best_known = [items.films[place] for place in np.argsort(-items.log_seen)]
    niches = {name: is_in_niche for name, (is_in_niche, _) in TASTES.items()}
    niches["Since 2018"] = lambda film: (film.year or 0) >= 2018
    heading(["Niche", "In it, of 5", "With three who rated nothing", "The last poll"])
    for name, is_in_niche in niches.items():
        pool, counts = list(islice(filter(is_in_niche, best_known), NICHE_POOL)), []
        for _ in range(20):
            fans = [Profile({film.id: 4.5 for film in rng.sample(pool, NICHE_RATINGS)}) for _ in range(3)]
            polls = together(recommender, fans), together(recommender, [Profile()] * 3 + fans)
            counts.append([sum(map(is_in_niche, poll)) for poll in polls])
        row(name, *np.mean(counts, axis=0).tolist(), "; ".join(film.label() for film in polls[0]))


async def fill_club(app: Matinee) -> None:
    bot, rng, items = await OfflineBot.open(app), random.Random(0), app.models.recommender.items
    known = [items.films[place] for place in np.argsort(-items.log_seen)[:4_000]]
    for number in range(MEMBERS):
        rows = [(film.title, film.year, f"{rng.randint(1, 10) / 2:g}/5") for film in rng.sample(known, RATINGS)]
        member = bot.person(f"member{number}")
        await member.send_file("ratings.csv", to_csv(("Title", "Year", "Rating"), rows))
        await member.within("Club").say("/join")


async def time_picks(app: Matinee, telegram: FakeTelegram) -> list[tuple[float, float]]:
    """Milliseconds on the clock, and of processor time, which a busy machine disturbs less."""
    bot, times = await OfflineBot.open(app, telegram), []
    app.models.warm()
    gc.collect()
    gc.freeze()  # as the bot does before it serves
    members = [bot.person(f"member{number}").within("Club") for number in range(MEMBERS)]
    for member in members[: 1 + REPEATS]:
        began, worked = time.perf_counter(), time.process_time()
        replies = await member.say("/pick")
        times.append((1000 * (time.perf_counter() - began), 1000 * (time.process_time() - worked)))
        assert any(reply.kind == "poll" for reply in replies), replies
    return times


def measure_speed(_viewers: Viewers, _recommender: Recommender, _start: int) -> None:
    times, telegram = [], FakeTelegram()  # which outlives each restart, with its open poll
    with scratch_app() as first:
        asyncio.run(fill_club(first))
        for _ in range(RESTARTS):
            with Matinee(str(first.database.url), first.home) as app:
                times.append(asyncio.run(time_picks(app, telegram)))
    heading([f"/pick for {MEMBERS}", "Median ms", "Slowest ms", "Median processor ms", "Slowest processor ms"])
    for name, part in (("Cold", np.array(times)[:, 0]), ("Warm", np.array(times)[:, 1:])):
        row(name, *(float(summary(part[..., clock])) for clock in (0, 1) for summary in (np.median, np.max)))


PARTS = {"quality": measure_quality, "tastes": measure_tastes, "speed": measure_speed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("viewers", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--start", type=int, default=0, help="the first viewer of the sample")
    arguments = parser.parse_args()
    threadpool_limits(1)
    viewers, recommender = Viewers(arguments.viewers), Recommender(starter_model(), starter_dataset().catalogue)
    for part in arguments.parts:
        PARTS[part](viewers, recommender, arguments.start)


if __name__ == "__main__":
    main()
