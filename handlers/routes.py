"""The route table: every command, button and other update, in one place. Routing, the menus and /help all read this."""

from collections.abc import Callable
from functools import partial

from data.types.messages import Text
from data.types.timers import TimerKind
from handlers import settings, welcome
from handlers.classic import cluster, dating, gender, ratings_file, tokenize, topic, tribes
from handlers.core.buttons import Action
from handlers.core.request import Request
from handlers.core.routing import ChatType, Command, Prepared, Route, Section
from handlers.core.turn import Handler, Preparation, Turn
from handlers.films import (
    browsing,
    choices,
    diary,
    following,
    inline,
    people,
    quiz,
    rating,
    recommending,
    stats,
    talk,
    uploads,
)
from handlers.groups import (
    closing,
    comparing,
    group_quiz,
    history,
    membership,
    night,
    shared_cards,
    steering,
    suggesting,
    textbook,
)


def _help(turn: Turn) -> None:
    welcome.show_help(turn, SECTIONS)


def _match(turn: Preparation) -> Handler:
    return comparing.match_friend if comparing.names_a_friend(turn) else dating.match(turn)


_IMPORT = Prepared(uploads.receive, download=uploads.document)

SECTIONS = (
    Section(
        Text("Films"),
        (
            Command(
                "recommend",
                recommending.recommend,
                Text("Films for you; add a wish, such as 90s comedy"),
                group_route=textbook.recommend,
                file_route=Prepared(ratings_file.recommend, download=ratings_file.document),
            ),
            Command("rate", rating.rate, Text("Rate a film: /rate The Matrix 4.5")),
            Command("quiz", quiz.begin, Text("Rate quickly, one tap a film"), group_route=group_quiz.next_card),
            Command(
                "similar",
                browsing.similar,
                Text("People with your taste, or films like a title"),
                group_route=Prepared(comparing.similar),
                file_route=Prepared(ratings_file.similar, download=ratings_file.document),
            ),
        ),
    ),
    Section(
        Text("Film night"),
        (
            Command(
                "pick",
                closing.pick,
                Text("A poll of films that suit everyone; add a wish or titles"),
                ChatType.GROUP,
                needs_sender=False,
            ),
            Command("suggest", suggesting.suggest, Text("Films for the next poll; add a title"), ChatType.GROUP),
            Command("join", membership.join, Text("Share your taste with this group"), ChatType.GROUP),
            Command("leave", membership.leave, Text("Stop sharing it"), ChatType.GROUP),
            Command("sitout", membership.sit_out, Text("Sit tonight out, or come back"), ChatType.GROUP),
            Command("rewatch", membership.rewatch, Text("Allow films that you have seen"), ChatType.GROUP),
            Command(
                "history", history.history, Text("Past evenings and their scores"), ChatType.GROUP, needs_sender=False
            ),
            Command(
                "timezone",
                closing.time_zone,
                Text("The group's time zone, for “close at 9pm”"),
                ChatType.GROUP,
                needs_sender=False,
            ),
        ),
    ),
    Section(
        Text("Your library"),
        (
            Command("ratings", browsing.ratings, Text("See and change your ratings")),
            Command("seen", browsing.seen, Text("Films seen without a score; add a title")),
            Command("watchlist", browsing.watchlist, Text("Films for later; add a title")),
            Command("diary", diary.show, Text("What you watched, day by day; add a year")),
            Command("undo", rating.undo, Text("Take back your last change")),
            Command(
                "stats",
                Prepared(stats.stats),
                Text("A picture of your taste, or the group's; add a year for your review"),
                needs_sender=False,
            ),
            Command("import", _IMPORT, Text("Bring your history from another site"), ChatType.PRIVATE),
            Command(
                "link",
                Prepared(following.link),
                Text("Follow your Letterboxd diary; add your username"),
                ChatType.PRIVATE,
            ),
            Command("unlink", following.unlink, Text("Stop following it"), ChatType.PRIVATE),
            Command("export", Prepared(settings.export), Text("Everything of yours, as CSV"), ChatType.PRIVATE),
            Command("settings", settings.settings, Text("Language and scale")),
            Command("forget", settings.ask_to_forget, Text("Erase everything about you"), ChatType.PRIVATE),
        ),
    ),
    Section(
        Text("Classic methods"),
        (
            Command(
                "tokenize", Prepared(tokenize.tokenize), Text("Words, stems and TF-IDF of a text"), needs_sender=False
            ),
            Command("topic", Prepared(topic.topic), Text("What a text is about"), needs_sender=False),
            Command("gender", Prepared(gender.gender), Text("How a given name is used"), needs_sender=False),
            Command(
                "match",
                Prepared(_match, download=dating.document),
                Text("The dating kNN, or your taste against a friend's"),
            ),
            Command("tribes", Prepared(tribes.tribes), Text("People clustered by taste"), needs_sender=False),
            Command(
                "cluster",
                Prepared(cluster.cluster, download=cluster.document),
                Text("K-means and DBSCAN on your numbers"),
                needs_sender=False,
            ),
        ),
    ),
)

