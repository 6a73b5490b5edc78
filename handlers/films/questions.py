"""Questions about a film, a person or one's own library. None of them saves anything."""

from dataclasses import replace
from statistics import fmean

from markupsafe import Markup

from data.types.dialogue import Choice
from data.types.entries import Entry, Status
from data.types.errors import UserError
from data.types.films import Film
from data.types.query import Facet, Measure, Term
from data.types.questions import Inquiry, LibrarySearch, Listing, Topic
from handlers.core.html import join, lines, tag
from handlers.core.i18n import Localizer
from handlers.core.turn import Turn
from handlers.films import answers
from handlers.views import names, queries, receipts
from handlers.views.answers import FACTS
from ml.nlu.intents import AwardQuestion, FilmQuestion, LibraryQuestion, Reference
from services import questions, understanding

COMPARISONS = (Topic.COMPARISON, Topic.LENGTHS, Topic.RATINGS)


def about_film(turn: Turn, said: FilmQuestion) -> None:
    said = _with_rival(turn, said)
    inquiry = _with_known_age(turn, said.inquiry)
    candidates = [candidates_for(turn, one) for one in said.films or (Reference(),) if not one.is_original]
    if inquiry.topic in FACTS and len(candidates) > 1:
        caveat = turn.localizer.t("My notes don't measure that. This is what they say of each:")
        turn.preface = caveat if inquiry.trait else None
        turn.reply(answers.about_each(turn, [films[0] for films in candidates], inquiry))
        return
    if any(one.is_each for one in said.films) and len(candidates[0]) > 1:
        if inquiry.topic in FACTS:
            turn.reply(answers.about_each(turn, candidates[0], inquiry))
            return
        if inquiry.topic is Topic.REPUTATION:
            inquiry, candidates = Inquiry(Topic.RATINGS), [[film] for film in candidates[0]]
    elif any(one.is_original for one in said.films):
        candidates = [[film] for film in _with_original(turn, candidates[0])]
    elif inquiry.topic in COMPARISONS and not said.films:
        candidates = [[film] for film in candidates[0]]
    elif inquiry.topic in (Topic.SERIES, Topic.EARLIER_PARTS) and (shared := _shared_series(candidates[0])):
        candidates = [[shared]]
    # One question at most: of two unclear titles, the second is taken for its best-known film.
    unclear = next((films for films in candidates if len(films) > 1), candidates[0])
    rivals = [films[0] for films in candidates if films is not unclear]
    for film in (*unclear, *rivals):
        understanding.keep_reachable(turn.account, film)
    asked = replace(inquiry, rivals=tuple(film.id for film in rivals))
    if len(unclear) == 1:
        turn.reply(answers.about_film(turn, unclear[0], asked))
    else:
        _ask_which(turn, unclear, asked)


def about_award(turn: Turn, said: AwardQuestion) -> None:
    localizer, award = turn.localizer, names.tag(turn.localizer, said.award)
    if not (films := questions.winners(turn.account, said.award, said.year)):
        raise UserError("My notes don't record who won that in {year}.", year=said.year)
    heading = localizer.t("Winners ({award}) by year of release, which may be the year before the prize:", award=award)
    turn.reply(answers.film_list(turn, heading, films))


def about_library(turn: Turn, said: LibraryQuestion) -> None:
    localizer, search = turn.localizer, said.search
    found = questions.search_library(turn.account, search)
    if search.listing is Listing.TASTE:
        turn.reply(_taste(localizer, found.entries))
        return
    heading = _heading(localizer, search, found)
    if found.undated:
        heading = lines(heading, localizer.t("Left out, because they have no date: {count}", count=found.undated))
    if found.is_by_marks:
        heading = lines(heading, localizer.t("Your /diary has nothing then, so these are what you rated or marked."))
    if found.entries and search.listing is not Listing.COUNT:
        films = [entry.film for entry in found.entries]
        turn.reply(answers.film_list(turn, heading, films, search.limit or answers.LISTED))
    else:
        turn.account.dialogue.change_subject()
        turn.reply(heading)


def _taste(localizer: Localizer, rated: list[Entry]) -> Markup:
    liked = [
        localizer.series(queries.describe(localizer, Term(facet, (value,))) for value in values)
        for facet in (Facet.GENRE, Facet.TAG, Facet.DIRECTOR)
        if (values := questions.favourites(rated, facet))
    ]
    if not liked:
        raise UserError("I can't tell yet: that takes a few films that you liked. Try /quiz.")
    return lines(localizer.t("Going by your ratings, you like:"), *liked)


