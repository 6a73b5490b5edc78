"""Replacing polls, at the default send rate."""

import pytest

from bot.settings import Settings
from bot.telegram import rate_limit
from tests.standin import until

pytestmark = pytest.mark.allow_hosts(["127.0.0.1"])
PEOPLE = ("Ana", "Ben", "Cy", "Di", "Ed")


async def test_a_burst_of_vetoes_is_merged_and_one_poll_stays_open(serving, telegram, offline_bot, monkeypatch):
    monkeypatch.setattr(rate_limit, "GROUP_LIMITS", ((3, 0.75), (20, 15.0)))  # Telegram's, four times as fast
    for name in PEOPLE:
        await offline_bot.person(name).within("Club").say("/join")
    club = [telegram.person(name).within("Club") for name in PEOPLE]

    def polls():
        return [event for event in telegram.shown if event.kind == "poll"]

    def is_settled():
        *old, new = polls()
        is_all_new = titles(new).isdisjoint(titles(old[0])) if old else False
        has_guide = telegram.replies(club[0])[-1].kind == "message"
        return is_all_new and has_guide and all(poll.message["poll"]["is_closed"] for poll in old)

    async with serving(send_rate=Settings.model_fields["send_rate"].default):
        await club[0].say("/pick")
        await until(lambda: len(telegram.replies(club[0])) == 2)
        guide = telegram.replies(club[0])[1]
        for number, person in enumerate(club, 1):
            await person.press(guide, f"Veto {number}")
        await until(is_settled)
    assert len(polls()) <= 3  # six, if each veto had its own
    assert not polls()[-1].message["poll"]["is_closed"]
    assert sum(event.kind == "popup" for event in telegram.shown) == len(PEOPLE)


def titles(poll):
    return {option.partition(" · ")[0] for option in poll.options}
