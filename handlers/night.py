"""/pick, the vote, and the card that everyone rates afterwards."""

from collections.abc import Sequence
from html import unescape

from data.text import UserError
from db.groups import Member
from db.nights import Night, State
from handlers.advice import explain_wish
from handlers.buttons import Action, button
from handlers.groups import circle_of, names
from handlers.replies import View
from handlers.shared_cards import scores_line, take_tap
from handlers.turn import Stale, Turn
from handlers.views.films import facts, link_out, star_rows
from handlers.views.groups import join_button, quiz_button
from handlers.voice import Html, Voice, lines, shorten, units
from ml.recommend.group import Option
from ml.talk.wishes import parse_wish
from services import nights
from services.groups import Circle

QUESTION_WIDTH, OPTION_WIDTH = 300, 100


def pick(turn: Turn) -> None:
    voice, circle = turn.voice, circle_of(turn)
    if not circle.present:
        text = voice.t("Nobody is in for tonight yet. Tap Join to share your taste with this group, then /pick again.")
        return turn.reply(View(text, [[join_button(voice), quiz_button(voice)]]))
    asked = parse_wish(turn.argument, turn.knowledge.titles)
    wish, notes = explain_wish(turn, asked.wish, asked.unknown)
    options = nights.options(circle, wish)
    if len(options) < nights.FEWEST_OPTIONS:
        return turn.reply(
            lines(
                *notes, voice.t("Fewer than three films that nobody has seen fit that. Try a wider wish, or /rewatch.")
            )
        )
    night = nights.open_night(circle, [option.film for option in options])
    question = lines(voice.t("What shall we watch? Picked for {names}.", names=names(voice, circle.present, 4)), *notes)
    keys = [
        [button(voice.plain("Close the vote"), Action.CLOSE_VOTE, night, shared=True), join_button(voice)],
        [
            button(voice.plain("Sit tonight out"), Action.SIT_OUT, shared=True),
            button(voice.plain("Allow rewatches"), Action.REWATCH, shared=True),
        ],
    ]
    poll = {
        "question": shorten(unescape(question).replace("\n", " "), QUESTION_WIDTH),
        "options": [{"text": _option(voice, option, circle.present)} for option in options],
        "is_anonymous": False,  # Telegram reports only named votes
        "reply_markup": View(question, keys).keyboard(None),
    }
    return turn.call("sendPoll", turn.where | poll, night=night)


def vote(turn: Turn) -> None:
    if answer := turn.update.poll_answer:
        nights.vote(turn.account, answer.poll_id, next(iter(answer.option_ids), None))


def close(turn: Turn, night_id: int) -> None:
    voice, circle = turn.voice, circle_of(turn)
    night = _night(circle, night_id)
    if night.state is not State.OPEN:
        raise UserError("That vote is closed. The winner was {film}.", film=night.winning_film)
    votes, was_tied = nights.close(circle, night)
    if poll := turn.message.message_id if turn.message else night.message_id:
        turn.call("stopPoll", {"chat_id": turn.chat_id, "message_id": poll})
    if not votes:
        how = voice.t("Nobody voted, so I chose the one that you should enjoy most.")
    elif was_tied:
        how = voice.tn(
            "A tie at {n} vote, settled by predicted enjoyment.",
            "A tie at {n} votes, settled by predicted enjoyment.",
            votes,
        )
    else:
        how = voice.tn("It won with {n} vote.", "It won with {n} votes.", votes)
    turn.reply(_card(turn, circle, _night(circle, night_id), how))


def watched(turn: Turn, night_id: int, is_watched: int) -> None:
    circle = circle_of(turn)
    nights.set_watched(circle, _decided(circle, night_id), watched=bool(is_watched))
    turn.show(_card(turn, circle, _night(circle, night_id)))


def rate(turn: Turn, _film_id: int, choice: int, night_id: int) -> None:
    circle = circle_of(turn)
    night = _decided(circle, night_id)
    take_tap(turn, night.winning_film, choice, circle)
    turn.show(_card(turn, circle, night))


def _option(voice: Voice, option: Option, members: Sequence[Member]) -> str:
    if option.wished_by:
        line = voice.t("on the watchlist of {names}", names=names(voice, [members[one] for one in option.wished_by], 2))
    elif option.suits:
        line = voice.t("suits {names}", names=voice.series(members[one].name for one in option.suits[:2]))
    else:
        line = voice.t("widely liked")
    whom = shorten(unescape(line), 45)
    return f"{voice.label(option.film, OPTION_WIDTH - 3 - units(whom))} · {whom}"


def _card(turn: Turn, circle: Circle, night: Night, how: Html | None = None) -> View:
    voice, film = turn.voice, night.winning_film
    if night.state is not State.WATCHED:
        text = lines(voice.t("Tonight: {film}", film=voice.film(film)), how, facts(voice, film), link_out(voice, film))
        return View(text, [[button(voice.plain("We watched it"), Action.WATCHED, night.id, True, shared=True)]])
    stars = star_rows(lambda label, halves: button(label, Action.RATE_NIGHT, film.id, halves, night.id, shared=True))
    text = lines(
        voice.t("You watched {film}. How was it? Everyone, tap your score.", film=voice.film(film)),
        scores_line(turn, circle, film),
    )
    return View(
        text, [*stars, [button(voice.plain("We didn't watch it"), Action.WATCHED, night.id, False, shared=True)]]
    )


def _night(circle: Circle, night_id: int) -> Night:
    if night := nights.find(circle, night_id):
        return night
    raise Stale


def _decided(circle: Circle, night_id: int) -> Night:
    if (night := _night(circle, night_id)).winner is None:
        raise Stale
    return night
