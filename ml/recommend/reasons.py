"""Why a film is offered. A reason names another film only where the two have something real in common."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from data.formats.arrays import Floats, Ints
from data.sources.vocabulary import tag_kind
from data.types.films import Film
from data.types.lazy import lazy_property
from data.types.query import Facet, FilmQuery
from ml.recommend.item_index import ItemIndex, Rated
from ml.recommend.model import DISLIKED, LIKED, NEUTRAL
from ml.recommend.results import Evidence, Reason
from ml.recommend.similarity import idf, pairwise_similarity
from ml.recommend.user_features import UserSample

SHORTLIST = 6  # the liked films that are examined for each pick
# How much each relation tells a reader. The closeness of the two films and the stars given are added.
STRENGTHS = {
    Reason.SEQUEL: 3.0,
    Reason.SERIES: 2.5,
    Reason.DIRECTOR: 1.5,
    Reason.TAGS: 1.0,
    Reason.FANS: 0.95,
    Reason.ACTOR: 0.7,
    Reason.CO_RATED: 0.4,
}
FOR_A_STAR, FOR_A_FAN_LINK = 0.2, 0.3
REPEATED_FILM, REPEATED_REASON = 0.45, 0.15  # the cost of each earlier use in the same list
LEADS = 3
TELLING_IDF = 3.0  # a telling tag is on at most one film in twenty
SUBJECTS = ("subgenre", "theme")  # of two shared tags, one must say what the films are about
CLOSE_IN_KIND = 0.3  # the cosine below which shared tags are a coincidence
FEWEST_SHARED_FANS, SHARED_FANS_COSINE = 3, 0.25
FAVOURITE_STARS, WIDELY_SEEN = 3.7, 0.1
AUDIENCES_FROM = 30  # the liked films that say which audiences a person belongs to
FAN_SETS_KEPT = 512


class Explainer:
    def __init__(self, items: ItemIndex, sample: UserSample) -> None:
        self._items, self._sample = items, sample
        self._fans = lru_cache(FAN_SETS_KEPT)(self._read_fans)

    def for_list(self, rated: Rated, rows: Ints, query: FilmQuery) -> list[Evidence]:
        """A reason for each pick, naming different films where it can."""
        if query.from_watchlist:
            return [Evidence(Reason.WATCHLIST)] * len(rows)
        like = self._items.rows(query.like)
        sources = Rated(like, np.full(len(like), LIKED, np.float32)) if len(like) else rated
        chosen: list[Evidence] = []
        used: Counter[object] = Counter()
        for row, found in zip(rows.tolist(), self._evidence(sources, rows), strict=True):
            if not found:
                chosen.append(self._general(row, rated, used))
                used.update(chosen[-1].shared)
                continue
            worth = [
                strength - REPEATED_FILM * used[film.id] - REPEATED_REASON * used[reason]
                for strength, reason, film, _ in found
            ]
            _, reason, film, shared = found[worth.index(max(worth))]
            used[film.id] += 1
            used[reason] += 1
            chosen.append(Evidence(reason, film, shared))
        return chosen

    def for_film(self, rated: Rated, row: int, limit: int) -> list[Evidence]:
        """The strongest ties to films that the person liked, one for each of those."""
        [found] = self._evidence(rated, np.array([row]))
        best: dict[int, Evidence] = {}
        for _, reason, film, shared in sorted(found, key=lambda one: -one[0]):
            best.setdefault(film.id, Evidence(reason, film, shared))
        return list(best.values())[:limit]

    def _evidence(self, rated: Rated, rows: Ints) -> list[list[tuple[float, Reason, Film, tuple[str, ...]]]]:
        """For each film, its relations to the closest of the liked films, each with its strength."""
        is_liked = rated.stars >= NEUTRAL
        liked, bonus = rated.rows[is_liked], FOR_A_STAR * rated.stars[is_liked]
        if not len(liked) or not len(rows):
            return [[] for _ in rows]
        closeness = self._closeness(rows, liked)
        evidence = []
        for row, near, places in zip(
            rows.tolist(), closeness, self._shortlists(rows, liked, closeness + bonus), strict=True
        ):
            found = []
            for other, cosine, extra in zip(
                liked[places].tolist(), near[places].tolist(), bonus[places].tolist(), strict=True
            ):
                relations = dict(self._relations(row, other, cosine)) if other != row else {}
                base = cosine + extra + FOR_A_FAN_LINK * (Reason.FANS in relations)
                for reason, shared in relations.items():
                    found.append((base + STRENGTHS[reason], reason, self._items.films[other], shared))
            evidence.append(found)
        return evidence

    def _closeness(self, rows: Ints, liked: Ints) -> Floats:
        if notes := self._items.notes:
            return np.asarray(notes.kinds[rows] @ notes.kinds[liked].T)
        return pairwise_similarity(self._items, rows, liked)

    def _shortlists(self, rows: Ints, liked: Ints, closeness: Floats) -> Ints:
        """For each film, the places among the liked films where a relation is likeliest."""
        if len(liked) <= SHORTLIST:
            return np.arange(len(liked))[None].repeat(len(rows), axis=0)
        items, series = self._items, self._items.series[rows, None]
        promise = closeness + 2 * ((series == items.series[liked]) & (series >= 0))
        if items.notes:
            promise += items.notes.directors.same_first(rows, liked)
            for own, row in zip(promise, rows.tolist(), strict=True):
                own += items.mask(items.notes.graph.neighbours(row))[liked]
        return np.argpartition(promise, -SHORTLIST, axis=1)[:, -SHORTLIST:]

    def _relations(self, row: int, other_row: int, closeness: float) -> Iterator[tuple[Reason, tuple[str, ...]]]:
        film, other = self._items.films[row], self._items.films[other_row]
        ours, theirs = film.details, other.details
        if film.series and film.series == other.series:
            yield Reason.SEQUEL if ours.instalment == theirs.instalment + 1 > 1 else Reason.SERIES, ()
        if directors := _in_both(ours.directors, theirs.directors):
            yield Reason.DIRECTOR, directors[:1]
        # A voice is no reason to watch.
        leads = _in_both(ours.cast[:LEADS], theirs.cast[:LEADS])
        if leads and "Animation" not in film.genres + other.genres:
            yield Reason.ACTOR, leads[:1]
        if ours.note in theirs.related or theirs.note in ours.related:
            yield Reason.FANS, ()
        if not (ours.tags and theirs.tags):
            if _in_both(film.genres, other.genres) and self._share_fans(row, other_row):
                yield Reason.CO_RATED, ()
        elif closeness >= CLOSE_IN_KIND and (tags := self._telling_pair(_in_both(ours.tags, theirs.tags))):
            yield Reason.TAGS, tags

    def _telling_pair(self, shared: tuple[str, ...]) -> tuple[str, ...]:
        """A subject and one more telling tag, or nothing."""
        if len(shared) < 2:
            return ()
        telling = [tag for tag in shared if tag in self._telling_tags]
        subject = next((tag for tag in telling if self._telling_tags[tag] in SUBJECTS), None)
        if subject is None or len(telling) < 2:
            return ()
        telling.remove(subject)
        return subject, telling[0]

    @lazy_property
    def _telling_tags(self) -> dict[str, str]:
        """Each with its kind."""
        tags = self._items.constraints.index(Facet.TAG).rows
        kinds = {tag: tag_kind(tag) for tag in tags if idf(self._items, Facet.TAG, tag) >= TELLING_IDF}
        return {tag: kind for tag, kind in kinds.items() if kind != "warning"}

    def _share_fans(self, row: int, other: int) -> bool:
        ours, theirs = self._fans(row), self._fans(other)
        both = (ours & theirs).bit_count()
        return both >= max(FEWEST_SHARED_FANS, SHARED_FANS_COSINE * math.sqrt(ours.bit_count() * theirs.bit_count()))

    def _read_fans(self, row: int) -> int:
        """A bit set of the anonymous viewers who liked the film. The bot's own users are left out."""
        _, people, stars = self._sample.panel.ratings_of(np.array([row]))
        is_fan = np.zeros(self._sample.panel.size, bool)
        is_fan[people[stars >= LIKED]] = True
        return int.from_bytes(np.packbits(is_fan[: self._sample.viewers]).tobytes())

    def _general(self, row: int, rated: Rated, used: Counter[object]) -> Evidence:
        """Something true that names no film."""
        items, details = self._items, self._items.films[row].details
        is_well_liked = items.biases[row] > 0
        if is_well_liked and len(rated.stars) and rated.stars.max() <= DISLIKED:
            return Evidence(Reason.UNLIKE)
        if is_well_liked and not len(rated.stars) and items.log_seen[row] >= math.log(WIDELY_SEEN):
            return Evidence(Reason.POPULAR)
        if details.audiences:
            is_favourite = (details.stars or 0) >= FAVOURITE_STARS
            liked = rated.rows[rated.stars >= NEUTRAL][-AUDIENCES_FROM:].tolist()
            own = {code for other in liked for code in items.films[other].details.audiences}
            audience = min(details.audiences, key=lambda code: (code not in own, used[code]))
            return Evidence(Reason.FAVOURITE if is_favourite else Reason.AUDIENCE, shared=(audience,))
        if items.counts[row] < 2:
            return Evidence(Reason.GENRE)
        if len(rated.stars) and rated.stars.max() > DISLIKED:
            return Evidence(Reason.NEIGHBOURS)
        return Evidence(Reason.WELL_RATED if is_well_liked else Reason.FITS)


def _in_both(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(theirs.__contains__, ours))
