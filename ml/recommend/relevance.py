"""How well each film answers a wish, beyond fitting it. The result is added to the ranker's log odds."""

from collections.abc import Iterable, Sequence

import numpy as np

from data.formats.arrays import Floats
from data.types.entries import Profile
from data.types.query import ANYTHING, Facet, FilmQuery, Measure, Range, Term
from ml.recommend.item_index import ItemIndex
from ml.recommend.similarity import similarity_to
from ml.recommend.unnoted import unnoted_lift
from ml.recommend.user_features import UserFeatures
from ml.vectors import top

# What a film loses for each place that the wanted value stands from the front of its list.
# A co-production is seldom thought of as a film of its second country.
RANK_COSTS = {Facet.TAG: 0.6, Facet.AUDIENCE: 0.5, Facet.ACTOR: 0.15, Facet.COUNTRY: 6}
LIKE_WEIGHT = 12  # for a similarity of 1: enough that likeness leads, and taste orders
NEAREST, NEAREST_WEIGHT = 100, 1.0
SURPRISE_OBSCURITY, SURPRISE_NOVELTY, SURPRISE_LOT = 1.2, 0.6, 0.5
SURPRISE_FLOOR = np.log(0.04)  # rarer than this is no more of a surprise
HOME_CROWD_FLOOR = np.log(0.02)  # being less seen than this elsewhere earns a film no more
HOME_CROWD_RATINGS = 2  # the pull of what is seen where someone lives halves once they have this many ratings
# Genres are listed in no order, so a film's audiences and its number of genres tell which is its main one.
GENRE_AUDIENCES = {
    "Action": ("action", "mcu", "spy", "dc"),
    "Adventure": ("saga", "block"),
    "Animation": ("disney", "toon"),
    "Children": ("kid", "disney", "toon"),
    "Comedy": ("lol",),
    "Crime": ("crime",),
    "Drama": ("main", "oscar"),
    "Fantasy": ("saga", "ya"),
    "Horror": ("slash", "elev", "oldhor"),
    "Musical": ("musical",),
    "Mystery": ("crime",),
    "Romance": ("romcom",),
    "Sci-Fi": ("scifi",),
    "Thriller": ("crime",),
    "War": ("war",),
    "Western": ("west",),
}
MAIN_GENRE, OTHER_GENRE_COST = 1.5, 0.25
MARGINAL_GENRE_COST = 6  # for a film with nothing of the genre but its label
AUDIENCE_DECAY = 0.7  # audiences are listed likeliest first
# The ranker learnt from keen viewers. Until their ratings say otherwise, a newcomer is taken for an ordinary one.
BROAD_AUDIENCES = ("block", "lol", "romcom", "action", "slash", "disney", "kid", "main", "mcu", "retro", "girl")
CINEPHILE_AUDIENCES = ("art", "fest", "indie", "asia", "classic", "newhwd", "cult", "elev", "sad", "quirk", "ghibli")
BROAD, CINEPHILE, WIDELY_SEEN, ACCLAIM, RECENT = 1.0, 1.0, 0.5, 1.0, 1.0
RECENT_YEARS, OLD_YEARS = 15, 45  # a film is fully recent up to the first age, and not at all from the second
NEWCOMER_RATINGS = 5  # the lean to the mainstream halves at this many ratings
BEST_FIRST = 8  # for each star above the mean
POOR_FROM, POOR_COST = -0.6, 4  # stars from the mean, and the cost of each star below that
POOR_ON_PURPOSE = ("so bad it's good", "b movie", "campy")
EXPLICIT_ON_PURPOSE = ("disturbing", "sexy", "erotic thriller")
EXTREME, SEXUAL = ("disturbing", "art-house"), ("sex", "sexual violence")
ADULT, EXPLICIT_COST = 18, 2.5
HARSH, HARSH_COST = ("soldiers", "holocaust", "disturbing", "spectacle"), 2.5  # to someone who refuses violence


def adjustments(
    users: Sequence[UserFeatures], profile: Profile, query: FilmQuery, *, varied: bool, seed: int
) -> Floats:
    """All that is added to the ranker's log odds. For several users, `profile` is that of a typical one."""
    items = users[0].items
    relevance = relevance_to(items, query, profile)
    if len(users) == 1:  # a group is better served by films that are known to be good
        relevance += unnoted_lift(items, users[0].rated)
    if query.terms or query.ranges:
        relevance -= unwelcome(items, query)
    if query.surprise:
        relevance += surprise(users, seed)
    elif query.best_first:
        relevance += BEST_FIRST * items.biases
    elif varied:
        if profile.ratings:
            relevance -= items.tuning.ranking.popularity_discount * items.log_seen
        relevance += mainstream(items, query, profile)
    return relevance


