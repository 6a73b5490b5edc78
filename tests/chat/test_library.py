import csv
import gc
import io
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from sqlalchemy import select

from bot.offline.offline_bot import OfflineBot
from db.tables import metadata
from handlers.core.buttons import Action
from handlers.core.i18n import LOCALES
from handlers.core.routing import menus
from handlers.routes import BUTTONS, COMMANDS
from scripts.messages import template
from services import learning
from services.account import Account
from services.registry import LEARNED


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply.attachment.content.decode("utf-8-sig"))))


async def test_ratings_are_paged_in_place_and_editable(ana, starter, library_of):
    films = [film for film in starter.catalogue if film.popularity > 0.3][:12]
    await ana.say("\n".join(f"{film.label()} 4/5" for film in films))
    [first] = await ana.say("/ratings")
    [second] = await ana.press(first, "›")
    assert (second.kind, "Page 2 of 2" in second.text) == ("edit", True)
    [card] = await ana.press(second, "1")
    await ana.press(card, "Remove")
    assert len(library_of(ana)) == 11


async def test_wanting_or_having_seen_a_film_never_erases_its_rating(ana, library_of):
    for text in ("Heat 3.5", "/seen Heat", "/watchlist Heat", "/watchlist Fargo", "/seen Fargo"):
        await ana.say(text)
    assert library_of(ana) == {"Heat (1995)": 3.5, "Fargo (1996)": "seen"}


async def test_an_empty_export_has_its_header(ana):
    [reply] = await ana.say("/export")
    assert reply.attachment.content.decode("utf-8-sig").startswith("Title,Year,Rating,Status,Date,imdbID,movieId")


async def test_an_export_round_trips_and_formulas_stay_text(offline_bot, ana):
    await ana.send_file("mine.csv", b"Title,Year,Rating\n=1+1,2020,4\n'=A1,,3\nHeat,1995,0.5\nUp,2009,5")
    for text in ("/seen Fargo", "/watchlist Oppenheimer"):
        await ana.say(text)
    await ana.press((await ana.say("/recommend"))[0], "Hide 1")
    [exported] = await ana.say("/export")
    assert {"'=1+1", "'=A1"} <= {row["Title"] for row in rows_of(exported)}
    await offline_bot.person("Ben").send_file("matinee.csv", exported.attachment.content)
    [again] = await offline_bot.person("Ben").say("/export")
    assert sorted(map(str, rows_of(again))) == sorted(map(str, rows_of(exported)))


async def test_the_letterboxd_export_holds_watched_films(ana):
    await ana.say("Heat 3.5")
    await ana.say("/watchlist Fargo")
    [reply] = await ana.say("/export letterboxd")
    assert rows_of(reply) == [{"Title": "Heat", "Year": "1995", "Rating": "3.5", "imdbID": "tt0113277"}]


async def test_forget_needs_confirming_and_reaches_every_table_and_model(app, offline_bot, ana, library_of):
    in_group = ana.within("Club")
    await ana.send_file("mine.csv", b"Title,Year,Rating\nA Secret Title,2020,5\nHeat,1995,4")
    await ana.press((await ana.say("/match 40k 8 0.9"))[0], "Actually, I'd say not at all")
    await in_group.say("/join")
    await in_group.vote((await in_group.say("/pick"))[0], 0)
    await offline_bot.person("Ben").say("Fargo 5")
    learning.rebuild(app)
    assert ana.id in app.models.recommender.items.model.members

    [question] = await ana.say("/forget")
    assert len(library_of(ana)) == 2
    await ana.press(question, "Erase everything")
    with app.database.transaction() as connection:
        assert [
            table.name for table in metadata.sorted_tables for row in connection.execute(select(table)) if ana.id in row
        ] == []
    assert not any(b"A Secret Title" in path.read_bytes() for path in app.home.iterdir() if path.is_file())
    assert LEARNED not in app.models.stored
    learning.rebuild(app)
    assert app.models.recommender.items.model.members.tolist() == [offline_bot.person("Ben").id]


async def test_a_title_that_users_typed_never_reaches_a_stranger(app, offline_bot, ana):
    for number in range(4):
        await offline_bot.person(f"Fan{number}").send_file(
            "a.csv", b"Title,Year,Rating\nBrand New Film,2026,5\nAlien,1979,5\nHeat,1995,4"
        )
    await offline_bot.person("Fan0").send_file("a.csv", b"Title,Year,Rating\nMy Wedding Video,2026,5")
    assert learning.is_due(app)
    learning.rebuild(app)
    assert not learning.is_due(app)
    await ana.say("Alien 5, Heat 4")
    [advice], [people] = await ana.say("/recommend"), await ana.say("/similar euclidean")
    assert "Brand New Film" not in advice.text
    assert app.models.titles.resolve("Brand New Film").film is None
    assert len(re.findall(r"Viewer \d{1,3}:", people.text)) == 5


async def test_buttons_survive_a_restart(app, offline_bot, ana, library_of):
    [question] = await ana.say("/rate Heat")
    await (await OfflineBot.open(app, offline_bot.telegram)).person("Ana").press(question, "4 ★")
    assert library_of(ana) == {"Heat (1995)": 4}


async def test_language_follows_the_choice_then_the_writing_then_telegram(offline_bot):
    ana = offline_bot.person("Ana", "zh-hans")
    assert "已保存 盗火线 (1995)" in (await ana.say("Heat 4"))[0].text
    assert "Saved Fargo" in (await ana.say("just watched Fargo, loved it"))[0].text
    await ana.press((await ana.say("/settings"))[0], "中文")
    assert "已保存" in (await ana.say("just watched Alien, loved it"))[0].text


@pytest.mark.parametrize("path", list(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def test_catalogues_are_complete_and_keep_their_placeholders(path):
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    translated = read_po(path.read_bytes().splitlines())
    assert {message.id for message in translated} == {message.id for message in template()}
    for message in filter(lambda message: message.id, translated):
        english, forms = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        assert all(form and fields(form) == fields(english) for form in forms), english


async def test_help_and_menus_list_the_commands_and_every_button_has_a_handler(ana):
    [reply] = await ana.say("/help")
    assert {f"/{command.name}" for command in COMMANDS} - set(reply.text.split()) == {"/help", "/start"}
    private, group = ({one["command"] for one in call.params["commands"]} for call in menus(COMMANDS)[:2])
    assert "export" in private - group
    assert "pick" in group - private
    assert BUTTONS.keys() == set(Action)
    assert "Did you mean /recommend?" in (await ana.say("/recomend"))[0].text


async def test_a_turn_leaves_nothing_to_the_garbage_collector(ana):
    """Otherwise a long-running bot's heap fragments around what waits to be collected."""
    await ana.say("loved Heat")
    gc.freeze()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for text in ("Alien 4", "/recommend", "/ratings"):
            await ana.say(text)
        gc.collect()
        assert [one for one in gc.garbage if isinstance(one, Account)] == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
