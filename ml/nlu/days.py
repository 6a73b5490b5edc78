"""Words that name one past day: "last night", "on Friday", "on 3 March"."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from data.types.word_lists import WordList
from data.types.years import YEAR_PATTERN
from ml.nlu.lexicon import WORDS

VIEWING_WORDS = WordList(*sorted(WORDS.glob("*.viewings.txt")))
DAYS_IN_A_WEEK = 7


class NamedDay(NamedTuple):
    start: int
    end: int
    day: date | None  # None for one that is still to come, or that no calendar has


def days_in(text: str, today: date) -> list[NamedDay]:
    """In order. Of phrases that overlap, the first and then the longest counts."""
    days: list[NamedDay] = []
    for named in sorted(_candidates(text, today), key=lambda one: (one.start, -one.end)):
        if not days or named.start >= days[-1].end:
            days.append(named)
    return days


def weekday_alone(text: str, today: date) -> date | None:
    """The latest such day, for a text that names a day of the week and no week."""
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _templates("weekday alone"))), None)
    return _latest_day(found.groupdict(), today) if found else None


@cache
def cue(heading: str) -> re.Pattern[str]:
    """Any of a heading's phrases, as whole words."""
    return _whole_words(_any_of(phrase.partition("=")[0] for phrase in VIEWING_WORDS[heading]))


def _candidates(text: str, today: date) -> Iterator[NamedDay]:
    for found in cue("days back").finditer(text):
        yield NamedDay(*found.span(), today - timedelta(days=_number("days back", found[0])))
    for found in cue("day of the year").finditer(text):
        month, day = VIEWING_WORDS.pairs("day of the year")[found[0].lower()].split("-")
        yield NamedDay(*found.span(), _latest_day({"m": month, "d": day}, today))
    for pattern in _templates("date"):
        for found in pattern.finditer(text):
            yield NamedDay(*found.span(), _latest_day(found.groupdict(), today))
    for pattern in _templates("date in the week before"):
        for found in pattern.finditer(text):
            monday = today - timedelta(days=today.weekday(), weeks=1)
            yield NamedDay(*found.span(), monday + timedelta(days=_number("weekday", found["w"])))
    for pattern in _templates("date before today"):
        for found in pattern.finditer(text):
            yield NamedDay(*found.span(), _latest_day(found.groupdict(), today - timedelta(days=1)))


def _latest_day(slots: dict[str, str], today: date) -> date | None:
    if "n" in slots:
        return today - timedelta(days=_number("count", slots["n"]))
    if "w" in slots:
        return today - timedelta(days=(today.weekday() - _number("weekday", slots["w"])) % DAYS_IN_A_WEEK)
    month, day = _number("month", slots["m"]), int(slots["d"])
    tomorrow = today + timedelta(days=1)  # which has begun east of Greenwich
    year = int(slots.get("y") or tomorrow.year - ((month, day) > (tomorrow.month, tomorrow.day)))
    try:
        named = date(year, month, day)
    except ValueError:
        return None
    return named if named <= tomorrow else None


def _number(heading: str, word: str) -> int:
    return int(VIEWING_WORDS.pairs(heading).get(word.lower(), word))


@cache
def _templates(heading: str) -> list[re.Pattern[str]]:
    slots = {
        "d": rf"(?P<d>\d\d?){VIEWING_WORDS.pattern('after a day')}?",
        "m": rf"(?P<m>\d\d?|{_any_of(VIEWING_WORDS.pairs('month'))})",
        "y": f"(?P<y>{YEAR_PATTERN})",
        "w": f"(?P<w>{_any_of(VIEWING_WORDS.pairs('weekday'))})",
        "n": rf"(?P<n>\d\d?|{_any_of(VIEWING_WORDS.pairs('count'))})",
    }
    return [_whole_words(template.format_map(slots)) for template in VIEWING_WORDS[heading]]


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


def _whole_words(pattern: str) -> re.Pattern[str]:
    """Chinese has no spaces, so only an edge between two Latin letters or digits is refused."""
    edge = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
    return re.compile(f"{edge}(?:{pattern}){edge}", re.IGNORECASE | re.ASCII)
