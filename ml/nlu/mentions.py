"""What to save for each film that a message names. A score is read by rule, and an opinion by the stance tagger."""

from dataclasses import replace

from data.types.entries import Status
from ml.nlu import title_evidence as evidence
from ml.nlu.clause import Clause
from ml.nlu.comparisons import is_only_compared
from ml.nlu.intents import Mention
from ml.nlu.lexicon import CUES, Role
from ml.nlu.list_items import unanswered_items
from ml.nlu.message import Message
from ml.nlu.opinion_linking import Statement
from ml.nlu.scores import Quantity, off_the_scale
from ml.nlu.segments import Segment
from ml.nlu.stance.reading import Belief
from ml.nlu.stance.tagger import Stance
from ml.nlu.stance.verdicts import Verdict, beliefs_in, verdict_on
from ml.nlu.whole_series import for_each_film_meant
from ml.titles.index import WELL_KNOWN

CONTRADICTION = 1.5  # stars between a bare number and the words beside it


def mentions_in(message: Message) -> list[Mention]:
    """Every film that the writer rates, has seen or wants to see."""
    beliefs = beliefs_in(message)
    read: list[Mention] = []
    for start, statement in message.statements.items():
        if mention := _mention(statement, beliefs.get(start), message):
            mention = replace(mention, sure=False) if _is_in_doubt(statement, mention) else mention
            read += for_each_film_meant(mention, statement.topic, message)
    return [*read, *unanswered_items(message, read)]


def _mention(statement: Statement, belief: Belief | None, message: Message) -> Mention | None:
    if not message.about_films and evidence.is_of_another_medium(statement.topic):
        return None
    if statement.score and not statement.is_unseen:
        return _rated_by_score(statement, *statement.score, message)
    if CUES.occurs_in("still watching", statement.topic.rest):
        return None
    if belief and (verdict := verdict_on(statement, belief, message)):
        return _rated_by_verdict(statement, verdict)
    if statement.is_unseen:
        return _wanted(statement)
    return _unrated(statement, belief, message) if message.about_films or evidence.may_be_a_film(statement) else None


def _is_in_doubt(statement: Statement, mention: Mention) -> bool:
    """Whether the verdict may be a joke, or the title a book's, a game's or a place's."""
    topic = statement.topic
    is_scored = mention.stars is not None and not mention.inferred
    is_joke = mention.stars is not None and CUES.occurs_in("takes a verdict back", topic.rest)
    return is_joke or (not is_scored and evidence.may_be_another_thing(topic))


def _rated_by_score(statement: Statement, clause: Clause, score: Quantity, message: Message) -> Mention | None:
    topic, title = statement.topic, statement.topic.title
    if (stars := score.stars(message.scale)) is None:
        if statement.is_list:
            return _about(title, Status.RATED)
        if title.found.film and (score.is_explicit or evidence.is_plain(*statement.own)):
            raise off_the_scale(clause.text[score.start : score.end])
        return None
    is_film = not title.ordinary or message.about_films or evidence.has_film_cue(statement)
    if not is_film and not evidence.is_plain(topic.home):
        return None
    if clause.changes_a_score:
        return _about(title, Status.RATED)  # "up half a star" is not half a star
    if not score.is_explicit and abs((clause.sentiment or stars) - stars) >= CONTRADICTION:
        return _about(title, Status.RATED)  # "loved Inception 2" may be about a sequel
    sure = (is_film or evidence.is_unadorned(topic)) and not title.may_be_fragment
    sure = sure and not evidence.may_number_a_sequel(topic, score)
    return _about(title, Status.RATED, stars, sure=sure)


def _rated_by_verdict(statement: Statement, verdict: Verdict) -> Mention:
    """With only the verdict in doubt, the score is asked for: "did you mean this film?" would get a yes."""
    title = statement.topic.title
    if verdict.is_film and (not verdict.is_sure or is_only_compared(statement)) and title.found.likeliest:
        return _as_best_known(_about(title, Status.RATED), statement)
    rated = _about(title, Status.RATED, verdict.stars, inferred=True, sure=verdict.is_film and verdict.is_sure)
    return _as_best_known(rated, statement)


def _as_best_known(mention: Mention, statement: Statement) -> Mention:
    """A remark in passing is not worth a question about remakes: its receipt gives the year, and can be corrected."""
    title = statement.topic.title
    film = None if title.is_edition else title.found.likeliest
    if film is None or title.year is not None or film.popularity < WELL_KNOWN or not film.is_called(title.typed):
        return mention
    return replace(mention, film=film, choices=())


def _unrated(statement: Statement, belief: Belief | None, message: Message) -> Mention | None:
    """A film that was only seen, or one whose score must be asked for."""
    topic, title, own = statement.topic, statement.topic.title, statement.own
    is_film = title.is_clear_title or (evidence.is_plain(*own) and not evidence.is_pronoun(topic))
    if is_film and any(clause.status for clause in own):
        is_clear = title.is_clear_title or evidence.is_unadorned(topic)
        return _about(title, Status.SEEN, sure=is_clear and not (belief and belief.likeliest is Stance.NO_FILM))
    is_item = statement.is_list and topic.home.is_mine and not topic.home.has(Role.UNKNOWN)
    return _about(title, Status.RATED) if is_item or (message.about_films and len(statement.said) == 1) else None


def _wanted(statement: Statement) -> Mention | None:
    title, said = statement.topic.title, statement.said
    if not any(clause.status is Status.WATCHLIST and not clause.has(Role.OTHERS) for clause in said):
        return None
    is_chance = title.ordinary and title.typed.islower() and evidence.is_little_known(statement.topic)
    sure = (evidence.is_plain(*said) and not is_chance) or (title.is_clear_title and not title.is_bare_noun)
    return _about(title, Status.WATCHLIST, sure=sure)


def _about(
    title: Segment, status: Status, stars: float | None = None, *, inferred: bool = False, sure: bool = True
) -> Mention:
    return Mention(title.typed, title.year, *title.found, status, stars, inferred, sure)
