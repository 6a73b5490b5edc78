"""One film: its card, its receipt, and questions about it."""

from collections.abc import Callable, Sequence
from urllib.parse import quote

from data.films import Film
from data.library import Entry, Status
from data.text import Text
from handlers.buttons import Action, Button, Choice, button, choice_for, meaning_of, ticked
from handlers.replies import View
from handlers.voice import Html, Voice, join, lines, link
from ml.recommend.results import Prediction

BUTTON_WIDTH = 48
GENRE_NAMES = {
    "Action": Text("action"), "Adventure": Text("adventure"), "Animation": Text("animation"),
    "Children": Text("family"), "Comedy": Text("comedy"), "Crime": Text("crime"),
    "Documentary": Text("documentary"), "Drama": Text("drama"), "Fantasy": Text("fantasy"),
    "Film-Noir": Text("noir"), "Horror": Text("horror"), "Musical": Text("musical"),
    "Mystery": Text("mystery"), "Romance": Text("romance"), "Sci-Fi": Text("sci-fi"),
    "Thriller": Text("thriller"), "War": Text("war"), "Western": Text("western"),
}  # fmt: skip


def genres(voice: Voice, names: Sequence[str]) -> Html:
    return voice.series(GENRE_NAMES[name] for name in names)


def star_rows(make: Callable[[str, int], Button], current: float | None = None) -> list[list[Button]]:
    """Whole stars come first, so that in the terminal button 4 is four stars."""
    return [
        [make(ticked(f"{halves / 2:g} ★", halves / 2 == current), halves) for halves in range(first, 11, 2)]
        for first in (2, 1)
    ]


def standing(voice: Voice, entry: Entry) -> str:
    """What the person has said about a film, in a word or two."""
    if entry.stars:
        return voice.stars(entry.stars)
    if entry.status is Status.SEEN:
        return voice.plain("seen")
    return voice.plain("on your watchlist") if entry.status is Status.WATCHLIST else voice.plain("hidden")


def entry_line(voice: Voice, entry: Entry) -> Html:
    return voice.t("{film}: {standing}", film=voice.film(entry.film), standing=standing(voice, entry))


def saved_line(voice: Voice, entry: Entry, *, changed: bool, before: Entry | None) -> Html:
    line = entry_line(voice, entry)
    if not changed:
        return voice.t("You already have {line}", line=line)
    if before and before.stars:
        return voice.t("Saved {line} (was {stars})", line=line, stars=voice.stars(before.stars))
    return voice.t("Saved {line}", line=line)


def receipt(voice: Voice, entry: Entry, change: int | None, before: Entry | None, *, inferred: bool) -> View:
    film, replacing = entry.film.id, change or 0
    text = saved_line(voice, entry, changed=change is not None, before=before)
    choice = choice_for(entry.status, entry.stars)
    fixes = [button(voice.plain("Undo"), Action.UNDO, change)] if change else []
    fixes.append(button(voice.plain("Another film"), Action.OTHER_FILM, film, choice, replacing))
    if inferred or entry.status is Status.SEEN:
        hint = voice.t("That is my reading of your words: tap to change it.") if inferred else voice.t("How was it?")
        stars = star_rows(lambda label, halves: button(label, Action.CHOOSE, film, halves, replacing), entry.stars)
        return View(lines(text, hint), [*stars, fixes])
    label = voice.plain("Change score") if entry.stars else voice.plain("Rate it")
    return View(text, [[*fixes, button(label, Action.CHOOSE, film, Choice.ASK, replacing)]])


def ask_stars(voice: Voice, film: Film, entry: Entry | None, replacing: int) -> View:
    stars = star_rows(
        lambda label, halves: button(label, Action.CHOOSE, film.id, halves, replacing), entry.stars if entry else None
    )
    other = button(voice.plain("Another film"), Action.OTHER_FILM, film.id, Choice.ASK, replacing)
    return View(voice.t("How many stars for {film}?", film=voice.film(film)), [*stars, [other]])


def candidate(voice: Voice, film: Film, *, listed: bool) -> str:
    label = voice.label(film, BUTTON_WIDTH)
    return label if listed else voice.plain("Keep as “{film}”", film=label)


def ask_which(voice: Voice, question: Html, options: Sequence[tuple[str, Film]], choice: int, replacing: int) -> View:
    if (meant := meaning_of(choice)) and meant[1]:
        question = lines(question, voice.t("Your score: {stars}", stars=voice.stars(meant[1])))
    rows = [[button(label, Action.CHOOSE, film.id, choice, replacing)] for label, film in options]
    return View(question, [*rows, [button(voice.plain("Cancel"), Action.CANCEL)]])


def facts(voice: Voice, film: Film) -> Html | None:
    runtime = voice.t("{minutes} min", minutes=film.runtime) if film.runtime else None
    original = film.title if film.title_in(voice.language) != film.title else None
    return join(" · ", [original, genres(voice, film.genres) or None, runtime]) or None


def link_out(voice: Voice, film: Film) -> Html:
    search = f"https://www.imdb.com/find/?q={quote(film.label())}"
    imdb = link("IMDb", f"https://www.imdb.com/title/tt{film.imdb_id:07d}/" if film.imdb_id else search)
    if voice.language == "zh":
        douban = f"https://search.douban.com/movie/subject_search?search_text={quote(film.title_in('zh'))}"
        return join(" · ", [link("豆瓣", douban), imdb])
    return join(" · ", [imdb, link("Letterboxd", f"https://letterboxd.com/search/{quote(film.label(), safe='')}/")])


def crowd_line(voice: Voice, film: Film, crowd: tuple[float, int] | None) -> Html | None:
    if crowd and crowd[1] > 2:
        return voice.tn("{stars}★ from {n} viewer", "{stars}★ from {n} viewers", crowd[1], stars=f"{crowd[0]:.1f}")
    return voice.t("{score} out of 10 on IMDb", score=film.imdb_score) if film.imdb_score else None


def guess_line(voice: Voice, guess: Prediction) -> Html:
    return voice.t(
        "I expect you to give it <b>{stars}★</b>, give or take {spread}.",
        stars=f"{guess.stars:.1f}",
        spread=f"{guess.spread:.1f}",
    )


def card(
    voice: Voice, film: Film, entry: Entry | None, guess: Prediction | None, crowd: tuple[float, int] | None
) -> View:
    if entry and entry.stars:
        verdict = voice.t("You gave it {stars}.", stars=voice.stars(entry.stars))
    elif guess:
        verdict = guess_line(voice, guess)
    else:
        verdict = voice.t("Rate a few films with /quiz and I can say whether you will like it.")
    heading = entry_line(voice, entry) if entry and not entry.stars else voice.film(film)
    text = lines(heading, facts(voice, film), crowd_line(voice, film, crowd), "", verdict, link_out(voice, film))

    def choose(label: str, choice: int) -> Button:
        return button(label, Action.CHOOSE, film.id, choice, 0)

    unmarked = [choose(voice.plain("Seen it"), Choice.SEEN), choose(voice.plain("Watchlist"), Choice.WATCHLIST)]
    marks = [choose(voice.plain("Remove"), Choice.REMOVE)] if entry else unmarked
    alike = button(voice.plain("Films like it"), Action.CHOOSE_BESIDE, film.id, Choice.ALIKE)
    return View(text, [*star_rows(choose, entry.stars if entry else None), [*marks, alike]])
