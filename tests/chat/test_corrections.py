"""Correcting what was saved, and naming a film by the one that was shown."""

from datetime import date

import pytest

from data.types.dialogue import Card, Choice
from data.types.query import FilmQuery
from ml.nlu.context import Context
from ml.nlu.intents import DiaryEdit, FollowUp, NotSeen, RateIntent, Removal, ScoreChange
from ml.nlu.understand import understand

SATURDAY = date(2027, 1, 2)


def after_rating(title, text, titles):
    film = titles.named(title).film
    card = Card(films=(film.id,), change=1, saved=Choice.STARS_4)
    return understand(text, titles, today=SATURDAY, context=Context(card, (film,)))


@pytest.mark.parametrize(
    ("shown", "text", "film", "stars"),
    [
        ("Top Gun: Maverick", "the original is like a 6", "Top Gun (1986)", 3),
        ("Blade Runner", "the sequel was bad though", "Blade Runner 2049 (2017)", 2),
        ("Ne Zha 2", "第一部我给8分", "Ne Zha (2019)", 4),
        ("Oldboy 2003", "the american version was terrible", "Oldboy (2013)", 1),
        ("Dune 2021", "the 1984 one is a 2", "Dune (1984)", 2),
        ("Alien", "romulus was decent", "Alien: Romulus (2024)", 3.5),
        ("Alien", "oops okja should be 7", "Okja (2017)", 3.5),
        ("Alien", "说错了 盗梦空间是五星", "Inception (2010)", 5),
        ("Alien", "霸王别姬看了吗 我超爱", "Farewell My Concubine (1993)", 4.5),
        ("Alien", "little women was great, the winona ryder one", "Little Women (1994)", 4.5),
    ],
)
def test_a_verdict_on_another_film_leaves_the_last_one_alone(titles, shown, text, film, stars):
    [mention] = after_rating(shown, text, titles).mentions
    assert (mention.film.label(), mention.stars, mention.sure) == (film, stars, True)


@pytest.mark.parametrize(
    "text",
    [
        "remove Heat, just kidding",
        "should I delete Heat?",
        "delete Heat, unless I rated it",
        "the original soundtrack was great",
        "I mean it",
        "no, tomorrow",
        "add more",
        "us too",
        "not interested in war",
        "not interested in aliens",
    ],
)
def test_what_only_resembles_a_correction_changes_nothing(titles, text):
    changes = (DiaryEdit, FollowUp, NotSeen, RateIntent, Removal, ScoreChange)
    assert not isinstance(after_rating("Heat 1995", text, titles), changes)


def test_the_original_of_a_remade_sequel_is_asked_for(titles):
    [mention] = after_rating("Oldboy 2003", "the original is a 4", titles).mentions
    assert (mention.film, [film.year for film in mention.choices]) == (None, [2003, 2002])


def test_a_weekday_alone_stays_in_the_week_of_the_viewing(titles):
    edit = after_rating("Alien", "记错了 是周四", titles)
    assert edit.day_near(date(2026, 12, 23)) == date(2026, 12, 24)
    assert edit.day_near(SATURDAY) == date(2026, 12, 31)


async def test_a_record_is_corrected_step_by_step(ana, library_of):
    women = "Little Women (1994)"
    for text, library in [
        ("Arrival 4", {"Arrival (2016)": 4}),
        ("the sequel is a 2", {"Arrival (2016)": 4}),
        ("sorry i meant little women 2019, always mix those up", {"Little Women (2019)": 4}),
        ("the winona ryder one", {women: 4}),
        ("half a star less", {women: 3.5}),
        ("just kidding its a masterpiece", {women: 5}),
        ("actually more like a 7", {women: 3.5}),
        ("remove little women from my diary", {women: 3.5}),
        ("delete little women, i mixed it up with the show", {}),
        ("Alien 4", {"Alien (1979)": 4}),
        ("i havent actually seen it", {}),
        ("恐怖分子讲啥的", {}),
        ("行 先马住", {"Terrorizers (1986)": "watchlist"}),
        ("还有奥本海默", {"Terrorizers (1986)": "watchlist", "Oppenheimer (2023)": "watchlist"}),
        ("take oppenheimer off, not interested anymore", {"Terrorizers (1986)": "watchlist"}),
    ]:
        await ana.say(text)
        assert library_of(ana) == library, text


async def test_a_viewing_is_added_moved_and_removed_in_words(ana):
    await ana.say("watched Alien")
    [added] = await ana.say("no wait it was yesterday")
    [moved] = await ana.say("actually it was 3 days ago")
    [removed] = await ana.say("delete that viewing")
    first, second = (reply.text.partition("In your /diary: ")[2].splitlines()[0] for reply in (added, moved))
    assert first != second
    assert removed.text == f"Taken out of your diary: Alien (1979), {second}"
    await ana.say("今天看了异形")
    await ana.say("今天的日记删掉吧")
    assert "还没有记录" in (await ana.say("/diary"))[0].text


