"""Inline mode: finding a film from any chat, and sharing a card that others can rate."""

from html import unescape
from typing import Any

from data.films import Film
from data.library import Entry
from handlers.buttons import Action, Choice, button
from handlers.replies import View
from handlers.turn import Turn
from handlers.views.films import facts, genres, link_out, standing, star_rows
from handlers.voice import Voice, lines
from ml.recommend.results import Prediction

PAGE, PAGES = 20, 5


def search(turn: Turn) -> None:
    if not (query := turn.update.inline_query):
        return
    voice, knowledge, profile = turn.voice, turn.knowledge, turn.library.profile()
    page = min(int(query.offset[:3]), PAGES) if query.offset.isdecimal() else 0
    found = knowledge.titles.complete(query.query, (page + 1) * PAGE + 1)
    films = found[page * PAGE : (page + 1) * PAGE]
    guesses = (
        knowledge.recommender.predict(profile, [film.id for film in films]) if profile.ratings else [None] * len(films)
    )
    answer = {
        "inline_query_id": query.id,
        "results": [
            _result(voice, film, turn.library.entry(film.id), guess) for film, guess in zip(films, guesses, strict=True)
        ],
        "next_offset": str(page + 1) if len(found) > (page + 1) * PAGE and page + 1 < PAGES else "",
        "is_personal": True,  # or Telegram would show one person's scores to the next
        "cache_time": 5,
    }
    turn.call("answerInlineQuery", answer)


def _result(voice: Voice, film: Film, entry: Entry | None, guess: Prediction | None) -> dict[str, Any]:
    mine = standing(voice, entry) if entry else guess and voice.plain("{stars}★ for you", stars=f"{guess.stars:.1f}")
    given = voice.t("I gave it {stars}★. And you?", stars=f"{entry.stars:g}") if entry and entry.stars else None
    stars = star_rows(lambda label, halves: button(label, Action.RATE_SHARED, film.id, halves))[0]
    card = View(
        lines(voice.film(film), facts(voice, film), given, link_out(voice, film)),
        [stars, [button(voice.plain("Want to see"), Action.RATE_SHARED, film.id, Choice.WATCHLIST)]],
    )
    return {
        "type": "article",
        "id": str(film.id),
        "title": voice.label(film),
        "description": " · ".join(filter(None, [mine, unescape(genres(voice, film.genres[:3]))])),
        "input_message_content": {
            "message_text": str(card.text),
            "parse_mode": "HTML",
            "link_preview_options": {"is_disabled": True},
        },
        "reply_markup": card.keyboard(None),
    }
