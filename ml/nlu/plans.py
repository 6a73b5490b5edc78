"""What to do about a film that was shown or named: "ok add it", "we're seeing Heat on Friday", "Alien too".

`corrections.py` matches the templates, and gives each of these the film in the template's slot.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from data.types.entries import Status
from data.types.films import Film
from ml.nlu.intents import FollowUp, Intent, Mention, MoreFilms, Question, RateIntent, Reference
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.question_slots import SlotReader
from ml.titles.index import WELL_KNOWN


def _keeping(message: Message, film: Reference) -> Intent | None:
    """Only of a film that was shown."""
    if message.context.is_question:
        return None
    if not film.mention:
        return FollowUp(Status.WATCHLIST, position=film.position)
    shown = message.context.only_shown(film.mention)
    return saving([shown], Status.WATCHLIST) if shown else None


def _planning(message: Message, film: Reference) -> Intent | None:
    if not film.mention or message.context.only_shown(film.mention):
        return _keeping(message, film) if message.context.films else None
    return RateIntent((replace(film.mention, status=Status.WATCHLIST),)) if is_a_film(message, film.mention) else None


def _appealing(message: Message, film: Reference) -> Intent | None:
    """Its card makes it the film that "add it" means."""
    context = message.context
    if film.position and context.places_count_in_list:
        return FollowUp(position=film.position)
    shown = context.only_shown(film.mention) if film.mention else None
    return Question(Mention(shown.title, shown.year, shown)) if shown and shown != context.film else None


def _keeping_both(message: Message, _: Reference) -> Intent | None:
    return saving(message.context.films, Status.WATCHLIST) if len(message.context.films) == 2 else None


def _seen_both(message: Message, _: Reference) -> Intent | None:
    return saving(message.context.films, Status.SEEN) if len(message.context.films) == 2 else None


def _seen_some(message: Message, _: Reference) -> Intent | None:
    """Which ones is not said, so none is marked."""
    return MoreFilms() if message.context.places_count_in_list else None


def _seen_so_another(message: Message, film: Reference) -> Intent | None:
    if shown := message.context.film:
        return replace(saving([shown], Status.SEEN), then=MoreFilms())
    return _seen_some(message, film)


def _likewise(message: Message, film: Reference) -> Intent | None:
    card = message.context.card
    status = card.saved.status if card and card.saved else None
    if not film.mention or status not in (Status.SEEN, Status.WATCHLIST) or not is_a_film(message, film.mention):
        return None
    return RateIntent((replace(film.mention, status=status),), continues=True)


def _same_verdict(message: Message, film: Reference) -> Intent | None:
    card = message.context.card
    if film.mention and card and card.saved and card.saved.stars and is_a_film(message, film.mention):
        return RateIntent((replace(film.mention, stars=card.saved.stars, inferred=True),), continues=True)
    return _likewise(message, film)


def is_a_film(message: Message, mention: Mention) -> bool:
    """Not the everyday word of "add more", "us too" and "not interested in war", though films have those names."""
    if mention.typed in CUES["pronoun"] or message.has(Role.GENRE):
        return False
    if message.context.places_count_in_list and SlotReader(message, lenient=False).read({"tag": mention.typed}):
        return False
    is_known = any(film and film.popularity >= WELL_KNOWN for film in (mention.film, *mention.choices))
    return is_known or bool(message.clear_titles)


def saving(films: Iterable[Film], status: Status) -> RateIntent:
    return RateIntent(tuple(Mention(film.title, film.year, film, status=status) for film in films))


PLANS: dict[str, Callable[[Message, Reference], Intent | None]] = {
    "keep both": _keeping_both,
    "seen both": _seen_both,
    "seen some": _seen_some,
    "seen so another": _seen_so_another,
    "keep": _keeping,
    "plan": _planning,
    "appeals": _appealing,
    "same verdict": _same_verdict,
    "likewise": _likewise,
}
