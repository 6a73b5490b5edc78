"""How far a "not" or an "or" reaches."""

from collections.abc import Sequence
from itertools import takewhile

from data.sources.vocabulary import tag_kind
from data.types.query import Facet, Term
from ml.nlu.wishes.meanings import REFUSALS, Cue, Match
from ml.nlu.wishes.words import LISTS, Word

REACH = 4  # phrases between a "not" and what it refuses
_ENDS = (Cue.STOP, Cue.BUT, Cue.COMMA, Cue.ONLY, Cue.AND, Cue.WANT)
_IDLE = (Cue.TOO, Cue.FILM, Cue.ARTICLE, Cue.FILLER, Cue.ALWAYS, Cue.WITH, Cue.BY)


_ONLY_IN_A_REFUSAL = frozenset("".join(LISTS["after a refusal"]))


def mark_scopes(words: Sequence[Word], matches: list[Match]) -> None:
    """ "No horror, war or westerns" refuses all three; "no horror, a comedy" and "not gory horror" only the first."""
    places = [place for place, match in enumerate(matches) if match.cue in (None, Cue.UNKNOWN)]
    gaps = [matches[start + 1 : end] for start, end in zip([-1, *places], places, strict=False)]
    links = [[match.cue for match in gap if match.cue not in _IDLE] for gap in gaps]
    in_a_choice, in_a_list, listed = False, False, set()
    for place, link in zip(reversed(places), reversed(links), strict=True):
        in_a_list = link in ([Cue.AND], [Cue.COMMA, Cue.AND]) or (in_a_list and link == [Cue.COMMA])
        listed |= {place} if in_a_list else set()
        in_a_choice = link in ([Cue.OR], [Cue.COMMA, Cue.OR]) or (in_a_choice and link == [Cue.COMMA])
        matches[place].is_alternative = in_a_choice
    for place, match in enumerate(matches):  # the theme model must not read what is refused
        match.negated = match.cue is Cue.FILLER and bool(_refusal_in(matches[max(0, place - REACH - 1) : place]))
    refusal = None
    for place, gap in zip(places, gaps, strict=True):
        match = matches[place]
        goes_on = match.is_alternative or [one.cue for one in gap if one.cue is not Cue.FILM] == [Cue.AND]
        goes_on |= not gap and _is_a_warning(match)  # "without awkward sex scenes"
        goes_on |= [one.cue for one in gap if one.cue not in _IDLE] == [Cue.LIKE_THAT]  # 不喜欢漫威那种爆米花片
        is_bare = all(one.cue in (Cue.FILM, Cue.COMMA, Cue.AND) for one in gap)
        goes_on |= refusal is Cue.NEVER and is_bare and place in listed  # "I hate horror, musicals and westerns"
        refusal = _refusal_in(gap) or (refusal if goes_on else None)
        match.refusal = refusal or _refusal_after(words, matches, place)
        match.negated = match.refusal is not None
        match.is_dropped = bool(match.meaning.drops) or [one.cue for one in gap if one.cue not in _IDLE][-1:] == [
            Cue.DROP
        ]


def _is_a_warning(match: Match) -> bool:
    return any(
        isinstance(one, Term) and one.facet is Facet.TAG and tag_kind(one.values[0]) == "warning"
        for one in match.meaning.wanted
    )


def _refusal_in(before: list[Match]) -> Cue | None:
    if before and before[-1].cue is Cue.TOO:
        return Cue.TOO
    reach = takewhile(lambda match: match.cue not in _ENDS, reversed(before[-REACH - 1 :]))
    return next((match.cue for match in reach if match.cue in REFUSALS), None)


def _refusal_after(words: Sequence[Word], matches: list[Match], place: int) -> Cue | None:
    """As in 恐怖片就算了 and 恐怖片以后别给我推了, where nothing follows for the refusal to bear on."""
    place += 1
    while place < len(matches) and matches[place].cue in _IDLE:
        place += 1
    if place == len(matches):
        return None
    cue = matches[place].cue
    rest = takewhile(lambda match: match.cue not in (Cue.STOP, Cue.COMMA, Cue.WANT), matches[place + 1 :])
    ends_the_clause = cue in REFUSALS and all(
        match.cue is Cue.ARTICLE or _ONLY_IN_A_REFUSAL.issuperset(word.key for word in words[match.start : match.end])
        for match in rest
    )
    return cue if cue is Cue.NOT_THAT or ends_the_clause else None
