"""Messages that name no film of their own, or that correct the last one."""

from collections.abc import Sequence
from itertools import pairwise

from data.types.entries import Status
from data.types.years import is_year
from ml.nlu.clause import OPINIONS, Clause
from ml.nlu.intents import FollowUp, Mention, Undo
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.scores import off_the_scale
from ml.nlu.segments import Segment
from ml.titles.index import WELL_KNOWN

LONGEST = 16  # words and numbers
_FOREIGN = (Role.UNKNOWN, Role.OTHERS, Role.HYPOTHETICAL, Role.ADVICE, Role.GENRE, Role.THAN)
_SAID_OF_A_FILM = (Role.IT, Role.FILM, Role.ORDINAL, Role.AUXILIARY, Role.SEEN, Role.NOT, Role.OPINION_VERB, Role.BOTH)


def follow_up(clauses: Sequence[Clause], scale: int | None, *, is_about_film: bool = False) -> FollowUp | Undo | None:
    """It changes a stored rating, so every word must be understood."""
    parts = [part for clause in clauses for part in clause.parts]
    if len(parts) > LONGEST or any(clause.has(*_FOREIGN) or clause.asks or clause.denies_seeing for clause in clauses):
        return None
    roles = {part.role for part in parts}
    titles = [part for part in parts if part.role is Role.TITLE]
    years = [int(part.quantity.value) for part in parts if part.quantity and is_year(int(part.quantity.value))]
    if len(titles) == 1 and titles[0].typed.isdigit() and is_year(int(titles[0].typed)) and _points_at_a_year(clauses):
        years, titles = [int(titles[0].typed)], []  # "the 1984 one" is a year, though a film has that name
    if Role.UNDO in roles and not titles:
        return Undo()
    if mistaken := _mistaken(parts, titles):
        titles.remove(mistaken)
    if titles and not _corrects_the_title(parts, titles):
        return None
    pointed = is_about_film or not roles.isdisjoint((Role.IT, Role.ORDINAL, Role.FILM))
    status, stars, inferred = _opinion(clauses, scale, pointed=pointed)
    if titles and status and not _says_what_was_meant(clauses):
        return None  # "no, Alien 4" rates Alien, and takes nothing back
    said = FollowUp(
        status,
        stars,
        inferred,
        year=years[-1] if years else None,
        position=next((int(part.value) for part in parts if part.role is Role.ORDINAL), None),
        instead=titles[0].mention() if titles else None,
        mistaken=mistaken.mention() if mistaken else None,
        wrong_film=Role.WRONG in roles and not years,
    )
    return said if said != FollowUp() else None


def title_before_score(message: Message) -> Mention | None:
    """If all that comes before a closing number is a film's title, and no mere reaction."""
    *words, score = message.parts
    typed = message.text[: score.start].strip(" ,:-")
    if not score.quantity or not words or message.clear_titles or [word.role for word in words] == [Role.IT]:
        return None
    found = message.titles.exactly(typed)
    if not (film := found.likeliest) or not film.is_called(typed):
        return None
    is_reaction = len(words) == 1 and not words[0].quantity and film.popularity < WELL_KNOWN  # "perfect, 5/5"
    return None if is_reaction else Mention(typed, None, *found, sure=False)


def _mistaken(parts: Sequence[Segment], titles: Sequence[Segment]) -> Segment | None:
    """Of two titles, the one after "not"."""
    denied = [part for before, part in pairwise(parts) if before.role is Role.NOT and part.role is Role.TITLE]
    return denied[0] if len(titles) == 2 and len(denied) == 1 else None


def _corrects_the_title(parts: Sequence[Segment], titles: Sequence[Segment]) -> bool:
    if len(titles) > 1 or any(part.role in OPINIONS for part in parts):
        return False
    return any(part.role in (Role.CORRECTION, Role.WRONG) and part.start < titles[0].start for part in parts)


def _says_what_was_meant(clauses: Sequence[Clause]) -> bool:
    return any(CUES.occurs_in("meant", clause.words(part)) for clause in clauses for part in clause.parts)


def _points_at_a_year(clauses: Sequence[Clause]) -> bool:
    words = {clause.words(part) for clause in clauses for part in clause.parts}
    return any(clause.has(Role.CORRECTION, Role.WRONG) for clause in clauses) or not words.isdisjoint(CUES["edition"])


def _opinion(
    clauses: Sequence[Clause], scale: int | None, *, pointed: bool
) -> tuple[Status | None, float | None, bool]:
    for clause in reversed(clauses):
        if clause.changes_a_score:
            return Status.RATED, None, False
        if score := clause.score:
            if (stars := score.stars(scale)) is None:
                raise off_the_scale(clause.text[score.start : score.end])
            return Status.RATED, stars, False
    status = next((clause.status for clause in reversed(clauses) if clause.status), None)
    if status is None and _orders_saving(clauses):
        return Status.WATCHLIST, None, False
    for clause in reversed(_without_agreement(clauses)):
        # A lone "brilliant" thanks the bot; it does not change a score.
        is_about_film = pointed or status is Status.SEEN or CUES.occurs_in("watching", clause.text)
        if is_about_film and status is not Status.WATCHLIST and (stars := clause.sentiment) is not None:
            return Status.RATED, stars, True
    return status, None, False


def _orders_saving(clauses: Sequence[Clause]) -> bool:
    """Beside "add it", praise is of the idea, unless it is of the past: "loved it, save that"."""
    if any(clause.is_past or clause.has(Role.NOT, Role.RATE) for clause in clauses):
        return False
    return any(clause.says("adds to a list") and clause.has(Role.IT, Role.ORDINAL) for clause in clauses)


def only_agrees(clauses: Sequence[Clause]) -> bool:
    """As in "ok, that one". A lone "good" may answer "how was it?"."""
    has_verdict = any(clause.has(*OPINIONS, Role.UNKNOWN) for clause in _without_agreement(clauses))
    return (
        not has_verdict
        and any(clause.has(Role.IT) for clause in clauses)
        and any(clause.has(*OPINIONS) for clause in clauses)
    )


def _without_agreement(clauses: Sequence[Clause]) -> list[Clause]:
    """The "ok" of "ok add it" and the "great" of "that's great" answer the bot, and are no verdicts."""
    kept, has_seen = [], False
    for clause in clauses:
        parts = [part for place, part in enumerate(clause.parts) if has_seen or not _agrees(clause, place)]
        kept.append(Clause(clause.text, clause.opened_by, parts, clause.is_mine))
        has_seen |= clause.has(Role.SEEN)
    return kept


def _agrees(clause: Clause, place: int) -> bool:
    earlier, later = clause.parts[:place], clause.parts[place + 1 :]
    words = clause.words(clause.parts[place])
    # Chinese words are found across a space, which may have set the agreement apart.
    if (words if words.isascii() else words.partition(" ")[0]) not in CUES["acknowledgement"]:
        return False
    if later and later[0].role is Role.FILM:
        return False  # "great film"
    subject = [part for part in earlier if part.role in _SAID_OF_A_FILM]
    return not subject or " ".join(map(clause.words, subject)) in CUES["before agreement"]
