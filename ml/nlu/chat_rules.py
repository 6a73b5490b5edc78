"""The rules of `understand.py` that tell small talk from the films and wishes that it resembles."""

from data.types.acts import Act
from data.types.films import LONGEST_TITLE
from data.types.query import PEOPLE, Facet
from data.types.questions import Subject
from ml.nlu.classifier import bundled_classifier, words_in
from ml.nlu.intents import (
    Aside,
    Intent,
    SmallTalk,
)
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message, NotUnderstood
from ml.nlu.queries import parse_query
from ml.nlu.question_slots import says
from ml.nlu.requests import (
    SURE,
    small_talk_in,
)
from ml.titles.index import WELL_KNOWN

VERY_SURE = 0.8  # the classifier's probability, above which a farewell is not the film of that name


def only_chat(message: Message) -> Intent | None:
    """Before titles, because there are films called "Hello" and "Good Night"."""
    is_only_chat = all(part.role in (Role.CHAT, Role.STOP, Role.FILLER, Role.INTENSIFIER) for part in message.parts)
    return small_talk_in(message) if is_only_chat and message.clauses[0].has(Role.CHAT) else None


def pleasantry(message: Message) -> Intent | None:
    """Before ratings, because "ok see you tomorrow" gives no three stars to See You Tomorrow."""
    first, last = message.parts[0], message.parts[-1]
    if last.role is not Role.TITLE or last.marked:
        return None
    classifier = bundled_classifier()
    if first is last and " " in last.typed and classifier.knows(words := words_in(last.typed)):
        guess = classifier.classify(words)
        return SmallTalk(guess.act) if guess.act is Act.GOODBYE and guess.probability >= VERY_SURE else None
    if first.role is Role.TITLE:
        return None
    opening, title = (classifier.classify(words_in(words)) for words in (message.text[: last.start], last.typed))
    is_sure = min(opening.probability, title.probability) >= SURE and classifier.knows(words_in(message.text))
    is_pleasantry = opening.act in (Act.ACKNOWLEDGEMENT, Act.THANKS) and title.act is Act.GOODBYE
    return SmallTalk(title.act) if is_sure and is_pleasantry else None


def everyday_word(message: Message) -> Intent | None:
    """In lower case, "help" and "war" are not the films of those names."""
    if len(message.text) > LONGEST_TITLE or not message.text.islower() or len(words := words_in(message.text)) != 1:
        return None
    wish = parse_query(message.text, message.titles)
    film = message.titles.named(message.text).likeliest
    outweighed = (Facet.GENRE,) if film and film.popularity >= WELL_KNOWN else (Facet.GENRE, Facet.TAG, *PEOPLE)
    if wish.query.terms and all(term.facet in outweighed for term in wish.query.terms) and not wish.query.like:
        return wish
    guess = bundled_classifier().classify(words)
    return SmallTalk(guess.act) if guess.act is Act.ABILITIES and guess.probability >= SURE else None


def small_talk(message: Message) -> Intent | NotUnderstood | None:
    """ "All right", in answer to an order that was not understood, would sound as if it had been carried out."""
    said = small_talk_in(message)
    if said and says("low mood", message.text):
        return Aside(Subject.LOW_MOOD)
    is_assent = isinstance(said, SmallTalk) and said.act in (Act.ACKNOWLEDGEMENT, Act.GOODBYE, Act.PRAISE, Act.THANKS)
    is_order = message.has(Role.WANT, Role.REMOVE) or CUES.occurs_in("orders a change", f" {message.text.lower()} ")
    return NotUnderstood() if is_assent and is_order else said
