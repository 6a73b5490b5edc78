import pytest

from handlers.core.i18n import Localizer
from services.account import Account
from tests.messages import CASES, read_cases, verdict

MESSAGES = read_cases(CASES / "messages.tsv")
GROUP_SIZE = 25  # cases share a database, which costs more to make than a case does to run


@pytest.mark.parametrize("start", range(0, len(MESSAGES), GROUP_SIZE))
async def test_a_written_case_saves_what_it_should_and_names_it(app, offline_bot, start):
    for number, (text, wanted) in enumerate(MESSAGES[start : start + GROUP_SIZE], 1):
        reply, *_ = await offline_bot.person(str(number)).say(text)
        with app.database.reading() as connection:
            saved = Account(app, connection, number).library.view.entries()
        assert verdict(saved, wanted) == "right", text
        for entry in saved:
            assert any(Localizer(code).label(entry.film) in reply.text for code in ("en", "zh", "zh-TW", "zh-HK")), text


async def test_a_rating_names_the_film_and_can_be_undone(ana, library_of):
    [receipt] = await ana.say("/rate the matrix 4.5")
    assert "The Matrix (1999): 4.5★" in receipt.text
    assert library_of(ana) == {"The Matrix (1999)": 4.5}
    await ana.press(receipt, "Undo")
    assert library_of(ana) == {}


async def test_without_a_score_it_asks_for_stars(ana, library_of):
    [question] = await ana.say("/rate Toy Story 3")
    assert library_of(ana) == {}
    await ana.press(question, "4 ★")
    assert library_of(ana) == {"Toy Story 3 (2010)": 4}


async def test_a_sequels_number_can_be_taken_as_the_score_instead(ana, library_of):
    [question] = await ana.say("/rate Toy Story 3")
    await ana.press(question, "Toy Story (1995) · 3 ★")
    assert library_of(ana) == {"Toy Story (1995)": 3}


async def test_namesakes_with_no_clear_favourite_are_asked_about(ana, library_of):
    [question] = await ana.say("Suspiria 5/5")
    assert {"Suspiria (1977)", "Suspiria (2018)"} <= question.buttons.keys()
    assert library_of(ana) == {}
    [receipt] = await ana.say("Suspiria 1977 5/5")
    assert "Suspiria (1977): 5★" in receipt.text


async def test_another_film_replaces_the_first(ana, library_of):
    [receipt] = await ana.say("/rate Dune 2/5")
    [question] = await ana.press(receipt, "Another film")
    await ana.press(question, "Dune (1984)")
    assert library_of(ana) == {"Dune (1984)": 2}


async def test_an_unknown_film_is_kept_only_when_asked_and_found_again(ana, library_of):
    [question] = await ana.say("/rate My <b>Cat</b> Video 2019 4")
    assert library_of(ana) == {}
    await ana.press(question, "Keep as “My <b>Cat</b> Video (2019)”")
    [receipt] = await ana.say("/rate my <b>cat</b> video 2019 2")
    assert "My <b>Cat</b> Video (2019): 2★ (was 4★)" in receipt.text
    assert library_of(ana) == {"My <b>Cat</b> Video (2019)": 2}


@pytest.mark.parametrize("text", ["/rate", "/rate Heat 11", "/rate Heat -1", "/rate ???", "/rate " + "x" * 300 + " 4"])
async def test_bad_input_says_what_to_type_and_changes_nothing(ana, library_of, text):
    [reply] = await ana.say(text)
    assert any(hint in reply.text for hint in ("such as", "Try 4", "limit", "don't know"))
    assert library_of(ana) == {}


@pytest.mark.parametrize(
    ("follow_up", "saved"),
    [
        ("make it 4", {"Dune (2021)": 4}),
        ("改成三星半", {"Dune (2021)": 3.5}),
        ("no, the 1984 one", {"Dune (1984)": 2}),
        ("no, I meant Alien", {"Alien (1979)": 2}),
        ("seen it", {"Dune (2021)": 2}),
        ("great", {"Dune (2021)": 2}),
        ("see you at 5", {"Dune (2021)": 2}),
        ("undo", {}),
    ],
)
async def test_follow_ups(ana, library_of, follow_up, saved):
    await ana.say("Dune 2 stars")
    await ana.say(follow_up)
    assert library_of(ana) == saved


