"""A verdict that names no film."""

from dataclasses import replace
from itertools import pairwise

from data.types.acts import Act
from data.types.dialogue import Choice
from data.types.films import LONGEST_TITLE, Film
from ml.nlu.follow_ups import follow_up, only_agrees
from ml.nlu.intents import FollowUp, Mention, RateIntent
from ml.nlu.lexicon import Role
from ml.nlu.mentions import mentions_in
from ml.nlu.message import Message, read_message
from ml.nlu.tokens import normalised
from ml.titles.index import TitleIndex


def stars_in_reaction(text: str, film: Film, titles: TitleIndex) -> float | None:
    """Its stars, if it were said of this film. A question has none."""
    if len(text) > LONGEST_TITLE:
        return None
    message = read_message(normalised(text), titles)
    if any(guess.act is Act.OFF_TOPIC for _, guess in message.acts) or all(clause.asks for clause in message.clauses):
        return None
    if (Role.SEEN, Role.UNKNOWN) in pairwise(part.role for part in message.parts):
        return None  # they saw something else
    if only_agrees(message.clauses):
        return None
    mentions = mentions_in(read_message(normalised(f"《{film.title}》, {text}"), titles))
    return mentions[0].stars if len(mentions) == 1 and mentions[0].inferred and mentions[0].sure else None


def verdict_after_question(message: Message) -> RateIntent | None:
    """As in "seen Heat? I loved it", also without the question mark."""
    asking = next((part for part in message.parts if part.role is Role.ASK), None)
    named = message.clear_titles
    if not asking or len(named) != 1 or not (film := named[0].found.film) or named[0].start > asking.start:
        return None
    roles_after = [part.role for part in message.parts if part.start >= asking.end]
    if not message.has(Role.SEEN) or roles_after[:1] != [Role.ME]:
        return None
    stars = stars_in_reaction(message.text[asking.end :], film, message.titles)
    return RateIntent((replace(named[0].mention(), stars=stars, inferred=True),)) if stars else None


def verdict_on_all(message: Message) -> RateIntent | None:
    """As in "loved them all", after several films were marked as seen."""
    card, films = message.context.card, message.context.films
    if not card or card.saved is not Choice.SEEN or len(films) < 2 or not message.has(Role.BOTH):
        return None
    if message.has(Role.TITLE, Role.ORDINAL, Role.NOT) or len(message.clauses) > 1:
        return None
    if (
        not isinstance(said := follow_up(message.clauses, message.scale, is_about_film=True), FollowUp)
        or not said.stars
    ):
        return None
    return RateIntent(
        tuple(Mention(film.title, film.year, film, stars=said.stars, inferred=said.inferred) for film in films)
    )
