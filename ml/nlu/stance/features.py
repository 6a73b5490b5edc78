"""A message as the tagger reads it: a step for each word and each title, with that step's features.

What the word lists and the rules make of the message is among the features, so the tagger learns when to trust them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ml.nlu.clause import OPINIONS
from ml.nlu.fragments import SHORT_HAN_TITLE
from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.opinion_linking import Statement
from ml.nlu.segments import Segment
from ml.nlu.title_evidence import is_plain
from ml.nlu.vocabulary import NO_WORD, known_words

FAME_BANDS = (0.002, 0.01, 0.05, 0.2)

Step: TypeAlias = tuple[str, ...]  # its word, then its traits


class Passage(NamedTuple):
    steps: list[Step]
    titles: list[tuple[Segment, int]]  # each with the place of its step


def passage_of(message: Message, segments: Sequence[Segment]) -> Passage:
    passage = Passage([], [])
    for segment in segments:
        if segment.role is Role.TITLE:
            passage.titles.append((segment, len(passage.steps)))
            passage.steps.append(_title_step(segment, message.statements.get(segment.start)))
        else:
            passage.steps.extend(_word_steps(message.text, segment))
    return passage


def _word_steps(text: str, segment: Segment) -> list[Step]:
    if number := segment.quantity:
        return [(NO_WORD, "<score>" if number.is_explicit else f"<number {number.unit}>")]
    typed = text[segment.start : segment.end]
    role = f"<{segment.role.name} {round(segment.value)}>" if segment.role in OPINIONS else f"<{segment.role.name}>"
    traits = (role, "<capital>") if typed[:1].isupper() and segment.role is Role.UNKNOWN else (role,)
    return [(word, *traits) for word in known_words(typed)]


def _title_step(title: Segment, statement: Statement | None) -> Step:
    """Its words are hidden, so that no film is liked for its name, unless they may be mere words."""
    film, typed = title.found.likeliest, title.typed
    fame = sum(film.popularity >= band for band in FAME_BANDS) if film else "none"
    is_one_word = " " not in typed if typed.isascii() else len(typed) <= SHORT_HAN_TITLE
    traits = {
        "<marked>": title.marked,
        "<ordinary>": title.ordinary,
        "<bare noun>": title.is_bare_noun,
        "<fragment>": title.may_be_fragment,
        "<lower case>": typed.islower(),
        "<one word>": is_one_word,
        "<misspelt>": film is not None and not film.is_called(typed),
    }
    word = [*known_words(typed)][-1] if is_one_word or not title.is_clear_title else NO_WORD
    readings = _readings(statement) if statement else ["<second title>"]
    return (word, "<TITLE>", f"<fame {fame}>", *(trait for trait, holds in traits.items() if holds), *readings)


def _readings(statement: Statement) -> Iterator[str]:
    if statement.topic.is_example:
        yield "<example>"
    if len(statement.own) < len(statement.said):
        yield "<not the writer's>"
    if is_plain(*statement.own):
        yield "<understood>"
    if statement.is_unseen:
        yield "<unseen>"
    elif statement.sentiment:
        yield f"<{round(statement.sentiment)} stars>"
    elif any(clause.status for clause in statement.own):
        yield "<seen>"
