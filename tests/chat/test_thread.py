import pytest

from tests.chat.test_recommending import titles


@pytest.mark.parametrize(
    ("wish", "older", "shorter"), [("a comedy", "older", "shorter"), ("/recommend 喜剧", "老一点的", "短一点的")]
)
async def test_every_film_is_really_older_then_shorter(ana, film, wish, older, shorter):
    lists = [[film(title) for title in titles((await ana.say(text))[0])] for text in (wish, older, shorter)]
    first, second, third = lists
    assert max(one.year for one in second + third) < min(one.year for one in first)
    assert max(one.runtime for one in third) < min(one.runtime for one in second if one.runtime)
    assert ["Comedy" in one.genres for one in first + second + third] == [True] * 15


async def test_a_refinement_survives_a_look_at_a_film_but_not_a_fresh_wish_or_half_an_hour(ana, clock):
    [first] = await ana.say("a western")
    [card] = await ana.say("tell me about number 3")
    assert titles(first)[2] in card.text
    assert "western, 1990–1999" in (await ana.say("only 90s"))[0].text
    assert "western, 1990–1999" in (await ana.say("any suggestions?"))[0].text
    assert "Looking for: war, 1990–1999\n" in (await ana.say("make it a war film instead"))[0].text
    assert "Looking for: thriller\n" in (await ana.say("a thriller"))[0].text
    clock.skip(minutes=31)
    assert "Looking for: 1980–1989\n" in (await ana.say("only 80s"))[0].text
    assert "western, 1960–1969" in (await ana.say("only 60s", reply_to=first))[0].text


async def test_start_over(ana):
    await ana.say("a western")
    for text in ("start over", "any suggestions?"):
        [advice] = await ana.say(text)
        assert "Looking for" not in advice.text
        assert len(titles(advice)) == 5


async def test_a_refused_film_stays_out_and_nothing_is_saved(ana, library_of):
    [first], [second], [third] = [await ana.say(text) for text in ("a western", "not the first one", "no musicals")]
    [fourth] = await ana.say("what do you recommend?")
    assert "western, no musical" in fourth.text
    assert titles(second)[:4] == titles(first)[1:]
    assert titles(first)[0] not in titles(third) + titles(fourth)
    assert library_of(ana) == {}


async def test_films_are_marked_by_their_places(ana, library_of):
    [first] = await ana.say("a western")
    receipt, second = await ana.say("seen 2 and 4")
    assert library_of(ana) == dict.fromkeys(titles(first)[1::2], "seen")
    await ana.press(receipt, "Undo all")
    await ana.say("save the third", reply_to=second)
    await ana.say("save the last one")
    assert library_of(ana) == dict.fromkeys(titles(second)[2::2], "watchlist")
    _, third = await ana.say("seen all of these")
    assert library_of(ana) == dict.fromkeys(titles(second), "seen")
    assert len(set(titles(third)) - set(titles(second))) == 5


async def test_a_number_beside_one_film_is_still_a_score(ana, library_of):
    await ana.say("Fargo")
    await ana.say("seen, 4")
    assert library_of(ana) == {"Fargo (1996)": 4}


async def test_why_and_more_like(ana):
    assert "Which films do you mean" in (await ana.say("why?"))[0].text
    [first] = await ana.say("a western")
    [every], [one], [alike] = [await ana.say(text) for text in ("why?", "why number 2?", "more like the second")]
    assert all(title in every.text for title in titles(first))
    assert one.text.startswith(f"Why {titles(first)[1]}")
    assert f"western, like {titles(first)[1]}" in alike.text


async def test_exact_fits_come_first_and_what_was_relaxed_is_said(ana, film):
    [advice] = await ana.say("/recommend a western by Quentin Tarantino")
    exact, _, rest = advice.text.partition("Nothing else fits, so for the rest I dropped “western”")
    assert "Django Unchained" in exact
    assert ["Western" in film(title).genres for title in titles(advice)] == [title in exact for title in titles(advice)]
    assert rest
    assert all("Quentin Tarantino" in film(title).details.directors for title in titles(advice))


async def test_a_short_list_takes_in_the_watchlist_and_sequels(ana):
    await ana.say("/watchlist Hereditary")
    assert "Hereditary (2018)" in titles((await ana.say("/recommend by Ari Aster"))[0])


@pytest.mark.parametrize("text", ["/recommend zxqvish", "recommend me something zxqvish"])
async def test_a_wish_that_is_not_understood_gets_buttons_and_no_list(ana, text):
    await ana.say("a western")
    [answer] = await ana.say(text)
    assert "did not understand “zxqvish”" in answer.text
    assert not titles(answer)
    [advice] = await ana.press(answer, "thriller")
    assert "Looking for: thriller" in advice.text


