"""Cards on which everyone taps their own score."""

from data.films import Film
from handlers.buttons import meaning_of
from handlers.turn import Stale, Turn
from handlers.views.films import standing
from handlers.voice import Html, join
from services.groups import Circle

SCORES_SHOWN = 40


def take_tap(turn: Turn, film: Film, choice: int, circle: Circle | None = None) -> None:
    """Save to the library of whoever tapped, and tell them alone."""
    if not (meant := meaning_of(choice)):
        raise Stale
    voice = turn.voice
    turn.library.mark(film, *meant)
    entry = turn.library.entry(film.id)
    saved = voice.plain(
        "{film}: {standing}", film=voice.label(film, 60), standing=standing(voice, entry) if entry else ""
    )
    is_outsider = circle is not None and turn.user.id not in circle.members
    turn.tell(voice.plain("{saved}. Saved for you alone; /join shares it here.", saved=saved) if is_outsider else saved)


def scores_line(turn: Turn, circle: Circle, film: Film) -> Html | None:
    """Joined members' scores, and nobody else's."""
    entries = ((circle.members[person], shelf.entry(film.id)) for person, shelf in circle.shelves.items())
    scores = [f"{member.name} {entry.stars:g}★" for member, entry in entries if entry and entry.stars]
    return join(" · ", scores[:SCORES_SHOWN]) or None


def rate_shared(turn: Turn, film_id: int, choice: int) -> None:
    take_tap(turn, turn.film(film_id), choice)
