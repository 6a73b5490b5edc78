"""Messages that lean on a card: "make it 3", "the second one", "no, the 1984 one"."""

from dataclasses import replace

from data.types.dialogue import Card, Choice
from data.types.entries import Status, Viewing
from data.types.errors import UserError
from data.types.films import Film
from handlers.core.html import lines
from handlers.core.turn import Turn
from handlers.films import diary, rating, recommending
from handlers.films.choices import apply_choice
from handlers.views import receipts
from ml.nlu.intents import FollowUp, Mention
from services import understanding


def answer(turn: Turn, said: FollowUp) -> None:
    card = card_with_places(turn) if said.position else turn.card
    if said.otherwise and not _is_about_a_film(turn, said, card):
        recommending.answer_wish(turn, said.otherwise)
        return
    if not card or not (card.films or said.instead):
        raise _which_film()
    films = [turn.film(film_id) for film_id in card.films]
    if said.removes:
        _take_back(turn, said, card, films)
    elif said.instead and said.mistaken and (len(films) != 1 or not _is_named(films[0], said.mistaken)):
        _correct_one_of(turn, card, films, said)
    else:
        _apply(turn, said, card, films)


def _take_back(turn: Turn, said: FollowUp, card: Card, films: list[Film]) -> None:
    """Only what was just saved, or a place on the watchlist: an older rating goes only by its film's name."""
    film = _pointed_at(films, said.position) if card.pending is None else None
    entry = turn.library.entry(film.id) if film else None
    if entry and entry.status is Status.WATCHLIST:
        turn.reply(apply_choice(turn, entry.film, Choice.REMOVE))
    elif entry and said.from_watchlist:
        raise UserError(
            "“{title}” is not on your watchlist, so I changed nothing.", title=turn.localizer.title(entry.film)
        )
    elif entry and card.change:
        rating.take_back(turn, card.change)
    else:
        raise UserError("Which film should I remove? Name it, such as: remove Alien")


def _is_named(film: Film, mention: Mention) -> bool:
    return film in (mention.film, *mention.choices)


def _correct_one_of(turn: Turn, card: Card, films: list[Film], said: FollowUp) -> None:
    """A receipt for several films is one change, so the mistaken film stays until it is removed."""
    wrong = next((film for film in films if said.mistaken and _is_named(film, said.mistaken)), None)
    entry = turn.library.entry(wrong.id) if wrong and card.query is None and card.pending is None else None
    if not entry or not said.instead:
        raise _which_film()
    still_saved = turn.localizer.t("{film} is still saved. To take it out, say: remove {film}", film=entry.film)
    turn.preface = lines(turn.preface, still_saved)
    choice = Choice.saving(said.status, said.stars) if said.status else Choice.saving(entry.status, entry.stars)
    rating.resolve_or_ask(turn, said.instead, choice)


def _apply(turn: Turn, said: FollowUp, card: Card, films: list[Film]) -> None:
    choice = _choice(turn, said, card)
    viewing = said.viewing or _waiting(card)
    if said.instead:
        rating.resolve_or_ask(turn, replace(said.instead, viewing=viewing), choice, card.change)
    elif said.wrong_film and len(films) == 1:
        rating.other_film(turn, films[0].id, choice, card.change)
    elif said.year:
        rating.resolve_or_ask(turn, replace(_from_year(turn, films, said.year), viewing=viewing), choice, card.change)
    elif said.status is Status.SEEN and viewing and not viewing.is_rewatch and card.viewed:
        diary.move(turn, films[0], card.viewed, viewing.day)  # "no, I saw it on Friday"
    elif _answers(said, card) and (film := _pointed_at(films, said.position or _implied_place(turn, said, card))):
        entry = turn.library.entry(film.id)
        if said.inferred and not said.amends and entry and entry.stars and not turn.request.replied_to:
            choice = Choice.ASK  # "that was great" may be about anything, so it replaces no score
        # Only a score corrects a score: "seen it" must not take back the rating that was just saved.
        corrects = said.status is Status.RATED or card.pending is not None
        turn.reply(
            apply_choice(turn, film, choice, card.change if corrects else 0, inferred=said.inferred, viewing=viewing)
        )
    else:
        localizer = turn.localizer
        question = localizer.t("Which one? Say “the second one, 4”, or name the film.")
        options = [(receipts.candidate(localizer, film, listed=True), film) for film in films]
        view = receipts.ask_which(localizer, question, options, choice, card.change)
        turn.reply(receipts.with_waiting(view, ((film, viewing) for film in films)))


