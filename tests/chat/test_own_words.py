"""Opinions and wishes in words that the word lists do not have."""

import pytest


@pytest.mark.parametrize(
    ("text", "label", "is_liked"),
    [
        ("Fargo is a total gem of a picture, the Coens at their peak", "Fargo (1996)", True),
        ("Superbad is comedy gold, we quote it constantly", "Superbad (2007)", True),
        ("Armageddon had me checking my phone the entire time", "Armageddon (1998)", False),
        ("盗梦空间看得我直拍大腿，太过瘾了", "Inception (2010)", True),
    ],
)
async def test_an_unlisted_verdict_is_saved(ana, library_of, text, label, is_liked):
    await ana.say(text)
    [(saved, stars)] = library_of(ana).items()
    assert (saved, stars > 3) == (label, is_liked)


async def test_an_unlisted_reaction_to_a_card_is_only_offered(ana, library_of):
    await ana.say("Fargo")
    [question] = await ana.say("had me grinning like an idiot the whole way")
    assert library_of(ana) == {}
    await ana.press(question, "Fargo (1996)")
    assert library_of(ana)["Fargo (1996)"] >= 4


async def test_a_film_that_the_catalogue_lacks_is_offered_after_praise_but_a_person_is_not(ana):
    [offer] = await ana.say("I really enjoyed Blorptastic")
    assert "Keep as “Blorptastic”" in offer.buttons
    [advice] = await ana.say("I always liked Scorsese")
    assert "by Martin Scorsese" in advice.text


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("a crew plans to crack the safe of a casino", "heist"),
        ("corpses shuffle around biting the survivors", "zombies"),
        ("想看一帮人策划去偷金库的", "劫案"),
    ],
)
async def test_a_description_finds_its_theme(ana, text, understood):
    [advice] = await ana.say(text)
    assert understood in advice.text.partition("\n1. ")[0]


@pytest.mark.parametrize("text", ["my boss shouted at me today", "what is the capital of Peru", "我明天要去看牙医"])
async def test_daily_life_has_no_theme(ana, text):
    [reply] = await ana.say(text)
    assert "1. " not in reply.text


async def test_a_favourite_director_takes_two_liked_films(ana):
    await ana.say("Alien 5, Heat 5")
    assert "can't tell yet" in (await ana.say("who is my favourite director?"))[0].text
    await ana.say("Blade Runner 4, Collateral 1")
    assert "Your favourite director: Ridley Scott · 2 films" in (await ana.say("who's my favorite director"))[0].text
