"""What kind of film someone asks for, in plain words."""

import re
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from data.films import FilmId
from data.wishes import Wish
from ml.talk.lexicon import Role, listed
from ml.talk.meaning import Advice
from ml.talk.segments import segments_of
from ml.talk.tokens import normalised
from ml.titles.index import TitleIndex

RECENT_YEARS, OLD_BEFORE = 8, 1980
LONGEST_WISH = 400
_TENS = {
    "twenties": 2,
    "thirties": 3,
    "forties": 4,
    "fifties": 5,
    "sixties": 6,
    "seventies": 7,
    "eighties": 8,
    "nineties": 9,
}
_TENS |= {numeral: value for value, numeral in enumerate("二三四五六七八九", 2)}
_AMOUNTS = {"an": 1, "one": 1, "two": 2, "three": 3, "一": 1, "两": 2, "二": 2, "三": 3}
_LANGUAGES = {
    "zh": "chinese|mandarin|cantonese|hong kong|华语|国产|中文|中国|港片|国语", "ja": "japanese|日本|日语",
    "ko": "korean|韩国|韩语", "fr": "french|法国|法语", "es": "spanish|西班牙语?", "de": "german|德国|德语",
    "it": "italian|意大利", "hi": "indian|hindi|bollywood|印度", "en": "english|英语|英文|好莱坞",
}  # fmt: skip
_LIKE = re.compile(
    r"(?<!'d )(?<!would )(?<!feel )\blike\b|\bsimilar to\b|\bin the style of\b|类似于?|像", re.IGNORECASE
)
_LIKE_ENDS = re.compile(
    r"\b(?:but|only|except|without|from the|please)\b|[,;。?!]|但|那样|一样|这样|之类|的电影|的片", re.IGNORECASE
)
_DECADE = rf"(?:the )?(?:(early|late) )?(?:(?<!\d)((?:19|20)?\d0)(?:'?s\b|年代)|({'|'.join(_TENS)})(?:十年代|(?<=s)))"
_YEAR = r"(?<!\d)((?:19|20)\d\d)(?![\ds])年?"
_LENGTH = r"(\d{1,3}(?:\.\d)?|an|one|two|three|[一两二三])个?(半)? ?(hours?|hrs?|h\b|小时|min(?:ute)?s?|分钟)"
_NEGATION = r"\b(?:no|not|non|without|except|nothing|never|avoid|excluding|don't want|hate|anything but)\b|不要|不想看|不看|别|除了|不含|没有(?<!有没有)|非(?!常)|不是|不"
_TURN = r"[,;。.]|\bbut\b|\bwith\b|\bjust\b|但|(?<!不)要|的"
_IDLE = re.compile(
    r"\b(?:recommend|want|need|mood|pick|find|show|kind|type|genre|era|set|released|made|long|good|night|language)\b"
    r"|[想找来点些几类型风格能]|一[部点些]|适合|那样|一样|这样|之类",
    re.IGNORECASE,
)


def parse_wish(text: str, titles: TitleIndex) -> Advice:
    reader = _Reader(normalised(text[:LONGEST_WISH]))
    reader.read_likes(titles)
    reader.read_facts()
    reader.read_genres()
    return Advice(Wish(**reader.fields), tuple(reader.leftovers(titles)))


