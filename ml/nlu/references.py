"""Films named by way of what was shown: "the sequel", "the Winona Ryder one", "Romulus", "1 is my favourite".

The phrase is replaced by the film's title and year, and the message is read again.
"""

from collections.abc import Callable
from dataclasses import replace

from data.types.entries import Status
from data.types.errors import UserError
from data.types.films import Film
from data.types.questions import Topic
from ml.nlu.clause import OPINIONS
from ml.nlu.context import Context
from ml.nlu.descriptions import described, descriptions_in, fitting, without_notes
from ml.nlu.film_phrases import Phrase, instalment_among, listed_phrase, numbered, relative, role_after, stands_alone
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
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.relatives import series_of
from ml.nlu.short_titles import short_title, with_listed_film
from ml.nlu.whole_series import TRILOGY
from ml.titles.index import CHOICES

LONGEST = 200  # characters


Reader = Callable[[str], Intent | None]


def with_references(message: Message, plain: Intent | None, read: Reader) -> Intent | None:
    """`plain` is what the message means by itself, and `read` gives the same for another text."""
    if len(message.text) > LONGEST or _needs_no_film(plain):
        return plain
    if intent := _with_version_named(message, read) or _with_adaptation(message, read):
        return intent
    if _names_no_film(plain) or isinstance(plain, (FollowUp, ListCommand)):
        if intent := _with_series(message, read):
            return intent
    elif isinstance(plain, RateIntent):
        plain = replace(plain, mentions=tuple(with_listed_film(one, message.context) for one in plain.mentions))
    return _with_film_shown(message, plain, read)


def _with_film_shown(message: Message, plain: Intent | None, read: Reader) -> Intent | None:
    if not message.context.films or (isinstance(plain, ListCommand) and message.context.places_count_in_list):
        return plain
    phrase = relative(message) or described(message)
    if phrase and not _names_another_film(message, phrase):
        return _about_phrase(message, phrase, plain, read)
    phrase = numbered(message) or (short_title(message) if _names_no_film(plain) else None)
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
        raise _unknown_film(message.text, phrase)
    if message.text.isascii() and role_after(message, phrase) is Role.UNKNOWN:  # "the original poster"
        phrase = phrase._replace(is_sure=False)
    mention, intent = _mention(message.text, phrase), _read_with_title(message.text, phrase, read)
    is_all_it_says = len(message.clauses) == 1 and stands_alone(message, phrase)
    is_wish = isinstance(plain, (RecommendIntent, ListCommand)) and not is_all_it_says
    is_wish = is_wish and not CUES.occurs_in("asks what it is called", message.text.lower())
    if intent is None or (isinstance(intent, RecommendIntent) and not is_wish):
        intent = Question(mention)
    if isinstance(intent, Question) and message.has(Role.THAN) and not any(clause.asks for clause in message.clauses):
        return RateIntent((mention,))  # "better than the first one" says that it was seen, but not how good it was
    if not _corrects_the_film(message, phrase) or not isinstance(intent, (RateIntent, Question, FollowUp)):
        return intent
    if isinstance(intent, RateIntent) and (said := intent.mentions[0]).stars and said.sure:
        return FollowUp(said.status, said.stars, said.inferred, instead=mention)
    return FollowUp(instead=mention)


def _unknown_film(text: str, phrase: Phrase) -> UserError:
    words = text[phrase.start : phrase.end]
    return UserError("I can't tell which film “{words}” is. Name it, such as: Alien 4.5", words=words)


def _read_with_title(text: str, phrase: Phrase, read: Reader) -> Intent | None:
    """None if the message says nothing of the film, even with its title in place of the phrase."""
    film, named = phrase.films[0], _mention(text, phrase)
    intent = read(_with_title(text, phrase))
    if isinstance(intent, Question):
        return Question(named)
    if isinstance(intent, FollowUp) and intent.instead:
        return replace(intent, instead=named)
    if not isinstance(intent, RateIntent):
        return None if isinstance(intent, SmallTalk) else intent
    mentions = tuple(_as_named(one, named) if one.film == film else one for one in intent.mentions)
    return replace(intent, mentions=mentions) if any(one.film == film for one in intent.mentions) else None


