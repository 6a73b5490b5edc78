"""Looking things up in the catalogue and in one's own library. Nothing here writes."""

import math
from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from data.types.entries import Entry, Status
from data.types.errors import UserError
from data.types.films import Film
from data.types.query import ANYTHING, FACET_VALUES, Facet
from data.types.questions import LibrarySearch, Listing, Period, Unit
from data.types.viewings import day_of
from ml.nlu import relatives
from ml.recommend.constraints import Constraints
from services import diary
from services.account import Account

MONTHS_IN_A_YEAR = 12
MIDDLING = 3  # stars
FAVOURITES_NAMED = 3
OWN_FILM_WEIGHT = 100  # more than anyone's fame


class Found(NamedTuple):
    entries: list[Entry]
    days: tuple[date, date] | None = None  # the period's first and last
    undated: int = 0  # entries that no period can hold
    is_by_marks: bool = False  # the diary has nothing then, so these were rated or marked as seen then
    favourite: str = ""  # the person whose films these are


def films_with(account: Account, facet: Facet, value: str) -> list[Film]:
    """The best known first."""
    values_of = FACET_VALUES[facet]
    films = [film for film in account.models.catalogue if value in values_of(film)]
    return sorted(films, key=lambda film: -film.popularity)


def full_name(account: Account, name: str) -> str:
    """Of those who share a surname, the one who is most in this library, or else the best known."""
    if " " in name or films_with(account, Facet.PERSON, name):
        return name
    endings = tuple(f" {surname}" for surname in (name.lower(), name.lower().removesuffix("s").rstrip("'")))
    weights: defaultdict[str, float] = defaultdict(float)
    library = account.library.view
    for film in account.models.catalogue:
        for credited in film.details.people:
            if credited.lower().endswith(endings):
                weights[credited] += film.popularity + OWN_FILM_WEIGHT * bool(library.row(film.id))
    return max(weights, key=weights.__getitem__, default=name)


def series_of(account: Account, film: Film) -> list[Film]:
    """In order of release. Empty unless another film of its series is known."""
    films = relatives.series_of(film, account.models.titles)
    return films if len(films) > 1 else []


def original_of(account: Account, film: Film) -> Film | None:
    return relatives.original_of(film, account.models.titles)


def winners(account: Account, award: str, year: int) -> list[Film]:
    """The notes have no year for a prize, so these came out in that year or the one before."""
    films = [film for film in films_with(account, Facet.TAG, award) if film.year in (year - 1, year)]
    return sorted(films, key=lambda film: film.year or 0)


def directors_like(account: Account, name: str) -> list[Film]:
    """A film for each director whose films the notes relate to this person's, the most often related first."""
    own = films_with(account, Facet.DIRECTOR, name)
    notes = {film.details.note for film in own}
    related = Counter(note for film in own for note in film.details.related)
    links: defaultdict[str, Counter[Film]] = defaultdict(Counter)
    for film in account.models.catalogue:
        details = film.details
        count = related[details.note] + len(notes.intersection(details.related))
        if count and details.directors and name not in details.directors:
            links[details.directors[0]][film] = count
    return [films.most_common(1)[0][0] for films in sorted(links.values(), key=lambda films: -films.total())]


def favourites(rated: list[Entry], facet: Facet) -> list[str]:
    """What has the most stars above a middling score, from more than one film. The best first."""
    stars = defaultdict(list)
    for entry in rated:
        for value in FACET_VALUES[facet](entry.film):
            stars[value].append((entry.stars or MIDDLING) - MIDDLING)
    gains = {value: sum(gain) for value, gain in stars.items() if len(gain) >= diary.FEWEST_FOR_A_FAVOURITE}
    return sorted((value for value in gains if gains[value] > 0), key=lambda value: -gains[value])[:FAVOURITES_NAMED]


def search_library(account: Account, search: LibrarySearch) -> Found:
    everything = account.library.view.entries(best_first=search.listing in (Listing.BEST, Listing.WORST))
    entries = [entry for entry in everything if entry.status in search.statuses and search.stars in (None, entry.stars)]
    if search.query != ANYTHING:
        fits = Constraints([entry.film for entry in entries]).fitting(search.query)
        entries = [entry for entry, is_fit in zip(entries, fits, strict=True) if is_fit]
    if search.listing in (Listing.DIRECTOR, Listing.ACTOR):
        return _favourite(entries, Facet(search.listing.value))
    if search.listing is Listing.WORST:
        entries.reverse()
    elif search.listing is Listing.SHORTEST:
        entries.sort(key=lambda entry: entry.film.runtime or math.inf)
    if not search.period:
        if search.listing is Listing.LATEST and Status.SEEN in search.statuses:
            entries.sort(key=_last_watched, reverse=True)
        return Found(entries)
    first, last = days_of(search.period, day_of(account.now))
    if Status.SEEN in search.statuses:
        return _watched_between(entries, search.listing, first, last)
    within = [entry for entry in entries if entry.at is not None and first <= day_of(entry.at) <= last]
    return Found(within, (first, last), sum(entry.at is None for entry in entries))


def _favourite(rated: list[Entry], facet: Facet) -> Found:
    if not (names := favourites(rated, facet)):
        raise UserError("I can't tell yet: that takes two films by one person that you liked. Try /quiz.")
    theirs = [entry for entry in rated if names[0] in FACET_VALUES[facet](entry.film)]
    return Found(sorted(theirs, key=lambda entry: -(entry.stars or 0)), favourite=names[0])


def _watched_between(entries: list[Entry], listing: Listing, first: date, last: date) -> Found:
    """By the diary. Only if that has nothing for the period does the day of a rating stand in for a viewing."""
    viewed = diary.viewed_between(entries, first, last)
    found = {line.entry.film.id: line.entry for line in viewed or diary.marked_between(entries, first, last)}
    within = list(found.values()) if listing is Listing.LATEST else [one for one in entries if one.film.id in found]
    if viewed:
        return Found(within, (first, last), len(diary.marked_between(entries, first, last)))
    undated = sum(entry.at is None and not entry.viewings for entry in entries)
    return Found(within, (first, last), undated, is_by_marks=bool(within))


def _last_watched(entry: Entry) -> date:
    return entry.viewings[-1].day if entry.viewings else day_of(entry.at or 0)


def days_of(period: Period, today: date) -> tuple[date, date]:
    """The first and the last. A month without a year is the latest of that name."""
    if period.unit is Unit.DAY:
        day = today - timedelta(days=period.back)
        return day, day
    if period.unit is Unit.WEEK:
        monday = today - timedelta(days=today.weekday(), weeks=period.back)
        return monday, monday + timedelta(days=6)
    if period.unit is Unit.YEAR:
        year = period.year or today.year - period.back
        return date(year, 1, 1), date(year, 12, 31)
    month = period.month or today.month
    year = period.year or (today.year - 1 if month > today.month else today.year)
    return _month_start(year, month - period.back), _month_start(year, month - period.back + 1) - timedelta(days=1)


def _month_start(year: int, month: int) -> date:
    years, months = divmod(month - 1, MONTHS_IN_A_YEAR)
    return date(year + years, months + 1, 1)
