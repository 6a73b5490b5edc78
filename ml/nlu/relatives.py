"""A film's other versions, and the films of its series."""

from collections.abc import Iterable

from data.types.films import Film
from ml.titles.index import TitleIndex

REMAKE = "remake"  # the notes' tag


def in_release_order(films: Iterable[Film]) -> list[Film]:
    return sorted(dict.fromkeys(films), key=lambda film: (film.year or 0, film.details.instalment))


def series_of(film: Film, titles: TitleIndex) -> list[Film]:
    """With the film itself."""
    others = (other for other in titles.catalogue if other.series == film.series) if film.series else ()
    return in_release_order([film, *others])


def versions_of(film: Film, titles: TitleIndex) -> list[Film]:
    """The film, its namesakes, and a remake or an original that the notes link to it under a longer or shorter name."""
    linked = filter(None, (titles.named(label).film for label in film.details.related))
    renamed = (
        other
        for other in linked
        if REMAKE in max(film, other, key=lambda one: one.year or 0).details.tags
        and not (film.series and other.series == film.series)
        and any(one.startswith(two) or two.startswith(one) for one in film.names for two in other.names)
    )
    namesakes = (other for other in titles.namesakes(film.title) if other.is_called(film.title))
    return in_release_order([film, *namesakes, *renamed])


def original_of(film: Film, titles: TitleIndex) -> Film | None:
    """The first of its series, or else the best known of its earlier versions."""
    if (first := series_of(film, titles)[0]) != film:
        return first
    earlier = [other for other in versions_of(film, titles) if (other.year or 0) < (film.year or 0)]
    return max(earlier, key=lambda other: other.popularity, default=None)