def _with_title(text: str, phrase: Phrase) -> str:
    film = phrase.films[0]
    year = f" ({film.year})" if film.year else ""
    return f"{text[: phrase.start]}《{film.title}》{year} {text[phrase.end :].lstrip()}"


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
    if not stands_alone(message, phrase) or not (context.film or context.is_question):
        return False
    if context.is_question or message.has(Role.CORRECTION, Role.WRONG):
        return True
    return context.film not in phrase.films and phrase.films[0].is_called(context.films[0].title)


def _with_version_named(message: Message, read: Reader) -> Intent | None:
    """As in "True Grit was great, the John Wayne one"."""
    for phrase, query in descriptions_in(message):
        before, after = message.text[: phrase.start].rstrip(), message.text[phrase.end :].lstrip(")")
        if not before.endswith((",", "(")) or after.strip()[:1] not in ("", ",", ".", "!"):
            continue
        said = read(before.rstrip(" ,(") + after)
        if not isinstance(said, RateIntent) or len(said.mentions) != 1 or (mention := said.mentions[0]).year:
            continue
        namesakes = message.titles.namesakes(mention.typed)
        fits = fitting(namesakes, query)
        if len(namesakes) > 1 and (films := fits or without_notes(namesakes)):
            named = _mention(message.text, Phrase(phrase.start, phrase.end, films, is_sure=bool(fits)))
            return replace(said, mentions=(_as_named(mention, named),))
    return None


def _with_adaptation(message: Message, read: Reader) -> Intent | None:
    """As in "the film version was great", after talk of the book."""
    card = message.context.card
    film = message.titles.catalogue.get(card.namesake) if card and card.namesake else None
    phrase = listed_phrase("the adaptation", message.text, [film]) if film else None
    return _read_with_title(message.text, phrase, read) if phrase and not _names_another_film(message, phrase) else None


def _with_series(message: Message, read: Reader) -> Intent | None:
    """In "seen the whole trilogy, loved the second one", that is the series' second film, and not the list's."""
    context, text = message.context, message.text
    if (
        not context.card
        or not message.has(Role.SEEN, *OPINIONS)
        or any(part.found.film for part in message.clear_titles)
    ):
        return None
    examples = context.card.query.like if context.card.query else ()
    film = message.titles.catalogue.get(examples[0]) if len(examples) == 1 else _of_one_series(context)
    series = series_of(film, message.titles) if film else []
    if not (whole := listed_phrase("the series", text, series)):
        return None
    part = instalment_among(series, text)
    if part and (len(series) < 2 or not part.films):
        raise _unknown_film(text, part)
    if part and part.start < whole.end:  # "the second film of the trilogy"
        return _read_with_title(text, part._replace(end=whole.end), read)
    if len(series) < 2:
        return None
    rest = _with_title(text, part) if part else text
    said = read(_with_title(rest, whole._replace(films=[_stand_in(series, part)])))
    if not isinstance(said, RateIntent) or not all(one.sure and one.film in series for one in said.mentions):
        return None
    overall, *others = said.mentions
    if overall.stars and (others or len(series) > TRILOGY):  # too loose to score every film by
        overall = Mention(overall.typed, status=Status.SEEN)
    each = {one: replace(overall, typed=one.title, year=one.year, film=one) for one in series}
    return RateIntent(tuple((each | {one.film: one for one in others if one.film}).values()))


def _stand_in(series: list[Film], part: Phrase | None) -> Film:
    """A film whose title stands for the series, so that it differs from the part that is named."""
    return next(film for film in series if not part or film not in part.films)


def _of_one_series(context: Context) -> Film | None:
    is_one_series = len({film.series for film in context.films}) == 1 and not context.is_question
    return context.films[0] if is_one_series else None
