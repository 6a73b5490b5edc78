"""What someone who knows films says: remakes, corrections, and questions that the notes cannot answer."""

import pytest


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("I want to see the new Batman movie", {"The Batman (2022)": "watchlist"}),
        ("the Oldboy remake 2/5", {"Oldboy (2013)": 2}),
        ("I liked the old True Grit", {"True Grit (1969)": 4}),
        ("the new True Grit 4", {"True Grit (2010)": 4}),
        ("loved the latest Dune", {}),
        ("I want to see the new Heat", {}),
        ("I wish I'd liked Roma", {}),
        ("I nearly saw Tenet last week", {}),
        ("I watched Ikiru on Christmas Day", {"Ikiru (1952)": "seen"}),
        ("loved mother!", {"mother! (2017)": 4.5}),
        ("I love my mother!", {}),
    ],
)
async def test_only_the_film_that_was_meant_is_saved(ana, library_of, text, saved):
    await ana.say(text)
    assert library_of(ana) == saved


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("who directed the original True Grit?", "True Grit (1969)"),
        ("tell me something about Heat", "Directed by Michael Mann"),
        ("happy ending please", "feel-good"),
        ("Halloween was great", "Your score: 4.5"),
        ("Heidi was great", "Your score: 4.5"),
        ("which Scorsese films haven't I seen?", "Martin Scorsese: films that you have not"),
    ],
)
async def test_it_is_answered(ana, text, expected):
    [reply] = await ana.say(text)
    assert expected in reply.text


async def test_why_explains_a_newcomers_first_list(ana):
    await ana.say("loved Alien")
    [reply] = await ana.say("why?")
    assert reply.text.count("Why ") > 1
    assert "Why Alien (1979)" not in reply.text


@pytest.mark.parametrize(
    ("said", "saved"),
    [
        (["add Ran to my watchlist", "actually no, take it off"], {}),
        (["Alien 4", "Alien 2", "no, remove it"], {"Alien (1979)": 4}),
        (["Alien 4", "who directed Alien?", "take it off my list"], {"Alien (1979)": 4}),
        (["Heat 5", "remove Heat from my watchlist"], {"Heat (1995)": 5}),
        (["add Ran to my watchlist", "take Ran off my list"], {}),
        (["Tenet 2", "sorry I meant Interstellar, not Tenet"], {"Interstellar (2014)": 2}),
        (["Tenet 2", "I meant Interstellar, not Dunkirk"], {"Tenet (2020)": 2}),
    ],
)
async def test_second_thoughts_touch_only_what_was_just_saved(ana, library_of, said, saved):
    for text in said:
        await ana.say(text)
    assert library_of(ana) == saved


async def test_correcting_one_film_of_several_says_that_it_is_still_saved(ana, library_of):
    await ana.say("Tenet 2, Dunkirk 3")
    [reply] = await ana.say("I meant Interstellar, not Tenet")
    assert "Tenet (2020) is still saved" in reply.text
    assert library_of(ana)["Interstellar (2014)"] == 2


@pytest.mark.parametrize(
    "text",
    ["something directed by a woman", "a thriller by a female director", "who shot Heat?", "did Alien win an Oscar?"],
)
async def test_what_the_notes_lack_is_said_plainly(ana, text):
    [reply] = await ana.say(text)
    assert "My notes don't" in reply.text
