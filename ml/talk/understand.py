"""From a message, or a command's argument, to what it means."""

import re
from dataclasses import replace

from data.films import LONGEST_TITLE
from data.text import UserError
from data.wishes import ANYTHING
from ml.talk.clauses import Clause, clauses_of
from ml.talk.follow_ups import follow_up
from ml.talk.lexicon import Role
from ml.talk.meaning import Meaning, Mention, Question, Report
from ml.talk.reports import mentions_in
from ml.talk.scores import off_the_scale, quantities
from ml.talk.segments import segments_of
from ml.talk.strays import with_strays
from ml.talk.tokens import normalised
from ml.talk.wishes import parse_wish
from ml.titles.index import Resolution, TitleIndex, split_typed_year

SUGGESTED = 6  # unclear titles a message that get look-alikes to choose from
_EDGES = ' \t:,=-—"“”《》「」'
_ASKING = re.compile(r"(an?|any|some) ", re.IGNORECASE)
_SPEECH = (Role.CHAT, Role.CORRECTION, Role.VERDICT, Role.FEELING, Role.UNDO, Role.ADVICE, Role.GENRE, Role.NUMBER)


def understand(text: str, titles: TitleIndex, *, scale: int | None = None) -> Meaning | None:
    text = normalised(text)
    clauses = _clauses(text, titles)
    parts = [part for clause in clauses for part in clause.parts]
    if not parts:
        return None
    whole = titles.exactly(text.strip(_EDGES + "?!.")) if len(text) <= LONGEST_TITLE else Resolution()
    if _is_bare_title(text, whole, clauses) and not (whole.film and titles.is_nickname(text, whole.film)):
        return Question(Mention(text.strip(_EDGES + "?"), None, *whole))
    if said := follow_up(clauses, scale):
        return said
    asks_for_like = text.lower().startswith("like ")
    if not asks_for_like and (mentions := mentions_in(clauses, scale)):
        return Report(_with_suggestions(mentions, titles))
    if asks_for_like or any(clause.has(Role.ADVICE) for clause in clauses) or text.lower().startswith("recommend"):
        advice = parse_wish(text, titles)
        return advice if advice.wish != ANYTHING or len(advice.unknown) < 2 else None
    named = [part for part in parts if part.role is Role.TITLE and (part.marked or not part.ordinary)]
    if named and named[0].found != Resolution():
        return Question(Mention(named[0].typed, named[0].year, *named[0].found))
    advice = parse_wish(text, titles)
    is_request = not any(clause.has(Role.SEEN, Role.FEELING, Role.OTHERS, Role.IT) for clause in clauses)
    return advice if advice.wish != ANYTHING and is_request and (not advice.unknown or _ASKING.match(text)) else None


def read_rate(argument: str, titles: TitleIndex, *, scale: int | None = None) -> Report:
    """After /rate the words are known to be a title and perhaps a score, or several."""
    text = normalised(argument)
    framed = _title_and_score(text, titles, scale) if "\n" not in text and len(text) <= LONGEST_TITLE else None
    if framed and (framed.film or framed.choices):
        return Report((framed,))
    mentions = mentions_in(_clauses(text, titles), scale, about_films=True)
    understood = all(mention.film and mention.stars for mention in mentions) or sum(bool(m.stars) for m in mentions) > 1
    if framed and not (mentions and understood and _covers(mentions, framed)):
        mentions = [framed]
    if not mentions or not any(character.isalnum() for character in mentions[0].typed):
        raise UserError("Tell me a film and a score, such as: /rate The Matrix 4.5")
    return Report(_with_suggestions(mentions, titles))


def read_title(argument: str, titles: TitleIndex, *, suggest: bool = True) -> Mention:
    if len(argument) > LONGEST_TITLE:
        raise UserError("That is too long for a title: the limit is {limit} characters.", limit=LONGEST_TITLE)
    typed = normalised(argument).strip(_EDGES)
    if not any(character.isalnum() for character in typed):
        raise UserError("A title needs a letter or a digit, such as: Alien")
    found = titles.resolve(typed, suggest=suggest)
    is_whole = found.film is not None and found.film.is_called(typed)
    return Mention(*((typed, None) if is_whole else split_typed_year(typed)), *found)