def _implied_place(turn: Turn, said: FollowUp, card: Card) -> int | None:
    """Of compared films, a plan is for the only one not yet seen, whichever was picked."""
    if said.status is not Status.WATCHLIST or card.pending is not None or card.query is not None:
        return card.picked
    entries = map(turn.library.entry, card.films)
    unseen = [place for place, entry in enumerate(entries, 1) if not entry or not entry.status.weight]
    return unseen[0] if len(unseen) == 1 else card.picked


def _is_about_a_film(turn: Turn, said: FollowUp, card: Card | None) -> bool:
    """Beside a list, a year asks for that year's films, unless it comes with a verdict on one of them."""
    if not card or not card.films:
        return bool(said.status) and not said.inferred
    if card.query is None:
        return True
    return bool(said.status) and (not said.year or any(turn.film(film).year == said.year for film in card.films))


def _answers(said: FollowUp, card: Card) -> bool:
    """ "Loved it" does not say which film was meant, even if there is only one candidate."""
    return card.pending is None or said.position is not None or not said.inferred


def _waiting(card: Card) -> Viewing | None:
    """Only from a question about one title: a receipt for several waits for films that it does not list."""
    return next((viewing for film_id, viewing in card.waiting if film_id in card.films), None)


def count_places_from(turn: Turn, receipt: Card) -> None:
    """After "add Heat" and "Alien too", "the first one" is Heat."""
    state = turn.account.dialogue.state
    if state.focus and state.focus.saved:
        state.focus = state.focus.model_copy(update={"earlier": (*receipt.earlier, *receipt.films)})


def card_with_places(turn: Turn) -> Card | None:
    """What "the second" counts in: after a look at some of a list's films, still that list."""
    card, thread = turn.card, turn.account.dialogue.state.thread
    if card and card.saved and card.earlier:
        return Card(films=(*card.earlier, *card.films))
    if not card or not thread or card.pending is not None or len(card.films) != 1:
        return card
    examples = thread.query.like if thread.query else ()
    return thread if card.films[0] in (*thread.films, *examples) else card


def _choice(turn: Turn, said: FollowUp, card: Card) -> Choice:
    """What was said, else what the card was waiting for, else what it had saved."""
    if said.in_part:
        return Choice.ASK
    if said.status:
        return Choice.saving(said.status, said.stars)
    if card.pending is not None:
        return card.pending
    if card.inquiry and (said.year or said.instead or said.wrong_film):
        return Choice.ANSWER
    if card.change and len(card.films) == 1 and (entry := turn.library.entry(card.films[0])):
        return card.saved or Choice.saving(entry.status, entry.stars)
    return Choice.ASK if said.year or said.instead else Choice.CARD


def _from_year(turn: Turn, films: list[Film], year: int) -> Mention:
    dated = [film for film in films if film.year == year]
    if len(dated) == 1:
        return Mention(dated[0].title, year, dated[0])
    if len({film.title for film in films}) != 1:
        raise _which_film()
    return understanding.namesake_from(turn.account, films[0], year)


def _pointed_at(films: list[Film], position: int | None) -> Film | None:
    if position is None:
        return films[0] if len(films) == 1 else None
    return films[position - 1 if position > 0 else -1] if position <= len(films) else None


def _which_film() -> UserError:
    return UserError("Which film is that about? Name it too, such as: Alien 4.5")
