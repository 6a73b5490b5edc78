"""Messages that are nothing but a wish, though a part could pass for a title, a year or an opinion."""

import re
from itertools import pairwise

from data.types.query import Facet, Measure
from ml.nlu.clause import OPINIONS
from ml.nlu.intents import RecommendIntent
from ml.nlu.lexicon import CUES, Role
from ml.nlu.message import Message
from ml.nlu.queries import parse_query
from ml.nlu.wishes.amounts import read_amounts
from ml.nlu.wishes.films import is_compared, with_films
from ml.nlu.wishes.meanings import Cue, Match
from ml.nlu.wishes.table import table_for
from ml.nlu.wishes.words import LISTS, words_of

LONGEST = 60  # characters
_COURTESY = re.compile(rf",? {CUES.pattern('courtesy')}[.!?]*$", re.IGNORECASE)


def plain_wish(message: Message) -> RecommendIntent | None:
    """As in "directed by Hitchcock", "before 1970" and "nothing like Titanic". Every word must have a part in it."""
    text, titles = _COURTESY.sub("", message.text).rstrip("!."), message.titles
    has_score = bool(message.clear_titles) and any(clause.score for clause in message.clauses)
    if has_score or len(text) > LONGEST or not (words := words_of(text)):
        return None
    film = titles.named(text.rstrip(".!?。")).likeliest
    matches = table_for(titles).matches(words)
    is_a_kind = words[-1].key in CUES["after kind"] and [match.cue for match in matches] in ([None], [None, Cue.FILM])
    if text.islower() and is_a_kind and matches[0].meaning.wanted:
        return parse_query(text, titles)  # "scary movie", where "Scary Movie" is the film
    if film and (film.is_called(text) or words[0].key not in (*LISTS["indefinite article"], *LISTS["before year"])):
        return None
    matches = with_films(text, words, matches, titles)
    read_amounts(words, matches, table_for(titles).newest_year)
    cues = {match.cue for match in matches}
    has_a_subject = cues >= {Cue.ABOUT, Cue.FILM}  # which may be any word
    if (
        cues & {Cue.FILLER, Cue.ALWAYS}
        or (Cue.UNKNOWN in cues and not has_a_subject)
        or _may_report_or_correct(message, matches)
    ):
        return None
    wish = parse_query(text, titles)
    names_one_year = any(one.measure is Measure.YEAR and one.low == one.high for one in wish.query.ranges)
    return (
        None if (wish.is_empty and not wish.unknown) or names_one_year else wish
    )  # one year may tell two namesakes apart


def _may_report_or_correct(message: Message, matches: list[Match]) -> bool:
    films = [place for place, match in enumerate(matches) if match.meaning.film is not None]
    if films:
        return not all(is_compared(matches, place) for place in films)
    is_change = matches[0].cue in (Cue.BUT, Cue.ONLY) and not message.has(Role.IT) and matches[-1].meaning.wanted
    is_best_of = matches[0].meaning.flag == "best_first" and matches[-1].meaning.has(Facet.TAG)
    is_only_shifts = all(match.meaning.shift for match in matches)
    has_opinion = message.has(*OPINIONS) and not (is_change or is_best_of or is_only_shifts)
    corrects = any(first.cue is Cue.NOT and second.cue is Cue.COMMA for first, second in pairwise(matches))
    return has_opinion or corrects
