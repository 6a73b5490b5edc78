import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text, update

from bot.offline.offline_bot import OfflineBot
from data.types.errors import UserError
from db.database import Database
from db.schema import run_migrations, stored_version
from db.tables import metadata, snapshot_parts
from services import backups, learning, privacy
from services.account import Account
from services.matinee import Matinee
from tests.conftest import new_database


def test_the_migrations_build_exactly_the_tables(app):
    with app.database.transaction(writing=True) as connection:
        version = stored_version(connection)
        metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        run_migrations(connection)
        assert stored_version(connection) == version
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_version_is_refused_untouched(app, database_url):
    with app.database.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer Matinee"):
        Matinee(database_url, app.home)
    with app.database.reading() as connection:
        assert stored_version(connection) == "9999"
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


async def test_a_damaged_model_gives_way_to_the_last_whole_one(app, ana):
    await ana.say("Heat 4")
    learning.rebuild(app)
    with app.database.transaction() as connection:
        connection.execute(update(snapshot_parts).values(content=b"PK\x03\x04 damaged"))
    assert "For you" in (await ana.say("/recommend"))[0].text
    assert learning.is_due(app)


async def test_a_build_that_overlaps_a_forget_is_thrown_away(app, ana):
    def forget_meanwhile(step, _done):
        if step == "Choosing the panel":
            with app.database.transaction() as connection:
                privacy.forget(Account(app, connection, ana.id))

    await ana.say("Heat 4")
    assert not learning.rebuild(app, forget_meanwhile)
    assert app.models.recommender.items.model.members.size == 0


async def test_a_backup_restores_everything_and_old_buttons_still_mean_the_same(app, offline_bot, ana, tmp_path):
    [receipt] = await ana.say("Heat 4")
    await ana.say("Fargo 5")
    await ana.within("Club").say("/join")
    await ana.within("Club").say("/pick")
    before = (await ana.say("/export"))[0].attachment.content
    backups.back_up(app, tmp_path / "backup.db")
    with pytest.raises(UserError, match="--replace"):
        backups.restore(app, tmp_path / "backup.db", replace=False)

    (home := tmp_path / "elsewhere").mkdir()
    with new_database(home) as url, Matinee(url, home) as moved:
        backups.restore(moved, tmp_path / "backup.db", replace=False)
        ana = (await OfflineBot.open(moved, offline_bot.telegram)).person("Ana")
        assert (await ana.say("/export"))[0].attachment.content == before
        assert (await ana.within("Club").say("/pick"))[0].kind == "poll"
        await ana.say("Alien 4.5")
        assert "Undone: Heat" in (await ana.press(receipt, "Undo"))[0].text


async def test_a_bad_backup_changes_nothing(app, ana, library_of, tmp_path):
    await ana.say("Heat 4")
    backups.back_up(app, tmp_path / "whole.db")
    for content in (b"", b"hello" * 100, (tmp_path / "whole.db").read_bytes()[:9_000]):
        (tmp_path / "bad.db").write_bytes(content)
        with pytest.raises(UserError, match="not a whole Matinee backup"):
            backups.restore(app, tmp_path / "bad.db", replace=True)
    assert library_of(ana) == {"Heat (1995)": 4}


def test_a_commit_waits_for_the_disk(tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'durable.db'}")
    with database.transaction() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
    database.close()
