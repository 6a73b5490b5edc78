"""Every phrase that a wish may hold, and the longest one at each place in a message."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from os.path import commonprefix
from weakref import WeakKeyDictionary

from rapidfuzz import process
from rapidfuzz.distance import OSA

from data.formats.cache import DerivedCache
from data.sources import vocabulary
from data.types.catalogue import Catalogue
from data.types.films import Film, FilmId
from data.types.query import FACET_VALUES, Facet, Term, subject_texts
from data.types.titles import HAN
from data.types.word_lists import phrases_in
from ml.classic.lemmas import is_word
from ml.nlu.lexicon import WORDS, Role, lexicon, listed
from ml.nlu.wishes.meanings import Cue, Match, Meaning, asking_for, meaning_of
from ml.nlu.wishes.people import People
from ml.nlu.wishes.words import ANY_NUMBER, LISTS, Word, phrase_key, stem
from ml.titles.index import TitleIndex

UNKNOWN, FILLER = Meaning(Cue.UNKNOWN), Meaning(Cue.FILLER)
FEWEST_IN_SERIES = 3  # films; the name of a shorter series means its first film
SHORTEST_TYPO, SHORTEST_GENRE_TYPO = 6, 4  # letters
SHORTEST_SERIES = 3  # characters; fewer make an everyday word
_DECADE = re.compile(r"\d{4}s")
LONGEST_PHRASE = 10  # words; a Chinese character is one


class PhraseTable:
    def __init__(self, films: Sequence[Film], cache: DerivedCache) -> None:
        self._films = films
        self.people = People(films, cache)
        self._phrases = {key: Meaning(person=name) for key, name in self.people.nicknames()}
        self._phrases |= {phrase_key(name): meaning for name, meaning in _series(films)}
        self._phrases |= _listed_phrases()
        self._stems = {stem(key): meaning for key, meaning in self._phrases.items() if not meaning.cue}

    def matches(self, words: Sequence[Word]) -> list[Match]:
        matches, start = [], 0
        while start < len(words):
            matches.append(self._longest_at(words, start))
            start = matches[-1].end
        return matches

    def respelled(self, words: Sequence[Word]) -> list[Word]:
        """A mistyped word is corrected where that completes a phrase: "time travle"."""
        meant = list(words)
        for place, (first, second) in enumerate(pairwise(words)):
            if first.key.isascii() and (key := f"{first.key} {second.key}") not in self._phrases:
                typos = [word for word in (first, second) if self._may_be_mistyped(word.key)]
                if typos and (near := process.extractOne(key, self._pairs, scorer=OSA.distance, score_cutoff=1)):
                    for offset, (word, spelling) in enumerate(zip((first, second), near[0].split(), strict=True)):
                        meant[place + offset] = word._replace(key=spelling) if word in typos else meant[place + offset]
        return meant

    def _may_be_mistyped(self, key: str) -> bool:
        is_long = len(key) >= SHORTEST_TYPO and key.isascii() and key.isalpha()
        return is_long and key not in self._phrases and (key,) not in lexicon().openings and not is_word(key)

    @cached_property
    def _pairs(self) -> list[str]:
        return [
            key for key, meaning in self._phrases.items() if key.isascii() and key.count(" ") == 1 and not meaning.cue
        ]

    def with_a_typo(self, key: str) -> Meaning | None:
        """For one word that is one edit from a listed word."""
        if len(key) < SHORTEST_GENRE_TYPO or not key.isascii() or " " in key:
            return None
        near = process.extract(key, self._words_by_initial.get(key[0], ()), scorer=OSA.distance, score_cutoff=1)
        meanings = [self._phrases[word] for word, _, _ in near]
        meanings = [one for one in meanings if len(key) >= SHORTEST_TYPO or one.has(Facet.GENRE) or one.cue is Cue.FILM]
        meanings.sort(key=lambda one: one.cue is None)  # "somthing" is nearer to everyday talk than to "soothing"
        return meanings[0] if meanings and not is_word(key) else None

    @cached_property
    def _words_by_initial(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for phrase in self._phrases:
            if " " not in phrase:
                words[phrase[:1]].append(phrase)
        return words

    def best_known(self, term: Term) -> FilmId | None:
        """Of a series or a person."""
        films = [film for film in self._films if term.values[0] in FACET_VALUES[term.facet](film)]
        return max(films, key=lambda film: film.popularity).id if films else None

    @cached_property
    def newest_year(self) -> int:
        return max((film.year or 0 for film in self._films), default=0)

    @cached_property
    def english_premises(self) -> str:
        """Apart from the Chinese ones, and in ASCII, at a byte a character."""
        return self._premises(chinese=False).encode("ascii", "replace").decode()

    @cached_property
    def chinese_premises(self) -> str:
        return self._premises(chinese=True)

    def _premises(self, *, chinese: bool) -> str:
        texts = (text for film in self._films for text in dict.fromkeys(subject_texts(film)))
        return "\n ".join(text for text in texts if bool(HAN.search(text)) == chinese).lower()

    @cached_property
    def _lengths(self) -> dict[str, int]:
        """For each Chinese character, the longest phrase that starts with it."""
        phrases = sorted((key.split() for key in self._phrases if not key[:1].isascii()), key=len)
        return {words[0]: len(words) for words in phrases}

    def _longest_at(self, words: Sequence[Word], start: int) -> Match:
        first = words[start]
        most = LONGEST_PHRASE if first.key.isascii() or first.number is not None else self._lengths.get(first.key, 1)
        keys = [word.key for word in words[start : start + most]]
        forms = [word.key if word.number is None else ANY_NUMBER for word in words[start : start + most]]
        for length in range(len(keys), 0, -1):
            key = " ".join(keys[:length])
            if length > 1 and (name := self.people.named(key)):
                return Match(start, start + length, Meaning(person=name))
            meaning = self._phrases.get(key) or self._phrases.get(" ".join(forms[:length]))
            if meaning := meaning or self._stems.get(stem(key)):
                return Match(start, start + length, meaning)
        return Match(start, start + 1, FILLER if (keys[0],) in lexicon().senses and _is_idle(keys[0]) else UNKNOWN)


_tables = WeakKeyDictionary[Catalogue, PhraseTable]()  # a table goes when its catalogue does


def table_for(titles: TitleIndex) -> PhraseTable:
    if (table := _tables.get(titles.catalogue)) is None:
        table = _tables[titles.catalogue] = PhraseTable(titles.catalogue.films, titles.cache)
    return table


def tag_named(words: Sequence[Word]) -> str:
    """The tag that has these words as its name or one of its wordings, or else nothing."""
    key = stem(" ".join(word.key for word in words))
    names = ((tag, (name.english, name.chinese, *name.wordings)) for tag, name in vocabulary.tags().items())
    return next((tag for tag, phrases in names if key in map(stem, map(phrase_key, phrases))), "")


@cache
def _listed_phrases() -> dict[str, Meaning]:
    """The wish lists overrule the tags, and both overrule the genres and then the audiences, in the plural too."""
    phrases = {phrase_key(phrase): meaning for source in (_tags(), _wishes()) for phrase, meaning in source}
    stems = set(map(stem, phrases))
    for source in (_genres(), _audiences(), _chinese_talk()):
        for phrase, meaning in source:
            key = phrase_key(phrase)
            is_broader = meaning.has(Facet.AUDIENCE) and _is_phrase_and_film(key, phrases)
            if stem(key) not in stems and not is_broader:
                phrases.setdefault(key, meaning)
    return phrases | {"\n": Meaning(Cue.STOP)}


def _is_phrase_and_film(key: str, phrases: dict[str, Meaning]) -> bool:
    """ "War films" is an audience's name, but it asks for the genre."""
    words = key.split()
    cuts = ((" ".join(words[:place]), " ".join(words[place:])) for place in range(1, len(words)))
    return any(kind in phrases and phrases.get(noun, UNKNOWN).cue is Cue.FILM for kind, noun in cuts)


