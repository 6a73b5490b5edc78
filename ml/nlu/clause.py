"""What one clause says: its score, its sentiment, and whether the film was seen."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from data.types.entries import Status
from data.types.lazy import lazy_property
from data.types.years import is_year
from ml.nlu.lexicon import CUES, Role
from ml.nlu.scores import Quantity
from ml.nlu.segments import Segment

OPINIONS = (Role.OPINION_VERB, Role.OPINION_ADJECTIVE)
BREAKS = (Role.STOP, Role.AND, Role.BUT)
GLUE = (Role.FILLER, Role.INTENSIFIER, Role.DIMINISHER, Role.AUXILIARY, Role.IT, Role.FILM, Role.BOTH, Role.CHAT)
_AFTER_ACKNOWLEDGEMENT = (Role.TITLE, Role.ME, Role.CHAT, Role.RATE, Role.HYPOTHETICAL, Role.WANT, Role.ORDINAL)


@dataclass(eq=False)
class Clause:
    text: str  # the whole message
    opened_by: Role
    parts: list[Segment] = field(default_factory=list)
    is_mine: bool = True  # the writer's own view, as opposed to another's, or a guess about a film not yet seen

    opening_word: str = ""

    # Filled on first use, which is only once the clause is whole.
    _roles: set[Role] | None = field(default=None, init=False)
    _phrases: set[str] | None = field(default=None, init=False)

    @property
    def titles(self) -> list[Segment]:
        return [part for part in self.parts if part.role is Role.TITLE]

    def has(self, *roles: Role) -> bool:
        self._roles = self._roles or {part.role for part in self.parts}
        return not self._roles.isdisjoint(roles)

    def words(self, part: Segment) -> str:
        return self.text[part.start : part.end].lower()

    @lazy_property
    def asks(self) -> bool:
        words = [part for part in self.parts if part.role not in (Role.CHAT, Role.INTENSIFIER)]
        inverted = len(words) > 1 and words[0].role is Role.AUXILIARY
        inverted = inverted and words[1].role in (Role.TITLE, Role.ME, Role.OTHERS, Role.IT)
        return inverted or self.has(Role.ASK)

    def says(self, cue: str) -> bool:
        self._phrases = self._phrases or set(map(self.words, self.parts))
        return not self._phrases.isdisjoint(CUES[cue])

    @property
    def names_title_last(self) -> bool:
        """As in "my favourite western is Unforgiven" and "I love westerns, above all Unforgiven"."""
        if not self.titles:
            return False
        earlier = [part for part in self.parts if part.start < self.titles[0].start]
        words = [self.words(part) for part in earlier if part.role is not Role.INTENSIFIER]
        is_linked = bool(words) and words[-1] in (*CUES["linking verb"], *CUES["singles out"])
        return is_linked and any(part.role in OPINIONS for part in earlier)

    @property
    def gives_example(self) -> bool:
        """Whether its title only describes a kind of film: "something like Alien", "thrillers such as Heat"."""
        if self.has(Role.ADVICE):
            return True
        return any(
            self.words(part) in CUES["example"]
            and any(other.role is Role.TITLE for other in self._after(place)[:2])
            and (part.role is not Role.OPINION_VERB or self._is_other_sense(place))
            for place, part in enumerate(self.parts)
        )

    @property
    def points_back(self) -> bool:
        """Whether it speaks of a film named before, and not of one wished for: "loved that one"."""
        has_pointer = self.has(Role.IT, Role.BOTH, Role.FILM) or self.opening_word in CUES["relative"]
        if self.has(Role.OPINION_VERB) or self.says("favourite"):
            return has_pointer or self.is_past or self.has(Role.ME) or self.says("favourite")
        is_statement = self.is_past or self.opened_by is Role.STOP or self.has(Role.SEEN, Role.INTENSIFIER)
        return has_pointer and is_statement

    @lazy_property
    def phrasing(self) -> str:
        """Its words outside titles, with a space on both sides of each."""
        return " ".join(["", *(self.words(part) for part in self.parts if part.role is not Role.TITLE), ""])

    def first_place_of(self, cue: str) -> int | None:
        """Where in its phrasing one of the cue's phrases starts, however the segments cut it."""
        phrasing = self.phrasing
        return min((place for phrase in CUES[cue] if (place := phrasing.find(f" {phrase} ")) >= 0), default=None)

    def speaks_of_a_kind(self, films: int) -> bool:
        """Whether it is about films in general, and not the `films` just named: "I love movies like that"."""
        if films > 1 and self.has(Role.BOTH) and not self.has(Role.ADVICE):
            return False
        if (kind := self.first_place_of("films in general")) is not None:
            singular = (self.first_place_of(cue) for cue in ("one among many", "singular pronoun"))
            is_singled_out = any(place is not None and place < kind for place in singular)
            return not is_singled_out and (films == 1 or self.has(Role.ME, Role.GENRE))
        if self.has(Role.IT) or self.first_place_of("one among many") is not None:
            return False
        has_any_object = any(
            verb.role is Role.OPINION_VERB and self.words(word) in CUES["indefinite"] and self.has(Role.FILM)
            for verb, word in pairwise(self.parts)
        )
        return has_any_object or (films == 1 and self.says("plural pronoun"))

    @property
    def denies_knowing(self) -> bool:
        """As in "never heard of it"."""
        if self.first_place_of("unfamiliar by itself") is not None:
            return True
        is_negated = self.has(Role.NOT) or self.says("denial")
        return is_negated and self.has(Role.TITLE, Role.IT) and self.first_place_of("unfamiliar") is not None

    @property
    def is_past(self) -> bool:
        return any(self.words(part).partition(" ")[0].endswith(CUES["past ending"]) for part in self.parts)

    @property
    def is_plural(self) -> bool:
        return self.has(Role.BOTH) or any(self.words(part) in CUES["plural verb"] for part in self.parts)

    @lazy_property
    def status(self) -> Status | None:
        for place, part in enumerate(self.parts):
            has_other_object = not self.titles and [other.role for other in self._after(place)[:1]] == [Role.UNKNOWN]
            if part.role in (Role.SEEN, Role.WANT) and not self._is_negated(place) and not has_other_object:
                return Status.SEEN if part.role is Role.SEEN else Status.WATCHLIST
        return None

    @lazy_property
    def denies_seeing(self) -> bool:
        if (self.has(Role.HYPOTHETICAL) and self.says("passed over")) or (self.has(Role.RATE) and self.says("a miss")):
            return True
        if self.has(Role.NOT) and self.first_place_of("seen long ago") is not None:
            return False
        is_about_a_film = self.has(Role.TITLE) or not self.has(Role.UNKNOWN)  # not "never saw the twist coming"
        return (
            is_about_a_film
            and self.has(Role.NOT)
            and any(
                (part.role in (Role.SEEN, Role.WANT) or self.words(part) in CUES["to see"]) and self._is_negated(place)
                for place, part in enumerate(self.parts)
            )
            and not self.has(*OPINIONS)
        )

    @lazy_property
    def score(self) -> Quantity | None:
        """The last number that is a score, and not a time, an age or a count."""
        for place in reversed(range(len(self.parts))):
            number = self.parts[place].quantity
            if not number or self._is_negated(place) or self._scores_an_aspect(place):
                continue
            if number.is_explicit or self._is_bare_score(place, number):
                return number
        return None

    @property
    def changes_a_score(self) -> bool:
        """As in "up half a star" and "one star more"."""
        return any(
            (
                second.quantity == self.score
                and self.words(first) in CUES["before a change of score"]
                and first.role is not Role.TITLE
            )
            or (first.quantity == self.score and self.words(second) in CUES["after a change of score"])
            for first, second in pairwise(self.parts if self.score else ())
        )

    @lazy_property
    def sentiment(self) -> float | None:
        """Stars for the opinions here, unless they disagree or are about something else."""
        stars = [self._stars_at(place) for place, part in enumerate(self.parts) if part.role in OPINIONS]
        known = [value for value in stars if value is not None]
        is_twisted = sum(part.role is Role.NOT for part in self.parts) > 1  # "nothing I don't love"
        if not known or min(known) < 3 < max(known) or self.has(Role.THAN) or is_twisted:
            return None
        return max(known, key=lambda value: abs(value - 3))

    def _stars_at(self, place: int) -> float | None:
        part, earlier, later = self.parts[place], _without_unknown_adverb(self._before(place)), self._after(place)
        if self._is_other_sense(place) or not self._is_about_film(place):
            return None
        is_verb = part.role is Role.OPINION_VERB
        if is_verb and self.words(self.parts[-1]) in CUES["cannot praise more"]:
            is_praise = self._is_negated(place) and part.value > 3  # "couldn't have loved it more"
            return 5.0 if is_praise or CUES.occurs_in("recommend", self.words(part)) else None
        is_least = self.words(self.parts[-1]) in CUES["least"]  # "liked Heat the least"
        is_denied = any(self.words(other) in CUES["denies afterwards"] for other in later[:1])
        is_verb_denied = is_verb and bool(later) and (later[0].role is Role.NOT or is_least)
        if self._is_negated(place) or is_denied or is_verb_denied:
            return _negated(part.value)
        nearby = [*earlier[:2], *(other for other in later[:3] if self.words(other) not in CUES["as well"])]
        return _by_degree(part.value, {other.role for other in nearby})

    def _subject(self, place: int) -> Segment | None:
        earlier = _without_unknown_adverb(self._before(place))
        return next((part for part in earlier if part.role not in (*GLUE, Role.NOT, Role.AT, *OPINIONS)), None)

    def _is_about_film(self, place: int) -> bool:
        opinion = self.parts[place]
        if self._praises_a_kind(place):
            return False
        if self.names_title_last and opinion.start < self.titles[0].start:
            return True
        if self._describes_film(place):
            return True
        later = [part for part in self._after(place) if not self._introduces_title(part)]
        is_own_state = any(self.words(part) in CUES["about oneself"] for part in self._before(place)[:2])
        if is_own_state and self.words(opinion) in CUES["acknowledgement"]:
            return False  # "I'm good"
        return not self._has_other_subject(opinion, self._subject(place)) and not _has_other_object(opinion, later)

    def _introduces_title(self, part: Segment) -> bool:
        """As in "his film Heat" and "the first Alien"."""
        following = [other.role for other in self.parts if other.start > part.start][:2]
        is_first = CUES.occurs_in("first of series", self.words(part)) and following[:1] == [Role.TITLE]
        return is_first or following == [Role.FILM, Role.TITLE]

    def _praises_a_kind(self, place: int) -> bool:
        """The adjective of "I like a good western"."""
        is_object = any(part.role is Role.OPINION_VERB for part in self._before(place)[:3])
        return not self.titles and is_object and self.parts[place].role is Role.OPINION_ADJECTIVE

    def _describes_film(self, place: int) -> bool:
        """Whatever noun follows: "Heat is a great ride", "Heat, the best heist movie"."""
        if self.parts[place].role is not Role.OPINION_ADJECTIVE:
            return False
        subject = self._subject(place)
        if subject and subject.role is Role.ME and self.words(self.parts[place]) in CUES["favourite"]:
            subject = self._subject(self.parts.index(subject))
        if subject is not None and not subject.is_clear_title:
            return False
        earlier = self._before(place)
        has_subject = subject is not None or any(part.role is Role.IT for part in earlier)
        is_linked = any(self.words(part) in CUES["linking verb"] for part in earlier)
        names_film = any(part.role is Role.FILM for part in self._after(place)[:3])
        return has_subject and (is_linked or names_film)

    def _has_other_subject(self, opinion: Segment, subject: Segment | None) -> bool:
        if subject is None or subject.role not in (Role.UNKNOWN, Role.GENRE):
            return False
        if not self.titles or self.titles[0].start <= opinion.start:
            return True  # "the popcorn was great"
        # "Tom loved Alien"
        return opinion.role is Role.OPINION_VERB and subject.role is Role.UNKNOWN and not self.has(Role.ME)

    def _is_other_sense(self, place: int) -> bool:
        """Whether a word that can be an opinion is none here, as in "films like Alien"."""
        word, later = self.words(self.parts[place]), self._after(place)
        if word in CUES["also intensifier"]:
            is_trait = [part.role for part in later[:1]] == [Role.GENRE] and not self.has(Role.FILM)  # "so scary"
            return is_trait or (bool(later) and later[0].role in OPINIONS)
        if word in CUES["also preposition"]:
            return self._is_preposition(place)
        is_before_name = place == 0 and bool(later) and later[0].role in _AFTER_ACKNOWLEDGEMENT
        return is_before_name and word in CUES["acknowledgement"]  # "ok Alien then"

    def _is_preposition(self, place: int) -> bool:
        earlier, later, subject = self._before(place), self._after(place), self._subject(place)
        if any(self.words(part) in CUES["before preposition"] for part in earlier[:1]):
            return True
        if any(part.role in (Role.FILM, Role.OPINION_VERB) for part in takewhile(_is_not_me, earlier[:2])):
            return True  # "I love ones like Alien"
        if subject is None and later and self.words(later[0]) in CUES["object pronoun"]:
            return False  # "saw it and like it"
        return not (subject and subject.role is Role.ME) and not self._is_negated(place)

    def _scores_an_aspect(self, place: int) -> bool:
        """As in "acting 5/5"."""
        return place > 0 and self.words(self.parts[place - 1]) in CUES["scored apart"]

    def _is_bare_score(self, place: int, number: Quantity) -> bool:
        if number.unit or number.value > 100 or is_year(int(number.value)):
            return False
        earlier, later = self._before(place), self._after(place)
        if (earlier and earlier[0].role is Role.AT) or (
            later and later[0].role in (Role.UNKNOWN, Role.OTHERS, Role.FILM)
        ):
            return False
        earlier = [part for part in earlier if self.words(part) not in CUES["hedges a score"]]
        before = next((part.role for part in earlier if part.role not in (*GLUE, Role.ME, Role.CORRECTION)), None)
        if (
            any(part.role is Role.TITLE for part in later)
            and not self.has(Role.RATE)
            and self.words(later[0]) not in CUES["between score and title"]
        ):
            return False  # "I have 3 cars"
        if number.in_words and not self.has(Role.RATE) and number.value in (0, 1):
            return False
        return before in (Role.TITLE, Role.RATE, Role.ORDINAL, None, *OPINIONS)

    def _is_negated(self, place: int) -> bool:
        for part in self._before(place):
            if part.role is Role.NOT or self.words(part) in CUES["negating determiner"]:
                # "No good" denies, but "no it was good" does not.
                has_verb = any(
                    one.role in (Role.AUXILIARY, Role.IT) for one in self.parts[self.parts.index(part) : place]
                )
                return part.role is Role.NOT or (self.parts[place].role is Role.OPINION_ADJECTIVE and not has_verb)
            if part.role not in (*GLUE, Role.ME, Role.TITLE, Role.RATE):
                break
        return False

    def _before(self, place: int) -> list[Segment]:
        return self.parts[max(0, place - 8) : place][::-1]

    def _after(self, place: int) -> list[Segment]:
        return self.parts[place + 1 : place + 8]


