"""/pick, and everything that replaces its poll: a wish, a film put forward, a veto, "seen it"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from data.types.dialogue import Card
from data.types.entries import Entry, Status
from data.types.errors import UserError
from data.types.films import Film
from data.types.groups import Night, NightState
from data.types.query import ANYTHING
from handlers.core.buttons import Action, CallbackData
from handlers.core.calls import Call
from handlers.core.html import lines
from handlers.core.i18n import Localizer, best_language
from handlers.core.replies import View
from handlers.core.request import ExpiredButton, Request
from handlers.core.turn import Turn
from handlers.films import list_commands, talk
from handlers.groups.membership import group_of, joined
from handlers.groups.night import ClosedVote, night_of
from handlers.groups.suggesting import ask_about_unclear, listed_film
from handlers.views import polls as views
from handlers.views.group_buttons import join_button, quiz_button
from handlers.views.queries import described, query_lines
from ml.nlu.intents import (
    Intent,
    ListAct,
    ListCommand,
    Mention,
    MoreFilms,
    Question,
    RateIntent,
    RecommendIntent,
    SmallTalk,
)
from services import nights, polls, preferences, understanding
from services.groups import Group
from services.polls import Draft, Poll

GONE_WIDTH = 45
_NAMING_A_NIGHT = (Action.CLOSE_VOTE, Action.VETO)  # the poll has one, and the message beside it the other


def pick(turn: Turn) -> None:
    group = group_of(turn)
    if not _is_anyone_in(turn, group):
        return
    night = polls.tonight(group)
    if mentions := understanding.titles_unless_wish(turn.account, turn.argument):
        _put_titles_forward(turn, group, night, mentions)
        return
    said = understanding.query_in(turn.account, turn.argument)
    is_repeated = night and said.query == night.wish and not (said.shifts or said.unknown or said.lasting)
    _wish(turn, group, night, RecommendIntent(ANYTHING) if is_repeated else said)  # asking again brings other films


def night_replied_to(request: Request) -> int | None:
    earlier = request.replied_to if request.in_group else None
    if not earlier or earlier.from_user != request.me:
        return None
    rows = earlier.reply_markup.inline_keyboard if earlier.reply_markup else ()
    carried = (CallbackData.parse(key.callback_data) for row in rows for key in row)
    return next((data.numbers[0] for data in carried if data and data.action in _NAMING_A_NIGHT and data.numbers), None)


def is_reply_to_poll(request: Request) -> bool:
    earlier = request.replied_to
    return bool(night_replied_to(request) or (earlier and earlier.poll and earlier.from_user == request.me))


def reply(turn: Turn) -> None:
    """A reply to a poll, or to the message beside it. Whatever does not steer is answered as it is anywhere."""
    if not turn.in_group or not (shown := _replied_to(turn, group := group_of(turn))):
        return talk.listen(turn)
    turn.detect_language(turn.argument)
    match intent := understanding.intent_of(turn.account, turn.argument):
        case ListCommand(act=ListAct.START_OVER):
            drop_wishes(turn, shown.id)
        case ListCommand(act=ListAct.SEEN | ListAct.HIDE | ListAct.REFUSE) as said if said.places or said.is_all:
            _take_out(turn, group, shown, _pointed_at(turn, shown, said), is_seen=said.act is ListAct.SEEN)
        case ListCommand(act=ListAct.LIKE | ListAct.UNLIKE) as said if said.places:
            films = tuple(film.id for film in _pointed_at(turn, shown, said))
            wish = understanding.query_in(turn.account, said.rest)
            query = replace(wish.query, like=films) if said.act is ListAct.LIKE else replace(wish.query, unlike=films)
            _wish(turn, group, _open(group, shown), replace(wish, query=query))
        case RateIntent():
            _save_and_replace(turn, group, shown)
        case MoreFilms():
            _wish(turn, group, _open(group, shown), RecommendIntent(ANYTHING))
        case _ if nights.latest(group, shown) == polls.tonight(group) and (mentions := _titles_in_reply(turn, intent)):
            _put_titles_forward(turn, group, _open(group, shown), mentions)
        case RecommendIntent() as wish:
            _wish(turn, group, _open(group, shown), wish)
        case Question() if wish_too := _wish_spelt_like_a_title(turn, intent):
            _wish(turn, group, _open(group, shown), wish_too)
        case _:
            talk.listen(turn)
    return None


def put_forward(turn: Turn, film_id: int) -> None:
    """The answer to "which film?"."""
    group = group_of(turn)
    if _is_anyone_in(turn, group):
        night = polls.tonight(group)
        _post(turn, group, night, polls.for_films(group, night, [listed_film(turn, film_id)]))


def seen(turn: Turn, night_id: int, film_id: int) -> None:
    group = group_of(turn)
    _take_out(turn, group, night_of(group, night_id), [turn.film(film_id)], is_seen=True)


def veto(turn: Turn, night_id: int, film_id: int) -> None:
    group = group_of(turn)
    _take_out(turn, group, night_of(group, night_id), [turn.film(film_id)], is_seen=False)


def drop_wishes(turn: Turn, night_id: int) -> None:
    group = group_of(turn)
    night = _open(group, night_of(group, night_id))
    if night.wish == ANYTHING:
        raise UserError("Tonight's poll has no wishes to drop.")
    _post(turn, group, night, polls.without_wishes(group, night))


def _wish_spelt_like_a_title(turn: Turn, said: Question) -> RecommendIntent | None:
    """Under a poll, "zombies" asks for a kind of film, not about the film of that name."""
    wish = understanding.query_in(turn.account, turn.argument)
    is_whole = said.mention.typed.casefold() == turn.argument.casefold()
    return wish if is_whole and wish.query.terms and not wish.unknown else None


def _titles_in_reply(turn: Turn, intent: Intent | None) -> Sequence[Mention]:
    """Friends chat under a poll, and many a remark is also the name of some film."""
    if isinstance(intent, SmallTalk):
        return ()
    mentions = understanding.titles_unless_wish(turn.account, turn.argument)
    is_remark = turn.argument.islower() and len(mentions) == 1 and not isinstance(intent, Question)
    return mentions if any(one.film for one in mentions) and not is_remark else ()


def _put_titles_forward(turn: Turn, group: Group, night: Night | None, mentions: Sequence[Mention]) -> None:
    if films := [mention.film for mention in mentions if mention.film]:
        _post(turn, group, night, polls.for_films(group, night, films))
    ask_about_unclear(turn, mentions, Action.PUT_FORWARD)


def _wish(turn: Turn, group: Group, night: Night | None, said: RecommendIntent) -> None:
    localizer = turn.localizer
    if night and said.is_empty and said.unknown:
        turn.reply(lines(*query_lines(localizer, ANYTHING, (), said.unknown), localizer.t("The poll stands.")))
        return
    _post(turn, group, night, polls.for_wish(group, night, said), unknown=said.unknown)
    is_anonymous = turn.request.message and turn.request.message.sender_chat
    if said.lasting and not is_anonymous:
        kept = preferences.keep(turn.account, said.lasting)
        turn.reply(localizer.t("From now on: {rules}. Change that in /settings.", rules=described(localizer, kept)))


def _take_out(turn: Turn, group: Group, shown: Night, films: Sequence[Film], *, is_seen: bool) -> None:
    """On an earlier poll of the evening, this acts on the one that is open now."""
    localizer, night, said = turn.localizer, nights.latest(group, shown), []
    titles = localizer.series(films).unescape()
    if is_seen:
        turn.library.save(Entry(film, Status.SEEN, None, turn.account.now) for film in films)
        said.append(localizer.plain("Saved as seen: {films}.", films=titles))
    else:
        joined(turn, group)
        _open(group, night)
    leaving = [film for film in night.films if film.id in {one.id for one in films}]
    if night.state is not NightState.OPEN:
        said.append(localizer.plain("That vote is closed."))
    elif not leaving:
        said.append(localizer.plain("Already out of the poll: {films}.", films=titles))
    elif turn.user.id not in group.members:
        said.append(localizer.plain("To change the poll, /join first."))
    else:
        try:
            _post(turn, group, night, polls.without(group, night, leaving))
        except polls.TooFewFilms:
            if not is_seen:
                raise
            said.append(localizer.plain("Nothing else fits, so the poll stands."))
        else:
            said.append(localizer.plain("A new poll is on its way."))
            if not turn.request.query:
                return
    turn.notify(" ".join(said))


def _save_and_replace(turn: Turn, group: Group, shown: Night) -> None:
    """ "Seen Jaws" or "Jaws 4" is saved as anywhere, and takes Jaws out of the poll."""
    night = nights.latest(group, shown)
    before = [turn.library.entry(film.id) for film in night.films]
    talk.listen(turn)
    ruled_out = [
        film
        for film, old in zip(night.films, before, strict=True)
        if (entry := turn.library.entry(film.id)) and entry != old and entry.status is not Status.WATCHLIST
    ]
    if ruled_out and night.state is NightState.OPEN and turn.user.id in group.members:
        try:
            _post(turn, group, night, polls.without(group, night, ruled_out))
        except polls.TooFewFilms:
            turn.reply(turn.localizer.plain("Nothing else fits, so the poll stands."))


def _post(turn: Turn, group: Group, night: Night | None, draft: Draft, *, unknown: Sequence[str] = ()) -> None:
    if not _is_anyone_in(turn, group):
        return
    localizer = Localizer(night.language if night and night.language else _language(turn, group))
    like, unlike = (
        [film for film_id in films if (film := group.models.catalogue.get(film_id))]
        for films in (draft.wish.like, draft.wish.unlike)
    )
    wish = query_lines(localizer, draft.wish, like, unknown, unlike)
    if not (poll := polls.post(group, night, draft, localizer.language)):
        turn.notify(lines(localizer.t("The poll has the right films already, so it stands."), *wish).unescape())
        return
    if group.unconfirmed:
        wish.append(localizer.t("Missing? Telegram did not confirm that everyone is still here: tap Join."))
    if night and night.message_id:  # one that is still queued is never sent
        turn.replies.add(Call.of("stopPoll", chat_id=group.chat_id, message_id=night.message_id))
    fields = views.poll_fields(localizer, poll, group.present, wish)
    turn.replies.add(Call.of("sendPoll", **turn.replies.destination, **fields)._replace(reference=poll.night.id))
    guide = views.guide(localizer, poll, _changes(localizer, poll), group.present)
    is_anonymous = turn.request.message and turn.request.message.sender_chat
    card = None if is_anonymous else turn.account.dialogue.record(_card(poll.night))
    turn.replies.send(guide, card, None, reference=poll.night.id)


def _changes(localizer: Localizer, poll: Poll) -> list[Markup]:
    if not poll.replaced:
        return []
    staying = {film.id for film in poll.night.films}
    if gone := [localizer.label(film, GONE_WIDTH) for film in poll.replaced.films if film.id not in staying]:
        return [localizer.t("A new poll, without {films}.", films=localizer.series(gone))]
    return [localizer.t("A new poll.")]


def _language(turn: Turn, group: Group) -> str:
    """The one that most of those who are in read; in a tie, the speaker's."""
    own, readers = turn.localizer.language, Counter[str]()
    for tag, count in polls.languages(group).items():
        readers[best_language(tag)] += count
    return max([own, *readers], key=lambda language: readers[language])


