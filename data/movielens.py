"""Read a MovieLens folder, or a JSON file of `{person: {title: rating}}`."""

import csv
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from data.catalogue import Catalogue
from data.dataset import Dataset
from data.films import GENRES, Film, film_id
from data.titles import split_movielens_title


def listed_film(movielens_id: int, listed_title: str, genres: str, fame: float, imdb_id: int | None = None) -> Film:
    title, year, other_titles = split_movielens_title(listed_title)
    known_genres = tuple(genre for genre in genres.split("|") if genre in GENRES)
    identity = film_id(title, year, movielens_id=movielens_id)
    return Film(identity, title, year, known_genres, movielens_id, imdb_id, other_titles, fame=fame)


def assemble(
    listed: list[tuple[int, str, str]],
    imdb_ids: dict[int, int],
    user_ids: NDArray[np.integer],
    movie_ids: NDArray[np.integer],
    stars: NDArray[np.floating],
) -> Dataset:
    """Join MovieLens's films (id, title, genres) and its three rating columns."""
    listed = sorted(listed)
    people, person = np.unique(user_ids, return_inverse=True)
    film = np.searchsorted([row[0] for row in listed], movie_ids).astype(np.int32)
    fame = (np.bincount(film, minlength=len(listed)) / max(len(people), 1)).tolist()
    films = (listed_film(*row, share, imdb_ids.get(row[0])) for row, share in zip(listed, fame, strict=True))
    return Dataset(Catalogue(films), [str(n) for n in people], person.astype(np.int32), film, stars.astype(np.float32))


def read_dataset(path: Path) -> Dataset:
    return _read_folder(path) if path.is_dir() else _read_json(path)


def public_id(film: Film) -> str:
    """The `movieId` of the command line: MovieLens's, or the title where there is none."""
    return film.title if film.movielens_id is None else str(film.movielens_id)


def _read_folder(folder: Path) -> Dataset:
    with (folder / "movies.csv").open(encoding="utf-8-sig", newline="") as file:
        listed = [(int(row["movieId"]), row["title"], row["genres"]) for row in csv.DictReader(file)]
    imdb_ids = {}
    if (folder / "links.csv").exists():
        with (folder / "links.csv").open(encoding="utf-8-sig", newline="") as file:
            imdb_ids = {int(row["movieId"]): int(row["imdbId"]) for row in csv.DictReader(file)}
    columns = np.loadtxt(folder / "ratings.csv", "i4,i4,f4", delimiter=",", skiprows=1, usecols=(0, 1, 2), unpack=True)
    return assemble(listed, imdb_ids, *columns)


def _read_json(path: Path) -> Dataset:
    ratings: dict[str, dict[str, float]] = json.loads(path.read_bytes())
    titles = {title: n for n, title in enumerate(dict.fromkeys(title for own in ratings.values() for title in own))}
    rows = [(n, titles[title], stars) for n, own in enumerate(ratings.values()) for title, stars in own.items()]
    person, film, stars = np.array(rows).T
    catalogue = Catalogue(Film(film_id(title, None), title) for title in titles)
    return Dataset(catalogue, list(ratings), person.astype("i4"), film.astype("i4"), stars.astype("f4"))
