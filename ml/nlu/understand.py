"""From a message to what it means."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from data.types.acts import Act
from data.types.entries import Status
from data.types.films import LONGEST_TITLE, Film
from data.types.query import PEOPLE, Facet
from data.types.questions import Inquiry, Subject, Topic
from data.types.years import YEAR_PATTERN
from ml.nlu.classifier import bundled_classifier, words_in
from ml.nlu.clause import Clause
from ml.nlu.context import NO_CONTEXT, Context
from ml.nlu.corrections import correction_in
from ml.nlu.follow_ups import follow_up, title_before_score
from ml.nlu.intents import (
    Aside,
    FilmQuestion,
    FollowUp,
    Intent,
    Mention,
    MoreFilms,
    Question,
    RateIntent,
    RecommendIntent,
    Removal,
    ShowDiary,
    SmallTalk,
)
from ml.nlu.kinds import asks_for_the_best, names_a_kind, opens_with_a_kind, wants_a_kind
from ml.nlu.lexicon import CUES, Role
from ml.nlu.list_commands import list_command
from ml.nlu.mentions import mentions_in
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
    SURE,
    described_kind,
    described_theme,
    examples_in,
    for_a_child,
    is_plainly_a_wish,
    request_beside,
    request_in,
    small_talk_in,
    taste_in,
    unasked_wish,
)
from ml.nlu.scores import quantities
from ml.nlu.segments import segments_of
from ml.nlu.tokens import as_written, normalised
from ml.nlu.viewings import days_outside_titles, tells_of_watching, with_viewings, without_days
from ml.titles.index import WELL_KNOWN, Resolution, TitleIndex

SUGGESTED = 6  # unclear titles a message that get look-alikes to choose from
VERY_SURE = 0.8  # the classifier's probability, above which a farewell is not the film of that name
READINGS = 2  # films offered when nothing is understood
EDGES = ' \t:,=-—"“”《》「」'
MARK_AT_END = re.compile(r"[,:=-] *$")
_MORE = re.compile(rf"(?:{CUES.pattern('before more films')}[, ]*)?{CUES.pattern('more films')}[.!?]*", re.IGNORECASE)
_DATED_AND_SCORED = re.compile(
    rf"([A-Z].{{0,99}}?) \(({YEAR_PATTERN})\)[ :-]+(\d{{1,2}}(?:[.,]5)?(?:/5|/10)?)", re.ASCII
)
_NOT_AN_ORDER = (Role.UNKNOWN, Role.NOT, Role.ASK, Role.WANT, Role.NUMBER, Role.OTHERS, Role.HYPOTHETICAL)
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
        return replace(intent, mentions=with_own_spelling(intent.mentions, text))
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


def _only_chat(message: Message) -> Intent | None:
    """Before titles, because there are films called "Hello" and "Good Night"."""
    is_only_chat = all(part.role in (Role.CHAT, Role.STOP, Role.FILLER, Role.INTENSIFIER) for part in message.parts)
    return small_talk_in(message) if is_only_chat and message.clauses[0].has(Role.CHAT) else None


def _pleasantry(message: Message) -> Intent | None:
    """Before ratings, because "ok see you tomorrow" gives no three stars to See You Tomorrow."""
    first, last = message.parts[0], message.parts[-1]
    if last.role is not Role.TITLE or last.marked:
        return None
    classifier = bundled_classifier()
    if first is last and " " in last.typed and classifier.knows(words := words_in(last.typed)):
        guess = classifier.classify(words)
        return SmallTalk(guess.act) if guess.act is Act.GOODBYE and guess.probability >= VERY_SURE else None
    if first.role is Role.TITLE:
        return None
    opening, title = (classifier.classify(words_in(words)) for words in (message.text[: last.start], last.typed))
    is_sure = min(opening.probability, title.probability) >= SURE and classifier.knows(words_in(message.text))
    is_pleasantry = opening.act in (Act.ACKNOWLEDGEMENT, Act.THANKS) and title.act is Act.GOODBYE
    return SmallTalk(title.act) if is_sure and is_pleasantry else None


def _everyday_word(message: Message) -> Intent | None:
    """In lower case, "help" and "war" are not the films of those names."""
    if len(message.text) > LONGEST_TITLE or not message.text.islower() or len(words := words_in(message.text)) != 1:
        return None
    wish = parse_query(message.text, message.titles)
    film = message.titles.named(message.text).likeliest
    outweighed = (Facet.GENRE,) if film and film.popularity >= WELL_KNOWN else (Facet.GENRE, Facet.TAG, *PEOPLE)
    if wish.query.terms and all(term.facet in outweighed for term in wish.query.terms) and not wish.query.like:
        return wish
    guess = bundled_classifier().classify(words)
    return SmallTalk(guess.act) if guess.act is Act.ABILITIES and guess.probability >= SURE else None


def _says(message: Message, cue: str) -> bool:
    """Outside its titles."""
    text = message.text
    for title in message.clear_titles:
        text = text.replace(title.typed, "")
    return CUES.occurs_in(cue, " ".join(text.lower().split()))


def _removal(message: Message) -> Intent | NotUnderstood | None:
    if Role.REMOVE not in (message.parts[0].role, message.parts[-1].role):
        return None
    named = message.clear_titles
    if len(named) != 1 or message.has(*_NOT_AN_ORDER):
        return NotUnderstood()
    return Removal(named[0].mention(), from_watchlist=_says(message, "names the watchlist"))


def _bare_title(message: Message) -> Intent | None:
    text, titles = message.text, message.titles
    whole = titles.exactly(text.strip(EDGES + "?!.")) if len(text) <= LONGEST_TITLE else Resolution()
    if not _is_bare_title(text, whole, message.clauses) or (whole.film and titles.is_nickname(text, whole.film)):
        return None
    return Question(Mention(text.strip(EDGES + "?"), None, *whole))


def _title_of_common_words(message: Message) -> Intent | None:
    """Before follow-ups, because "the best man 3/5" does not score the film that was shown."""
    named = title_before_score(message)
    said = follow_up(message.clauses, message.scale) if named else None
    return (
        RateIntent((replace(named, stars=said.stars),)) if named and isinstance(said, FollowUp) and said.stars else None
    )


def _follow_up(message: Message) -> Intent | None:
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


def _ratings(message: Message) -> Intent | None:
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


def _score_on_a_condition(message: Message) -> Intent | None:
    """After "I'd give Heat 5 if it were shorter", the real score is asked for."""
    named = message.clear_titles
    if len(named) != 1 or not named[0].found.film or message.has(Role.ADVICE, Role.OTHERS):
        return None
    is_scored = message.has(Role.ME) and message.has(Role.RATE) and message.has(Role.NUMBER)
    return RateIntent((named[0].mention(),)) if is_scored and _says(message, "sets a condition") else None


def _unlisted_film(message: Message) -> Intent | None:
    """A title, a year in brackets and a score need no catalogue."""
    if any(part.year and part.found.film for part in message.clear_titles):
        return None
    dated = _DATED_AND_SCORED.fullmatch(message.text)
    if dated and (stars := next(quantities(dated[3])).stars(message.scale)):
        return RateIntent((Mention(dated[1], int(dated[2]), stars=stars),))
    return None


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


def _small_talk(message: Message) -> Intent | NotUnderstood | None:
    """ "All right", in answer to an order that was not understood, would sound as if it had been carried out."""
    said = small_talk_in(message)
    if said and says("low mood", message.text):
        return Aside(Subject.LOW_MOOD)
    is_assent = isinstance(said, SmallTalk) and said.act in (Act.ACKNOWLEDGEMENT, Act.GOODBYE, Act.PRAISE, Act.THANKS)
    is_order = message.has(Role.WANT, Role.REMOVE) or CUES.occurs_in("orders a change", f" {message.text.lower()} ")
    return NotUnderstood() if is_assent and is_order else said


RULES: tuple[Callable[[Message], Intent | NotUnderstood | None], ...] = (
    _diary,
    list_command,
    plot_search,
    question_in,
    _card_request,
    _more_films,
    correction_in,
    verdict_on_all,
    _only_chat,
    _pleasantry,
    _everyday_word,
    _removal,
    plain_wish,
    _bare_title,
    other_medium_in,
    _best_of_a_year,
    for_a_child,
    _title_of_common_words,
    _follow_up,
    _films_like,
    _films_unlike,
    _ratings,
    question_after_remark,
    _score_on_a_condition,
    unrecorded_question,
    request_in,
    _unlisted_film,
    _taste_in_films,
    examples_in,
    verdict_after_question,
    _named_film,
    _other_question,
    taste_in,
    unasked_wish,
    described_theme,
    _small_talk,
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


def with_suggestions(mentions: list[Mention], titles: TitleIndex) -> tuple[Mention, ...]:
    unclear = [place for place, mention in enumerate(mentions) if not mention.film and not mention.choices]
    for place in unclear[:SUGGESTED]:
        found = titles.resolve(mentions[place].typed, mentions[place].year)
        mentions[place] = replace(mentions[place], choices=(found.film,) if found.film else found.choices)
    return tuple(mentions)


def with_own_spelling(mentions: Iterable[Mention], message: str) -> tuple[Mention, ...]:
    """A title that may be kept as the person's own keeps their characters, Traditional ones too."""
    return tuple(one if one.film else replace(one, typed=as_written(one.typed, message)) for one in mentions)
