"""Writing for one person: in their language, and on their scale."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import NullTranslations
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup, escape

from data.types.films import Film
from data.types.messages import Text
from data.types.titles import converted
from data.types.word_lists import SHARED_WORDS
from handlers.core.html import join, shorten, tag

LOCALES = Path(__file__).parent.parent / "locales"
SOURCE_LANGUAGE = "en"
TITLE_WIDTH = 120  # a message of thirty titles must still fit Telegram's limit
_CORRECTIONS = SHARED_WORDS.pairs("wrongly converted")
_MESSAGE_CORRECTIONS = SHARED_WORDS.pairs("wrongly converted in messages")


class Variant(NamedTuple):
    """A language written in another script. Its text is the base language's, converted."""

    base: str
    name: str
    for_messages: str  # OpenCC's conversion, with the region's own terms
    for_names: str  # and without them, which would spoil titles
    tags: tuple[str, ...]  # other IETF tags that mean it


VARIANTS = {
    "zh-TW": Variant("zh", "繁體（台灣）", "s2twp", "s2tw", ("zh-hant",)),
    "zh-HK": Variant("zh", "繁體（香港）", "s2hk", "s2hk", ("zh-hant-hk", "zh-mo", "yue")),
}


@cache
def languages() -> tuple[str, ...]:
    return (SOURCE_LANGUAGE, *sorted(path.stem for path in LOCALES.glob("*.po")))


@cache
def _translations(language: str) -> NullTranslations:
    """Compiled in memory, so that the `.po` file is the only copy."""
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    if language in VARIANTS:
        return _translations(VARIANTS[language].base)
    from babel.messages import mofile, pofile
    from babel.support import Translations

    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return Translations(compiled)


@lru_cache(1024)
def best_language(*preferred: str | None) -> str:
    """The first of some IETF tags, such as `pt-br`, that there is a translation or a variant for."""
    known = {code.lower().replace("_", "-"): code for code in (*languages(), *VARIANTS)}
    known |= {tag: code for code, variant in VARIANTS.items() for tag in variant.tags}
    for parts in (code.lower().replace("_", "-").split("-") for code in preferred if code):
        for length in range(len(parts), 0, -1):
            if found := known.get("-".join(parts[:length])):
                return found
    return SOURCE_LANGUAGE


@lru_cache(4096)
def _translated(message: str, language: str) -> str:
    return _in_script(_translations(language).gettext(message), language)


@lru_cache(4096)
def _in_script(message: str, language: str) -> str:
    if language not in VARIANTS:
        return message
    return _corrected(converted(message, VARIANTS[language].for_messages), _MESSAGE_CORRECTIONS)


def _corrected(text: str, corrections: Mapping[str, str]) -> str:
    for wrong, right in corrections.items():
        text = text.replace(wrong, right)
    return text


@dataclass(frozen=True)
class Localizer:
    language: str = SOURCE_LANGUAGE
    scale: int | None = None

    def t(self, message: str, /, **values: object) -> Markup:
        """Translate a message, which may hold tags, and escape what goes into it."""
        return self._filled(self.gettext(message), values)

    def tn(self, one: str, many: str, count: int, /, **values: object) -> Markup:
        template = _in_script(_translations(self.language).ngettext(one, many, count), self.language)
        return self._filled(template, values | {"n": f"{count:,}"})

    def plain(self, message: str, /, **values: object) -> str:
        """For buttons, polls and pop-ups, which take no markup."""
        template = self.gettext(message)
        return template.format_map({name: self.say(value) for name, value in values.items()}) if values else template

    def gettext(self, message: str) -> str:
        return _translated(message, self.language)

    def bundled(self, text: str) -> str:
        """A title, name or premise from the catalogue, in the reader's script. Never for what a user wrote."""
        if self.language not in VARIANTS:
            return text
        return _corrected(converted(text, VARIANTS[self.language].for_names), _CORRECTIONS)

    def title(self, film: Film) -> str:
        local = film.title_in(self.language)
        return local if local == film.title else self.bundled(local)

    def say(self, value: object) -> str:
        if isinstance(value, Text):
            return self.plain(value.message, **value.values)
        return self.label(value) if isinstance(value, Film) else str(value)

    def label(self, film: Film, width: int = TITLE_WIDTH) -> str:
        year = f" ({film.year})" if film.year else ""
        return shorten(self.title(film), width - len(year)) + year

    def film(self, film: Film) -> Markup:
        return tag("b", self.label(film))

    def stars(self, stars: float) -> str:
        own = f" ({stars * self.scale / 5:g}/{self.scale})" if self.scale and self.scale != 5 else ""
        return f"{stars:g}★{own}"

    def series(self, parts: Iterable[object]) -> Markup:
        return join(self.gettext(", "), map(self._escaped, parts))

    def _filled(self, template: str, values: dict[str, object]) -> Markup:
        return Markup(template.format_map({name: self._escaped(value) for name, value in values.items()}))

    def _escaped(self, value: object) -> Markup:
        return value if isinstance(value, Markup) else escape(self.say(value))
