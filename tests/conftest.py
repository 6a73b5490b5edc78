import gc
import logging
import os
import secrets
import shutil
import time
from contextlib import contextmanager
from functools import partial

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, event, make_url
from threadpoolctl import threadpool_limits

from bot.cli.main import GC_THRESHOLD
from bot.offline.offline_bot import OfflineBot
from bot.serve import maintenance
from data import backoff
from ml.classic.segmenter import segmenter_for
from ml.recommend import build
from services import updating
from services.account import Account
from services.matinee import Matinee
from services.registry import ModelRegistry

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=150, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "long", deadline=None, max_examples=10_000, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

POSTGRESQL = os.environ.get("TEST_POSTGRESQL_URL")


def pytest_configure():
    # The workers already fill the cores. The variables are for libraries and processes that start later.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    threadpool_limits(1)
    gc.set_threshold(GC_THRESHOLD)


def pytest_collection_modifyitems(items):
    """The slowest tests go first, and the models' quick ones last, so that no core is idle at the end."""
    slow = {"launch", "incomplete"}
    items.sort(key=lambda item: (slow.isdisjoint(item.fixturenames), item.path.parent.name == "models"))


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the imported modules


def pytest_sessionfinish():
    gc.freeze()  # so that the interpreter ends without one


@contextmanager
def new_database(folder):
    """A SQLite file, or with TEST_POSTGRESQL_URL set, a schema of its own on that server."""
    if not POSTGRESQL:
        yield f"sqlite:///{folder / 'matinee.db'}"
        return
    url, schema = make_url(POSTGRESQL).set(drivername="postgresql+psycopg"), f"test_{secrets.token_hex(6)}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    engine.dispose()
    yield url.update_query_dict({"options": f"-csearch_path={schema}"}).render_as_string(hide_password=False)


@pytest.fixture
def database_url(tmp_path):
    with new_database(tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """A home with a migrated database and a full cache, made once for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    home = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared-home"
    home.mkdir(exist_ok=True)

    def films():
        if not (home / "matinee.db").exists():
            with Matinee(f"sqlite:///{home / 'matinee.db'}", home) as matinee:
                matinee.models.fill_cache()

    def words():
        segmenter_for("", home)

    # One worker starts with each, so that neither core waits.
    for fill in (words, films) if os.environ.get("PYTEST_XDIST_WORKER") == "gw1" else (films, words):
        with FileLock(home.with_suffix(f".{fill.__name__}")):
            fill()
    return home


@pytest.fixture(scope="session")
def starter(shared_home):
    """Immutable, so every test can share it."""
    models = ModelRegistry(None, {}, home=shared_home)
    models.warm()
    _ = models.tribes
    gc.freeze()  # or every full collection would walk it
    return models


@pytest.fixture(scope="session")
def titles(starter):
    return starter.titles


@pytest.fixture(scope="session")
def fill_cache(shared_home):
    """Give a home what an earlier start would have left in its cache."""

    def fill(home):
        if not (home / "cache").exists():
            shutil.copytree(shared_home / "cache", home / "cache", copy_function=os.link)

    return fill


class Clock:
    """The real time, plus whatever a test has skipped."""

    skipped = 0

    def __call__(self):
        return time.time() + self.skipped

    def skip(self, *, minutes=0, hours=0, days=0):
        self.skipped += 60 * minutes + 3600 * hours + 86_400 * days


@pytest.fixture
def clock():
    return Clock()


def skip_disk_waits(connection, *_):
    """Waiting for the disk matters only in a power cut. Bots that a test starts as processes still wait."""
    connection.execute("PRAGMA synchronous=OFF")


@pytest.fixture
def small_models(monkeypatch):
    """For tests that follow a model through storage. `tests/models` judges full ones."""
    small = partial(build.build_model, size=build.ModelSize(rank=16))
    for module in (build, updating):
        monkeypatch.setattr(module, "build_model", small)


@pytest.fixture
def app(database_url, tmp_path, shared_home, fill_cache, starter, clock, small_models, monkeypatch):
    monkeypatch.setattr(maintenance, "free_old_models", lambda: None)  # it would walk all that the suite has loaded
    monkeypatch.setattr(backoff, "FIRST_PAUSE", 0.02)
    fill_cache(tmp_path)
    if not POSTGRESQL:
        shutil.copy(shared_home / "matinee.db", tmp_path)  # far quicker than migrating
    with Matinee(database_url, tmp_path, clock=clock) as matinee:
        matinee.models = ModelRegistry(matinee.database, {}, earlier=starter)
        if not POSTGRESQL:
            event.listen(matinee.database.engine, "checkout", skip_disk_waits)
        yield matinee


@pytest.fixture
async def offline_bot(app, caplog):
    """Fails the test if a handler raised, or if Telegram would have refused a call."""
    offline_bot = await OfflineBot.open(app)
    yield offline_bot
    assert offline_bot.telegram.refusals == []
    assert [
        record.exc_text or record.message for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []


@pytest.fixture
def ana(offline_bot):
    return offline_bot.person("Ana")


@pytest.fixture
def library_of(app):
    """What is stored for a person: stars, or else the status, by film."""

    def read(person):
        with app.database.transaction() as connection:
            entries = Account(app, connection, person.id).library.view.entries()
        return {entry.film.label(): entry.stars or entry.status.value for entry in entries}

    return read


@pytest.fixture
def film(starter):
    return lambda title: starter.titles.resolve(title).film
