"""Questions about films, people and one's own library, and pasted links."""

from datetime import date

import pytest
from msgspec.structs import replace

from data.types.catalogue import Catalogue
from data.types.questions import Period, Unit
from ml.nlu.intents import Aside, FilmQuestion, LibraryQuestion, PersonQuestion
from ml.nlu.links import without_links
from ml.nlu.understand import understand
from services.questions import days_of


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who directed it", "Michael Mann"),
        ("hey, do you know who made this one?", "Michael Mann"),
        ("who's in it?", "Robert De Niro"),
        ("is Pacino in it", "Yes, Al Pacino"),
        ("is Meryl Streep in it?", "not among"),
        ("how long is it", "170 min"),
        ("when did it come out", "came out in 1995"),
        ("what language is it in", "is English"),
        ("where is it from?", "United States"),
        ("is it ok for my nine-year-old", "It is not suitable at 9"),
        ("can a 17 year old watch it", "fine at 17"),
        ("is it violent", "Yes, my notes mark it as “violence”"),
        ("is it funny?", "don't mark it"),
        ("is it a western", "No, my notes"),
        ("is there a sequel", "no sequel"),
        ("have I seen it", "haven't rated"),
        ("where can I watch it", "don't know where"),
        ("what else did he direct", "Collateral"),
        ("who directed Alien", "Ridley Scott"),
        ("what order should I watch the Harry Potter films in", "2. Harry Potter and the Chamber"),
        ("who is Sofia Coppola?", "Lost in Translation"),
        ("who directed Zorblax Returns", "I don't know “Zorblax Returns”"),
        ("is Alien better than Catwoman", "I would pick Alien"),
        ("多长？", "170"),
        ("请问霸王别姬的导演是谁", "陈凯歌"),
        ("適合9歲的孩子看嗎", "9 歲"),
        ("暴力吗", "是的"),
        ("异形有续集吗", "1986"),
        ("王家卫是谁", "花样年华"),
    ],
)
async def test_a_question_is_answered_and_saves_nothing(ana, library_of, question, answer):
    await ana.say("Heat")
    [reply] = await ana.say(question)
    assert answer in reply.text
    assert "Letterboxd" not in reply.text  # the whole card would hold most answers too
    assert library_of(ana) == {}


CONVERSATION = [
    ("which mann films havent i seen", "1. The Insider"),
    ("what's his latest film", "Ferrari"),
    ("who else makes films like him", "William Friedkin"),
    ("who directed these", "Directed by William Friedkin"),
    ("have I rated anything by Michael Mann?", "2 films"),
    ("what did I give heat", "You gave it 5★"),
    ("what kind of movies do I like", "by Michael Mann"),
    ("who played the joker in the dark knight", "not who plays whom"),
    ("how does it end", "no endings"),
    ("why is Inception so confusing", "My notes don't say"),
    ("what won best picture in 2020", "1. Parasite"),
    ("loved the book of gone girl, is the movie any good", "Gone Girl (2014)\n"),
    ("is blade runner 2049 better than the original", "2. Blade Runner (1982)"),
    ("do i need to see the first one before", "relies on them:\nBlade Runner (1982)"),
    ("add a note: watched with sam", "can't keep notes"),
    ("whats your favourite movie", "no favourites"),
    ("been binging fargo season 2, so good", "only films"),
    ("is jurassic park too scary for a 5 year old?", ")\nIt is not suitable at 5"),
    ("what about toy story", "(1995)\nIt should be fine at 5"),
    ("is alien bad for kids", ")\nIt is not for young children"),
    ("is the sequel as good", "2. Alien (1979)"),
    ("which is scarier, alien or jaws", "don't measure that"),
    ("rank my michael mann films", "2. Collateral"),
    ("which of his am i missing", "1. The Insider"),
    ("the trailer for sinners looks amazing", "puts it on your watchlist"),
    ("肖申克的救赎豆瓣多少分", "不是那个网站的评分"),
    ("他还拍过别的吗", "绿里奇迹"),
    ("父亲三部曲另外两部是啥", "笔记里没有"),
    ("带6岁的娃看什么好", "6 岁"),
    ("寻梦环游记她能看吗", "不适合 6 岁"),
    ("它会不会吓到她", "不适合 6 岁"),
    ("它和机械姬哪个评分高", "2. 机械姬"),
    ("霸王别姬得过什么奖", "获奖：金棕榈"),
    ("是枝裕和是哪里人", "只记了作品"),
    ("要是消失的她结尾不那样我能给四星", "打几星"),
    ("最近在玩黑神话悟空", "只记电影"),
]


async def test_no_question_in_a_conversation_gets_an_unrelated_list(ana, library_of):
    _, length = await ana.say("Heat 5, Collateral 4.5. How long is Thief?")
    assert length.text.startswith("Thief (1981)")
    for question, answer in CONVERSATION:
        [reply] = await ana.say(question)
        assert answer in reply.text, question
    assert library_of(ana) == {"Heat (1995)": 5, "Collateral (2004)": 4.5}


async def test_the_watchlist_is_cleared_only_when_confirmed(ana, library_of):
    await ana.say("Heat 5")
    await ana.say("/watchlist Jaws")
    [question] = await ana.say("clear my watchlist")
    before = library_of(ana)
    await ana.press(question, "Clear it")
    assert library_of(ana) == {"Heat (1995)": 5}
    await ana.say("/undo")
    assert library_of(ana) == before == {"Heat (1995)": 5, "Jaws (1975)": "watchlist"}


