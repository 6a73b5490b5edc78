"""Databases that the first release really wrote: see write_0001.py."""

import asyncio
import csv
import gzip
import json
from contextlib import closing, suppress
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, func, select

from bot.offline.offline_bot import OfflineBot
from bot.offline.telegram import ChatEvent
from bot.serve.server import serve
from bot.settings import Settings
from bot.telegram.http import connect
from data.types.dataset import silent
from data.types.films import Film, film_id
from db.database import Database
from db.schema import MIGRATIONS
from services import backups, updating
from services.matinee import Matinee
from services.registry import ModelRegistry
from tests.conftest import POSTGRESQL
from tests.standin import TOKEN, StandIn, until

HERE = Path(__file__).parent


def unzipped(name, folder):
    (path := folder / "old.db").write_bytes(gzip.decompress((HERE / f"0001-{name}.db.gz").read_bytes()))
    return path


def without_titles(export):
    """A film may be shown under a better-known title, and with an IMDb id."""
    columns = ("Year", "Rating", "Status", "Date", "movieId", "Time")
    return sorted([row[name] for name in columns] for row in csv.DictReader(export.splitlines()))


def copy_in_format_0001(source_url, target_url):
    """The same rows in the first release's PostgreSQL tables."""
    with (
        closing(Database(source_url)) as source,
        closing(Database(target_url)) as target,
        source.transaction() as reading,
        target.transaction() as writing,
    ):
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        (tables := MetaData()).reflect(writing, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := reading.execute(select(table)).mappings().all():
                writing.execute(table.insert(), rows)
                if (serial := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, serial.name)
                    writing.execute(select(func.setval(sequence, func.max(serial))))


@pytest.fixture(params=["starter", "updated"])
def released(request, tmp_path, starter, database_url, fill_cache, small_models):
    fill_cache(tmp_path)
    url = f"sqlite:///{unzipped(request.param, tmp_path)}"
    if POSTGRESQL:
        copy_in_format_0001(url, database_url)
        url = database_url
    with Matinee(url, tmp_path) as app:
        app.models = ModelRegistry(app.database, app.models.stored, earlier=starter)
        yield app, json.loads((HERE / f"0001-{request.param}.json").read_text(encoding="utf-8"))


async def test_the_library_is_whole_and_old_buttons_still_work(released):
    app, kept = released
    offline_bot = await OfflineBot.open(app)
    ana = offline_bot.person("1001")
    export = (await ana.say("/export"))[0].attachment.content.decode()
    assert without_titles(export) == without_titles(kept["/export"])
    assert {"Heat", "Parasite", "Let the Bullets Fly", "Our Play"} < {row.split(",")[0] for row in export.splitlines()}
    assert "Nothing yet" in (await ana.say("/diary"))[0].text  # the day of a rating is no viewing
    assert "Heat (1995): 4.5★\nIn your /diary" in (await ana.say("rewatched Heat (1995) last night"))[0].text
    assert "1. Heat (1995) 4.5★" in (await ana.say("/diary"))[0].text
    assert "Bong Joon" in (await ana.say("tell me about Parasite"))[0].text

    def on_screen(name):
        shown = ChatEvent("message", "", kept[name])
        offline_bot.telegram.chats[shown.message["chat"]["id"]][shown.message["message_id"]] = shown
        return shown

    assert "Saved Glass Onion" in (await ana.press(on_screen("tell me about Glass Onion"), "4 ★"))[0].text
    assert "Undone: Fargo" in (await ana.press(on_screen("/rate Fargo 3"), "Undo"))[0].text
    [more] = await ana.press(on_screen("/recommend drama"), "More")
    assert "Looking for: drama" in more.text
    assert more.text.split("\n1. ")[1].splitlines()[0] not in kept["/recommend drama"]["text"]
    assert "Tonight:" in (await ana.within("Club").press(on_screen("poll"), "Close the vote"))[0].text
    assert app.models.titles.resolve("Visit spam.example").likeliest is None


@pytest.mark.allow_hosts(["127.0.0.1"])
async def test_queued_updates_are_applied_and_queued_replies_sent(released):
    app, telegram = released[0], StandIn()
    await telegram.start()
    settings = Settings(send_rate=0, metrics_port=0, rebuild_minutes=0, home=app.home)
    async with connect(TOKEN, f"http://127.0.0.1:{telegram.port}") as bot:
        serving = asyncio.create_task(serve(app, bot, settings))
        await until(lambda: len(telegram.shown) == 2)
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
    await telegram.stop()
    assert [shown.text for shown in telegram.shown] == ["An unsent reply", "Saved Alien (1979): 5★"]


async def test_a_backup_restores(app, offline_bot, library_of, tmp_path):
    backups.restore(app, unzipped("backup", tmp_path), replace=False)
    assert library_of(offline_bot.person("1001")) == {
        "Heat (1995)": 4.5,
        "Parasite (2019)": 5,
        "Let the Bullets Fly (2010)": 4,
        "Our Play (2020)": 3,
        "Fargo (1996)": 3,
        "Jaws (1975)": "watchlist",
    }


def test_an_update_from_wikidata_alone_keeps_the_stored_films_and_ratings(released, monkeypatch):
    app, new = released[0], Film(film_id("", None, imdb_id=9_000_001), "Salt Meridian", 2026, imdb_id=9_000_001)
    films, ratings = set(app.models.catalogue), len(app.models.dataset().stars)
    monkeypatch.setattr(updating, "fetch_films", lambda *_, **__: [new])
    monkeypatch.setattr(ModelRegistry, "fill_cache", lambda _: None)  # indexes, which nothing here reads
    assert updating.update(app, updating.Sources(wikidata="http://127.0.0.1:9"), silent) == {}
    assert set(app.models.catalogue) == {*films, new}
    assert len(app.models.dataset().stars) == ratings
