"""A film's viewings: how they are merged, and the text in which they are stored and exported."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import lru_cache

from data.types.entries import Viewing

MOST_VIEWINGS = 5_000  # of one film: more would not fit in a cell that can be imported again
_SHARED_DAYS = 8192  # a large diary has far fewer days than lines, so each is kept in memory once
# The word also keeps a spreadsheet from rewriting a lone date in its own format.
_FIRST, _AGAIN = "watched", "rewatched"


def day_of(moment: float) -> date:
    """In UTC: Telegram does not tell a bot anyone's time zone."""
    return datetime.fromtimestamp(moment, UTC).date()


def merged(viewings: Iterable[Viewing]) -> tuple[Viewing, ...]:
    """Oldest first and one a day, which is a rewatch if any source says so."""
    return tuple({viewing.day: viewing for viewing in sorted(viewings)}.values())


def with_rewatches_marked(viewings: Iterable[Viewing]) -> list[Viewing]:
    """For showing: every viewing after the first is a rewatch, whether or not that was said."""
    return [Viewing(day, is_rewatch or place > 0) for place, (day, is_rewatch) in enumerate(viewings)]


def viewings_text(viewings: Iterable[Viewing]) -> str | None:
    """Such as `watched 2024-01-02; rewatched 2025-03-04`."""
    return "; ".join(map(_text, merged(viewings))) or None


def read_viewings(text: str | None) -> tuple[Viewing, ...]:
    """Raises ValueError for text of another form."""
    viewings = [_viewing(part) for part in text.split(";") if part.strip()] if text else []
    return merged(viewings) if len(viewings) > 1 else tuple(viewings)


@lru_cache(maxsize=_SHARED_DAYS)
def _text(viewing: Viewing) -> str:
    return f"{_AGAIN if viewing.is_rewatch else _FIRST} {viewing.day}"


@lru_cache(maxsize=_SHARED_DAYS)
def _viewing(text: str) -> Viewing:
    word, _, day = text.strip().lower().rpartition(" ")
    if word not in ("", _FIRST, _AGAIN):
        raise ValueError(text)
    return Viewing(date.fromisoformat(day), word == _AGAIN)
