"""Words that make one title stand for its series: "seen all the Alien films", "loved the Godfather trilogy"."""

from dataclasses import replace

from data.types.entries import Status
from data.types.films import Film
from ml.nlu.intents import Mention
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.opinion_linking import Topic
from ml.nlu.relatives import series_of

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
        films = series_of(named, message.titles)
        films = films[:TRILOGY] if len(films) == TRILOGY or films[0] == named else []
    elif mention.status is not Status.RATED and _means_all(before, after):
        films = series_of(named, message.titles)
    return [replace(mention, film=film, choices=()) for film in films] or [mention]


def _means_all(before: str, after: str) -> bool:
    is_plural = after.startswith(CUES["films of a series"])
    return after.startswith(CUES["after a whole series"]) or (is_plural and before.endswith(CUES["every one of"]))
