"""/recommend, and its reasons."""

from collections.abc import Sequence
from dataclasses import replace

from data.types.dialogue import Card, Choice
from data.types.errors import UserError
from data.types.films import GENRES, Film, FilmId
from data.types.query import ANYTHING, Facet, FilmQuery, Term
from handlers.core.buttons import Action, Button, button, in_rows
from handlers.core.html import join, lines
from handlers.core.i18n import Localizer
from handlers.core.replies import View
from handlers.core.request import ExpiredButton
from handlers.core.turn import Turn
from handlers.films.choices import apply_choice
from handlers.views import lists, names, neighbours, queries
from handlers.views.films import crowd_line, prediction_line
from handlers.views.reasons import evidence_lines
from handlers.views.receipts import standing
from ml.nlu.intents import PlotSearch, RecommendIntent, Unrecorded
from ml.recommend.results import Method
from services import preferences, recommendations, understanding

MARKS = (Choice.WATCHLIST, Choice.DISMISSED)
OFFERED_GENRES = ("Comedy", "Thriller", "Drama", "Action", "Sci-Fi", "Romance")


def recommend(turn: Turn) -> None:
    turn.detect_language(turn.argument)
    if method := method_named(turn.argument):
        picks, behind = recommendations.textbook(turn.account, method)
        films = tuple(pick.film.id for pick in picks)
        text = neighbours.textbook(turn.localizer, picks, behind, method)
        turn.reply(View(text, _rows(turn, films), card=Card(films=films)))
    else:
        answer_wish(turn, understanding.query_in(turn.account, turn.argument))


def method_named(word: str) -> Method | None:
    return next((method for method in Method if word.casefold() in neighbours.names_of(method)), None)


def answer_wish(turn: Turn, said: RecommendIntent) -> None:
    localizer = turn.localizer
    if said.is_empty and said.unknown:
        turn.reply(_offer_wishes(localizer, said.unknown))
        return
    if said.lasting:
        kept = preferences.keep(turn.account, said.lasting)
        noted = localizer.t("From now on: {rules}. Change that in /settings.", rules=queries.described(localizer, kept))
        turn.preface = lines(turn.preface, noted)
    # "Any suggestions?" keeps only a wish that was just made, and /recommend starts anew unless it compares.
    starts_anew = turn.request.is_command and not said.shifts
    last = None if starts_anew else turn.card if said.is_empty or said.with_them else current_list(turn)
    asked = recommendations.refined(turn.account, said, last)
    if said.lasting and asked.query:  # they hold as settings, so that removing one there is enough
        own = tuple(term for term in asked.query.terms if term not in said.lasting)
        asked = asked.model_copy(update={"query": replace(asked.query, terms=own)})
    shown = turn.card if turn.card and len(turn.card.films) > 1 else current_list(turn)
    if said.just_one and said.is_empty and shown and shown.films:
        turn.preface = lines(turn.preface, localizer.t("My pick:"))
        turn.reply(apply_choice(turn, turn.film(shown.films[0]), Choice.CARD))
    else:
        send_page(turn, asked, said.unknown, size=1 if said.just_one else recommendations.PAGE)


def in_context(turn: Turn, said: RecommendIntent) -> RecommendIntent:
    """The wish, as a refinement if it is better read as one."""
    return replace(said, refines=True) if recommendations.continues(turn.account, said, current_list(turn)) else said


def by_plot(turn: Turn, said: PlotSearch) -> None:
    localizer, films = turn.localizer, recommendations.by_plot(turn.account, said)
    if not films:
        raise UserError("None of my notes matches that. Tell me more of the plot, or who is in it.")
    text = [localizer.t("The closest in my notes:")]
    text += [lists.film_line(localizer, position, film) for position, film in enumerate(films, 1)]
    card = Card(films=tuple(film.id for film in films), sought=said.clues)
    turn.reply(View(lines(*text), _rows(turn, card.films), card=card))


def current_list(turn: Turn) -> Card | None:
    """The list that was replied to, else the last one unless it has lapsed."""
    card = turn.card
    return card if card and card.query else turn.account.dialogue.state.thread


def send_list(turn: Turn, query: FilmQuery = ANYTHING, unknown: Sequence[str] = ()) -> None:
    send_page(turn, Card(query=query), unknown)


def send_page(turn: Turn, asked: Card, unknown: Sequence[str] = (), size: int = recommendations.PAGE) -> None:
    localizer, query = turn.localizer, asked.query or ANYTHING
    page = recommendations.page(turn.account, asked, localizer.language, size)
    like, unlike = ([turn.film(film_id) for film_id in films] for films in (query.like, query.unlike))
    notes = queries.query_lines(localizer, query, like, unknown, unlike)
    if page.never and not turn.in_group:  # they hold in a group too, but are not the group's to read
        notes.append(localizer.t("In every list: {rules}", rules=queries.described(localizer, page.never)))
    if age := recommendations.ended_age_limit(turn.account, query):
        notes.append(localizer.t("Unlike the last list, this one is not limited to films for age {age}.", age=age))
    if not page.picks:
        text = lines(*notes, localizer.t("Nothing that you haven't seen fits that. Try a wider wish."))
        turn.reply(View(text, [[button(localizer.plain("Start over"), Action.START_OVER)]], card=page.card))
        return
    personal = turn.library.view.has_ratings
    if personal:
        heading = localizer.t("<b>For you</b>")
    else:
        heading = localizer.t("<b>Well-liked films</b>\nRate a few with /quiz, and the list becomes yours.")
    paragraphs = [lines(heading, *notes)]
    for index, paragraph in enumerate(lists.pick_lines(localizer, page.picks, personal=personal)):
        if step := page.relaxed.get(index):
            paragraphs.append(queries.relaxation_line(localizer, step, is_first=index == 0))
        paragraphs.append(paragraph)
    turn.reply(View(join("\n\n", paragraphs), _rows(turn, page.card.films, has_more=page.has_more), card=page.card))


