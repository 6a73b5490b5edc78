"""What a message can mean."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum, auto

from data.types.acts import Act
from data.types.entries import Status, Viewing
from data.types.films import Film, FilmId
from data.types.query import ANYTHING, Facet, FilmQuery, Measure, Part, Term
from data.types.questions import Inquiry, LibrarySearch, PersonTopic, Subject


class Intent:
    """`handlers/films/talk.py` has an answer for each kind."""


@dataclass(frozen=True)
class Mention:
    """A film as someone named it, and what they said about it."""

    typed: str
    year: int | None = None
    film: Film | None = None
    choices: tuple[Film, ...] = ()  # when no one film is meant for certain
    status: Status = Status.RATED
    stars: float | None = None
    inferred: bool = False  # the stars come from words such as "loved it"
    sure: bool = True  # otherwise ask before saving
    viewing: Viewing | None = None


@dataclass(frozen=True)
class RateIntent(Intent):
    mentions: tuple[Mention, ...]
    then: Intent | None = None  # as in "loved Heat, what else?" and "saw Heat, who directed it?"
    continues: bool = False  # it adds to the last receipt: "and Alien too"


@dataclass(frozen=True)
class Question(Intent):
    """A bare title, or a question about one film."""

    mention: Mention


@dataclass(frozen=True)
class Reference:
    """A film by its name or its place on the card; with neither, "it"."""

    mention: Mention | None = None
    position: int | None = None  # from 1; -1 is the last
    is_each: bool = False  # "these"
    is_original: bool = False  # of the other film in the question


@dataclass(frozen=True)
class FilmQuestion(Intent):
    inquiry: Inquiry
    films: tuple[Reference, ...] = ()  # none means the card's


@dataclass(frozen=True)
class PersonQuestion(Intent):
    name: str  # empty for "he" and "she"
    facet: Facet
    topic: PersonTopic = PersonTopic.FILMS


@dataclass(frozen=True)
class AwardQuestion(Intent):
    award: str  # its tag
    year: int


@dataclass(frozen=True)
class Aside(Intent):
    subject: Subject
    film: Film | None = None  # with the name of a series, book or game


@dataclass(frozen=True)
class Remark(Intent):
    """Chat about what was just saved or shown, which asks for nothing."""

    film: Film | None  # None beside several
    person: str = ""  # whom it names, of the film's directors and leads
    may_be_a_verdict: bool = False  # it may be the writer's own view of the whole film


@dataclass(frozen=True)
class ClearWatchlist(Intent):
    pass


@dataclass(frozen=True)
class LibraryQuestion(Intent):
    search: LibrarySearch


@dataclass(frozen=True)
class Shift:
    """ "Older", "shorter": a measure, compared with the films last shown."""

    measure: Measure
    upward: bool


class Unrecorded(str):
    """Words of a wish that are understood, but that the notes on films do not cover: "directed by a woman"."""

    __slots__ = ()


@dataclass(frozen=True)
class RecommendIntent(Intent):
    query: FilmQuery
    unknown: tuple[str, ...] = ()  # the words that were not understood
    shifts: tuple[Shift, ...] = ()
    refines: bool = False  # the words lean on the last list, if there is one: "only 90s", "shorter", "no superheroes"
    may_refine: bool = False  # it leans on the last list if it adds something of another sort: "a comedy"
    is_quality: bool = False  # "funny" adds to a list of heist films, where "a comedy" would replace it
    allows: bool = False  # it lets more films in: "or French", "romance is fine"
    dropped: tuple[Part, ...] = ()  # "forget the year"
    lasting: tuple[Term, ...] = ()  # the refusals that are to hold from now on: "never horror"
    replaces: bool = False  # a refinement whose genre takes the place of the last: "make it a western instead"
    is_guessed: bool = False  # all that it asks for is a theme that a model read into the words
    is_taste: bool = False  # it adds to the tastes stated before: "I like westerns too"
    is_elliptical: bool = False  # it keeps the last list's genre: "a true crime one"
    just_one: bool = False  # "just pick one"
    with_them: bool = False  # the person whose films were shown must be in them too
    by_others: bool = False  # "something by another director"
    for_adults: bool = False  # "the kids are asleep", so the last list's age limit ends

    @property
    def is_empty(self) -> bool:
        return replace(self.query, best_first=False) == ANYTHING and not (self.shifts or self.dropped or self.by_others)


@dataclass(frozen=True)
class PlotSearch(Intent):
    """For one film, whose name has been forgotten."""

    clues: FilmQuery  # the film need not fit them all
    refused: tuple[FilmId, ...] = ()  # the last guess, which was wrong


@dataclass(frozen=True)
class FollowUp(Intent):
    """Makes sense only beside what the bot showed last."""

    status: Status | None = None
    stars: float | None = None
    inferred: bool = False
    year: int | None = None
    position: int | None = None  # from 1; -1 is the last
    instead: Mention | None = None
    mistaken: Mention | None = None  # the second film of "I meant Aliens, not Alien"
    wrong_film: bool = False
    in_part: bool = False  # only some of the film was seen
    from_watchlist: bool = False  # what it removes is only a place on the watchlist
    removes: bool = False  # "take it off"
    amends: bool = False  # its opinion replaces the one just saved: "just kidding, I loved it"
    viewing: Viewing | None = None
    otherwise: RecommendIntent | None = None  # with no film to lean on, "from 2015" is a wish


class ListAct(StrEnum):
    SEEN = auto()
    SAVE = auto()
    HIDE = auto()
    REFUSE = auto()  # for this list only
    LIKE = auto()
    UNLIKE = auto()
    ABOUT = auto()
    WHY = auto()
    START_OVER = auto()


@dataclass(frozen=True)
class ListCommand(Intent):
    """About films by their places in the list that was shown."""

    act: ListAct
    places: tuple[int, ...] = ()  # from 1; -1 is the last
    is_all: bool = False
    excepted: tuple[int, ...] = ()  # of all
    stars: tuple[float | None, ...] = ()  # for each place, of films that were seen: "loved the first two"
    rest: str = ""  # a wish that follows: "more like the second but shorter"
    otherwise: FollowUp | None = None  # beside one film, "seen, 4" is a score


@dataclass(frozen=True)
class Undo(Intent):
    pass


@dataclass(frozen=True)
class Removal(Intent):
    mention: Mention
    from_watchlist: bool = False


@dataclass(frozen=True)
class NotSeen(Intent):
    film: Reference


@dataclass(frozen=True)
class ScoreChange(Intent):
    film: Reference
    stars: float  # to add


@dataclass(frozen=True)
class DiaryEdit(Intent):
    film: Reference
    day: date | None  # None takes the viewing out
    is_weekday: bool = False  # only "Thursday" was said, so it may be that of an earlier week

    def day_near(self, old: date) -> date | None:
        if not self.day or not self.is_weekday:
            return self.day
        weeks = round((self.day - old) / timedelta(weeks=1))
        return self.day - timedelta(weeks=max(weeks, 0))


@dataclass(frozen=True)
class DayRemoval(Intent):
    """Takes out of the diary what was watched on a day."""

    day: date


@dataclass(frozen=True)
class ShowDiary(Intent):
    """As /diary."""


@dataclass(frozen=True)
class MoreFilms(Intent):
    pass


@dataclass(frozen=True)
class SmallTalk(Intent):
    act: Act