async def test_the_film_stays_in_focus(ana, library_of):
    [answer] = await ana.say("how long is Alien")
    await ana.say("4 stars")
    assert library_of(ana) == {"Alien (1979)": 4}
    await ana.say("Heat")
    [reply] = await ana.say("what did I give it?", reply_to=answer)
    assert "You gave it 4★" in reply.text


async def test_without_a_film_the_bot_asks_for_one(ana):
    [reply] = await ana.say("who directed it?")
    assert "Which film" in reply.text


@pytest.mark.parametrize("by_button", [True, False])
async def test_the_question_waits_while_the_film_is_chosen(ana, by_button):
    await ana.say("Heat 4, Alien 5")
    [which] = await ana.say("who directed it")
    replies = await (ana.press(which, "Alien (1979)") if by_button else ana.say("the second one"))
    assert replies[-1].text == "Alien (1979)\nDirected by Ridley Scott"


async def test_a_correction_asks_the_same_of_the_namesake(ana):
    await ana.say("who directed Dune 2021")
    [reply] = await ana.say("no, the 1984 one")
    assert reply.text == "Dune (1984)\nDirected by David Lynch"


@pytest.mark.parametrize(
    ("question", "titles"),
    [
        ("my top films", ["Alien", "Heat", "Clueless"]),
        ("what are my top 2 movies?", ["Alien", "Heat"]),
        ("my best comedies", ["Clueless"]),
        ("my top Michael Mann films", ["Heat"]),
        ("my lowest", ["Clueless", "Heat", "Alien"]),
        ("my five star films", ["Alien"]),
        ("what did I watch today", ["Fargo", "Clueless"]),
        ("what did I watch in 2001", []),
        ("what's on my watchlist", ["Jaws"]),
        ("我的五星电影", ["异形"]),
    ],
)
async def test_the_library_is_searched(ana, clock, question, titles):
    await ana.say("Heat 4, Alien 5")
    clock.skip(days=3)
    for message in ("Clueless 2", "/watchlist Jaws", "/seen Fargo"):
        clock.skip(minutes=0.02)
        await ana.say(message)
    [reply] = await ana.say(question)
    assert "·" in reply.text.split("\n")[0]
    assert [line.split()[1] for line in reply.text.split("\n") if line[0].isdigit()] == titles


@pytest.mark.parametrize(
    "text",
    [
        "Who Framed Roger Rabbit",
        "my favourite film is Heat",
        "Heat is good",
        "异形很好看",
        "有恐怖片吗",
        "你有喜剧吗",
        "where can I find a good comedy",
        "有像盗梦空间的吗",
        "loved the book thief",
        "a film based on a book",
        "I love the show Friends, recommend a comedy",
        "孩子在读小学，看什么好",
    ],
)
def test_other_messages_are_not_questions(starter, text):
    assert not isinstance(understand(text, starter.titles), Aside | FilmQuestion | PersonQuestion | LibraryQuestion)


@pytest.mark.parametrize(
    ("period", "first", "last"),
    [
        (Period(Unit.MONTH, 1), date(2023, 12, 1), date(2023, 12, 31)),
        (Period(Unit.MONTH, month=2), date(2023, 2, 1), date(2023, 2, 28)),
        (Period(Unit.WEEK, 1), date(2024, 1, 1), date(2024, 1, 7)),
        (Period(Unit.YEAR, 1), date(2023, 1, 1), date(2023, 12, 31)),
    ],
)
def test_periods_follow_the_calendar(period, first, last):
    assert days_of(period, date(2024, 1, 10)) == (first, last)


@pytest.mark.parametrize(
    ("message", "saved"),
    [
        ("https://m.imdb.com/title/tt0078748/?ref_=nv_5 4", {"Alien (1979)": 4}),
        ("loved https://letterboxd.com/ana/film/dune-1984/", {"Dune (1984)": 4.5}),
        ("/rate letterboxd.com/film/blade-runner-2049/ 9/10", {"Blade Runner 2049 (2017)": 4.5}),
        ("/seen https://www.themoviedb.org/movie/603", {"The Matrix (1999)": "seen"}),
        ("/watchlist Alien (1979) https://www.imdb.com/title/tt0078748/", {"Alien (1979)": "watchlist"}),
        ("https://www.imdb.com/title/tt0078748/ 五星", {"Alien (1979)": 5}),
        ("Heat 4 https://boxd.it/2bg8", {"Heat (1995)": 4}),
        ("https://letterboxd.com/film/toy-story-3/", {}),
    ],
)
async def test_a_link_names_its_film(ana, library_of, message, saved):
    [reply, *_] = await ana.say(message)
    assert library_of(ana) == saved
    assert next(iter(saved), "Toy Story 3 (2010)")[-6:] in reply.text


@pytest.mark.parametrize("link", ["https://boxd.it/2bg8", "imdb.com/title/tt999999999", "themoviedb.org/tv/603"])
async def test_a_link_that_names_no_film_is_explained(ana, library_of, link):
    await ana.say("Heat")
    [reply] = await ana.say(f"{link} 5")
    assert "That link" in reply.text
    assert library_of(ana) == {}


@pytest.mark.parametrize("address", ["movie.douban.com/subject/77/", "www.douban.com/doubanapp/dispatch/movie/77"])
def test_a_douban_link_is_read_by_its_id(starter, film, address):
    catalogue = Catalogue([replace(film("Alien"), douban_id=77)])
    assert without_links(f"https://{address}", catalogue, starter.titles).text == "Alien (1979)"
