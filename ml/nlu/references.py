"""Films named by way of what was shown: "the sequel", "the Winona Ryder one", "Romulus", "1 is my favourite".

The phrase is replaced by the film's title and year, and the message is read again.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import NamedTuple

from data.types.errors import UserError
from data.types.films import Film
from data.types.query import PEOPLE, Facet, FilmQuery, Measure, Range, Term
from data.types.questions import Topic
from data.types.titles import title_key
from data.types.word_lists import WordList
from data.types.years import is_year
from ml.classic.lemmas import is_word
from ml.nlu.clause import OPINIONS
from ml.nlu.intents import (
    FilmQuestion,
    FollowUp,
    Intent,
    ListCommand,
    Mention,
    Question,
    RateIntent,
    RecommendIntent,
    SmallTalk,
)
from ml.nlu.lexicon import CUES, WORDS, Role, lexicon
from ml.nlu.message import Message
from ml.nlu.queries import parse_query
from ml.nlu.relatives import in_release_order, original_of, series_of, versions_of
from ml.nlu.segments import segments_of
from ml.nlu.tokens import keys_of, tokens_of
from ml.recommend.constraints import Constraints
from ml.titles.index import CHOICES, TitleIndex
from ml.titles.spelling import without_article

LONGEST = 200  # characters
SHORTEST_PART = 3  # characters of a title
LONGEST_NAME = 2  # words
_MAY_DESCRIBE = (Role.UNKNOWN, Role.NUMBER, Role.GENRE, Role.TITLE)
_NUMERAL = re.compile(r"(?<!\S)[1-9](?=[ ,])")
_TELLING_FACETS = (*PEOPLE, Facet.COUNTRY, Facet.LANGUAGE, Facet.GENRE)
_SAYS_NOTHING = (Role.FILLER, Role.CHAT, Role.CORRECTION, Role.WRONG, Role.IT, Role.FILM, Role.ME, Role.AUXILIARY)

Reader = Callable[[str], Intent | None]


class Phrase(NamedTuple):
    start: int
    end: int
    films: Sequence[Film]  # that it may mean; none if the film is not known
    is_sure: bool = True


def with_references(message: Message, plain: Intent | None, read: Reader) -> Intent | None:
    """`plain` is what the message means by itself, and `read` gives the same for another text."""
    if len(message.text) > LONGEST or _needs_no_film(plain):
        return plain
    if intent := _with_version_named(message, read):
        return intent
    if not message.context.films or (isinstance(plain, ListCommand) and message.context.places_count_in_list):
        return plain
    phrase = _relative(message) or _described(message)
    if phrase and not _names_another_film(message, phrase):
        return _about_phrase(message, phrase, plain, read)
    phrase = _numbered(message) or (_short_title(message) if _names_no_film(plain) else None)
    intent = _read_with_title(message.text, phrase, read) if phrase else None
    return plain if intent is None or isinstance(intent, RecommendIntent) else intent


def _needs_no_film(plain: Intent | None) -> bool:
    """A question about a series, or a comparison with the original, is answered from the film itself."""
    if not isinstance(plain, FilmQuestion):
        return False
    is_about_series = plain.inquiry.topic in (Topic.SEQUEL, Topic.SERIES, Topic.EARLIER_PARTS)
    return is_about_series or not plain.films or any(one.is_original for one in plain.films[1:])


def _names_no_film(plain: Intent | None) -> bool:
    if isinstance(plain, RateIntent):
        return not any(mention.film and mention.sure for mention in plain.mentions)
    return plain is None or isinstance(plain, SmallTalk) or (isinstance(plain, RecommendIntent) and plain.is_guessed)


def _names_another_film(message: Message, phrase: Phrase) -> bool:
    """The American, in "the American version", is none."""
    for part in message.parts:
        is_apart = part.end <= phrase.start or part.start >= phrase.end
        if part.found.likeliest if is_apart else part.found.film and part.end >= phrase.end:
            return True
    return False


def _about_phrase(message: Message, phrase: Phrase, plain: Intent | None, read: Reader) -> Intent | None:
    """Whatever happens, what is said of another film must not land on the one that was shown."""
    if not phrase.films:
        if isinstance(plain, (RecommendIntent, FilmQuestion)):
            return plain
        words = message.text[phrase.start : phrase.end]
        raise UserError("I can't tell which film “{words}” is. Name it, such as: Alien 4.5", words=words)
    if message.text.isascii() and _role_after(message, phrase) is Role.UNKNOWN:  # "the original poster"
        phrase = phrase._replace(is_sure=False)
    mention, intent = _mention(message.text, phrase), _read_with_title(message.text, phrase, read)
    is_all_it_says = len(message.clauses) == 1 and _stands_alone(message, phrase)
    is_wish = isinstance(plain, (RecommendIntent, ListCommand)) and not is_all_it_says
    is_wish = is_wish and not CUES.occurs_in("asks what it is called", message.text.lower())
    if intent is None or (isinstance(intent, RecommendIntent) and not is_wish):
        intent = Question(mention)
    if not _corrects_the_film(message, phrase) or not isinstance(intent, (RateIntent, Question, FollowUp)):
        return intent
    if isinstance(intent, RateIntent) and (said := intent.mentions[0]).stars and said.sure:
        return FollowUp(said.status, said.stars, said.inferred, instead=mention)
    return FollowUp(instead=mention)


def _read_with_title(text: str, phrase: Phrase, read: Reader) -> Intent | None:
    """None if the message says nothing of the film, even with its title in place of the phrase."""
    film, named = phrase.films[0], _mention(text, phrase)
    year = f" ({film.year})" if film.year else ""
    intent = read(f"{text[: phrase.start]}《{film.title}》{year} {text[phrase.end :].lstrip()}")
    if isinstance(intent, Question):
        return Question(named)
    if isinstance(intent, FollowUp) and intent.instead:
        return replace(intent, instead=named)
    if not isinstance(intent, RateIntent):
        return None if isinstance(intent, SmallTalk) else intent
    mentions = tuple(_as_named(one, named) if one.film == film else one for one in intent.mentions)
    return replace(intent, mentions=mentions) if any(one.film == film for one in intent.mentions) else None


def _as_named(said: Mention, named: Mention) -> Mention:
    return replace(
        said, typed=named.typed, year=None, film=named.film, choices=named.choices, sure=said.sure and named.sure
    )


def _mention(text: str, phrase: Phrase) -> Mention:
    typed, films = text[phrase.start : phrase.end], tuple(phrase.films[:CHOICES])
    return Mention(typed, None, films[0], sure=phrase.is_sure) if len(films) == 1 else Mention(typed, choices=films)


def _corrects_the_film(message: Message, phrase: Phrase) -> bool:
    """As in "no, the sequel". Without a "no", only a namesake can have been mistaken for the film that was saved."""
    context = message.context
    if not _stands_alone(message, phrase) or not (context.film or context.is_question):
        return False
    if context.is_question or message.has(Role.CORRECTION, Role.WRONG):
        return True
    return context.film not in phrase.films and phrase.films[0].is_called(context.films[0].title)


def _stands_alone(message: Message, phrase: Phrase) -> bool:
    clause = next(clause for clause in reversed(message.clauses) if clause.parts[0].start <= phrase.start)
    others = [part for part in clause.parts if part.end <= phrase.start or part.start >= phrase.end]
    is_seen = message.has(Role.CORRECTION)  # "no, I saw the remake"
    return all(part.role in _SAYS_NOTHING or (is_seen and part.role is Role.SEEN) for part in others)


def _role_after(message: Message, phrase: Phrase) -> Role | None:
    following = next((part for part in message.segments if part.start >= phrase.end), None)
    return following.role if following else None


def _relative(message: Message) -> Phrase | None:
    """As in "the original", "the sequel" and "the second one", said beside one film."""
    context, text = message.context, message.text
    found = _relatives().search(text)
    if not found:
        return None
    if text[found.end() :].lower().lstrip().startswith((*CUES["aspect"], *CUES["not a film"], *_words()["of another"])):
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
    if not first.series or not (context.film or context.is_question):
        return None
    films = [film for film in series_of(first, message.titles) if film.details.instalment == number]
    if context.film and not context.places_count_in_list:
        return phrase._replace(films=films)
    # After a sequel, the words may mean either.
    is_from_list = context.film in context.listed
    if is_from_list or _stands_alone(message, phrase) or first.details.instalment <= number:
        return None
    places = context.films if context.is_question else context.listed
    return phrase._replace(films=list(dict.fromkeys([*films, *places[number - 1 : number]])))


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


def _described(message: Message) -> Phrase | None:
    """As in "the Winona Ryder one" and "the Korean version"."""
    context = message.context
    is_one_title = context.film or context.is_question
    for phrase, query in _descriptions(message):
        if not query.terms and (not is_one_title or _stands_alone(message, phrase)):
            continue  # a year alone is a `FollowUp`'s, which allows for a source's other year
        versions = versions_of(context.films[0], message.titles) if is_one_title else []
        series = series_of(context.films[0], message.titles) if is_one_title else []
        for pool in (context.films, versions, series, context.listed):
            if films := _fitting(pool, query):
                return phrase._replace(films=films)
        return phrase._replace(films=_without_notes(versions), is_sure=False)
    return None


def _with_version_named(message: Message, read: Reader) -> Intent | None:
    """As in "True Grit was great, the John Wayne one"."""
    for phrase, query in _descriptions(message):
        before, after = message.text[: phrase.start].rstrip(), message.text[phrase.end :].lstrip(")")
        if not before.endswith((",", "(")) or after.strip()[:1] not in ("", ",", ".", "!"):
            continue
        said = read(before.rstrip(" ,(") + after)
        if not isinstance(said, RateIntent) or len(said.mentions) != 1 or (mention := said.mentions[0]).year:
            continue
        namesakes = message.titles.namesakes(mention.typed)
        fitting = _fitting(namesakes, query)
        if len(namesakes) > 1 and (films := fitting or _without_notes(namesakes)):
            named = _mention(message.text, Phrase(phrase.start, phrase.end, films, is_sure=bool(fitting)))
            return replace(said, mentions=(_as_named(mention, named),))
    return None


def _without_notes(films: Sequence[Film]) -> list[Film]:
    """Any description may fit these."""
    return [film for film in films if not film.details.cast]


def _descriptions(message: Message) -> Iterator[tuple[Phrase, FilmQuery]]:
    text = message.text.lower()
    frames = [(before, after) for before, after in _frames() if before in text and after in text]
    for start, end in _names_in(message) if frames else ():
        for before, after in frames:
            is_framed = text.endswith(before, 0, start) and text.startswith(after, end)
            is_whole = is_framed and not re.match("[a-z]", text[end + len(after) :])
            if is_whole and (query := _description(message.text[start:end], message.titles)):
                yield Phrase(start - len(before), end + len(after), ()), query
                break


def _names_in(message: Message) -> list[tuple[int, int]]:
    """Where a description may start and end: at spaces, or in Chinese at the edges of a segment."""
    if not message.text.isascii():
        return [(part.start, part.end) for part in message.parts if part.role in _MAY_DESCRIBE]
    words = [token for token in tokens_of(message.text) if token.is_word]
    return [
        (first.start, last.end)
        for place, first in enumerate(words)
        for last in reversed(words[place : place + LONGEST_NAME])
    ]


def _description(words: str, titles: TitleIndex) -> FilmQuery | None:
    if country := _words().pairs("country").get(words):
        return FilmQuery(terms=(Term(Facet.COUNTRY, (country,)),))
    if words.isdecimal() and is_year(int(words)):
        return FilmQuery(ranges=(Range(Measure.YEAR, int(words), int(words)),))
    wish = parse_query(words, titles)
    terms, ranges = wish.query.terms, wish.query.ranges
    is_telling = all(term.facet in _TELLING_FACETS for term in terms) and all(
        bounds.measure is Measure.YEAR for bounds in ranges
    )
    is_only_that = len(terms) + len(ranges) == 1 and not wish.is_guessed and not wish.unknown
    has_verdict = any(part.role in OPINIONS or part.role is Role.AUXILIARY for part in segments_of(words, titles))
    return wish.query if is_telling and is_only_that and not has_verdict else None


def _fitting(films: Sequence[Film], query: FilmQuery) -> list[Film]:
    return list(compress(films, Constraints(films).fitting(query))) if films else []


def _numbered(message: Message) -> Phrase | None:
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
    is_subject = opens and _role_after(message, phrase) is Role.AUXILIARY
    return phrase if phrase.films and (is_subject or is_object) else None


def _short_title(message: Message) -> Phrase | None:
    """The start or the subtitle of a film that was shown, or of one in the same series."""
    context = message.context
    films = {*context.films, *context.listed, *(series_of(context.film, message.titles) if context.film else ())}
    for part in message.parts:
        if part.role not in (Role.UNKNOWN, Role.TITLE):
            continue
        typed = message.text[part.start : part.end]
        # Chinese has no spaces to show where the name ends.
        for end in [len(typed)] if typed.isascii() else range(len(typed), SHORTEST_PART - 1, -1):
            if len(named := [film for film in films if _is_short_for(typed[:end], film)]) == 1:
                return Phrase(part.start, part.start + end, named)
    return None


def _is_short_for(typed: str, film: Film) -> bool:
    key = without_article(title_key(typed))
    if len(key) < SHORTEST_PART:
        return False
    subtitles = (re.split("[:：]", name)[-1] for name in film.names)
    if any(key == without_article(title_key(subtitle)) for subtitle in subtitles):
        return True
    if key.isascii() and " " not in key and is_word(key):
        return False
    opening = f"{key} " if key.isascii() else key
    return any(without_article(title_key(name)).startswith(opening) for name in film.names)


@cache
def _words() -> WordList:
    return WordList(*sorted(WORDS.glob("*.references.txt")))


@cache
def _relations() -> dict[str, str]:
    headings = (heading for heading in _words().headings() if heading.startswith("film "))
    return {phrase: heading.removeprefix("film ") for heading in headings for phrase in _words()[heading]}


@cache
def _relatives() -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(_relations(), key=len, reverse=True)))
    ending = _words().pattern("after a relative")
    return re.compile(rf"(?<![a-z])(?P<relation>{phrases}){ending}?(?![a-z])", re.IGNORECASE | re.ASCII)


@cache
def _frames() -> list[tuple[str, str]]:
    """What stands before and after a description, the longest first."""
    frames = sorted(_words()["around a description"], key=len, reverse=True)
    return [(before, after) for before, _, after in (frame.partition("{x}") for frame in frames)]
