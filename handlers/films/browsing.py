"""/ratings, /seen, /watchlist and /similar."""

import math
from dataclasses import replace

from markupsafe import Markup

from data.types.dialogue import Card, Choice
from data.types.entries import Status
from handlers.core.buttons import Action, button, in_rows, ticked
from handlers.core.html import join, lines, tag
from handlers.core.i18n import Localizer
from handlers.core.replies import View
from handlers.core.request import ExpiredButton
from handlers.core.turn import Turn
from handlers.films import rating, recommending
from ml.recommend.results import Method
from services import understanding

PAGE = 10
_STATUSES = list(Status)


def ratings(turn: Turn) -> None:
    if turn.argument:
        rating.resolve_or_ask(turn, understanding.title_in(turn.account, turn.argument), Choice.CARD)
    else:
        page(turn, _STATUSES.index(Status.RATED), 0, False)


def seen(turn: Turn) -> None:
    _add_or_list(turn, Status.SEEN)


def watchlist(turn: Turn) -> None:
    _add_or_list(turn, Status.WATCHLIST)


def offer_to_clear(turn: Turn) -> None:
    localizer = turn.localizer
    if not (count := turn.library.view.count(Status.WATCHLIST)):
        turn.reply(localizer.t("Your watchlist is empty already."))
        return
    keys = [
        button(localizer.plain("Clear it"), Action.CLEAR_WATCHLIST),
        button(localizer.plain("Cancel"), Action.CANCEL),
    ]
    films = localizer.tn("{n} film", "{n} films", count)
    turn.reply(View(localizer.t("Clear your watchlist? It holds {films}.", films=films), [keys]))


def clear_watchlist(turn: Turn) -> None:
    localizer, change = turn.localizer, turn.library.clear_watchlist()
    undo = [button(localizer.plain("Undo"), Action.UNDO, change.id)] if change.id else []
    turn.edit_or_reply(View(localizer.t("Your watchlist is now empty."), [undo]))


def similar(turn: Turn) -> None:
    method = recommending.method_named(turn.argument)
    if turn.argument and not method:
        rating.resolve_or_ask(turn, understanding.title_in(turn.account, turn.argument), Choice.ALIKE)
    else:
        recommending.show_neighbours(turn, euclidean=method is Method.EUCLIDEAN)


def page(turn: Turn, tab: int, number: int, best_first: bool) -> None:
    if not 0 <= tab < len(_STATUSES):
        raise ExpiredButton
    localizer, status = turn.localizer, _STATUSES[tab]
    count = turn.library.view.count(status)
    pages = max(1, math.ceil(count / PAGE))
    number %= pages
    shown = turn.library.view.entries(status, best_first=best_first, part=slice(number * PAGE, (number + 1) * PAGE))
    card = Card(films=tuple(entry.film.id for entry in shown))
    text = lines(
        join(" · ", [tag("b", _tab_name(localizer, status)), f"{count:,}"]),
        *(
            join(" ", [f"{place}.", localizer.label(entry.film), localizer.stars(entry.stars) if entry.stars else None])
            for place, entry in enumerate(shown, 1)
        ),
        "",
        localizer.t("Page {page} of {pages}. Tap a number to change it.", page=number + 1, pages=pages)
        if shown
        else _how_to_fill(localizer, status),
    )
    edits = [button(str(n), Action.CHOOSE_BESIDE, entry.film.id, Choice.CARD) for n, entry in enumerate(shown, 1)]
    steps = [("‹", number - 1), ("›", number + 1)] if pages > 1 else []
    moves = [button(arrow, Action.PAGE, tab, target, best_first) for arrow, target in steps]
    if status is Status.RATED and count > 1:
        order = localizer.plain("Newest first") if best_first else localizer.plain("Best first")
        moves.append(button(order, Action.PAGE, tab, 0, not best_first))
    tabs = [
        button(ticked(_tab_name(localizer, other), other is status), Action.PAGE, index, 0, 0)
        for index, other in enumerate(_STATUSES)
    ]
    turn.edit_or_reply(View(text, [*in_rows(edits, 5), moves, tabs], card=card))


def _add_or_list(turn: Turn, status: Status) -> None:
    if turn.argument:
        turn.detect_language(turn.argument)
        mentions = understanding.titles_in(turn.account, turn.argument)
        rating.record(turn, [replace(mention, status=status) for mention in mentions])
    else:
        page(turn, _STATUSES.index(status), 0, False)


def _tab_name(localizer: Localizer, status: Status) -> str:
    names = [
        localizer.plain("Ratings"),
        localizer.plain("Seen"),
        localizer.plain("Watchlist"),
        localizer.plain("Hidden"),
    ]
    return names[_STATUSES.index(status)]


def _how_to_fill(localizer: Localizer, status: Status) -> Markup:
    if status is Status.RATED:
        return localizer.t("Nothing yet. Try /quiz, or: /rate The Matrix 4.5")
    if status is Status.SEEN:
        return localizer.t("Nothing yet. To mark a film as seen without a score: /seen Alien")
    if status is Status.WATCHLIST:
        return localizer.t("Nothing yet. To save a film for later: /watchlist Alien")
    return localizer.t("Nothing yet. Films that you hide from a list end up here.")
