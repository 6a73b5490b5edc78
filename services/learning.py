"""Rebuilding the model with the bot's own users' ratings in it."""

from array import array
from collections import Counter
from itertools import groupby
from operator import itemgetter

import numpy as np

from data.catalogue import Catalogue
from data.dataset import Dataset, Progress, silent
from data.films import Film, FilmId
from db import entries, snapshots
from db.database import Lock, Session, hold
from db.snapshots import Snapshot
from services.knowledge import ERASURE, FILMS, LEARNED, Knowledge
from services.library import Shelf
from services.matinee import Matinee

MIN_RATERS = 3  # before a title that someone typed is shown to anyone else


def is_due(app: Matinee) -> bool:
    with app.database.transaction() as session:
        learned, digest = snapshots.current(session).get(LEARNED), entries.ratings_digest(session)
    return digest != (learned.about["digest"] if learned else [0, 0]) or LEARNED in app.knowledge.damaged


def rebuild(app: Matinee, progress: Progress = silent) -> bool:
    """False if the catalogue changed or someone was forgotten meanwhile: then the result is thrown away."""
    from ml.recommend.build import build_model

    app.refresh()
    began_with = app.knowledge.stored
    public = Knowledge(app.database, {name: snapshot for name, snapshot in began_with.items() if name != LEARNED})
    base = public.dataset()
    with app.database.transaction() as session:
        digest = entries.ratings_digest(session)
        dataset, local = _with_members(session, public, base)
    version = snapshots.upload(app.database, build_model(dataset, progress).to_bytes())
    about = {
        "digest": digest,
        "people": len(dataset.members),
        "films": [[film.id, film.title, film.year] for film in local],
    }
    with app.database.transaction(writing=True) as session:
        hold(session, Lock.REBUILD)
        now = snapshots.current(session)
        if is_current := all(now.get(name) == began_with.get(name) for name in (FILMS, ERASURE)):
            snapshots.publish(session, LEARNED, Snapshot(version, about))
        else:
            snapshots.discard(session, version)
    app.refresh()
    return is_current


def _with_members(session: Session, knowledge: Knowledge, base: Dataset) -> tuple[Dataset, list[Film]]:
    members, lengths, film_ids, stars = list[int](), list[int](), array("q"), array("f")
    unlisted: dict[FilmId, Film] = {}
    raters = Counter[FilmId]()
    for person_id, rows in groupby(entries.all_ratings(session), itemgetter(0)):
        shelf = Shelf(knowledge, person_id, map(itemgetter(1), rows))
        ratings = shelf.profile().ratings
        members.append(person_id)
        lengths.append(len(ratings))
        film_ids.extend(ratings)
        stars.extend(ratings.values())
        unlisted |= {film.id: film for film in shelf.unlisted}
        raters.update(shelf.unlisted.positions.keys())
    local = [film for film in unlisted.values() if raters[film.id] >= MIN_RATERS and film.year]
    catalogue = Catalogue([*base.catalogue, *local])
    film = np.array([catalogue.positions.get(film_id, -1) for film_id in film_ids], np.int32)
    person = np.repeat(np.arange(len(members), dtype=np.int32) + len(base.people), lengths)
    kept = film >= 0
    return Dataset(
        catalogue,
        [*base.people, *[""] * len(members)],
        np.concatenate([base.person, person[kept]], dtype=np.int32),
        np.concatenate([base.film, film[kept]]),
        np.concatenate([base.stars, np.array(stars, np.float32)[kept]]),
        members,
    ), local
