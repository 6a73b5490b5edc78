"""Which films are like which."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from data.formats.arrays import Floats, Ints, Mask
from data.sources.vocabulary import tag_kind
from data.types.query import ANYTHING, FACET_VALUES, PEOPLE, Facet, FilmQuery
from ml.recommend import content
from ml.recommend.eligibility import one_a_series
from ml.recommend.item_index import ItemIndex
from ml.recommend.notes_index import NotesIndex
from ml.vectors import top

_LOOK = content.taste_weights(genre=0.58, era=0.45)
# What each kind of likeness adds at its fullest. Set by reading lists, not fitted.
FACET_WEIGHTS = {Facet.TAG: 0.5, Facet.AUDIENCE: 0.12, Facet.DIRECTOR: 0.09, Facet.ACTOR: 0.08}
FAN_LINK, FAN_TWO_STEPS, KINDS, RATINGS_AND_GENRES, LANGUAGE, ERA, SERIES = 0.17, 0.13, 0.25, 0.15, 0.04, 0.05, 0.15
RATINGS_WITHOUT_NOTES = 0.5  # in place of RATINGS_AND_GENRES, for a rated film that has only a source's few tags
KNOWN, WELL_LIKED = 0.02, 0.07  # for each unit of log share seen, and for each star
TWO_STEPS_HALF = 0.02  # the weight of two-step paths that earns half of FAN_TWO_STEPS
ERA_YEARS = 12
RANK_DECAY = 0.88  # a film's tags, audiences and leads are listed strongest first
MOST_COMPARED = 5
FROM_OWN_SERIES = 2
CANDIDATES_A_PLACE = 12
NEIGHBOURS_AVOIDED = 60


def pairwise_similarity(items: ItemIndex, rows: Ints, others: Ints) -> Floats:
    """From about 0 to 1, for each pair: by ratings where both films have them, and by genre and era."""
    return np.asarray(_looks(items, rows) @ _looks(items, others).T)


def similarity_to(items: ItemIndex, like: Ints) -> Floats:
    """For every film, from about 0 to 1: its mean likeness to these, with a mild lean to the known and well liked."""
    scores = np.mean([_similarity_to_one(items, row) for row in like[:MOST_COMPARED].tolist()], axis=0)
    return np.asarray(scores + KNOWN * items.log_seen + WELL_LIKED * items.biases)


def most_similar(items: ItemIndex, row: int, limit: int, query: FilmQuery = ANYTHING) -> list[int]:
    """Empty if too little is known of the film. Other series are entered at their start, and appear once."""
    if not items.films[row].genres and items.counts[row] <= 1 and not items.films[row].details.has_people_or_tags:
        return []
    like = np.array([row])
    allowed = items.fitting(ANYTHING)
    if not allowed[row]:  # a short or a concert is like others of its kind
        allowed = items.is_film
    allowed = allowed & items.constraints.fitting(query) & items.can_start(like) & ~items.mask(like)
    scores = np.where(allowed, similarity_to(items, like), -np.inf)
    ranked = top(scores, CANDIDATES_A_PLACE * limit).tolist()
    own_series = list(islice(_same_series(items, row, ranked), FROM_OWN_SERIES))
    chosen = {*own_series, *one_a_series(items, ranked)}
    return [other for other in ranked if other in chosen][:limit]


def avoided(items: ItemIndex, query: FilmQuery) -> Mask:
    """The wish's `unlike` films, their series and their neighbours, but for what it asks for by name."""
    unlike, like = items.rows(query.unlike), items.rows(query.like)
    mask = items.mask(unlike)
    if not len(unlike) or query.wants(Facet.SERIES):
        return mask
    mask |= np.isin(items.series, items.series[unlike]) & (items.series >= 0)
    if any(map(query.wants, PEOPLE)):  # a director's films are each other's neighbours
        return mask
    to_liked = similarity_to(items, like) if len(like) else np.full(len(mask), -np.inf)
    for row in unlike[-MOST_COMPARED:]:
        similarity = similarity_to(items, np.array([row]))
        nearest = top(similarity, NEIGHBOURS_AVOIDED)
        mask[nearest[similarity[nearest] > to_liked[nearest]]] = True
    return mask


def idf(items: ItemIndex, facet: Facet, value: str) -> float:
    """Inverse document frequency: the rarer a value, the more it says that two films share it."""
    return math.log(len(items.films) / len(items.constraints.index(facet).rows[value]))


def _same_series(items: ItemIndex, row: int, others: list[int]) -> Iterator[int]:
    return (other for other in others if items.series[other] == items.series[row] >= 0)


def _similarity_to_one(items: ItemIndex, row: int) -> Floats:
    by_ratings, by_look = np.split(_looks(items, np.array([row]))[0], [-len(_LOOK)])
    scores = items.content.taste @ (by_look * _LOOK)
    scores[: len(items.rating_vectors)] += items.rating_vectors @ by_ratings
    if items.notes and (details := items.films[row].details).has_people_or_tags:
        weight = RATINGS_AND_GENRES if details.note or not items.counts[row] else RATINGS_WITHOUT_NOTES
        scores = weight * scores + _by_notes(items, items.notes, row)
    if items.series[row] >= 0:
        scores[items.series == items.series[row]] += SERIES
    return np.asarray(scores)


def _by_notes(items: ItemIndex, notes: NotesIndex, row: int) -> Floats:
    scores = notes.kinds @ (KINDS * notes.kinds[row])
    for facet, weight in FACET_WEIGHTS.items():
        scores += weight * _overlap(items, facet, row)
    one_step = notes.graph.step(np.array([row]), np.ones(1, np.float32))
    two_steps = notes.graph.step_all(one_step)
    scores += FAN_TWO_STEPS * two_steps / (two_steps + TWO_STEPS_HALF)
    # A link counts half for each of the two films that names the other.
    np.add.at(scores, notes.graph.neighbours(row), FAN_LINK / 2)
    scores[one_step > 0] += FAN_LINK / 4
    scores[notes.languages == notes.languages[row]] += LANGUAGE
    return np.asarray(scores + ERA / (1 + ((items.years - items.years[row]) / ERA_YEARS) ** 2))


def _overlap(items: ItemIndex, facet: Facet, row: int) -> Floats:
    """For every film, the share of this one's values that it has too, weighted by IDF and by rank in both."""
    index, shared, total = items.constraints.index(facet), np.zeros(len(items.films), np.float32), 1e-6
    for rank, value in enumerate(FACET_VALUES[facet](items.films[row])):
        weight = idf(items, facet, value) * RANK_DECAY**rank
        if facet is Facet.TAG and tag_kind(value) == "warning":
            weight /= 2
        shared[index.rows[value]] += weight * np.exp(math.log(RANK_DECAY) / 2 * index.ranks[value])
        total += weight
    return shared / total


def _looks(items: ItemIndex, rows: Ints) -> Floats:
    return np.concatenate([items.vectors(items.rating_vectors, rows), items.content.taste[rows] * _LOOK], 1)