def relevance_to(items: ItemIndex, query: FilmQuery, profile: Profile) -> Floats:
    relevance = np.zeros(len(items.films), np.float32)
    for term in query.terms:
        if not term.negated and term.facet in RANK_COSTS:
            relevance -= RANK_COSTS[term.facet] * items.constraints.rank_of(term)
        elif not term.negated and term.facet is Facet.GENRE and items.notes:
            audiences = [audience for genre in term.values for audience in GENRE_AUDIENCES.get(genre, ())]
            relevance += MAIN_GENRE * _made_for(items, audiences) - OTHER_GENRE_COST * items.genre_counts
            relevance -= MARGINAL_GENRE_COST * _marginality(items, term.values)
    if len(like := items.rows(query.like)):
        similarity = similarity_to(items, like)
        relevance += LIKE_WEIGHT * similarity
        if query.terms:  # what is left may be only faintly alike, and the nearest of it must still lead
            nearest = top(np.where(items.constraints.fitting(query), similarity, -np.inf), NEAREST)
            relevance[nearest] += NEAREST_WEIGHT * np.log(NEAREST / np.arange(1, len(nearest) + 1))
    if items.notes and profile.language.startswith("zh"):
        estimates, pull = items.notes.estimates, HOME_CROWD_RATINGS / (HOME_CROWD_RATINGS + len(profile.ratings))
        relevance += pull * (2 * estimates.log_seen_in_china - 0.8 * estimates.log_seen.clip(HOME_CROWD_FLOOR))
    return relevance


def unwelcome(items: ItemIndex, query: FilmQuery) -> Floats:
    """A film that fits a wish may still be a poor one, or more explicit than anyone expects without asking."""
    asked = {value for term in query.terms if not term.negated for value in term.values}
    cost = np.zeros(len(items.films), np.float32)
    if asked.isdisjoint(POOR_ON_PURPOSE):
        cost += POOR_COST * (POOR_FROM - items.biases).clip(0)
    if asked.isdisjoint((*EXPLICIT_ON_PURPOSE, *SEXUAL)) and not query.like:
        explicit = FilmQuery((Term(Facet.TAG, EXTREME), Term(Facet.TAG, SEXUAL)), (Range(Measure.AGE, low=ADULT),))
        cost += EXPLICIT_COST * items.constraints.fitting(explicit)
    if asked.isdisjoint(HARSH) and any(term.negated and "violence" in term.values for term in query.terms):
        cost += HARSH_COST * items.constraints.fitting(FilmQuery((Term(Facet.TAG, HARSH),)))
    return cost


def surprise(users: Sequence[UserFeatures], seed: int) -> Floats:
    """Toward films that are well liked, little seen and off the person's usual path; and by lot among those."""
    items = users[0].items
    usual = sum(user.notes.lift for user in users if user.notes) / len(users)
    lot = np.random.default_rng(seed).gumbel(size=len(items.films))
    obscurity = -items.log_seen.clip(SURPRISE_FLOOR)
    return np.asarray(SURPRISE_OBSCURITY * obscurity - SURPRISE_NOVELTY * usual + items.biases + SURPRISE_LOT * lot)


def mainstream(items: ItemIndex, query: FilmQuery, profile: Profile) -> Floats | float:
    """For someone with few ratings: toward widely seen, fairly recent films for a broad public.

    Without a wish, any ratings speak for themselves. Chinese speakers have their own crowd, in `relevance_to`.
    """
    is_left_to_ratings = query == ANYTHING and profile.ratings
    if not items.notes or is_left_to_ratings or query.hidden_gems or profile.language.startswith("zh"):
        return 0
    recency = np.interp(float(items.years.max()) - items.years, (RECENT_YEARS, OLD_YEARS), (1, 0))
    lean = BROAD * _made_for(items, BROAD_AUDIENCES) - CINEPHILE * _made_for(items, CINEPHILE_AUDIENCES)
    lean += WIDELY_SEEN * items.log_seen - ACCLAIM * items.biases.clip(0) + RECENT * recency
    return np.asarray(lean * NEWCOMER_RATINGS / (NEWCOMER_RATINGS + len(profile.ratings)))


def _marginality(items: ItemIndex, genres: Iterable[str]) -> Floats:
    return np.asarray(np.min([items.constraints.marginality(genre) for genre in genres], axis=0))


def _made_for(items: ItemIndex, audiences: Iterable[str]) -> Floats:
    """1 for a film whose first audience is one of these, less for a later one, and 0 for none."""
    index, fit = items.constraints.index(Facet.AUDIENCE), np.zeros(len(items.films), np.float32)
    for audience in index.rows.keys() & audiences:
        rows = index.rows[audience]
        fit[rows] = np.maximum(fit[rows], AUDIENCE_DECAY ** index.ranks[audience])
    return fit