def _is_not_me(part: Segment) -> bool:
    return part.role is not Role.ME


def _without_unknown_adverb(earlier: list[Segment]) -> list[Segment]:
    """As in "was ruddy awful". `earlier` runs backwards from the opinion."""
    copula = next((count for count, part in enumerate(earlier[:4]) if part.role is Role.AUXILIARY), None)
    if copula is None or sum(part.role is Role.UNKNOWN for part in earlier[:copula]) != 1:
        return earlier
    return [part for count, part in enumerate(earlier) if count >= copula or part.role is not Role.UNKNOWN]


def _has_other_object(opinion: Segment, later: list[Segment]) -> bool:
    """As in "loved the popcorn" and "great popcorn"."""
    thing = next((part for part in later if part.role not in (*GLUE, Role.ME, *OPINIONS)), None)
    if thing is not None and thing.role is Role.GENRE and opinion.role is Role.OPINION_VERB:
        following = [part.role for part in later[later.index(thing) + 1 :] if part.role is not Role.FILM]
        return following[:1] != [Role.TITLE]  # "I love horror", but not "I love the comedy Airplane"
    if thing is None or thing.role not in (Role.UNKNOWN, Role.OTHERS):
        return False
    return opinion.role is Role.OPINION_VERB or thing is later[0]


def _negated(stars: float) -> float:
    if stars < 2:
        return 3.0  # "not terrible"
    if stars < 3:
        return 3.5  # "not bad"
    return 2.5 if stars > 4 else 2.0  # "not amazing", "not good"


def _by_degree(stars: float, nearby: set[Role]) -> float:
    """Half a star towards the middle for "a bit", and away from it for "very"."""
    outwards = 0.5 if stars > 3 else -0.5 if stars < 2.5 else 0
    if Role.DIMINISHER in nearby:
        stars -= outwards
    elif Role.INTENSIFIER in nearby:
        stars += outwards
    return min(5, max(0.5, stars))
