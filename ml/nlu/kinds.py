"""A kind of film, as opposed to one film: "a movie about Lincoln", "a Batman film", "I like a good one"."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from data.types.titles import HAN_RANGE
from data.types.word_lists import WordList
from data.types.years import YEAR_PATTERN, is_year
from ml.nlu.lexicon import CUES, WORDS, Role, lexicon
from ml.nlu.segments import Segment
from ml.nlu.wishes.meanings import Cue
from ml.nlu.wishes.table import table_for
from ml.nlu.wishes.words import words_of
from ml.titles.index import TitleIndex

TEMPLATES = WordList(*sorted(WORDS.glob("*.kinds.txt")))
_SIGN = re.compile(r"<(?P<heading>[a-z ]+)>|(?P<word>[a-z']+)|.")
_SIGNS = {
    " ": " ?",
    "?": "?",
    "^": r"(?:^|(?<=[,.!?;。]))",
    "$": r"(?=[,.!?;。]|$)",
    "%": YEAR_PATTERN,
    "*": r"(?:(?!{definite})[\w'-]+ ){{0,3}}",
    "~": rf"(?:(?!{{definite}})[{HAN_RANGE}]){{{{0,6}}}}",
}
_NEXT_WORD = re.compile(r" ([a-z]+)")
_EARLIER_CLAUSES = re.compile(r".*(?=[。\n!?]|\. |,[^ ])", re.DOTALL)
REACH = 60  # characters either side of a title
CLAUSE = 12  # segments
_TAKES_AN_OBJECT = (Role.WANT, Role.OPINION_VERB)
_ENDS_A_CLAUSE = (Role.STOP, Role.AND, Role.BUT, Role.OPINION_VERB, Role.SEEN, Role.RATE)
_JOINS_NAMES = (Cue.AND, Cue.OR, Cue.COMMA, Cue.ARTICLE)


def without_kinds(text: str, segments: Sequence[Segment], titles: TitleIndex) -> list[Segment]:
    """A title that only describes a kind of film names none, so nothing can be saved for it."""
    parts: list[Segment] = []
    theme_end = None
    for part in segments:
        if part.role is Role.TITLE:
            goes_on = theme_end is not None and _pattern("next theme", " ?{} ?").fullmatch(text[theme_end : part.start])
            is_kind = _describes_a_kind(text, part) or _is_in_wanted_kind(text, parts, part)
            if (goes_on and _ends_a_phrase(text, part)) or is_kind or _is_people(text, part, titles):
                theme_end = part.end
                parts.append(Segment(Role.GENRE, part.start, part.end))
                continue
            if theme_end is not None and not part.marked and part.typed in CUES["pronoun"]:  # "I love him"
                parts.append(Segment(Role.UNKNOWN, part.start, part.end))
                continue
        parts.append(part)
    return parts


def wants_a_kind(text: str, parts: Sequence[Segment]) -> bool:
    """Whether a liking or a wanting has an indefinite film for its object."""
    verbs = (part for part in parts if part.role in _TAKES_AN_OBJECT)
    return any(_pattern("kind as object", " ?{}").match(text[verb.end : verb.end + REACH]) for verb in verbs)


def names_a_kind(text: str) -> bool:
    return bool(_pattern("indefinite film", "{}").search(text))


def opens_with_a_kind(text: str, *, plural: bool) -> bool:
    return bool(_pattern("bare plural" if plural else "kind as object", "{}").match(text))


def asks_for_the_best(text: str) -> bool:
    """As in "best of 2007" and "2019年最好的电影", which praise no film that was shown."""
    return bool(_pattern("best of a year", "{}").match(text))


def _describes_a_kind(text: str, title: Segment) -> bool:
    """The title's own words are searched too, since an unknown title may have taken in the words around it."""
    before, after = text[max(0, title.start - REACH) : title.start], text[title.end : title.end + REACH]
    before = before[earlier.end() :] if (earlier := _EARLIER_CLAUSES.match(before)) else before
    if not title.found.film and not (title.found.likeliest and title.found.likeliest.is_called(title.typed)):
        if title.typed.islower() and _pattern("kind as object", "{}").fullmatch(title.typed):
            return True
        lead = _pattern("opens theme", "{}").match(title.typed)
        before += lead[0] if lead else ""
    if title.typed.isdigit() and is_year(int(title.typed)) and _pattern("before a year", "{} ?$").search(before):
        return True
    if _pattern("before plural", "{} ?$").search(before) and _pattern("after plural", " ?{}").match(after):
        return True
    if _pattern("before theme", "{} ?$").search(before):
        return True
    return bool(_pattern("before modifier", "{} ?$").search(before) and _pattern("after modifier", " ?{}").match(after))


def _is_in_wanted_kind(text: str, earlier: Sequence[Segment], title: Segment) -> bool:
    """Whatever joins them, "I want to see a film" puts no title of its clause on the watchlist."""
    clause = takewhile(lambda part: part.role not in _ENDS_A_CLAUSE, reversed(earlier[-CLAUSE:]))
    verb = next((part for part in clause if part.role is Role.WANT), None)
    if verb is None or not wants_a_kind(text, [verb]):
        return False
    between, film = text[verb.end : title.start], title.found.likeliest
    if not between.strip():
        is_whole_name = title.marked or (film and film.is_called(title.typed))  # "a goofy movie"
        return title.typed.isascii() and not is_whole_name
    return between.isascii() and not title.year and not _pattern("before a name or example", "{}").search(between)


def _ends_a_phrase(text: str, title: Segment) -> bool:
    """In "a film about Troy and Heat was great", the second title begins a statement of its own."""
    return bool(_pattern("after theme", " ?{}").match(text[title.end : title.end + REACH]))


def _is_people(text: str, title: Segment, titles: TitleIndex) -> bool:
    """Capitals made a title of "Tina Fey or Amy Poehler", or of the first word of "Keanu reeves"."""
    film = title.found.likeliest
    if film and film.is_called(title.typed):
        surname = _NEXT_WORD.match(text, title.end) if title.typed.isalpha() else None
        if not surname or (surname[1],) in lexicon().openings:  # without loading the people
            return False
        return table_for(titles).people.named(f"{title.typed.lower()} {surname[1]}") is not None
    if " " not in title.typed and (film or not title.typed.isascii()):
        return False
    table = table_for(titles)
    matches = table.matches(words_of(title.typed))
    named = [match for match in matches if match.cue not in _JOINS_NAMES]
    is_surname = table.people.by_surname(title.typed.lower()) is not None
    return is_surname or (bool(named) and all(match.meaning.person for match in named))


@cache
def _pattern(heading: str, form: str) -> re.Pattern[str]:
    """Any template under the heading. `words/en.kinds.txt` explains them."""
    return re.compile(form.format(_expanded(heading)), re.IGNORECASE)


def _expanded(heading: str) -> str:
    return f"(?:{'|'.join(_SIGN.sub(_meaning, template) for template in TEMPLATES[heading])})"


def _meaning(sign: re.Match[str]) -> str:
    if sign["heading"]:
        return _expanded(sign["heading"])
    if sign["word"]:
        return rf"(?<![a-z]){sign['word']}(?![a-z])"
    if sign[0] in "*~":
        return _SIGNS[sign[0]].format(definite=_expanded("definite"))
    return _SIGNS.get(sign[0]) or re.escape(sign[0])
