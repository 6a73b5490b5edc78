"""What a film night's poll offers, and how the group changes that.

Telegram's polls cannot be edited, so each change stores a new night that replaces the last and inherits its votes.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from data.types.entries import Profile
from data.types.errors import UserError
from data.types.films import Film, FilmId
from data.types.groups import Night, NightState
from data.types.query import ANYTHING, FilmQuery
from data.types.timers import TimerKind
from db import nights as stored
from db import proposals
from ml.nlu import refinement
from ml.nlu.intents import RecommendIntent
from ml.recommend.group import Viewer, pick_together, suitability
from ml.recommend.relaxation import relaxations
from ml.recommend.results import Option, Relaxation
from services import nights, suggestions, timers
from services.groups import Group

FEWEST_OPTIONS, USUAL_OPTIONS, MOST_OPTIONS = 2, 5, 10
SUGGESTED_PLACES = 3
RESTING_EVENINGS = 3
EVENING_HOURS = 12  # a poll that has been left open for longer, with no deadline, belongs to an earlier evening


class Draft(NamedTuple):
    """What a poll is to be made of."""

    wish: FilmQuery = ANYTHING
    kept: Sequence[Film] = ()
    named: Collection[FilmId] = ()  # those that someone put forward
    size: int = USUAL_OPTIONS


class Poll(NamedTuple):
    night: Night
    options: list[Option]
    replaced: Night | None
    relaxed: Relaxation | None  # the widest query that was needed
    outside_wish: set[FilmId]
    suggested_by: dict[FilmId, int]
    carried: int  # votes
    dropped: int


class TooFewFilms(UserError):
    def __init__(self) -> None:
        super().__init__(
            "Too few films that nobody has seen fit that, so nothing has changed. Try a wider wish, or /rewatch."
        )


def tonight(group: Group) -> Night | None:
    """The poll that is open now."""
    for night in stored.of_group(group.connection, group.chat_id, limit=1):
        is_recent = group.account.now - night.posted_at < 3600 * EVENING_HOURS
        if night.state is NightState.OPEN and (is_recent or timers.is_set(group.account, TimerKind.VOTE_DEADLINE)):
            return nights.find(group, night.id)
    return None


def for_wish(group: Group, night: Night | None, said: RecommendIntent) -> Draft:
    """The wish joins the evening's earlier ones. The films that still fit stay."""
    query = refinement.shifted(said.query, said.shifts, night.films if night else ())
    if not night:
        return Draft(query)
    wish = refinement.updated(night.wish, said, night.films)
    # No filter can tell whether a film fits "like Alien" or "a surprise".
    is_filter = not said.is_empty and replace(query, terms=(), ranges=()) == ANYTHING
    candidates = night.films if is_filter else _backed(group, night)
    fitting = _fitting(group, wish, candidates) - {*wish.like, *wish.unlike}
    stay = [film for film in candidates if said.is_empty or film.id in fitting]
    size = len(night.films) if is_filter else max(USUAL_OPTIONS, len(stay) + 1)
    return Draft(wish, stay, night.named, min(size, MOST_OPTIONS))


def without_wishes(group: Group, night: Night) -> Draft:
    return Draft(ANYTHING, _backed(group, night), night.named)


def for_films(group: Group, night: Night | None, films: Sequence[Film]) -> Draft:
    """Several films make a poll of their own, with any that are backed already. One film joins the others."""
    named = {film.id: film for film in films}
    is_whole_poll = len(named) >= FEWEST_OPTIONS
    if not night:
        return Draft(ANYTHING, list(named.values()), set(named), len(named) if is_whole_poll else USUAL_OPTIONS)
    vetoed = proposals.vetoed(group.connection, group.chat_id, since_night=night.evening)
    if refused := next((film for film in films if film.id in vetoed), None):
        raise UserError("{film} was taken out of tonight's poll, so it stays out.", film=refused)
    kept = {film.id: film for film in (_backed(group, night) if is_whole_poll else night.films)} | named
    if len(kept) > MOST_OPTIONS:
        raise UserError("A poll holds at most {most} films. Veto one first.", most=MOST_OPTIONS)
    return Draft(night.wish, list(kept.values()), {*night.named, *named}, len(kept))


def without(group: Group, night: Night, films: Sequence[Film]) -> Draft:
    """Records the speaker's veto, which needs their membership."""
    gone = {film.id for film in films}
    for film_id in gone:
        proposals.veto(group.connection, group.chat_id, group.account.id, night.id, film_id)
    return Draft(night.wish, [film for film in night.films if film.id not in gone], night.named, len(night.films))


