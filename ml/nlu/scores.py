"""Scores, however they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from data.types.entries import to_stars
from data.types.errors import UserError
from data.types.scores import OUT_OF, POINTS_WORD, STAR_MARKS, STATED_SCALES
from data.types.titles import HAN_RANGE
from ml.nlu.lexicon import CUES

TENTHS_IN_ALL = 10
_WORDS = {word: value for value, word in enumerate("zero one two three four five six seven eight nine ten".split())}  # noqa: SIM905
_HAN = {numeral: value for value, numeral in enumerate("零一二三四五六七八九十")} | {"两": 2}
_HAN_DIGIT = "[零一二两三四五六七八九]"
_NUMBER = (
    rf"(?:\d{{1,4}}(?:\.\d+|,\d(?!\d))?|(?:{'|'.join(_WORDS)})(?: point five)?(?![a-z])"
    rf"|一百|{_HAN_DIGIT}?十{_HAN_DIGIT}?|{_HAN_DIGIT}(?:点{_HAN_DIGIT})?)"
)
_MARKS = f"{STAR_MARKS}🌟"
_HALF = r"(?:[ -]*(?:and[ -]a[ -]half|and half|1⁄2)| 1/2|半(?!颗?星))"
_STAR = rf"(?:stars?(?![a-z])|[{_MARKS}*](?![{_MARKS}*])|[颗粒]?星|[颗粒]半星)"
_NOT_SCORES = (
    r"times|x|pm|am|o'?clock|years?|days?|hours?|hrs?|weeks?|months?|min(?:ute)?s?|people|friends|tickets|dollars"
    r"|euros|bucks|degrees|of us|th|st|nd|rd"
)
_QUANTITY = re.compile(
    rf"(?P<row>[{_MARKS}](?: ?[{_MARKS}]){{0,9}}(?P<row_half> *1⁄2)?☆*|(?<=\w )\*{{2,5}}(?= *(?:$|\n)))"
    rf"|(?P<lowest>half an? star|half star|半颗?星|(?:1⁄2|(?<= )\.5(?![\d/]))(?: ?stars?)?)"
    rf"|(?:(?<![a-z\d.])|(?<=\d)(?={_HAN_DIGIT}[分星]))(?P<number>{_NUMBER})(?!\d)(?:"
    rf"(?P<count> ?(?:{_NOT_SCORES})(?![a-z])|:\d\d|分钟|星期|星级"
    rf"|[遍次刷岁天个块元张号月部集]|点(?!{_HAN_DIGIT}[分星])|小时)"
    rf"|(?P<half>{_HALF})?[ -]?(?P<star>{_STAR})?(?P<late_half>{_HALF})?(?P<points>{POINTS_WORD}|points?(?![a-z]))?"
    rf"(?: ?(?:{OUT_OF}|outta|of|on|[,(]? ?满分是?) ?(?P<top>{_NUMBER})(?!\d)(?: ?{_STAR}|{POINTS_WORD})?"
    rf"| ?(?P<percent>%|percent|per cent))?)"
    rf"|(?<=[a-z])(?P<glued>\d(?:[.,]5)?) ?(?P<glued_star>{_STAR}|{POINTS_WORD})",
    re.IGNORECASE,
)
_ADVERB = re.compile(rf"{CUES.pattern('score or adverb')}(?!{CUES.pattern('after a score')})[{HAN_RANGE}]")
_TENTHS = CUES.pattern("tenths")
_SHARE = rf"(?!{CUES.pattern('after a score')})(?:(?!{_TENTHS})[{HAN_RANGE}]){{1,6}}"
_PROPORTION = re.compile(rf"({_HAN_DIGIT}){_TENTHS}{_SHARE}[, ]*({_HAN_DIGIT}){_TENTHS}{_SHARE}(?![{HAN_RANGE}\d])")


class Quantity(NamedTuple):
    start: int
    end: int
    value: float
    top: float | None = None  # what it is out of, where that was said
    unit: str = ""  # "stars", "points", "fraction", "count" (not a score), or nothing
    in_words: bool = False

    @property
    def is_explicit(self) -> bool:
        return self.unit in ("stars", "points", "fraction")

    def stars(self, scale: int | None) -> float | None:
        """None if it is not on any scale."""
        top = self.top or (None if self.unit == "stars" else scale)
        if top is None:
            top = 5 if self.value <= 5 else 10 if self.value <= 10 or self.unit != "points" else 100
        fits = (self.value > 0 or (self.value == 0 and self.is_explicit)) and self.value <= top and top in STATED_SCALES
        return to_stars(self.value, top) if fits and self.unit != "count" else None


def off_the_scale(typed: str) -> UserError:
    return UserError(
        "{score} is not a score that I can read. Try 4, 4.5, 8/10 or 80%; /settings sets your own scale.", score=typed
    )


def quantities(text: str) -> Iterator[Quantity]:
    shares = _shares(text)
    for found in _QUANTITY.finditer(text):
        if found.start() in shares:
            continue
        start, end = found.start(), found.start() + len(found[0].rstrip(" -"))
        if found["row"]:
            stars = sum(found["row"].count(mark) for mark in f"{_MARKS}*") + 0.5 * bool(found["row_half"])
            yield Quantity(start, end, stars, unit="stars")
        elif found["lowest"]:
            yield Quantity(start, end, 0.5, unit="stars")
        elif found["glued"]:
            yield Quantity(
                start,
                end,
                _value(found["glued"]),
                unit="points" if re.fullmatch(POINTS_WORD, found["glued_star"]) else "stars",
            )
        else:
            value = _value(found["number"]) + 0.5 * bool(found["half"] or found["late_half"] or "半" in found[0])
            if text[max(start - 2, 0) : start] in (" -", "-") and not found["count"]:
                value = -value
            top = 100 if found["percent"] else _value(found["top"]) if found["top"] else None
            units = {
                "count": found["count"],
                "fraction": top is not None,
                "stars": found["star"],
                "points": found["points"],
            }
            unit = next((unit for unit, is_said in units.items() if is_said), "")
            if (top is None or top in STATED_SCALES) and not _is_ordinary_word(text, start, end):
                yield Quantity(start, end, value, top, unit, not found["number"][0].isdigit())


def _shares(text: str) -> set[int]:
    """Where the numbers of "three parts this, seven parts that" start. They make ten, and are no scores."""
    whole = (found for found in _PROPORTION.finditer(text) if _value(found[1]) + _value(found[2]) == TENTHS_IN_ALL)
    return {found.start(group) for found in whole for group in (1, 2)}


def _is_ordinary_word(text: str, start: int, end: int) -> bool:
    """十分 is "ten points", but 十分无聊 is "very dull", and 一分钱 is "a penny"."""
    if text.startswith(CUES["score in a longer word"], end - 1):
        return True
    return bool(_ADVERB.match(text, start)) and not text.endswith(CUES["before a score"], 0, start)


def _value(number: str) -> float:
    number = number.lower()
    if number[0].isdigit():
        return float(number.replace(",", "."))
    if number.isascii():
        return _WORDS.get(number.partition(" ")[0], 0) + 0.5 * (" " in number)
    if number == "一百":
        return 100
    tens, is_tens, units = number.partition("十")
    if is_tens:
        return 10 * _HAN.get(tens, 1) + _HAN.get(units, 0)
    return _HAN.get(number[0], 0) + _HAN.get(number[2:], 0) / 10
