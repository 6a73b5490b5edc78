"""The data that Matinee comes with."""

import numpy as np

from data import BUNDLED
from data.dataset import Dataset
from data.movielens import assemble


def starter_dataset() -> Dataset:
    with np.load(BUNDLED / "movielens.npz") as arrays:
        rows = (line.split("\t") for line in arrays["films"].tobytes().decode().split("\n"))
        listed = [(int(movie_id), title, genres) for movie_id, title, genres in rows]
        return assemble(listed, {}, arrays["user_ids"], arrays["movie_ids"], arrays["half_stars"] / 2)
