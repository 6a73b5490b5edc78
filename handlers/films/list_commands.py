"""Messages about the list that was shown: "seen 2 and 4", "not the first one", "why?", "start over"."""

from dataclasses import replace

from data.types.dialogue import Card, Choice
from data.types.entries import Entry, Status
from data.types.errors import UserError
from data.types.films import Film
from data.types.query import FilmQuery
from handlers.core.buttons import Action, button
from handlers.core.html import join, lines
from handlers.core.replies import View
from handlers.core.turn import Turn
from handlers.films import follow_ups, recommending
from handlers.films.choices import apply_choice
from handlers.views import receipts
from handlers.views.films import crowd_line, prediction_line
from handlers.views.reasons import evidence_lines
from ml.nlu.intents import FollowUp, ListAct, ListCommand, RecommendIntent
from services import recommendations, understanding

STATUSES = {ListAct.SEEN: Status.SEEN, ListAct.SAVE: Status.WATCHLIST, ListAct.HIDE: Status.DISMISSED}
MOST_SHOWN = 5  # cards or explanations for one message


def answer(turn: Turn, said: ListCommand) -> None:
    if said.act is ListAct.START_OVER:
        recommending.start_over(turn)
        return
    if said.otherwise and not (turn.card and len(turn.card.films) > 1):
        follow_ups.answer(turn, said.otherwise)
        return
    card = follow_ups.card_with_places(turn) if said.places or said.is_all else turn.card
    means_one_film = said.act in (ListAct.LIKE, ListAct.UNLIKE) and not said.places and not said.is_all
    card = card if means_one_film else _list_under(turn, card) or card
    if not card or not card.films:
        raise UserError("Which films do you mean? Reply to a list, or get one with /recommend.")
    films = pointed_at(turn, card, said.places)
    if said.excepted:
        excepted = pointed_at(turn, card, said.excepted)
        films = [film for film in films if film not in excepted]
    match said.act:
        case ListAct.WHY:
            _explain(turn, films)
        case ListAct.ABOUT:
            for film in films[:MOST_SHOWN]:
                turn.reply(apply_choice(turn, film, Choice.CARD))
        case ListAct.LIKE | ListAct.UNLIKE:
            _compare(turn, card, films, said)
        case ListAct.REFUSE:
            _refuse(turn, card, films)
        case _:
            stars = {
                pointed_at(turn, card, (place,))[0]: value
                for place, value in zip(said.places, said.stars, strict=False)
            }
            _mark(turn, card, films, STATUSES[said.act], stars, said.rest)


def _list_under(turn: Turn, receipt: Card | None) -> Card | None:
    """A newcomer's first list follows a receipt that keeps the focus, and is still what "why?" is about."""
    thread = turn.account.dialogue.state.thread
    if not receipt or not thread or not thread.query or turn.request.replied_to:
        return None
    is_plain = receipt.query is None and receipt.pending is None
    return thread if is_plain and not set(receipt.films).isdisjoint(thread.query.like) else None


def pointed_at(turn: Turn, card: Card, places: tuple[int, ...]) -> list[Film]:
    """Every film, if no place was named."""
    if any(abs(place) > len(card.films) for place in places):
        raise UserError("That list ends at number {count}.", count=len(card.films))
    film_ids = [card.films[place - 1 if place > 0 else place] for place in places] or card.films
    return [turn.film(film_id) for film_id in dict.fromkeys(film_ids)]


def _explain(turn: Turn, films: list[Film]) -> None:
    if len(films) == 1:
        recommending.why(turn, films[0].id)
        return
    localizer, paragraphs = turn.localizer, []
    for film in films[:MOST_SHOWN]:
        found = recommendations.explain(turn.account, film, with_neighbours=False)
        verdict = found.prediction and prediction_line(localizer, found.prediction)
        evidence = evidence_lines(localizer, found.evidence[:1]) if found.evidence else []
        heading = localizer.t("Why {film}?", film=localizer.film(film))
        paragraphs.append(lines(heading, crowd_line(localizer, film, found.crowd), verdict, *evidence))
    turn.reply(join("\n\n", paragraphs))


def _compare(turn: Turn, card: Card, films: list[Film], said: ListCommand) -> None:
    film_ids = tuple(film.id for film in films)
    wish = understanding.query_in(turn.account, said.rest) if said.rest else RecommendIntent(FilmQuery())
    query = replace(wish.query, like=film_ids) if said.act is ListAct.LIKE else replace(wish.query, unlike=film_ids)
    # "Like the second but shorter" compares with that film alone.
    last = Card(films=film_ids, query=card.query, refused=card.refused)
    asked = recommendations.refined(turn.account, replace(wish, query=query, refines=True), last)
    recommending.send_page(turn, asked, wish.unknown)


def _refuse(turn: Turn, card: Card, films: list[Film]) -> None:
    if not card.query:
        if len(card.films) > 1 and card.pending is None:
            raise UserError("I can swap films only in a list from /recommend.")
        follow_ups.answer(turn, FollowUp(wrong_film=True))
        return
    turn.preface = lines(turn.preface, turn.localizer.t("Left out: {films}", films=turn.localizer.series(films)))
    refused = (*card.refused, *(film.id for film in films))
    recommending.send_page(turn, card.model_copy(update={"refused": refused}))


def _mark(
    turn: Turn, card: Card, films: list[Film], status: Status, stars: dict[Film, float | None], wish: str
) -> None:
    """One film gets its usual receipt. Several that were seen or hidden are replaced in the list."""
    localizer, library, now = turn.localizer, turn.library, turn.account.now
    entries = [Entry(film, Status.RATED if stars.get(film) else status, stars.get(film), now) for film in films]
    if len(films) == 1:
        replacing = card.change if card.pending is not None else 0
        turn.reply(apply_choice(turn, films[0], Choice.saving(entries[0].status, entries[0].stars), replacing))
        return
    change = library.save(entries)
    text = [
        receipts.saved_line(localizer, entry, changed=film.id in change.before, before=change.before.get(film.id))
        for film in films
        if (entry := library.entry(film.id))
    ]
    turn.reply(View(lines(*text), [[button(localizer.plain("Undo all"), Action.UNDO, change.id)] if change.id else []]))
    if wish:
        recommending.answer_wish(turn, recommending.in_context(turn, understanding.query_in(turn.account, wish)))
    elif card.query and status is not Status.WATCHLIST:
        refused = (*card.refused, *(film.id for film in films))
        recommending.send_page(turn, card.model_copy(update={"refused": refused}))
