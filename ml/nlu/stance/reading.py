"""The tagger's beliefs about the titles of a message."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.segments import Segment
from ml.nlu.stance.features import passage_of
from ml.nlu.stance.tagger import Stance, bundled_tagger

# A long message is read in passages, side by side: each ends at a full stop after the first length, or at the second.
USUAL_PASSAGE, LONGEST_PASSAGE = 32, 56  # segments
NEUTRAL = 3  # stars
# For a verdict that no word list grades. They are mild, because its strength is the less certain part.
STARS = {Stance.HATED: 1.5, Stance.DISLIKED: 2.0, Stance.MIXED: 3.0, Stance.LIKED: 4.0, Stance.LOVED: 4.5}


class Belief(NamedTuple):
    probabilities: Sequence[float]

    @classmethod
    def certain_of(cls, stars: float) -> "Belief":
        nearest = Stance.LIKED if stars > NEUTRAL else Stance.DISLIKED if stars < NEUTRAL else Stance.MIXED
        return cls([float(stance is nearest) for stance in Stance])

    def in_stance(self, *stances: Stance) -> float:
        return sum(self.probabilities[stance] for stance in stances)

    def in_stars(self, stars: float) -> float:
        """How likely it is that the writer's verdict is near these stars."""
        disliked, liked = self.in_stance(Stance.HATED, Stance.DISLIKED), self.in_stance(Stance.LIKED, Stance.LOVED)
        same_side = liked if stars > NEUTRAL else disliked if stars < NEUTRAL else 0
        return same_side + self.in_stance(Stance.MIXED) * (abs(stars - NEUTRAL) < 1)

    @property
    def likeliest(self) -> Stance:
        return max(Stance, key=self.probabilities.__getitem__)

    @property
    def stars(self) -> float:
        """Of the likeliest verdict, however unlikely any is."""
        return STARS[max(STARS, key=lambda stance: (self.in_stars(STARS[stance]), self.probabilities[stance]))]


def beliefs_about(message: Message, starts: Container[int]) -> dict[int, Belief]:
    """For the titles that start at these places."""
    pieces = [piece for piece in _pieces(message.segments) if any(part.start in starts for part in piece)]
    if not pieces:
        return {}
    passages = [passage_of(message, piece) for piece in pieces]
    probabilities = bundled_tagger().probabilities([passage.steps for passage in passages])
    return {
        title.start: Belief(probabilities[place, number].tolist())
        for number, passage in enumerate(passages)
        for title, place in passage.titles
        if title.start in starts
    }


def _pieces(segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
    start = 0
    for end, segment in enumerate(segments, 1):
        is_long = end - start >= (USUAL_PASSAGE if segment.role is Role.STOP else LONGEST_PASSAGE)
        if end == len(segments) or (is_long and len(segments) > LONGEST_PASSAGE):
            yield segments[start:end]
            start = end
