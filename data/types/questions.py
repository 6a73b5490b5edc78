"""What can be asked about one film, or about one's own library."""

from dataclasses import dataclass
from enum import StrEnum

from data.types.entries import Status
from data.types.films import FilmId
from data.types.query import ANYTHING, FilmQuery, Term


class Topic(StrEnum):
    DIRECTOR = "director"
    CAST = "cast"
    HAS_PERSON = "has_person"
    RUNTIME = "runtime"
    PREMISE = "premise"
    YEAR = "year"
    LANGUAGE = "language"
    COUNTRY = "country"
    GENRE = "genre"
    AGE = "age"
    TRAIT = "trait"  # is it scary, is it a comedy
    REPUTATION = "reputation"
    PREDICTION = "prediction"
    SEQUEL = "sequel"
    SERIES = "series"
    STREAMING = "streaming"
    TRAILER = "trailer"
    COMPARISON = "comparison"
    LENGTHS = "lengths"
    OWN_ENTRY = "own_entry"
    SAME_DIRECTOR = "same_director"
    SAME_LEAD = "same_lead"
    SAME_PERSON = "same_person"  # what else has he done
    SITE_SCORE = "site_score"  # on Douban or IMDb
    EAGERNESS = "eagerness"  # the trailer looks good
    REFUSAL = "refusal"  # I don't plan to see it
    EARLIER_PARTS = "earlier_parts"  # do I need to see the first one
    RATINGS = "ratings"  # which is rated higher
    ROLE = "role"  # who played a part
    ENDING = "ending"
    AWARDS = "awards"
    UNRECORDED = "unrecorded"  # the crew, money, and whatever no template asks


class PersonTopic(StrEnum):
    FILMS = "films"
    LATEST = "latest"
    UNSEEN = "unseen"
    ALIKE = "alike"
    UNRECORDED = "unrecorded"  # their life, and what they are like


class Subject(StrEnum):
    """Of a message that has a fixed reply."""

    OTHER_MEDIUM = "other_medium"  # TV, books and games
    REVIEW = "review"
    SHOWING = "showing"  # what cinemas have now
    FAVOURITE = "favourite"  # the bot's own
    AWARDS = "awards"  # those that the notes lack
    OPINION = "opinion"  # the bot's own
    LOW_MOOD = "low_mood"
    UNRECORDED = "unrecorded"  # a question of fact, about no film that is known
    JOKE = "joke"


@dataclass(frozen=True)
class Inquiry:
    """A question without its film. A card stores it while the bot asks which film is meant."""

    topic: Topic
    age: int | None = None
    person: str = ""
    trait: Term | None = None
    rivals: tuple[FilmId, ...] = ()  # the films to compare it with


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


@dataclass(frozen=True)
class Period:
    """A calendar unit: `back` of them ago, unless a year or a month is named."""

    unit: Unit
    back: int = 0
    year: int | None = None
    month: int | None = None


class Listing(StrEnum):
    BEST = "best"
    WORST = "worst"
    LATEST = "latest"
    COUNT = "count"
    SHORTEST = "shortest"
    DIRECTOR = "director"  # the films of one's favourite
    ACTOR = "actor"
    TASTE = "taste"


@dataclass(frozen=True)
class LibrarySearch:
    listing: Listing
    statuses: tuple[Status, ...]
    query: FilmQuery = ANYTHING
    stars: float | None = None
    period: Period | None = None
    limit: int | None = None
