"""Messages that ask for films, state a taste or make small talk, told apart by the acts of their clauses."""

from collections.abc import Sequence
from dataclasses import replace

from data.types.acts import Act
from data.types.entries import Status
from data.types.query import PEOPLE
from ml.nlu.clause import OPINIONS, Clause
from ml.nlu.intents import Mention, RecommendIntent, SmallTalk, Unrecorded
from ml.nlu.kinds import names_a_kind, wants_a_kind
from ml.nlu.lexicon import Role
from ml.nlu.mentions import mentions_in
from ml.nlu.message import Message
from ml.nlu.queries import LONGEST_WISH, compares, names_a_childs_age, parse_query, theme_in
from ml.nlu.wishes.films import may_be_an_example
from ml.nlu.wishes.table import table_for
from ml.nlu.wishes.words import says, words_of

LIKED = 3.5  # stars
SURE = 0.5  # the classifier's probability, below which its guess settles nothing alone
UNASKED_THEME = 0.4  # the probability from which a description alone is taken for a wish


def request_in(message: Message) -> RecommendIntent | None:
    """An outright request, whatever else is said."""
    asking = [guess for _, guess in message.acts if guess.act is Act.ASK]
    if not asking:
        return None
    wish = _wish_in(message, _about_films(message))
    is_sure = any(guess.probability >= SURE for guess in asking)
    if is_sure:
        return _with_examples(message, wish)
    return wish if wish.query.like or not (wish.is_empty or message.clear_titles) else None


def taste_in(message: Message) -> RecommendIntent | None:
    """As in "I like westerns" and "a short comedy". The wish parser must find something in it."""
    if not (clauses := _about_films(message)):
        return None
    wish = _wish_in(message, clauses)
    if wish.is_empty and not any(isinstance(words, Unrecorded) for words in wish.unknown):
        return None
    acts = {guess.act for _, guess in message.acts}
    is_report = Act.REMARK in acts and message.has(
        Role.SEEN, Role.OTHERS, Role.AUXILIARY, *OPINIONS
    )  # "I saw a comedy"
    if wish.is_guessed and not any(guess.act is Act.TASTE and guess.probability >= SURE for _, guess in message.acts):
        return None
    if Act.TASTE not in acts:
        return None if wish.unknown or is_report else wish
    return replace(
        _with_examples(message, wish),
        is_taste=message.has(Role.ME) and message.has(*OPINIONS) and not message.has(Role.CORRECTION),
    )


def is_plainly_a_wish(message: Message) -> bool:
    """Whether the classifier and the wish parser agree on that, which outweighs a doubtful title or verb."""
    guesses = [guess for _, guess in message.acts if not guess.act.is_small_talk]
    if (
        not guesses
        or any(guess.act is Act.REMARK for guess in guesses)
        or any(clause.score for clause in message.clauses)
    ):
        return False
    return max(guess.probability for guess in guesses) >= SURE and not _wish_in(message, message.clauses).is_empty


def unasked_wish(message: Message) -> RecommendIntent | None:
    """A remark that calls for a list: "these are too mainstream", "I have 90 minutes", "I'm bored"."""
    words = words_of(message.text[:LONGEST_WISH])
    if not says("calls for a list", words) or any(title.found.film for title in message.clear_titles):
        return None
    wish = parse_query(message.text, message.titles)
    asks = wish.refines or wish.just_one or says("is bored", words)
    return wish if asks or not wish.is_empty else None


def described_theme(message: Message) -> RecommendIntent | None:
    """As in "friends driving across the country", which neither asks nor names a kind of film."""
    acts = {guess.act for _, guess in message.acts if guess.probability >= SURE}
    is_remark = (Act.REMARK in acts or message.has(Role.IT)) and not message.opens_with("opens a plot")
    if is_remark or Act.OFF_TOPIC in acts or message.has(Role.SEEN, Role.ASK):
        return None
    if any(title.found.film for title in message.clear_titles):
        return None
    if not (theme := theme_in(message.text)) or theme.probability < UNASKED_THEME:
        return None
    wish = _wish_in(message, message.clauses)
    return wish if wish.query.terms else None


def for_a_child(message: Message) -> RecommendIntent | None:
    """As in "my son is 8 and likes Cars". The age is no score, and the child's favourite is an example."""
    if message.has(Role.SEEN, Role.RATE) or not names_a_childs_age(message.text, message.titles):
        return None
    if any(clause.score and clause.score.is_explicit for clause in message.clauses):
        return None
    if any(mention.film for mention in mentions_in(message)):
        return None
    return _with_examples(message, _wish_in(message, message.clauses))


def examples_in(message: Message) -> RecommendIntent | None:
    """As in "I love ones like Alien" and "a cross between Heat and Up": the titles stand for a kind of film."""
    if not message.clear_titles or message.has(Role.SEEN) or not compares(message.text, message.titles):
        return None
    wish = _wish_in(message, message.clauses)
    return wish if wish.query.like else None


def described_kind(message: Message) -> RecommendIntent | None:
    """The last resort for "a movie where the villain wins", whose reply can at least say what was not understood."""
    is_report = message.has(Role.SEEN, Role.IT) or any(clause.is_past for clause in message.clauses)
    is_new_to_them = any(clause.has(Role.NOT) and clause.has(Role.SEEN) for clause in message.clauses)
    if is_new_to_them and not message.has(Role.IT, Role.TITLE):  # "I've never seen any Ozu"
        wish = _wish_in(message, message.clauses)
        return wish if any(map(wish.query.wants, PEOPLE)) else None
    if not wants_a_kind(message.text, message.parts) and (is_report or not names_a_kind(message.text)):
        return None
    wish = _wish_in(message, message.clauses)
    return wish if not wish.is_empty or wish.unknown or message.has(Role.WANT, Role.OPINION_VERB) else None


