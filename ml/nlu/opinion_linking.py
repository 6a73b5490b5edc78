"""Which clauses belong to which film, and what the word lists make of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from data.types.entries import Status
from data.types.lazy import lazy_property
from ml.nlu.clause import OPINIONS, Clause
from ml.nlu.lexicon import CUES, Role
from ml.nlu.scores import Quantity
from ml.nlu.segments import Segment

MILD = 2  # stars; the least that a passing complaint is worth
NEARBY_CLAUSES = 4  # of those about one film


@dataclass
class Topic:
    title: Segment
    home: Clause
    clauses: list[Clause] = field(default_factory=list)
    is_example: bool = False  # named to describe a wish: "something like Alien"

    @lazy_property
    def rest(self) -> str:
        """What is written from its title to the end of its clauses, in lower case."""
        return self.home.text[self.title.end : self.clauses[-1].parts[-1].end + 1].lower()


@dataclass
class Statement:
    """What a message states about one film, leaving out its questions and comparisons."""

    topic: Topic
    said: list[Clause]
    is_list: bool  # the message gives several scores

    @lazy_property
    def own(self) -> list[Clause]:
        """The clauses that give the writer's own view."""
        return [clause for clause in self.said if clause.is_mine]

    @lazy_property
    def is_unseen(self) -> bool:
        if any(clause.denies_seeing for clause in self.said):
            return True
        statuses = [clause.status for clause in self.own if clause.status]
        return statuses[-1:] == [Status.WATCHLIST] and not any(
            (clause.score and clause.status is not Status.WATCHLIST) or (clause.is_past and clause.sentiment)
            for clause in self.own
        )

    @lazy_property
    def score(self) -> tuple[Clause, Quantity] | None:
        for clause in reversed(self.own):
            score = clause.score
            if score and (score.is_explicit or not clause.has(Role.UNKNOWN) or clause.has(Role.RATE)):
                return clause, score
        return None

    @property
    def is_torn(self) -> bool:
        """Whether one clause both praises and blames: "great film never again"."""
        return any(
            min(values) < 3 < max(values)
            for clause in self.own
            if (values := [part.value for part in clause.parts if part.role in OPINIONS]) and not clause.has(Role.NOT)
        )

    @lazy_property
    def sentiment(self) -> float | None:
        """What follows "but" overrules; opinions that merely disagree give no score."""
        stars: float | None = None
        is_stated = False  # by a verb, which a description does not overrule: "I loved it, it's so dumb"
        for clause in self.own:
            if (value := clause.sentiment) is None:
                continue
            is_verb = clause.has(Role.OPINION_VERB)
            if is_stated and not is_verb and stars is not None and value < 3 < stars and value >= MILD:
                continue
            overrules = is_verb and not is_stated and stars is not None and MILD <= stars < 3 < value
            is_stated |= is_verb
            if stars is None or overrules or clause.opened_by is Role.BUT:
                is_aside = stars is not None and clause.has(Role.DIMINISHER)  # "loved it, though a bit slow"
                stars = stars if is_aside else value
            elif min(stars, value) < 3 < max(stars, value):
                return None
            else:
                stars = max(stars, value, key=lambda each: abs(each - 3))
        return stars


def statements_in(clauses: Sequence[Clause]) -> list[Statement]:
    """One for each film that is named, but for the second in a comparison or a question."""
    topics = _topics(clauses)
    request = next((clause.parts[0].start for clause in clauses if clause.has(Role.ADVICE)), None)
    scored = sum(bool(topic.home.score) for topic in topics)
    numbered = sum(topic.title.typed[-1:].isdigit() and len(topic.home.parts) == 1 for topic in topics)  # "Jaws 2"
    is_list = scored > 0 and scored + numbered > 1
    for topic in topics:  # after a request, "nothing like Titanic" describes the wish
        topic.is_example |= request is not None and topic.title.start > request and not _is_verdict(topic.home)
        topic.is_example &= not (is_list and topic.home.score)
    thanks = bool(topics) and CUES.occurs_in("thanks", topics[0].home.text.lower())
    return [Statement(topic, _said_of(topic, is_list=is_list, thanks=thanks), is_list) for topic in topics]


def _said_of(topic: Topic, *, is_list: bool, thanks: bool) -> list[Clause]:
    said = [clause for clause in topic.clauses if not clause.asks and not clause.has(Role.ADVICE, Role.THAN)]
    if is_list and topic.home.score and topic.home.has(Role.ADVICE):
        said = [topic.home]  # a name that holds such a word
    if topic.is_example:
        said = [clause for clause in said if not clause.titles and clause.points_back]
    if thanks and not topic.home.has(Role.SEEN):
        said = [clause for clause in said if not _is_acknowledgement(clause)]
    return [] if topic.home not in said and (topic.home.titles[1:] or not _says_something(said)) else said


def own_clauses(clauses: Sequence[Clause]) -> list[tuple[Segment, list[Clause]]]:
    """Each title, with what the writer states about it."""
    return [
        (topic.title, [clause for clause in topic.clauses if clause.is_mine and not clause.asks])
        for topic in _topics(clauses)
    ]


