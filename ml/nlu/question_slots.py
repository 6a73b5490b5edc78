"""What the words in a question's slots mean."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from data.sources import vocabulary
from data.types.query import ANYTHING, Facet, FilmQuery, Term
from data.types.questions import Period, Unit
from data.types.word_lists import WordList
from data.types.years import is_year
from ml.nlu.intents import Mention, Reference
from ml.nlu.lexicon import WORDS, Role
from ml.nlu.message import Message
from ml.nlu.queries import parse_query
from ml.nlu.scores import quantities
from ml.nlu.templates import Template, Words, words_of
from ml.nlu.wishes.table import table_for
from ml.titles.index import WELL_KNOWN, split_typed_year
from ml.titles.name_table import KNOWN

QUESTION_WORDS = WordList(*sorted(WORDS.glob("*.questions.txt")))
LONGEST_NAME = 4  # words
LONGEST_UNKNOWN_TITLE = 10  # words
MONTHS = range(1, 13)
_PEOPLE = (Facet.PERSON, Facet.DIRECTOR, Facet.ACTOR)
_SENTENCE_BREAK = re.compile(r"[,;?!。\n]|\. ")


class SlotReader:
    """Each method gives None for words that do not fit. A `lenient` reader accepts names that it does not know."""

    def __init__(self, message: Message, *, lenient: bool) -> None:
        self._message, self._titles, self._lenient = message, message.titles, lenient

    def read(self, typed: dict[str, str]) -> dict[str, Any] | None:
        readers: dict[str, Callable[[str], object]] = {  # the quickest first
            "age": _number,
            "limit": _number,
            "period": _period,
            "year": _year,
            "award": _award,
            "tag": _tag,
            "stars": self._stars,
            "film": self._film,
            "other": self._other,
            "title": self._title,
            "trait": self._trait,
            "person": self._person,
            "who": self._who,
            "query": self._query,
        }
        slots: dict[str, Any] = {}
        for name, reader in readers.items():
            if name in typed:
                slots[name] = reader(typed[name])
                if slots[name] is None:
                    return None
        if "tag" in slots:  # a trait, in a sentence where a genre would ask for films
            slots["trait"] = slots.pop("tag")
        if "who" in slots:
            slots["person"] = slots.pop("who")
        if slots.get("other") == Reference(position=1) and _is_a_sequel(slots["film"]):  # "the first one" of its series
            slots["other"] = Reference(is_original=True)
        return slots

    def _other(self, typed: str) -> Reference | None:
        return Reference(is_original=True) if words_of(typed) in _meanings("the original") else self._film(typed)

    def _title(self, typed: str) -> Mention | None:
        """Where a kind of film would fit as well: "the witch" is a title, but "aliens" and "1984" are not."""
        found = self._titles.named(typed)
        film, card = found.likeliest, self._message.context.card
        if not film or not film.is_called(typed) or film.popularity < KNOWN:
            return None
        is_a_kind = typed.isdecimal() or words_of(typed) in _tags() or self._message.has(Role.GENRE)
        return (
            None
            if is_a_kind and not (card and card.inquiry and film.popularity >= WELL_KNOWN)
            else Mention(typed, None, *found)
        )

    def _who(self, typed: str) -> str | None:
        """A person, who may go by a pronoun."""
        words = words_of(typed)
        if words in _meanings("this person"):
            return ""
        if name := self._person(typed):
            return name
        # A surname that several share is left for the person's own library to settle.
        is_surname = len(words) == 1 and table_for(self._titles).people.is_surname(words[0])
        return typed if is_surname and not self._trait(typed) else None

    def _film(self, typed: str) -> Reference | None:
        words = words_of(typed)
        if words in _meanings("this film") and typed not in QUESTION_WORDS["title, not pronoun"]:
            return Reference()
        if words in _meanings("these films"):
            return Reference(is_each=True)
        return Reference(position=position) if (position := _position(words)) else self._named_film(typed, words)

    def _named_film(self, typed: str, words: Words) -> Reference | None:
        for part in self._message.parts:
            if part.is_edition and words_of(part.typed) in map(words_of, fillings("around an edition", typed)):
                return Reference(part.mention())
        names = [typed, *fillings("around a title", typed)]
        names += [typed.removesuffix(ending) for ending in QUESTION_WORDS["possessive"] if typed.endswith(ending)]
        is_everyday = words in _tags() or words in _meanings("not in a name")
        for name in names:
            found = self._titles.named(name)
            if (film := found.likeliest) and (film.popularity >= WELL_KNOWN or not is_everyday):
                title, year = (name, None) if film.is_called(name) else split_typed_year(name)
                return Reference(Mention(title, year, *found))
        name = min(names, key=lambda one: len(words_of(one)))
        is_one_name = len(words) <= LONGEST_UNKNOWN_TITLE and not _SENTENCE_BREAK.search(typed)
        asks_for_films = not typed.isascii() and self._message.has(Role.ADVICE)  # 类似的再来几部
        if self._lenient and is_one_name and not asks_for_films and not _has("not in a name", words_of(name)):
            return Reference(Mention(*split_typed_year(name), *self._titles.resolve(name)))
        return None

    def _stars(self, typed: str) -> float | None:
        if (whole := _number(typed)) is not None:
            typed = str(whole)
        number = next(quantities(typed), None)
        return number.stars(self._message.scale) if number and number.end - number.start == len(typed) else None

    def _trait(self, typed: str) -> Term | None:
        """A yes to the trait in "bad for kids" would say the opposite."""
        term = _tag(typed) or (None if _has("not in a trait", words_of(typed)) else self._only_term(typed))
        return term if term and term.facet in (Facet.GENRE, Facet.TAG, Facet.LANGUAGE, Facet.COUNTRY) else None

    def _person(self, typed: str) -> str | None:
        if not typed.isascii():  # a name may hold a word that makes a statement
            for name in vocabulary.people().values():
                if name.chinese == typed:
                    return name.english
        if (term := self._only_term(typed)) and term.facet in _PEOPLE:
            return term.values[0]
        words = words_of(typed)
        if _has("not in a name", words) or _has("not in the name of a person", words):
            return None
        return typed if self._lenient and len(words) <= LONGEST_NAME else None

    def _query(self, typed: str) -> FilmQuery | None:
        words = words_of(typed)
        if words in _meanings("any film"):
            return ANYTHING
        if _has("makes a statement", words) or _SENTENCE_BREAK.search(typed):
            return None
        wish = parse_query(typed, self._titles)
        return wish.query if (wish.query.terms or wish.query.ranges) and not (wish.unknown or wish.query.like) else None

    def _only_term(self, typed: str) -> Term | None:
        query = self._query(typed)
        return query.terms[0] if query and len(query.terms) == 1 and not query.terms[0].negated else None


def _is_a_sequel(reference: Reference) -> bool:
    return bool(reference.mention and reference.mention.film and reference.mention.film.details.instalment > 1)


def _tag(typed: str) -> Term | None:
    words = words_of(typed)
    tag = _meanings("describes a film").get(words) or _tags().get(words)
    return Term(Facet.TAG, (tag,)) if tag else None


def _award(typed: str) -> str | None:
    term = _tag(typed)
    return term.values[0] if term and term.values[0] in vocabulary.AWARDS else None


def _year(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and is_year(int(typed)) else None


def _number(typed: str) -> int | None:
    digits = _meanings("number").get(words_of(typed), typed)
    return int(digits) if re.fullmatch(r"[1-9][0-9]?", digits) else None


def _position(words: Words) -> int | None:
    for inner in fillings("around a position", " ".join(words)):
        if place := _meanings("position").get(words_of(inner)):
            return int(place)
    return next(filter(None, map(_number, fillings("around a number", " ".join(words)))), None)


def _period(typed: str) -> Period | None:
    words = words_of(typed)
    if relative := _meanings("period").get(words):
        unit, back = relative.split()
        return Period(Unit(unit), int(back))
    year = month = None
    for word in words:
        if word.isdecimal() and is_year(int(word)):
            year = int(word)
        elif word.isdecimal() and int(word) in MONTHS:
            month = int(word)
        elif named := _meanings("month").get((word,)):
            month = int(named)
        elif (word,) not in _meanings("in a date"):
            return None
    return Period(Unit.MONTH if month else Unit.YEAR, year=year, month=month) if year or month else None


def fillings(heading: str, typed: str) -> list[str]:
    """What is left of the words inside each of the heading's templates."""
    words = words_of(typed)
    spans = [slots["x"] for template in _frames(heading) for slots in template.matches(words, 0, len(words))]
    return [("" if not typed.isascii() else " ").join(words[start:end]) for start, end in spans]


def says(heading: str, text: str) -> bool:
    """Whether one of the heading's templates is anywhere in the text."""
    words = words_of(text)
    present = set(words)
    return any(template.occurs_in(words) for template in _frames(heading) if template.may_match(present))


def _has(heading: str, words: Words) -> bool:
    return any((word,) in _meanings(heading) for word in words)


@cache
def _frames(heading: str) -> list[Template]:
    return [Template(written) for written in QUESTION_WORDS[heading]]


@cache
def _meanings(heading: str) -> dict[Words, str]:
    """For phrases written as `words=meaning`, or as words alone."""
    pairs = (phrase.partition("=") for phrase in QUESTION_WORDS[heading])
    return {words_of(words): meaning for words, _, meaning in pairs}


@cache
def _tags() -> dict[Words, str]:
    """A tag's own name comes before another's wording."""
    tags = vocabulary.tags().values()
    wordings = {words_of(wording): tag.english for tag in tags for wording in tag.wordings}
    return wordings | {words_of(name): tag.english for tag in tags for name in (tag.english, tag.chinese)}