COMMANDS = (
    *(command for section in SECTIONS for command in section.commands),
    Command("help", _help, Text("All commands"), needs_sender=False),
    Command("start", welcome.start, Text("What I can do"), needs_sender=False),
)

# A button's handler takes the turn, and the button's numbers.
BUTTONS: dict[Action, Route] = {
    Action.CHOOSE: choices.choose,
    Action.CHOOSE_BESIDE: choices.choose_beside,
    Action.OTHER_FILM: rating.other_film,
    Action.UNDO: rating.undo,
    Action.CANCEL: rating.cancel,
    Action.MARK: recommending.mark,
    Action.UNMARK: recommending.unmark,
    Action.MORE: recommending.more,
    Action.RECOMMEND: recommending.first_list,
    Action.START_OVER: recommending.start_over,
    Action.BY_GENRE: recommending.by_genre,
    Action.BY_DIRECTOR: recommending.by_director,
    Action.CREDITED: people.credited,
    Action.WHY: recommending.why,
    Action.NEIGHBOURS: recommending.show_neighbours,
    Action.BEGIN_QUIZ: quiz.begin,
    Action.QUIZ: quiz.answer,
    Action.PAGE: browsing.page,
    Action.CLEAR_WATCHLIST: browsing.clear_watchlist,
    Action.DIARY: diary.page,
    Action.VIEWING: diary.open_viewing,
    Action.MOVE_VIEWING: diary.move_viewing,
    Action.LANGUAGE: settings.set_language,
    Action.SCALE: settings.set_scale,
    Action.ALLOW_AGAIN: settings.allow_again,
    Action.LEAVE_GROUP: settings.leave_group,
    Action.FORGET: settings.forget,
    Action.HELP: _help,
    Action.IMPORT_ANSWER: Prepared(uploads.answer, download=uploads.document),
    Action.IMPORT_HINTS: Prepared(uploads.answer_with_hints, download=uploads.document),
    Action.IMPORT_PROFILE: Prepared(uploads.answer_for_profile, download=uploads.document),
    Action.IMPORT_UNMATCHED: Prepared(uploads.unmatched),
    Action.TOKENS: Prepared(tokenize.switch),
    Action.TOPIC: Prepared(topic.switch),
    Action.GENDER: Prepared(gender.switch),
    Action.MATCH: Prepared(dating.judge, download=dating.document),
    Action.MATCH_TEST: Prepared(dating.hold_out, download=dating.document),
    Action.MATCH_TEACH: dating.teach,
    Action.CLUSTER: Prepared(cluster.switch, download=cluster.document),
    Action.CLUSTER_ROWS: Prepared(cluster.every_row, download=cluster.document),
    Action.TRIBES: Prepared(tribes.show),
    Action.RATINGS_FILE: Prepared(ratings_file.switch, download=ratings_file.document),
    Action.AMONG_MEMBERS: textbook.show,
    Action.JOIN: membership.join,
    Action.SIT_OUT: membership.sit_out,
    Action.REWATCH: membership.rewatch,
    Action.PICK: closing.pick,
    Action.PUT_FORWARD: steering.put_forward,
    Action.SEEN_OPTION: steering.seen,
    Action.VETO: steering.veto,
    Action.DROP_WISHES: steering.drop_wishes,
    Action.SUGGEST: suggesting.choose,
    Action.UNSUGGEST: suggesting.remove,
    Action.CLOSE_VOTE: night.close,
    Action.CLOSE_IN: closing.close_in,
    Action.WATCHED: night.watched,
    Action.RATE_NIGHT: night.rate,
    Action.RATE_SHARED: shared_cards.rate_shared,
    Action.GROUP_QUIZ: group_quiz.next_card,
    Action.GROUP_QUIZ_RATE: group_quiz.answer,
}

# For a message that is not a command, the first route that matches.
MESSAGES: tuple[tuple[Callable[[Request], object], Route], ...] = (
    (lambda request: request.message and request.message.document, _IMPORT),
    (closing.is_asked_for, closing.answer),
    (history.is_asked_for, history.answer),
    (steering.is_reply_to_poll, closing.reply),
    (dating.may_be_an_answer, Prepared(partial(dating.take_answer, otherwise=talk.listen))),
    (lambda _: True, talk.listen),
)

# An edit to a message with one of these routes replaces what the message saved.
EDITABLE: tuple[Route, ...] = (talk.listen, rating.rate, browsing.seen, browsing.watchlist)
EDITED = rating.edited

TIMERS: dict[TimerKind, Route] = {
    TimerKind.DIARY_CHECK: Prepared(following.check),
    TimerKind.VOTE_DEADLINE: closing.deadline_reached,
    TimerKind.VOTES_SETTLED: closing.votes_settled,
}

# By the field of the message, or of the update, that is set.
SERVICE_MESSAGES: dict[str, Route] = {
    "migrate_to_chat_id": membership.migrated,
    "migrate_from_chat_id": membership.migrated,
    "left_chat_member": membership.member_left,
}
OTHER_UPDATES: dict[str, Route] = {
    "inline_query": inline.search,
    "poll_answer": closing.vote,
    "my_chat_member": membership.membership_changed,
    "chat_member": membership.membership_changed,
}
