"""What the several ways of finding a name ask of a segment."""

import re
from collections.abc import Sequence

from data.sources import vocabulary
from data.types.films import Film
from data.types.sequels import HAN_SEQUEL_SIGN
from data.types.titles import title_key
from ml.nlu.clause import BREAKS, OPINIONS
from ml.nlu.fragments import UNMISTAKABLE
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import Segment
from ml.nlu.spans import SHOUTED
from ml.titles.index import WELL_KNOWN

LONGEST_NAME = 14  # segments
DISTINCTIVE = 4  # Chinese characters; a shorter title turns up inside other names
VERBS = (Role.SEEN, Role.WANT, Role.RATE, Role.OPINION_VERB)
_OPENERS = (Role.SEEN, Role.WANT, Role.RATE, Role.CORRECTION, Role.REMOVE, Role.UNDO, Role.WRONG, *BREAKS)
# What is said around a name. Any other word is either in the name or shows that this is some other sentence.
FRAME = (
    *OPINIONS, *_OPENERS, Role.FILLER, Role.ME, Role.AUXILIARY, Role.INTENSIFIER, Role.DIMINISHER, Role.IT,
    Role.FILM, Role.CHAT, Role.NOT, Role.BOTH,
)  # fmt: skip
LIST_MARKS = (",", ";", "\n", "、")
CAPITAL = re.compile(r"(?<![\w'])[A-ZÀ-Þ]")
ABBREVIATION_AT_END = re.compile(rf"(?<![\w'])(?:[A-Z]|(?i:{CUES.pattern('abbreviation')}))\.$")
Extent = tuple[int, int]  # of segments: the first, and one past the last


def words_of(text: str, part: Segment) -> str:
    return text[part.start : part.end].lower()


def is_score(segments: Sequence[Segment], place: int) -> bool:
    """A stated score, or a bare number that ends its clause."""
    if place >= len(segments) or not (number := segments[place].quantity):
        return False
    if number.in_words and any(
        part.role in (Role.UNKNOWN, Role.TITLE) and part.start == number.end for part in segments[place + 1 : place + 2]
    ):
        return False  # the start of a longer word
    if number.unit or number.in_words:
        return number.is_explicit
    is_last = all(part.role in (*BREAKS, Role.TITLE) for part in segments[place + 1 : place + 2])
    return is_last and 0 < number.value <= 10


def opens_sentence(text: str, part: Segment) -> bool:
    words = words_of(text, part)
    is_past_opinion = part.role is Role.OPINION_VERB and words not in CUES["present tense"]
    return part.role in _OPENERS or is_past_opinion or words in CUES["before name"]


def is_maker(owner: str, title: Segment) -> bool:
    """As in "Nolan's Inception", but not "Babette's Feast"."""
    if not (film := title.found.film) or not owner.endswith(CUES["possessive"]):
        return False
    if not owner.isascii():  # the notes give only some people's names in Chinese
        return len(title.typed) >= DISTINCTIVE and film.popularity >= WELL_KNOWN
    surname = title_key(owner.rpartition("'")[0]).rpartition(" ")[2]
    return has_credit(film, surname)


def follows_its_maker(text: str, title: Segment) -> bool:
    """As in 张艺谋的活着."""
    if not (film := title.found.film) or not text.endswith(CUES["possessive"], 0, title.start):
        return False
    names = (vocabulary.people().get(person) for person in film.details.people)
    return any(name and name.chinese and text.endswith(name.chinese, 0, title.start - 1) for name in names)


def has_credit(film: Film, name: str) -> bool:
    return any(name in title_key(person).split() for person in film.details.people)


def is_capitalised(text: str, part: Segment) -> bool:
    words = text[part.start : part.end]
    if part.role is not Role.TITLE and any(word in CUES["always capital"] for word in re.split("[' ]", words.lower())):
        return False
    if part.role in SHOUTED and words.isupper() and len(words) > 1:
        return False
    return not (part.quantity and part.quantity.is_explicit) and bool(CAPITAL.search(words))


def score_follows(segments: Sequence[Segment], start: int) -> bool:
    for place in range(start, min(start + LONGEST_NAME, len(segments))):
        if segments[place].role not in FRAME:
            return is_score(segments, place)
    return False


def is_distinctive(title: Segment) -> bool:
    return not title.ordinary and (title.typed.isascii() or len(title.typed) >= DISTINCTIVE - 1)


def starts_a_remark(text: str, title: Segment) -> bool:
    """Whether the Chinese after a well-known title talks about it. A longer name would mark itself as a sequel."""
    film, rest = title.found.likeliest, text[title.end : title.end + DISTINCTIVE]
    if title.typed.isascii() or not film or film.popularity < WELL_KNOWN or HAN_SEQUEL_SIGN.search(rest[:2]):
        return False
    is_listed = rest.startswith(CUES["after a title"]) and len(title.typed) > 1
    is_unmistakable = len(title.typed) >= DISTINCTIVE or (film.popularity >= UNMISTAKABLE and not title.ordinary)
    return is_listed or (is_unmistakable and not rest[:1].isascii())


def is_after_name(text: str, part: Segment) -> bool:
    words = words_of(text, part)
    return (
        part.role in (Role.RATE, Role.AUXILIARY, Role.ME)
        or words in (*CUES["before name"], *CUES["before score"])
        or not any(map(str.isalnum, words))
    )
