"""Saving what someone says about films, and asking whenever that is not certain."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from data.types.dialogue import Card, Choice
from data.types.entries import Entry, Status
from data.types.errors import UserError
from data.types.films import Film
from handlers.core.buttons import Action, Button, button
from handlers.core.html import lines
from handlers.core.replies import View
from handlers.core.turn import Handler, Turn
from handlers.films.choices import apply_choice, waiting_viewing
from handlers.views import receipts
from handlers.views.diary import watched_line
from ml.nlu.intents import Mention, Removal
from services import understanding

LINES_SHOWN = 15
QUESTIONS_SHOWN = 6
CANDIDATES_EACH = 3  # for each unclear title of several


def rate(turn: Turn) -> None:
    if not turn.argument:
        raise UserError("Tell me a film and a score, such as: /rate The Matrix 4.5")
    turn.detect_language(turn.argument)
    record(turn, understanding.ratings_in(turn.account, turn.argument))


def edited(handler: Handler, turn: Turn) -> None:
    localizer = turn.localizer
    if films := turn.library.undo_message():
        turn.preface = localizer.t("You edited that message, so I took back: {films}", films=_named(turn, films))
    handler(turn)


def record(turn: Turn, mentions: Sequence[Mention]) -> None:
    if len(mentions) > 1:
        _record_several(turn, [understanding.with_own_films(turn.account, mention) for mention in mentions])
    else:
        resolve_or_ask(turn, mentions[0], Choice.saving(mentions[0].status, mentions[0].stars))


def resolve_or_ask(turn: Turn, mention: Mention, choice: Choice, replacing: int = 0) -> None:
    """Apply a choice if the film is certain, and otherwise ask which is meant."""
    mention, localizer = understanding.with_own_films(turn.account, mention), turn.localizer
    if mention.film and mention.sure:
        view = apply_choice(turn, mention.film, choice, replacing, inferred=mention.inferred, viewing=mention.viewing)
        other = _other_reading(turn, mention, Action.CHOOSE, replacing) if choice in (Choice.ASK, Choice.CARD) else []
        turn.edit_or_reply(view._replace(rows=[*view.rows, other]))
        return
    options = _options(turn, mention, may_keep=choice is Choice.ASK or choice.status is not None)
    if mention.film and choice is Choice.REMOVE:
        question = localizer.t("Remove this film?")
    elif mention.film:
        question = localizer.t("Did you mean this film?")
    elif mention.choices:
        question = localizer.t("Which film do you mean by “{title}”?", title=mention.typed)
    elif options:
        question = localizer.t("I don't know “{title}”. Check the spelling, or keep it as it is.", title=mention.typed)
    else:
        raise UserError("I don't know “{title}”. Check the spelling, or try its original title.", title=mention.typed)
    view = receipts.ask_which(localizer, question, options, choice, replacing)
    turn.edit_or_reply(receipts.with_waiting(view, ((film, mention.viewing) for _, film in options)))


def remove(turn: Turn, said: Removal) -> None:
    shown = [turn.film(film_id) for film_id in turn.card.films] if turn.card else []
    mention = understanding.as_saved(turn.account, said.mention, shown)
    if said.from_watchlist:
        mention = understanding.with_own_films(turn.account, mention)
        entries = (turn.library.entry(film.id) for film in ([mention.film] if mention.film else mention.choices))
        wanted = tuple(entry.film for entry in entries if entry and entry.status is Status.WATCHLIST)
        if not wanted:
            raise UserError("“{title}” is not on your watchlist, so I changed nothing.", title=mention.typed)
        if len(wanted) == 1:
            turn.reply(apply_choice(turn, wanted[0], Choice.REMOVE))
            return
        mention = replace(mention, film=None, choices=wanted)
    resolve_or_ask(turn, mention, Choice.REMOVE)


def other_film(turn: Turn, film_id: int, choice: Choice, replacing: int) -> None:
    localizer, film = turn.localizer, turn.film(film_id)
    question = localizer.t(
        "Which film instead of {film}? If it is not here, write its title and year: “no, I meant Dune 1984”.",
        film=localizer.film(film),
    )
    others = understanding.alternatives(turn.account, film)
    options = [(receipts.candidate(localizer, other, listed=True), other) for other in others]
    view, viewing = receipts.ask_which(localizer, question, options, choice, replacing), waiting_viewing(turn, film_id)
    turn.edit_or_reply(receipts.with_waiting(view, ((other, viewing) for other in others)))


def cancel(turn: Turn) -> None:
    turn.account.dialogue.change_subject()
    turn.edit_or_reply(turn.localizer.t("Cancelled. Nothing was changed."))


def undo(turn: Turn, change_id: int = 0) -> None:
    """The latest change, unless a button names one."""
    take_back(turn, change_id if turn.request.query else None)


def take_back(turn: Turn, change_id: int | None) -> None:
    localizer, films = turn.localizer, turn.library.undo(change_id)
    turn.account.dialogue.change_subject()
    if not films:
        turn.notify(localizer.plain("There is nothing to undo."))
    elif len(films) > 1:
        summary = localizer.t("Undone: {count} films are back as they were.", count=f"{len(films):,}")
        turn.edit_or_reply(lines(summary, _named(turn, films)))
    elif entry := turn.library.entry(films[0].id):
        undone = localizer.t("Undone. Back to {line}", line=receipts.entry_line(localizer, entry))
        turn.edit_or_reply(lines(undone, watched_line(localizer, entry)))
    else:
        turn.edit_or_reply(localizer.t("Undone: {film} is not in your library.", film=localizer.film(films[0])))


def _named(turn: Turn, films: Sequence[Film]) -> Markup:
    return turn.localizer.series([*films[:LINES_SHOWN], *(["…"] if len(films) > LINES_SHOWN else [])])


def _options(turn: Turn, mention: Mention, *, may_keep: bool) -> list[tuple[str, Film]]:
    films = [mention.film] if mention.film else mention.choices
    options = [(receipts.candidate(turn.localizer, film, listed=True), film) for film in films]
    if may_keep and (own := understanding.as_typed(turn.account, mention)):
        options.append((receipts.candidate(turn.localizer, own, listed=False), own))
    return options


def _record_several(turn: Turn, mentions: Sequence[Mention]) -> None:
    localizer = turn.localizer
    certain, unclear = {}, []
    for mention in mentions:
        if mention.film and mention.sure and (mention.stars or mention.status is not Status.RATED):
            viewings = (mention.viewing,) if mention.viewing else ()
            certain[mention.film.id] = Entry(mention.film, mention.status, mention.stars, turn.account.now, viewings)
        else:
            unclear.append(mention)
    change = turn.library.save(certain.values())
    text: list[str] = [
        receipts.saved_line(localizer, entry, changed=film_id in change.before, before=change.before.get(film_id))
        for film_id in list(certain)[:LINES_SHOWN]
        if (entry := turn.library.entry(film_id))
    ]
    if len(certain) > LINES_SHOWN:
        text.append(localizer.t("…and {count} more: see /ratings", count=len(certain) - LINES_SHOWN))
    rows = [
        [receipts.change_button(localizer, film)]
        for mention in mentions[:QUESTIONS_SHOWN]
        if mention.inferred and (film := mention.film) and film.id in certain
    ]
    if unclear:
        titles = localizer.series(f"“{mention.typed[:30]}”" for mention in unclear[:40])
        text += [
            "",
            localizer.t("Not saved yet ({count}): {titles}. Tap what you meant.", count=len(unclear), titles=titles),
        ]
        rows += [[option] for mention in unclear[:QUESTIONS_SHOWN] for option in _candidate_buttons(turn, mention)]
    if change.id:
        rows.append([button(localizer.plain("Undo all"), Action.UNDO, change.id)])
    dated = [mention for mention in unclear[:QUESTIONS_SHOWN] if mention.viewing]
    waiting = [(film, mention.viewing) for mention in dated for _, film in _options(turn, mention, may_keep=True)]
    choices = {Choice.saving(entry.status, entry.stars) for entry in certain.values()}
    is_uniform = len(choices) == 1 and not unclear and len(certain) <= LINES_SHOWN
    card = Card(films=tuple(certain)[:LINES_SHOWN], saved=choices.pop() if is_uniform else None)
    turn.reply(receipts.with_waiting(View(lines(*text), rows, card=card), waiting))


def _candidate_buttons(turn: Turn, mention: Mention) -> list[Button]:
    score = f" · {mention.stars:g} ★" if mention.stars else ""
    choice = Choice.saving(mention.status, mention.stars)
    options = _options(turn, replace(mention, choices=mention.choices[:CANDIDATES_EACH]), may_keep=True)
    keys = [button(label + score, Action.CHOOSE_BESIDE, film.id, choice) for label, film in options]
    return keys if mention.stars else keys + _other_reading(turn, mention, Action.CHOOSE_BESIDE)


def _other_reading(turn: Turn, mention: Mention, action: Action, *numbers: int) -> list[Button]:
    if not (reading := understanding.as_title_and_score(turn.account, mention)):
        return []
    film, stars = reading
    label = f"{turn.localizer.label(film, 40)} · {stars:g} ★"
    return [button(label, action, film.id, Choice.saving(Status.RATED, stars), *numbers)]
