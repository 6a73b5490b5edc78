"""From ratings to a model. Nothing here is people by people, or dense in people by films, so any size fits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from data.formats import arrays
from data.formats.arrays import Floats, Ints, Mask
from data.types.dataset import Dataset, Progress, silent
from ml.recommend import content
from ml.recommend.model import LIKED, Model, log_share, own_mean, strength
from ml.recommend.tuning import TUNING, RidgeParams, Tuning

# IDF is taken as if the data had this many people, so that one tuning serves every size. It is 1 at NOMINAL_RATERS.
NOMINAL_PEOPLE, NOMINAL_RATERS, CONTENT_IDF_PRIOR = 500, 30, 50
POWER_STEPS = 4
SPARE_DIRECTIONS = 24


@dataclass(frozen=True)
class ModelSize:
    """The caps that keep a model small however large the data is."""

    rank: int = 160
    described: int = 30_000  # films with vectors of their own; the rest go by their content features
    scored: int = 12_000  # films that the regressions can recommend
    viewers: int = 2_000  # on the panel, besides the bot's own users
    members: int = 2_000


class _Regression(NamedTuple):
    films: Floats  # what rating each film adds to a profile
    content: Floats  # and each content feature
    out: Floats  # from a profile to each film's score


def build_model(
    dataset: Dataset,
    progress: Progress = silent,
    size: ModelSize = ModelSize(),
    tuning: Tuning = TUNING,
    shown: Mask | None = None,
) -> Model:
    """`shown` marks the ratings that may enter the means on cards: by default, none of the bot's own users'."""
    progress("Counting ratings", 0)
    people, strangers = len(dataset.people), len(dataset.people) - len(dataset.members)
    all_counts = np.bincount(dataset.film, minlength=len(dataset.catalogue))
    order = np.argsort(-all_counts, kind="stable")[: np.count_nonzero(all_counts)]
    row_of = np.zeros(len(all_counts), np.int32)
    row_of[order] = np.arange(len(order))
    ratings = sparse.csr_array((dataset.stars, (dataset.person, row_of[dataset.film])), (people, len(order)))
    films, counts = [dataset.catalogue.films[position] for position in order], all_counts[order].astype(np.float32)

    def total(values: Floats) -> Floats:
        return np.bincount(ratings.indices, values, len(order)).astype(np.float32)

    base_counts = np.bincount(ratings.indices[: ratings.indptr[strangers]], minlength=len(order)).astype(np.float32)
    shown = dataset.person < strangers if shown is None else shown
    shown_rows = row_of[dataset.film[shown]]
    shown_counts = np.bincount(shown_rows, minlength=len(order)).astype(np.float32)
    shown_totals = np.bincount(shown_rows, dataset.stars[shown], len(order)).astype(np.float32)
    years = content.release_years(films)
    last_year = np.quantile(years, 0.999, weights=base_counts + 1e-6, method="inverted_cdf")
    film_content = content.ContentFeatures(
        content.genre_rows(films), years, log_share(counts, people), float(last_year)
    ).of(np.arange(len(films)))
    like_rates = (total(ratings.data >= LIKED) + 1) / (counts + 2)
    described = min(size.described, max(int(np.count_nonzero(counts >= 2)), min(len(order), 500)))
    scored = min(size.scored, max(int(np.count_nonzero(counts >= 8)), min(described, 2_000)))
    share = tuning.seen_as_liked
    # Part "liked it" and part "saw it, and most who do like it": the same on average, with less noise.
    likes = _with(ratings, (1 - share) * (ratings.data >= LIKED) + share * like_rates[ratings.indices])[:, :scored]

    progress("Learning what goes with a few ratings", 0.1)
    few = _regression(tuning.short_profile, ratings, film_content, likes, described, size.rank)
    progress("Learning what goes with many", 0.4)
    many = _regression(tuning.long_profile, ratings, film_content, likes, described, size.rank)
    progress("Learning to predict stars", 0.65)
    overall_mean = ratings.data.mean(dtype=np.float64)
    biases, residuals = _biases(ratings, overall_mean, tuning)
    star_films = _star_vectors(_with(ratings, residuals)[:, :described], size.rank, tuning)

    progress("Choosing the panel", 0.95)
    viewers, members = _sample(0, strangers, size.viewers), _sample(strangers, people, size.members)
    panel = ratings[np.concatenate([viewers, members])].tocsc()
    return Model(
        film_ids=np.array([film.id for film in films]),
        counts=counts,
        base_counts=base_counts,
        shown_counts=shown_counts,
        means=shown_totals / np.maximum(shown_counts, 1),
        like_rates=like_rates,
        biases=biases,
        people=np.array(people),
        overall_mean=np.array(overall_mean),
        last_year=np.array(last_year),
        few_films=few.films,
        few_traits=few.content,
        few_out=few.out,
        many_films=many.films,
        many_traits=many.content,
        many_out=many.out,
        liking=np.asarray(likes.mean(axis=0), np.float32),
        star_films=star_films,
        panel_starts=panel.indptr,
        panel_people=panel.indices.astype(np.int32),
        panel_stars=panel.data,
        viewer_names=arrays.from_lines(" ".join(dataset.people[row].split()) for row in viewers),
        members=np.array([dataset.members[row - strangers] for row in members], np.int64),
    )


def _regression(
    params: RidgeParams,
    ratings: sparse.csr_array,
    film_content: Floats,
    likes: sparse.csr_array,
    described: int,
    rank: int,
) -> _Regression:
    """Ridge regression of likes on profiles, within the profiles' main directions."""
    lengths = np.diff(ratings.indptr)
    shrink = (np.maximum(lengths, 1) ** -params.length_exponent).astype(np.float32)
    each = np.repeat(shrink, lengths)
    exposure = np.bincount(ratings.indices, each / shrink.mean(), ratings.shape[1]) * (NOMINAL_PEOPLE / len(lengths))
    film_scale = (((exposure + params.idf_prior) / NOMINAL_RATERS) ** -params.idf_exponent).astype(np.float32)
    content_scale = ((exposure @ film_content**2 + CONTENT_IDF_PRIOR) / NOMINAL_RATERS) ** -params.idf_exponent
    widths = [part.stop - part.start for part in (content.GENRE, content.ERA, content.YEAR, content.POPULARITY)]
    weights = [
        np.repeat([params.genre_weight, params.era_weight, params.year_weight, params.popularity_weight], widths),
        content.taste_weights(params.genre_opinion_weight, params.era_opinion_weight),
    ]
    scales = np.concatenate([weights[0] * content_scale, weights[1] * content_scale[content.TASTE]], dtype=np.float32)

    watched = _with(ratings, strength(params, ratings.data) * each)
    opinions = _with(ratings, (ratings.data - np.repeat(own_mean(ratings.sum(axis=1), lengths), lengths)) * each)
    by_content = np.hstack([watched @ film_content, opinions @ film_content[:, content.TASTE]]) * scales
    by_film = _with(ratings, watched.data * film_scale[ratings.indices])[:, :described]

    def project(directions: Floats) -> Floats:
        return np.asarray(by_film @ directions[:described] + by_content @ directions[described:])

    def gram(directions: Floats) -> Floats:
        profiles = project(directions)
        return np.vstack([by_film.T @ profiles, by_content.T @ profiles])

    variances, directions = _main_directions(gram, described + len(scales), min(rank, len(lengths)))
    ridge = (by_film.data**2).sum(dtype=np.float64) * (params.ridge + params.ridge_for_few_people / len(lengths))
    profiles = project(directions)
    fitted = likes.T @ profiles - params.centring * np.outer(likes.mean(axis=0), profiles.sum(axis=0))
    return _Regression(
        directions[:described] * film_scale[:described, None],
        directions[described:] * scales[:, None],
        np.asarray(fitted / (variances + ridge), np.float32),
    )


