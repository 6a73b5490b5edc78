"""Each source changes alone. Wikidata's answers are given as films here; its queries have tests of their own."""

import gzip
import time
from dataclasses import replace

import pytest

from data.types.dataset import silent
from data.types.errors import UserError
from data.types.films import Details, Film, film_id
from db import snapshots
from services import update_schedule, updating
from services.source_data import Source
from services.updating import Sources
from tests.files.test_catalogue_update import IMDB
from tests.planted import write_movielens

NOWHERE = "http://127.0.0.1:9/sparql"  # never called


def invented(number, title, year, director, *, cast=(), tags=(), genres=("Drama",)):
    details = Details(directors=(director,), cast=cast, tags=tags, countries=("US",))
    imdb_id = 9_000_000 + number
    identity = film_id(title, year, imdb_id=imdb_id)
    return Film(
        identity, title, year, genres, imdb_id=imdb_id, language="en", runtime=101, popularity=0.008, details=details
    )


THEIRS = {"director": "Odile Varnhagen", "cast": ("Tamsin Okoro",), "tags": ("time loop", "grief")}
FILMS = [
    invented(1, "Salt Meridian", 2021, **THEIRS),
    invented(2, "Copper Orchard", 2023, **THEIRS),
    invented(3, "Velvet Isthmus", 2024, **THEIRS),
    invented(4, "Paper Estuary", 2026, **THEIRS),
    invented(5, "Granite Lullaby", 2026, "Bong Joon-ho"),
    *(invented(10 + n, f"Filler {chr(97 + n) * 4}", 2026, f"Maker {chr(97 + n) * 4}") for n in range(20)),
]


class Wikidata:
    def __init__(self):
        self.films, self.asked_since = FILMS, []

    def __call__(self, _endpoint, _contact, _folder, _progress, *, since=None):
        self.asked_since.append(since)
        if self.films is None:
            raise UserError("Could not read Wikidata (503).")
        return self.films


@pytest.fixture
def wikidata(monkeypatch):
    monkeypatch.setattr(updating, "fetch_films", answers := Wikidata())
    return answers


@pytest.fixture
def every_source(tmp_path, wikidata):
    (imdb := tmp_path / "imdb").mkdir()
    for name, rows in IMDB.items():
        (imdb / f"{name}.tsv.gz").write_bytes(gzip.compress("\n".join(rows).replace("|", "\t").encode()))
    (write_movielens(tmp_path / "ml") / "tags.csv").write_text("userId,movieId,tag,timestamp\n1,9002,Heist,0")
    return Sources(str(tmp_path / "ml"), imdb, wikidata=NOWHERE)


@pytest.fixture
def no_notes(monkeypatch):
    """Joining 9,000 notes takes most of an update's time."""
    monkeypatch.setattr("data.sources.note_merging.noted_films", tuple)


def titles(app):
    return [film.title for film in app.models.catalogue]


@pytest.mark.usefixtures("no_notes")
def test_a_source_that_fails_or_is_not_listed_keeps_what_it_gave(app, every_source, wikidata, tmp_path):
    assert updating.update(app, every_source, silent) == {}
    before = app.models.catalogue.films
    assert app.models.catalogue.with_outside_id(imdb_id=9999901).details.tags == ("heist",)
    assert app.models.catalogue.with_outside_id(tmdb_id=603).title == "The Matrix"

    wikidata.films = None
    failures = updating.update(app, replace(every_source, imdb=False), silent)
    assert failures == {Source.WIKIDATA: "Could not read Wikidata (503)."}
    assert app.models.catalogue.films == before

    wikidata.films = [invented(6, "Amber Causeway", 2026, "Someone")]
    (tmp_path / "ml/ratings.csv").unlink()
    assert list(updating.update(app, every_source, silent)) == [Source.MOVIELENS]
    assert sorted(titles(app)) == sorted(["Amber Causeway", *(film.title for film in before)])
    assert len(app.models.dataset().stars) == 60 * 17
    assert app.models.describe().endswith("MovieLens (ml) and Wikidata and IMDb")


@pytest.mark.usefixtures("no_notes")
def test_a_later_update_asks_for_recent_years_and_a_full_one_replaces_all(app, every_source, wikidata, clock):
    updating.update(app, every_source, silent)
    year, wikidata.films = time.gmtime(clock()).tm_year, FILMS[:1]
    clock.skip(days=3 * 366)
    updating.update(app, Sources(wikidata=NOWHERE), silent)
    assert "Paper Estuary" in titles(app)
    updating.update(app, Sources(wikidata=NOWHERE, every_year=True), silent)
    assert "Paper Estuary" not in titles(app)
    assert wikidata.asked_since == [None, year - 1, None]


@pytest.mark.usefixtures("no_notes")
@pytest.mark.parametrize("listed", ["movielens", "wikidata"])
def test_a_catalogue_stored_only_joined_keeps_its_imdb_films(app, every_source, listed):
    updating.update(app, replace(every_source, wikidata=None), silent)
    before = set(app.models.catalogue)
    with app.database.transaction() as connection:
        for source in Source:
            snapshots.withdraw(connection, source.snapshot)
    assert updating.update(app, Sources(**{listed: getattr(every_source, listed)}), silent) == {}
    assert set(app.models.catalogue) >= before
    assert titles(app).count('"New" Horror') == 1
    assert len(app.models.dataset().stars) == 60 * 17


@pytest.mark.usefixtures("no_notes")
def test_one_worker_claims_each_weekly_update_and_a_failure_waits_a_day(app, every_source, clock):
    assert [update_schedule.claim(app, 7), update_schedule.claim(app, 7)] == [True, False]
    clock.skip(days=1)
    assert update_schedule.claim(app, 7)
    updating.update(app, every_source, silent)
    clock.skip(days=6)
    assert not update_schedule.claim(app, 7)
    clock.skip(days=1)
    assert [update_schedule.claim(app, 7), update_schedule.claim(app, 7)] == [True, False]


@pytest.mark.usefixtures("wikidata")
async def test_a_film_that_only_wikidata_knows_is_known_in_the_chat(app, offline_bot, ana):
    async def reply(text, person=ana):
        return (await person.say(text))[0].text

    assert updating.update(app, Sources(wikidata=NOWHERE), silent) == {}
    card = await reply("tell me about Paper Estuary")
    assert all(fact in card for fact in ("Paper Estuary (2026)", "Odile Varnhagen", "Tamsin Okoro", "101 min"))
    for wish in ("something by Odile Varnhagen", "films with Tamsin Okoro", "a time loop film from 2026"):
        assert "Paper Estuary" in await reply(f"/recommend {wish}", offline_bot.person(wish))
    assert "奉俊昊" in await reply("介绍一下 Granite Lullaby", offline_bot.person("Li"))

    similar = await reply("/similar Salt Meridian")
    assert "Paper Estuary" in similar
    assert "Filler" not in similar

    assert "Paper Estuary" not in await reply("/recommend")
    for film in FILMS[:3]:
        await ana.say(f"/rate {film.title} 5")
    advice = await reply("/recommend")
    assert "Paper Estuary" in advice
    assert "Odile Varnhagen" in advice
    assert "Filler" not in advice

    ben = offline_bot.person("Ben")
    for title in ("Groundhog Day", "Palm Springs", "Edge of Tomorrow"):
        await ben.say(f"/rate {title} 5")
    assert "Paper Estuary" in await reply("/recommend a drama from 2026", ben)
