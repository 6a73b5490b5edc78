"""Which film "the new Batman", "the original Solaris" and "the Oldboy remake" mean."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from data.types.films import Film
from data.types.titles import title_key
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import Segment
from ml.titles.index import CHOICES, Resolution, TitleIndex
from ml.titles.spelling import without_article

REACH = 30  # characters either side of a title
FAR_LESS_KNOWN = 30  # times; such a namesake is offered, but never taken without asking
_NEWEST = re.compile(rf"\b{CUES.pattern('before newest')} $", re.IGNORECASE)
_OLDEST = re.compile(rf"\b{CUES.pattern('before oldest')} $", re.IGNORECASE)
_REMAKE_OF = re.compile(rf"\b{CUES.pattern('before remake')} $", re.IGNORECASE)
_REMAKE = re.compile(
    rf" \(?{CUES.pattern('after remake')}\b|,? \(?{CUES.pattern('article')}{CUES.pattern('after remake')}"
    rf"(?=$|[,.!)]| {CUES.pattern('rather than')}\b)",
    re.IGNORECASE,
)
_MAKER = re.compile(rf"{CUES.pattern('before a maker')}(\w+ [\w'-]+)")


def with_editions(text: str, segments: Sequence[Segment], titles: TitleIndex) -> list[Segment]:
    return [_edition(text, part, titles) if part.role is Role.TITLE and not part.year else part for part in segments]


def _edition(text: str, title: Segment, titles: TitleIndex) -> Segment:
    before = text[max(0, title.start - REACH) : title.start]
    if _REMAKE_OF.search(before) or _REMAKE.match(text, title.end):
        pick: Callable[[list[Film], TitleIndex], tuple[list[Film], bool]] = _remake
    elif _OLDEST.search(before):
        pick = _oldest
    elif _NEWEST.search(before):
        pick = _newest
    else:
        return _by_its_maker(text, title, titles)
    namesakes = sorted(titles.namesakes(title.typed), key=_release)
    if not namesakes:
        return title
    films, is_sure = pick(namesakes, titles)
    is_sure = is_sure and _is_related(films[0], title)
    is_known = films[0].popularity * FAR_LESS_KNOWN >= max(film.popularity for film in namesakes)
    choices = tuple(dict.fromkeys([*films, *reversed(namesakes)]))[:CHOICES]
    found = Resolution(films[0]) if is_sure and is_known else Resolution(None, choices)
    return replace(title, found=found, is_edition=True, may_be_fragment=False)


def _by_its_maker(text: str, title: Segment, titles: TitleIndex) -> Segment:
    """As in "Little Women with Winona Ryder"."""
    named = _MAKER.match(text, title.end)
    namesakes = titles.namesakes(title.typed) if named else []
    films = [film for film in namesakes if named and _credits(film, title_key(named[1]))]
    return replace(title, found=Resolution(films[0]), is_edition=True) if len(films) == 1 else title


def _credits(film: Film, name: str) -> bool:
    return name in map(title_key, film.details.people)


def _is_related(film: Film, title: Segment) -> bool:
    """The Batman is a new Batman, but The Heat is no new Heat."""
    names = (title.typed, without_article(title_key(title.typed)))
    return any(map(film.is_called, names)) or bool(film.series) or film == title.found.likeliest


def _oldest(namesakes: list[Film], _: TitleIndex) -> tuple[list[Film], bool]:
    """Of three or more, people often call the best known the original."""
    best_known = max(namesakes, key=lambda film: film.popularity)
    return namesakes, len(namesakes) <= 2 or best_known == namesakes[0]


def _remake(namesakes: list[Film], _: TitleIndex) -> tuple[list[Film], bool]:
    """With one film of the name, the catalogue may lack either the remake or the original."""
    remakes = namesakes[:0:-1]
    return remakes or namesakes, len(remakes) == 1


def _newest(namesakes: list[Film], titles: TitleIndex) -> tuple[list[Film], bool]:
    """If the latest remake has a sequel, either may be meant."""
    series = {film.series for film in namesakes if film.series}
    latest = max([*namesakes, *(film for film in titles.catalogue if film.series in series)], key=_release)
    if len(namesakes) == 1 or latest == namesakes[-1]:
        return [latest], True
    return [latest, namesakes[-1]], False


def _release(film: Film) -> tuple[int, int]:
    return film.year or 0, film.details.instalment
