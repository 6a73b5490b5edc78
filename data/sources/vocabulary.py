"""The tags, audiences and people that the notes name, with their words in each language."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from data import NOTES
from data.sources.notes import lines_of
from data.types.query import Facet, Range, Term

NOT_FEATURES = frozenset({"short film", "stand-up", "concert film"})  # tags of what is offered only on request
AWARDS = ("best picture", "palme d'or")  # the tags that are prizes


class Name(NamedTuple):
    english: str
    chinese: str = ""
    wordings: tuple[str, ...] = ()  # other ways of asking for it, in either language
    kind: str = ""  # for a tag, its section of the file

    def shown_in(self, language: str) -> str:
        return self.chinese if self.chinese and language.startswith("zh") else self.english


@cache
def tags() -> Mapping[str, Name]:
    found, kind = {}, ""
    for english, *others in lines_of(NOTES / "tags.txt"):
        if english.startswith("["):
            kind = english.strip("[]")
        else:
            found[english] = _name(english, others)._replace(kind=kind)
    return found


def tag_kind(tag: str) -> str:
    name = tags().get(tag)
    return name.kind if name else ""


def is_mood(constraint: Term | Range) -> bool:
    """Whether it says how a film feels, and not what it is."""
    return isinstance(constraint, Term) and constraint.facet is Facet.TAG and tag_kind(constraint.values[0]) == "mood"


@cache
def audiences() -> Mapping[str, Name]:
    return {code: Name(english, chinese) for code, english, chinese, _ in lines_of(NOTES / "audiences.txt")}


@cache
def families() -> Mapping[Name, frozenset[str]]:
    """Broad tastes, each with its audiences."""
    listed = lines_of(NOTES / "families.txt")
    return {Name(english, chinese): frozenset(codes.split(",")) for english, chinese, codes in listed}


@cache
def people() -> Mapping[str, Name]:
    return {english: _name(english, others) for english, *others in lines_of(NOTES / "people.txt")}


def _name(english: str, others: list[str]) -> Name:
    chinese, *wordings = others or [""]
    return Name(english, chinese, tuple(word for field in wordings for word in field.split(";") if word))
