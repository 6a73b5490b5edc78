"""The evidence about one person and some films, each piece closed-form in their current ratings."""

import math

import numpy as np

from data.formats.arrays import Floats, Ints, ScaledRows
from data.types.lazy import lazy_property
from ml.recommend import content
from ml.recommend.item_index import ItemIndex, Rated
from ml.recommend.model import DISLIKED, LIKED, NEUTRAL, own_mean, strength
from ml.recommend.neighbours import Panel, Similarity
from ml.recommend.note_features import NoteFeatures
from ml.recommend.ranker import Features
from ml.recommend.rating_predictor import RatingPredictor
from ml.recommend.results import Method
from ml.recommend.tuning import RidgeParams
from ml.vectors import softmax

POSTERIOR_FILMS = 40  # of a long profile, this many are enough for the posterior
_PARTS = np.stack(
    [
        np.eye(content.WIDTH, dtype=np.float32)[part].sum(axis=0)
        for part in (content.GENRE, content.YEAR, content.POPULARITY)
    ],
    1,
)
BLOCK = 256  # films


class UserSample:
    """The panel, arranged for quick answers."""

    def __init__(self, items: ItemIndex) -> None:
        model = items.model
        self.viewers = int(np.count_nonzero(model.viewer_names == ord("\n")))
        self.panel = panel = Panel(
            model.panel_starts, model.panel_people, model.panel_stars, self.viewers + len(model.members)
        )
        self.position_of = {member: position for position, member in enumerate(model.members.tolist(), self.viewers)}
        self.half_stars = panel.table(len(model.liking))
        self.lengths = np.maximum(panel.lengths, 1).astype(np.float32)
        # How much more than most each person watches each genre and era.
        usual = np.exp(items.log_popularity[: len(self.half_stars)])
        film_content = items.content.of(np.arange(len(usual)))
        self.habits = usual @ film_content / usual.sum() + 1e-3  # the average rating's content features
        taste_content, average = film_content[:, content.TASTE], self.habits[content.TASTE]
        # In blocks, because the whole table as floats would be the largest thing that a switch of model allocates.
        blocks = (slice(start, start + BLOCK) for start in range(0, len(usual), BLOCK))
        watched = sum(taste_content[rows].T @ (self.half_stars[rows] > 0).astype(np.float32) for rows in blocks)
        lengths = np.count_nonzero(self.half_stars, axis=0).astype(np.float32)
        self.leanings = (watched + 5 * average[:, None]) / (lengths + 5) / average[:, None]
        self.total_popularity = float(np.exp(items.log_popularity[: panel.films]).sum())