def _biases(ratings: sparse.csr_array, overall_mean: float, tuning: Tuning) -> tuple[Floats, Floats]:
    """How far above the mean each film is rated, allowing for who rated it, and what that leaves unexplained."""
    lengths, counts = np.diff(ratings.indptr), np.bincount(ratings.indices)
    above, film = (ratings.data - overall_mean).astype(np.float32), np.zeros(len(counts), np.float32)
    for _ in range(5):
        person = _with(ratings, above - film[ratings.indices]).sum(axis=1) / (lengths + tuning.person_bias_prior)
        personal = above - np.repeat(person.astype(np.float32), lengths)
        film = (np.bincount(ratings.indices, personal) / (counts + tuning.film_bias_prior)).astype(np.float32)
    return film, personal - film[ratings.indices]


def _star_vectors(residuals: sparse.csr_array, rank: int, tuning: Tuning) -> Floats:
    """Films are alike if the same people saw them, and if the same people liked them more than expected."""
    film, width = residuals.indices, residuals.shape[1]
    tastes = _with(
        residuals,
        tuning.taste_weight * residuals.data / np.sqrt(np.bincount(film, residuals.data**2, width) + 10)[film],
    )
    audiences = _with(residuals, (tuning.audience_weight / np.sqrt(np.bincount(film, minlength=width) + 3))[film])

    def gram(directions: Floats) -> Floats:
        return np.asarray(tastes.T @ (tastes @ directions) + audiences.T @ (audiences @ directions))

    variances, directions = _main_directions(gram, width, min(rank, 2 * residuals.shape[0]))
    return directions * np.sqrt(variances)


def _main_directions(gram: Callable[[Floats], Floats], width: int, rank: int) -> tuple[Floats, Floats]:
    """The leading eigenvalues and vectors of a matrix that is known only by its products: subspace iteration."""
    basis = np.random.default_rng(0).standard_normal((width, min(width, rank + SPARE_DIRECTIONS)), np.float32)
    for _ in range(POWER_STEPS - 1):  # LU keeps the same span as QR does, at a fraction of the cost
        basis = linalg.lu(gram(basis), permute_l=True)[0]
    basis = linalg.qr(gram(basis), mode="economic")[0]
    values, vectors = np.linalg.eigh(basis.T @ gram(basis))
    return values[::-1][:rank].clip(0), basis @ vectors[:, ::-1][:, :rank]


def _with(pattern: sparse.csr_array, values: Floats) -> sparse.csr_array:
    return sparse.csr_array((values.astype(np.float32, copy=False), pattern.indices, pattern.indptr), pattern.shape)


def _sample(start: int, stop: int, most: int) -> Ints:
    return np.sort(np.random.default_rng(0).permutation(np.arange(start, stop))[:most])