async def test_it_is_one_film_and_numerals_are_places(ana, library_of):
    await ana.say("loved Heat")
    [advice] = await ana.say("something like it")
    assert "Looking for: like Heat (1995)\n" in advice.text
    await ana.say("2 is my favourite film ever")
    [(film, stars)] = [item for item in library_of(ana).items() if item[0] != "Heat (1995)"]
    assert (f"2. {film}" in advice.text, stars) == (True, 5)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("ok add it", "watchlist"),
        ("great, add that too", "watchlist"),
        ("amazing, save that one", "watchlist"),
        ("nice, i'll check it out", "watchlist"),
        ("will watch it next week", "watchlist"),
        ("行 那就它了", "watchlist"),
        ("好 我下周看", "watchlist"),
        ("great, seen it", "seen"),
        ("seen it, great", "rated"),
        ("it was ok", "rated"),
        ("great film", "rated"),
        ("ok that one", None),
        ("that's perfect", None),
        ("好 看看", None),
    ],
)
def test_a_word_of_agreement_is_no_score(titles, text, status):
    film = titles.named("Whiplash").film
    said = understand(text, titles, context=Context(Card(films=(film.id,)), (film,)))
    assert getattr(said, "status", None) == status


@pytest.mark.parametrize(
    ("shown", "text", "film"),
    [
        ("Mad Max: Fury Road", "furiosa wasnt as good", "Furiosa: A Mad Max Saga"),
        ("Alien", "aliens was way better than the original", "Aliens"),
        ("Ne Zha 2", "比第一部还好看", "Ne Zha"),
    ],
)
def test_a_comparison_asks_for_stars(titles, shown, text, film):
    [mention] = after_rating(shown, text, titles).mentions
    assert (mention.film.title, mention.status, mention.stars) == (film, "rated", None)


async def test_second_thoughts_and_plans_lean_on_earlier_messages(ana, library_of):
    fargo, alien, jaws = "Fargo (1996)", "Alien (1979)", "Jaws (1975)"
    for text, library in [
        ("top gun maverick 3", {"Top Gun: Maverick (2022)": 3}),
        ("bump it to 4", {"Top Gun: Maverick (2022)": 4}),
        ("这个4分是十分制的", {"Top Gun: Maverick (2022)": 2}),
        ("delete the top gun one", {}),
        ("we're seeing alien on saturday, so excited", {alien: "watchlist"}),
        ("and fargo", {alien: "watchlist", fargo: "watchlist"}),
        ("take the first one off my watchlist", {fargo: "watchlist"}),
        ("not interested in fargo anymore", {}),
        ("watched alien and jaws", {alien: "seen", jaws: "seen"}),
        ("都挺喜欢的", {alien: 4, jaws: 4}),
        ("fargo too", {alien: 4, jaws: 4, fargo: 4}),
        ("i never finished fargo, delete it", {alien: 4, jaws: 4}),
        ("活着这本书看哭了", {alien: 4, jaws: 4}),
        ("电影版 五星", {alien: 4, jaws: 4, "To Live (1994)": 5}),
    ]:
        await ana.say(text)
        assert library_of(ana) == library, text


async def test_it_is_the_film_that_a_comparison_picked(ana, library_of):
    [answer] = await ana.say("which is better, Jaws 2 or Alien?")
    assert "I would pick Alien" in answer.text
    await ana.say("ok add it")
    assert library_of(ana) == {"Alien (1979)": "watchlist"}
    for text in ("Alien 5", "which is better, Jaws 2 or Alien?", "will watch it next week"):
        await ana.say(text)
    assert library_of(ana) == {"Alien (1979)": 5, "Jaws 2 (1978)": "watchlist"}


def test_under_a_list_a_title_or_a_trilogy_means_what_was_shown(titles):
    sunrise, *listed = (titles.named(name).film for name in ("Before Sunrise", "小森林 夏秋篇", "Roman Holiday"))
    card = Card(films=tuple(film.id for film in listed), query=FilmQuery(like=(sunrise.id,)))
    context = Context(card, tuple(listed), tuple(listed), places_count_in_list=True)
    [seen] = understand("小森林看过了", titles, context=context).mentions
    assert seen.film == listed[0]
    trilogy = understand("三部曲我都看过了 最爱第二部", titles, context=context).mentions
    assert [(one.film.year, one.status) for one in trilogy] == [(1995, "seen"), (2004, "rated"), (2013, "seen")]


def test_the_second_of_a_series_shown_out_of_order_is_asked_for(titles):
    films = tuple(titles.named(name).film for name in ("Aliens", "Alien"))
    context = Context(Card(films=tuple(film.id for film in films)), films)
    [mention] = understand("明天看第二部", titles, context=context).mentions
    assert (mention.film, mention.choices, mention.status) == (None, films, "watchlist")
