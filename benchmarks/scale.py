"""Build and serve at growing sizes, each in a process of its own: `python -m benchmarks.scale [SIZE...]`."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.kit import heading, milliseconds, row
from benchmarks.synthetic import synthetic
from data.types.dataset import silent
from data.types.entries import Profile
from services import updating
from services.matinee import Matinee


def write_folder(size: str, folder: Path) -> int:
    data = synthetic(size)
    films = (f"{film.id},{film.label()},{film.genres[0]}\n" for film in data.catalogue)
    (folder / "movies.csv").write_text("movieId,title,genres\n" + "".join(films))
    with (folder / "ratings.csv").open("w") as file:
        file.write("userId,movieId,rating,timestamp\n")
        for part in np.array_split(np.arange(len(data.stars)), 100):
            rows = zip(
                (data.person[part] + 1).tolist(), (data.film[part] + 1).tolist(), data.stars[part].tolist(), strict=True
            )
            file.writelines(f"{person},{film},{stars},0\n" for person, film, stars in rows)
    return len(data.stars)


def update(folder: Path) -> tuple[float, float]:
    """What `matinee data update` does: read, build and store."""
    began = time.perf_counter()
    with opened(folder) as app:
        updating.update(app, updating.Sources(str(folder), imdb=False), silent)
    return time.perf_counter() - began, peak_megabytes()


def serve(folder: Path) -> list[float]:
    threadpool_limits(1)
    with opened(folder) as app:
        app.models.warm()
        recommender, rng, figures = app.models.recommender, np.random.default_rng(1), []
    ids, counts = recommender.items.model.film_ids, recommender.items.model.counts.astype(float)
    for length in (5, 3_000):
        films = (rng.choice(ids, length, replace=False, p=counts / counts.sum()).tolist() for _ in range(60))
        profiles = [Profile({film: rng.integers(2, 11) / 2 for film in own}) for own in films]
        figures += milliseconds(lambda profile: recommender.recommend(profile, limit=5), profiles)
    return [*figures, peak_megabytes()]


def opened(folder: Path) -> Matinee:
    return Matinee(f"sqlite:///{folder}/matinee.db", folder)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def alone(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


if __name__ == "__main__":
    heading(
        [
            "Ratings",
            "Update, s",
            "Update, MB",
            "5 rated: median ms",
            "p95",
            "3,000 rated: median ms",
            "p95",
            "Serving, MB",
        ]
    )
    for size in sys.argv[1:] or ("100k", "1m", "10m", "32m"):
        with TemporaryDirectory() as scratch:
            row(
                f"{alone(write_folder, size, Path(scratch)):,}",
                *alone(update, Path(scratch)),
                *alone(serve, Path(scratch)),
            )
