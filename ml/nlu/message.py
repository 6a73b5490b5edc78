"""A message, cut into titles, phrases and clauses."""

from dataclasses import dataclass

from data.types.lazy import lazy_property
from ml.nlu.classifier import Guess, bundled_classifier, masked_words
from ml.nlu.clause import Clause
from ml.nlu.clause_splitting import clauses_of
from ml.nlu.context import NO_CONTEXT, Context
from ml.nlu.editions import with_editions
from ml.nlu.essays import abridged
from ml.nlu.kinds import without_kinds
from ml.nlu.lexicon import CUES, Role
from ml.nlu.opinion_linking import Statement, statements_in
from ml.nlu.segments import Segment, segments_of
from ml.nlu.unknown_titles import with_unknown_titles
from ml.titles.index import TitleIndex

EDGE_CLAUSES = 12  # in a long message, a request stands near one end


@dataclass(frozen=True)
class Message:
    """What every rule is given."""

    text: str
    segments: list[Segment]
    clauses: list[Clause]
    titles: TitleIndex
    scale: int | None
    about_films: bool
    context: Context = NO_CONTEXT

    @lazy_property
    def parts(self) -> list[Segment]:
        """The segments, less the marks and conjunctions between clauses."""
        return [part for clause in self.clauses for part in clause.parts]

    @lazy_property
    def statements(self) -> dict[int, Statement]:
        """By where the film's title starts."""
        return {one.topic.title.start: one for one in statements_in(self.clauses)}

    @property
    def clear_titles(self) -> list[Segment]:
        return [part for part in self.parts if part.is_clear_title]

    @lazy_property
    def acts(self) -> list[tuple[Clause, Guess]]:
        """Each clause that has words, and the classifier's guess at what it does."""
        read = [*self.clauses[:EDGE_CLAUSES], *self.clauses[EDGE_CLAUSES:][-EDGE_CLAUSES:]]
        worded = ((clause, masked_words(clause)) for clause in read)
        return [(clause, bundled_classifier().classify(words)) for clause, words in worded if words]

    @lazy_property
    def _roles(self) -> set[Role]:
        return {part.role for part in self.parts}

    def has(self, *roles: Role) -> bool:
        return not self._roles.isdisjoint(roles)

    def opens_with(self, cue: str) -> bool:
        return self.text.lower().startswith(CUES[cue])


def read_message(text: str, titles: TitleIndex, scale: int | None = None, *, about_films: bool = False) -> Message:
    """`text` is normalised. `about_films` when a command has said so: then no title stands for a kind of film."""
    segments = with_unknown_titles(text, abridged(segments_of(text, titles)), titles)
    segments = with_editions(text, segments if about_films else without_kinds(text, segments, titles), titles)
    return Message(text, segments, clauses_of(text, segments), titles, scale, about_films)


class NotUnderstood:
    """From a rule: the message is of its kind but unclear, and no later rule may guess."""
