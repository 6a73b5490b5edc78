"""The evidence about one person and some films, each piece closed-form in their current ratings."""

from functools import cached_property

import numpy as np

from data.arrays import Floats, Ints
from ml.recommend import traits
from ml.recommend.model import FEW, LIKED, MANY, NEUTRAL, Reading, own_mean
from ml.recommend.neighbours import Likeness, Panel
from ml.recommend.results import Method
from ml.recommend.space import Rated, Space
from ml.recommend.stars import Stars
from ml.vectors import softmax

TWIN_FILMS = 40  # of a long profile, this many are enough to find its twins
FEATURES = 25
EXPECTED_STARS = 8  # its column among them
_PARTS = np.stack(
    [np.eye(traits.WIDTH, dtype=np.float32)[part].sum(axis=0) for part in (traits.GENRE, traits.YEAR, traits.FAME)], 1
)


class Crowd:
    """The panel, arranged for quick answers."""

    def __init__(self, space: Space) -> None:
        model = space.model
        self.viewers = int(np.count_nonzero(model.viewer_names == ord("\n")))
        self.panel = panel = Panel(
            model.panel_starts, model.panel_people, model.panel_stars, self.viewers + len(model.members)
        )
        self.seat_of = {member: seat for seat, member in enumerate(model.members.tolist(), self.viewers)}
        self.half_stars = panel.table(len(model.liking))
        self.lengths = np.maximum(panel.lengths, 1).astype(np.float32)
        # How much more than most each person watches each genre and era.
        usual = np.exp(space.log_fame[: len(self.half_stars)])
        self.habits = usual @ space.traits[: len(usual)] / usual.sum() + 1e-3  # the average rating's traits
        taste_traits, average = space.traits[: len(usual), traits.TASTE], self.habits[traits.TASTE]
        watched = (self.half_stars > 0).astype(np.float32)
        self.leanings = (taste_traits.T @ watched + 5 * average[:, None]) / (watched.sum(axis=0) + 5) / average[:, None]
        self.total_fame = float(np.exp(space.log_fame[: panel.films]).sum())


