"""/ratings, /seen, /watchlist and /similar."""

from dataclasses import replace

from data.library import Status
from handlers import advice, rating, taste
from handlers.buttons import Action, Choice, button, in_rows, ticked
from handlers.focus import Focus, set_focus
from handlers.replies import View
from handlers.turn import Stale, Turn
from handlers.voice import Html, Voice, join, lines, tag
from ml.recommend.results import Method
from ml.talk.arguments import read_title, read_titles

PAGE = 10
_STATUSES = list(Status)


def ratings(turn: Turn) -> None:
    if turn.argument:
        rating.settle(turn, read_title(turn.argument, turn.knowledge.titles), Choice.CARD)
    else:
        page(turn, _STATUSES.index(Status.RATED), 0, 0)


def seen(turn: Turn) -> None:
    _add_or_list(turn, Status.SEEN)


def watchlist(turn: Turn) -> None:
    _add_or_list(turn, Status.WATCHLIST)


def similar(turn: Turn) -> None:
    method = advice.METHOD_WORDS.get(turn.argument.lower())
    if turn.argument and not method:
        rating.settle(turn, read_title(turn.argument, turn.knowledge.titles), Choice.ALIKE)
    elif turn.in_group:
        taste.rank_members(turn, method or Method.PEARSON)
    else:
        advice.show_neighbours(turn, method is Method.EUCLIDEAN)


def page(turn: Turn, shelf: int, number: int, best_first: int) -> None:
    if not 0 <= shelf < len(_STATUSES):
        raise Stale
    voice, status = turn.voice, _STATUSES[shelf]
    entries = turn.library.entries(status)
    if best_first:
        entries.sort(key=lambda entry: -(entry.stars or 0))
    pages = max(1, -(-len(entries) // PAGE))
    number %= pages
    shown = entries[number * PAGE : (number + 1) * PAGE]
    set_focus(turn, Focus([entry.film.id for entry in shown]) if shown else None)
    text = lines(
        join(" · ", [tag("b", _shelf_name(voice, status)), f"{len(entries):,}"]),
        *(
            join(" ", [f"{place}.", voice.label(entry.film), voice.stars(entry.stars) if entry.stars else None])
            for place, entry in enumerate(shown, 1)
        ),
        "",
        voice.t("Page {page} of {pages}. Tap a number to change it.", page=number + 1, pages=pages)
        if shown
        else _how_to_fill(voice, status),
    )
    edits = [button(str(n), Action.CHOOSE_BESIDE, entry.film.id, Choice.CARD) for n, entry in enumerate(shown, 1)]
    steps = [("‹", number - 1), ("›", number + 1)] if pages > 1 else []
    moves = [button(arrow, Action.PAGE, shelf, target, best_first) for arrow, target in steps]
    if status is Status.RATED and len(entries) > 1:
        order = voice.plain("Newest first") if best_first else voice.plain("Best first")
        moves.append(button(order, Action.PAGE, shelf, 0, not best_first))
    shelves = [
        button(ticked(_shelf_name(voice, other), other is status), Action.PAGE, index, 0, 0)
        for index, other in enumerate(_STATUSES)
    ]
    turn.show(View(text, [*in_rows(edits, 5), moves, shelves]))


def _add_or_list(turn: Turn, status: Status) -> None:
    if turn.argument:
        turn.hear(turn.argument)
        mentions = read_titles(turn.argument, turn.knowledge.titles)
        rating.record(turn, [replace(mention, status=status) for mention in mentions])
    else:
        page(turn, _STATUSES.index(status), 0, 0)


def _shelf_name(voice: Voice, status: Status) -> str:
    names = [voice.plain("Ratings"), voice.plain("Seen"), voice.plain("Watchlist"), voice.plain("Hidden")]
    return names[_STATUSES.index(status)]


def _how_to_fill(voice: Voice, status: Status) -> Html:
    if status is Status.RATED:
        return voice.t("Nothing yet. Try /quiz, or: /rate The Matrix 4.5")
    if status is Status.SEEN:
        return voice.t("Nothing yet. To mark a film as seen without a score: /seen Alien")
    if status is Status.WATCHLIST:
        return voice.t("Nothing yet. To save a film for later: /watchlist Alien")
    return voice.t("Nothing yet. Films that you hide from a list end up here.")
