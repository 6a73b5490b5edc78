"""Lists for one person, and the reasons behind them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from data.types.dialogue import Card
from data.types.errors import UserError
from data.types.films import Film, FilmId
from data.types.query import ANYTHING, PEOPLE, FilmQuery, Measure, Term
from ml.nlu import refinement
from ml.nlu.intents import PlotSearch, RecommendIntent
from ml.recommend import plot_search
from ml.recommend.relaxation import relaxations
from ml.recommend.results import Evidence, Method, Neighbour, Prediction, Recommendation, Relaxation
from services import preferences
from services.account import Account

PAGE = 5
LONGEST_LIST = 200
REASONS_SHOWN = 3
FEWEST_TO_CONTINUE = 2  # films that fit both wishes


class Page(NamedTuple):
    picks: list[Recommendation]
    card: Card
    has_more: bool
    relaxed: dict[int, Relaxation]  # by the index of the first pick that needed it
    never: tuple[Term, ...]  # the lasting preferences that held


class Explanation(NamedTuple):
    crowd: tuple[float, int] | None  # mean stars, and the number of ratings
    prediction: Prediction | None
    evidence: list[Evidence]
    neighbours: list[Neighbour]


def refined(account: Account, said: RecommendIntent, last: Card | None) -> Card:
    """The list to ask for, given the one before it: a card that has no films yet."""
    shown = [film for film_id in (last.films if last else ()) if (film := account.models.catalogue.get(film_id))]
    if said.with_them:
        return Card(query=refinement.with_their_maker(said.query, shown))
    is_for_others = said.for_adults and last and refinement.childs_age(last.query)
    if last and last.query and (said.refines or said.query == ANYTHING) and not is_for_others:
        query = refinement.updated(last.query, said, shown)
        return Card(query=_with_room_for(account, said.query, query, last.films), refused=last.refused)
    query = refinement.shifted(said.query, said.shifts, shown)
    limited = refinement.for_the_same_child(last.query, said, query) if last and last.query else query
    return Card(query=limited if limited != query and _may_be_for_a_child(account, limited) else query)


def _may_be_for_a_child(account: Account, query: FilmQuery) -> bool:
    """Not if hardly any film fits the age limit, or the wish's own example is for adults."""
    examples = (film for film_id in query.like if (film := account.models.catalogue.get(film_id)))
    if any((film.details.age or 0) > refinement.TEENAGER for film in examples):
        return False
    return account.models.recommender.count_fitting(account.library.profile(), query) >= FEWEST_TO_CONTINUE


def ended_age_limit(account: Account, query: FilmQuery) -> int | None:
    """The child's age that the last list was for, if this wish has no age limit."""
    last = account.dialogue.state.thread
    is_limited = any(bounds.measure is Measure.AGE and bounds.high for bounds in query.ranges)
    return refinement.childs_age(last.query) if last and not is_limited else None


def _with_room_for(account: Account, latest: FilmQuery, both: FilmQuery, shown: tuple[FilmId, ...]) -> FilmQuery:
    """If no film fits both wishes, it is the older one that gives way."""
    wanted = [term for term in latest.terms if not term.negated and term in both.terms]
    count = partial(account.models.recommender.count_fitting, account.library.profile())
    if latest.hidden_gems and not latest.terms:
        return _with_room_for_gems(both, count)
    if not latest.terms or count(both):
        return both
    if wider := next(relaxations(both, count, kept=wanted), None):
        return wider.query if wanted else both  # a refusal is never relaxed, so the page can say what is
    refusals = tuple(term for term in both.terms if term.negated)
    alike = replace(both, terms=refusals, like=shown[: refinement.EXAMPLES])  # no film noir is in colour
    return both if wanted or not shown or any(map(both.wants, PEOPLE)) else alike


def _with_room_for_gems(both: FilmQuery, count: Callable[[FilmQuery], int]) -> FilmQuery:
    """Obscurity is usually the first thing to be relaxed, but here it is all that was asked for."""
    steps = relaxations(replace(both, hidden_gems=False), lambda query: count(replace(query, hidden_gems=True)))
    wider = chain([both], (replace(step.query, hidden_gems=True) for step in steps))
    return next((query for query in wider if count(query) >= PAGE), both)


