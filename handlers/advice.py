"""/recommend, and its reasons."""

from collections.abc import Sequence
from dataclasses import replace

from data.films import Film
from data.text import UserError
from data.wishes import ANYTHING, Wish
from handlers.buttons import Action, Button, Choice, Press, button, meaning_of
from handlers.focus import Focus, set_focus
from handlers.replies import View
from handlers.turn import Stale, Turn
from handlers.views import advice as views
from handlers.views.films import crowd_line, guess_line, standing
from handlers.voice import Html, join, lines
from ml.recommend.results import Method
from ml.talk.wishes import parse_wish
from services import advice
from services.advice import PAGE, Page

METHOD_WORDS = {"皮尔逊": Method.PEARSON, "欧氏": Method.EUCLIDEAN} | {method.value: method for method in Method}


def recommend(turn: Turn) -> None:
    turn.hear(turn.argument)
    if method := METHOD_WORDS.get(turn.argument.lower()):
        _textbook(turn, method)
    else:
        asked = parse_wish(turn.argument, turn.knowledge.titles)
        advise(turn, asked.wish, asked.unknown)


def advise(turn: Turn, wish: Wish = ANYTHING, unknown: Sequence[str] = ()) -> None:
    wish, notes = explain_wish(turn, wish, unknown)
    turn.reply(_list(turn, advice.first_page(turn.account, turn.library.profile(), wish), notes))


def advise_on_press(turn: Turn) -> None:
    advise(turn)


def more(turn: Turn, number: int) -> None:
    if not (page := advice.next_page(turn.account, turn.library.profile(), number)):
        raise Stale
    turn.reply(_list(turn, page, explain_wish(turn, page.wish, ())[1]))


def more_of_the_latest(turn: Turn) -> None:
    if (number := advice.latest_list(turn.account)) is None:
        advise(turn)
    else:
        more(turn, number)


def explain_wish(turn: Turn, wish: Wish, unknown: Sequence[str]) -> tuple[Wish, list[Html]]:
    """The part of a wish that this catalogue can answer, and the lines that say so."""
    notes = []
    if (wish.min_minutes or wish.max_minutes) and not turn.knowledge.catalogue.has_runtimes:
        wish = replace(wish, min_minutes=None, max_minutes=None)
        notes.append(turn.voice.t("My catalogue has no running times yet, so I left the length out."))
    if wish.language not in ("", "en", "zh"):
        notes.append(turn.voice.t("I know the language of only some films."))
    return wish, views.wish_lines(turn.voice, wish, unknown, turn.knowledge.catalogue) + notes


def alike(turn: Turn, film: Film) -> View:
    voice, films = turn.voice, turn.knowledge.recommender.alike(film.id, limit=PAGE)
    if not films:
        raise UserError("I know too little about {film} to find films like it.", film=film)
    set_focus(turn, Focus([other.id for other in films]))
    text = [voice.t("Films like {film}", film=voice.film(film))]
    for place, other in enumerate(films, 1):
        entry = turn.library.entry(other.id)
        text.append(join(" · ", [join(". ", [str(place), voice.film(other)]), entry and standing(voice, entry)]))
    return View(lines(*text), views.pick_rows(voice, films))


def toggle(turn: Turn, film_id: int, choice: int, place: int) -> None:
    """Save or hide a film from a list; a second press takes that back."""
    if choice not in (Choice.WATCHLIST, Choice.DISMISSED) or not (meant := meaning_of(choice)):
        raise Stale
    voice, film, library = turn.voice, turn.film(film_id), turn.library
    before = library.entry(film.id)
    change = library.remove(film.id) if before and before.status is meant[0] else library.mark(film, *meant)
    entry = library.entry(film.id)
    now = standing(voice, entry) if entry else voice.plain("taken back")
    turn.tell(voice.plain("{film}: {standing}", film=film, standing=now))
    if change.id and turn.message and turn.message.reply_markup:
        rows = [
            [Button(key.text, press) for key in row if (press := Press.parse(key.callback_data))]
            for row in turn.message.reply_markup.inline_keyboard
        ]
        fresh = views.pick_buttons(voice, film.id, place, choice if entry else None)
        turn.replace_buttons([fresh if number == place else row for number, row in enumerate(rows, 1)])


def why(turn: Turn, film_id: int) -> None:
    voice, film, recommender = turn.voice, turn.film(film_id), turn.knowledge.recommender
    profile = turn.library.profile()
    text: list[str | None] = [
        voice.t("Why {film}?", film=voice.film(film)),
        crowd_line(voice, film, recommender.crowd_rating(film.id)),
    ]
    if profile.ratings:
        text.append(guess_line(voice, recommender.predict(profile, [film.id])[0]))
    if causes := recommender.causes(profile, film.id, limit=3):
        text += ["", voice.t("Your ratings that count most for it: {films}", films=voice.series(causes))]
    if neighbours := recommender.neighbours(profile, method=Method.PEARSON, limit=3, film=film.id):
        text += ["", voice.t("Your closest neighbours who saw it, by Pearson score:")]
        text += [views.neighbour_line(voice, neighbour._replace(loved=())) for neighbour in neighbours]
    elif not causes:
        text += ["", voice.t("So far this rests on how well known and liked it is, and on its genres and year.")]
    turn.reply(lines(*text))


def show_neighbours(turn: Turn, method_number: int) -> None:
    method = Method.EUCLIDEAN if method_number else Method.PEARSON
    neighbours = turn.knowledge.recommender.neighbours(turn.library.profile(), method=method, limit=PAGE)
    if not neighbours:
        raise _too_few()
    turn.show(views.similar_people(turn.voice, neighbours, method))


def _textbook(turn: Turn, method: Method) -> None:
    picks, behind = turn.knowledge.recommender.textbook(turn.library.profile(), method, limit=PAGE)
    if not picks:
        raise _too_few()
    set_focus(turn, Focus([pick.film.id for pick in picks]))
    turn.reply(views.textbook(turn.voice, picks, behind, method))


def _too_few() -> UserError:
    return UserError("To find your neighbours I need a few ratings, not all the same. Try /quiz.")


def _list(turn: Turn, page: Page, notes: list[Html]) -> View:
    voice, films = turn.voice, [pick.film for pick in page.picks]
    if not films:
        return View(lines(*notes, voice.t("Nothing that you haven't seen fits that. Try a wider wish.")))
    set_focus(turn, Focus([film.id for film in films]))
    personal = turn.library.has_ratings
    if personal:
        heading = voice.t("<b>For you</b>")
    else:
        heading = voice.t("<b>Well-liked films</b>\nRate a few with /quiz, and the list becomes yours.")
    text = join("\n\n", [lines(heading, *notes), *views.pick_lines(voice, page.picks, personal=personal)])
    last_row = [button(voice.plain("More"), Action.MORE, page.number)] if page.has_more else []
    return View(text, [*views.pick_rows(voice, films), last_row])
