"""Every word of a name is accounted for, and no scored part of a message is dropped in silence."""

import random
from functools import cache

import pytest

from data.types.catalogue import Catalogue
from data.types.entries import Status
from data.types.films import Film
from ml.nlu.language import written_language
from ml.titles.index import TitleIndex
from tests.absent_titles import FORMS, mentions_of, rated_unasked, remove_films

SHORT_TITLES = {
    "The Road": "末日危途", "Up": "飞屋环游记", "Close": "亲密", "The Hunger Games": "饥饿游戏", "X": "X",
    "King of Comedy": "喜剧之王", "Thor": "雷神", "Toy Story": "玩具总动员", "Pegasus": "飞驰人生",
    "Monster Hunt": "捉妖记", "Alien": "异形", "Heat": "盗火线", "Hotel": "酒店", "Body": "体", "Yes": "是",
}  # fmt: skip


@pytest.fixture(scope="module")
def few():
    films = (
        Film(number, title, 2000, local_titles=(("zh", chinese),), popularity=0.2)
        for number, (title, chinese) in enumerate(SHORT_TITLES.items())
    )
    return TitleIndex(Catalogue(films))


@pytest.fixture(scope="module")
def incomplete(starter):
    """One index for both languages, and for each the names of films that it lacks."""
    rest, names = starter.catalogue, {}
    for language in FORMS:
        rest, names[language] = remove_films(rest, language, 1000, seed=1)
    titles = TitleIndex(rest)
    titles.resolve, titles.exactly = cache(titles.resolve), cache(titles.exactly)  # each name comes in many forms
    titles._suggestions = lambda _key: ()  # look-alikes to offer, which are half the work and never rated
    return titles, names


@pytest.fixture(params=FORMS)
def absent(request, incomplete):
    titles, names = incomplete
    return request.param, titles, names[request.param]


def test_a_film_that_the_catalogue_lacks_seldom_rates_another(absent):
    language, titles, names = absent
    messages = [form.format(name) for form in FORMS[language] for name in names]
    wrong = [text for text in messages if rated_unasked(text, titles)]
    assert len(wrong) <= 0.005 * len(messages), wrong


def test_each_scored_part_of_a_list_is_answered(absent):
    language, titles, names = absent
    rng = random.Random(1)
    known = ["Alien", "Fargo", "Jaws"] if language == "en" else ["教父", "阿凡达", "盗梦空间"]
    for _ in range(200):
        items = [rng.choice(known), *rng.sample(names, 2)]
        rng.shuffle(items)
        scores, unit = rng.sample(range(1, 6), 3), rng.choice(["", "/5"])
        text = rng.choice([", ", "\n"]).join(f"{item} {score}{unit}" for item, score in zip(items, scores, strict=True))
        assert len(mentions_of(text, titles)) >= len(items), text


@pytest.mark.parametrize("form", ["{} 4/5", "{} 4", "/rate {} 4", "I watched {} last night, 4/5", "{} 4星"])
@pytest.mark.parametrize(
    "name",
    [
        "Thunder Road", "thunder road", "Lock Up", "close-up", "The Hungover Games", "paddington", "嫌疑人X的献身",
        "新喜剧之王", "雷神2：黑暗世界", "万里归途", "三体", "极乐空间", "紙之月", "10年计划",
    ],
)  # fmt: skip
def test_an_unknown_title_is_offered_exactly_as_typed(few, name, form):
    [mention] = mentions_of(form.format(name), few)
    assert (mention.typed, mention.film, mention.stars) == (name, None, 4)


@pytest.mark.parametrize(
    ("text", "name", "status"),
    [
        ("I want to watch Toy Story 5", "Toy Story 5", Status.WATCHLIST),
        ("想看飞驰人生3", "飞驰人生3", Status.WATCHLIST),
        ("刚看了捉妖记2", "捉妖记2", Status.SEEN),
    ],
)
def test_a_sequels_number_is_no_score(few, text, name, status):
    [mention] = mentions_of(text, few)
    assert (mention.typed, mention.film, mention.status, mention.stars) == (name, None, status, None)


@pytest.mark.parametrize("text", ["五星级酒店真不错", "这家酒店真不错", "酒店不错", "Yes", "yes that was great"])
def test_an_everyday_word_is_not_rated(few, text):
    assert rated_unasked(text, few) == []


@pytest.mark.parametrize("text", ["alien vs. thor 4/5", "who let the alien 4/5", "thor, thor 4/5"])
def test_a_title_inside_a_phrase_is_asked_about(few, text):
    assert rated_unasked(text, few) == []


def test_a_typo_is_forgiven_only_where_it_is_no_word(few):
    assert few.resolve("the hunger gmaes").film.title == "The Hunger Games"
    assert few.resolve("the huger gams").film is None
    assert few.resolve("monster hut").film is None


@pytest.mark.parametrize(
    ("text", "language"), [("Saw 4.5", None), ("What About Bob? 4", None), ("I Am Legend", None), ("saw Heat, 4", "en")]
)
def test_a_titles_words_do_not_show_the_writers_language(starter, text, language):
    assert written_language(text, starter.titles) == language


async def test_an_unanswered_question_does_not_take_the_next_titles_score(ana, library_of):
    await ana.say("纸之月亮 4星")
    [question] = await ana.say("10年计划 2星")
    assert "10年计划" in question.text
    assert library_of(ana) == {}


@pytest.mark.parametrize("title", ["12 Angry Men", "28 Days Later", "3 Idiots", "1917", "2001: A Space Odyssey"])
def test_a_verb_that_is_also_a_title_is_not_scored_by_the_next_title(starter, title):
    [mention] = mentions_of(f"saw {title}", starter.titles)
    assert (mention.film or mention.choices[0]).title == title
    assert mention.stars is None