async def test_a_lasting_preference_holds_yields_and_can_be_removed(ana, film, clock):
    async def has_horror(text):
        [advice] = await ana.say(text)
        assert titles(advice)
        return any("Horror" in film(title).genres for title in titles(advice))

    await ana.say("The Shining 5, Halloween (1978) 5, The Thing 5, The Exorcist 5, Titanic 1")
    assert "From now on: no horror" in (await ana.say("never horror"))[0].text
    clock.skip(days=40)
    for text in ("/recommend", "/recommend 80s", "/similar Alien", "/recommend pearson"):
        assert not await has_horror(text)
    assert await has_horror("/recommend horror")
    assert not await has_horror("/recommend")
    [settings] = await ana.say("/settings")
    [settings] = await ana.press(settings, "Remove “no horror”")
    assert "horror" not in settings.text
    assert await has_horror("/recommend")


async def test_forget_takes_lasting_preferences_with_it(ana):
    await ana.say("never horror")
    assert "no horror" in (await ana.say("/settings"))[0].text
    await ana.press((await ana.say("/forget"))[0], "Erase everything")
    assert "horror" not in (await ana.say("/settings"))[0].text


async def test_nothing_like_a_film_is_a_wish_and_no_rating(ana, library_of):
    await ana.say("a crime film")
    [advice] = await ana.say("nothing like Goodfellas")
    assert "crime, nothing like GoodFellas (1990)" in advice.text
    assert library_of(ana) == {}


@pytest.mark.parametrize(
    ("messages", "understood"),
    [
        (("something with Denzel Washington", "a thriller"), "with Denzel Washington, thriller"),
        (("a vampire film", "funny"), "vampires, comedy"),
        (("a vampire film", "a comedy"), "comedy"),
        (("a western", "Tom Hanks movies"), "with Tom Hanks"),
        (("a Tim Burton film", "one with Johnny Depp"), "by Tim Burton, with Johnny Depp"),
        (("a 70s western under 100 minutes", "forget the length"), "western, 1970–1979"),
        (("a Nolan thriller", "doesn't have to be Nolan"), "thriller"),
        (("a korean thriller", "or japanese"), "in Korean or Japanese, thriller"),
        (("a korean thriller", "or japanese instead"), "thriller, in Japanese"),
        (("a western, no comedy", "comedy is fine"), "western"),
        (("a war film", "scrap that, a musical"), "musical"),
        (("an adventure", "too violent"), "adventure, no violence or gore"),
    ],
)
async def test_a_follow_up_adds_to_widens_or_drops_part_of_the_wish(ana, messages, understood):
    for text in messages:
        [advice] = await ana.say(text)
    assert f"Looking for: {understood}\n" in advice.text


@pytest.mark.parametrize(
    ("messages", "understood"),
    [(("九十年代的武侠片", "年代不限"), "武侠"), (("韩国悬疑片", "日本的也行"), "韩语或日语、悬疑")],
)
async def test_so_does_a_chinese_one(ana, messages, understood):
    for text in messages:
        [advice] = await ana.say(text)
    assert f"条件：{understood}\n" in advice.text


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("seen the first two, both wonderful", {0: 4.5, 1: 4.5}),
        ("hated the second and the last", {1: 1, 4: 1}),
        ("seen 1 and 3, both great", {0: 4.5, 2: 4.5}),
        ("seen the first and third, hated the third", {0: "seen", 2: 1}),
        ("前两部都看过，第一部很棒，第二部很烂", {0: 5, 1: 1}),
        ("ok I'll go with number 1", {}),
        ("seen all but the first", dict.fromkeys(range(1, 5), "seen")),
        ("除了第一部都看过", dict.fromkeys(range(1, 5), "seen")),
        ("the first two look wonderful", {}),
        ("I like the first and the third", {}),
    ],
)
async def test_several_films_of_a_list_get_one_verdict_only_if_they_were_seen(ana, library_of, text, saved):
    [advice] = await ana.say("a western")
    await ana.say(text)
    assert library_of(ana) == {titles(advice)[place]: what for place, what in saved.items()}


@pytest.mark.parametrize("text", ["my wife never watches horror", "我室友从来不看恐怖片"])
async def test_someone_elses_dislike_is_no_lasting_preference(ana, text):
    await ana.say(text)
    await ana.say("start over")
    [advice] = await ana.say("/recommend")
    assert "In every list" not in advice.text
    assert "长期偏好" not in advice.text


async def test_the_youngest_child_decides(ana):
    await ana.say("for my 4 year old")
    assert "fine at age 4" in (await ana.say("and his sister too, she is 9"))[0].text
