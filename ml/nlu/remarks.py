"""Chatting on about the film that was just saved or shown: "the dog scene was horrible", "cried like a baby".

By themselves such words pass for a wish, an unknown title or nothing at all. Beside the film they ask for nothing.
"""

import re
from itertools import pairwise

from data.types.acts import Act
from data.types.query import Facet
from data.types.questions import Inquiry, Topic
from ml.classic.lemmas import is_word
from ml.nlu.clause import OPINIONS
from ml.nlu.intents import FilmQuestion, Intent, Mention, RateIntent, RecommendIntent, Remark, SmallTalk
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.queries import compares
from ml.nlu.question_slots import QUESTION_WORDS, fillings, says
from ml.nlu.questions import LONGEST_QUESTION
from ml.nlu.templates import words_of
from ml.nlu.wishes import words as wish_words
from ml.nlu.wishes.table import table_for

_KINDS = (Facet.GENRE, Facet.COUNTRY, Facet.LANGUAGE, Facet.SERIES)
WORDS_BESIDE_A_NAME = 2  # with fewer, a name asks for that person's films


def as_remark(message: Message, plain: Intent | None) -> Intent | None:
    """`plain` is what the message means by itself, and is returned unless it is a remark or a question on the film."""
    context, text = message.context, message.text
    is_beside_a_film = context.films and context.card and context.card.query is None and not context.is_question
    if not is_beside_a_film or len(text) > LONGEST_QUESTION or not _may_be_mistaken(message, plain):
        return plain
    if _asks_for_something(message) or _names_another_film(message):
        return plain
    person = _person_in(text, message)
    film = next((film for film in context.films if person in film.details.people), None)
    is_on_a_part = says("part of a film", text)
    asks_into_it = bool(fillings("asks into a film", text))
    if asks_into_it or _asks(message):
        is_about_it = is_on_a_part or asks_into_it or (plain is None and not message.has(Role.ME))
        is_unanswered = context.film and is_about_it and not isinstance(plain, RateIntent)
        return FilmQuestion(Inquiry(Topic.UNRECORDED)) if is_unanswered else plain
    is_on_this_film = is_on_a_part or person or isinstance(plain, RateIntent) or says("reacts to a film", text)
    if not is_on_this_film and _may_name_a_film(message):
        return plain
    if isinstance(plain, RecommendIntent) and not _comments(message, plain, person if film else ""):
        return plain
    is_unclear = plain is None or (isinstance(plain, RecommendIntent) and plain.is_guessed)
    may_be_a_verdict = is_unclear and not (is_on_a_part or person or message.has(Role.OTHERS))
    return Remark(film or context.film, person if film else "", may_be_a_verdict)


def _may_be_mistaken(message: Message, plain: Intent | None) -> bool:
    if isinstance(plain, RecommendIntent):
        context = message.context
        changes_the_list = (context.film in context.listed and plain.refines) or (context.listed and plain.shifts)
        return not (changes_the_list or plain.lasting or plain.just_one)
    if isinstance(plain, RateIntent):
        return not plain.then and all(_is_no_title(mention, message) for mention in plain.mentions)
    if isinstance(plain, SmallTalk):
        is_on_the_film = says("part of a film", message.text) or says("reacts to a film", message.text)
        is_astray = plain.act is Act.OFF_TOPIC or (plain.act in (Act.COMPLAINT, Act.PRAISE) and is_on_the_film)
        return is_astray and not says("to the bot", message.text)
    return plain is None


def _is_no_title(mention: Mention, message: Message) -> bool:
    """As "the soundtrack" and "she gives it", before a score."""
    typed = mention.typed
    if mention.film or any(film.is_called(typed) for film in mention.choices):
        return False
    if (typed.istitle() and typed.isascii()) or any(title.marked for title in message.clear_titles):
        return bool(_person_in(typed, message))
    opens_with_a_pronoun = any(word in QUESTION_WORDS["this person"] for word in words_of(typed)[:1])
    return opens_with_a_pronoun or says("part of a film", typed) or bool(_person_in(typed, message))


def _asks_for_something(message: Message) -> bool:
    """An order that was not understood must not sound as if it had been taken in."""
    text = message.text
    return (
        message.has(Role.REMOVE, Role.UNDO, Role.WRONG)
        or says("wants films", text)
        or bool(fillings("worded as a wish", text))
        or (message.has(Role.WANT) and not message.has(Role.SEEN))
        or CUES.occurs_in("orders a change", f" {text.lower()} ")
        or compares(text, message.titles)
    )


def _asks(message: Message) -> bool:
    """The "how" of "he knows how to shoot a city" does not."""
    return any(clause.asks for clause in message.clauses) and not says("only seems to ask", message.text)


def _names_another_film(message: Message) -> bool:
    named = (part for part in message.clear_titles if (film := part.found.likeliest) and film.is_called(part.typed))
    return any(part.found.likeliest not in message.context.films for part in named)


def _person_in(text: str, message: Message) -> str:
    """One who is in the film comes first, and may go by a part of their name."""
    words = set(words_of(text))
    for name in (name for film in message.context.films for name in film.details.people):
        if (parts := words_of(name)) and words.issuperset(parts):
            return name
    matches = table_for(message.titles).matches(wish_words.words_of(text))
    if known := next((match.meaning.person for match in matches if match.meaning.person), None):
        return known
    credited = (name for film in message.context.films for name in film.details.people)
    return next((name for name in credited if not words.isdisjoint(words_of(name)[-1:])), "")


def _comments(message: Message, wish: RecommendIntent, credited: str) -> bool:
    """Whether words that a wish could hold are put together as a statement."""
    text = message.text
    if fillings("said of this film", text) or says("reacts to a film", text):
        return True
    is_on_a_part = says("part of a film", text)
    is_statement = bool(fillings("passes comment", text) or (is_on_a_part and fillings("points at a part", text)))
    if credited:
        has_more_words = text.isascii() and len({*words_of(text)} - {*words_of(credited)}) >= WORDS_BESIDE_A_NAME
        return is_statement or message.has(*OPINIONS) or (has_more_words and not wish.query.wants(Facet.GENRE))
    names_a_kind = any(term.facet in _KINDS for term in wish.query.terms) and not is_on_a_part
    return is_statement and not (names_a_kind or wish.is_taste or says("states a taste", text))


def _may_name_a_film(message: Message) -> bool:
    """One that the catalogue lacks. A score may come next, and is not for the film in focus."""
    parts = [part for part in message.parts if part.role not in (Role.FILLER, Role.CHAT, Role.INTENSIFIER)]
    names = [part for part in parts if part.role in (Role.UNKNOWN, Role.TITLE)]
    if any(verb.role in (Role.SEEN, Role.OPINION_VERB) and name in names for verb, name in pairwise(parts)):
        return True
    if not message.text.isascii():
        opens_with_a_name = bool(names) and names[0] is parts[0] and not fillings("said of this film", message.text)
        return opens_with_a_name and (message.has(Role.SEEN, Role.TITLE, *OPINIONS) or len(parts) == 1)
    words = [word for part in names for word in re.findall("[A-Za-z]{2,}", message.text[part.start : part.end])]
    is_capitalised = any(word.istitle() and not message.text.startswith(word) for word in words)
    return is_capitalised or not all(is_word(word.lower()) for word in words)
