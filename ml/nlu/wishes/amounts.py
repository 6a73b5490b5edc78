"""Years, lengths and ages: a number with its unit, and the words around it that say "at most" or "at least"."""

import time
from collections.abc import Sequence

from data.sources import vocabulary
from data.types.query import Facet, Measure, Range, Term
from data.types.years import is_year
from ml.nlu.wishes.meanings import Cue, Match, Meaning, asking_for, neighbour
from ml.nlu.wishes.table import FILLER, UNKNOWN
from ml.nlu.wishes.words import Word

HOUR, DECADE, CENTURY = 60, 10, 100
LAST_SHORT_DECADE = 20  # "the 20s" are this century's, and "the 30s" the last one's
YOUNGEST, ADULT = 4, 18  # the notes' lowest and highest ages
SMALL_CHILD = 9
RECENT_YEARS = 8
LEEWAY = 15  # minutes either side of "about two hours"
WELL_UNDER = 5 / 6  # "not three hours long" is two and a half at most
LONGEST_FILM = 1000  # minutes


def read_amounts(words: Sequence[Word], matches: list[Match], newest: int) -> None:
    """`newest` is the year of the catalogue's latest films."""
    if any(match.meaning.unit == "age" for match in matches):
        for match in filter(_implies_an_age, matches):  # "for my son, who is 12"
            match.meaning = FILLER
    for place, match in enumerate(matches):
        if not match.meaning.unit:
            continue
        numbers = [word.number for word in words[match.start : match.end] if word.number is not None]
        before, after = neighbour(matches, place, -1).cue, neighbour(matches, place, 1).cue
        span = _years(match.meaning.unit, numbers, newest) or _minutes(match.meaning.unit, numbers)
        previous = words[match.start - 1]
        is_whole = match.start == 0 or previous.number is None or previous.end < words[match.start].start  # not 三十|五
        if match.meaning.unit == "age" and 0 < min(numbers) < ADULT and is_whole:
            match.meaning = _for_a_child(int(min(numbers)))
        elif span is None:
            match.meaning = FILLER
        elif span.measure is Measure.MINUTES:
            match.meaning = _length(span, before, after)
        elif before is Cue.SET_IN:
            tag = f"{(span.low or 0) // DECADE * DECADE}s"
            match.meaning = asking_for(Facet.TAG, tag) if tag in vocabulary.tags() else UNKNOWN
        else:
            match.meaning = Meaning(wanted=(_period(span, before, after),))


def _implies_an_age(match: Match) -> bool:
    return any(isinstance(one, Range) and one.measure is Measure.AGE for one in match.meaning.wanted)


def _for_a_child(age: int) -> Meaning:
    """A film may be harmless and still bore a small child."""
    suitable = Range(Measure.AGE, high=max(YOUNGEST, age))
    wanted = (suitable, Term(Facet.GENRE, ("Children",))) if age <= SMALL_CHILD else (suitable,)
    return Meaning(wanted=wanted, refused=wanted)


def _years(unit: str, numbers: Sequence[float], newest: int) -> Range | None:
    number, now = int(numbers[0]) if numbers else 0, time.gmtime().tm_year
    match unit:
        case "year" if is_year(number):
            return Range(Measure.YEAR, number, number)
        case "decade" if number % DECADE == 0:
            if number < CENTURY:
                number += 2000 if number <= LAST_SHORT_DECADE else 1900
            return Range(Measure.YEAR, number, number + DECADE - 1) if is_year(number) else None
        case "last years" if number < CENTURY:
            return Range(Measure.YEAR, now - (number or RECENT_YEARS))
        case "this year":
            return Range(Measure.YEAR, min(now, newest) - 1)
    return None


def _minutes(unit: str, numbers: Sequence[float]) -> Range | None:
    numbers = numbers or [1]  # "an hour"
    match unit:
        case "minutes":
            lengths = list(numbers)
        case "hours":
            lengths = [HOUR * number for number in numbers]
        case "hours and a half":
            lengths = [HOUR * (numbers[0] + 0.5)]
        case "hours and minutes":
            lengths = [HOUR * numbers[0] + sum(numbers[1:])]
        case _:
            return None
    low, high = round(min(lengths)), round(max(lengths))
    return Range(Measure.MINUTES, low, high) if low > 0 and high < LONGEST_FILM else None


def _length(span: Range, before: Cue | None, after: Cue | None) -> Meaning:
    """A bare length is the time that someone has, and a refused one is too long."""
    minutes = span.low or 0
    if span.low != span.high:
        return Meaning(wanted=(span,))
    if before in (Cue.ABOVE, Cue.AT_LEAST) or after is Cue.OR_MORE:
        return Meaning(wanted=(Range(span.measure, low=minutes),))
    if before in (Cue.BELOW, Cue.AT_MOST) or after is Cue.OR_LESS:
        return Meaning(wanted=(Range(span.measure, high=minutes),))
    shorter = (Range(span.measure, high=round(WELL_UNDER * minutes)),)
    if before in (Cue.ROUGHLY, Cue.ABOUT) or after is Cue.ROUGHLY:
        return Meaning(wanted=(Range(span.measure, max(1, minutes - LEEWAY), minutes + LEEWAY),), refused=shorter)
    return Meaning(wanted=(Range(span.measure, high=minutes),), refused=shorter)


def _period(span: Range, before: Cue | None, after: Cue | None) -> Range:
    if span.low is None or span.high is None:
        return span
    middle = (span.low + span.high) // 2
    ends: dict[Cue | None, tuple[int | None, int | None]] = {
        Cue.BELOW: (None, span.low - 1),
        Cue.ABOVE: (span.high + 1, None),
        Cue.AT_MOST: (None, span.high),
        Cue.AT_LEAST: (span.low, None),
        Cue.EARLY: (span.low, middle),
        Cue.LATE: (min(middle + 1, span.high), span.high),
    }
    open_ends: dict[Cue | None, Cue] = {Cue.OR_LESS: Cue.AT_MOST, Cue.OR_MORE: Cue.AT_LEAST}
    cue = open_ends.get(after, before)
    return Range(span.measure, *ends.get(cue, (span.low, span.high)))
