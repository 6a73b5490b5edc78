"""What a person has said of their taste in this conversation, which their next wish builds on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from data.types.dialogue import Taste
from data.types.films import Film, FilmId
from data.types.query import ANYTHING, FilmQuery, Term
from ml.nlu.intents import Mention, RecommendIntent
from ml.nlu.requests import is_liked
from ml.recommend.constraints import Constraints
from services.account import Account
from services.dialogue import FOCUS_SECONDS

FILMS_KEPT = 3


def note_opinions(account: Account, mentions: Iterable[Mention]) -> None:
    if liked := [mention.film.id for mention in mentions if mention.film and is_liked(mention)]:
        taste = _current(account)
        films = tuple(dict.fromkeys([*liked, *taste.liked]))[:FILMS_KEPT]
        account.dialogue.state.taste = Taste(liked=films, has_wished=taste.has_wished, said_at=account.now)


def is_newcomer(account: Account) -> bool:
    """Someone with no ratings, who has been shown neither a film nor a list."""
    state = account.dialogue.state
    return not state.active_at and not account.library.view.has_ratings


def shows_a_taste(mentions: Sequence[Mention]) -> bool:
    """Praise in words, with no question left open. Whoever types a score or a day is keeping a record."""
    is_talk = all(mention.film and mention.sure and mention.inferred and not mention.viewing for mention in mentions)
    return is_talk and any(map(is_liked, mentions))


def with_taste(account: Account, asked: RecommendIntent) -> RecommendIntent:
    """The wish, filled in with what was said before and agrees with it.

    After "loved Heat", a wish for a thriller is for thrillers like Heat, but a wish for a comedy is only that.
    """
    dialogue, taste, query = account.dialogue, _current(account), asked.query
    dialogue.state.taste = Taste(liked=taste.liked, has_wished=True, said_at=account.now)
    leans_on_list = asked.refines or asked.shifts or asked.lasting
    if leans_on_list or query.surprise or query.from_watchlist:
        return asked
    latest = dialogue.state.thread if taste.has_wished else None
    earlier = latest.query if latest and latest.query else ANYTHING
    if asked.is_taste:
        query = replace(query, terms=_widened(query.terms, earlier.terms))
    if not query.like:
        liked = [film_id for film_id in taste.liked if _is_still_liked(account, film_id)]
        # An example belongs to its own wish: only "any suggestions?" and the like go on with it.
        named = [] if query.terms or query.ranges else [film for film in earlier.like if film not in taste.liked]
        films = [film_id for film_id in (*liked, *named) if film_id not in query.unlike]
        query = replace(query, like=_fitting(account, films, query)[:FILMS_KEPT])
    if not (query.terms or query.ranges or query.hidden_gems or query.best_first):
        continued = replace(query, terms=earlier.terms, ranges=earlier.ranges)
        if not query.like or _fitting(account, query.like, continued):
            query = continued
    return replace(asked, query=query)


def _widened(terms: tuple[Term, ...], earlier: tuple[Term, ...]) -> tuple[Term, ...]:
    """Someone who likes comedies, and then says that they like westerns, would watch either."""
    wanted = [term for term in earlier if not term.negated]
    if len(terms) != 1 or len(wanted) != 1 or terms[0].negated or terms[0].facet is not wanted[0].facet:
        return terms
    either = replace(terms[0], values=tuple(dict.fromkeys(terms[0].values + wanted[0].values)))
    return either, *(term for term in earlier if term.negated and set(term.values).isdisjoint(either.values))


def _current(account: Account) -> Taste:
    taste = account.dialogue.state.taste
    return taste if taste and account.now - taste.said_at < FOCUS_SECONDS else Taste()


def _is_still_liked(account: Account, film_id: FilmId) -> bool:
    """The rating may have been undone or lowered since."""
    entry = account.library.entry(film_id)
    return entry is not None and is_liked(Mention("", status=entry.status, stars=entry.stars))


def _fitting(account: Account, film_ids: Sequence[FilmId], query: FilmQuery) -> tuple[FilmId, ...]:
    films: list[Film] = [film for film_id in film_ids if (film := account.models.catalogue.get(film_id))]
    return tuple(film.id for film, fits in zip(films, Constraints(films).fitting(query), strict=True) if fits)
