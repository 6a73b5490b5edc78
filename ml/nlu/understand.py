"""From a message to what it means."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from data.types.acts import Act
from data.types.films import LONGEST_TITLE, Film
from data.types.questions import Inquiry, Topic
from ml.nlu import chat_rules, saving_rules
from ml.nlu.clause import Clause
from ml.nlu.context import NO_CONTEXT, Context
from ml.nlu.corrections import correction_in
from ml.nlu.intents import (
    FilmQuestion,
    Intent,
    Mention,
    MoreFilms,
    Question,
    RateIntent,
    RecommendIntent,
    ShowDiary,
)
from ml.nlu.kinds import asks_for_the_best
from ml.nlu.lexicon import CUES, Role
from ml.nlu.list_commands import list_command
from ml.nlu.message import Message, NotUnderstood, read_message
from ml.nlu.other_media import other_medium_in
from ml.nlu.plain_wishes import plain_wish
from ml.nlu.plots import plot_search
from ml.nlu.queries import parse_query
from ml.nlu.question_slots import says
from ml.nlu.questions import question_after_remark, question_in, unanswered_question, unrecorded_question
from ml.nlu.reactions import verdict_after_question, verdict_on_all
from ml.nlu.references import with_references
from ml.nlu.remarks import as_remark
from ml.nlu.requests import (
    described_kind,
    described_theme,
    examples_in,
    for_a_child,
    request_in,
    taste_in,
    unasked_wish,
)
from ml.nlu.scores import quantities
from ml.nlu.segments import segments_of
from ml.nlu.tokens import normalised
from ml.nlu.viewings import days_outside_titles, tells_of_watching, with_viewings, without_days
from ml.titles.index import WELL_KNOWN, Resolution, TitleIndex

READINGS = 2  # films offered when nothing is understood
EDGES = ' \t:,=-—"“”《》「」'
MARK_AT_END = re.compile(r"[,:=-] *$")
_MORE = re.compile(rf"(?:{CUES.pattern('before more films')}[, ]*)?{CUES.pattern('more films')}[.!?]*", re.IGNORECASE)
_SPEECH = (
    Role.CHAT,
    Role.CORRECTION,
    Role.OPINION_ADJECTIVE,
    Role.OPINION_VERB,
    Role.UNDO,
    Role.ADVICE,
    Role.GENRE,
    Role.NUMBER,
)


def understand(
    text: str, titles: TitleIndex, *, scale: int | None = None, today: date | None = None, context: Context = NO_CONTEXT
) -> Intent | None:
    """The first of `RULES` that applies decides. Viewings are read only if `today` is given."""

    def read(words: str) -> Message:
        return replace(read_message(normalised(words), titles, scale), context=replace(context, today=today))

    def decided(message: Message) -> Intent | None:
        return _with_viewings(message, today) if today and tells_of_watching(message.text) else _decided(message)

    message = read(text)
    intent = with_references(message, decided(message), lambda words: decided(read(words)))
    intent = as_remark(message, intent)
    if intent is None or (isinstance(intent, RecommendIntent) and intent.is_empty):
        return unanswered_question(message) or intent
    if isinstance(intent, RateIntent):
        return replace(intent, mentions=saving_rules.with_own_spelling(intent.mentions, text))
    return intent


def _decided(message: Message) -> Intent | None:
    for rule in RULES if message.parts else ():
        if (intent := rule(message)) is not None:
            return None if isinstance(intent, NotUnderstood) else intent
    return None


def _with_viewings(message: Message, today: date) -> Intent | None:
    """Named days are taken out first, unless what remains saves no film: "what did I watch yesterday?"."""
    if days := days_outside_titles(message, today):
        rest = read_message(without_days(message.text, days), message.titles, message.scale)
        dated = with_viewings(_decided(rest), rest, days, today) if rest.parts else None
        return dated or _decided(message)
    intent = _decided(message)
    return with_viewings(intent, message, (), today) or intent


def _card_request(message: Message) -> Intent | None:
    """Before wishes, because "tell me something about Heat" asks for no films about heat."""
    lead = next((words for words in CUES["opens card request"] if message.text.lower().startswith(words)), None)
    typed = message.text[len(lead) :].strip(EDGES + "?!.") if lead else ""
    found = message.titles.named(typed) if 0 < len(typed) <= LONGEST_TITLE else Resolution()
    is_film = found.likeliest and (not typed.islower() or found.likeliest.popularity >= WELL_KNOWN)
    return Question(Mention(typed, None, *found)) if is_film else None


def _diary(message: Message) -> Intent | None:
    return ShowDiary() if message.text.lower().strip(EDGES + "?!.。") in CUES["the diary"] else None


def _more_films(message: Message) -> Intent | None:
    return MoreFilms() if _MORE.fullmatch(message.text) else None


def _bare_title(message: Message) -> Intent | None:
    text, titles = message.text, message.titles
    whole = titles.exactly(text.strip(EDGES + "?!.")) if len(text) <= LONGEST_TITLE else Resolution()
    if not _is_bare_title(text, whole, message.clauses) or (whole.film and titles.is_nickname(text, whole.film)):
        return None
    return Question(Mention(text.strip(EDGES + "?"), None, *whole))


def _best_of_a_year(message: Message) -> Intent | None:
    is_request = asks_for_the_best(message.text) and not message.clear_titles
    return replace(parse_query(message.text, message.titles), refines=False) if is_request else None


def _films_like(message: Message) -> Intent | None:
    """Before ratings, because "like Alien" asks for films."""
    is_comparison = message.opens_with("opens comparison") and message.parts[0].role is not Role.TITLE
    return request_in(message) if is_comparison else None


def _films_unlike(message: Message) -> Intent | None:
    """Before ratings, because "nothing like Alien" is no dislike."""
    if not message.opens_with("opens contrast") or any(clause.score for clause in message.clauses):
        return None
    wish = parse_query(message.text, message.titles)
    return wish if wish.query.unlike and message.parts[0].role is not Role.TITLE else None


def _taste_in_films(message: Message) -> Intent | None:
    """Before a film's card, because "I like horror such as Scream" is no question about Scream."""
    states_a_taste = any(guess.act is Act.TASTE for _, guess in message.acts)
    is_own = states_a_taste and message.clear_titles and not says("passes on an opinion", message.text)
    return taste_in(message) if is_own else None