async def test_a_place_in_the_last_list(ana, library_of):
    [advice] = await ana.say("/recommend")
    await ana.say("the second one, 5")
    [(title, stars)] = library_of(ana).items()
    assert f"2. {title}" in advice.text
    assert stars == 5


async def test_a_reply_to_an_older_card_is_about_that_card(ana, library_of):
    [card] = await ana.say("Fargo")
    await ana.say("Heat 3")
    await ana.say("4.5", reply_to=card)
    assert library_of(ana) == {"Fargo (1996)": 4.5, "Heat (1995)": 3}


async def test_a_score_read_from_words_is_one_tap_to_change(ana, library_of):
    [receipt, _first_list] = await ana.say("loved Inception")
    await ana.press(receipt, "3 ★")
    assert library_of(ana) == {"Inception (2010)": 3}


async def test_a_persons_own_scale(ana, library_of):
    [settings] = await ana.say("/settings")
    await ana.press(settings, "/10")
    await ana.say("Heat 4, Fargo 4 stars")
    assert library_of(ana) == {"Heat (1995)": 2, "Fargo (1996)": 4}


async def test_an_old_undo_button_leaves_a_later_rating_alone(ana, library_of):
    [first] = await ana.say("Heat 3")
    await ana.say("/rate Heat 5")
    await ana.press(first, "Undo")
    assert library_of(ana) == {"Heat (1995)": 5}


@pytest.mark.parametrize(
    "messages",
    [
        ("watched blorptastic yesterday", "4 stars"),
        ("昨天看了某部片", "太难看了"),
        ("thanks, that was great",),
        ("/gender Amy", "5"),
    ],
)
async def test_a_score_is_not_overwritten_once_the_subject_may_have_changed(ana, library_of, messages):
    for text in ("Rocky 2/5", *messages):
        await ana.say(text)
    assert library_of(ana) == {"Rocky (1976)": 2}


async def test_corrections_chain_say_what_they_displace_and_can_be_undone(ana, library_of):
    await ana.say("Jaws 4 stars")
    assert "Taken back: Jaws (1975)" in (await ana.say("oops I meant Alien"))[0].text
    assert "(was 4★)" in (await ana.say("make it 5"))[0].text
    assert library_of(ana) == {"Alien (1979)": 5}
    await ana.say("/undo")
    assert library_of(ana) == {"Jaws (1975)": 4}


async def test_several_films_for_the_watchlist_a_removal_and_a_film_of_ones_own(ana, library_of):
    for text in (
        "add Fargo, Casino and Memento to my watchlist",
        "把异形和教父标记为看过",
        "delete my rating for Casino",
    ):
        await ana.say(text)
    assert "Keep as “My Holiday Video (2023)”" in (await ana.say("My Holiday Video (2023) 4"))[0].buttons
    assert library_of(ana) == {
        "Fargo (1996)": "watchlist",
        "Memento (2000)": "watchlist",
        "Alien (1979)": "seen",
        "The Godfather (1972)": "seen",
    }


async def test_words_about_another_film_leave_the_last_score_alone(ana, library_of):
    for text in ("the perfect score 3/5", "one day 3/5", "二十二 3星"):
        await ana.say("Heat 4")
        [question] = await ana.say(text)
        assert library_of(ana) == {"Heat (1995)": 4}, text
        assert not any("Heat" in label or "盗火线" in label for label in question.buttons)
    await ana.say("Heat 4")
    [reply] = await ana.say("i saw blorptastic too and it was ace")
    assert not any("Heat" in label for label in reply.buttons)
    await ana.say("Heat 4")
    await ana.say("perfect, 5/5")
    assert library_of(ana) == {"Heat (1995)": 5}
