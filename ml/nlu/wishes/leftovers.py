"""Words that the table lacks: a surname, a mistyped name or title, a word from a premise, or only chatter."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from data.types.query import Facet, Term, premise_words
from ml.classic.lemmas import is_word
from ml.nlu.lexicon import CUES
from ml.nlu.wishes.meanings import COMPARISONS, REFUSALS, Cue, Match, Meaning, neighbour
from ml.nlu.wishes.table import FILLER, PhraseTable
from ml.nlu.wishes.words import Word, stem
from ml.titles.index import TitleIndex

MOST_LOOKED_UP = 6  # runs of unknown words in a message; each costs a search
LONGEST_TOPIC = 4  # words
_NAMES = (Cue.BY, Cue.WITH)
_TOPICS = (Cue.ABOUT, Cue.SET_IN)
_SHORT_ENDING = re.compile(r"[a-z]{1,3}\b")


class Leftovers:
    def __init__(self, text: str, words: Sequence[Word], table: PhraseTable, titles: TitleIndex) -> None:
        self._text, self._words, self._table, self._titles = text, words, table, titles

    def read(self, matches: list[Match]) -> list[Match]:
        """What is still unknown afterwards seems to be a wish."""
        self._correct_runs(matches)
        matches = _with_runs_joined(matches)
        runs = [place for place, match in enumerate(matches) if match.cue is Cue.UNKNOWN]
        for place in runs[:MOST_LOOKED_UP]:
            matches[place].meaning = self._meaning(matches, place)
        for place in runs[MOST_LOOKED_UP:]:
            matches[place].meaning = FILLER
        return matches

    def typed(self, match: Match) -> str:
        return self._text[self._words[match.start].start : self._words[match.end - 1].end]

    def _correct_runs(self, matches: list[Match]) -> None:
        """Several typos in a row. If any word of the run is not one, the run may be a name."""
        for is_unknown, group in groupby(matches, key=lambda match: match.cue is Cue.UNKNOWN):
            run = list(group)
            if is_unknown and 1 < len(run) <= LONGEST_TOPIC:
                meant = list(takewhile(bool, (self._table.with_a_typo(self.typed(match).lower()) for match in run)))
                for match, meaning in zip(run, meant if len(meant) == len(run) else (), strict=False):
                    match.meaning = meaning or match.meaning

    def _meaning(self, matches: list[Match], place: int) -> Meaning:
        match, before, after = matches[place], neighbour(matches, place, -1), neighbour(matches, place, 1)
        typed = self.typed(match)
        if before.cue in COMPARISONS:
            film = self._titles.resolve(typed, suggest=False).film
            return Meaning(film=film.id) if film else match.meaning
        is_alone = all(other.cue not in (Cue.FILLER, Cue.WANT) for other in matches)
        is_topic = before.cue in _TOPICS or after.cue is Cue.FILM
        is_last = match.end == len(self._words) and match.start > 0
        word_before = self._words[match.start - 1]
        is_described = is_last and self._text[word_before.start : word_before.end].lower() in CUES["before description"]
        is_asked_for = is_topic or is_alone or is_described or before.cue in _NAMES
        if person := self._person(match, before.cue, is_asked_for=is_asked_for or after.meaning.has(Facet.GENRE)):
            return Meaning(person=person)
        if meant := self._table.with_a_typo(typed.lower()):
            return meant
        # A stray character, a mistyped first name, or the "big" of "with big ships".
        is_aside = (
            len(typed) == 1
            or after.meaning.person
            or before.meaning.person
            or (after.cue is None and before.cue in _NAMES + _TOPICS)
        )
        if not is_asked_for or is_aside or (before.cue is Cue.MY and not is_topic):
            return match.meaning if _is_an_exception(matches, place) and not is_aside else FILLER
        is_subject = is_topic or len(matches) == 1 or before.cue in (Cue.WITH, *REFUSALS)
        terms = self._premise_terms(match) if is_subject else ()
        return Meaning(wanted=terms) if terms else match.meaning

    def _person(self, match: Match, before: Cue | None, *, is_asked_for: bool) -> str | None:
        people, keys = self._table.people, [word.key for word in self._words[match.start : match.end]]
        key, is_capitalised = " ".join(keys), self.typed(match)[0].isupper()
        if not key.isascii() or len(keys) > LONGEST_TOPIC or not (is_asked_for or is_capitalised):
            return None
        if len(keys) > 1:
            return people.with_a_typo(key)
        if not is_asked_for or before in _TOPICS:
            return None
        if not is_word(key):
            return people.named(key) or people.by_surname(key) or people.with_a_typo(key)
        # "With wolves" and "a bird movie" name nobody.
        looks_like_name = before is Cue.BY or (is_capitalised and match.start > 0)
        return (people.by_surname(key) or people.named(key)) if looks_like_name else None

    def _premise_terms(self, match: Match) -> tuple[Term, ...]:
        """Only if some premise has the very words."""
        typed = self.typed(match).lower()
        if match.end - match.start > (LONGEST_TOPIC if typed.isascii() else 2 * LONGEST_TOPIC):
            return ()
        if not typed.isascii():
            found = typed in self._table.chinese_premises
            return tuple(Term(Facet.PREMISE, (pair,)) for pair in premise_words(typed)) if found else ()
        forms = _completions(stem(typed)[:-1], self._table.english_premises)
        spellings = sorted({form for form in forms if stem(form) == stem(typed)})
        if not spellings or not any(f" {spelling}" in self._table.english_premises for spelling in spellings):
            return ()
        places = zip(*map(premise_words, spellings), strict=False)
        return tuple(Term(Facet.PREMISE, tuple(dict.fromkeys(values))) for values in places)


def _is_an_exception(matches: list[Match], place: int) -> bool:
    """What follows "but not" was surely a wish, so the reply must own up to leaving it out."""
    before = neighbour(matches, place, -1)
    return before.cue is Cue.NOT and neighbour(matches, matches.index(before), -1).cue is Cue.BUT


def _completions(beginning: str, text: str) -> set[str]:
    """The beginning with each short ending that it has in the text. A pattern for each word would fill `re`'s cache."""
    found, place = set(), -1
    while beginning and (place := text.find(beginning, place + 1)) >= 0:
        if ending := _SHORT_ENDING.match(text, place + len(beginning)):
            found.add(beginning + ending[0])
    return found


def _with_runs_joined(matches: list[Match]) -> list[Match]:
    joined: list[Match] = []
    for match in matches:
        if joined and match.cue is Cue.UNKNOWN and joined[-1].cue is Cue.UNKNOWN:
            joined[-1].end = match.end
        else:
            joined.append(match)
    return joined
