"""From evidence to an ordered list of films."""

from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from data.arrays import Floats, Ints, Mask
from ml.recommend import traits
from ml.recommend.model import DISLIKED, LIKED, NEUTRAL
from ml.recommend.ranker import bundled_ranker
from ml.recommend.signals import EXPECTED_STARS, Evidence
from ml.recommend.space import Space
from ml.vectors import top

CANDIDATES = 100
AVERSION = 3.0
CAUTION = 0.8  # with few ratings to go by, lean to films that they should rate highly
OPINIONS = 60  # the strongest likes and dislikes that aversion looks at
WELL_LIKED_ON_IMDB = 7.0
FRESH_SHARE, MOST_FRESH = 0.2, 0.6

Scored = Iterator[tuple[int, float]]


def ranked(evidence: Evidence, allowed: Mask, wanted: int, fame_discount: float = 0) -> Scored:
    """Films that the ratings can speak for, best first."""
    space = evidence.space
    liked_some = bool((evidence.rated.stars > DISLIKED).any())
    if liked_some:
        rough = evidence.blend
    else:
        rough = np.log(space.model.liking + 1e-6) + 2 * space.biases[: len(space.model.liking)]
    rows = top(np.where(allowed[: len(rough)], rough, -np.inf), max(min(CANDIDATES, 12 * wanted), 2 * wanted))
    if len(rows):
        scores = _judged(evidence, rows) if liked_some else rough[rows]
        scores = scores - fame_discount * liked_some * space.log_fame[rows]
        yield from _best_first(rows, scores - _aversion(evidence, rows) * (1 if liked_some else 2))


def _judged(evidence: Evidence, rows: Ints) -> Floats:
    features = evidence.features(rows)
    caution = CAUTION * 15 / (15 + len(evidence.rated.rows))
    return np.asarray(bundled_ranker().scores(features) + caution * features[:, EXPECTED_STARS])


def placed(evidence: Evidence, allowed: Mask, wanted: int) -> Scored:
    """Films with few ratings or none, by genre, era, language, fame and whatever ratings there are."""
    space, (rated, stars) = evidence.space, evidence.rated
    rows = np.flatnonzero(allowed)
    weights = (stars - DISLIKED) / (np.abs(stars - DISLIKED).sum() + 1)
    # Against the crowd's habits, or plain dramas would suit everyone.
    leaning = weights @ (space.genres[rated] - 0.8 * evidence.crowd.habits[traits.GENRE])
    fit = 3 * space.genres[rows] @ leaning + 0.5 * space.log_fame[rows]
    best = top(fit + 2 * space.biases[rows], max(CANDIDATES, 2 * wanted))
    rows, scores = rows[best], fit[best]
    if len(rated):
        scores += (space.languages[rows][:, None] == space.languages[rated]) @ weights
        scores += 3 * space.traits[rows, traits.ERA] @ (weights @ space.traits[rated, traits.ERA])
        which, people, theirs = evidence.crowd.panel.ratings_of(rows)
        scores += 2 * np.tanh(10 * np.bincount(which, evidence.twins[people] * (theirs - 3), len(rows)))
    yield from _best_first(rows, scores + 2 * evidence.stars.expected(rows) - _aversion(evidence, rows))


def resembling(space: Space, like: Ints, allowed: Mask, wanted: int) -> tuple[Ints, Floats]:
    """The films most like some others, with a mild preference for those that people have heard of."""
    rows = np.flatnonzero(allowed)
    scores = space.likeness_to_all(like)[rows] + 0.035 * space.log_fame[rows] + 0.08 * space.biases[rows]
    scores += 0.15 * np.isin(space.series[rows], space.series[like][space.series[like] >= 0])
    scores += 0.15 * np.isin(space.languages[rows], space.languages[like])
    best = top(scores, wanted)
    return rows[best], scores[best]


def resembling_for(evidence: Evidence, like: Ints, allowed: Mask, wanted: int) -> Scored:
    rows, scores = resembling(evidence.space, like, allowed, max(CANDIDATES, 2 * wanted))
    yield from _best_first(rows, scores + 0.08 * evidence.stars.expected(rows))


def everything(evidence: Evidence, allowed: Mask, wanted: int, *, narrowed: bool, fame_discount: float) -> Scored:
    """Known films with fresh ones among them, then all the rest.

    The ratings cannot say that nobody likes a film that came out after them, so fresh films get places of their own.
    `narrowed` says that the wish names years or a language.
    """
    space, (rated, stars) = evidence.space, evidence.rated
    fresh, liked = allowed & space.is_fresh, rated[stars >= NEUTRAL]
    own_share = space.is_fresh[liked].mean() if len(liked) else 0
    if narrowed:
        fame = np.exp(space.log_fame)
        share = fame[fresh].sum() / (fame[allowed].sum() + 1e-9)
    elif own_share:
        share = min(max(own_share, FRESH_SHARE), MOST_FRESH)
    else:
        fresh &= (space.imdb_scores >= WELL_LIKED_ON_IMDB) | ((space.counts >= 2) & (space.biases > 0))
        share = FRESH_SHARE * fresh.any()
    known = ranked(evidence, allowed & ~fresh, wanted, fame_discount)
    return chain(_mixed(known, placed(evidence, fresh, wanted), share), placed(evidence, allowed, wanted))


def _mixed(known: Scored, fresh: Scored, share: float) -> Scored:
    for place in count():
        fresh_turn = int((place + 1) * share + 0.45) > int(place * share + 0.45)
        if not (choice := (next(fresh, None) if fresh_turn else None) or next(known, None)):
            return
        yield choice


def _aversion(evidence: Evidence, rows: Ints) -> Floats | float:
    """How much closer each film is to what the person disliked than to what they liked.

    People do go on watching the kind of film that they rate low, so the ranker alone would keep offering it.
    """
    rated, stars = evidence.rated
    disliked = np.count_nonzero(stars <= 2)
    if not disliked:
        return 0
    order = np.argsort(stars)
    worst, best = order[: min(disliked, OPINIONS)], order[stars[order] >= LIKED][-OPINIONS:]
    likeness = evidence.space.likeness(rows, rated[np.concatenate([worst, best])])
    nearer = likeness[:, : len(worst)].max(axis=1) - likeness[:, len(worst) :].max(axis=1, initial=0)
    return np.asarray(AVERSION * (disliked / len(stars)) ** 2 * nearer.clip(0))


def _best_first(rows: Ints, scores: Floats) -> Scored:
    order = np.argsort(-scores, kind="stable")
    return zip(rows[order].tolist(), scores[order].tolist(), strict=True)
