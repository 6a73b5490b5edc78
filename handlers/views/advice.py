"""Lists of films and of people with similar taste."""

from collections.abc import Sequence

from data.catalogue import Catalogue
from data.films import Film
from data.text import Text
from data.wishes import Wish
from handlers.buttons import Action, Button, Choice, button, ticked
from handlers.replies import View
from handlers.views.films import GENRE_NAMES, genres
from handlers.voice import Html, Voice, join, lines, tag
from ml.recommend.results import Method, Neighbour, Pick, Reason

LANGUAGE_NAMES = {
    "zh": Text("in Chinese"), "en": Text("in English"), "ja": Text("in Japanese"), "ko": Text("in Korean"),
    "fr": Text("in French"), "es": Text("in Spanish"), "de": Text("in German"), "it": Text("in Italian"),
    "hi": Text("in Hindi"),
}  # fmt: skip
METHOD_NAMES = {Method.PEARSON: Text("Pearson"), Method.EUCLIDEAN: Text("Euclidean")}


def wish_lines(voice: Voice, wish: Wish, unknown: Sequence[str], catalogue: Catalogue) -> list[Html]:
    """What was understood of a wish, and what was not."""
    parts: list[object] = [GENRE_NAMES[genre] for genre in wish.genres]
    if wish.any_genres:
        parts.append(voice.plain(" or ").join(voice.say(GENRE_NAMES[genre]) for genre in wish.any_genres))
    parts += [Text("like {film}", film=film) for film_id in wish.like if (film := catalogue.get(film_id))]
    if wish.first_year and wish.last_year:
        parts.append(wish.first_year if wish.first_year == wish.last_year else f"{wish.first_year}–{wish.last_year}")
    elif wish.first_year or wish.last_year:
        parts.append(
            Text("{year} or later", year=wish.first_year)
            if wish.first_year
            else Text("{year} or earlier", year=wish.last_year)
        )
    parts += [Text("no {genre}", genre=GENRE_NAMES[genre]) for genre in wish.without_genres]
    optional = [
        (wish.language, LANGUAGE_NAMES.get(wish.language)),
        (wish.min_minutes, Text("at least {minutes} min", minutes=wish.min_minutes)),
        (wish.max_minutes, Text("at most {minutes} min", minutes=wish.max_minutes)),
        (wish.hidden_gems, Text("hidden gems")),
        (wish.from_watchlist, Text("from the watchlist")),
    ]
    parts += [text for wanted, text in optional if wanted]
    said = [voice.t("Looking for: {wish}", wish=voice.series(parts))] if parts else []
    if unknown:
        words = voice.series(f"“{word[:40]}”" for word in unknown[:5])
        said.append(voice.t("I did not understand {words}, and left that out.", words=words))
    return said


def reason(voice: Voice, pick: Pick) -> Html:
    match pick.reason:
        case Reason.LOVED:
            return voice.t("because you liked {film}", film=pick.because)
        case Reason.LIKE:
            return voice.t("for people who liked {film}", film=pick.because)
        case Reason.NEIGHBOURS:
            return voice.t("liked by people who watch what you watch")
        case Reason.GENRE:
            return voice.t("new to me: placed by its genres and year")
        case Reason.UNLIKE:
            return voice.t("well liked, and far from what you disliked")
        case Reason.WATCHLIST:
            return voice.t("on your watchlist")
    return voice.t("widely liked")


def pick_lines(voice: Voice, picks: Sequence[Pick], *, personal: bool) -> list[Html]:
    return [
        lines(
            join(" · ", [join(". ", [str(place), voice.film(pick.film)]), genres(voice, pick.film.genres[:3]) or None]),
            join(" · ", [_expected(voice, pick.stars, personal), tag("i", reason(voice, pick))]),
        )
        for place, pick in enumerate(picks, 1)
    ]


def _expected(voice: Voice, stars: float, personal: bool) -> Html:
    return voice.t("{stars}★ for you", stars=f"{stars:.1f}") if personal else Html(f"{stars:.1f}★")


def pick_buttons(voice: Voice, film_id: int, place: int, marked: int | None = None) -> list[Button]:
    def toggle(label: str, choice: Choice) -> Button:
        return button(ticked(label, marked == choice), Action.TOGGLE, film_id, choice, place)

    return [
        button(voice.plain("Rate {n}", n=place), Action.CHOOSE_BESIDE, film_id, Choice.ASK),
        toggle(voice.plain("Save {n}", n=place), Choice.WATCHLIST),
        toggle(voice.plain("Hide {n}", n=place), Choice.DISMISSED),
        button(voice.plain("Why {n}?", n=place), Action.WHY, film_id),
    ]


def pick_rows(voice: Voice, films: Sequence[Film]) -> list[list[Button]]:
    return [pick_buttons(voice, film.id, place) for place, film in enumerate(films, 1)]


def neighbour_line(voice: Voice, neighbour: Neighbour) -> Html:
    score = voice.tn(
        "Viewer {name}: <b>{score}</b> over {n} shared film",
        "Viewer {name}: <b>{score}</b> over {n} shared films",
        neighbour.shared,
        name=neighbour.name,
        score=f"{neighbour.score:.2f}",
    )
    gave = voice.t("gave it {stars}", stars=f"{neighbour.stars:g}★") if neighbour.stars else None
    loved = tag("i", voice.t("loved {films}", films=voice.series(neighbour.loved))) if neighbour.loved else None
    return lines(join(" · ", [score, gave]), loved)


def similar_people(voice: Voice, neighbours: Sequence[Neighbour], method: Method) -> View:
    heading = voice.t("<b>People with your taste</b>, by {method} score", method=METHOD_NAMES[method])
    note = voice.t("These are anonymous MovieLens viewers. To compare with friends, use /similar in a group.")
    other = next(other for other in Method if other is not method)
    switch = button(voice.say(METHOD_NAMES[other]), Action.NEIGHBOURS, list(Method).index(other))
    return View(join("\n\n", [heading, *(neighbour_line(voice, one) for one in neighbours), note]), [[switch]])


def textbook(voice: Voice, picks: Sequence[Pick], behind: Sequence[Neighbour], method: Method) -> View:
    text = lines(
        voice.t("<b>The textbook list</b>: ratings weighted by {method} score", method=METHOD_NAMES[method]),
        *(join(" ", [f"{place}.", voice.film(pick.film), f"{pick.score:.3f}"]) for place, pick in enumerate(picks, 1)),
        "",
        voice.t("The heaviest weights behind {film}:", film=voice.film(picks[0].film)),
        *(neighbour_line(voice, neighbour._replace(loved=())) for neighbour in behind),
        "",
        voice.t("One neighbour's five stars can top this list, so plain /recommend gives better advice."),
    )
    return View(text, pick_rows(voice, [pick.film for pick in picks]))
