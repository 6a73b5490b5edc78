"""A very long message, cut down to the sentences that may be about films, so that the later stages stay quick."""

from collections.abc import Iterator, Sequence

from ml.nlu.lexicon import Role
from ml.nlu.segments import Segment
from ml.titles.index import WELL_KNOWN

ESSAY = 300  # segments
AT_EACH_END = 4  # sentences, which may hold a request
BEFORE, AFTER = 1, 2  # sentences around a title, which may hold its verdict


def abridged(segments: list[Segment]) -> list[Segment]:
    if len(segments) <= ESSAY:
        return segments
    sentences = list(_sentences(segments))
    kept = {*range(AT_EACH_END), *range(len(sentences) - AT_EACH_END, len(sentences))}
    for place, sentence in enumerate(sentences):
        if any(map(_may_name_a_film, sentence)) or _ends_in_a_number(sentence):
            kept.update(range(place - BEFORE, place + AFTER + 1))
    return [part for place, sentence in enumerate(sentences) if place in kept for part in sentence]


def _sentences(segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
    ends = [end for end, part in enumerate(segments[:-1], 1) if part.role is Role.STOP]
    return (segments[start:end] for start, end in zip([0, *ends], [*ends, len(segments)], strict=True))


def _may_name_a_film(part: Segment) -> bool:
    if part.quantity:
        return part.quantity.is_explicit
    film = part.found.likeliest
    return part.is_clear_title or (film is not None and film.popularity >= WELL_KNOWN)


def _ends_in_a_number(sentence: Sequence[Segment]) -> bool:
    """As an item of a list does, whose title the catalogue may lack."""
    return any(part.quantity and not part.quantity.unit for part in sentence[-2:])
