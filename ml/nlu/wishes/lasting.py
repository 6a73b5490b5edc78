"""Which refusals are to hold from now on. They are stored, so only what was plainly said counts."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from data.types.query import Facet, Term
from ml.nlu.lexicon import Role, lexicon
from ml.nlu.wishes.meanings import Cue, Match, neighbour
from ml.nlu.wishes.table import tag_named
from ml.nlu.wishes.words import Word, says

_ENDS_A_CLAUSE = (Cue.STOP, Cue.COMMA, Cue.BUT)
_LINKS = (Cue.ARTICLE, Cue.FILM, Cue.WITH, Cue.BY, Cue.ABOUT, Cue.SET_IN)
_WORDS_AFTER = 2  # enough for "right now"


def lasting_terms(words: Sequence[Word], matches: list[Match], unlisted: Sequence[Match]) -> tuple[Term, ...]:
    """`unlisted` are the matches that no word list has."""
    is_for_good = any(_is_for_good(matches, place) for place, match in enumerate(matches) if match.cue is Cue.ALWAYS)
    return tuple(
        term
        for place, match in enumerate(matches)
        if match.refusal is Cue.NEVER or (match.refusal and is_for_good)
        if not _is_qualified(words, matches, place, unlisted) and not _is_for_now(words, matches, place)
        for term in _as_said(words, match)
    )


def _is_for_good(matches: Sequence[Match], place: int) -> bool:
    """The "ever" of "no Marvel ever" bears on the refusal, and that of "the best comedy ever" does not."""
    before = list(takewhile(lambda match: match.cue not in _ENDS_A_CLAUSE, reversed(matches[:place])))
    return any(match.refusal for match in before) or all(match.cue not in (None, Cue.FILM) for match in before)


def _is_qualified(words: Sequence[Word], matches: list[Match], place: int, unlisted: Sequence[Match]) -> bool:
    """Someone who hates French comedies, or formulaic ones, has refused neither French films nor comedies."""
    before = neighbour(matches, place, -1)
    sense = lexicon().senses.get(tuple(word.key for word in words[before.start : before.end]))
    if before in unlisted or (before.cue is Cue.FILLER and sense and sense.role is Role.OPINION_ADJECTIVE):
        return True
    after = next((match for match in matches[place + 1 :] if match.cue not in _LINKS), None)
    if after is None or after.cue is not None or after.refusal:
        return False
    first, previous = words[after.start], words[after.start - 1]
    return first.key.isascii() or first.start == previous.end  # in Chinese, a space ends a clause


def _is_for_now(words: Sequence[Word], matches: Sequence[Match], place: int) -> bool:
    ends = [match.end for match in matches if match.cue in _ENDS_A_CLAUSE]
    start = max((end for end in ends if end <= matches[place].start), default=0)
    return says("for now", words[start : matches[place].end + _WORDS_AFTER])


def _as_said(words: Sequence[Word], match: Match) -> Iterator[Term]:
    """Of several tags that a phrase suggests, only the one that it names. A word of a premise is a guess."""
    for term in match.meaning.conditions(negated=True)[:1]:
        if not isinstance(term, Term) or not term.negated or term.facet is Facet.PREMISE or match.meaning.is_occasion:
            return
        if term.facet not in (Facet.TAG, Facet.AUDIENCE) or len(term.values) == 1:
            yield term
        elif (tag := tag_named(words[match.start : match.end])) in term.values:
            yield Term(Facet.TAG, (tag,), negated=True)
