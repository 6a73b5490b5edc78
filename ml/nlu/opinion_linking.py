"""Which opinion belongs to which film."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from msgspec import structs

from data.types.entries import Status
from ml.nlu.clause import OPINIONS, Clause
from ml.nlu.intents import Mention
from ml.nlu.lexicon import CUES, Role
from ml.nlu.scores import Quantity, off_the_scale, quantities
from ml.nlu.segments import Segment
from ml.nlu.sentiment import guessed_stars
from ml.titles.index import WELL_KNOWN, Resolution

MILD = 2  # stars; the least that a passing complaint is worth
MILD_PRAISE = 4
NEARBY_CLAUSES = 4  # of those about one film
CONTRADICTION = 1.5  # stars between a bare number and the words beside it


@dataclass
class _Topic:
    title: Segment
    home: Clause
    clauses: list[Clause] = field(default_factory=list)
    is_example: bool = False  # named to describe a wish: "something like Alien"


@dataclass(frozen=True)
class _Statement:
    """What a message states about one film, leaving out its questions and comparisons."""

    topic: _Topic
    said: list[Clause]
    own: list[Clause]  # those that give the writer's own view
    about_films: bool
    is_list: bool
    beside_film: bool  # the message clearly names another film

    @property
    def beside_score(self) -> bool:
        return any(quantity.is_explicit or self.about_films for quantity in quantities(self.topic.home.text))

    @property
    def has_film_cue(self) -> bool:
        """Whether something besides its spelling shows that the title is a film's."""
        title = self.topic.title
        if self.about_films or title.year is not None:
            return True
        if any(clause.has(Role.SEEN, Role.FILM) for clause in self.own) and not _is_modifier(self.topic):
            return True
        home = self.topic.home
        has_support = self.beside_film or home.says("said of films") or home.text.endswith(", ", 0, title.start)
        if has_support and title.typed.istitle() and not title.is_bare_noun and _is_plain([home]):
            return True
        return (
            title.marked and (not title.is_bare_noun or _is_liked_by_name(self.topic)) and not _is_doubtful(self.topic)
        )


def mentions_in(clauses: Sequence[Clause], scale: int | None, *, about_films: bool = False) -> list[Mention]:
    """Every film that the writer rates, has seen or wants to see. `about_films` when a command has said so."""
    topics = _topics(clauses)
    request = next((clause.parts[0].start for clause in clauses if clause.has(Role.ADVICE)), None)
    # After a request, "nothing like Titanic" describes the wish.
    is_list = sum(bool(topic.home.score) for topic in topics) > 1
    for topic in topics:
        topic.is_example |= request is not None and topic.title.start > request and not _is_verdict(topic.home)
        topic.is_example &= not (is_list and topic.home.score)
    clear = sum(topic.title.is_clear_title and bool(topic.title.found.film) for topic in topics)
    mentions = (
        _mention(topic, scale, about_films or is_list, is_list=is_list, beside_film=clear > topic.title.is_clear_title)
        for topic in topics
    )
    return [mention for mention in mentions if mention]


def own_clauses(clauses: Sequence[Clause]) -> list[tuple[Segment, list[Clause]]]:
    """Each title, with what the writer states about it."""
    return [
        (topic.title, [clause for clause in topic.clauses if clause.is_mine and not clause.asks])
        for topic in _topics(clauses)
    ]


def _is_verdict(clause: Clause) -> bool:
    return clause.has(Role.ME) or (clause.has(*OPINIONS) and (clause.is_past or clause.has(Role.AUXILIARY)))


def _topics(clauses: Sequence[Clause]) -> list[_Topic]:
    topics: list[_Topic] = []
    group: list[_Topic] = []  # named together: "Alien and Aliens"
    opening: list[Clause] = []
    for previous, clause in zip([None, *clauses], clauses, strict=False):
        if not clause.titles:
            for topic in _referents(clause, group):
                topic.clauses.append(clause)
            opening += [clause] if not topics else []
            continue
        topic = _Topic(clause.titles[0], clause, [clause], clause.gives_example)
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


