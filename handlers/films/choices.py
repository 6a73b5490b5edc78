"""What each `Choice` does to one film that is known for certain."""

from data.types.dialogue import Choice
from data.types.entries import Entry, Status, Viewing
from data.types.errors import UserError
from data.types.films import Film, FilmId
from handlers.core.buttons import Action, button
from handlers.core.html import lines
from handlers.core.replies import View
from handlers.core.request import ExpiredButton
from handlers.core.turn import Turn
from handlers.films import answers, recommending
from handlers.views import films, receipts
from services import recommendations, understanding


def choose(turn: Turn, film_id: int, choice: Choice, replacing: int) -> None:
    turn.edit_or_reply(
        apply_choice(turn, turn.film(film_id), choice, replacing, viewing=waiting_viewing(turn, film_id))
    )


def choose_beside(turn: Turn, film_id: int, choice: Choice) -> None:
    turn.reply(apply_choice(turn, turn.film(film_id), choice, viewing=waiting_viewing(turn, film_id)))


def waiting_viewing(turn: Turn, film_id: FilmId) -> Viewing | None:
    return dict(card.waiting).get(film_id) if (card := turn.card) else None


def apply_choice(
    turn: Turn,
    film: Film,
    choice: Choice,
    replacing: int = 0,
    *,
    inferred: bool = False,
    viewing: Viewing | None = None,
) -> View:
    """`replacing` is a change that this one corrects, and so takes back first."""
    understanding.keep_reachable(turn.account, film)
    if choice.status:
        viewings = (viewing,) if viewing and choice.status.weight else ()
        wanted = Entry(film, choice.status, choice.stars, turn.account.now, viewings)
        return _save(turn, wanted, replacing, inferred=inferred)
    match choice:
        case Choice.ASK:
            question = receipts.ask_stars(turn.localizer, film, turn.library.entry(film.id), replacing)
            return receipts.with_waiting(question, [(film, viewing)])
        case Choice.ANSWER if (card := turn.card) and card.inquiry:
            return answers.about_film(turn, film, card.inquiry)
        case Choice.CARD | Choice.ANSWER:
            explanation = recommendations.explain(turn.account, film, with_neighbours=False)
            return films.card(turn.localizer, film, turn.library.entry(film.id), explanation)
        case Choice.ALIKE:
            return recommending.similar_films(turn, film)
        case Choice.REMOVE:
            return _remove(turn, film)
    raise ExpiredButton


def _save(turn: Turn, wanted: Entry, replacing: int, *, inferred: bool) -> View:
    localizer, library, film = turn.localizer, turn.library, wanted.film
    change = library.correct(replacing, wanted) if replacing else library.save([wanted])
    entry = library.entry(film.id) or wanted
    said = Choice.saving(wanted.status, wanted.stars)
    receipt = receipts.receipt(localizer, entry, change.id, change.before.get(film.id), said=said, inferred=inferred)
    displaced = (old.film for film_id, old in change.before.items() if old and film_id != film.id)
    taken_back = (localizer.t("Taken back: {film}", film=old) for old in displaced)
    return receipt._replace(text=lines(receipt.text, *taken_back))


def _remove(turn: Turn, film: Film) -> View:
    localizer, entry = turn.localizer, turn.library.entry(film.id)
    if not (removal := turn.library.remove(film.id).id):
        raise UserError("{film} is not in your library.", film=film)
    turn.account.dialogue.change_subject()
    undo = button(localizer.plain("Undo"), Action.UNDO, removal)
    if entry and entry.status is Status.WATCHLIST:
        return View(localizer.t("Removed {film} from your watchlist.", film=localizer.film(film)), [[undo]])
    return View(localizer.t("Removed {film} from your library.", film=localizer.film(film)), [[undo]])