def _named_film(message: Message) -> Intent | None:
    named = message.clear_titles
    if not named or not (film := named[0].found.likeliest):
        return None
    if not named[0].found.film and not film.is_called(named[0].typed):  # "road trip movie" only holds a title
        wish = parse_query(message.text, message.titles)
        if wish.query.terms and not wish.unknown:
            return wish
    return Question(named[0].mention())


def _other_question(message: Message) -> Intent | None:
    """About "it", and by no template."""
    is_about_it = (
        message.has(Role.IT)
        and not message.has(Role.ADVICE)
        and all(clause.asks or clause.parts[0].role is Role.AUXILIARY for clause in message.clauses)
    )
    is_remark = all(guess.act is Act.REMARK for _, guess in message.acts)
    return FilmQuestion(Inquiry(Topic.UNRECORDED)) if is_about_it and is_remark else None


RULES: tuple[Callable[[Message], Intent | NotUnderstood | None], ...] = (
    _diary,
    list_command,
    plot_search,
    question_in,
    _card_request,
    _more_films,
    correction_in,
    verdict_on_all,
    chat_rules.only_chat,
    chat_rules.pleasantry,
    chat_rules.everyday_word,
    saving_rules.removal,
    plain_wish,
    _bare_title,
    other_medium_in,
    _best_of_a_year,
    for_a_child,
    saving_rules.title_of_common_words,
    saving_rules.about_the_last_film,
    _films_like,
    _films_unlike,
    saving_rules.ratings,
    question_after_remark,
    saving_rules.score_on_a_condition,
    unrecorded_question,
    request_in,
    saving_rules.unlisted_film,
    _taste_in_films,
    examples_in,
    verdict_after_question,
    _named_film,
    _other_question,
    taste_in,
    unasked_wish,
    described_theme,
    chat_rules.small_talk,
    described_kind,
)


def possible_films(text: str, titles: TitleIndex) -> list[Film]:
    """For a message that was not understood: titles in it that may be mere words, or else its look-alikes."""
    text = normalised(text)[:LONGEST_TITLE]
    films = [film for part in segments_of(text, titles) if (film := part.found.likeliest)]
    if not films and text:
        found = titles.resolve(text)
        films = [found.film] if found.film else list(found.choices)
    return list(dict.fromkeys(films))[:READINGS]


def _is_bare_title(text: str, whole: Resolution, clauses: list[Clause]) -> bool:
    film = whole.likeliest
    if not film or any(
        quantity.is_explicit or MARK_AT_END.search(text[: quantity.start]) for quantity in quantities(text)
    ):
        return False
    parts = [part for clause in clauses for part in clause.parts]
    if any(part.role is Role.TITLE for part in parts):
        return sum(part.role is not Role.FILLER and part.role is not Role.ASK for part in parts) == 1
    return (
        film.popularity >= WELL_KNOWN and film.is_called(text) and not any(clause.has(*_SPEECH) for clause in clauses)
    )