def _referents(clause: Clause, group: list[_Topic]) -> list[_Topic]:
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


def _is_unfamiliar(topic: _Topic) -> bool:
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


def _mention(
    topic: _Topic, scale: int | None, about_films: bool, *, is_list: bool, beside_film: bool
) -> Mention | None:
    said = [clause for clause in topic.clauses if not clause.asks and not clause.has(Role.ADVICE, Role.THAN)]
    if is_list and topic.home.score and topic.home.has(Role.ADVICE):
        said = [topic.home]  # a name that holds such a word
    if topic.is_example:
        said = [clause for clause in said if not clause.titles and clause.points_back]
    if CUES.occurs_in("thanks", topic.home.text.lower()) and not topic.home.has(Role.SEEN):
        said = [clause for clause in said if not _is_acknowledgement(clause)]
    if topic.home not in said and (topic.home.titles[1:] or not _says_something(said)):
        return None
    statement = _Statement(
        topic, said, [clause for clause in said if clause.is_mine], about_films, is_list, beside_film
    )
    if _is_unseen(statement):
        return _wanted(statement)
    if scored := _last_score(statement.own):
        return _rated_by_score(statement, *scored, scale)
    if not topic.title.is_clear_title and not _names_a_film(topic.title) and not statement.has_film_cue:
        return None
    return _without_a_score(statement)


def _without_a_score(statement: _Statement) -> Mention | None:
    if stars := _sentiment(statement.own) or _sentiment_of_aspects(statement):
        return _rated_by_words(statement, stars)
    if (stars := _guessed_sentiment(statement)) and (guess := _rated_by_words(statement, stars)):
        return replace(guess, sure=False)  # the classifier is wrong too often to save without asking
    return _without_opinion(statement)


def _names_a_film(title: Segment) -> bool:
    """One film, or with a capital any of several that share the name."""
    is_shared = title.typed.istitle() and any(film.is_called(title.typed) for film in title.found.choices)
    return bool(title.found.film) or is_shared


def _is_unseen(statement: _Statement) -> bool:
    if any(clause.denies_seeing for clause in statement.said):
        return True
    statuses = [clause.status for clause in statement.own if clause.status]
    return statuses[-1:] == [Status.WATCHLIST] and not any(
        (clause.score and clause.status is not Status.WATCHLIST) or (clause.is_past and clause.sentiment)
        for clause in statement.own
    )


def _wanted(statement: _Statement) -> Mention | None:
    title, said = statement.topic.title, statement.said
    if not any(clause.status is Status.WATCHLIST and not clause.has(Role.OTHERS) for clause in said):
        return None
    return _about(title, Status.WATCHLIST, sure=_is_plain(said) or (title.is_clear_title and not title.is_bare_noun))


def _last_score(clauses: Sequence[Clause]) -> tuple[Clause, Quantity] | None:
    for clause in reversed(clauses):
        score = clause.score
        if score and (score.is_explicit or not clause.has(Role.UNKNOWN) or clause.has(Role.RATE)):
            return clause, score
    return None


def _rated_by_score(statement: _Statement, clause: Clause, score: Quantity, scale: int | None) -> Mention | None:
    topic, title = statement.topic, statement.topic.title
    if (stars := score.stars(scale)) is None:
        if statement.is_list:
            return _about(title, Status.RATED)
        if title.found.film and (score.is_explicit or _is_plain(statement.own)):
            raise off_the_scale(clause.text[score.start : score.end])
        return None
    is_film = not title.ordinary or statement.has_film_cue
    if not is_film and not _is_plain([topic.home]):
        return None
    if not score.is_explicit and abs((clause.sentiment or stars) - stars) >= CONTRADICTION:
        return _about(title, Status.RATED)  # "loved Inception 2" may be about a sequel
    return _about(title, Status.RATED, stars, sure=(is_film or _is_unadorned(topic)) and not title.may_be_fragment)


