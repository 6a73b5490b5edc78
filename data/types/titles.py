"""How titles are written, and the form in which two spellings of one title are equal."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

FIRST_HAN, LAST_HAN = "\u3400", "\u9fff"
HAN_RANGE = f"{FIRST_HAN}-{LAST_HAN}"  # Chinese characters, for use inside a character class
HAN = re.compile(f"[{HAN_RANGE}]")
_ARTICLES = "The|A|An|La|Le|Les|L'|Il|El|Los|Las|Der|Die|Das|Den|Det|De|Un|Une|Una|Ein|Eine|Lo|Gli|I|O|Os"
_TRAILING_ARTICLE = re.compile(rf"^(.+?), ({_ARTICLES})(: .*)?$")
_TRAILING_YEAR = re.compile(r"\s*\((\d{4})(?:[-–]\d{0,4})?\)\)?\s*$")
_TRAILING_BRACKET = re.compile(r"\s+\(([^()]*)\)$")
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’‘`´]")
_SEPARATORS = re.compile(r"[\W_]+")
_ASCII_KEY = str.maketrans(
    {letter: letter.lower() if letter.isalnum() else " " for letter in map(chr, range(128))}
    | {"&": " and ", "'": "", "`": ""}
)


@cache
def _converter(conversion: str) -> Any:
    from opencc import OpenCC

    return OpenCC(conversion)


def converted(text: str, conversion: str) -> str:
    """Chinese in another script, by the name of one of OpenCC's conversions."""
    return str(_converter(conversion).convert(text)) if HAN.search(text) else text


def simplified(text: str) -> str:
    """Turn Traditional Chinese characters into Simplified ones."""
    return converted(text, "t2s")


def title_key(title: str) -> str:
    """Drop case, accents, punctuation, character width and Traditional forms, but never a word."""
    if title.isascii():
        return " ".join(title.translate(_ASCII_KEY).split())
    return _wide_key(title)


@lru_cache(2048)  # a message's titles are keyed again at each stage
def _wide_key(title: str) -> str:
    plain = unicodedata.normalize("NFKD", simplified(title).replace("&", " and "))
    return _SEPARATORS.sub(" ", _ACCENTS_AND_APOSTROPHES.sub("", plain).casefold()).strip()


def spoken_order(title: str) -> str:
    """Turn 'Matrix, The' into 'The Matrix'."""
    if not (parts := _TRAILING_ARTICLE.match(title)):
        return title
    name, article, subtitle = parts.groups("")
    return article + ("" if article == "L'" else " ") + name + subtitle


def split_year(title: str) -> tuple[str, int | None]:
    """Turn 'Heat (1995)' into ('Heat', 1995)."""
    year = _TRAILING_YEAR.search(title)
    return (title[: year.start()].strip(), int(year[1])) if year and year.start() else (title.strip(), None)


def split_movielens_title(listed: str) -> tuple[str, int | None, tuple[str, ...]]:
    """Turn 'Seven (a.k.a. Se7en) (1995)' into ('Seven', 1995, ('Se7en',))."""
    title, year = split_year(listed)
    others: list[str] = []
    while bracket := _TRAILING_BRACKET.search(title):
        if title[: bracket.start()].lower().endswith(" or"):  # "Birdman: Or (The Unexpected Virtue of Ignorance)"
            others.insert(0, title[: bracket.start()])
            break
        others.insert(0, spoken_order(bracket[1].removeprefix("a.k.a.").strip()))
        title = title[: bracket.start()]
    return spoken_order(title), year, tuple(filter(None, others))