class Evidence:
    def __init__(self, space: Space, crowd: Crowd, rated: Rated, member: int | None = None) -> None:
        self.space, self.crowd, self.rated, self._seat = space, crowd, rated, crowd.seat_of.get(member or 0)
        self.mean = float(own_mean(rated.stars.sum(), len(rated.rows)))
        self._traits = space.traits[rated.rows]

    @cached_property
    def stars(self) -> Stars:
        return Stars(self.space, self.rated)

    @cached_property
    def few(self) -> Floats:
        model = self.space.model
        return self._scores(FEW, model.few_films, model.few_traits, model.few_out)

    @cached_property
    def many(self) -> Floats:
        model = self.space.model
        return self._scores(MANY, model.many_films, model.many_traits, model.many_out)

    @cached_property
    def blend(self) -> Floats:
        """Good enough to choose candidates by, for each film that the regressions can score."""
        experience = len(self.rated.rows) / (len(self.rated.rows) + 15)
        return np.asarray((1 - experience) * self.few + experience * self.many)

    def contributions(self, rows: Ints) -> Floats:
        """What each rating adds to each film's score in the regression for many ratings: ratings by films."""
        model, (rated, stars) = self.space.model, self.rated
        outputs = self.space.vectors(model.many_out, rows).T
        by_trait = model.many_traits @ outputs
        watching = self.space.vectors(model.many_films, rated) @ outputs + self._traits @ by_trait[: traits.WIDTH]
        opinion = self._traits[:, traits.TASTE] @ by_trait[traits.WIDTH :]
        return np.asarray(MANY.strength(stars)[:, None] * watching + (stars - self.mean)[:, None] * opinion)

    @cached_property
    def _shared_ratings(self) -> tuple[Ints, Ints, Floats]:
        return self.crowd.panel.ratings_of(self.rated.rows)

    def likeness(self, method: Method) -> Likeness:
        likeness = self.crowd.panel.compare(self.rated, method, self._shared_ratings)
        if self._seat is not None:  # nobody is their own neighbour
            likeness.scores[self._seat] = 0
        return likeness

    @cached_property
    def twins(self) -> Floats:
        """For each person on the panel, the chance that these ratings are a sample of theirs."""
        crowd, step = self.crowd, len(self.rated.rows) // TWIN_FILMS + 1
        rows, stars, own = self.rated.rows[::step], self.rated.stars[::step], self._traits[::step]
        genres, eras = own[:, traits.GENRE], own[:, traits.ERA]
        by_genre = (genres @ crowd.leanings[traits.GENRE] + 0.01) / (genres.sum(axis=1, keepdims=True) + 0.01)
        usual = np.exp(self.space.log_fame[rows])[:, None] / crowd.total_fame
        chances = usual * (0.05 + 0.65 * by_genre * (eras @ crowd.leanings[traits.ERA]))
        which, people, theirs = self._shared_ratings if step == 1 else crowd.panel.ratings_of(rows)
        chances[which, people] += 0.3 / crowd.lengths[people]
        agreement = np.bincount(people, (stars - self.mean)[which] * (theirs - NEUTRAL), crowd.panel.size)
        fit = (np.log(chances).sum(axis=0) + 0.3 * agreement) / max(len(rows), 1) ** 0.4
        if self._seat is not None and len(fit) > 1:
            fit[self._seat] = -np.inf
        return softmax(fit).astype(np.float32)

    def _lifts(self, film_traits: Floats) -> Floats:
        """How much more than most people this person watches films of these genres, years and fame, as logarithms."""
        usual = self.crowd.habits
        leaning = (self._traits.sum(axis=0) + 3 * usual) / (len(self._traits) + 3) / usual
        return np.asarray(np.log((film_traits @ (leaning[:, None] * _PARTS) + 0.05) / (film_traits @ _PARTS + 0.05)).T)

    def features(self, rows: Ints) -> Floats:
        """What the ranker sees of each film. `rows` are films that the regressions can score."""
        space, (rated, stars) = self.space, self.rated
        count = max(len(rated), 1)
        pearson = self.likeness(Method.PEARSON).trusted.clip(0).astype(np.float32) ** 2
        voters = np.stack([self.twins, pearson / (pearson.sum() + 1e-6)], axis=1)
        half_stars = self.crowd.half_stars[rows]
        liked = (half_stars >= 2 * LIKED).astype(np.float32) @ voters
        seen = (half_stars > 0).astype(np.float32) @ self.twins
        own, habits = space.traits[rows], self._traits.sum(axis=0) / count
        opinions = (stars - self.mean) @ self._traits[:, traits.GENRE] / (count + 5)
        dated = space.years[rated][space.years[rated] > 0].clip(None, space.model.last_year)
        years = space.years[rows]
        gaps = [(years - year) * (years > 0) for year in (dated.mean(), dated.max())] if len(dated) else [0, 0]
        in_series = space.series[rated] >= 0
        kin = space.series[rows][:, None] == space.series[rated][in_series]
        columns = [
            *self._lifts(own),
            self.few[rows], self.many[rows], np.sqrt(liked[:, 0]), np.sqrt(liked[:, 1]), np.sqrt(seen),
            self.stars.expected(rows) - NEUTRAL, space.biases[rows], space.model.like_rates[rows], space.log_fame[rows],
            own[:, traits.GENRE] @ habits[traits.GENRE], own[:, traits.GENRE] @ opinions,
            own[:, traits.ERA] @ habits[traits.ERA], np.sqrt(own[:, traits.YEAR] @ habits[traits.YEAR]),
            np.tanh(gaps[0] / 15), np.tanh(gaps[1] / 4),
            np.minimum(kin.sum(axis=1), 2), np.tanh(kin @ (stars[in_series] - 3)), space.series[rows] >= 0,
            np.log(min(count, 500)), self.mean, space.log_fame[rated].sum() / count, stars.std() if len(stars) else 0,
        ]  # fmt: skip
        features = np.empty((FEATURES, len(rows)), np.float32)
        for feature, column in zip(features, columns, strict=True):
            feature[:] = column
        return features.T

    def _scores(self, reading: Reading, film_vectors: Floats, trait_vectors: Floats, outputs: Floats) -> Floats:
        rows, stars = self.rated
        strength = reading.strength(stars)
        by_trait = np.concatenate([strength @ self._traits, (stars - self.mean) @ self._traits[:, traits.TASTE]])
        profile = strength @ self.space.vectors(film_vectors, rows) + by_trait @ trait_vectors
        scores = outputs @ (profile / max(len(rows), 1) ** reading.length_power)
        scores += reading.popularity * self.space.model.liking
        scores[rows[rows < len(scores)]] = 0
        return np.asarray(scores / max(scores.max(), 1e-6))
