"""Synthetic ratings shaped like ML-32M: long-tailed films and people, with planted tastes."""

import numpy as np

from data.types.catalogue import Catalogue
from data.types.dataset import Dataset
from data.types.films import GENRES, Film

SHAPES = {
    "100k": (100_000, 650, 10_000),
    "1m": (1_000_000, 6_500, 20_000),
    "wide": (2_000_000, 13_000, 87_000),
    "10m": (10_000_000, 65_000, 50_000),
    "32m": (32_000_000, 200_000, 87_000),
}
TASTES = 60
_SYLLABLES = [
    consonant + vowel for consonant in "bdfghklmnprstvw" for vowel in ("a", "e", "i", "o", "u", "ar", "en", "il")
]


def synthetic(size: str, seed: int = 0) -> Dataset:
    ratings, people, films = SHAPES[size]
    rng = np.random.default_rng(seed)
    popularity, camp, quality = (
        (np.arange(films) + 60.0) ** -1.25,
        rng.integers(TASTES, size=films),
        rng.normal(0, 0.45, films),
    )
    lengths = 20 + rng.lognormal(0, 1.25, people) * (ratings / people - 20) / np.exp(1.25**2 / 2)
    lengths, taste = np.minimum(lengths, films / 4).astype(int), rng.integers(TASTES, size=people)
    ladders = [
        np.cumsum(weights / weights.sum())
        for weights in (popularity * (1 + 25 * (camp == one)) for one in range(TASTES))
    ]
    chosen, given = [], []
    for length, own in zip(lengths, taste, strict=True):
        drawn = np.unique(np.searchsorted(ladders[own], rng.random(3 * length)).clip(0, films - 1))
        drawn = np.sort(rng.permutation(drawn)[:length])
        stars = 3.4 + quality[drawn] + 0.6 * (camp[drawn] == own) + rng.normal(rng.normal(0, 0.4), 0.7, len(drawn))
        chosen.append(drawn.astype(np.int32))
        given.append((np.rint(2 * stars).clip(1, 10) / 2).astype(np.float32))
    film = np.concatenate(chosen)
    shares = np.bincount(film, minlength=films) / people
    words = ["".join(rng.choice(_SYLLABLES, rng.integers(1, 4))).title() for _ in range(20_000)]
    catalogue = Catalogue(
        Film(
            row + 1,
            " ".join(words[word] for word in rng.integers(len(words), size=rng.integers(1, 5))),
            int(2023 - rng.exponential(20)),
            (GENRES[camp[row] % len(GENRES)],),
            row + 1,
            popularity=float(shares[row]),
        )
        for row in range(films)
    )
    person = np.repeat(np.arange(people, dtype=np.int32), [len(own) for own in chosen])
    return Dataset(catalogue, [str(number) for number in range(people)], person, film, np.concatenate(given))
