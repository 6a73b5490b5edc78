"""Whether everyday words that spell a title, such as "heat" and "Traffic", are safe to save as that film."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from data.sources import vocabulary
from ml.classic.lemmas import is_word
from ml.nlu.clause import Clause
from ml.nlu.lexicon import CUES, Role
from ml.nlu.opinion_linking import NEARBY_CLAUSES, Statement, Topic
from ml.nlu.question_slots import says
from ml.nlu.scores import Quantity
from ml.nlu.segments import Segment
from ml.titles.index import WELL_KNOWN

NEARBY = 60  # segments
FAMOUS = 10 * WELL_KNOWN


def may_be_a_film(statement: Statement) -> bool:
    topic, title = statement.topic, statement.topic.title
    if title.is_clear_title or has_film_cue(statement):
        return True
    is_name = title.typed.istitle() or " " in title.typed
    is_shared = is_name and any(film.is_called(title.typed) for film in title.found.choices)
    if not (title.found.film or is_shared) or is_modifier(topic):
        return False
    return is_plain(topic.home) or not is_little_known(topic)


def has_film_cue(statement: Statement) -> bool:
    """Whether something besides its spelling shows that the title is a film's."""
    topic, title = statement.topic, statement.topic.title
    if statement.is_list or title.year is not None:
        return True
    is_travel = title.is_bare_noun and topic.home.says("also of places")
    if any(clause.has(Role.SEEN, Role.FILM) for clause in statement.own) and not (is_modifier(topic) or is_travel):
        return True
    return title.marked and not title.is_bare_noun and not is_doubtful(topic)


def is_plain(*clauses: Clause) -> bool:
    """Whether every word is understood."""
    return not any(clause.has(Role.UNKNOWN, Role.GENRE) for clause in clauses)


def is_little_known(topic: Topic) -> bool:
    film = topic.title.found.likeliest
    return film is not None and film.popularity < WELL_KNOWN


def is_doubtful(topic: Topic) -> bool:
    """A little-known film among words that were not understood, or in a heading whose every word has a capital."""
    title, home = topic.title, topic.home
    is_heading = title.ordinary and home.text.istitle() and home.has(Role.OPINION_ADJECTIVE)
    is_spelled_out = title.marked and not title.ordinary and " " in title.typed
    return is_heading or (is_little_known(topic) and not is_spelled_out and not is_plain(home))


def names_aspect(topic: Topic) -> bool:
    """In "I loved the Jaws soundtrack", the title only says whose soundtrack."""
    home = topic.home
    return any(part is topic.title and home.words(word) in CUES["aspect"] for part, word in pairwise(home.parts))


def may_be_another_thing(topic: Topic) -> bool:
    """The book, game or place of that name."""
    home, title = topic.home, topic.title
    around = f"{home.text[home.parts[0].start : title.start]} {home.text[title.end : home.parts[-1].end]}".lower()
    is_travel = title.is_bare_noun and home.says("also of places")
    return is_travel or (CUES.occurs_in("not a film", around) and not home.has(Role.THAN))


def is_of_another_medium(topic: Topic) -> bool:
    """Whether its clause plainly speaks of a TV series, a book or a game."""
    home, film = topic.home, topic.title.found.likeliest
    if (film and film.is_tv) or home.has(Role.FILM, Role.THAN) or (topic.title.found.film and is_plain(home)):
        return False
    words = home.text[home.parts[0].start : home.parts[-1].end]
    words = words.replace(topic.title.typed, " x ") if topic.title.found.film else words
    return says("another medium", words) and not says("about films", words)


def may_number_a_sequel(topic: Topic, score: Quantity) -> bool:
    """After a verdict, the number of "loved Toy Story 5" is as likely the film's."""
    title, film = topic.title, topic.title.found.likeliest
    is_adjacent = not score.is_explicit and score.value % 1 == 0 and topic.home.text[title.end : score.start] == " "
    has_verdict = topic.home.has(Role.OPINION_VERB) and not topic.home.has(Role.RATE)
    return is_adjacent and has_verdict and film is not None and bool(film.series)


def is_object_of_a_verdict(topic: Topic) -> bool:
    """As in "loved the hangover", which is worth an offer whatever the tagger thinks."""
    first, film = topic.home.parts[0], topic.title.found.likeliest
    is_past = first.role is Role.OPINION_VERB and topic.home.words(first) not in CUES["present tense"]
    is_named = film is not None and film.is_called(topic.title.typed) and not is_pronoun(topic)
    return is_past and is_named and not is_little_known(topic)


def is_pronoun(topic: Topic) -> bool:
    return topic.title.typed in CUES["pronoun"]


def may_be_a_word(topic: Topic) -> bool:
    typed = topic.title.typed
    return typed.islower() and (is_little_known(topic) or " " not in typed)


def is_word_in_a_remark(topic: Topic, segments: Sequence[Segment]) -> bool:
    """It may describe a film ("pure fury", 演技出神入化), or be a part of one just named ("the heist", 高潮)."""
    earlier = [part for part in segments[:NEARBY] if part.is_clear_title and part.start < topic.title.start]
    return (_is_english_word if topic.title.typed.isascii() else _is_chinese_word)(topic, earlier)