class _Reader:
    """Each step blanks out the words that it has understood."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.fields: dict[str, Any] = {}
        self._unknown_titles: list[str] = []

    def read_likes(self, titles: TitleIndex) -> None:
        if not (cue := _LIKE.search(self.text)):
            return
        rest, liked, end = self.text[cue.end() :], list[FilmId](), 0
        stop = _LIKE_ENDS.search(rest)
        phrase = rest[: stop.start() if stop else None]
        for segment in segments_of(rest, titles):
            if segment.role is Role.TITLE and (film := segment.found.film or next(iter(segment.found.choices), None)):
                liked.append(film.id)
                end = segment.end
            elif segment.role not in (Role.FILLER, Role.AND, Role.THAN, Role.WITH):
                break
        if end < len(phrase.rstrip()) and (whole := titles.resolve(phrase.strip(" 《》"), suggest=False).film):
            liked, end = [whole.id], len(phrase)
        if not liked and not _genre_words().search(phrase):
            self._unknown_titles.append(phrase.strip())
            end = len(phrase)
        self.fields["like"] = tuple(liked)
        self.text = f"{self.text[: cue.start()]} , {rest[end:]}"

    def read_facts(self) -> None:
        this_year = time.gmtime().tm_year
        self._take(
            r"hidden gems?|underrated|obscure|little[ -]known|lesser[ -]known|overlooked|冷门|小众",
            lambda _: {"hidden_gems": True},
        )
        self._take(
            r"watch ?list|\bmy list|想看(?:列表|清单|单)|待看(?:列表|清单)?|片单", lambda _: {"from_watchlist": True}
        )
        self._take(
            rf"(?:over|more than|longer than|at least|(?<!不)超过|至少) ?{_LENGTH}",
            lambda found: {"min_minutes": _minutes(found)},
            unless=r"(?:no|not|nothing) $",
        )
        self._take(
            rf"(?:under|(?:no|not|nothing) (?:over|more than|longer than)|less than|shorter than|at most|within|max|不超过|少于|<)? ?{_LENGTH}(?:以内|以下|之内|内| or less)?",
            lambda found: {
                "min_minutes" if self.text[found.end() :].startswith("以上") else "max_minutes": _minutes(found)
            },
        )
        self._take(r"\bshort\b|not too long|短一点|不要太长", lambda _: {"max_minutes": 100})
        self._take(
            rf"(?:between |from )?{_YEAR} ?(?:-|to|and|到|至|~) ?{_YEAR}",
            lambda found: _years(*sorted((int(found[1]), int(found[2])))),
        )
        self._take(
            rf"(after|since|post|newer than)[ -]{_YEAR}",
            lambda found: {"first_year": int(found[2]) + (found[1].lower() != "since")},
        )
        self._take(rf"(?:before|pre|until|older than)[ -]{_YEAR}", lambda found: {"last_year": int(found[1]) - 1})
        self._take(
            rf"{_YEAR} ?(?:or later|or newer|onwards?|\+|[以之]?后|以来)", lambda found: {"first_year": int(found[1])}
        )
        self._take(rf"{_YEAR} ?(?:or earlier|or older|[以之]?前)", lambda found: {"last_year": int(found[1])})
        self._take(_DECADE, self._decade)
        self._take(_YEAR, lambda found: _years(int(found[1]), int(found[1])))
        self._take(
            r"(?:last|past) (\d{1,2}) years|最?近(\d{1,2})年",
            lambda found: {"first_year": this_year - int(found[1] or found[2])},
        )
        self._take(r"(?:not|nothing)(?: too)? old|不要太?老的?", lambda _: {"first_year": 2000})
        self._take(
            r"\b(?:recent(?:ly)?|newer|new|latest|modern)\b|最近|近几年|近年|最新|新一?点|新",
            lambda _: {"first_year": this_year - RECENT_YEARS},
        )
        self._take(
            r"\b(?:old|older|classics?|vintage)\b|经典老片|老电影|老片|经典",
            lambda _: {} if "first_year" in self.fields else {"last_year": OLD_BEFORE},
        )
        for code, names in _LANGUAGES.items():
            self._take(
                rf"(?<![a-z])(?:{names})(?![a-z])",
                lambda _, code=code: {"language": code},
                unless=rf"(?:{_NEGATION})[ -]?$",
            )  # type: ignore[misc]

    def read_genres(self) -> None:
        wanted: list[str] = []
        unwanted: list[str] = []
        is_negated, has_choice, position = False, False, 0
        for found in _genre_words().finditer(self.text):
            between = self.text[position : found.start()]
            cues = list(re.finditer(rf"({_NEGATION})|{_TURN}", between, re.IGNORECASE))
            # "no horror, war or westerns" goes on refusing; "no horror, a comedy" does not.
            goes_on = (
                is_negated
                and between.strip() in (",", "、")
                and re.match(r"[\w ,-]*\b(?:or|nor)\b", self.text[found.end() :])
            )
            if cues and not goes_on:
                is_negated = bool(cues[-1][1])
            refused_after = re.match(r"片?(?:就?不要|除外|就算了)(?:了|[,。]|$)", self.text[found.end() :])
            has_choice |= bool(wanted and not is_negated and re.search(r"\bor\b|或|/", between))
            (unwanted if is_negated or refused_after else wanted).extend(_genres()[found[0].lower()])
            position = found.end()
        self.text = _genre_words().sub(" ", self.text)
        self.fields["any_genres" if has_choice else "genres"] = tuple(dict.fromkeys(wanted))
        self.fields["without_genres"] = tuple(dict.fromkeys(unwanted))

    def leftovers(self, titles: TitleIndex) -> list[str]:
        text, runs = (
            _IDLE.sub(" ", re.sub(rf"{_NEGATION}|以上|[或但]", " ", self.text, flags=re.IGNORECASE)),
            list[list[int]](),
        )
        for segment in segments_of(text, titles):
            is_word = segment.role in (Role.UNKNOWN, Role.TITLE) or (segment.role is Role.VERDICT and segment.value < 4)
            if is_word and runs and text[runs[-1][1] : segment.start] in ("", " "):
                runs[-1][1] = segment.end
            elif is_word:
                runs.append([segment.start, segment.end])
        return [words for words in (*self._unknown_titles, *(text[start:end] for start, end in runs)) if words]

    def _decade(self, found: re.Match[str]) -> dict[str, Any]:
        start = int(found[2]) if found[2] else 10 * _TENS[found[3].lower()]
        start += 0 if start > 100 else 2000 if start < 30 else 1900
        half = (found[1] or "").lower()
        first, last = start + 5 * (half == "late"), start + (4 if half == "early" else 9)
        return _years(min(first, self.fields.get("first_year", first)), max(last, self.fields.get("last_year", last)))

    def _take(self, pattern: str, meaning: Callable[[re.Match[str]], dict[str, Any]], unless: str = "(?!)") -> None:
        def understood(found: re.Match[str]) -> str:
            if re.search(unless, self.text[: found.start()], re.IGNORECASE):
                return found[0]
            self.fields |= meaning(found)
            return " "

        self.text = re.sub(pattern, understood, self.text, flags=re.IGNORECASE | re.ASCII)


def _years(first: int, last: int) -> dict[str, Any]:
    return {"first_year": first, "last_year": last}


def _minutes(found: re.Match[str]) -> int:
    amount = (_AMOUNTS.get(found[1].lower()) or float(found[1])) + 0.5 * bool(found[2])
    return round(amount * (60 if found[3].lower()[0] in "h小" else 1))


@cache
def _genres() -> dict[str, list[str]]:
    return {phrase: genres for genres, phrase in listed("genres")}


@cache
def _genre_words() -> re.Pattern[str]:
    phrases = "|".join(map(re.escape, sorted(_genres(), key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])(?:{phrases})(?![a-z])", re.IGNORECASE | re.ASCII)
