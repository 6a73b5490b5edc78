"""Films that are put forward, such as "Alien, Jaws or Chinatown", and how to tell them from a wish."""

import re
from itertools import pairwise

from data.types.errors import UserError
from data.types.films import LONGEST_TITLE, Film
from data.types.query import Facet
from ml.nlu.arguments import read_title
from ml.nlu.intents import Mention
from ml.nlu.lexicon import CUES
from ml.nlu.queries import parse_query
from ml.nlu.saving_rules import with_own_spelling, with_suggestions
from ml.nlu.tokens import normalised
from ml.titles.index import WELL_KNOWN, TitleIndex, split_typed_year

MOST_TITLES = 10
MOST_PIECES = 4  # of a title that has separators of its own, as "The Good, the Bad and the Ugly" has
_SEPARATOR = re.compile(rf"[,;、\n]| / |(?<![a-z])(?:{CUES.pattern('between titles')})(?![a-z])", re.IGNORECASE)


def read_list(argument: str, titles: TitleIndex) -> tuple[Mention, ...]:
    """For words that are known to be titles."""
    items = _items(normalised(argument), titles) or [argument]
    if len(items) > MOST_TITLES:
        raise UserError("Name at most {most} films at a time.", most=MOST_TITLES)
    mentions = [read_title(item, titles, suggest=False) for item in items]
    return with_own_spelling(with_suggestions(mentions, titles), argument)


def list_unless_wish(argument: str, titles: TitleIndex) -> tuple[Mention, ...]:
    """Nothing if the words are a wish: "horror or comedy", "like Alien or Jaws"."""
    has_title, items = False, _items(normalised(argument), titles)
    for item in items:
        if len(item) > LONGEST_TITLE:
            return ()
        film, wish = _named(item, titles), parse_query(item, titles)
        is_genre = wish.query.wants(Facet.GENRE) and not wish.query.like
        is_wish = not wish.is_empty and not (film and (wish.query.like or wish.query.wants(Facet.PREMISE)))
        if is_wish and not film:
            return ()
        if is_wish:  # "Alien" is the film; "alien", "War" and "1984" are wishes unless other titles stand beside them
            is_name = item[0].isupper() or wish.query.wants(Facet.SERIES)
            has_title |= bool(film and film.popularity >= WELL_KNOWN and is_name and not is_genre)
        else:
            has_title |= bool(film or (wish.unknown and titles.resolve(item).likeliest))
    return read_list(argument, titles) if has_title else ()


def _items(text: str, titles: TitleIndex) -> list[str]:
    """Cut at every separator that is not part of a title."""
    cuts = [(0, 0), *(found.span() for found in _SEPARATOR.finditer(text)), (len(text), len(text))]
    pieces = [(start, end) for (_, start), (end, _) in pairwise(cuts)]
    items, first = list[str](), 0
    while first < len(pieces) and len(items) <= MOST_TITLES:
        runs = [text[pieces[first][0] : end].strip() for _, end in pieces[first : first + MOST_PIECES]]
        longest = max((n for n, run in enumerate(runs) if n and _is_title(run, titles)), default=0)
        if any(map(str.isalnum, runs[longest])):
            items.append(runs[longest])
        first += longest + 1
    return items


def _is_title(text: str, titles: TitleIndex) -> bool:
    return len(text) <= LONGEST_TITLE and "\n" not in text and _named(text, titles) is not None


def _named(text: str, titles: TitleIndex) -> Film | None:
    """By its very name, perhaps with a year in brackets."""
    title = split_typed_year(text)[0] if text.endswith(")") else text
    return titles.exactly(text).likeliest or titles.exactly(title).likeliest
