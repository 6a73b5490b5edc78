"""Messages that are not commands: each intent goes to the feature that answers it."""

from collections.abc import Callable
from typing import Any

from data.types.dialogue import Choice
from data.types.query import ANYTHING
from handlers.core.turn import Turn
from handlers.films import (
    browsing,
    corrections,
    diary,
    follow_ups,
    list_commands,
    people,
    questions,
    rating,
    recommending,
    small_talk,
)
from ml.nlu.intents import (
    Aside,
    AwardQuestion,
    ClearWatchlist,
    DayRemoval,
    DiaryEdit,
    FilmQuestion,
    FollowUp,
    Intent,
    LibraryQuestion,
    ListCommand,
    Mention,
    MoreFilms,
    NotSeen,
    PersonQuestion,
    PlotSearch,
    Question,
    RateIntent,
    RecommendIntent,
    Remark,
    Removal,
    ScoreChange,
    ShowDiary,
    SmallTalk,
    Undo,
)
from services import tastes, understanding


def listen(turn: Turn) -> None:
    turn.account.dialogue.state.dating_answers = None
    turn.detect_language(turn.argument)
    if not turn.argument:
        small_talk.attachment(turn)
        return
    context = understanding.context_of(turn.account, turn.card, follow_ups.card_with_places(turn))
    intent = understanding.intent_of(turn.account, turn.argument, context)
    is_unclear = intent is None or (isinstance(intent, RecommendIntent) and intent.is_guessed)
    if is_unclear and (reaction := _reaction(turn)):
        rating.record(turn, [reaction])
    elif intent:
        ANSWERS[type(intent)](turn, intent)
    else:
        small_talk.not_understood(turn)


def _reaction(turn: Turn) -> Mention | None:
    card = turn.card
    if not card or len(card.films) != 1 or card.pending is not None:
        return None
    return understanding.reaction_to(turn.account, turn.film(card.films[0]), turn.argument)


def _remark(turn: Turn, said: Remark) -> None:
    """What may be a verdict is offered for saving, unless the film has its score."""
    entry = turn.library.entry(said.film.id) if said.film else None
    if said.may_be_a_verdict and not (entry and entry.stars) and (reaction := _reaction(turn)):
        rating.record(turn, [reaction])
    else:
        small_talk.acknowledge(turn, said)


def _save(turn: Turn, said: RateIntent) -> None:
    is_opening = tastes.is_newcomer(turn.account)
    last_receipt = turn.card if said.continues else None
    rating.record(turn, said.mentions)
    if last_receipt:
        follow_ups.count_places_from(turn, last_receipt)
    tastes.note_opinions(turn.account, said.mentions)
    if said.then:
        ANSWERS[type(said.then)](turn, said.then)
    elif is_opening and tastes.shows_a_taste(said.mentions):
        receipt = turn.account.dialogue.state.focus
        _recommend(turn, RecommendIntent(ANYTHING))
        turn.account.dialogue.state.focus = receipt  # nobody asked for the list, so "make it 3" still corrects


def _recommend(turn: Turn, said: RecommendIntent) -> None:
    if said.with_them or (said.just_one and said.is_empty):  # these are about the films that were shown
        recommending.answer_wish(turn, said)
        return
    said = recommending.in_context(turn, said)
    has_a_wish = turn.card is not None and turn.card.query not in (None, ANYTHING)
    continues_a_list = has_a_wish and (said.is_empty or turn.request.replied_to)
    if not continues_a_list and not (said.is_empty and said.unknown):
        said = tastes.with_taste(turn.account, said)
    recommending.answer_wish(turn, said)


ANSWERS: dict[type[Intent], Callable[[Turn, Any], None]] = {
    RateIntent: _save,
    Removal: rating.remove,
    NotSeen: corrections.not_seen,
    ScoreChange: corrections.change_score,
    DiaryEdit: corrections.edit_diary,
    DayRemoval: corrections.remove_day,
    Undo: lambda turn, _: rating.undo(turn),
    FollowUp: follow_ups.answer,
    Question: lambda turn, said: rating.resolve_or_ask(turn, said.mention, Choice.CARD),
    FilmQuestion: questions.about_film,
    PersonQuestion: people.answer,
    AwardQuestion: questions.about_award,
    Remark: _remark,
    Aside: small_talk.aside,
    ClearWatchlist: lambda turn, _: browsing.offer_to_clear(turn),
    LibraryQuestion: questions.about_library,
    RecommendIntent: _recommend,
    PlotSearch: recommending.by_plot,
    ListCommand: list_commands.answer,
    MoreFilms: lambda turn, _: recommending.more(turn),
    ShowDiary: lambda turn, _: diary.page(turn, 0, 0),
    SmallTalk: small_talk.answer,
}