def post(group: Group, night: Night | None, draft: Draft, language: str) -> Poll | None:
    """Opens the evening, or replaces its poll. None if the films would be the same: then the poll stands."""
    earlier = stored.of_group(group.connection, group.chat_id, limit=RESTING_EVENINGS + bool(night))
    earlier = [one for one in earlier if not night or one.id != night.id]
    rest = _resting(group, night, earlier)
    waiting = suggestions.of_group(group)
    kept = {film.id: film for film in draft.kept}
    due = [one.film for one in waiting if one.at > rest.since.get(one.film.id, 0) and one.film.id not in kept]
    room = draft.size if len(kept) < draft.size else len(kept) if night else MOST_OPTIONS
    kept |= {film.id: film for film in due[: min(SUGGESTED_PLACES, room - len(kept))]}

    viewers = nights.viewers_of(group, group.present, earlier)
    films, relaxed = _filled(group, viewers, draft._replace(kept=list(kept.values())), rest)
    if len(films) < FEWEST_OPTIONS:
        raise TooFewFilms
    named = [film.id for film in films if film.id in draft.named]
    if night and {film.id for film in films} == {film.id for film in night.films}:
        stored.amend(group.connection, night.id, draft.wish, named)
        return None
    if night:
        films = _in_old_places(films, night.films)
    night_id = stored.create(group.connection, group.chat_id, films, group.account.now, language, replacing=night)
    stored.amend(group.connection, night_id, draft.wish, named)
    carried, dropped = _carry_votes(group, night, night_id, films) if night else (0, 0)
    posted = nights.find(group, night_id)
    assert posted
    return Poll(
        posted,
        suitability(group.models.recommender, viewers, films),
        night,
        relaxed,
        {film.id for film in films} - _fitting(group, draft.wish, films),
        {one.film.id: one.person_id for one in waiting},
        carried,
        dropped,
    )


def languages(group: Group) -> Counter[str]:
    """How many of those who are in read each language, by IETF tag."""
    present = {member.person_id: member.language for member in group.present}
    return Counter(
        tag
        for person in group.people.values()
        if person.id in present and (tag := person.language or person.written or present[person.id])
    )


class _Rest(NamedTuple):
    since: dict[FilmId, float]  # films that were offered lately, and when. Suggesting one after that ends its rest.
    vetoed: set[FilmId]  # these stay out even if nothing else fits


def _resting(group: Group, night: Night | None, earlier: Sequence[Night]) -> _Rest:
    evenings = [one.evening for one in (*earlier, *([night] if night else ()))]
    if not evenings:
        return _Rest({}, set())
    vetoed = proposals.vetoed(group.connection, group.chat_id, since_night=min(evenings))
    polls = stored.since(group.connection, group.chat_id, min(evenings))
    since: dict[FilmId, float] = {}
    for poll in reversed(polls):
        is_tonight = night is not None and poll.evening == night.evening
        for place, film in enumerate(nights.as_listed(group, one) for one in poll.films):
            has_lost = poll.state is not NightState.REPLACED and place != poll.winner
            if vetoed.get(film.id) == poll.id and is_tonight:
                since[film.id] = float("inf")
            elif vetoed.get(film.id) == poll.id or has_lost or is_tonight:
                since[film.id] = max(poll.posted_at, since.get(film.id, 0))
    return _Rest(since, set(vetoed))


def _filled(group: Group, viewers: Sequence[Viewer], draft: Draft, rest: _Rest) -> tuple[list[Film], Relaxation | None]:
    """Exact fits come first, and a resting film that fits is better than a film that does not."""
    recommender, films = group.models.recommender, list(draft.kept)

    seed = round(1000 * group.account.now)

    def fill(query: FilmQuery) -> None:
        for skip in [{*rest.since, *rest.vetoed}, *([rest.vetoed] if rest.since else [])]:
            if len(films) < draft.size:
                pinned = [film.id for film in films]
                picked = pick_together(
                    recommender, viewers, limit=draft.size, query=query, skip=skip, pinned=pinned, seed=seed
                )
                films.extend([one.film for one in picked if one.film.id not in pinned][: draft.size - len(films)])

    fill(draft.wish)
    steps, relaxed = relaxations(draft.wish, partial(recommender.count_fitting, Profile())), None
    while (count := len(films)) < draft.size and (step := next(steps, None)):
        fill(step.query)
        relaxed = step if len(films) > count else relaxed
    return films, relaxed


def _fitting(group: Group, wish: FilmQuery, films: Sequence[Film]) -> set[FilmId]:
    items = group.models.recommender.items
    fits = items.fitting(wish)
    return {film.id for film in films if film.id in items.row_of and fits[items.row_of[film.id]]}


def _backed(group: Group, night: Night) -> list[Film]:
    """The films that someone has voted for, put forward or suggested."""
    votes = {one.vote for one in stored.attendees(group.connection, night.id)}
    wanted = {*night.named, *(one.film.id for one in suggestions.of_group(group))}
    return [film for place, film in enumerate(night.films) if place in votes or film.id in wanted]


def _in_old_places(films: Sequence[Film], old: Sequence[Film]) -> list[Film]:
    """A film that stays keeps its number, where the new films are enough to fill the gaps."""
    by_id, old_ids = {film.id: film for film in films}, {film.id for film in old}
    new = (film for film in films if film.id not in old_ids)
    placed = [by_id.get(film.id) or next(new, None) for film in old]
    return [*filter(None, placed), *new]


def _carry_votes(group: Group, old: Night, night_id: int, films: Sequence[Film]) -> tuple[int, int]:
    """How many were carried, and how many were for films that have gone."""
    places = {film.id: place for place, film in enumerate(films)}
    cast = {
        one.person_id: places.get(old.films[one.vote].id)
        for one in stored.attendees(group.connection, old.id)
        if one.vote is not None
    }
    for person_id, place in cast.items():
        stored.attend(group.connection, night_id, person_id, vote=place)
    dropped = sum(place is None for place in cast.values())
    return len(cast) - dropped, dropped