def read_titles(argument: str, titles: TitleIndex) -> tuple[Mention, ...]:
    """One title, or several: a line each, or with commas between."""
    mentions = []
    for line in filter(str.strip, normalised(argument).split("\n")):
        is_one = len(line) <= LONGEST_TITLE and titles.resolve(line, suggest=False) != Resolution()
        items = [line] if is_one else filter(str.strip, re.split(r"[,;、]", line))
        mentions += [read_title(item, titles, suggest=False) for item in items]
    return _with_suggestions(mentions or [read_title(argument, titles)], titles)


def _clauses(text: str, titles: TitleIndex) -> list[Clause]:
    return clauses_of(text, with_strays(text, segments_of(text, titles), titles))


def _is_bare_title(text: str, whole: Resolution, clauses: list[Clause]) -> bool:
    film = whole.film or next(iter(whole.choices), None)
    if not film or any(
        quantity.is_explicit or re.search(r"[,:-] *$", text[: quantity.start]) for quantity in quantities(text)
    ):
        return False
    parts = [part for clause in clauses for part in clause.parts]
    if any(part.role is Role.TITLE for part in parts):
        return sum(part.role is not Role.FILLER and part.role is not Role.ASK for part in parts) == 1
    return film.fame >= 0.02 and film.is_called(text) and not any(clause.has(*_SPEECH) for clause in clauses)


def _title_and_score(text: str, titles: TitleIndex, scale: int | None) -> Mention:
    """The longest title first: only what is left over can be a score."""
    numbers = [number for number in quantities(text) if number.unit != "count"]
    last = [number for number in numbers[-1:] if number.start and not text[number.end :].strip(" .!。)")]
    first = [number for number in numbers[:1] if not number.start and text[number.end :].strip(_EDGES)]
    is_set_apart = any(
        number.is_explicit or re.search(r"[,:=-] *$", text[: number.start]) or number.value % 1 for number in last
    )
    whole = read_title(text, titles, suggest=False)
    is_set_apart |= any(titles.is_nickname(text, film) for film in (whole.film, *whole.choices[:1]) if film)
    if (whole.film or whole.choices) and (
        not is_set_apart or (whole.film and whole.film.title.lower() == text.lower())
    ):
        return whole
    fallback = whole
    for number in last + first:
        rest = (
            text[: number.start].rstrip("( ") if number in last else re.sub(r"^ *(?:for|to) ", "", text[number.end :])
        )
        if not any(character.isalnum() for character in rest):
            continue
        mention, stars = read_title(rest, titles, suggest=False), number.stars(scale)
        is_known = bool(mention.film or mention.choices)
        if stars is None and (number.is_explicit or (is_known and number in last and number.value < 1000)):
            raise off_the_scale(text[number.start - (number.value < 0) : number.end])
        if stars and is_known:
            return replace(mention, stars=stars)
        if stars and fallback is whole and (number in last or number.is_explicit):
            fallback = replace(mention, stars=stars)
    return fallback


def _covers(mentions: list[Mention], framed: Mention) -> bool:
    """One known title inside a longer unknown one is a look-alike, not the film."""
    if len(mentions) > 1 or mentions[0].inferred:
        return True
    rest = framed.typed.replace(mentions[0].typed, "")
    return (
        framed.stars is None
        or not rest.isascii()
        or bool(re.fullmatch(r"(?i)[\s,]*(a|an|is|gets|as|at|with|a solid)?\s*", rest))
    )


def _with_suggestions(mentions: list[Mention], titles: TitleIndex) -> tuple[Mention, ...]:
    unclear = [place for place, mention in enumerate(mentions) if not mention.film and not mention.choices]
    for place in unclear[:SUGGESTED]:
        found = titles.resolve(mentions[place].typed, mentions[place].year)
        mentions[place] = replace(mentions[place], choices=(found.film,) if found.film else found.choices)
    return tuple(mentions)