def _rated_by_words(statement: _Statement, stars: float) -> Mention | None:
    topic, title = statement.topic, _best_known_namesake(statement.topic.title)
    is_plain = _is_plain(statement.own) or (title.typed.istitle() and _is_plain([topic.home]))
    if title.ordinary and not statement.has_film_cue and not is_plain:
        return None
    if title.ordinary and _is_modifier(topic) and not statement.about_films:
        return None
    may_be_scored_name = title.may_be_fragment and statement.beside_score
    if may_be_scored_name or _names_aspect(topic) or (_may_be_hearsay(topic) and not statement.about_films):
        return _about(title, Status.RATED, stars, inferred=True, sure=False)
    sure = (not title.ordinary and not _is_doubtful(topic)) or statement.has_film_cue or _reads_as_film(topic)
    return _about(title, Status.RATED, stars, inferred=True, sure=sure and (title.marked or not _is_pronoun(title)))


def _names_aspect(topic: _Topic) -> bool:
    """In "I loved the Jaws soundtrack", the title only says whose soundtrack."""
    home = topic.home
    return any(part is topic.title and home.words(word) in CUES["aspect"] for part, word in pairwise(home.parts))


def _best_known_namesake(title: Segment) -> Segment:
    """A remark in passing is not worth a question about remakes: its receipt gives the year, and can be corrected."""
    film = None if title.is_edition else title.found.likeliest
    if film is None or title.year is not None or film.popularity < WELL_KNOWN or not film.is_called(title.typed):
        return title
    return structs.replace(title, found=Resolution(film))


def _without_opinion(statement: _Statement) -> Mention | None:
    """A film that was only seen, or one whose score must be asked for."""
    topic, title, own = statement.topic, statement.topic.title, statement.own
    if any(clause.status for clause in own) and (title.is_clear_title or (_is_plain(own) and not _is_pronoun(title))):
        return _about(title, Status.SEEN, sure=title.is_clear_title or _is_unadorned(topic))
    is_item = statement.is_list and topic.home.is_mine and not topic.home.has(Role.UNKNOWN)
    return _about(title, Status.RATED) if is_item or (statement.about_films and not statement.said[1:]) else None


def _sentiment(clauses: Sequence[Clause]) -> float | None:
    """What follows "but" overrules; opinions that merely disagree give no score."""
    stars: float | None = None
    is_stated = False  # by a verb, which a description does not overrule: "I loved it, it's so dumb"
    for clause in clauses:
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


def _sentiment_of_aspects(statement: _Statement) -> float | None:
    """With no verdict on the whole film, remarks on several of its parts that all agree give a mild one."""
    if any(clause.sentiment or clause.opened_by is Role.BUT for clause in statement.own):
        return None
    stars = [value for clause in statement.own if (value := clause.sentiment_of_aspect)]
    if len(stars) < 2 or min(stars) <= 3 <= max(stars):
        return None
    return MILD_PRAISE if stars[0] > 3 else MILD


def _guessed_sentiment(statement: _Statement) -> float | None:
    """Where the word lists find nothing, the classifier reads the film's clause and those that point back to it."""
    title, own = statement.topic.title, statement.own
    is_film = title.is_clear_title and title.found.likeliest is not None and title.typed.isascii()
    if not is_film or any(clause.sentiment or clause.opened_by is Role.BUT for clause in own[1:]):
        return None
    about_film = [clause for clause in own[:NEARBY_CLAUSES] if clause.titles or clause.has(Role.IT)]
    guesses = {guessed_stars(clause) for clause in about_film} - {None}
    return guesses.pop() if len(guesses) == 1 else None


def _may_be_hearsay(topic: _Topic) -> bool:
    """Words before the title that were not understood may name a speaker, or make it no opinion at all."""
    home = topic.home
    earlier = {part.role for part in home.parts if part.start < topic.title.start}
    is_owned = home.text[: topic.title.start].endswith(CUES["possessive"])  # "Nolan's Inception"
    is_overruled = any(clause.has(Role.ME) for clause in topic.clauses if clause is not home)
    return (
        Role.UNKNOWN in earlier
        and earlier.isdisjoint((Role.ME, Role.SEEN, Role.WITH))
        and not (is_owned or is_overruled or home.names_title_last)
    )


