"""Everyday Chinese: slang from the mainland and Taiwan, and written Cantonese."""

from datetime import date

import pytest

from ml.nlu.intents import RateIntent, Removal
from ml.nlu.language import written_language
from ml.nlu.understand import understand


def saved(text, titles):
    said = understand(text, titles, today=date(2026, 5, 2))
    return list(said.mentions) if isinstance(said, RateIntent) else []


@pytest.mark.parametrize(
    ("text", "stars"),
    [
        ("阿凡达十分无聊", 1.5),
        ("阿凡达十分的无聊", 1.5),
        ("阿凡达十分没意思", 1.5),
        ("十分喜欢阿凡达", 4.5),
        ("阿凡达十分", 5),
        ("阿凡达十分吧", 5),
        ("阿凡达我给十分", 5),
        ("阿凡达好看个屁", 2),
        ("阿凡达精彩才怪", 2.5),
        ("阿凡达不要太好看", 4.5),
        ("阿凡达没想象中好看", 2.5),
        ("阿凡达最好别看", 1.5),
        ("阿凡达后悔没早点看", 4.5),
        ("阿凡达好不容易看完了", None),
        ("阿凡达差不多看完了", None),
        ("阿凡达四星，一星给特效", 4),
        ("阿凡達普普", 2.5),
        ("阿凡達很雷", 1.5),
        ("阿凡達好好睇", 4.5),
        ("阿凡達唔好睇", 2),
        ("阿凡達麻麻地", 2.5),
    ],
)
def test_a_verdict_gets_its_stars(titles, text, stars):
    assert [(one.film.title, one.stars) for one in saved(text, titles)] == [("Avatar", stars)]


@pytest.mark.parametrize(
    "text",
    [
        "阿凡达好吓人",
        "阿凡达差点就看了",
        "阿凡达豆瓣8.8分",
        "阿凡达三分之一都没看完",
        "我爱人喜欢阿凡达",
        "我一般不看阿凡达这种",
        "阿凡达爱看不看",
        "聽講阿凡達好好睇",
        "佢話阿凡達好正",
        "阿凡達未睇過",
        "我唔想睇阿凡達",
    ],
)
def test_what_is_no_verdict_saves_nothing(titles, text):
    assert saved(text, titles) == []


def test_a_cantonese_viewing_is_dated(titles):
    [one] = saved("尋晚睇咗阿凡達", titles)
    assert one.viewing.day == date(2026, 5, 1)


@pytest.mark.parametrize(
    ("text", "terms"),
    [("我唔鍾意恐怖片", [("Horror", True)]), ("有冇笑片", [("Comedy", False)]), ("来点剧情片", [("Drama", False)])],
)
def test_a_genre_is_wanted_or_refused(titles, text, terms):
    assert [(*term.values, term.negated) for term in understand(text, titles).query.terms] == terms


@pytest.mark.parametrize(
    ("text", "refines"),
    [("徐克的", True), ("巩俐演的呢", True), ("杜琪峯嘅", True), ("徐克的电影", False), ("2019年最好的电影", False)],
)
def test_a_bare_possessive_narrows_the_last_list(titles, text, refines):
    assert understand(text, titles).refines is refines


def test_a_character_of_both_scripts_does_not_switch_to_simplified(titles):
    assert written_language("唔該晒", titles, "zh-HK") == "zh-HK"


@pytest.mark.parametrize("text", ["把阿凡达移出片单", "阿凡达取消想看", "把阿凡达从想看里删掉"])
def test_taking_a_film_off_the_watchlist_does_not_add_it(titles, text):
    said = understand(text, titles)
    assert isinstance(said, Removal)
    assert said.mention.film.title == "Avatar"


@pytest.mark.parametrize("text", ["功夫和少林足球都挺好看的", "少林足球和功夫都挺好看的"])
def test_an_everyday_title_is_not_dropped_from_a_pair(titles, text):
    assert {one.typed: one.stars for one in saved(text, titles)} == {"功夫": 4, "少林足球": 4}


def test_a_title_is_found_in_taiwans_spelling(titles):
    assert [(one.film.title, one.stars) for one in saved("活著 5星", titles)] == [("To Live", 5)]


async def test_a_save_is_taken_back_without_naming_the_film(ana):
    await ana.say("我想看阿凡达")
    await ana.say("算了，别记了")
    assert "阿凡达" not in (await ana.say("/watchlist"))[0].text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("钢铁侠3 半颗星", {"Iron Man 3": 0.5}),
        ("蜘蛛侠2半星", {"Spider-Man 2": 0.5}),
        ("教父三颗半星", {"The Godfather": 3.5}),
        ("帮我记一下，教父4.5", {"The Godfather": 4.5}),
        ("张艺谋的活着，五星", {"To Live": 5}),
        ("教父、功夫、活着，各给8分", {"The Godfather": 4, "Kung Fu Hustle": 4, "To Live": 4}),
        ("我喜欢教父、功夫、跑步", {"The Godfather": 4}),
        ("周星驰的功夫电影有哪些", {}),
    ],
)
def test_the_words_around_a_title_show_where_it_ends(titles, text, expected):
    assert {one.film.title: one.stars for one in saved(text, titles) if one.sure} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("阿凡达惊心动魄，太好看了", ["Avatar"]),
        ("阿凡达很好看，高潮很精彩", ["Avatar"]),
        ("阿凡达挺刺激的，不错", ["Avatar"]),
        ("阿凡达很好看，之后很无聊", ["Avatar"]),
        ("这部电影太刺激了，很喜欢", []),
        ("演技出神入化，太棒了", []),
        ("我喜欢绿茶", []),
        ("刚看完罗马，很好看", ["Roma"]),
        ("阿凡达很好看，活着也很好看", ["Avatar", "To Live"]),
    ],
)
def test_an_everyday_word_is_saved_only_where_it_is_used_as_a_title(titles, text, expected):
    assert [one.film.title for one in saved(text, titles) if one.sure] == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("friends driving across the country", "en"),
        ("rich people behaving badly", "en"),
        ("eternal sunshine of the spotless mind 4", None),
        ("Mad Max Fury Road", None),
        ("mad max fury road", None),
    ],
)
def test_a_description_is_english_but_a_title_is_anyones(titles, text, language):
    assert written_language(text, titles, "zh") == language