class UserFeatures:
    def __init__(self, items: ItemIndex, sample: UserSample, rated: Rated, member: int | None = None) -> None:
        self.items, self.sample, self.rated, self._position = items, sample, rated, sample.position_of.get(member or 0)
        self.mean = float(own_mean(rated.stars.sum(), len(rated.rows)))
        self._content = items.content.of(rated.rows)
        self.notes = NoteFeatures(items, items.notes, rated) if items.notes else None

    @lazy_property
    def stars(self) -> RatingPredictor:
        return RatingPredictor(self.items, self.rated)

    @lazy_property
    def few(self) -> Floats:
        model = self.items.model
        return self._scores(self.items.tuning.short_profile, model.few_films, model.few_traits, model.few_out)

    @lazy_property
    def many(self) -> Floats:
        model = self.items.model
        return self._scores(self.items.tuning.long_profile, model.many_films, model.many_traits, model.many_out)

    @lazy_property
    def blend(self) -> Floats:
        """Good enough to choose candidates by, for each film that the regressions can score."""
        experience = len(self.rated.rows) / (len(self.rated.rows) + self.items.tuning.long_from)
        return np.asarray((1 - experience) * self.few + experience * self.many)

    @lazy_property
    def by_ratings(self) -> Floats:
        """`blend` for every film. Those that it cannot score come last, the best liked first."""
        scores = 0.01 * self.items.log_liking
        if (self.rated.stars > DISLIKED).any():
            scores -= 1
            scores[: len(self.blend)] = self.blend
        return scores

    @lazy_property
    def _shared_ratings(self) -> tuple[Ints, Ints, Floats]:
        return self.sample.panel.ratings_of(self.rated.rows)

    def similarity(self, method: Method) -> Similarity:
        similarity = self.sample.panel.compare(self.rated, method, self._shared_ratings)
        if self._position is not None:  # nobody is their own neighbour
            similarity.scores[self._position] = 0
        return similarity

    @lazy_property
    def user_posterior(self) -> Floats:
        """For each person on the panel, the chance that these ratings are a sample of theirs."""
        sample, step = self.sample, len(self.rated.rows) // POSTERIOR_FILMS + 1
        rows, stars, own = self.rated.rows[::step], self.rated.stars[::step], self._content[::step]
        params = self.items.tuning.posterior
        genres, eras = own[:, content.GENRE], own[:, content.ERA]
        by_genre = (genres @ sample.leanings[content.GENRE] + 0.01) / (genres.sum(axis=1, keepdims=True) + 0.01)
        usual = np.exp(self.items.log_popularity[rows])[:, None] / sample.total_popularity
        chances = usual * (params.by_popularity + params.by_content * by_genre * (eras @ sample.leanings[content.ERA]))
        which, people, theirs = self._shared_ratings if step == 1 else sample.panel.ratings_of(rows)
        chances[which, people] += params.by_their_films / sample.lengths[people]
        agreement = np.bincount(people, (stars - self.mean)[which] * (theirs - NEUTRAL), sample.panel.size)
        fit = (np.log(chances).sum(axis=0) + params.agreement * agreement) / max(len(rows), 1) ** params.tempering
        if self._position is not None and len(fit) > 1:
            fit[self._position] = -np.inf
        return softmax(fit).astype(np.float32)

    @lazy_property
    def _voters(self) -> Floats:
        """Two weights for each person on the panel: by the posterior, and by Pearson score."""
        pearson = np.maximum(self.similarity(Method.PEARSON).trusted, 0).astype(np.float32) ** 2
        return np.array([self.user_posterior, pearson / (pearson.sum() + 1e-6)]).T

    def _lifts(self, film_content: Floats) -> Floats:
        """Log lift: how much more than most this person watches these genres, years and levels of popularity."""
        usual = self.sample.habits
        leaning = (self._content.sum(axis=0) + 3 * usual) / (len(self._content) + 3) / usual
        return np.asarray(
            np.log((film_content @ (leaning[:, None] * _PARTS) + 0.05) / (film_content @ _PARTS + 0.05)).T
        )

    def features(self, rows: Ints) -> Features:
        """What the ranker sees of each film."""
        items, (rated, stars) = self.items, self.rated
        count, is_scored = max(len(rated), 1), rows < len(items.model.liking)
        half_stars = items.vectors(self.sample.half_stars, rows)
        liked = (half_stars >= 2 * LIKED).astype(np.float32) @ self._voters
        seen = (half_stars > 0).astype(np.float32) @ self.user_posterior
        own, habits = items.content.of(rows), self._content.sum(axis=0) / count
        opinions = (stars - self.mean) @ self._content[:, content.GENRE] / (count + 5)
        years, rated_years = items.years[rows], items.years[rated]
        dated = np.minimum(rated_years[rated_years > 0], items.model.last_year)
        gaps = (
            [(years - year) * (years > 0) for year in (dated.sum() / len(dated), dated.max())] if len(dated) else [0, 0]
        )
        in_series = items.series[rated] >= 0
        same_series = items.series[rows][:, None] == items.series[rated][in_series]
        deviations = stars - stars.sum() / count
        genre_lift, year_lift, popularity_lift = self._lifts(own)
        return {
            "genre_lift": genre_lift,
            "year_lift": year_lift,
            "popularity_lift": popularity_lift,
            "ridge_short": self.few.take(rows, mode="clip") * is_scored,
            "ridge_long": self.many.take(rows, mode="clip") * is_scored,
            "posterior_liked": np.sqrt(liked[:, 0]),
            "pearson_liked": np.sqrt(liked[:, 1]),
            "posterior_seen": np.sqrt(seen),
            "predicted_stars": self.stars.expected(rows) - NEUTRAL,
            "bias": items.biases[rows],
            "like_rate": np.where(is_scored, items.model.like_rates.take(rows, mode="clip"), 0.5),
            "log_popularity": items.log_popularity[rows],
            "genre_match": own[:, content.GENRE] @ habits[content.GENRE],
            "genre_opinion": own[:, content.GENRE] @ opinions,
            "era_match": own[:, content.ERA] @ habits[content.ERA],
            "year_match": np.sqrt(own[:, content.YEAR] @ habits[content.YEAR]),
            "after_mean_year": np.tanh(gaps[0] / 15),
            "after_latest_year": np.tanh(gaps[1] / 4),
            "series_seen": np.minimum(same_series.sum(axis=1), 2),
            "series_opinion": np.tanh(same_series @ (stars[in_series] - 3)),
            "in_series": items.series[rows] >= 0,
            "user_log_ratings": math.log(min(count, 500)),
            "user_mean": self.mean,
            "user_popularity": items.log_popularity[rated].sum() / count,
            "user_spread": math.sqrt(deviations @ deviations / count),
            **(self.notes.features(rows) if self.notes else {}),
        }

    def _scores(
        self, params: RidgeParams, film_vectors: Floats | ScaledRows, content_vectors: Floats, outputs: Floats
    ) -> Floats:
        rows, stars = self.rated
        weights = strength(params, stars)
        by_content = np.concatenate([weights @ self._content, (stars - self.mean) @ self._content[:, content.TASTE]])
        profile = weights @ self.items.vectors(film_vectors, rows) + by_content @ content_vectors
        scores = outputs @ (profile / max(len(rows), 1) ** params.length_exponent)
        scores += params.popularity * self.items.model.liking
        scores[rows[rows < len(scores)]] = 0
        return np.asarray(scores / max(scores.max(), 1e-6))
