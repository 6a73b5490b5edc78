"""Kinds of viewer, each an era and an interest, and the chance that one of a kind has seen each well-known film."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from data.formats.arrays import Floats, Ints, Mask
from data.types.films import Film
from data.types.query import ANYTHING
from ml.recommend.item_index import ItemIndex
from ml.vectors import top

# (first year, last year): prior
ERAS = {
    (0, 9999): 0.5,
    (2016, 9999): 0.14,
    (2005, 9999): 0.1,
    (2000, 2012): 0.05,
    (1990, 1999): 0.1,
    (1975, 1989): 0.04,
    (0, 1974): 0.04,
}
# The expected viewings of a kind's best-known films: prior. The chance of having seen one is 1 - exp(-viewings).
ACTIVITIES = {0.5: 0.3, 1.6: 0.7}
# The prior of each family of interests
GENERAL, AUDIENCES, CHILDREN, LANGUAGES = 0.5, 0.5, 0.03, 0.22
ABROAD = 0.005  # reads one market's language, and watches what the other does
OWN_LANGUAGE = 0.1  # added for films in the language that they read
FITTED_SHARE = 0.3  # in how widely a film is seen: the two-tower model's estimate, against the notes' own
STRAY = 0.01  # how often, against their own films, someone sees one outside their era or interest
BESIDE_AUDIENCE = 0.25  # the same, for an audience, which is only a leaning
BEST_KNOWN = 8  # this many films set a kind's scale
MOST_BOOST = 40  # a kind with only obscure films has not seen them all
MOST_FILMS = 8_000
POOL_GENERAL, POOL_AN_INTEREST, POOL_A_KIND = 700, 30, 6
FEWEST_FILMS, MOST_LANGUAGES = 15, 14
HOME_FILMS = 100  # a language with this many films for a public of its own counts in full
CHILD_AGE = 7
CHANCE_STEP = np.float32(1 / 70_000)  # so that each takes two bytes
READ_IN_CHINA = "zh"  # the readers for whom the notes have a second count of viewers


class Interest(NamedTuple):
    shares: Floats  # for each film, in proportion to how many with this interest have seen it
    prior: float
    prior_in_china: float
    language: str = ""


class ViewerKinds:
    def __init__(self, items: ItemIndex) -> None:
        rows = np.flatnonzero(items.fitting(ANYTHING))
        rows = rows[top(items.log_seen[rows], MOST_FILMS)]
        years, interests = items.years[rows], list(_interests(items, rows))
        in_era = [np.where((years >= first) & (years <= last), 1, STRAY).astype(np.float32) for first, last in ERAS]
        pooled = [top(interest.shares, POOL_GENERAL) for interest in interests[:2]]
        pooled += [top(interest.shares, POOL_AN_INTEREST) for interest in interests]
        pooled += [top(interest.shares * era, POOL_A_KIND) for interest, era in product(interests, in_era)]
        pool = np.unique(np.concatenate(pooled))
        self.pool: Ints = rows[pool]

        shares = np.stack([interest.shares[pool] * era[pool] for interest, era in product(interests, in_era)], axis=1)
        scale = np.sort(shares, axis=0)[-BEST_KNOWN:].sum(axis=0) / BEST_KNOWN
        shares /= np.maximum(scale, scale.max() / MOST_BOOST) + 1e-9
        viewings = (shares[:, :, None] * np.array(list(ACTIVITIES), np.float32)).reshape(
            len(pool), shares.shape[1] * len(ACTIVITIES)
        )
        self._chances = np.rint((1 - np.exp(-viewings)).clip(1e-4, 0.9) / CHANCE_STEP).astype(np.uint16)
        # Only the priors are needed.
        self._interests = [interest._replace(shares=np.zeros(0)) for interest in interests]

    def chances(self, places: Ints | slice) -> Floats:
        """For these films of the pool, by kinds."""
        return np.asarray(self._chances[places] * CHANCE_STEP)

    def expected_chances(self, belief: Floats) -> Floats:
        """For every film of the pool, given the probability of each kind."""
        return np.asarray(np.einsum("fk,k->f", self._chances, CHANCE_STEP * belief))

    def prior(self, language: str) -> Floats:
        """For someone who reads this language."""
        language = language[:2]
        of_interests = [
            (interest.prior_in_china if language == READ_IN_CHINA else interest.prior)
            + (OWN_LANGUAGE if language and interest.language == language else 0)
            for interest in self._interests
        ]
        prior = np.outer(np.outer(of_interests, list(ERAS.values())), list(ACTIVITIES.values())).ravel()
        return np.asarray(prior / prior.sum(), np.float32)


def _interests(items: ItemIndex, rows: Ints) -> Iterator[Interest]:
    films, anywhere = [items.films[row] for row in rows], np.exp(items.log_seen[rows])
    worldwide = in_china = anywhere
    if items.notes:
        worldwide = np.exp(items.notes.estimates.log_seen[rows])
        in_china = np.exp(items.notes.estimates.log_seen_in_china[rows])
        fitted = np.exp(items.notes.prior[rows] - items.notes.prior[rows].max())
        worldwide = worldwide ** (1 - FITTED_SHARE) * (fitted * worldwide.max()) ** FITTED_SHARE
    yield Interest(worldwide, GENERAL, ABROAD)
    yield Interest(in_china, ABROAD, GENERAL + AUDIENCES)

    def within(members: Mask, shares: Floats, outside: float) -> Floats:
        """The interest's best-known films come first, however small it is beside the rest."""
        own = shares * members
        best_known = np.sort(own)[-BEST_KNOWN:].sum() / BEST_KNOWN
        return np.asarray(np.where(members, own / (best_known + 1e-9), outside * worldwide / worldwide.max()), "f4")

    is_for_children = np.array([_is_for_children(film) for film in films], bool)
    if is_for_children.any():
        yield Interest(within(is_for_children, worldwide, STRAY), CHILDREN, CHILDREN)

    audiences = defaultdict(list)
    for place, film in enumerate(films):
        for audience in film.details.audiences if items.notes else film.genres:
            audiences[audience].append(place)
    for places in audiences.values():
        prior = AUDIENCES / len(audiences)
        yield Interest(within(np.isin(np.arange(len(films)), places), worldwide, BESIDE_AUDIENCE), prior, prior / 10)

    spoken = np.array([film.language for film in films])
    for language, share in _home_languages(films).items():
        yield Interest(within(spoken == language, anywhere, STRAY), LANGUAGES * share, LANGUAGES * share / 5, language)


def _is_for_children(film: Film) -> bool:
    return "Children" in film.genres and (film.details.age or 0) <= CHILD_AGE


def _home_languages(films: Sequence[Film]) -> dict[str, float]:
    """Each language but the commonest, with its share of the people who watch little else.

    That goes by its films whose main audience mostly watches that language: festival films have no such public.
    """
    sizes = Counter(film.language for film in films if film.language)
    pairs = Counter((film.language, film.details.audiences[0]) for film in films if film.details.audiences)
    audience_sizes = Counter(film.details.audiences[0] for film in films if film.details.audiences)
    weights = {}
    for language, size in sizes.most_common(MOST_LANGUAGES + 1)[1:]:
        at_home = [
            count for (own, code), count in pairs.items() if own == language and 2 * count > audience_sizes[code]
        ]
        if size >= FEWEST_FILMS:
            weights[language] = min(max(at_home, default=0), HOME_FILMS) + size / 50
    return {language: weight / sum(weights.values()) for language, weight in weights.items()}
