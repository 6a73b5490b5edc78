"""A wish holds what was asked for, and no more."""

import re

from handlers.core.i18n import Localizer
from ml.nlu.queries import parse_query


def years(reply):
    return [int(year) for year in re.findall(r"^\d\. .*?\((\d{4})\)", reply.text, re.MULTILINE)]


async def test_a_refused_decade_leaves_both_sides(ana):
    [reply] = await ana.say("/recommend a comedy, not from the 90s, before 2000")
    assert "not from 1990–1999" in reply.text
    assert len(years(reply)) == 5
    assert max(years(reply)) < 1990


async def test_eagerness_for_one_film_asks_for_no_list(ana):
    replies = await ana.say("haven't seen Fargo yet but I'm dying to")
    assert [years(reply) for reply in replies] == [[]]


async def test_a_fresh_wish_drops_the_last_ones_example(ana):
    [first] = await ana.say("something like Inception")
    [second] = await ana.say("a heist movie")
    assert "like Inception" in first.text
    assert "like Inception" not in second.text


def test_winners_of_an_award_are_one_wish(starter):
    wish = parse_query("best picture winners", starter.titles)
    assert ([term.values for term in wish.query.terms], wish.unknown) == ([("best picture",)], ())


async def test_each_follow_up_keeps_only_what_it_leans_on(ana):
    async def heading(text):
        return (await ana.say(text))[0].text.split("Looking for: ")[1].split("\n")[0]

    await ana.say("a documentary about music")
    assert await heading("a true crime one") == "documentary, true crime"
    await ana.say("a horror film, fun, not too scary")
    assert await heading("scarier") == "horror, scary or jump scares or disturbing, no bleak"
    await ana.say("films by Jim Jarmusch")
    assert await heading("something from Iran") == "from Iran"
    [best] = await ana.say("what are Scorsese's best films")
    assert "1. GoodFellas" in best.text
    assert (await ana.say("just pick one"))[0].text.startswith("My pick:\nGoodFellas")
    [found] = await ana.say("a rat who cooks in Paris, what's it called?")
    assert "1. Ratatouille" in found.text


async def test_a_childs_age_stays_or_is_said_to_have_ended(ana):
    await ana.say("a film for my 6 year old")
    assert "fine at age 6" in (await ana.say("recommend Japanese animated films"))[0].text
    assert "not limited to films for age 6" in (await ana.say("Tarantino films"))[0].text
    *_, others = await ana.say("seen all of these, something by another director")
    assert "not by Quentin Tarantino" in others.text
    await ana.say("the one where a weatherman relives the same day")
    assert "1. Edge of Tomorrow" in (await ana.say("no, it has Tom Cruise and aliens"))[0].text


def test_taiwan_gets_no_programming_terms():
    text = Localizer("zh-TW").plain("My notes don't record {words}. Name a director, a genre or a mood, or tap one:")
    assert "類型" in text