def _is_verdict(clause: Clause) -> bool:
    return clause.has(Role.ME) or (clause.has(*OPINIONS) and (clause.is_past or clause.has(Role.AUXILIARY)))


def _topics(clauses: Sequence[Clause]) -> list[Topic]:
    topics: list[Topic] = []
    group: list[Topic] = []  # named together: "Alien and Aliens"
    opening: list[Clause] = []
    for previous, clause in zip([None, *clauses], clauses, strict=False):
        if not clause.titles:
            for topic in _referents(clause, group):
                topic.clauses.append(clause)
            opening += [clause] if not topics else []
            continue
        topic = Topic(clause.titles[0], clause, [clause], clause.gives_example)
        together = bool(group) and clause.opened_by is Role.AND and not _says_something(group[-1].clauses[1:])
        topic.is_example |= together and group[-1].is_example and _is_bare_item(clause)
        is_listed = bool(group) and _leads(group[0].home)
        if ((together and is_listed) or (group and _is_afterthought(clause))) and _is_bare_item(clause):
            topic.clauses.insert(0, group[0].home)
        elif together and (clause.is_plural or (clause.status and not _leads(clause))):  # "add Up and Her to my list"
            for earlier in group:
                earlier.clauses += [] if _says_something(earlier.clauses) else [clause]
        elif not together or (_says_something(group[-1].clauses) and not topic.is_example):
            group = []
        if not topics and clause.is_mine and not _says_something([clause]) and not clause.asks:
            topic.clauses[:0] = [earlier for earlier in opening[-1:] if not _is_interjection(earlier)]
        if clause.says("singles out") and previous and not previous.titles and _is_bare_item(clause):
            topic.clauses[:] = [_joined(previous, clause)]
        group.append(topic)
        topics.append(topic)
    return topics


def _referents(clause: Clause, group: list[Topic]) -> list[Topic]:
    """The films, of those last named, that a clause with no title is about."""
    meant = group if clause.is_plural else group[-1:]
    if not meant or not clause.has(*OPINIONS) or clause.score:
        return meant
    if len(group) > 1 and (places := [int(part.value) for part in clause.parts if part.role is Role.ORDINAL]):
        return group[-1:] if places[0] < 0 else group[places[0] - 1 : places[0]]  # "I liked the first one"
    if clause.speaks_of_a_kind(len(group)):
        return []
    has_since_seen = clause.is_past and (clause.has(Role.IT) or clause.opened_by is Role.BUT)
    return [topic for topic in meant if has_since_seen or not _is_unfamiliar(topic)]


def _is_unfamiliar(topic: Topic) -> bool:
    latest = topic.clauses[-NEARBY_CLAUSES:]
    return any(clause.denies_knowing for clause in latest) and not any(clause.has(Role.SEEN) for clause in latest)


def _joined(first: Clause, second: Clause) -> Clause:
    """ "I love westerns, especially Unforgiven" is one statement."""
    return Clause(first.text, first.opened_by, [*first.parts, *second.parts], first.is_mine)


def _is_afterthought(clause: Clause) -> bool:
    """As in "I loved Heat. Alien too"."""
    has_cue = clause.says("as well") or clause.opening_word in CUES["as well"]
    has_cue |= clause.opening_word in CUES["conjunction"] and clause.opened_by is Role.STOP and len(clause.parts) == 1
    return has_cue and len(clause.parts) <= 2 and not clause.has(Role.UNKNOWN)


def _says_something(clauses: Sequence[Clause]) -> bool:
    return any(clause.has(*OPINIONS, Role.SEEN, Role.WANT) or clause.score for clause in clauses)


def _is_bare_item(clause: Clause) -> bool:
    """Whether an earlier verb can cover it: "and Aliens", but not "and I'm going to see Aliens"."""
    lead_in = {part.role for part in clause.parts if part.start < clause.titles[0].start}
    has_own_verb = not lead_in.isdisjoint((Role.ME, Role.OTHERS, Role.AUXILIARY, Role.NOT))
    return not has_own_verb and not clause.has(Role.HYPOTHETICAL) and not _says_something([clause])


def _is_interjection(clause: Clause) -> bool:
    """ "Okay," is no opinion of the film that follows."""
    return all(clause.words(part) in CUES["before name"] for part in clause.parts) or _is_acknowledgement(clause)


def _is_acknowledgement(clause: Clause) -> bool:
    """ "Great, thanks" answers the bot."""
    words = [clause.words(part) for part in clause.parts if part.role not in (Role.CHAT, Role.FILLER)]
    return len(words) == 1 and words[0] in CUES["acknowledgement"] and not clause.says("watching")


def _leads(clause: Clause) -> bool:
    """Whether its verb comes before the title, and so can cover more titles: "loved Alien and Aliens"."""
    if clause.names_title_last:
        return True
    verbs = [part for part in clause.parts if part.role in (Role.OPINION_VERB, Role.SEEN, Role.WANT, Role.NUMBER)]
    return (
        bool(verbs) and verbs[-1].start < clause.titles[0].start and clause.parts[-1].role is not Role.OPINION_ADJECTIVE
    )
