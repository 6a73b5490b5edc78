"""Which film to ask about next: one that the person has probably seen, and whose answer would tell us most."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from data.formats.arrays import Floats, Ints, Mask
from data.types.entries import Profile
from data.types.films import Film, FilmId
from data.types.query import ANYTHING
from ml.recommend.eligibility import unseen_by
from ml.recommend.item_index import ItemIndex
from ml.recommend.notes_index import NotesIndex
from ml.recommend.viewer_kinds import ViewerKinds
from ml.vectors import softmax, top

FULL_ANSWERS = 12  # answers are not independent, so beyond this many each counts for less
MOST_ANSWERS = 200  # of a longer library, an even sample tells as much
INFORMATION = 4.0  # what a nat about the person's kind is worth, in ratings
TASTE_VARIANCE = 0.3  # of people's tastes, against that of the films that they watch
ANSWER_VARIANCE = 0.2  # of "seen it or not", for a film worth asking about
TELLING_CAP = 8  # against a typical famous film; rarer ones would otherwise win by being odd
FAMOUS = 100
SAME_SERIES = 0.05  # what a second rating in a series is worth
SHORTLIST = 50
ENTROPY_STEP = np.log(2, dtype=np.float32) / 255  # so that each takes a byte


class Player(NamedTuple):
    profile: Profile
    unseen: Sequence[FilmId] = ()  # answered with "haven't seen"


class _TasteDoubt:
    """A Gaussian belief over a person's vector in the two-tower model. Its spread depends only on what was asked."""

    def __init__(self, notes: NotesIndex, pool: Ints) -> None:
        shares = softmax(notes.prior[pool])
        self._appeal, watched = (
            table[pool].astype(np.float32) - shares @ table[pool] for table in (notes.appeal, notes.watched)
        )
        self._prior = TASTE_VARIANCE * (watched.T * shares) @ watched
        self._importance = (self._appeal.T * shares) @ self._appeal  # how far each direction moves a list
        self._famous = top(shares, FAMOUS)

    def reduction(self, asked: Ints) -> Floats:
        """For each film of the pool, how far its answer would shrink the doubt, with 1 for a typical famous film."""
        known = ANSWER_VARIANCE * self._appeal[asked].T @ self._appeal[asked]
        spread = np.linalg.solve(np.eye(len(known), dtype=np.float32) + self._prior @ known, self._prior)
        moved = self._appeal @ spread
        gain = ((moved @ self._importance) * moved).sum(axis=1)
        gain /= 1 + ANSWER_VARIANCE * (moved * self._appeal).sum(axis=1)
        return np.asarray((gain / (gain[self._famous].mean() + 1e-12)).clip(None, TELLING_CAP))


class Quiz:
    """Keeps a posterior over kinds of viewer, in which "haven't seen" is evidence as much as a rating is."""

    def __init__(self, items: ItemIndex) -> None:
        self._items, self._askable = items, items.fitting(ANYTHING)
        self._kinds = kinds = ViewerKinds(items)
        self._entropies = np.rint(_entropy(kinds.chances(slice(None))) / ENTROPY_STEP).astype(np.uint8)
        self._taste = _TasteDoubt(items.notes, kinds.pool) if items.notes else None
        self._places = np.full(len(items.films), -1)
        self._places[kinds.pool] = np.arange(len(kinds.pool))

    def next_film(self, players: Sequence[Player], asked: Iterable[FilmId] = ()) -> Film | None:
        """The film that is most worth asking these people about. `asked` were shown to them all already."""
        items, pool = self._items, self._kinds.pool
        scores = 1e-9 * np.exp(items.log_seen)  # once the pool runs out, the best known of the rest
        is_open, passed = np.zeros(len(items.films), bool), [items.rows(asked)]
        for profile, unseen in players:
            seen, not_seen = items.rows([*profile.ratings, *profile.seen]), items.rows([*unseen, *profile.watchlist])
            not_seen, dismissed = not_seen[~items.mask(seen)[not_seen]], items.rows(profile.dismissed)
            is_new = ~items.mask(seen)
            worth = self._worth(profile, seen, np.unique(not_seen)) * is_new[pool]
            scores[pool] += worth / (worth.max(initial=0) + 1e-9)
            is_open |= is_new
            passed += [not_seen, dismissed]
        allowed = self._askable & is_open & ~self._with_their_series(np.concatenate(passed))
        best = top(np.where(allowed, scores, -np.inf), SHORTLIST).tolist()
        return next((items.films[row] for row in unseen_by([one.profile for one in players], items, best)), None)

    def _worth(self, profile: Profile, seen: Ints, unseen: Ints) -> Floats:
        """For each film of the pool: what its answer would tell of their taste, and of their kind."""
        pool = self._kinds.pool
        belief = self._posterior(profile.language, seen, unseen)
        chance = self._kinds.expected_chances(belief)
        information = (_entropy(chance) - self._expected_entropy(belief)).clip(0)
        worth = chance + information
        if self._taste:
            asked = self._places[np.concatenate([seen, unseen])]
            telling = self._taste.reduction(asked[asked >= 0][:MOST_ANSWERS])
            worth = 4 * chance**2 * (1 - chance) * telling + INFORMATION * information
        return np.asarray(np.where(self._with_their_series(seen)[pool], SAME_SERIES * worth, worth))

    def _expected_entropy(self, belief: Floats) -> Floats:
        return np.asarray(np.einsum("fk,k->f", self._entropies, ENTROPY_STEP * belief))

    def _posterior(self, language: str, seen: Ints, unseen: Ints) -> Floats:
        chances = self._kinds.chances
        yes, no = (places[places >= 0] for places in (self._places[seen], self._places[unseen]))
        yes, no = (places[:: len(places) // MOST_ANSWERS + 1] for places in (yes, no))
        fit = np.log(chances(yes)).sum(axis=0) + np.log1p(-chances(no)).sum(axis=0)
        tempering = max(1, (len(yes) + len(no)) / FULL_ANSWERS) ** 0.5
        belief = softmax(np.log(self._kinds.prior(language)) + fit / tempering)
        return np.asarray(np.where(belief > 1e-12, belief, 0), np.float32)  # subnormal numbers multiply slowly

    def _with_their_series(self, rows: Ints) -> Mask:
        series = self._items.series
        is_touched = np.zeros(series.max() + 2, bool)
        is_touched[series[rows]] = True
        is_touched[-1] = False  # the films that stand alone
        return np.asarray(is_touched[series] | self._items.mask(rows))


def _entropy(chance: Floats) -> Floats:
    return np.asarray(-chance * np.log(chance) - (1 - chance) * np.log1p(-chance))
