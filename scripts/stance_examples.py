"""The messages in `stances/`, with titles from the catalogue in place of their labels."""

import random
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from data.types.films import Film
from data.types.word_lists import phrases_in
from ml.classic.lemmas import is_word
from ml.nlu.lexicon import Role, lexicon
from ml.nlu.message import Message, read_message
from ml.nlu.stance.tagger import Stance
from ml.nlu.tokens import keys_of, normalised
from ml.titles.index import WELL_KNOWN, TitleIndex

FOLDER = Path(__file__).with_name("stances")
LABEL = re.compile(r"\[([1-5swnx])\]")
STANCES = dict(zip("12345swnx", Stance, strict=True))
# The chance of each change to a copy of a message.
LOWER_CASE, NO_MARKS, QUOTED, CHATTER, LISTED, PLAIN_TITLE = 0.12, 0.15, 0.15, 0.1, 0.06, 0.15
MISTYPED, SHORTEST_MISTYPED = 0.08, 8  # the chance, for a title of so many characters
PAIRS = 0.5  # of short lines, to each line
SHORT = {"en": 45, "zh": 16}  # characters
STOPS = {"en": (". ", ". ", "! ", ", "), "zh": ("。", "，", "，", " ")}
JOINS = {"en": (", ", ", ", " but ", " and ", ". ", " "), "zh": ("，", "，", "，但是", " ")}
BETWEEN_TITLES = {"en": (" and ", " and ", ", ", " or "), "zh": ("和", "、", "跟")}


class Line(NamedTuple):
    language: str
    text: str


class Example(NamedTuple):
    message: Message
    stances: list[Stance]  # one for each segment that is a title


def lines() -> list[Line]:
    written = (
        Line(path.name[:2], text.strip())
        for path in sorted(FOLDER.glob("*.txt"))
        for text in path.read_text(encoding="utf-8").splitlines()
    )
    return [line for line in dict.fromkeys(written) if line.text and not line.text.startswith("#")]


def lines_without_films() -> list[Line]:
    """Wishes and small talk, in which whatever passes for a title is none."""
    paths = sorted([*FOLDER.with_name("themes").glob("*.txt"), *FOLDER.with_name("acts").glob("*.txt")])
    written = (Line(path.name[:2], text) for path in paths for _, text in phrases_in(path))
    return [line for line in written if "FILM" not in line.text and "WORD" not in line.text]


class Examples:
    def __init__(self, films: tuple[Film, ...], titles: TitleIndex, seed: int = 0) -> None:
        self._titles, self._rng = titles, random.Random(seed)
        self._names, self._weights, self._words, self._things, self._chatter = {}, {}, {}, {}, {}
        for language in ("en", "zh"):
            named = [film for film in films if language == "en" or not film.title_in(language).isascii()]
            self._names[language] = [film.title_in(language) for film in named]
            self._weights[language] = list(accumulate(film.popularity**0.7 for film in named))
            known = (film.title_in(language) for film in named if film.popularity >= WELL_KNOWN)
            self._words[language] = [name for name in known if _is_one_word(name)]
            self._things[language] = [name for name in self._names[language] if _is_a_thing(name)]
            chatter = phrases_in(FOLDER.with_name(f"small_talk.{language}.txt"))
            self._chatter[language] = [phrase for _, phrase in chatter]

    def copies(self, written: list[Line]) -> list[Example]:
        """Each line once, with new titles and slips of style. Words mistaken for titles are labelled so."""
        rng, examples = self._rng, []
        for language, text in [*written, *self._pairs(written)]:
            if rng.random() < CHATTER:
                text = rng.choice(self._chatter[language]) + rng.choice(STOPS[language]) + text
            if rng.random() < NO_MARKS:
                text = re.sub(r" *[.,!。，！]+ *", " ", text)
            if rng.random() < LISTED:
                text = re.sub(r"\[[1245n]\]", rf"\g<0>{rng.choice(BETWEEN_TITLES[language])}\g<0>", text, count=1)
            examples.append(self._filled(normalised(text), language))
        return [example for example in examples if example.stances]

    def _pairs(self, written: list[Line]) -> Iterator[Line]:
        """Two short lines as one, which teaches that each verdict keeps to its own film."""
        for language, joins in JOINS.items():
            texts = [line.text for line in written if line.language == language and LABEL.search(line.text)]
            short = [text.rstrip(".!。！") for text in texts if len(text) <= SHORT[language]]
            weights = list(accumulate(len(text) ** -2 for text in short))
            for _ in range(round(PAIRS * len(texts))):
                yield Line(language, self._rng.choice(joins).join(self._rng.choices(short, cum_weights=weights, k=2)))

    def _filled(self, pattern: str, language: str) -> Example:
        rng, text, spans = self._rng, "", []
        is_lower, is_quoted = rng.random() < LOWER_CASE, language == "zh" and rng.random() < QUOTED
        for place, piece in enumerate(LABEL.split(pattern)):
            if place % 2:
                stance = STANCES[piece]
                piece = normalised(self._name(language, stance))
                piece = f"《{piece}》" if is_quoted and stance is not Stance.NO_FILM else piece
                spans.append((len(text), len(text) + len(piece), stance))
            text += piece.lower() if is_lower else piece
        message = read_message(text, self._titles)
        stances = [
            next((stance for start, end, stance in spans if start < one.end and one.start < end), Stance.NO_FILM)
            for one in message.segments
            if one.role is Role.TITLE
        ]
        return Example(message, stances)

    def _name(self, language: str, stance: Stance) -> str:
        if stance is Stance.NO_FILM:
            return self._rng.choice(self._things[language])
        if self._rng.random() < PLAIN_TITLE:
            return self._rng.choice(self._rng.choice((self._words, self._words, self._words, self._things))[language])
        [name] = self._rng.choices(self._names[language], cum_weights=self._weights[language])
        if len(name) >= SHORTEST_MISTYPED and self._rng.random() < MISTYPED:
            place = self._rng.randrange(1, len(name))
            return name[:place] + name[place + 1 :]
        return name


def _is_a_thing(name: str) -> bool:
    """Whether the word lists say that it is more often a thing than a title."""
    sense = lexicon().senses.get(keys_of(name))
    return sense is not None and sense.role is Role.EVERYDAY


def _is_one_word(name: str) -> bool:
    return is_word(name.lower()) if name.isascii() else len(name) == 2
