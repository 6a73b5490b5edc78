"""When an opinion in words is saved, when it is only offered, and with how many stars."""

from typing import NamedTuple

from ml.nlu import title_evidence as evidence
from ml.nlu.clause import OPINIONS
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.opinion_linking import Statement
from ml.nlu.scores import quantities
from ml.nlu.stance.reading import NEUTRAL, Belief, beliefs_about

# The tagger's probability from which a verdict is saved, by what the word lists add to it.
CONFIRMED = 0.5  # they give the same verdict
SUPPORTED = 0.85  # they know a word of opinion there
UNSUPPORTED = 0.92  # they know none, give another verdict, or take it for someone else's
# The same, from which it is offered.
LISTED_OFFER, UNLISTED_OFFER = 0.2, 0.4
NEARBY = 20  # segments


class Verdict(NamedTuple):
    stars: float
    is_sure: bool  # of the stars
    is_film: bool  # surely, and not a word that spells its title


def beliefs_in(message: Message) -> dict[int, Belief]:
    """For each title that may have a verdict in words, by where it starts."""
    certain, open_to_tagger = {}, set()
    for start, statement in message.statements.items():
        if statement.score or not (message.about_films or evidence.may_be_a_film(statement)):
            continue
        if not _is_left_to_rules(statement, message):
            open_to_tagger.add(start)
        elif statement.sentiment and not statement.is_unseen:
            certain[start] = Belief.certain_of(statement.sentiment)
    return certain | beliefs_about(message, open_to_tagger)


def verdict_on(statement: Statement, belief: Belief, message: Message) -> Verdict | None:
    """The word lists grade a verdict more finely, so their stars are used unless the tagger overrules them."""
    listed = None if statement.is_unseen else statement.sentiment
    # In one clause of known words, the tagger may deny that there is a verdict, but not turn it round.
    is_simple = len(message.clauses) == 1 and evidence.is_plain(statement.topic.home)
    if listed and belief.in_stars(belief.stars if is_simple else listed) >= LISTED_OFFER:
        is_sure = is_simple or belief.in_stars(listed) >= CONFIRMED
        return Verdict(listed, is_sure, _is_surely_a_film(statement, belief, message, is_listed=True))
    if listed and len(message.parts) == 2 and evidence.is_object_of_a_verdict(statement.topic):
        return Verdict(listed, is_sure=True, is_film=False)
    probability, is_others = belief.in_stars(belief.stars), len(statement.own) < len(statement.said)
    is_read_otherwise = is_others or statement.is_unseen or any(clause.status for clause in statement.own)
    if probability < (SUPPORTED if is_read_otherwise else UNLISTED_OFFER):
        return None
    is_supported = not (listed or is_others) and any(clause.has(*OPINIONS) for clause in statement.topic.clauses)
    is_sure = probability >= (SUPPORTED if is_supported else UNSUPPORTED) and not statement.is_unseen
    # A good film can leave someone sad.
    is_only_sad = belief.stars < NEUTRAL and CUES.occurs_in("sad feeling", statement.topic.rest)
    is_sure = is_sure and not statement.is_torn and not is_only_sad
    return Verdict(belief.stars, is_sure, _is_surely_a_film(statement, belief, message, is_listed=False))


def _is_left_to_rules(statement: Statement, message: Message) -> bool:
    """They are the more reliable for examples, questions, comparisons, "the first one" and "Her was lovely"."""
    topic, title = statement.topic, statement.topic.title
    is_judged_later = any(part.role in OPINIONS and part.start > title.start for part in message.parts[-NEARBY:])
    is_bare_example = topic.is_example and not (is_judged_later and message.has(Role.BOTH))
    is_only_named = not statement.said and (is_bare_example or any(clause.asks for clause in topic.clauses))
    is_yardstick = any(part.role is Role.THAN and part.start < title.start for part in topic.home.parts)
    is_compared = is_yardstick or (topic.home.has(Role.THAN) and len(topic.home.titles) > 1)
    if is_only_named or is_compared or (message.has(Role.ORDINAL) and len(message.statements) > 1):
        return True
    if not statement.sentiment:
        return statement.is_list
    is_pronoun_as_subject = (
        title.typed.istitle() and title.typed.lower() in CUES["pronoun"] and len(message.clauses) == 1
    )
    is_offered_anyway = title.marked and not title.found.likeliest
    is_title_and_verdict = [part.role for part in message.parts] == [Role.TITLE, Role.OPINION_ADJECTIVE]
    # In Chinese, those two are a whole sentence.
    is_terse = is_title_and_verdict and title.is_clear_title and not title.typed.isascii()
    return message.about_films or is_pronoun_as_subject or is_offered_anyway or is_terse


def _is_surely_a_film(statement: Statement, belief: Belief, message: Message, *, is_listed: bool) -> bool:
    """`is_listed` when the word lists found the verdict too. The tagger alone needs a title that is unmistakable."""
    topic, title = statement.topic, statement.topic.title
    is_scored = message.about_films or statement.is_list
    is_fragment = title.may_be_fragment and any(number.is_explicit or is_scored for number in quantities(message.text))
    is_word = evidence.is_pronoun(topic) or (not is_listed and evidence.may_be_a_word(topic))
    is_word |= not message.about_films and evidence.is_word_in_a_remark(topic, message.segments)
    if is_fragment or is_word or evidence.may_be_a_person(topic) or evidence.names_aspect(topic):
        return False
    if message.about_films or (evidence.has_film_cue(statement) and (is_listed or not title.typed.islower())):
        return True
    probability, is_film_talk = belief.in_stars(belief.stars), evidence.is_film_talk(statement, message.segments)
    is_exact = evidence.is_named_exactly(topic, is_film_talk=is_film_talk)
    if is_exact and probability >= (SUPPORTED if is_film_talk else UNSUPPORTED):
        return True
    if evidence.is_doubtful(topic) or (title.ordinary and evidence.is_little_known(topic) and not title.marked):
        return False
    is_plain = is_listed and evidence.is_plain(topic.home)
    is_believed = probability >= (CONFIRMED if is_plain else SUPPORTED if is_listed else UNSUPPORTED)
    is_film = evidence.is_unadorned(topic) and evidence.is_written_as_film(topic, is_plain=is_plain)
    return not title.ordinary or (is_believed and is_film)