def _series(catalogue: Sequence[Film]) -> Iterator[tuple[str, Meaning]]:
    """A series' Chinese name is what the titles of its films begin with."""
    series = defaultdict(list)
    for film in catalogue:
        if film.series:
            series[film.series].append(film)
    for name, films in series.items():
        if len(films) >= FEWEST_IN_SERIES and (name.lower(),) not in lexicon().senses:
            meaning, local = asking_for(Facet.SERIES, name), [film.title_in("zh") for film in films]
            yield name, meaning
            shared = commonprefix([title for title in local if not title.isascii()])  # noqa: RUF071 - not paths
            if len(shared := shared.rstrip("".join(LISTS["before subtitle"]))) >= SHORTEST_SERIES:
                yield shared, meaning


def _is_idle(*keys: str) -> bool:
    return lexicon().senses[keys].role is not Role.EVERYDAY


def _chinese_talk() -> Iterator[tuple[str, Meaning]]:
    """Chinese has no spaces, so everyday words must be known lest their characters be read one by one."""
    for keys in lexicon().senses:
        if len(keys) > 1 and keys[0].isalpha() and not keys[0].isascii() and _is_idle(*keys):
            yield "".join(keys), FILLER


def _audiences() -> Iterator[tuple[str, Meaning]]:
    for code, name in vocabulary.audiences().items():
        for phrase in (name.english, name.chinese):
            yield phrase, asking_for(Facet.AUDIENCE, code)


def _genres() -> Iterator[tuple[str, Meaning]]:
    for genres, phrase in listed("genres"):
        yield phrase, asking_for(Facet.GENRE, *genres)


def _tags() -> Iterator[tuple[str, Meaning]]:
    for tag, name in vocabulary.tags().items():
        meaning = asking_for(Facet.TAG, tag)
        for phrase in (name.english, name.chinese, *name.wordings):
            if not _DECADE.fullmatch(phrase):  # alone, it says when a film was made, not when it is set
                yield phrase, meaning


def _wishes() -> Iterator[tuple[str, Meaning]]:
    read = cache(meaning_of)
    for path in sorted(WORDS.glob("*.wishes.txt")):
        for heading, entry in phrases_in(path):
            phrase, _, value = entry.partition("=")
            meaning = read(heading.replace("*", value))
            frames = (frame for frame in LISTS["drops _"] if frame.isascii() == phrase.isascii())
            for frame in frames if heading.startswith("drop ") else "_":
                yield frame.replace("_", phrase), meaning
