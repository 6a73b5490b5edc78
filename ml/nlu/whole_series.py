"""Words that make one title stand for its series: "seen all the Alien films", "loved the Godfather trilogy"."""

from dataclasses import replace

from data.types.entries import Status
from data.types.films import Film
from ml.nlu.intents import Mention
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.opinion_linking import Topic

TRILOGY = 3


def for_each_film_meant(mention: Mention, topic: Topic, message: Message) -> list[Mention]:
    """A verdict covers a trilogy. Of a longer series it is too loose to score every film by."""
    named, text = mention.film or next(iter(mention.choices), None), message.text
    has_exception = any(clause.opened_by is Role.BUT or clause.has(Role.NOT) for clause in message.clauses)
    if named is None or not named.series or mention.year or has_exception:
        return [mention]
    before, after = text[: topic.title.start].lower(), text[topic.title.end :].lower()
    films: list[Film] = []
    if after.startswith(CUES["after a series of three"]):
        films = _series_of(named, message)
        films = films[:TRILOGY] if len(films) == TRILOGY or films[0] == named else []
    elif mention.status is not Status.RATED and _means_all(before, after):
        films = _series_of(named, message)
    return [replace(mention, film=film, choices=()) for film in films] or [mention]


def _means_all(before: str, after: str) -> bool:
    is_plural = after.startswith(CUES["films of a series"])
    return after.startswith(CUES["after a whole series"]) or (is_plural and before.endswith(CUES["every one of"]))


def _series_of(named: Film, message: Message) -> list[Film]:
    films = (film for film in message.titles.catalogue if film.series == named.series)
    return sorted(films, key=lambda film: (film.details.instalment, film.year or 0))
