"""Scoring films that the catalogue lacks, shared by the tests and the benchmark."""

import random
from contextlib import suppress

from data.types.catalogue import Catalogue
from data.types.errors import UserError
from data.types.titles import title_key
from ml.nlu.arguments import read_rate
from ml.nlu.intents import RateIntent
from ml.nlu.understand import understand
from ml.titles.spelling import without_article

FORMS = {
    "en": ["{} 4/5", "{} 4", "/rate {} 4", "I watched {} last night, 4/5", "I'd give {} 4 stars"],
    "zh": ["{} 4星", "{}4星", "/rate {} 4", "昨天看了{}，给4星", "我给{}打8分"],
}


def mentions_of(text, titles):
    with suppress(UserError):
        is_command = text.startswith("/rate ")
        meaning = read_rate(text.removeprefix("/rate "), titles) if is_command else understand(text, titles)
        return meaning.mentions if isinstance(meaning, RateIntent) else ()
    return ()


def rated_unasked(text, titles):
    return [mention.film for mention in mentions_of(text, titles) if mention.film and mention.sure and mention.stars]


def is_offered_whole(text, title, titles):
    return [title_key(mention.typed) for mention in mentions_of(text, titles)] == [title_key(title)]


def names_in(film, language):
    return [film.title] if language == "en" else [name for tag, name in film.local_titles if tag.startswith(language)]


def without_namesakes(names, films):
    """A name that another film really has is rightly taken for that film."""
    taken = {without_article(title_key(name)) for film in films for name in film.names}
    return [name for name in names if without_article(title_key(name)) not in taken]


def remove_films(catalogue, language, count, seed):
    """A catalogue that lacks some films, and a name of each."""
    rng = random.Random(seed)
    gone = rng.sample([film for film in catalogue if names_in(film, language)], count)
    gone_ids = {film.id for film in gone}
    rest = Catalogue(film for film in catalogue if film.id not in gone_ids)
    return rest, without_namesakes([rng.choice(names_in(film, language)) for film in gone], rest)