def _with_rival(turn: Turn, said: FilmQuestion) -> FilmQuestion:
    """ "Is the sequel as good?" compares it with the film last shown, if there is one."""
    if said.inquiry.topic is not Topic.COMPARISON or len(said.films) != 1:
        return said
    shown = [turn.film(film_id) for film_id in (turn.card.films if turn.card else ())]
    if len(shown) == 1 and shown[0] not in candidates_for(turn, said.films[0]):
        return replace(said, films=(*said.films, Reference()))
    return replace(said, inquiry=Inquiry(Topic.REPUTATION))


def _with_known_age(turn: Turn, asked: Inquiry) -> Inquiry:
    """After a list for a six-year-old, "can she watch it?" is about that child."""
    thread = turn.account.dialogue.state.thread
    if asked.topic is not Topic.AGE or asked.age or not thread or not thread.query:
        return asked
    return replace(asked, age=next((one.high for one in thread.query.ranges if one.measure is Measure.AGE), None))


def _with_original(turn: Turn, films: list[Film]) -> tuple[Film, Film]:
    """The first of the candidates that has one."""
    for film in films:
        if original := questions.original_of(turn.account, film):
            return film, original
    raise UserError("I know of no earlier film for “{title}”. Name both.", title=turn.localizer.title(films[0]))


def candidates_for(turn: Turn, reference: Reference) -> list[Film]:
    """The films that may be meant: at least one."""
    if reference.mention:
        mention = understanding.with_own_films(turn.account, reference.mention)
        if not mention.film and not mention.choices:
            raise UserError(
                "I don't know “{title}”. Check the spelling, or try its original title.", title=mention.typed
            )
        return [mention.film] if mention.film else list(mention.choices)
    card, dialogue, position = turn.card, turn.account.dialogue, reference.position
    if position and card and len(card.films) == 1 and not turn.request.replied_to:
        # An answer about one film of a list has taken the focus, and "the third one" still means the list's.
        listed = dialogue.card(dialogue.state.latest_list)
        card = listed if listed and card.films[0] in listed.films else card
    if not card or not card.films or (position or 0) > len(card.films):
        raise UserError("Which film do you mean? Name it too, such as: who directed Alien?")
    film_ids = [card.films[position - 1 if position > 0 else -1]] if position else card.films
    return [turn.film(film_id) for film_id in film_ids]


def _shared_series(films: list[Film]) -> Film | None:
    """The latest of the films, if all are of one series: then it hardly matters which is meant."""
    is_shared = films[0].series and all(film.series == films[0].series for film in films)
    return max(films, key=lambda film: film.year or 0) if is_shared else None


def _ask_which(turn: Turn, films: list[Film], asked: Inquiry) -> None:
    localizer = turn.localizer
    options = [(receipts.candidate(localizer, film, listed=True), film) for film in films]
    view = receipts.ask_which(localizer, localizer.t("Which film do you mean?"), options, Choice.ANSWER, 0)
    turn.reply(view._replace(card=view.card and view.card.model_copy(update={"inquiry": asked})))


def _heading(localizer: Localizer, search: LibrarySearch, found: questions.Found) -> Markup:
    if search.listing is Listing.DIRECTOR:
        title = localizer.plain("Your favourite director: {name}", name=names.person(localizer, found.favourite))
    elif search.listing is Listing.ACTOR:
        title = localizer.plain("Your favourite actor: {name}", name=names.person(localizer, found.favourite))
    elif search.listing is Listing.BEST:
        title = localizer.plain("Your highest rated")
    elif search.listing is Listing.WORST:
        title = localizer.plain("Your lowest rated")
    elif Status.WATCHLIST in search.statuses:
        title = localizer.plain("Watchlist")
    else:
        title = (
            localizer.plain("You have watched") if Status.SEEN in search.statuses else localizer.plain("You have rated")
        )
    parts = [queries.describe(localizer, term) for term in search.query.terms]
    parts += [queries.describe(localizer, bounds) for bounds in search.query.ranges]
    if search.listing is Listing.SHORTEST:
        parts.append(localizer.plain("shortest first"))
    if search.stars:
        parts.append(localizer.stars(search.stars))
    if found.days:
        parts.append(" – ".join(dict.fromkeys(map(str, found.days))))
    count = localizer.tn("{n} film", "{n} films", len(found.entries))
    scores = [entry.stars for entry in found.entries if entry.stars and search.listing is Listing.COUNT]
    mean = localizer.plain("{stars} on average", stars=localizer.stars(round(fmean(scores), 1))) if scores else None
    return join(" · ", [tag("b", title), *parts, count, mean])
