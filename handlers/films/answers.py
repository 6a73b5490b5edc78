"""The answer to a question, once its film or person is known for certain."""

import math
from collections.abc import Callable, Sequence

from markupsafe import Markup

from data.types.dialogue import Card, Choice
from data.types.entries import Status
from data.types.films import Film
from data.types.query import Facet
from data.types.questions import Inquiry, Topic
from data.types.viewings import day_of
from handlers.core.buttons import Action, button, in_rows
from handlers.core.html import join, lines, tag
from handlers.core.replies import View
from handlers.core.turn import Turn
from handlers.views import films, links, names
from handlers.views.answers import FACTS
from handlers.views.diary import watched_line
from handlers.views.reasons import evidence_lines
from handlers.views.receipts import standing
from services import questions, recommendations

LISTED = 10
LONGEST_LIST = 25
BUTTONS_IN_A_ROW = 5
LIKELY_LIKED, LIKELY_DISLIKED = 3.75, 3.0  # predicted stars
TOO_CLOSE = 0.1  # stars


def about_film(turn: Turn, film: Film, asked: Inquiry) -> View:
    """The card keeps the question, so that "no, the 1984 one" asks it again."""
    view = _answer(turn, film, asked)
    return view._replace(card=Card(films=(film.id,), inquiry=asked)) if view.card == Card(films=(film.id,)) else view


def _answer(turn: Turn, film: Film, asked: Inquiry) -> View:
    if asked.topic in FACTS:
        view = _short(turn, film, FACTS[asked.topic](turn.localizer, film, asked))
        has_search = asked.topic in (Topic.STREAMING, Topic.TRAILER)
        return view._replace(rows=[links.search_buttons(turn.localizer, film), *view.rows]) if has_search else view
    return _LOOK_UPS[asked.topic](turn, film, asked)


def about_each(turn: Turn, listed: Sequence[Film], asked: Inquiry) -> View:
    """One of the `FACTS`, for every film of a list. It has no card, so the list stays in focus."""
    localizer, listed = turn.localizer, listed[:LISTED]
    if asked.topic in (Topic.STREAMING, Topic.TRAILER):
        rows = []
        for place, film in enumerate(listed, 1):
            rows.append([key._replace(label=f"{place}. {key.label}") for key in links.search_buttons(localizer, film)])
        text = [Markup("{}. {}").format(place, localizer.label(film)) for place, film in enumerate(listed, 1)]
        return View(lines(localizer.t("My notes don't say. The buttons search for each."), *text), rows)
    said = [lines(localizer.film(film), FACTS[asked.topic](localizer, film, asked)) for film in listed]
    return View(join("\n\n", said))


def about_person(turn: Turn, name: str, facet: Facet, besides: Film | None = None) -> View:
    localizer = turn.localizer
    found = [film for film in questions.films_with(turn.account, facet, name) if film != besides]
    shown = tag("b", names.person(localizer, name))
    if not found:
        text = localizer.t("I know of no such film for {name}.", name=shown)
        return _short(turn, besides, text) if besides else View(text)
    directed, led = (sum(name in people for people in role) for role in zip(*map(_credits, found), strict=True))
    roles = [
        localizer.tn("directed {n} film", "directed {n} films", directed) if directed else None,
        localizer.tn("a lead in {n} film", "a lead in {n} films", led) if led else None,
    ]
    if besides:
        heading = localizer.t("{name}, besides {film}:", name=shown, film=besides)
    else:
        heading = localizer.t(
            "{name}, in my catalogue: {roles}", name=shown, roles=localizer.series(filter(None, roles))
        )
    return film_list(turn, heading, found)


def film_list(turn: Turn, heading: Markup, found: Sequence[Film], limit: int = LISTED) -> View:
    """Numbered, with what the person has said of each, so that "the second one" can follow."""
    localizer, shown = turn.localizer, found[: min(limit, LONGEST_LIST)]
    text = [heading, *(_list_line(turn, place, film) for place, film in enumerate(shown, 1))]
    if len(found) > len(shown):
        text.append(localizer.t("…and {count} more", count=f"{len(found) - len(shown):,}"))
    keys = [button(str(place), Action.CHOOSE_BESIDE, film.id, Choice.CARD) for place, film in enumerate(shown, 1)]
    return View(lines(*text), in_rows(keys, BUTTONS_IN_A_ROW), card=Card(films=tuple(film.id for film in shown)))


def _credits(film: Film) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return film.details.directors, film.details.cast


def _list_line(turn: Turn, place: int, film: Film) -> Markup:
    entry = turn.library.entry(film.id)
    return join(" · ", [f"{place}. {turn.localizer.label(film)}", standing(turn.localizer, entry) if entry else None])