def _is_doubtful(topic: _Topic) -> bool:
    """A little-known film among words that were not understood, or in a heading whose every word has a capital."""
    film, home = topic.title.found.film, topic.home
    is_heading = topic.title.ordinary and home.text.istitle() and home.has(Role.OPINION_ADJECTIVE)
    is_spelled_out = topic.title.marked and not topic.title.ordinary and " " in topic.title.typed
    is_little_known = film is not None and film.popularity < WELL_KNOWN
    return is_heading or (is_little_known and not is_spelled_out and not _is_plain([home]))


def _is_liked_by_name(topic: _Topic) -> bool:
    """ "I liked Ted" is about the film, while "I love Halloween" and "loved Chicago in the spring" may not be."""
    home, film = topic.home, topic.title.found.likeliest
    verbs = [part for part, following in pairwise(home.parts) if following is topic.title]
    is_past = any(part.role is Role.OPINION_VERB and home.words(part) not in CUES["present tense"] for part in verbs)
    is_well_known = film is not None and film.popularity >= WELL_KNOWN
    return is_past and is_well_known and _is_plain([home]) and not home.has(Role.AT) and _is_unadorned(topic)


def _is_modifier(topic: _Topic) -> bool:
    """An everyday word that is neither subject nor object: "spy thrillers", "films in general", "big on horror"."""
    title, parts = topic.title, topic.home.parts
    if title.marked or not title.typed.islower():
        return False
    place = parts.index(title)
    before, after = parts[max(0, place - 1) : place], parts[place + 1 : place + 2]
    if any(part.role in (Role.AT, Role.NOT, Role.GENRE, Role.OPINION_ADJECTIVE, Role.INTENSIFIER) for part in before):
        return True
    is_kind = any(topic.home.words(part) in CUES["kind of film"] for part in after)
    return is_kind or any(part.role in (Role.GENRE, Role.UNKNOWN) for part in after)


def _is_plain(clauses: Sequence[Clause]) -> bool:
    return not any(clause.has(Role.UNKNOWN, Role.GENRE) for clause in clauses)


def _is_unadorned(topic: _Topic) -> bool:
    """ "Heat 4" is about the film; "the heat today, 2/10" may not be."""
    home = topic.home
    extras = [home.words(part) for part in home.parts if part.role in (Role.FILLER, Role.AT, Role.ME)]
    if any(word in CUES["everyday context"] for word in extras) and not home.says("favourite"):
        return False
    is_bare_score = home.parts[-1].role is Role.NUMBER and not home.has(Role.ME, Role.AUXILIARY)
    return not topic.title.typed.startswith(CUES["article"]) or is_bare_score or home.has(Role.RATE, Role.OPINION_VERB)


def _reads_as_film(topic: _Topic) -> bool:
    """ "loved heat" and "Heat was great" are about the film; "I love cars" and "Traffic was awful" may not be."""
    home, film = topic.home, topic.title.found.film
    is_famous = (
        film is not None and film.popularity >= 0.03 and not topic.title.typed.lower().startswith(CUES["article"])
    )
    is_past = home.has(Role.OPINION_VERB) and not any(home.words(part) in CUES["present tense"] for part in home.parts)
    typed = topic.title.typed
    if not typed.isascii():
        is_name = len(typed) > 1 and typed not in CUES["never a title alone"]
        return is_famous and is_name and CUES.occurs_in("watching", home.text) and _is_unadorned(topic)
    is_subject = (typed.istitle() or " " in typed) and any(
        home.words(part) in (*CUES["past copula"], *CUES["favourite"]) for part in home.parts
    )
    is_subject |= typed.istitle() and home.parts[0] is topic.title and _is_plain([home]) and len(home.parts) > 1
    return is_famous and not topic.title.is_bare_noun and (is_past or is_subject) and _is_unadorned(topic)


def _is_pronoun(title: Segment) -> bool:
    return title.typed in CUES["pronoun"]


def _about(
    title: Segment, status: Status, stars: float | None = None, *, inferred: bool = False, sure: bool = True
) -> Mention:
    return Mention(title.typed, title.year, *title.found, status, stars, inferred, sure)
