"""The rules of `understand.py` that save, change or remove a film."""

import re
from collections.abc import Iterable
from dataclasses import replace

from data.types.entries import Status
from data.types.years import YEAR_PATTERN
from ml.nlu.follow_ups import follow_up, title_before_score
from ml.nlu.intents import (
    FollowUp,
    Intent,
    Mention,
    RateIntent,
    Removal,
)
from ml.nlu.kinds import names_a_kind, opens_with_a_kind, wants_a_kind
from ml.nlu.lexicon import CUES, Role
from ml.nlu.mentions import mentions_in
from ml.nlu.message import Message, NotUnderstood
from ml.nlu.queries import parse_query
from ml.nlu.questions import question_after_remark
from ml.nlu.requests import (
    is_plainly_a_wish,
    request_beside,
)
from ml.nlu.scores import quantities
from ml.nlu.tokens import as_written
from ml.titles.index import TitleIndex

SUGGESTED = 6  # unclear titles a message that get look-alikes to choose from
_DATED_AND_SCORED = re.compile(
    rf"([A-Z].{{0,99}}?) \(({YEAR_PATTERN})\)[ :-]+(\d{{1,2}}(?:[.,]5)?(?:/5|/10)?)", re.ASCII
)
_NOT_AN_ORDER = (Role.UNKNOWN, Role.NOT, Role.ASK, Role.WANT, Role.NUMBER, Role.OTHERS, Role.HYPOTHETICAL)


def removal(message: Message) -> Intent | NotUnderstood | None:
    if Role.REMOVE not in (message.parts[0].role, message.parts[-1].role):
        return None
    named = message.clear_titles
    if len(named) != 1 or message.has(*_NOT_AN_ORDER):
        return NotUnderstood()
    return Removal(named[0].mention(), from_watchlist=_says(message, "names the watchlist"))


def title_of_common_words(message: Message) -> Intent | None:
    """Before follow-ups, because "the best man 3/5" does not score the film that was shown."""
    named = title_before_score(message)
    said = follow_up(message.clauses, message.scale) if named else None
    return (
        RateIntent((replace(named, stars=said.stars),)) if named and isinstance(said, FollowUp) and said.stars else None
    )


def about_the_last_film(message: Message) -> Intent | None:
    said = follow_up(message.clauses, message.scale)
    is_loose = isinstance(said, FollowUp) and not (said.year or said.position or said.stars or said.wrong_film)
    if wants_a_kind(message.text, message.parts) or (
        is_loose and not message.clear_titles and is_plainly_a_wish(message)
    ):
        return None
    if isinstance(said, FollowUp) and said.status is Status.SEEN and _says(message, "seen in part"):
        return replace(said, status=None, in_part=True)
    if not isinstance(said, FollowUp) or said.position or said.instead or message.has(Role.IT, Role.WRONG):
        return said
    if not said.year and not said.inferred:
        return said
    wish = parse_query(message.text, message.titles)
    if opens_with_a_kind(message.text, plural=True) or (
        not wish.is_empty and opens_with_a_kind(message.text, plural=False)
    ):
        return wish
    is_description = message.has(Role.FILM) and not message.has(Role.ME, Role.SEEN, Role.OPINION_VERB)
    return replace(said, otherwise=wish) if said.year or is_description else said


def ratings(message: Message) -> Intent | None:
    if not (mentions := mentions_in(message)):
        return None
    if (
        not any(one.sure and (one.film or one.choices) for one in mentions)
        and not message.clear_titles
        and is_plainly_a_wish(message)
    ):
        return None
    if len(mentions) == 1 and _is_a_described_wish(message, mentions[0]):
        return parse_query(message.text, message.titles)
    if _says(message, "seen in part"):  # whether that counts as seen is the person's to say
        mentions = [replace(one, sure=False) if one.status is Status.SEEN else one for one in mentions]
    is_settled = all(one.film and one.sure for one in mentions)
    then = (is_settled and question_after_remark(message)) or request_beside(message, mentions)
    return RateIntent(with_suggestions(mentions, message.titles), then)


def _is_a_described_wish(message: Message, mention: Mention) -> bool:
    """As in 想看主角每天醒来都是同一天的, where what is wanted is no title."""
    if mention.film or mention.status is not Status.WATCHLIST or any(title.marked for title in message.clear_titles):
        return False
    is_a_kind = message.text.rstrip("。!").endswith(CUES["stands for film"]) or (
        not mention.typed.isascii() and names_a_kind(message.text)
    )
    return is_a_kind and not parse_query(message.text, message.titles).is_empty


def score_on_a_condition(message: Message) -> Intent | None:
    """After "I'd give Heat 5 if it were shorter", the real score is asked for."""
    named = message.clear_titles
    if len(named) != 1 or not named[0].found.film or message.has(Role.ADVICE, Role.OTHERS):
        return None
    is_scored = message.has(Role.ME) and message.has(Role.RATE) and message.has(Role.NUMBER)
    return RateIntent((named[0].mention(),)) if is_scored and _says(message, "sets a condition") else None


def unlisted_film(message: Message) -> Intent | None:
    """A title, a year in brackets and a score need no catalogue."""
    if any(part.year and part.found.film for part in message.clear_titles):
        return None
    dated = _DATED_AND_SCORED.fullmatch(message.text)
    if dated and (stars := next(quantities(dated[3])).stars(message.scale)):
        return RateIntent((Mention(dated[1], int(dated[2]), stars=stars),))
    return None


def _says(message: Message, cue: str) -> bool:
    """Outside its titles."""
    text = message.text
    for title in message.clear_titles:
        text = text.replace(title.typed, "")
    return CUES.occurs_in(cue, " ".join(text.lower().split()))


def with_suggestions(mentions: list[Mention], titles: TitleIndex) -> tuple[Mention, ...]:
    unclear = [place for place, mention in enumerate(mentions) if not mention.film and not mention.choices]
    for place in unclear[:SUGGESTED]:
        found = titles.resolve(mentions[place].typed, mentions[place].year)
        mentions[place] = replace(mentions[place], choices=(found.film,) if found.film else found.choices)
    return tuple(mentions)


def with_own_spelling(mentions: Iterable[Mention], message: str) -> tuple[Mention, ...]:
    """A title that may be kept as the person's own keeps their characters, Traditional ones too."""
    return tuple(one if one.film else replace(one, typed=as_written(one.typed, message)) for one in mentions)
