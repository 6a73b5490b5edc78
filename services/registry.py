"""The catalogue and the models as of one moment, each loaded on first use."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from data.formats.arrays import Damaged
from data.formats.cache import NO_CACHE, DerivedCache
from data.formats.packing import unpack_films, unpack_ratings
from data.formats.shared_films import dump_films, load_films
from data.sources.note_merging import with_notes
from data.sources.notes import noted_films
from data.sources.starter import bundled_movielens, starter_dataset
from data.types.catalogue import Catalogue
from data.types.dataset import Dataset
from data.types.errors import UserError
from data.types.films import Film
from db import snapshots
from db.database import Database
from db.snapshots import Snapshot
from ml.nlu.wishes.table import table_for
from ml.recommend.model import Model, starter_model
from ml.recommend.recommender import Recommender
from ml.titles.index import TitleIndex

if TYPE_CHECKING:
    from ml.classic.topics import TopicModel
    from ml.recommend.tribes import Tribes

# The snapshots' names. Without the first three, the starter data is in use.
FILMS, RATINGS, MODEL = "films", "ratings", "model"
LEARNED = "learned model"  # the bot's own users' ratings are in this one, and in no other
TOPICS = "topics"
ERASURE = "erasure"  # has no content: its version changes whenever someone is forgotten

# What each loaded part is made from. A later registry takes over the parts whose snapshots have not changed.
_DEPENDS_ON = {
    "catalogue": (FILMS,),
    "titles": (FILMS,),
    "recommender": (FILMS, MODEL, LEARNED),
    "tribes": (FILMS, MODEL, LEARNED),
    "topics": (TOPICS,),
}

log = logging.getLogger(__name__)
Part = TypeVar("Part")


class ModelRegistry:
    def __init__(
        self,
        database: Database,
        stored: Mapping[str, Snapshot],
        earlier: "ModelRegistry | None" = None,
        home: Path | None = None,
    ) -> None:
        self._database, self.stored, self.is_starter = database, stored, FILMS not in stored
        self._cache = DerivedCache(home and home / "cache", "" if self.is_starter else stored[FILMS].version)
        self._loaded: dict[str, Any] = {}
        self.damaged: list[str] = []
        if earlier:
            same = {name for name in (FILMS, MODEL, LEARNED, TOPICS) if earlier.stored.get(name) == stored.get(name)}
            self._loaded = {part: kept for part, kept in earlier._loaded.items() if same.issuperset(_DEPENDS_ON[part])}
            self.damaged = [name for name in earlier.damaged if name in same]
            self._cache = NO_CACHE if FILMS in self.damaged else self._cache

    @property
    def catalogue(self) -> Catalogue:
        return self._once("catalogue", self._load_catalogue)

    @property
    def titles(self) -> TitleIndex:
        return self._once("titles", lambda: TitleIndex(self.catalogue, self._cache))

    @property
    def recommender(self) -> Recommender:
        return self._once("recommender", self._load_recommender)

    @property
    def tribes(self) -> "Tribes":
        from ml.recommend.tribes import Tribes

        return self._once("tribes", lambda: Tribes(self.recommender))

    @property
    def own_topics(self) -> "TopicModel | None":
        from ml.classic.topics import TopicModel

        return self._once("topics", lambda: self._unpacked(TOPICS, TopicModel.from_bytes))

    def dataset(self) -> Dataset:
        """The public ratings, which only a build needs."""
        catalogue = self.catalogue
        if self.is_starter or FILMS in self.damaged:
            return replace(bundled_movielens(), catalogue=catalogue)
        if dataset := self._unpacked(RATINGS, lambda content: unpack_ratings(content, catalogue)):
            return dataset
        raise UserError("The stored MovieLens ratings are damaged. Run: matinee data update")

    def warm(self, *, with_quiz: bool = True) -> None:
        """The quiz takes the most room to build, so at a switch it waits until the old models are freed."""
        _ = self.catalogue
        noted_films.cache_clear()  # the catalogue has its own copy
        _ = self.recommender.quiz if with_quiz else self.recommender  # first, so that the indexes reuse that room
        self.titles.warm()
        table_for(self.titles)
        self.catalogue.match("", None)

    def fill_cache(self) -> None:
        """Deriving takes far more memory than reading, so an update does it for the running bot."""
        _ = self.titles, self.recommender, table_for(self.titles)

    def describe(self) -> str:
        source = "the starter data" if self.is_starter else " and ".join(self.stored[FILMS].about["sources"])
        people = self.stored[LEARNED].about["people"] if LEARNED in self.stored else 0
        learned = f", with the ratings of {people:,} users" if people else ""
        return f"{len(self.catalogue):,} films from {source}{learned}"

    def _once(self, part: str, load: Callable[[], Part]) -> Part:
        if part not in self._loaded:
            self._loaded[part] = load()
        return cast(Part, self._loaded[part])

    def _load_catalogue(self) -> Catalogue:
        try:
            return Catalogue(load_films(self._cache.get("films", bytes, lambda: dump_films(self._films_with_notes()))))
        except Damaged:
            self._cache = NO_CACHE  # it is for the catalogue that could not be read
            return starter_dataset().catalogue

    def _films_with_notes(self) -> tuple[Film, ...]:
        if self.is_starter:
            return starter_dataset().catalogue.films
        if not (films := self._unpacked(FILMS, unpack_films)):
            raise Damaged
        return with_notes(Catalogue(films)).films

    def _recommender_from(self, model: Model) -> Recommender:
        catalogue = self.catalogue
        return Recommender(model, catalogue, cache=self._cache)

    def _load_recommender(self) -> Recommender:
        """The best model that is whole."""
        for name in (LEARNED, MODEL):
            if found := self._unpacked(name, lambda content: self._recommender_from(Model.from_bytes(content))):
                return found
        try:
            if self.is_starter:
                return self._recommender_from(starter_model())
        except (Damaged, FileNotFoundError):
            self._note_damage("bundled model")
        from ml.recommend.build import build_model

        return self._recommender_from(build_model(self.dataset()))

    def _unpacked(self, name: str, unpack: Callable[[bytes], Part]) -> Part | None:
        """None if there is no such snapshot, or it is damaged."""
        if name not in self.stored:
            return None
        with self._database.reading() as connection:
            content = snapshots.read(connection, self.stored[name].version)
        try:
            return unpack(content)
        except Damaged:
            self._note_damage(name)
            return None

    def _note_damage(self, name: str) -> None:
        self.damaged.append(name)
        log.warning("The stored %s is damaged, so I am doing without it. See: matinee doctor", name)