def _short(turn: Turn, film: Film, *said: Markup | None) -> View:
    localizer = turn.localizer
    keys = [
        button(localizer.plain("Rate it"), Action.CHOOSE_BESIDE, film.id, Choice.ASK),
        button(localizer.plain("About the film"), Action.CHOOSE_BESIDE, film.id, Choice.CARD),
    ]
    return View(lines(localizer.film(film), *said), [keys], card=Card(films=(film.id,)))


def _own_entry(turn: Turn, film: Film, _: Inquiry) -> View:
    localizer, entry = turn.localizer, turn.library.entry(film.id)
    if not entry:
        return _short(turn, film, localizer.t("You haven't rated it or marked it as seen."))
    if entry.stars:
        said = localizer.t("You gave it {stars}.", stars=localizer.stars(entry.stars))
    elif entry.status is Status.SEEN:
        said = localizer.t("You have seen it, but gave it no score.")
    else:
        said = localizer.t("Not marked as seen: it is {standing}.", standing=standing(localizer, entry))
    dated = localizer.t("Dated {day}", day=day_of(entry.at)) if entry.at else None
    return _short(turn, film, said, watched_line(localizer, entry) or dated)


def _reputation(turn: Turn, film: Film, _: Inquiry) -> View:
    localizer, found = turn.localizer, recommendations.explain(turn.account, film, with_neighbours=False)
    if not (crowd := films.crowd_line(localizer, film, found.crowd)):
        return _short(turn, film, localizer.t("I don't know what people think of it."))
    if (entry := turn.library.entry(film.id)) and entry.stars:
        return _short(turn, film, crowd, localizer.t("You gave it {stars}.", stars=localizer.stars(entry.stars)))
    return _short(turn, film, crowd, films.prediction_line(localizer, found.prediction) if found.prediction else None)


def _prediction(turn: Turn, film: Film, asked: Inquiry) -> View:
    localizer, entry = turn.localizer, turn.library.entry(film.id)
    if entry and entry.stars:
        return _own_entry(turn, film, asked)
    found = recommendations.explain(turn.account, film, with_neighbours=False)
    if not (guess := found.prediction):
        advice = localizer.t("Rate a few films with /quiz and I can say whether you will like it.")
        return _short(turn, film, films.crowd_line(localizer, film, found.crowd), advice)
    if guess.stars >= LIKELY_LIKED:
        verdict = localizer.t("You will probably like it.")
    elif guess.stars < LIKELY_DISLIKED:
        verdict = localizer.t("It is probably not for you.")
    else:
        verdict = localizer.t("It could go either way.")
    return _short(
        turn, film, verdict, films.prediction_line(localizer, guess), *evidence_lines(localizer, found.evidence)
    )


def _lengths(turn: Turn, film: Film, asked: Inquiry) -> View:
    """The shortest first."""
    localizer = turn.localizer
    rivals = sorted(dict.fromkeys([film, *map(turn.film, asked.rivals)]), key=lambda one: one.runtime or math.inf)
    said = [join(" · ", [localizer.label(one), FACTS[Topic.RUNTIME](localizer, one, asked)]) for one in rivals]
    return View(lines(*said))


def _ratings(turn: Turn, film: Film, asked: Inquiry) -> View:
    localizer, text = turn.localizer, []
    rivals = list(dict.fromkeys([film, *map(turn.film, asked.rivals)]))
    for place, one in enumerate(rivals, 1):
        crowd = recommendations.explain(turn.account, one, with_neighbours=False).crowd
        said = films.crowd_line(localizer, one, crowd) or localizer.t("I don't know what people think of it.")
        text.append(join(" · ", [f"{place}. {localizer.label(one)}", said]))
    return film_list(turn, Markup(), rivals, len(rivals))._replace(text=lines(*text))


def _comparison(turn: Turn, film: Film, asked: Inquiry) -> View:
    localizer, rivals = turn.localizer, list(dict.fromkeys([film, *map(turn.film, asked.rivals)]))
    scores = {rival: _score(turn, rival) for rival in rivals}
    ranked = sorted(rivals, key=lambda rival: -scores[rival][0])
    stars = [scores[rival][0] for rival in ranked]
    picked = None
    if len(ranked) == 1 or not all(stars):
        verdict = localizer.t("I know too little to choose.")
    elif stars[0] - stars[1] < TOO_CLOSE:
        verdict = localizer.t("Too close to call: {film} or {other}.", film=ranked[0], other=ranked[1])
    else:
        verdict = localizer.t("I would pick {film}.", film=localizer.film(ranked[0]))
        picked = rivals.index(ranked[0]) + 1
    text = [join(" · ", [f"{place}. {localizer.label(one)}", scores[one][1]]) for place, one in enumerate(rivals, 1)]
    view = film_list(turn, verdict, rivals, len(rivals))
    return view._replace(text=lines(verdict, *text), card=view.card and view.card.model_copy(update={"picked": picked}))


