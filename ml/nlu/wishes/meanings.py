"""What a phrase can mean in a wish, and how a heading in `words/*.wishes.txt` says so."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from data.sources.vocabulary import is_mood
from data.types.films import FilmId
from data.types.query import Facet, Measure, Part, Range, Term
from ml.nlu.intents import Shift


class Cue(Enum):
    """A phrase that asks for nothing itself, but bears on its neighbours."""

    UNKNOWN = auto()
    UNRECORDED = auto()  # a wish that the notes cannot answer
    FILLER = auto()
    ARTICLE = auto()
    FILM = auto()
    MY = auto()  # "my sister" is no theme
    WANT = auto()  # ends a negation: "no I want a comedy"
    NOT = auto()
    LESS = auto()
    NEVER = auto()
    NOT_THAT = auto()  # refuses what comes before it
    TOO = auto()  # refuses what comes straight after it
    DROP = auto()  # takes what follows out of the last wish
    ALLOWED = auto()
    ALWAYS = auto()
    ONLY = auto()
    BUT = auto()
    OR = auto()
    AND = auto()
    COMMA = auto()
    STOP = auto()
    LIKE = auto()
    LIKE_THAT = auto()  # compares with what comes before it
    UNLIKE = auto()
    BY = auto()
    WITH = auto()
    ABOUT = auto()
    SET_IN = auto()
    BELOW = auto()
    ABOVE = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    OR_LESS = auto()
    OR_MORE = auto()
    ROUGHLY = auto()
    EARLY = auto()
    LATE = auto()


REFUSALS = (Cue.NOT, Cue.LESS, Cue.NEVER, Cue.UNLIKE)
COMPARISONS = (Cue.LIKE, Cue.UNLIKE)
EVERYTHING: tuple[Facet | Measure, ...] = (*Facet, *Measure)
Condition = Term | Range


@dataclass(frozen=True)
class Meaning:
    cue: Cue | None = None
    wanted: tuple[Condition, ...] = ()
    refused: tuple[Condition, ...] | None = None  # what its negation asks for, if not simply the opposite
    flag: str = ""  # a field of `FilmQuery` or `RecommendIntent`
    shift: Shift | None = None
    unit: str = ""  # of the numbers in the phrase; see `amounts.py`
    person: str = ""
    film: FilmId | None = None
    is_comparative: bool = False
    is_mood: bool = False
    is_occasion: bool = False  # "on a flight" suggests a kind of film only to someone who names none
    drops: tuple[Facet | Measure, ...] = ()  # as "any length" does

    @property
    def parts(self) -> tuple[Part, ...]:
        """What to take out of a wish in order to forget this."""
        return self.drops or tuple(one if isinstance(one, Term) else one.measure for one in self.wanted)

    def conditions(self, *, negated: bool) -> tuple[Condition, ...]:
        """Of several conditions, the first is the one that a negation refuses."""
        if not negated:
            return self.wanted
        if self.refused is not None:
            return self.refused
        return tuple(_opposite(condition) for condition in self.wanted[:1])

    def has(self, facet: Facet) -> bool:
        return any(isinstance(condition, Term) and condition.facet is facet for condition in self.wanted)


@dataclass
class Match:
    """A phrase of the message, as positions among its words."""

    start: int
    end: int
    meaning: Meaning
    negated: bool = False
    refusal: Cue | None = None  # the word that negates a wish
    is_dropped: bool = False
    is_alternative: bool = False  # joined to the wish before it by "or"

    @property
    def cue(self) -> Cue | None:
        return self.meaning.cue


def asking_for(facet: Facet, *values: str) -> Meaning:
    return Meaning(wanted=(term := Term(facet, values),), is_mood=is_mood(term))


def meaning_of(heading: str) -> Meaning:
    """`words/en.wishes.txt` opens with the forms of a heading."""
    kind, _, rest = heading.partition(" ")
    match kind:
        case "cue":
            name, _, flag = rest.partition("; flag ")
            return Meaning(Cue[name.upper().replace(" ", "_")], flag=flag)
        case "flag" | "number":
            return Meaning(flag=rest) if kind == "flag" else Meaning(unit=rest)
        case "shift":
            measure, direction = rest.split()
            return Meaning(shift=Shift(Measure(measure), direction == "up"), is_comparative=True)
        case "more" if rest.startswith("flag "):
            return replace(meaning_of(rest), is_comparative=True)
        case "drop":
            return Meaning(drops=tuple(part for part in EVERYTHING if not rest or part in rest.split()))
    wanted, _, refused = heading.removeprefix("more ").removeprefix("occasion ").partition(" / ")
    conditions = _conditions(wanted)
    return Meaning(
        wanted=conditions,
        refused=_conditions(refused) if refused else None,
        is_comparative=kind == "more",
        is_mood=is_mood(conditions[0]),
        is_occasion=kind == "occasion",
    )


def neighbour(matches: list[Match], place: int, step: int) -> Match:
    """The next match one way or the other, past any article. Beyond either end there is a full stop."""
    place += step
    while 0 <= place < len(matches):
        if matches[place].cue not in (Cue.ARTICLE, Cue.TOO):
            return matches[place]
        place += step
    return Match(0, 0, Meaning(Cue.STOP))


def _conditions(text: str) -> tuple[Condition, ...]:
    conditions: list[Condition] = []
    for part in text.split("; "):
        name, values = part.removeprefix("not ").split("=")
        if ".." in values:
            low, high = (int(end) if end else None for end in values.split(".."))
            conditions.append(Range(Measure(name), low, high))
        else:
            conditions.append(Term(Facet(name), tuple(values.split(",")), part.startswith("not ")))
    return tuple(conditions)


def _opposite(condition: Condition) -> Condition:
    if isinstance(condition, Term) or (condition.measure is Measure.YEAR and condition.low and condition.high):
        return replace(condition, negated=not condition.negated)
    if condition.high is not None:
        return Range(condition.measure, low=condition.high + 1)
    return Range(condition.measure, high=condition.low)
