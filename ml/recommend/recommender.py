"""The one face of the model, for chat and command line alike."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice

import numpy as np

from data.formats import arrays
from data.formats.cache import NO_CACHE, DerivedCache
from data.types.catalogue import Catalogue
from data.types.entries import Profile
from data.types.films import Film, FilmId
from data.types.query import ANYTHING, FilmQuery
from ml.recommend import ranking
from ml.recommend.eligibility import allowed_for, one_a_series, unseen_by, wants_variety
from ml.recommend.item_index import ItemIndex, Rated
from ml.recommend.model import LIKED, Model
from ml.recommend.neighbours import Similarity, textbook_list
from ml.recommend.quiz import Quiz
from ml.recommend.reasons import Explainer
from ml.recommend.relevance import adjustments
from ml.recommend.results import Evidence, Method, Neighbour, Prediction, Reason, Recommendation
from ml.recommend.similarity import avoided, most_similar
from ml.recommend.tuning import TUNING, Tuning
from ml.recommend.user_features import UserFeatures, UserSample
from ml.vectors import top

LONGEST_PROFILE = 1_000  # of a longer one, a sample tells as much, and keeps the cost of a list level
# The next page, or a refined wish, reuses the working for a long profile. Each takes a few megabytes.
REUSED_FROM, PROFILES_KEPT = 200, 4


class Recommender:
    """Never changes. A person's current ratings come with each request, so a new rating counts at once."""

    def __init__(
        self, model: Model, catalogue: Catalogue, tuning: Tuning = TUNING, cache: DerivedCache = NO_CACHE
    ) -> None:
        self.items = ItemIndex(model, catalogue, tuning, cache)
        self.sample = UserSample(self.items)
        self.explainer = Explainer(self.items, self.sample)
        self._kept_features = lru_cache(PROFILES_KEPT)(partial(_features_from_bytes, self.items, self.sample))

    def user_features(self, profile: Profile | UserFeatures, *, most: int = LONGEST_PROFILE) -> UserFeatures:
        """Pass the result in place of a profile, and several questions about one person share their working."""
        if isinstance(profile, UserFeatures):
            return profile
        return UserFeatures(
            self.items, self.sample, self.items.rated(profile, most=min(most, LONGEST_PROFILE)), profile.member
        )

    def recommend(
        self,
        profile: Profile,
        *,
        limit: int,
        query: FilmQuery = ANYTHING,
        skip: Iterable[FilmId] = (),
        rested: Iterable[FilmId] = (),
        varied: bool = True,
        seed: int = 0,
    ) -> list[Recommendation]:
        """Unseen films, best first. `rested` films were offered lately, and give way to others nearly as good.

        A `varied` list has one film a series and no sequel to an unseen film, and favours the famous a little less.
        """
        items, user = self.items, self._features_for_list(profile)
        varied = varied and wants_variety(query)
        allowed = allowed_for(items, profile, query, varied=varied) & ~avoided(items, query)
        allowed[items.rows(skip)] = False
        relevance = adjustments([user], profile, query, varied=varied, seed=seed)
        relevance[items.rows(rested)] -= items.tuning.ranking.rest
        kinds = [allowed & films for films in items.constraints.genre_choices(query)] or [allowed]
        score_of = ranking.rank_in_turns(user, kinds, limit, relevance)
        order = unseen_by([profile], items, score_of)
        chosen = np.fromiter(islice(one_a_series(items, order) if varied else order, limit), np.intp)
        details = zip(
            chosen.tolist(),
            user.stars.expected(chosen).tolist(),
            self.explainer.for_list(user.rated, chosen, query),
            strict=True,
        )
        return [Recommendation(items.films[row], score_of[row], stars, *reason) for row, stars, reason in details]

    def count_fitting(self, profile: Profile, query: FilmQuery) -> int:
        return int(np.count_nonzero(allowed_for(self.items, profile, query, varied=False)))

    def predict(self, profile: Profile | UserFeatures, film_ids: Sequence[FilmId]) -> list[Prediction]:
        stars, rows = self.user_features(profile).stars, self.items.rows(film_ids)
        known = map(Prediction, stars.expected(rows).tolist(), stars.spread(rows).tolist())
        unknown = Prediction(stars.expected_of_unknown(), 1.0)
        return [next(known) if film_id in self.items.row_of else unknown for film_id in film_ids]

    def crowd_rating(self, film_id: FilmId) -> tuple[float, int] | None:
        """The mean and number of a film's ratings. The bot's own users' count only in whole batches."""
        model, row = self.items.model, self.items.row_of.get(film_id)
        if row is None or row >= len(model.counts) or not model.shown_counts[row]:
            return None
        return float(model.means[row]), int(model.shown_counts[row])

    def alike(self, film_id: FilmId, *, limit: int, query: FilmQuery = ANYTHING) -> list[Film]:
        row = self.items.row_of.get(film_id)
        return [] if row is None else [self.items.films[other] for other in most_similar(self.items, row, limit, query)]

    def evidence(self, profile: Profile | UserFeatures, film_id: FilmId, *, limit: int) -> list[Evidence]:
        """What ties this film to those that the person liked."""
        row = self.items.row_of.get(film_id)
        return [] if row is None else self.explainer.for_film(self.user_features(profile).rated, row, limit)

    def neighbours(
        self, profile: Profile | UserFeatures, *, method: Method, limit: int, film: FilmId | None = None
    ) -> list[Neighbour]:
        """The closest of the anonymous viewers, never the bot's own users; with `film`, of those who rated it."""
        user = self._whole(profile) if isinstance(profile, Profile) else profile
        similarity = user.similarity(method)
        # Ranked by score among those with enough in common for it to mean something.
        enough = similarity.shared >= min(max(3, len(user.rated.rows) * 2 // 3), 15, similarity.shared.max())
        order = similarity.trusted if film is not None else (similarity.scores + 1e-6 * similarity.shared) * enough
        return self._described(user, similarity, order, film, limit)

    def textbook(
        self, profile: Profile, method: Method, *, limit: int, query: FilmQuery = ANYTHING
    ) -> tuple[list[Recommendation], list[Neighbour]]:
        """The textbook's list over the anonymous viewers, and the heaviest weights behind its first film."""
        user = self._whole(profile)
        similarity = user.similarity(method)
        similarity.scores[self.sample.viewers :] = 0
        rows, scores = textbook_list(self.sample.panel, user.rated, similarity.scores)
        unseen = (
            self.items.is_film[rows]
            & self.items.constraints.fitting(query)[rows]
            & ~self.items.mask(self.items.rows([*profile.ratings, *profile.seen, *profile.dismissed]))[rows]
        )
        best = zip(rows[unseen][:limit], scores[unseen][:limit].tolist(), strict=True)
        picks = [Recommendation(self.items.films[row], score, score, Reason.NEIGHBOURS) for row, score in best]
        return picks, self._described(user, similarity, similarity.scores, picks[0].film.id, limit) if picks else []

    @cached_property
    def quiz(self) -> Quiz:
        return Quiz(self.items)

    def _whole(self, profile: Profile) -> UserFeatures:
        """The textbook methods are exact, so they take no sample of a long profile."""
        return UserFeatures(self.items, self.sample, self.items.rated(profile), profile.member)

    def _features_for_list(self, profile: Profile) -> UserFeatures:
        if len(profile.ratings) < REUSED_FROM:
            return self.user_features(profile)
        rows, stars = self.items.rated(profile, most=LONGEST_PROFILE)
        member = profile.member if profile.member in self.sample.position_of else None
        return self._kept_features(rows.tobytes(), stars.tobytes(), member)

    def _described(
        self, user: UserFeatures, similarity: Similarity, order: arrays.Floats, film: FilmId | None, limit: int
    ) -> list[Neighbour]:
        panel, given = self.sample.panel, np.zeros(self.sample.panel.size)
        if film is not None:
            _, people, stars = panel.ratings_of(self.items.rows([film]))
            given[people] = stars
        eligible = (order > 0) & (similarity.scores > 0) & ((given > 0) | (film is None))
        described = []
        for person in top(np.where(eligible, order, -np.inf)[: self.sample.viewers], limit):
            theirs = panel.ratings_by(person)
            new = (theirs.stars >= LIKED) & ~np.isin(theirs.rows, user.rated.rows)
            loved = tuple(
                self.items.films[row] for row in theirs.rows[new][np.argsort(-theirs.stars[new], kind="stable")[:3]]
            )
            score, shared = float(similarity.scores[person]), int(similarity.shared[person])
            described.append(Neighbour(self._viewer_names[person], score, shared, loved, float(given[person]) or None))
        return described

    @cached_property
    def _viewer_names(self) -> list[str]:
        return arrays.to_lines(self.items.model.viewer_names)


def _features_from_bytes(
    items: ItemIndex, sample: UserSample, rows: bytes, stars: bytes, member: int | None
) -> UserFeatures:
    """Bytes, unlike arrays, can be a cache's key."""
    return UserFeatures(items, sample, Rated(np.frombuffer(rows, np.intp), np.frombuffer(stars, np.float32)), member)