def _score(turn: Turn, film: Film) -> tuple[float, Markup | None]:
    """The person's own stars, else their predicted ones, else the crowd's, else 0; and the same in words."""
    localizer, entry = turn.localizer, turn.library.entry(film.id)
    if entry and entry.stars:
        return entry.stars, localizer.t("You gave it {stars}.", stars=localizer.stars(entry.stars))
    found = recommendations.explain(turn.account, film, with_neighbours=False)
    if found.prediction:
        return found.prediction.stars, localizer.t("{stars}★ for you", stars=f"{found.prediction.stars:.1f}")
    has_crowd = found.crowd and found.crowd[1] >= films.FEWEST_RATINGS_SHOWN
    stars = found.crowd[0] if found.crowd and has_crowd else film.details.stars
    return (stars, localizer.t("Usually rated about {stars}★", stars=f"{stars:.1f}")) if stars else (0, None)


def _series(turn: Turn, film: Film, asked: Inquiry) -> View:
    localizer, series = turn.localizer, questions.series_of(turn.account, film)
    if film not in series:
        return _short(turn, film, localizer.t("I know of no sequel, and of no series that it belongs to."))
    later = series[series.index(film) + 1 :]
    if asked.topic is not Topic.SEQUEL:
        verdict = None
    elif later:
        verdict = localizer.t("After {film} comes {sequel}.", film=film, sequel=localizer.film(later[0]))
    else:
        verdict = localizer.t("{film} is the latest that I know of.", film=localizer.film(film))
    heading = localizer.t("The {count} that I know of, in order of release:", count=len(series))
    return film_list(turn, lines(verdict, heading), series, LONGEST_LIST)


def _earlier_parts(turn: Turn, film: Film, _: Inquiry) -> View:
    localizer, series = turn.localizer, questions.series_of(turn.account, film)
    if not (earlier := series[: series.index(film)] if film in series else []):
        return _short(turn, film, localizer.t("I know of no film that comes before it."))
    verdict = localizer.t("It follows these, though my notes don't say how much it relies on them:")
    return _short(turn, film, verdict, localizer.series(earlier[-LONGEST_LIST:]))


def _same_director(turn: Turn, film: Film, _: Inquiry) -> View:
    if not film.details.directors:
        return about_film(turn, film, Inquiry(Topic.DIRECTOR))
    return about_person(turn, film.details.directors[0], Facet.DIRECTOR, besides=film)


def _same_lead(turn: Turn, film: Film, _: Inquiry) -> View:
    if not film.details.cast:
        return about_film(turn, film, Inquiry(Topic.CAST))
    named = turn.card.person if turn.card else ""
    return about_person(turn, named if named in film.details.cast else film.details.cast[0], Facet.ACTOR, besides=film)


def _same_person(turn: Turn, film: Film, asked: Inquiry) -> View:
    """Whoever was just spoken of, or else the director."""
    card = turn.card or Card()
    if card.person:
        return about_person(turn, card.person, Facet.PERSON, besides=film)
    was_about_cast = card.inquiry and card.inquiry.topic in (Topic.CAST, Topic.ROLE)
    return (_same_lead if was_about_cast else _same_director)(turn, film, asked)


def _site_score(turn: Turn, film: Film, asked: Inquiry) -> View:
    localizer, view = turn.localizer, _reputation(turn, film, asked)
    caveat = localizer.t(
        "I can't see that site's score. Look it up here: {links}", links=links.link_out(localizer, film)
    )
    return view._replace(text=lines(view.text, caveat))


def _offer(turn: Turn, film: Film, asked: Inquiry) -> View:
    localizer = turn.localizer
    if asked.topic is Topic.EAGERNESS:
        key = button(localizer.plain("Watchlist"), Action.CHOOSE_BESIDE, film.id, Choice.WATCHLIST)
        said = localizer.t("I've saved nothing. The button puts it on your watchlist.")
    else:
        key = button(localizer.plain("Hide it"), Action.CHOOSE_BESIDE, film.id, Choice.DISMISSED)
        said = localizer.t("I've saved nothing. The button keeps it out of your lists.")
    return _short(turn, film, said)._replace(rows=[[key]])


_LOOK_UPS: dict[Topic, Callable[[Turn, Film, Inquiry], View]] = {
    Topic.OWN_ENTRY: _own_entry,
    Topic.REPUTATION: _reputation,
    Topic.PREDICTION: _prediction,
    Topic.COMPARISON: _comparison,
    Topic.LENGTHS: _lengths,
    Topic.RATINGS: _ratings,
    Topic.EARLIER_PARTS: _earlier_parts,
    Topic.SEQUEL: _series,
    Topic.SERIES: _series,
    Topic.SAME_DIRECTOR: _same_director,
    Topic.SAME_LEAD: _same_lead,
    Topic.SAME_PERSON: _same_person,
    Topic.SITE_SCORE: _site_score,
    Topic.EAGERNESS: _offer,
    Topic.REFUSAL: _offer,
}
