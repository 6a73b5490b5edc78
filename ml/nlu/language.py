"""Which language a message is written in."""

import re
from pathlib import Path

from data.types.titles import HAN, converted
from data.types.word_lists import WordList
from ml.nlu.lexicon import Role
from ml.nlu.message import read_message
from ml.nlu.tokens import normalised
from ml.titles.index import TitleIndex

SAMPLE = 300  # characters
_KANA = re.compile(r"[\u3040-\u30ff]")
_WORDS = WordList(Path(__file__).with_name("words") / "languages.txt")
_ENGLISH = re.compile(rf"\b{_WORDS.pattern('english')}\b|^{_WORDS.pattern('opens english')} ", re.IGNORECASE)
_DESCRIPTION = re.compile(r"[A-Za-z][a-z']*(?:,? [a-z']+){3,}[.!?]*")  # which needs none of the listed words


def written_language(text: str, titles: TitleIndex, earlier: str = "") -> str | None:
    """None where the text could be anyone's, such as a title and a score. A title's own words do not count."""
    if HAN.search(text):
        return None if _KANA.search(text) else _kind_of_chinese(text[:SAMPLE], earlier)
    if _DESCRIPTION.fullmatch(text[:SAMPLE]) and not titles.resolve(text[:SAMPLE], suggest=False).likeliest:
        return "en"
    if not _ENGLISH.search(text):
        return None
    text = normalised(text[:SAMPLE])
    if titles.named(text).likeliest:
        return None
    parts = read_message(text, titles, about_films=True).parts
    for title in reversed([part for part in parts if part.role is Role.TITLE]):
        text = text[: title.start] + "_" + text[title.end :]
    return "en" if _ENGLISH.search(text) else None


def _kind_of_chinese(text: str, earlier: str) -> str:
    """Many sentences are the same in both scripts, and then the earlier one stays."""
    traditional = sum(map(str.__ne__, text, converted(text, "t2s")))
    # In the mainland's character set but not in Taiwan's. Converting the other way would load 40 MB of phrases.
    simplified = sum(_is_in(letter, "gb2312") and not _is_in(letter, "cp950") for letter in HAN.findall(text))
    is_cantonese = _WORDS.occurs_in("cantonese", text)
    if traditional > simplified or (traditional == simplified > 0 and (is_cantonese or earlier.startswith("zh-"))):
        return "zh-HK" if earlier == "zh-HK" or is_cantonese else "zh-TW"
    return earlier if earlier.startswith("zh") and not simplified else "zh"


def _is_in(letter: str, character_set: str) -> bool:
    return bool(letter.encode(character_set, errors="ignore"))
