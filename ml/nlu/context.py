"""What the bot showed last, which a message may lean on."""

from dataclasses import dataclass
from datetime import date

from data.types.dialogue import Card
from data.types.films import Film
from ml.nlu.intents import Mention


@dataclass(frozen=True)
class Context:
    card: Card | None = None
    films: tuple[Film, ...] = ()  # the card's
    listed: tuple[Film, ...] = ()  # those of the last list, which may be the card
    places_count_in_list: bool = False  # so "the first one" is no first film of a series
    today: date | None = None

    @property
    def film(self) -> Film | None:
        """What "it" means."""
        return self.films[0] if len(self.films) == 1 and not self.is_question else None

    @property
    def is_question(self) -> bool:
        """Whether the films are candidates for one title."""
        return self.card is not None and self.card.pending is not None

    def shows(self, film: Film | None) -> bool:
        return film in self.films or film in self.listed

    def only_shown(self, mention: Mention) -> Film | None:
        """Of the films that a title may mean."""
        shown = [film for film in (mention.film, *mention.choices) if self.shows(film)]
        return shown[0] if len(shown) == 1 else None


NO_CONTEXT = Context()
