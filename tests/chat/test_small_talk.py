"""Requests, tastes and small talk, as the classifier tells them apart."""

import pytest

from data.types.dialogue import Card
from ml.nlu.context import Context
from ml.nlu.intents import Remark
from ml.nlu.understand import understand
from services.dialogue import FOCUS_SECONDS


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("hello there, friend", "Hello!"),
        ("thank you very much", "You're welcome"),
        ("hi, how are you doing today?", "Very well"),
        ("ok see you tomorrow", "Goodbye"),
        ("so are you a robot?", "I'm Matinee"),
        ("what can you do for me?", "I find films"),
        ("you are really useless", "Sorry"),
        ("what's the weather like in Oslo?", "only know about films"),
        ("help", "I find films"),
        ("👍", "Glad"),
        ("太谢谢你了", "不客气"),
        ("你到底是谁", "我是 Matinee"),
        ("你都能做什么呀", "我能找电影"),
    ],
)
async def test_small_talk_gets_a_fitting_answer(ana, text, answer):
    [reply] = await ana.say(text)
    assert answer in reply.text


@pytest.mark.parametrize(
    "text",
    [
        "hey do you know any decent westerns?",
        "Good evening! I'm very fond of westerns",
        "westerns",
        "你好，我平时爱看西部片",
    ],
)
async def test_a_request_or_a_taste_gets_a_list(ana, text):
    [reply] = await ana.say(text)
    assert "\n1. " in reply.text
    assert "western" in reply.text or "西部" in reply.text


@pytest.mark.parametrize("text", ["Loved Heat, what else?", "I like Heat and Casino, anything similar?"])
async def test_an_opinion_with_a_request_saves_and_lists(ana, text):
    receipt, films = await ana.say(text)
    assert "Heat (1995)" in receipt.text
    assert "like Heat (1995)" in films.text


async def test_thanks_and_a_sticker_keep_the_subject(ana):
    await ana.say("Heat 4")
    await ana.say("thanks a lot")
    sticker = {"file_id": "s", "file_unique_id": "s", "type": "regular", "width": 9, "height": 9}
    [reply] = await ana.post(sticker=sticker | {"is_animated": False, "is_video": False})
    assert "only read text" in reply.text
    [receipt] = await ana.say("make it 5")
    assert "Heat (1995): 5★" in receipt.text


async def test_a_film_just_liked_leads_the_wishes_that_it_fits(ana):
    await ana.say("loved Heat")
    [thrillers] = await ana.say("a thriller")
    [musicals] = await ana.say("recommend a musical")
    assert "like Heat" in thrillers.text
    assert "like Heat" not in musicals.text


async def test_a_liking_that_was_undone_leads_nothing(ana):
    await ana.say("loved Heat")
    await ana.say("/undo")
    [films] = await ana.say("what should I watch?")
    assert "like Heat" not in films.text


async def test_tastes_add_up_until_the_conversation_lapses(ana, clock):
    [comedies] = await ana.say("I like comedies")
    [both] = await ana.say("I like westerns too")
    assert "western or comedy" in both.text
    assert both.text.split("\n1. ")[1][:20] != comedies.text.split("\n1. ")[1][:20]
    [continued] = await ana.say("what should I watch?")
    assert "western" in continued.text
    clock.skipped += FOCUS_SECONDS
    [fresh] = await ana.say("what should I watch?")
    assert "western or comedy" not in fresh.text


async def test_what_is_not_understood_gets_buttons_that_work(ana):
    [reply] = await ana.say("zxqv blorf")
    [films] = await ana.press(reply, "Show my list")
    assert "\n1. " in films.text


REMARKS = [
    "cried like a baby",
    "the dog scene was horrible",
    "the soundtrack is a 10 though",
    "she gives it 5 stars",
    "a bit long though",
    "音乐也很顶",
    "就是旁边的人一直玩手机 烦死了",
    "kurt russell is so good in it",
]


async def test_chatting_on_keeps_the_film_and_its_receipt_in_focus(ana, library_of):
    await ana.say("The Thing 1982 4")
    for remark in REMARKS:
        [reply] = await ana.say(remark)
        assert reply.text.startswith(("I hear you", "嗯，明白")), remark
    assert library_of(ana) == {"The Thing (1982)": 4}
    await ana.say("make it 5")
    assert library_of(ana) == {"The Thing (1982)": 5}
    [asked] = await ana.say("what else has he done", reply_to=reply)
    [pressed] = await ana.press(reply, "More by Kurt Russell")
    assert asked.text == pressed.text
    assert asked.text.startswith("Kurt Russell, besides The Thing")


@pytest.mark.parametrize(
    "text",
    [
        "so maybe a comedy",
        "the coen brothers",
        "a bit shorter",
        "any with al pacino?",
        "i like a good twist ending",
        "i hated the zorblax",
        "节奏快一点",
    ],
)
def test_a_wish_or_another_film_is_no_remark(starter, film, text):
    heat = film("Heat")
    assert not isinstance(understand(text, starter.titles, context=Context(Card(films=(heat.id,)), (heat,))), Remark)
