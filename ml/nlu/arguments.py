"""A command's argument, which is known to be about films: a title, several, or a title and a score."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from data.types.errors import UserError
from data.types.films import LONGEST_TITLE
from ml.nlu.intents import Mention, RateIntent
from ml.nlu.mentions import mentions_in
from ml.nlu.message import read_message
from ml.nlu.saving_rules import with_own_spelling, with_suggestions
from ml.nlu.scores import Quantity, off_the_scale, quantities
from ml.nlu.tokens import normalised
from ml.nlu.understand import EDGES, MARK_AT_END
from ml.titles.index import Resolution, TitleIndex, split_typed_year


def read_rate(argument: str, titles: TitleIndex, *, scale: int | None = None) -> RateIntent:
    """After /rate the words are known to be a title and perhaps a score, or several."""
    text = normalised(argument)
    framed = _title_and_score(text, titles, scale) if "\n" not in text and len(text) <= LONGEST_TITLE else None
    if framed and (framed.film or framed.choices):
        return RateIntent(with_own_spelling([framed], argument))
    mentions = mentions_in(read_message(text, titles, scale, about_films=True))
    understood = all(mention.film and mention.stars for mention in mentions) or sum(bool(m.stars) for m in mentions) > 1
    if framed and not (mentions and understood and _covers(mentions, framed)):
        mentions = [framed]
    if not mentions or not any(character.isalnum() for character in mentions[0].typed):
        raise UserError("Tell me a film and a score, such as: /rate The Matrix 4.5")
    return RateIntent(with_own_spelling(with_suggestions(mentions, titles), argument))


def read_title(argument: str, titles: TitleIndex, *, suggest: bool = True) -> Mention:
    if len(argument) > LONGEST_TITLE:
        raise UserError("That is too long for a title: the limit is {limit} characters.", limit=LONGEST_TITLE)
    typed = normalised(argument).strip(EDGES)
    if not any(character.isalnum() for character in typed):
        raise UserError("A title needs a letter or a digit, such as: Alien")
    return _mention(typed, titles.resolve(typed, suggest=suggest))


def read_titles(argument: str, titles: TitleIndex) -> tuple[Mention, ...]:
    """One title, or several: a line each, or with commas between."""
    mentions = []
    for line in filter(str.strip, normalised(argument).split("\n")):
        items = (
            [line] if titles.resolve(line, suggest=False).likeliest else filter(str.strip, re.split(r"[,;、]", line))
        )
        mentions += [read_title(item, titles, suggest=False) for item in items]
    return with_suggestions(mentions or [read_title(argument, titles)], titles)


def _title_and_score(text: str, titles: TitleIndex, scale: int | None) -> Mention:
    """The longest title first: only what is left over can be a score. Exact titles come before mistyped ones."""
    cuts = list(_cuts(text))
    is_set_apart = any(
        number.start and (number.is_explicit or number.value % 1 or MARK_AT_END.search(text[: number.start]))
        for _, number in cuts
    )
    for look in (titles.named, partial(titles.resolve, suggest=False)):
        found = look(text)
        whole, film = _mention(text, found), found.likeliest
        if film and (film.title.lower() == text.lower() or not (is_set_apart or titles.is_nickname(text, film))):
            return whole
        for title, number in cuts:
            if (found := look(title)).likeliest:
                if stars := number.stars(scale):
                    return replace(_mention(title, found), stars=stars)
                if number.start and number.value < 1000:
                    raise off_the_scale(text[number.start - (number.value < 0) : number.end])
    for title, number in cuts:
        if (stars := number.stars(scale)) and (number.start or number.is_explicit):
            return replace(_mention(title, Resolution()), stars=stars)
        if number.is_explicit:
            raise off_the_scale(text[number.start : number.end])
    return whole


def _cuts(text: str) -> Iterator[tuple[str, Quantity]]:
    """The text without its last number, and without its first, where those stand at its ends."""
    numbers = [number for number in quantities(text) if number.unit != "count"]
    ends = [(text[: last.start].rstrip("( "), last) for last in numbers[-1:] if not text[last.end :].strip(" .!。)")]
    ends += [(re.sub(r"^ *(?:for|to) ", "", text[first.end :]), first) for first in numbers[:1] if not first.start]
    return ((title.strip(EDGES), number) for title, number in ends if any(map(str.isalnum, title)))


def _mention(typed: str, found: Resolution) -> Mention:
    title, year = split_typed_year(typed := typed.strip(EDGES))
    is_whole = year is None or (found.film is not None and not typed.endswith(")") and found.film.is_called(typed))
    return Mention(*((typed, None) if is_whole else (title, year)), *found)


def _covers(mentions: list[Mention], framed: Mention) -> bool:
    """One known title inside a longer unknown one is a look-alike, not the film."""
    if len(mentions) > 1 or mentions[0].inferred:
        return True
    rest = framed.typed.replace(mentions[0].typed, "")
    return (
        framed.stars is None
        or (not rest.isascii() and not any(number.unit == "count" for number in quantities(rest)))
        or bool(re.fullmatch(r"(?i)[\s,]*(a|an|is|gets|as|at|with|a solid)?\s*", rest))
    )
