"""Whether words that spell a title are meant as one."""

import re
from collections.abc import Sequence
from functools import lru_cache

from data.types.films import Film
from data.types.scores import OUT_OF, POINTS_WORD, STAR_MARKS, STAR_WORD
from data.types.titles import title_key
from ml.classic.lemmas import is_word
from ml.nlu.lexicon import CUES, Role, Sense, lexicon
from ml.nlu.tokens import Token
from ml.titles.index import WELL_KNOWN
from ml.titles.spelling import ARTICLES

# Costs, beside 1 for a known phrase and 3 for an unknown word.
CLEAR, USUAL = 0.8, 1.5
OBSCURE = WELL_KNOWN / 4
SHORT_PHRASE = 2  # words; more of them seldom spell a title by chance
# Words that people put in capitals for emphasis.
SHOUTED = (Role.OPINION_VERB, Role.OPINION_ADJECTIVE, Role.INTENSIFIER, Role.AUXILIARY, Role.BOTH, Role.NOT)
_KIND_NEXT = re.compile(rf" {CUES.pattern('after kind')}\b")
_CLAUSE_START = re.compile(r"(?:^|[\n.!?;。,:])\s*$")
_VERDICT_NEXT = re.compile(rf" {CUES.pattern('before verdict')}\b|[ :=-]*[\d{STAR_MARKS}]")
_NAME_JOINED_NEXT = re.compile(rf" {CUES.pattern('conjunction')} [A-Z][a-z]")
_SCORE_NEXT = re.compile(rf" +(?:[{STAR_MARKS}]|\d[\d.,]*(?: ?(?:{OUT_OF}|{STAR_WORD}|{POINTS_WORD})|$))")
_NUMBERED_NAME_NEXT = re.compile(r" (?:(?:1[1-9]|[2-9]\d|\d{3,})(?![\d/%])|\d+ [A-Z])")
_NUMBER_THEN_BREAK = re.compile(r"\d(?: +\d|, )")  # "2 1" does not spell 21
_NUMBER_AFTER_MARK = re.compile(r"[,:=-] *\d+$")


