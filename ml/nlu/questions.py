"""Questions about a film, a person or one's own library.

A message is a question when a template of `words/*.questions.txt` explains all of it and each slot makes sense.
"""

from dataclasses import replace
from functools import cache
from typing import Any, cast

from data.types.entries import Status
from data.types.query import Facet
from data.types.questions import Inquiry, LibrarySearch, Listing, PersonTopic, Subject, Topic
from ml.nlu.intents import (
    Aside,
    AwardQuestion,
    ClearWatchlist,
    FilmQuestion,
    Intent,
    LibraryQuestion,
    Mention,
    PersonQuestion,
    Question,
    Reference,
)
from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.queries import compares
from ml.nlu.question_slots import QUESTION_WORDS, SlotReader, fillings, says
from ml.nlu.segments import Segment
from ml.nlu.templates import TemplateList
from ml.titles.name_table import KNOWN

LONGEST_QUESTION = 200  # characters
_SHELVES = {
    "rated": (Status.RATED,),
    "watched": (Status.RATED, Status.SEEN),
    "watchlist": (Status.WATCHLIST,),
}
# Their wording leaves no doubt that a film is meant, even one that the catalogue lacks.
_PLAINLY_ABOUT_A_FILM = {
    Topic.DIRECTOR, Topic.CAST, Topic.RUNTIME, Topic.OWN_ENTRY, Topic.HAS_PERSON, Topic.SEQUEL, Topic.SERIES,
    Topic.AGE, Topic.TRAILER, Topic.YEAR,
}  # fmt: skip
_ASKED_AGAIN = set(Topic) - {Topic.UNRECORDED, Topic.ROLE, Topic.EAGERNESS, Topic.REFUSAL}


def question_in(message: Message) -> Intent | None:
    return _question(message, message.text) if len(message.text) <= LONGEST_QUESTION else None


def question_after_remark(message: Message) -> Intent | None:
    """As in "haven't seen Heat, is it good?", where "it" is the film of the remark."""
    if len(message.text) > LONGEST_QUESTION or len(message.clauses) == 1:
        return None
    start = message.clauses[-1].parts[0].start
    remark = [part for part in message.parts if part.end <= start]
    asked = _question(message, message.text[start:])
    if not isinstance(asked, FilmQuestion) or any(part.role in (Role.ADVICE, Role.GENRE) for part in remark):
        return None
    if any(reference != Reference() for reference in asked.films):
        return asked
    if named := _film_of(message, message.text[:start], remark):
        return replace(asked, films=(named,))
    return None if any(part.role in (Role.TITLE, Role.UNKNOWN) for part in remark) else asked


def _film_of(message: Message, remark: str, parts: list[Segment]) -> Reference | None:
    reader = SlotReader(message, lenient=False)
    for typed in fillings("remark before a question", remark):
        if slots := reader.read({"film": typed}):
            return cast(Reference, slots["film"])
    titles = [part for part in parts if part.is_clear_title and part.found.likeliest]
    return Reference(titles[0].mention()) if len(titles) == 1 else None


def unrecorded_question(message: Message) -> Intent | None:
    """About a film that is named, and by no template: "does the dog in Alien talk?" asks for no films like Alien."""
    titles = message.clear_titles
    if len(titles) != 1 or not titles[0].found.film or len(message.text) > LONGEST_QUESTION:
        return None
    around = f"{message.text[: titles[0].start]} x {message.text[titles[0].end :]}"
    if (
        not fillings("any question", around)
        or says("asks for films or a card", around)
        or compares(message.text, message.titles)
    ):
        return None
    return FilmQuestion(Inquiry(Topic.UNRECORDED), (Reference(titles[0].mention()),))


def unanswered_question(message: Message) -> Aside | None:
    """A question of fact in which no wish can be found gets no list of favourites."""
    text = message.text
    if len(text) > LONGEST_QUESTION or not fillings("question of fact", text) or message.has(Role.ME, Role.ADVICE):
        return None
    is_of_fact = not says("asks for films or a card", text) and not says("to the bot", text)
    return Aside(Subject.UNRECORDED) if is_of_fact else None


def _question(message: Message, text: str) -> Intent | None:
    if not (readings := list(_templates().readings(text))):
        return None
    whole = message.titles.named(text).likeliest
    if whole and whole.popularity >= KNOWN:
        return None
    for lenient in (False, True):
        reader = SlotReader(message, lenient=lenient)
        for written, typed in readings:
            heading = written.split()
            if lenient and (heading[0] not in ("film", "person") or heading[-1] not in _PLAINLY_ABOUT_A_FILM):
                continue
            if (slots := reader.read(typed)) is not None:
                return _by_title(slots["title"], written, message) if "title" in slots else _intent(heading, slots)
    return None


def _by_title(mention: Mention, heading: str, message: Message) -> Intent:
    """ "What about Jaws?" asks the last question again, if that was about one film."""
    asked = message.context.card.inquiry if message.context.card else None
    if heading != "likewise" or not asked or asked.rivals or asked.topic not in _ASKED_AGAIN:
        return Question(mention)
    return FilmQuestion(asked, (Reference(mention),))


def _intent(heading: list[str], slots: dict[str, Any]) -> Intent:
    match heading:
        case ["library", listing, shelf, *_]:
            return LibraryQuestion(LibrarySearch(Listing(listing), _SHELVES[shelf], **slots))
        case ["person", facet, *topic]:
            return PersonQuestion(slots.get("person", ""), Facet(facet), *map(PersonTopic, topic))
        case ["award"]:
            return AwardQuestion(**slots)
        case ["aside", subject]:
            return Aside(Subject(subject))
        case ["clear", "watchlist"]:
            return ClearWatchlist()
    films = tuple(slots.pop(name) for name in ("film", "other") if name in slots)
    return FilmQuestion(Inquiry(Topic(heading[1]), **slots), films)


@cache
def _templates() -> TemplateList:
    kinds = ("film", "person", "library", "award", "aside", "clear", "likewise", "card")
    return TemplateList(QUESTION_WORDS, (one for one in QUESTION_WORDS.headings() if one.split()[0] in kinds))
