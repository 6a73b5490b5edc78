"""Changes to a film that is saved: its day in the diary, its score by some stars, or that it was seen at all."""

from datetime import date

from markupsafe import Markup

from data.types.dialogue import Card, Choice
from data.types.entries import Entry, Status, Viewing
from data.types.errors import UserError
from data.types.films import Film
from handlers.core.buttons import Action, button
from handlers.core.replies import View
from handlers.core.turn import Turn
from handlers.films import diary, questions
from handlers.films.choices import apply_choice
from handlers.views import receipts
from handlers.views.diary import day_name, viewing_name
from ml.nlu.intents import DayRemoval, DiaryEdit, NotSeen, Reference, ScoreChange
from services import understanding

MISREMEMBERED_DAYS = 14  # a day further than this from the last viewing is that of another viewing
VIEWINGS_OFFERED = 8


def change_score(turn: Turn, said: ScoreChange) -> None:
    film = _film(turn, said.film)
    entry = turn.library.entry(film.id)
    if not entry or not entry.stars:
        turn.reply(apply_choice(turn, film, Choice.ASK))
        return
    halves = Choice.saving(Status.RATED, entry.stars) + round(2 * said.stars)
    turn.reply(apply_choice(turn, film, Choice(min(max(halves, Choice.STARS_0_5), Choice.STARS_5))))


def edit_diary(turn: Turn, said: DiaryEdit) -> None:
    film, card = _film(turn, said.film), turn.card
    shown = card.viewed if card and card.films == (film.id,) else None
    entry = turn.library.entry(film.id)
    if said.day is None:
        _remove_viewing(turn, film, entry, shown)
        return
    old = shown or (entry.viewings[-1].day if entry and entry.viewings else None)
    if old and (shown or abs((said.day - old).days) <= MISREMEMBERED_DAYS):
        diary.move(turn, film, old, said.day_near(old))
    else:
        turn.reply(apply_choice(turn, film, Choice.SEEN, viewing=Viewing(said.day)))


def remove_day(turn: Turn, said: DayRemoval) -> None:
    localizer = turn.localizer
    films = [turn.film(film_id) for viewing, film_id in turn.library.view.diary() if viewing.day == said.day]
    if not films:
        raise UserError("Your /diary has nothing on {day}.", day=day_name(localizer, said.day))
    if len(films) == 1:
        diary.move(turn, films[0], said.day, None)
        return
    rows = [
        [
            button(
                receipts.candidate(localizer, film, listed=True), Action.MOVE_VIEWING, film.id, said.day.toordinal(), 0
            )
        ]
        for film in films[:VIEWINGS_OFFERED]
    ]
    turn.reply(View(localizer.t("Which film should I take out of your diary?"), rows))


def not_seen(turn: Turn, said: NotSeen) -> None:
    """What was just saved is removed. An older record goes only by a tap."""
    localizer, film, card = turn.localizer, _film(turn, said.film), turn.card
    entry = turn.library.entry(film.id)
    if not entry or not entry.status.weight:
        keep = button(localizer.plain("Watchlist"), Action.CHOOSE, film.id, Choice.WATCHLIST, 0)
        text = localizer.t("{film} is not marked as seen.", film=localizer.film(film))
        turn.reply(View(text, [[] if entry else [keep]], card=Card(films=(film.id,))))
    elif card and card.change and card.films == (film.id,) and card.pending is None:
        turn.reply(apply_choice(turn, film, Choice.REMOVE))
    else:
        _offer_removal(
            turn, entry, localizer.t("You have {line}. Remove it?", line=receipts.entry_line(localizer, entry))
        )


def _remove_viewing(turn: Turn, film: Film, entry: Entry | None, shown: date | None) -> None:
    localizer = turn.localizer
    if not entry:
        raise UserError("{film} is not in your library.", film=film)
    if not entry.viewings:
        line = receipts.entry_line(localizer, entry)
        _offer_removal(turn, entry, localizer.t("It is not in your /diary, but you have {line}. Remove it?", line=line))
    elif shown or len(entry.viewings) == 1:
        diary.move(turn, film, shown or entry.viewings[0].day, None)
    else:
        rows = [
            [button(viewing_name(localizer, viewing), Action.MOVE_VIEWING, film.id, viewing.day.toordinal(), 0)]
            for viewing in entry.viewings[-VIEWINGS_OFFERED:]
        ]
        turn.reply(View(localizer.t("Which viewing of {film} should I remove?", film=localizer.film(film)), rows))


def _offer_removal(turn: Turn, entry: Entry, question: Markup) -> None:
    plain = turn.localizer.plain
    keys = [
        button(plain("Remove"), Action.CHOOSE, entry.film.id, Choice.REMOVE, 0),
        button(plain("Cancel"), Action.CANCEL),
    ]
    turn.reply(View(question, [keys], card=Card(films=(entry.film.id,), pending=Choice.REMOVE)))


def _film(turn: Turn, reference: Reference) -> Film:
    if reference.mention:
        reference = Reference(understanding.as_saved(turn.account, reference.mention))
    films = questions.candidates_for(turn, reference)
    if len(films) > 1:
        raise UserError("Which film do you mean? Say that again with its title and year.")
    return films[0]