def start_over(turn: Turn) -> None:
    turn.account.dialogue.start_over()
    turn.preface = lines(turn.preface, turn.localizer.t("Starting over."))
    send_list(turn)


def first_list(turn: Turn) -> None:
    send_list(turn)


def by_genre(turn: Turn, index: int) -> None:
    if not 0 <= index < len(GENRES):
        raise ExpiredButton
    send_list(turn, FilmQuery(terms=(Term(Facet.GENRE, (GENRES[index],)),)))


def by_director(turn: Turn, film_id: int) -> None:
    film = turn.film(film_id)
    query = FilmQuery(terms=(Term(Facet.DIRECTOR, film.details.directors[:1]),))
    send_page(turn, Card(query=query, refused=(film.id,)))


def more(turn: Turn, card_id: int = 0) -> None:
    """The next page of the list whose button was pressed, or else of the latest."""
    dialogue, card = turn.account.dialogue, turn.card
    if card_id:
        card = dialogue.card(card_id)
    elif not turn.request.query and not (card and card.query):
        card = dialogue.card(dialogue.state.latest_list) or Card(query=ANYTHING)
    if not card or not card.query:
        raise ExpiredButton
    send_page(turn, Card(query=card.query, earlier=card.earlier + card.films, refused=card.refused))


def similar_films(turn: Turn, film: Film) -> View:
    localizer, films = turn.localizer, recommendations.similar_films(turn.account, film)
    text = [localizer.t("Films like {film}", film=localizer.film(film))]
    for position, other in enumerate(films, 1):
        entry = turn.library.entry(other.id)
        text.append(join(" · ", [lists.film_line(localizer, position, other), entry and standing(localizer, entry)]))
    card = Card(films=tuple(other.id for other in films))
    return View(lines(*text), _rows(turn, card.films), card=card)


def mark(turn: Turn, film_id: int, choice: Choice, _position: int) -> None:
    """Save or hide a film from a list."""
    if choice not in MARKS or not choice.status:
        raise ExpiredButton
    film = turn.film(film_id)
    _show_mark(turn, film, changed=bool(turn.library.mark(film, choice.status).id))


def unmark(turn: Turn, film_id: int, choice: Choice) -> None:
    film = turn.film(film_id)
    entry = turn.library.entry(film.id)
    if is_marked := bool(entry and choice in MARKS and entry.status is choice.status):
        turn.library.remove(film.id)
    _show_mark(turn, film, changed=is_marked)


def why(turn: Turn, film_id: int) -> None:
    localizer, film = turn.localizer, turn.film(film_id)
    found = recommendations.explain(turn.account, film, with_neighbours=True)
    text: list[str | None] = [
        localizer.t("Why {film}?", film=localizer.film(film)),
        crowd_line(localizer, film, found.crowd),
        found.prediction and prediction_line(localizer, found.prediction),
    ]
    if found.evidence:
        text += ["", *evidence_lines(localizer, found.evidence)]
    if found.neighbours:
        text += ["", localizer.t("Your closest neighbours who saw it, by Pearson score:")]
        text += [neighbours.neighbour_line(localizer, one._replace(loved=())) for one in found.neighbours]
    elif not found.evidence:
        text += [
            "",
            localizer.t(
                "Nothing ties it closely to a film that you liked. This rests on its kind, and on how well liked it is."
            ),
        ]
    turn.reply(lines(*text))


def show_neighbours(turn: Turn, euclidean: bool) -> None:
    method = Method.EUCLIDEAN if euclidean else Method.PEARSON
    found = recommendations.neighbours(turn.account, method)
    turn.edit_or_reply(neighbours.similar_people(turn.localizer, found, method))


def _offer_wishes(localizer: Localizer, unknown: Sequence[str]) -> View:
    words = queries.quoted(localizer, unknown)
    if all(isinstance(phrase, Unrecorded) for phrase in unknown):
        text = localizer.t(
            "My notes don't record {words}. Name a director, a genre or a mood, or tap one:", words=words
        )
    else:
        text = localizer.t(
            "I did not understand {words}. "
            "Name a genre, a mood, a person, a decade or a film that you liked, or tap one:",
            words=words,
        )
    genres = [button(names.genre(localizer, genre), Action.BY_GENRE, GENRES.index(genre)) for genre in OFFERED_GENRES]
    return View(text, [*in_rows(genres, 3), [button(localizer.plain("Any good film"), Action.RECOMMEND)]])


def _show_mark(turn: Turn, film: Film, *, changed: bool) -> None:
    localizer, entry = turn.localizer, turn.library.entry(film.id)
    now = standing(localizer, entry) if entry else localizer.plain("taken back")
    turn.notify(localizer.plain("{film}: {standing}", film=film, standing=now))
    if changed and (card := turn.card):
        turn.replace_buttons(_rows(turn, card.films, has_more=recommendations.has_more(card)))


def _rows(turn: Turn, films: Sequence[FilmId], *, has_more: bool = False) -> list[list[Button]]:
    localizer = turn.localizer
    rows = [
        lists.pick_buttons(localizer, film_id, position, turn.library.entry(film_id))
        for position, film_id in enumerate(films, 1)
    ]
    return [*rows, [button(localizer.plain("More"), Action.MORE)] if has_more else []]