def by_plot(account: Account, said: PlotSearch) -> list[Film]:
    return plot_search.best_matches(account.models.recommender.items, said.clues, said.refused)


def continues(account: Account, said: RecommendIntent, last: Card | None) -> bool:
    """Whether a wish that could stand alone is better read as one more condition on the last list."""
    if not last or not last.query or not refinement.continues(last.query, said):
        return False
    both = refinement.updated(last.query, said, ())
    return account.models.recommender.count_fitting(account.library.profile(), both) >= FEWEST_TO_CONTINUE


def page(account: Account, asked: Card, language: str, size: int = PAGE) -> Page:
    """Exact fits come first. If they are too few, the wish is relaxed until the page is full."""
    recommender, wish = account.models.recommender, asked.query or ANYTHING
    profile = replace(account.library.profile(), language=language)
    skip = [*asked.earlier, *asked.refused]
    latest = None if skip else account.dialogue.card(account.dialogue.state.latest_list)
    rested = (*latest.earlier, *latest.films) if latest and latest.query == wish else ()
    recommend = partial(recommender.recommend, profile, rested=rested, seed=round(1000 * account.now))
    exact = Relaxation(preferences.applied_to(account, wish))
    picks: list[Recommendation] = []
    relaxed: dict[int, Relaxation] = {}
    for step in chain([exact], relaxations(exact.query, partial(recommender.count_fitting, profile))):
        start = len(picks)
        for varied in (True, False):  # a sequel or a watchlist film that fits is better than a film that does not
            if missing := size - len(picks):
                taken = [pick.film.id for pick in picks]
                picks += recommend(limit=missing, query=step.query, skip=skip + taken, varied=varied)
        if step is not exact and len(picks) > start:
            relaxed[start] = step
        if len(picks) == size:
            break
    card = asked.model_copy(update={"films": tuple(pick.film.id for pick in picks), "query": wish})
    return Page(picks, card, has_more(card), relaxed, refinement.in_force(preferences.never(account), wish))


def has_more(card: Card) -> bool:
    return card.query is not None and len(card.films) == PAGE and len(card.earlier) + PAGE < LONGEST_LIST


def similar_films(account: Account, film: Film) -> list[Film]:
    if films := account.models.recommender.alike(film.id, limit=PAGE, query=preferences.applied_to(account, ANYTHING)):
        return films
    raise UserError("I know too little about {film} to find films like it.", film=film)


def predictions(account: Account, films: list[Film]) -> dict[FilmId, Prediction]:
    """Empty for someone who has rated nothing."""
    profile, film_ids = account.library.profile(), [film.id for film in films]
    if not profile.ratings:
        return {}
    return dict(zip(film_ids, account.models.recommender.predict(profile, film_ids), strict=True))


def explain(account: Account, film: Film, *, with_neighbours: bool) -> Explanation:
    recommender, profile = account.models.recommender, account.library.profile()
    user = recommender.user_features(profile)
    return Explanation(
        recommender.crowd_rating(film.id),
        recommender.predict(user, [film.id])[0] if profile.ratings else None,
        recommender.evidence(user, film.id, limit=REASONS_SHOWN),
        recommender.neighbours(user, method=Method.PEARSON, limit=REASONS_SHOWN, film=film.id)
        if with_neighbours
        else [],
    )


def neighbours(account: Account, method: Method) -> list[Neighbour]:
    if found := account.models.recommender.neighbours(account.library.profile(), method=method, limit=PAGE):
        return found
    raise _too_few_ratings()


def textbook(account: Account, method: Method) -> tuple[list[Recommendation], list[Neighbour]]:
    profile, query = account.library.profile(), preferences.applied_to(account, ANYTHING)
    picks, behind = account.models.recommender.textbook(profile, method, limit=PAGE, query=query)
    if not picks:
        raise _too_few_ratings()
    return picks, behind


def _too_few_ratings() -> UserError:
    return UserError("To find your neighbours I need a few ratings, not all the same. Try /quiz.")