class Span:
    def __init__(self, text: str, tokens: Sequence[Token], previous: str, film: Film, *, has_case: bool) -> None:
        """`previous` is the word before the tokens, and `film` the likeliest of that name."""
        senses, start = lexicon().senses, tokens[0].start
        self._typed, self._previous, self._film = text[start : tokens[-1].end], previous, film
        self._role_before = sense.role if (sense := senses.get((previous,))) else None
        self._after = text[tokens[-1].end : tokens[-1].end + 24]
        self._words = words = [token for token in tokens if token.is_word]
        self._phrase = senses.get(tuple(token.key for token in tokens))
        self._senses = [self._phrase] if self._phrase else [senses.get((word.key,)) for word in words]
        self._is_common = None not in self._senses
        self._length = len(words) - (words[0].key in ARTICLES)
        self._opens_clause = bool(_CLAUSE_START.search(text[max(0, start - 4) : start]))
        self._is_scored_number = self._typed.isdigit() and self._opens_clause and bool(_SCORE_NEXT.match(self._after))

        capitals = (word for word in words if text[word.start].isupper() and word.key not in CUES["always capital"])
        is_shouted = self._typed.isupper() and self._phrase is not None and self._phrase.role in SHOUTED
        self.is_marked = (
            has_case and not is_shouted and any(word.start > start or not self._opens_clause for word in capitals)
        )
        self.is_marked |= self._has_its_exclamation_mark()
        self.is_bare_noun = self._phrase == Sense(Role.EVERYDAY, 1) or self._typed.lower().endswith(CUES["day ending"])
        self.is_ordinary = not self._is_scored_number and self._could_be_anything()

    def cost(self) -> float | None:
        """None if these words cannot be a title here."""
        popularity, is_exact = self._film.popularity, _is_exact(self._typed, self._film)
        if (not is_exact and self._is_accident()) or (self.is_bare_noun and self._previous in CUES["before time"]):
            return None
        if self._is_year_of_a_film() or self._ends_in_a_count() or self._opens_a_supposition():
            return None
        if self._words[-1].key.isdigit() and self._length == 1:
            return None if not is_exact else 0.9 if self._is_scored_number else USUAL if len(self._typed) > 2 else None
        if not all(sense and sense.role is not Role.EVERYDAY for sense in self._senses):
            return USUAL + 0.5 * self.is_ordinary - 0.3 * self.is_marked
        # From here on, every word has a job of its own in a sentence: "Up", "Love Actually".
        stands_as_name = popularity >= WELL_KNOWN and (self._is_subject() or self._is_whole_object())
        if (self.is_marked and popularity >= OBSCURE) or stands_as_name:
            return CLEAR
        return USUAL if self._length > 1 and popularity >= WELL_KNOWN else None

    def _is_whole_object(self) -> bool:
        """As in "saw the thing" and "loved nope", where the words can do no other job."""
        is_out_of_place = self._phrase is not None and self._phrase.role is Role.CORRECTION
        is_name = (len(self._words) > self._length or is_out_of_place) and self._film.is_called(self._typed)
        follows_verb = self._role_before in (Role.SEEN, Role.OPINION_VERB)
        return is_name and follows_verb and not self._after.lstrip()[:1].isalpha()

    def _has_its_exclamation_mark(self) -> bool:
        """As in "loved mother!", where the mark is the title's own."""
        is_object = self._role_before in (Role.OPINION_VERB, Role.SEEN)
        is_spelled = self._film.title.lower() == self._typed.lower() + self._after[:1] and self._after[:1] == "!"
        return is_spelled and is_object and self._previous not in CUES["present tense"]

    def _opens_a_supposition(self) -> bool:
        """As in "I wish I had liked it"."""
        last = lexicon().senses.get((self._words[-1].key,))
        is_verb = last is not None and last.role is Role.HYPOTHETICAL and self._words[0].key in CUES["subject"]
        return is_verb and not self.is_marked

    def _is_year_of_a_film(self) -> bool:
        """As in "Dune (1984)" and "the 1984 Ghostbusters"."""
        *before, last = [self._previous, *(word.key for word in self._words)]
        opens_a_name = before[-1] in ARTICLES and self._after[:1] == " " and self._after[1:2].isupper()
        return self._length == 1 and last.isdigit() and (self._previous == "(" or opens_a_name)

    def _could_be_anything(self) -> bool:
        popularity, typed = self._film.popularity, self._typed
        if not typed.isascii():
            return bool(self._phrase) or len(self._words) < (3 if popularity < WELL_KNOWN else 2)
        is_described = (
            self._previous in (*CUES["pointer"], *CUES["indefinite"]) or self._role_before is Role.OPINION_ADJECTIVE
        )
        is_described |= self._words[0].key in CUES["indefinite"] and not self._film.is_called(typed)  # "a casino"
        if len(typed) == 1 or (typed.islower() and popularity < WELL_KNOWN and self._is_everyday_phrase()):
            return True
        if typed.islower() and (self._is_common or is_described or (popularity < OBSCURE and self._length < 3)):
            return True  # "the taxi driver", "this hangover", "worst airport ever"
        return (self._length == 1 and (self._is_common or popularity < OBSCURE)) or (
            self._is_common and popularity < WELL_KNOWN
        )

    def names_a_kind_of_film(self) -> bool:
        """As in "good date night movie" and "a fan of murder mystery"."""
        if not self._typed.islower() or not self._is_everyday_phrase():
            return False
        last = lexicon().senses.get((self._words[-1].key,))
        if _KIND_NEXT.match(self._after):
            return self._previous in CUES["before kind"] or self._role_before is Role.OPINION_ADJECTIVE
        if last is not None and last.role is Role.FILM:
            return self._previous in CUES["favourite"]  # "my favourite scary movie"
        return last is not None and last.role is Role.GENRE and self._previous in CUES["before genre"]

    def _is_everyday_phrase(self) -> bool:
        return self._length <= SHORT_PHRASE and all(word.key in ARTICLES or is_word(word.key) for word in self._words)

    def _is_accident(self) -> bool:
        """Without its spaces and marks, "be at" spells Beat, and "Alien, 3" spells Alien³."""
        runs_together = self._is_common and self._typed.isascii() and len(self._words) > 1
        return bool(_NUMBER_AFTER_MARK.search(self._typed) or _NUMBER_THEN_BREAK.search(self._typed)) or (
            runs_together and not any(_is_exact(article + self._typed, self._film) for article in CUES["article"])
        )

    def _ends_in_a_count(self) -> bool:
        """The words "give me 5 great films" do not name Give Me Five."""
        is_counting = self._words[-1].key.isdigit() and self._typed[1:].islower() and self._after[1:2].islower()
        return is_counting and not self._film.series and not self._film.title[-1].isdigit()

    def _is_subject(self) -> bool:
        """As in "Up was great" and "It 4/5", but not "It was great"."""
        is_listed = self._typed.istitle() and _NAME_JOINED_NEXT.match(self._after)
        if not self._opens_clause or not (is_listed or _VERDICT_NEXT.match(self._after)):
            return False
        if self._phrase and self._phrase.role is Role.SEEN:
            is_verb = _NUMBERED_NAME_NEXT.match(self._after)  # "saw 12 Angry Men"
            return not is_verb and self._film.is_called(self._typed)
        if not self._phrase or self._phrase.role in (Role.FILLER, Role.CORRECTION):
            return True
        is_noun = self._typed.istitle() and self._phrase.role in (Role.IT, Role.OTHERS)
        if self._typed.istitle() and self._phrase.role in (Role.HYPOTHETICAL, Role.OPINION_ADJECTIVE):
            return True  # a verb or a verdict is no subject: "Wonder was great", "Trainwreck was funny"
        return is_noun and not self._after.lstrip()[:1].isalpha()


@lru_cache(1024)
def _is_exact(typed: str, film: Film) -> bool:
    key, has_mark = title_key(typed), bool(_NUMBER_AFTER_MARK.search(typed))
    return any(title_key(name) == key and (not has_mark or _NUMBER_AFTER_MARK.search(name)) for name in film.names)
