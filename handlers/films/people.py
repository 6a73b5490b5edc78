"""Questions about a director or an actor."""

from data.types.errors import UserError
from data.types.films import Film
from data.types.query import PEOPLE, Facet
from data.types.questions import PersonTopic
from handlers.core.html import join, lines, tag
from handlers.core.replies import View
from handlers.core.request import ExpiredButton
from handlers.core.turn import Turn
from handlers.films import answers
from handlers.views import names
from ml.nlu.intents import PersonQuestion
from services import questions

DIRECTORS_NAMED = 5


def answer(turn: Turn, said: PersonQuestion) -> None:
    localizer, name = turn.localizer, questions.full_name(turn.account, said.name) if said.name else _in_focus(turn)
    films = questions.films_with(turn.account, said.facet, name)
    shown = tag("b", names.person(localizer, name))
    if not films or said.topic is PersonTopic.FILMS:
        view = answers.about_person(turn, name, said.facet)
    elif said.topic is PersonTopic.LATEST:
        heading = localizer.t("{name}: the latest film in my catalogue", name=shown)
        view = answers.film_list(turn, heading, [max(films, key=lambda film: film.year or 0)])
    elif said.topic is PersonTopic.UNSEEN:
        unseen = [film for film in films if not _has_seen(turn, film)]
        heading = localizer.t("{name}: films that you have not marked as seen", name=shown)
        view = answers.film_list(turn, join(" · ", [heading, str(len(unseen))]), unseen)
    elif said.topic is PersonTopic.ALIKE:
        view = _directors_like(turn, name)
    else:
        view = View(
            localizer.t(
                "My notes don't say. Of {name} they hold only films, such as {film}.", name=shown, film=films[0]
            )
        )
    turn.reply(view)


def credited(turn: Turn, film_id: int, place: int) -> None:
    """The other films of one of a film's directors and leads."""
    film = turn.film(film_id)
    if not 0 <= place < len(film.details.people):
        raise ExpiredButton
    turn.reply(answers.about_person(turn, film.details.people[place], Facet.PERSON, besides=film))


def _in_focus(turn: Turn) -> str:
    """Who was just spoken of, whom the last list was asked for, or else whoever made all the films last shown."""
    card = turn.card
    if card and card.person:
        return card.person
    for term in card.query.terms if card and card.query else ():
        if term.facet in PEOPLE and not term.negated:
            return term.values[0]
    films = [turn.film(film_id).details for film_id in (card.films if card else ())]
    for name in films[0].people if films else ():
        if all(name in film.people for film in films):
            return name
    raise UserError("Who do you mean? Name them too, such as: directors like Agnès Varda")


def _has_seen(turn: Turn, film: Film) -> bool:
    entry = turn.library.entry(film.id)
    return bool(entry and entry.status.weight)


def _directors_like(turn: Turn, name: str) -> View:
    localizer, shown = turn.localizer, tag("b", names.person(turn.localizer, name))
    if not (films := questions.directors_like(turn.account, name)[:DIRECTORS_NAMED]):
        return View(localizer.t("I know too little to say who is like {name}.", name=shown))
    heading = localizer.t("Fans of {name} also like:", name=shown)
    text = [
        join(" · ", [f"{place}. {names.person(localizer, film.details.directors[0])}", localizer.label(film)])
        for place, film in enumerate(films, 1)
    ]
    return answers.film_list(turn, heading, films)._replace(text=lines(heading, *text))
