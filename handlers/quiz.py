"""/quiz: one card, one tap a film."""

from data.films import Film
from data.library import Status
from handlers.buttons import Action, Button, Choice, button, meaning_of
from handlers.focus import Focus, set_focus
from handlers.replies import View
from handlers.turn import Stale, Turn
from handlers.views.films import entry_line, facts, star_rows
from handlers.voice import Html, lines

ENOUGH = 5
SKIPS_KEPT = 300


def begin(turn: Turn) -> None:
    turn.reply(_card(turn, None))


def answer(turn: Turn, film_id: int, choice: int) -> None:
    film, meant = turn.film(film_id), meaning_of(choice)
    if meant:
        turn.library.mark(film, *meant)
    elif choice != Choice.UNSEEN:
        raise Stale
    if not meant or meant[0] is Status.WATCHLIST:
        note_unseen(turn, film)
    entry = turn.library.entry(film.id)
    turn.show(_card(turn, entry_line(turn.voice, entry) if meant and entry else None))


def note_unseen(turn: Turn, film: Film) -> None:
    turn.account.remember("unseen", [film.id, *turn.account.recall("unseen", ())][:SKIPS_KEPT])


def _card(turn: Turn, last_answer: Html | None) -> View:
    voice, profile = turn.voice, turn.library.profile()
    rated, film = (
        len(profile.ratings),
        turn.knowledge.recommender.quiz([profile], unseen=turn.account.recall("unseen", ())),
    )
    finish = [button(voice.plain("Show my list"), Action.RECOMMEND)]
    if not film:
        return View(voice.t("I have run out of films to ask about."), [finish])
    set_focus(turn, Focus([film.id]))
    if rated < ENOUGH:
        progress = voice.t("{done} of {needed} ratings for your first list", done=rated, needed=ENOUGH)
    else:
        progress = voice.t("{done} rated. Your list is ready, and each rating makes it better.", done=rated)

    def tap(label: str, choice: int) -> Button:
        return button(label, Action.QUIZ, film.id, choice)

    others = [tap(voice.plain("Haven't seen"), Choice.UNSEEN), tap(voice.plain("Want to see"), Choice.WATCHLIST)]
    question = voice.t("How many stars for {film}?", film=voice.film(film))
    text = lines(last_answer and voice.t("Saved {line}", line=last_answer), progress, "", question, facts(voice, film))
    return View(text, [star_rows(tap)[0], others, finish if rated >= ENOUGH else []])