def _is_english_word(topic: Topic, earlier_titles: Sequence[Segment]) -> bool:
    title, film = topic.title, topic.title.found.likeliest
    *articles, noun = title.typed.split()
    if title.year or not film or not noun.islower() or not is_word(noun):
        return False
    before = [part for part in topic.home.parts if part.start < title.start]
    if not articles:
        follows_a_verb = any(part.role is Role.AUXILIARY for part in before)
        return follows_a_verb and before[-1].role in (Role.UNKNOWN, Role.INTENSIFIER, Role.OPINION_ADJECTIVE)
    if title.typed.lower() != f"the {noun}" or not earlier_titles:
        return False
    is_item = len(topic.home.parts) == 1 or topic.home.has(Role.BOTH)  # "Alien and the matrix"
    uses_capitals = not all(other.typed.islower() for other in earlier_titles)
    return not film.is_called(title.typed) or (not is_item and (uses_capitals or film.popularity < FAMOUS))


def _is_chinese_word(topic: Topic, earlier_titles: Sequence[Segment]) -> bool:
    title, home = topic.title, topic.home
    if title.is_clear_title or home.has(Role.FILM, Role.BOTH, Role.WITH):
        return False
    before = [part for part in home.parts if part.start < title.start]
    if any(part.role in (Role.SEEN, Role.OPINION_VERB) for part in before):
        return False
    is_predicate = bool(before) and before[-1].role in (Role.INTENSIFIER, Role.UNKNOWN, Role.NOT)
    return is_predicate or (bool(earlier_titles) and not CUES.occurs_in("watching", home.phrasing))


def may_be_a_person(topic: Topic) -> bool:
    """Without capitals, "I like the rock" may be about the actor."""
    return topic.title.typed.islower() and topic.title.typed in _nicknames()


@cache
def _nicknames() -> set[str]:
    return {wording.lower() for name in vocabulary.people().values() for wording in name.wordings}


def is_film_talk(statement: Statement, segments: Sequence[Segment]) -> bool:
    """Whether another film is named nearby, or this one gets a word that is mostly said of films."""
    title = statement.topic.title
    if any(_describes_a_film(clause) for clause in statement.topic.clauses[:NEARBY_CLAUSES]):
        return True
    others = (part for part in segments[:NEARBY] if part is not title and part.is_clear_title and part.found.likeliest)
    return any(not part.typed.islower() for part in others)


def _describes_a_film(clause: Clause) -> bool:
    words = clause.text[clause.parts[0].start : clause.parts[-1].end].lower()
    return clause.has(Role.GENRE) or clause.says("aspect") or CUES.occurs_in("said of films", words)


def is_named_exactly(topic: Topic, *, is_film_talk: bool) -> bool:
    """As the film writes it: "Eragon". An everyday word needs talk of films around it: "Ted was hilarious"."""
    title, film = topic.title, topic.title.found.likeliest
    if film is None or title.typed not in film.names or title.may_be_fragment or topic.home.text.istitle():
        return False
    if not title.typed.isascii():
        return is_film_talk and len(title.typed) > 1 and not is_little_known(topic)
    is_everyday = title.is_bare_noun or (is_little_known(topic) and is_word(title.typed.lower()))
    return is_film_talk if is_everyday else True


def is_written_as_film(topic: Topic, *, is_plain: bool) -> bool:
    """ "Heat was great" and "loved heat" are about the film; "I love cars" and "Traffic was awful" may not be."""
    title, home = topic.title, topic.home
    if not title.typed.isascii():
        is_name = len(title.typed) > 1 and title.typed not in CUES["never a title alone"]
        return is_name and CUES.occurs_in("watching", home.text)
    verbs = [home.words(part) for part in home.parts if part.role is Role.OPINION_VERB]
    is_past = bool(verbs) and not any(verb in CUES["present tense"] for verb in verbs)
    if title.is_bare_noun:
        return title.marked and (home.says("favourite") or (is_past and is_plain and not home.has(Role.AT)))
    return not title.typed.islower() or (
        is_plain and (is_past or (" " in title.typed and (home.says("past copula") or home.says("favourite"))))
    )


def is_modifier(topic: Topic) -> bool:
    """An everyday word that is neither subject nor object: "spy thrillers", "films in general", "big on horror"."""
    title, parts = topic.title, topic.home.parts
    if title.marked or not title.typed.islower():
        return False
    place = parts.index(title)
    before, after = parts[max(0, place - 1) : place], parts[place + 1 : place + 2]
    if any(part.role in (Role.AT, Role.NOT, Role.GENRE, Role.OPINION_ADJECTIVE, Role.INTENSIFIER) for part in before):
        return True
    is_kind = any(topic.home.words(part) in CUES["kind of film"] for part in after)
    return is_kind or any(part.role in (Role.GENRE, Role.UNKNOWN) for part in after)


def is_unadorned(topic: Topic) -> bool:
    """ "Heat 4" is about the film; "the heat today, 2/10" may not be."""
    home = topic.home
    extras = [home.words(part) for part in home.parts if part.role in (Role.FILLER, Role.AT, Role.ME)]
    if any(word in CUES["everyday context"] for word in extras) and not home.says("favourite"):
        return False
    is_bare_score = home.parts[-1].role is Role.NUMBER and not home.has(Role.ME, Role.AUXILIARY)
    return not topic.title.typed.startswith(CUES["article"]) or is_bare_score or home.has(Role.RATE, Role.OPINION_VERB)
