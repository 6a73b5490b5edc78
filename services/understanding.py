"""What a person's words mean, given the catalogue, their own films and their scale."""

from collections.abc import Sequence
from dataclasses import replace

from data.types.dialogue import Card
from data.types.entries import to_stars
from data.types.films import Film, FilmId, own_film
from data.types.query import ANYTHING
from data.types.viewings import day_of
from ml.nlu import arguments, title_lists
from ml.nlu.context import NO_CONTEXT, Context
from ml.nlu.intents import Intent, Mention, Question, RateIntent, RecommendIntent
from ml.nlu.language import written_language
from ml.nlu.links import Unlinked, without_links
from ml.nlu.queries import parse_query
from ml.nlu.reactions import stars_in_reaction
from ml.nlu.short_titles import has_main_title
from ml.nlu.understand import possible_films, understand
from services.account import Account


def context_of(account: Account, card: Card | None, card_with_places: Card | None) -> Context:
    if not card:
        return NO_CONTEXT

    def films_of(shown: Card | None) -> tuple[Film, ...]:
        return tuple(filter(None, (film_by_id(account, film_id) for film_id in (shown.films if shown else ()))))

    is_list = card_with_places is not None and card_with_places.query is not None
    return Context(card, films_of(card), films_of(account.dialogue.state.thread), places_count_in_list=is_list)


def intent_of(account: Account, text: str, context: Context = NO_CONTEXT) -> Intent | None:
    plain = _unlinked(account, text)
    if linked := next((film for film in plain.films if film.label() == plain.text), None):
        return Question(Mention(linked.title, linked.year, linked))
    scale, today = account.settings.scale, day_of(account.now)
    intent = understand(plain.text, account.models.titles, scale=scale, today=today, context=context)
    if isinstance(intent, RateIntent):
        return replace(intent, mentions=tuple(map(plain.pinned, intent.mentions)))
    return intent


def reaction_to(account: Account, film: Film, text: str) -> Mention | None:
    """The verdict that words with no title may give on the film last shown. It is only ever offered."""
    stars = stars_in_reaction(text, film, account.models.titles)
    return Mention(film.title, film.year, film, stars=stars, inferred=True, sure=False) if stars else None


def films_maybe_meant(account: Account, text: str) -> Sequence[Film]:
    return possible_films(text, account.models.titles)


def ratings_in(account: Account, argument: str) -> Sequence[Mention]:
    plain = _unlinked(account, argument)
    said = arguments.read_rate(plain.text, account.models.titles, scale=account.settings.scale)
    return [plain.pinned(mention) for mention in said.mentions]


def title_in(account: Account, argument: str) -> Mention:
    plain = _unlinked(account, argument)
    return plain.pinned(arguments.read_title(plain.text, account.models.titles))


def titles_in(account: Account, argument: str) -> Sequence[Mention]:
    plain = _unlinked(account, argument)
    return [plain.pinned(mention) for mention in arguments.read_titles(plain.text, account.models.titles)]


def title_list(account: Account, argument: str) -> Sequence[Mention]:
    """Unlike `titles_in`, this also cuts at "or" and "and"."""
    plain = _unlinked(account, argument)
    return [plain.pinned(mention) for mention in title_lists.read_list(plain.text, account.models.titles)]


def titles_unless_wish(account: Account, argument: str) -> Sequence[Mention]:
    plain = _unlinked(account, argument)
    return [plain.pinned(mention) for mention in title_lists.list_unless_wish(plain.text, account.models.titles)]


def query_in(account: Account, argument: str) -> RecommendIntent:
    if not argument.strip():
        return RecommendIntent(ANYTHING)  # without waiting for the title index
    return parse_query(_unlinked(account, argument).text, account.models.titles)


def film_by_id(account: Account, film_id: FilmId) -> Film | None:
    """A film of the catalogue, of this library, or lately offered to this person."""
    if listed := account.models.catalogue.get(film_id):
        return listed
    entry = account.library.entry(film_id)
    return entry.film if entry else account.dialogue.offered(film_id)


def keep_reachable(account: Account, film: Film) -> None:
    """Call this before putting a film on a button."""
    if not account.models.catalogue.get(film.id):
        account.dialogue.offer(film)


def completions(account: Account, typed: str, limit: int) -> list[Film]:
    return account.models.titles.complete(typed, limit)


def alternatives(account: Account, film: Film) -> Sequence[Film]:
    return account.models.titles.alternatives(film)


def namesake_from(account: Account, film: Film, year: int) -> Mention:
    return Mention(film.title, year, *account.models.titles.resolve(film.title, year))


def with_own_films(account: Account, mention: Mention) -> Mention:
    """A title from the person's own library comes before any look-alike from the catalogue."""
    own = account.library.view.unlisted(mention.typed).match(mention.typed, mention.year)
    if not own:
        return mention
    rivals = (mention.film,) if mention.film else mention.choices
    namesakes = tuple(film for film in rivals if film.is_called(mention.typed))
    if namesakes and mention.year is None:
        return replace(mention, film=None, choices=(own, *namesakes))
    return replace(mention, film=own, choices=())


def as_saved(account: Account, mention: Mention, shown: Sequence[Film] = ()) -> Mention:
    """Of a title's namesakes, the only one in the library. If none is, a film `shown` whose title starts with it."""
    namesakes = account.models.titles.namesakes(mention.typed) if mention.year is None else []
    saved = [film for film in namesakes if account.library.entry(film.id)]
    if not saved and mention.year is None:
        saved = [film for film in shown if has_main_title(film, mention.typed) and account.library.entry(film.id)]
    return replace(mention, film=saved[0], choices=()) if len(saved) == 1 else mention


def as_typed(account: Account, mention: Mention) -> Film | None:
    """The mention as a film of the person's own, unless the catalogue has that very title."""
    is_listed = mention.year is None and any(film.is_called(mention.typed) for film in mention.choices)
    if mention.film or is_listed:
        return None
    film = own_film(mention.typed, mention.year)
    keep_reachable(account, film)
    return film


def as_title_and_score(account: Account, mention: Mention) -> tuple[Film, float] | None:
    """ "Toy Story 3" is a title, but it may have been meant as three stars."""
    titles, scale = account.models.titles, account.settings.scale or 5
    title, score = titles.unnumbered(mention.typed) or ("", 0)
    if 0 < score <= scale and (film := titles.exactly(title).film):
        return film, to_stars(score, scale)
    return None


def language_of(account: Account, text: str, earlier: str) -> str | None:
    return written_language(text, account.models.titles, earlier) if text else None


def _unlinked(account: Account, text: str) -> Unlinked:
    return without_links(text, account.models.catalogue, account.models.titles)
