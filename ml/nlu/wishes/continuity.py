"""How a wish bears on the list before it, as far as its words alone show."""

from collections.abc import Sequence

from data.types.query import PEOPLE, Facet, Measure, Range
from ml.nlu.lexicon import CUES
from ml.nlu.wishes.meanings import REFUSALS, Cue, Match
from ml.nlu.wishes.words import LISTS, Word, says


def refines(text: str, matches: Sequence[Match]) -> bool:
    """Whether the words make most sense as a change to the last list."""
    return (
        any(match.is_dropped for match in matches)
        or allows(matches)
        or _is_change(matches)
        or _is_only_whose(text, matches)
        or _is_only_an_order(matches)
        or _is_only_obscurity(matches)
        or any(match.meaning.flag == "by_others" for match in matches)
    )


def allows(matches: Sequence[Match]) -> bool:
    """As in "or French" and "a bit of romance is fine", which let more films in."""
    cues = [match.cue for match in matches if match.cue not in (Cue.FILLER, Cue.ARTICLE, Cue.COMMA)]
    return None in cues and Cue.ONLY not in cues and (cues[0] is Cue.OR or Cue.ALLOWED in cues[cues.index(None) :])


def may_refine(words: Sequence[Word], matches: Sequence[Match]) -> bool:
    """Whether it has one part, and no word that opens a new request: "a comedy", but not "Tom Hanks films"."""
    wishes = [match for match in matches if match.cue is None and not match.negated]
    is_one_part = len(wishes) == 1 or all(is_quality(words, [match]) or _is_only_a_range(match) for match in wishes)
    is_an_occasion = any(match.meaning.is_occasion and not _is_only_an_origin(match) for match in wishes)
    return bool(wishes) and is_one_part and not is_an_occasion and not says("opens a new wish", words)


def is_quality(words: Sequence[Word], matches: Sequence[Match]) -> bool:
    """Whether it describes a film without naming a kind of one: "funny", but not "a funny film" or "a comedy"."""
    wishes = [match for match in matches if match.cue is None and not match.negated]
    is_worded_so = says("makes a quality", words) or any(match.cue is Cue.TOO for match in matches[-1:])
    are_adjectives = all(match.meaning.is_mood or says("adjective", words[match.start : match.end]) for match in wishes)
    return (is_worded_so or are_adjectives) and all(match.cue is not Cue.FILM for match in matches)


def is_elliptical(text: str, matches: Sequence[Match]) -> bool:
    """Whether it leaves the kind of film to be understood from the last list: "a true crime one", 音乐的呢."""
    text = text.lower().rstrip(".!?。 ")
    frames = (frame.partition("_") for frame in LISTS["leaves out the kind"])
    is_framed = any(text.startswith(before) and text.endswith(after) for before, _, after in frames)
    return is_framed and all(match.cue is not Cue.FILM for match in matches)


def _is_change(matches: Sequence[Match]) -> bool:
    wishes = [match for match in matches if match.cue is None]
    if not wishes:
        return False
    opening = [match.cue for match in matches[: matches.index(wishes[0])]]
    if Cue.ONLY in (match.cue for match in matches) or Cue.BUT in opening[:2]:
        return True
    names_no_film = all(match.cue is not Cue.FILM for match in matches)
    is_fragment = names_no_film and Cue.WANT not in opening
    if is_fragment and len(wishes) == 1 and _narrows(wishes[0], opening):
        return True
    return all(
        match.negated
        or match.meaning.is_comparative
        or (names_no_film and _is_only_a_range(match))
        or (is_fragment and _is_only_an_origin(match))
        for match in wishes
    )


def _is_only_whose(text: str, matches: Sequence[Match]) -> bool:
    """As in 徐克的, "Tsui Hark's", which leaves out the films that were being talked about."""
    is_person = bool(matches) and any(map(matches[0].meaning.has, PEOPLE))
    is_alone = all(match.cue in (Cue.ARTICLE, Cue.BY, Cue.WITH, Cue.FILLER, Cue.STOP) for match in matches[1:])
    return is_person and is_alone and CUES.occurs_in("stands for film", text)


def _is_only_an_order(matches: Sequence[Match]) -> bool:
    """As in "the best ones", but not "the best films ever"."""
    names_nothing = all(match.cue not in (None, Cue.FILM) for match in matches)
    return names_nothing and any(match.meaning.flag == "best_first" for match in matches)


def _is_only_obscurity(matches: Sequence[Match]) -> bool:
    """As in 来点冷门的, but not "obscure films"."""
    return {match.meaning.flag for match in matches if match.cue in (None, Cue.FILM)} == {"hidden_gems"}


def starts_afresh(words: Sequence[Word], matches: Sequence[Match]) -> bool:
    """A bare "I'm bored" asks for no more of the same."""
    return says("is bored", words) and all(match.cue not in (None, *REFUSALS) for match in matches)


def _narrows(wish: Match, opening: Sequence[Cue | None]) -> bool:
    """As in "any with Bill Murray" and "for my 4 year old", but not "something for my 4 year old"."""
    is_age = any(isinstance(first, Range) and first.measure is Measure.AGE for first in wish.meaning.wanted[:1])
    return [cue for cue in opening if cue is not Cue.ARTICLE][:1] in (
        [Cue.WITH],
        [Cue.BY],
        [Cue.ABOUT],
        [Cue.SET_IN],
    ) or (is_age and opening.count(Cue.FILLER) <= 1)


def _is_only_a_range(match: Match) -> bool:
    return bool(match.meaning.wanted) and all(isinstance(condition, Range) for condition in match.meaning.wanted)


def _is_only_an_origin(match: Match) -> bool:
    return len(match.meaning.wanted) == 1 and (match.meaning.has(Facet.LANGUAGE) or match.meaning.has(Facet.COUNTRY))
