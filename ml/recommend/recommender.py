"""The one face of the model, for chat and command line alike."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from data import arrays
from data.arrays import Ints, Mask
from data.catalogue import Catalogue
from data.films import Film, FilmId
from data.library import Profile
from data.wishes import ANYTHING, Wish
from ml.recommend import listing
from ml.recommend.model import DISLIKED, LIKED, NEUTRAL, Model
from ml.recommend.neighbours import Likeness, textbook_list
from ml.recommend.quiz import Examiner
from ml.recommend.results import Method, Neighbour, Pick, Prediction, Reason
from ml.recommend.signals import Crowd, Evidence
from ml.recommend.space import Space
from ml.vectors import top

FAME_DISCOUNT = 0.45  # in chat, a famous film must suit a person better to earn its place


class Recommender:
    """Never changes. A person's current ratings come with each request, so a new rating counts at once."""

    def __init__(self, model: Model, catalogue: Catalogue) -> None:
        self.space = Space(model, catalogue)
        self.crowd = Crowd(self.space)

    def evidence(self, profile: Profile) -> Evidence:
        return Evidence(self.space, self.crowd, self.space.rated(profile), profile.member)

    def recommend(
        self, profile: Profile, *, limit: int, wish: Wish = ANYTHING, skip: Iterable[FilmId] = (), varied: bool = True
    ) -> list[Pick]:
        """Unseen films, best first. A `varied` list has one film a series, and no sequel to an unseen film."""
        space, evidence = self.space, self.evidence(profile)
        watched, like = np.concatenate([evidence.rated.rows, space.rows(profile.seen)]), space.rows(wish.like)
        allowed = space.fitting(wish)
        allowed[np.concatenate([watched, like, space.rows(profile.dismissed), space.rows(skip)])] = False
        if wish.from_watchlist:
            allowed &= space.mask(space.rows(profile.watchlist))
        elif varied:
            allowed[space.rows(profile.watchlist)] = False
            allowed &= space.can_start(np.concatenate([watched, like]))
        chosen = self.shortlist(evidence, allowed, wish, limit, varied=varied)
        rows = np.array(list(chosen), np.intp)
        reasons = self._reasons(evidence, rows, wish)
        return [
            Pick(space.films[row], chosen[row], stars, *reason)
            for row, stars, reason in zip(chosen, evidence.stars.expected(rows).tolist(), reasons, strict=True)
        ]

    def shortlist(self, evidence: Evidence, allowed: Mask, wish: Wish, limit: int, *, varied: bool) -> dict[int, float]:
        """The rows and scores of the best films among those allowed."""
        if len(like := self.space.rows(wish.like)):
            order = listing.resembling_for(evidence, like, allowed, limit)
        else:
            narrowed = bool(wish.first_year or wish.language or wish.from_watchlist)
            order = listing.everything(
                evidence, allowed, limit, narrowed=narrowed, fame_discount=FAME_DISCOUNT * varied
            )
        chosen: dict[int, float] = {}
        series_shown = set()
        for row, score in order:
            series = self.space.series[row]
            if row in chosen or (varied and series >= 0 and series in series_shown):
                continue
            series_shown.add(series)
            # Scores from different sources are not comparable, so keep them in the list's own order.
            chosen[row] = min(score, next(reversed(chosen.values()), score))
            if len(chosen) == limit:
                break
        return chosen

    def predict(self, profile: Profile, film_ids: Sequence[FilmId]) -> list[Prediction]:
        stars, rows = self.evidence(profile).stars, self.space.rows(film_ids)
        known = map(Prediction, stars.expected(rows).tolist(), stars.spread(rows).tolist())
        unknown = Prediction(stars.expected_of_unknown(), 1.0)
        return [next(known) if film_id in self.space.row_of else unknown for film_id in film_ids]

    def crowd_rating(self, film_id: FilmId) -> tuple[float, int] | None:
        """The mean and number of a film's ratings, unless they are few enough to give one of the bot's users away."""
        model, row = self.space.model, self.space.row_of.get(film_id)
        if (
            row is None
            or row >= len(model.counts)
            or (model.counts[row] < 5 and model.base_counts[row] < model.counts[row])
        ):
            return None
        return float(model.means[row]), int(model.counts[row])

    def alike(self, film_id: FilmId, *, limit: int) -> list[Film]:
        like = self.space.rows([film_id])
        if not len(like) or not (self.space.films[like[0]].genres or self.space.counts[like[0]] > 1):
            return []
        rows, _ = listing.resembling(self.space, like, self.space.is_film & ~self.space.mask(like), limit)
        return [self.space.films[row] for row in rows]

    def causes(self, profile: Profile, film_id: FilmId, *, limit: int) -> list[Film]:
        """The person's liked films that add most to this one's score."""
        evidence, rows = self.evidence(profile), self.space.rows([film_id])
        if not len(rows):
            return []
        return [
            self.space.films[evidence.rated.rows[place]] for place in top(self._credit(evidence, rows)[:, 0], limit)
        ]

    def neighbours(
        self, profile: Profile, *, method: Method, limit: int, film: FilmId | None = None
    ) -> list[Neighbour]:
        """The closest of the anonymous viewers, never the bot's own users; with `film`, of those who rated it."""
        evidence = self.evidence(profile)
        likeness = evidence.likeness(method)
        # Ranked by score among those with enough in common for it to mean something.
        enough = likeness.shared >= min(max(3, len(evidence.rated.rows) * 2 // 3), 15, likeness.shared.max())
        order = likeness.trusted if film is not None else (likeness.scores + 1e-6 * likeness.shared) * enough
        return self._described(evidence, likeness, order, film, limit)

    def textbook(self, profile: Profile, method: Method, *, limit: int) -> tuple[list[Pick], list[Neighbour]]:
        """The textbook's list over the anonymous viewers, and the heaviest weights behind its first film."""
        evidence = self.evidence(profile)
        likeness = evidence.likeness(method)
        likeness.scores[self.crowd.viewers :] = 0
        rows, scores = textbook_list(self.crowd.panel, evidence.rated, likeness.scores)
        unseen = self.space.is_film[rows] & ~np.isin(rows, self.space.rows(profile.seen | profile.dismissed))
        best = zip(rows[unseen][:limit], scores[unseen][:limit].tolist(), strict=True)
        picks = [Pick(self.space.films[row], score, score, Reason.NEIGHBOURS) for row, score in best]
        return picks, self._described(evidence, likeness, likeness.scores, picks[0].film.id, limit) if picks else []

    def quiz(
        self, profiles: Sequence[Profile], *, unseen: Iterable[FilmId] = (), asked: Iterable[FilmId] = ()
    ) -> Film | None:
        """The film that is most worth asking these people about."""
        space, unseen_rows = self.space, self.space.rows(unseen)
        worth, fresh_for = 0, np.zeros(len(space.films), int)
        for profile in profiles:
            rated, seen = space.rated(profile), space.rows(profile.seen)
            is_new = ~space.mask(np.concatenate([rated.rows, space.rows(profile.watchlist | profile.dismissed)]))
            own = self._examiner.worth(rated, seen, unseen_rows)
            worth, fresh_for = worth + own / own.max() * is_new[: len(own)], fresh_for + is_new
        scores = np.exp(space.log_fame) * 1e-6  # once the pool runs out, the best known of the rest
        scores[: np.size(worth)] += worth
        scores[~space.is_film | (fresh_for == 0) | space.mask(unseen_rows) | space.mask(space.rows(asked))] = -np.inf
        return next((space.films[row] for row in top(scores, 1)), None)

    def _reasons(self, evidence: Evidence, rows: Ints, wish: Wish) -> list[tuple[Reason, Film | None]]:
        space, (rated, stars) = self.space, evidence.rated
        if wish.from_watchlist:
            return [(Reason.WATCHLIST, None)] * len(rows)
        if len(like := space.rows(wish.like)):
            return [(Reason.LIKE, space.films[like[closest]]) for closest in space.likeness(rows, like).argmax(axis=1)]
        reasons: list[tuple[Reason, Film | None]] = []
        for row, credit in zip(rows, self._credit(evidence, rows).T, strict=True):
            if np.isfinite(credit).any():
                reasons.append((Reason.LOVED, space.films[rated[credit.argmax()]]))
            elif space.counts[row] < 2:
                reasons.append((Reason.GENRE, None))
            elif len(stars):
                reasons.append((Reason.NEIGHBOURS if stars.max() > DISLIKED else Reason.UNLIKE, None))
            else:
                reasons.append((Reason.POPULAR, None))
        return reasons

    def _credit(self, evidence: Evidence, rows: Ints) -> arrays.Floats:
        """Contributions, with minus infinity for those that are negative or from a film that was not liked."""
        credit = evidence.contributions(rows)
        return np.where((credit > 0) & (evidence.rated.stars >= NEUTRAL)[:, None], credit, -np.inf)

    def _described(
        self, evidence: Evidence, likeness: Likeness, order: arrays.Floats, film: FilmId | None, limit: int
    ) -> list[Neighbour]:
        panel, given = self.crowd.panel, np.zeros(self.crowd.panel.size)
        if film is not None:
            _, people, stars = panel.ratings_of(self.space.rows([film]))
            given[people] = stars
        eligible = (order > 0) & (likeness.scores > 0) & ((given > 0) | (film is None))
        described = []
        for person in top(np.where(eligible, order, -np.inf)[: self.crowd.viewers], limit):
            theirs = panel.ratings_by(person)
            new = (theirs.stars >= LIKED) & ~np.isin(theirs.rows, evidence.rated.rows)
            loved = tuple(
                self.space.films[row] for row in theirs.rows[new][np.argsort(-theirs.stars[new], kind="stable")[:3]]
            )
            score, shared = float(likeness.scores[person]), int(likeness.shared[person])
            described.append(Neighbour(self._viewer_names[person], score, shared, loved, float(given[person]) or None))
        return described

    @cached_property
    def _viewer_names(self) -> list[str]:
        return arrays.to_lines(self.space.model.viewer_names)

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self.crowd)
