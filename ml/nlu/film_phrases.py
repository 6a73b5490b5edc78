"""Words that stand for a film by its relation to the one shown, or by its place: "the sequel", "1 is my favourite"."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from data.types.films import Film
from data.types.word_lists import WordList
from ml.nlu.context import Context
from ml.nlu.lexicon import CUES, WORDS, Role, lexicon
from ml.nlu.message import Message
from ml.nlu.relatives import in_release_order, original_of, series_of, versions_of
from ml.nlu.tokens import keys_of

_NUMERAL = re.compile(r"(?<!\S)[1-9](?=[ ,])")
_SAYS_NOTHING = (Role.FILLER, Role.CHAT, Role.CORRECTION, Role.WRONG, Role.IT, Role.FILM, Role.ME, Role.AUXILIARY)


class Phrase(NamedTuple):
    start: int
    end: int
    films: Sequence[Film]  # that it may mean; none if the film is not known
    is_sure: bool = True


def stands_alone(message: Message, phrase: Phrase) -> bool:
    clause = next(clause for clause in reversed(message.clauses) if clause.parts[0].start <= phrase.start)
    others = [part for part in clause.parts if part.end <= phrase.start or part.start >= phrase.end]
    is_seen = message.has(Role.CORRECTION)  # "no, I saw the remake"
    return all(part.role in _SAYS_NOTHING or (is_seen and part.role is Role.SEEN) for part in others)


def role_after(message: Message, phrase: Phrase) -> Role | None:
    following = next((part for part in message.segments if part.start >= phrase.end), None)
    return following.role if following else None


def relative(message: Message) -> Phrase | None:
    """As in "the original", "the sequel" and "the second one", said beside one film."""
    context, text = message.context, message.text
    found = _relatives().search(text)
    if not found:
        return None
    if (
        text[found.end() :]
        .lower()
        .lstrip()
        .startswith((*CUES["aspect"], *CUES["not a film"], *reference_words()["of another"]))
    ):
        return None
    relation, *number = _relations()[found["relation"].lower()].split()
    phrase = Phrase(*found.span(), ())
    if number:
        return _instalment(int(number[0]), phrase, message)
    is_one_title = context.film or context.is_question
    return phrase._replace(films=_related(relation, context.films[0], message)) if is_one_title else phrase


def _instalment(number: int, phrase: Phrase, message: Message) -> Phrase | None:
    """None where "the first one" is a place in a list, or among a question's candidates."""
    context, first = message.context, message.context.films[0]
    if not first.series:
        return None
    films = [film for film in series_of(first, message.titles) if film.details.instalment == number]
    if not context.film and not context.is_question:
        return _instalment_or_place(number, phrase._replace(films=films), context)
    if context.film and not context.places_count_in_list:
        return phrase._replace(films=films)
    # After a sequel, the words may mean either.
    is_from_list = context.film in context.listed
    if is_from_list or stands_alone(message, phrase) or first.details.instalment <= number:
        return None
    places = context.films if context.is_question else context.listed
    return phrase._replace(films=list(dict.fromkeys([*films, *places[number - 1 : number]])))


def _instalment_or_place(number: int, part: Phrase, context: Context) -> Phrase | None:
    """Under an answer that shows a series' films out of order, either may be meant."""
    placed = context.films[number - 1 : number]
    is_one_series = len({film.series for film in context.films}) == 1 and not context.places_count_in_list
    films = list(dict.fromkeys([*part.films, *placed]))
    return part._replace(films=films) if is_one_series and len(films) > 1 else None


def instalment_among(series: Sequence[Film], text: str) -> Phrase | None:
    for found in _relatives().finditer(text):
        if number := _relations()[found["relation"].lower()].split()[1:]:
            return Phrase(*found.span(), series[int(number[0]) - 1 : int(number[0])])
    return None


def listed_phrase(heading: str, text: str, films: Sequence[Film]) -> Phrase | None:
    found = re.search(rf"(?<![a-z]){reference_words().pattern(heading)}(?![a-z])", text, re.IGNORECASE | re.ASCII)
    return Phrase(*found.span(), films) if found else None


def _related(relation: str, film: Film, message: Message) -> list[Film]:
    versions, series = versions_of(film, message.titles), series_of(film, message.titles)
    place = series.index(film)
    if relation == "original" and message.context.film and (original := original_of(film, message.titles)):
        is_remade_sequel = len(versions) > 1 and original not in versions
        return [versions[0], original] if is_remade_sequel else [original]
    related = {
        "original": versions[:1] if len(versions) > 1 or len(series) > 1 else [],
        "remake": [film] if film != versions[0] and message.context.film else versions[:0:-1],
        "newest": in_release_order(group[-1] for group in (versions, series) if len(group) > 1),
        "sequel": series[place + 1 : place + 2] or series[1:][-1:],
        "previous": series[:place][-1:],
    }
    return related.get(relation, [])


def numbered(message: Message) -> Phrase | None:
    """Under a list, the numerals of "1 is my favourite" and "watched 2, loved it" are places."""
    context, numeral = message.context, _NUMERAL.search(message.text)
    if not numeral or not context.card or (context.card.query is None and context.film not in context.listed):
        return None
    if not any(part.quantity and (part.start, part.end) == numeral.span() for part in message.parts):
        return None
    listed = context.listed if context.card.query is None else context.films
    phrase = Phrase(*numeral.span(), listed[int(numeral[0]) - 1 : int(numeral[0])])
    opens = all(part.role is Role.CHAT for part in message.parts if part.end <= phrase.start)
    verb = lexicon().senses.get(keys_of(message.text[: phrase.start].lower().strip()))
    is_object = verb is not None and verb.role in (Role.SEEN, Role.OPINION_VERB) and context.card.query is not None
    is_subject = opens and role_after(message, phrase) is Role.AUXILIARY
    return phrase if phrase.films and (is_subject or is_object) else None


@cache
def reference_words() -> WordList:
    return WordList(*sorted(WORDS.glob("*.references.txt")))


@cache
def _relations() -> dict[str, str]:
    headings = (heading for heading in reference_words().headings() if heading.startswith("film "))
    return {phrase: heading.removeprefix("film ") for heading in headings for phrase in reference_words()[heading]}


@cache
def _relatives() -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(_relations(), key=len, reverse=True)))
    ending = reference_words().pattern("after a relative")
    return re.compile(rf"(?<![a-z])(?P<relation>{phrases}){ending}?(?![a-z])", re.IGNORECASE | re.ASCII)
