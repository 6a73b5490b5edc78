"""Films for several people at once: good on average, and bad for nobody."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from data.arrays import Floats, Ints, Mask
from data.films import Film, FilmId
from data.library import Profile
from data.wishes import ANYTHING, Wish
from ml.recommend.recommender import Recommender
from ml.recommend.signals import Evidence
from ml.recommend.space import Space
from ml.vectors import top

CANDIDATES = 60
NOMINATORS = 8
MISERY = 0.4  # the least happy member's share of a film's score
INTEREST = 1.5  # stars that it is worth to be just the kind of film that someone watches


class Viewer(NamedTuple):
    profile: Profile
    weight: float = 1
    rewatches: bool = False


class Option(NamedTuple):
    film: Film
    suits: list[int]  # places among the viewers, the best suited first
    wished_by: list[int]  # those who have it on their watchlist


def pick_together(
    recommender: Recommender,
    viewers: Sequence[Viewer],
    *,
    limit: int,
    wish: Wish = ANYTHING,
    skip: Iterable[FilmId] = (),
) -> list[Option]:
    space = recommender.space
    evidence = [recommender.evidence(viewer.profile) for viewer in viewers]
    wished = np.array([space.mask(space.rows(viewer.profile.watchlist)) for viewer in viewers])
    allowed = _allowed(space, viewers, evidence, wish, np.asarray(wished.any(axis=0))) & ~space.mask(
        space.rows([*skip, *wish.like])
    )
    rows = _candidates(recommender, evidence, allowed, wish, wished)
    if not len(rows):
        return []
    joy = _joy(evidence, rows, wished[:, rows])
    keenness = joy - joy.mean(axis=1, keepdims=True)
    options, series = list[Option](), set[int]()
    order = np.argsort(-_together(viewers, joy), kind="stable").tolist()
    asked_for = next((place for place in order if wished[:, rows[place]].any()), order[0])
    if order.index(asked_for) >= limit > 2:  # someone's watchlist always gets a place in a poll
        order.remove(asked_for)
        order.insert(limit - 1, asked_for)
    for place in order:
        if space.series[row := rows[place]] not in series and len(options) < limit:
            series |= {space.series[row]} - {-1}
            suits = [
                int(one)
                for one in np.argsort(-keenness[:, place])
                if keenness[one, place] >= 0 and viewers[one].profile.ratings
            ]
            options.append(Option(space.films[row], suits, np.flatnonzero(wished[:, row]).tolist()))
    return options


def enjoyment(recommender: Recommender, viewers: Sequence[Viewer], film_ids: Sequence[FilmId]) -> list[float]:
    """Predicted stars for the group, with the least happy member counted most."""
    stars = [[guess.stars for guess in recommender.predict(viewer.profile, film_ids)] for viewer in viewers]
    return list(_together(viewers, np.array(stars)).tolist())


def _together(viewers: Sequence[Viewer], joy: Floats) -> Floats:
    weights = np.array([viewer.weight for viewer in viewers])
    return np.asarray((1 - MISERY) * weights @ joy / weights.sum() + MISERY * joy.min(axis=0))


def _allowed(space: Space, viewers: Sequence[Viewer], evidence: Sequence[Evidence], wish: Wish, wished: Mask) -> Mask:
    allowed, watched_by = space.fitting(wish), np.zeros(len(space.films), int)
    for viewer, (rated, stars) in zip(viewers, (one.rated for one in evidence), strict=True):
        watched = np.concatenate([rated, space.rows(viewer.profile.seen)])
        allowed[rated[stars < 3] if viewer.rewatches else watched] = False
        allowed[space.rows(viewer.profile.dismissed)] = False
        watched_by[watched] += 1
    return allowed & (
        wished if wish.from_watchlist else wished | space.can_start(np.flatnonzero(2 * watched_by > len(viewers)))
    )


def _candidates(
    recommender: Recommender, evidence: Sequence[Evidence], allowed: Mask, wish: Wish, wished: Mask
) -> Ints:
    """What the members would each be offered, what they have in common, and what they have asked for."""
    nominators = sorted(evidence, key=lambda one: -len(one.rated.rows))[:NOMINATORS]
    each = max(5, (15 if wish.like else CANDIDATES // 2) // len(nominators))
    rows = [row for one in nominators for row in recommender.shortlist(one, allowed, wish, each, varied=True)]
    if not wish.like:
        common = np.mean([one.blend for one in evidence], axis=0)
        rows += top(np.where(allowed[: len(common)], common, -np.inf), CANDIDATES).tolist()
        demand = wished.sum(axis=0) + np.exp(recommender.space.log_fame)
        rows += top(np.where(allowed & wished.any(axis=0), demand, -np.inf), CANDIDATES // 2).tolist()
    return np.unique(np.array(rows, np.intp))


def _joy(evidence: Sequence[Evidence], rows: Ints, wished: Mask) -> Floats:
    """Viewers by films: predicted stars, and how much the film is their kind of film."""
    joy = np.empty(wished.shape)
    for place, one in enumerate(evidence):
        by_fame = (2 * np.exp(one.space.log_fame[rows])).clip(0, 0.5)
        interest = np.where(rows < len(one.blend), one.blend.take(rows, mode="clip").clip(0), by_fame)
        joy[place] = one.stars.expected(rows) - one.mean + INTEREST * np.maximum(interest, wished[place])
    return joy
