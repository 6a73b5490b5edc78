"""The weekly update as it really runs: a second process, and a SPARQL server."""

import asyncio

import pytest

from bot.serve.maintenance import maintain
from bot.settings import Settings
from handlers.core.recent_messages import RecentMessageCache
from tests.wikidata_server import oxigraph, wikidata  # noqa: F401

pytestmark = pytest.mark.allow_hosts(["127.0.0.1"])


async def test_the_bot_fetches_new_films_by_itself_and_answers_meanwhile(app, database_url, ana, wikidata, monkeypatch):  # noqa: F811
    monkeypatch.setattr("bot.serve.maintenance.TICK", 0.1)
    settings = Settings(
        home=app.home,
        database_url=database_url,
        rebuild_minutes=0,
        update_days=7,
        wikidata_url=wikidata.url,
        contact="ops@example.org",
    )
    chores = asyncio.create_task(maintain(app, RecentMessageCache(app.clock), settings))
    try:
        async with asyncio.timeout(120):
            while app.models.is_starter:
                assert "Heat (1995)" in (await ana.say("tell me about Heat 1995"))[0].text
                await asyncio.sleep(0.2)
    finally:
        chores.cancel()
    [card] = await ana.say("tell me about The Harbour Clock")
    assert all(fact in card.text for fact in ("(2025)", "Agnès Varda", "90 min"))
    assert all("ops@example.org" in agent for agent in wikidata.agents)
    heat = app.models.catalogue.with_outside_id(douban_id=1295686)
    assert (heat.movielens_id, heat.details.note) == (6, "Heat (1995)")
