"""Part of the title of a film that was shown: "Romulus"."""

import re
from dataclasses import replace

from data.types.films import Film
from data.types.titles import HAN_RANGE, title_key
from ml.classic.lemmas import is_word
from ml.nlu.context import Context
from ml.nlu.film_phrases import Phrase
from ml.nlu.intents import (
    Mention,
)
from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.relatives import series_of
from ml.titles.spelling import without_article

SHORTEST_PART = 3  # characters of a title
_BEFORE_A_SUBTITLE = re.compile(rf"[:：]|(?<=[{HAN_RANGE}])[ ·]")


def short_title(message: Message) -> Phrase | None:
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


def has_main_title(film: Film, typed: str) -> bool:
    """Whether that is its title, with or without the subtitle."""
    main_titles = (_BEFORE_A_SUBTITLE.split(name)[0] for name in film.names)
    keys = {without_article(title_key(title)) for title in main_titles}
    return film.is_called(typed) or without_article(title_key(typed)) in keys


def with_listed_film(mention: Mention, context: Context) -> Mention:
    """Under a list, a title means the film in it sooner than a namesake, though not sooner than an earlier part."""
    if mention.year or not context.places_count_in_list or context.shows(mention.film):
        return mention
    listed = [film for film in context.listed if has_main_title(film, mention.typed)]
    if len(listed) != 1:
        return mention
    named = filter(None, (mention.film, *mention.choices))
    is_sequel = any(film.series and film.series == listed[0].series and film != listed[0] for film in named)
    return mention if is_sequel else replace(mention, film=listed[0], choices=())
