import random

import aiohttp
import pytest
from sqlalchemy import func, select

from db.tables import changes
from tests.conftest import POSTGRESQL
from tests.standin import free_port, until

pytestmark = pytest.mark.allow_hosts(["127.0.0.1"])
SECRET = "webhook-secret"


def changes_made(app):
    with app.database.transaction() as connection:
        return connection.execute(select(func.count()).select_from(changes)).scalar()


async def post(port, update, secret=SECRET):
    try:
        async with aiohttp.request(
            "POST", f"http://127.0.0.1:{port}/hook", json=update, headers={"X-Telegram-Bot-Api-Secret-Token": secret}
        ) as response:
            return response.status
    except aiohttp.ClientError:
        return None


async def with_webhook(telegram, launch, **settings):
    port, before = free_port(), sum(method == "setWebhook" for method, _ in telegram.calls)
    bot = launch(webhook_url="https://bot.example/hook", webhook_secret=SECRET, port=port, **settings)
    await until(lambda: sum(method == "setWebhook" for method, _ in telegram.calls) > before)
    return bot, port


async def test_killing_and_stopping_neither_loses_nor_repeats_a_rating(app, telegram, launch, library_of):
    people, rng = [telegram.person(number) for number in range(1, 101)], random.Random(0)
    for stars in (1, 2, 3, 4, 5):
        for person in people:
            await person.say(f"/rate Heat {stars}")
    for stop in ("kill", "kill", "terminate"):
        bot, enough = launch(warm=False), len(telegram.shown) + rng.randint(1, 60)
        await until(lambda: len(telegram.shown) >= min(enough, 500))  # noqa: B023
        getattr(bot.process, stop)()
        assert await bot.ended() == (-9 if stop == "kill" else 0)
    launch(warm=False)
    await until(lambda: all(any("5★" in reply.text for reply in telegram.replies(person)) for person in people))
    assert changes_made(app) == 500
    assert all(library_of(person) == {"Heat (1995)": 5} for person in people)


async def test_a_webhook_needs_its_secret_ignores_repeats_and_reports_health(app, telegram, launch):
    metrics = free_port()
    _, port = await with_webhook(telegram, launch, metrics_port=metrics)
    ana = telegram.person(1)
    await ana.say("/rate Heat 4")
    await ana.say("/undo")
    rate, undo = telegram.pending
    assert [await post(port, rate, secret) for secret in ("", "wrong")] == [403, 403]
    assert [await post(port, update) for update in (rate, rate, rate, undo, rate)] == [200] * 5
    await until(lambda: len(telegram.replies(ana)) >= 2)
    assert [reply.text.split()[0] for reply in telegram.replies(ana)] == ["Saved", "Undone:"]
    for path, expected in (("health", '"ok": true'), ("metrics", "matinee_updates_applied_total 2.0")):
        async with aiohttp.request("GET", f"http://127.0.0.1:{metrics}/{path}") as response:
            assert expected in await response.text()


@pytest.mark.skipif(not POSTGRESQL, reason="needs TEST_POSTGRESQL_URL")
async def test_two_workers_keep_order_and_one_takes_over_from_the_other(app, telegram, launch, library_of):
    (doomed, first), (_, second) = await with_webhook(telegram, launch), await with_webhook(telegram, launch)
    people, rng = [telegram.person(number) for number in range(1, 41)], random.Random(0)
    for stars in (1, 2, 3, 4, 5):
        for person in people:
            await person.say(f"/rate Heat {stars}")
    for count, update in enumerate(telegram.pending):
        assert await post(rng.choice([first, second]), update) == 200 or await post(second, update) == 200
        if count == 90:
            assert await post(first, update) == 200
            doomed.kill()
    await until(
        lambda: all(any("5★ (was 4★)" in reply.text for reply in telegram.replies(person)) for person in people)
    )
    assert changes_made(app) == 200
    assert all(library_of(person) == {"Heat (1995)": 5} for person in people)


async def test_a_running_bot_learns_from_its_users(telegram, launch):
    bot = launch(rebuild_minutes=0.01, warm=False)
    await telegram.ask(telegram.person(1), "loved Heat")
    await until(lambda: "with the ratings of 1 user" in bot.log)
    assert "For you" in (await telegram.ask(telegram.person(1), "/recommend")).text
    assert "matinee data update" in bot.log
    assert "loved" not in bot.log


async def test_a_wrong_token_is_named_but_never_shown(launch):
    bot = launch(token="654321:" + "wrong" * 7, warm=False)
    assert await bot.ended() == 1
    assert "does not accept MATINEE_TOKEN" in bot.log
    assert "wrongwrong" not in bot.log


async def test_doctor(telegram, launch):
    assert await launch("doctor").ended() == 0
    telegram.webhook = "https://elsewhere.example"
    bot = launch("doctor")
    assert await bot.ended() == 1
    assert "webhook,fix,Telegram sends updates to another address" in bot.log.replace('"', "")
