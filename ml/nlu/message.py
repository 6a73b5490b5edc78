"""A message, cut into titles, phrases and clauses."""

from dataclasses import dataclass
from functools import cached_property

from ml.nlu.classifier import Guess, bundled_classifier, masked_words
from ml.nlu.clause import Clause
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import Segment
from ml.titles.index import TitleIndex

EDGE_CLAUSES = 12  # in a long message, a request stands near one end


@dataclass(frozen=True)
class Message:
    """What every rule is given."""

    text: str
    clauses: list[Clause]
    parts: list[Segment]
    titles: TitleIndex
    scale: int | None

    @property
    def clear_titles(self) -> list[Segment]:
        return [part for part in self.parts if part.is_clear_title]

    @cached_property
    def acts(self) -> list[tuple[Clause, Guess]]:
        """Each clause that has words, and the classifier's guess at what it does."""
        read = [*self.clauses[:EDGE_CLAUSES], *self.clauses[EDGE_CLAUSES:][-EDGE_CLAUSES:]]
        worded = ((clause, masked_words(clause)) for clause in read)
        return [(clause, bundled_classifier().classify(words)) for clause, words in worded if words]

    def has(self, *roles: Role) -> bool:
        return any(clause.has(*roles) for clause in self.clauses)

    def opens_with(self, cue: str) -> bool:
        return self.text.lower().startswith(CUES[cue])


class NotUnderstood:
    """From a rule: the message is of its kind but unclear, and no later rule may guess."""
