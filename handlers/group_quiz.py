"""/quiz in a group: one card, and everyone taps their own score. With two people's ids, it is a short quiz for them."""

from data.films import Film
from data.library import Profile
from handlers.buttons import Action, Button, Choice, Press, button
from handlers.groups import circle_of
from handlers.quiz import SKIPS_KEPT, note_unseen
from handlers.replies import View
from handlers.shared_cards import scores_line, take_tap
from handlers.turn import Turn
from handlers.views.films import facts, star_rows
from handlers.views.groups import join_button, pick_button
from handlers.voice import lines
from services.account import Account
from services.groups import Circle

CARDS = 8
ASKED_FOR = 12  # members whose tastes choose the next film


def next_card(turn: Turn, card: int = 0, one: int = 0, other: int = 0) -> None:
    """`card` is the number of the card that is showing, if one is."""
    voice, circle = turn.voice, circle_of(turn)
    people = [person for person in circle.members if not one or person in (one, other)][:ASKED_FOR]
    accounts = _accounts(turn, people)
    asked = [
        film
        for account in (*accounts, turn.account)
        for kind in ("asked", "unseen")
        for film in account.recall(kind, ())
    ]
    profiles = [circle.profiles[person] for person in people] or [Profile()]
    film = turn.knowledge.recommender.quiz(profiles, asked=asked) if 0 <= card < CARDS else None
    if film:
        turn.account.remember("asked", [film.id, *turn.account.recall("asked", ())][:SKIPS_KEPT])
        view = _card(turn, circle, film, card + 1, one, other)
    else:
        again = button(voice.plain("More films"), Action.GROUP_QUIZ, 0, one, other, shared=True)
        text = voice.t("Thank you. Now send /match again.") if one else voice.t("That is enough for a good pick.")
        view = View(text, [[pick_button(voice), again]])
    (turn.show if card else turn.reply)(view)


def answer(turn: Turn, film_id: int, choice: int, card: int, one: int, other: int) -> None:
    circle, film = circle_of(turn), turn.film(film_id)
    if choice == Choice.UNSEEN:
        note_unseen(turn, film)
        turn.tell(turn.voice.plain("Noted: you haven't seen it."))
    else:
        take_tap(turn, film, choice, circle)
    if not _is_showing(turn, film):
        return
    players = [member.person_id for member in circle.present if not one or member.person_id in (one, other)]
    waiting = [person for person in players if not circle.shelves[person].entry(film.id)]
    if len(players) > 1 and all(film.id in account.recall("unseen", ()) for account in _accounts(turn, waiting)):
        next_card(turn, card, one, other)
    else:
        turn.show(_card(turn, circle, film, card, one, other))


def _accounts(turn: Turn, people: list[int]) -> list[Account]:
    return [
        turn.account if person == turn.user.id else Account(turn.session, turn.knowledge, person) for person in people
    ]


def _is_showing(turn: Turn, film: Film) -> bool:
    """A tap that arrives after the card has moved on still counts, but must not bring the old card back."""
    markup = turn.message.reply_markup if turn.message else None
    press = Press.parse(markup.inline_keyboard[0][0].callback_data) if markup and markup.inline_keyboard else None
    return press is not None and press.numbers[:1] == (film.id,)


def _card(turn: Turn, circle: Circle, film: Film, card: int, one: int, other: int) -> View:
    voice = turn.voice

    def tap(label: str, choice: int) -> Button:
        return button(label, Action.GROUP_QUIZ_RATE, film.id, choice, card, one, other, shared=True)

    text = lines(
        voice.t("Film {card} of {cards}. Everyone, tap your own score.", card=card, cards=CARDS),
        voice.film(film),
        facts(voice, film),
        scores_line(turn, circle, film),
    )
    moves = [
        tap(voice.plain("Haven't seen"), Choice.UNSEEN),
        button(voice.plain("Next film"), Action.GROUP_QUIZ, card, one, other, shared=True),
    ]
    return View(text, [star_rows(tap)[0], moves, [join_button(voice), pick_button(voice)]])