def request_beside(message: Message, mentions: Sequence[Mention]) -> RecommendIntent | None:
    """The list that goes with some opinions, as in "loved Heat, what else?" and "I like westerns, Rango was fun"."""
    asks, clauses = False, list[Clause]()
    for clause, guess in message.acts:
        if clause.score or (clause.titles and clause.status) or _is_only_eager(clause):
            continue
        is_opinion = bool(clause.titles) and clause.has(*OPINIONS)
        is_request = guess.act is Act.ASK and guess.probability >= SURE and (not is_opinion or clause.has(Role.ADVICE))
        is_taste = guess.act is Act.TASTE and (not is_opinion or clause.has(Role.GENRE))
        # A bare "great action" describes the film, unless it goes on from a wish.
        is_own = clause.has(Role.ME) and clause.has(Role.GENRE, Role.OPINION_VERB)
        is_opening = clause is message.clauses[0] and not clause.titles and not clause.has(Role.SEEN, *OPINIONS)
        is_own |= is_opening and _rules_out(message, mentions)
        if is_request or (is_taste and (clauses or is_own)):
            clauses.append(clause)
            asks |= is_request and clause.has(Role.ADVICE, Role.ASK)
    if not clauses:
        return None
    wish = _wish_in(message, clauses)
    if wish.is_empty and not asks:
        return None
    named = {mention.film.id: mention for mention in mentions if mention.film}
    liked = [film_id for film_id, mention in named.items() if is_liked(mention)]
    others = [film_id for film_id in wish.query.like if film_id not in named or not named[film_id].stars]
    return replace(wish, query=replace(wish.query, like=tuple(dict.fromkeys([*liked, *others]))))


def _rules_out(message: Message, mentions: Sequence[Mention]) -> bool:
    """In "thrillers please, I've already seen Heat", the film is named only so that it will not be offered."""
    is_only_seen = all(mention.status is Status.SEEN for mention in mentions)
    return is_only_seen and says("rules a film out", words_of(message.text[:LONGEST_WISH]))


def _is_only_eager(clause: Clause) -> bool:
    """The "I'm dying to" that follows a film asks for no others."""
    return clause.has(Role.WANT) and not clause.has(Role.ADVICE, Role.ASK, Role.GENRE, Role.UNKNOWN, Role.FILM)


def small_talk_in(message: Message) -> SmallTalk | None:
    guesses = [guess for _, guess in message.acts if guess.probability >= SURE]
    if not guesses or not all(guess.act.is_small_talk for _, guess in message.acts):
        return None
    return SmallTalk(min((guess.act for guess in guesses), key=list(Act).index))


def is_liked(mention: Mention) -> bool:
    return mention.status is Status.RATED and mention.sure and (mention.stars or 0) >= LIKED


def _with_examples(message: Message, wish: RecommendIntent) -> RecommendIntent:
    """A film named beside a wish is an example of it, however the two are joined."""
    if wish.query.like or wish.query.unlike or message.has(Role.NOT, Role.SEEN):
        return wish
    named = [(film, part.typed) for part in message.parts if may_be_an_example(part) and (film := part.found.likeliest)]
    examples = [
        (film, typed) for film, typed in named if any(words in typed or typed in words for words in wish.unknown)
    ]
    unknown = tuple(words for words in wish.unknown if not any(words in typed for _, typed in examples))
    return replace(wish, query=replace(wish.query, like=tuple(film.id for film, _ in examples)), unknown=unknown)


def _about_films(message: Message) -> list[Clause]:
    """Without the small talk. Beside a wish, news of one's day may explain it: "I'm learning French"."""
    has_a_wish = any(guess.act in (Act.ASK, Act.TASTE) for _, guess in message.acts)
    clauses = []
    for clause, guess in message.acts:
        is_small_talk = guess.act.is_small_talk and guess.probability >= SURE
        is_context = has_a_wish and (
            guess.act is Act.OFF_TOPIC or clause.has(Role.NUMBER, Role.UNDO, Role.NOT, Role.CORRECTION)
        )
        names_something = any(part.role is Role.GENRE or part.is_clear_title for part in clause.parts)
        if not is_small_talk or is_context or names_something or _names_a_person(message, clause):
            clauses.append(clause)
    return clauses


def _names_a_person(message: Message, clause: Clause) -> bool:
    if not clause.has(Role.UNKNOWN):
        return False
    matches = table_for(message.titles).matches(
        words_of(message.text[clause.parts[0].start : clause.parts[-1].end][:LONGEST_WISH])
    )
    return any(match.meaning.person for match in matches)


def _wish_in(message: Message, clauses: Sequence[Clause]) -> RecommendIntent:
    """Each clause keeps the marks and conjunctions before it, which the wish parser reads too."""
    pieces, start, kept = [], 0, {id(clause) for clause in clauses}
    for clause in message.clauses:
        end = len(message.text) if clause is message.clauses[-1] else clause.parts[-1].end
        if id(clause) in kept:
            pieces.append(message.text[start:end])
        start = end
    return parse_query("".join(pieces).lstrip(" ,.!。"), message.titles)
