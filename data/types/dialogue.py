"""Dialogue state: what a person's next message or button can refer back to."""

from datetime import date
from enum import IntEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict

from data.types.entries import Status, Viewing
from data.types.films import FilmId, FilmRef
from data.types.query import FilmQuery
from data.types.questions import Inquiry


class Choice(IntEnum):
    """What to do with a film. Buttons in people's chats hold these numbers: never give one a new meaning."""

    ASK = 0
    STARS_0_5, STARS_1, STARS_1_5, STARS_2, STARS_2_5 = 1, 2, 3, 4, 5
    STARS_3, STARS_3_5, STARS_4, STARS_4_5, STARS_5 = 6, 7, 8, 9, 10
    SEEN = 11
    WATCHLIST = 12
    DISMISSED = 13
    CARD = 14
    ALIKE = 15
    REMOVE = 16
    UNSEEN = 17
    ANSWER = 18  # the question that the card holds

    @classmethod
    def saving(cls, status: Status, stars: float | None = None) -> "Choice":
        """A rating without stars asks for them."""
        return cls(round(2 * (stars or 0))) if status is Status.RATED else cls[status.name]

    @property
    def stars(self) -> float | None:
        return self / 2 if Choice.STARS_0_5 <= self <= Choice.STARS_5 else None

    @property
    def status(self) -> Status | None:
        """None for a choice that saves nothing."""
        return Status.RATED if self.stars else Status.__members__.get(self.name)


class Card(BaseModel):
    """What one message showed: a film, a receipt, candidates for a title, or a list."""

    model_config = ConfigDict(frozen=True)

    films: tuple[FilmId, ...] = ()  # in the order shown
    change: int = 0  # the change that a correction would replace
    pending: Choice | None = None  # when the films are candidates: what waits for one of them
    waiting: tuple[tuple[FilmId, Viewing], ...] = ()  # for each candidate, the viewing to save with it
    saved: Choice | None = None  # on a receipt: what was said, which may be less than the film has
    viewed: date | None = None  # and the day that went into the diary
    inquiry: Inquiry | None = None  # the question that it answers, or that waits for a film
    person: str = ""  # whom "he" and "she" mean
    query: FilmQuery | None = None  # when they are recommendations: what was asked for
    earlier: tuple[FilmId, ...] = ()  # and the films of the pages before this one, or of the receipts that it adds to
    refused: tuple[FilmId, ...] = ()  # and those that stay out however the wish is refined
    sought: FilmQuery | None = None  # when they are guesses at a film from its plot: the clues so far
    picked: int | None = None  # the place of the film that a comparison chose, which "it" then means
    namesake: FilmId | None = None  # of the book or series that was spoken of, which "the film version" means


class Taste(BaseModel):
    """What was said in this conversation that the next wish builds on."""

    liked: tuple[FilmId, ...] = ()  # the latest first
    has_wished: bool = False  # so the latest list belongs to this conversation
    said_at: float = 0


class DialogueState(BaseModel):
    """One for each person and chat. A new field needs only a default; a changed one needs a migration."""

    version: Literal[1] = 1
    focus: Card | None = None  # what "it" and "the second one" mean
    thread: Card | None = None  # the list that "shorter" refines, even after a look at one of its films
    dating_answers: tuple[float, ...] | None = None  # so far, while /match is asking its questions
    active_at: float = 0  # when any of those was set
    latest_list: int | None = None  # the id of the card that "more" continues
    taste: Taste | None = None
    offers: tuple[FilmRef, ...] = ()  # films outside the catalogue that a button names by id
    quiz_asked: tuple[FilmId, ...] = ()
    quiz_unseen: tuple[FilmId, ...] = ()