def _is_anyone_in(turn: Turn, group: Group) -> bool:
    """Says so if nobody is."""
    localizer = turn.localizer
    if not group.present:
        text = localizer.t(
            "Nobody is in for tonight yet. Tap Join to share your taste with this group, then /pick again."
        )
        turn.reply(View(text, [[join_button(localizer), quiz_button(localizer)]]))
    return bool(group.present)


def _replied_to(turn: Turn, group: Group) -> Night | None:
    if night_id := night_replied_to(turn.request):
        return nights.find(group, night_id)
    earlier = turn.request.replied_to  # a poll that has been stopped has lost its buttons
    return nights.of_poll(group, earlier.poll.id) if earlier and earlier.poll else None


def _open(group: Group, shown: Night) -> Night:
    night = nights.latest(group, shown)
    if night.state is NightState.REPLACED:
        raise ExpiredButton
    if night.state is not NightState.OPEN:
        raise ClosedVote(night)
    if night != polls.tonight(group):
        raise UserError("That poll is from an earlier evening. Close it, or /pick for a new one.")
    return night


def _card(night: Night) -> Card:
    return Card(films=tuple(film.id for film in night.films))


def _pointed_at(turn: Turn, night: Night, said: ListCommand) -> list[Film]:
    return list_commands.pointed_at(turn, _card(night), said.places)
