"""A question for a film's name, given its plot: "what's the film where a man tattoos himself?"."""

from collections.abc import Collection, Sequence

from data.types.query import Facet, FilmQuery, Term, premise_words
from ml.nlu.clause import OPINIONS
from ml.nlu.intents import PlotSearch
from ml.nlu.lexicon import Role
from ml.nlu.message import Message
from ml.nlu.queries import LONGEST_WISH, parse_query, theme_in
from ml.nlu.refinement import with_their_maker
from ml.nlu.wishes.meanings import Cue
from ml.nlu.wishes.table import table_for
from ml.nlu.wishes.words import LISTS, Word, phrase_key, says, stem, words_of
from ml.titles.index import TitleIndex

FEWEST_WORDS = 2  # that may tell of a plot
LIKELY_THEME = 0.4


def plot_search(message: Message) -> PlotSearch | None:
    text, card = message.text[:LONGEST_WISH], message.context.card
    words = words_of(text)
    earlier = card.sought if card and _starts_as("corrects a search", words) else None
    asks = says("asks for a title", words) or _starts_as("opens a search", words)
    if not (asks or earlier) or says("asks for another name", words):
        return None
    matches = table_for(message.titles).matches(words)
    if sum(match.cue in (None, Cue.UNKNOWN) for match in matches) < (1 if earlier else FEWEST_WORDS):
        return None
    if not _describes_a_film(message, is_asked=says("asks for a title", words)):
        return None
    idle = {words[match.start].key for match in matches if match.cue not in (None, Cue.UNKNOWN)}
    clues = _clues_in(text, idle, message.titles)
    if earlier and card:
        return PlotSearch(
            FilmQuery(earlier.terms + clues.terms, clues.ranges or earlier.ranges), refused=card.films[:1]
        )
    is_with_them = any(match.meaning.flag == "with_them" for match in matches)
    return PlotSearch(with_their_maker(clues, message.context.films) if is_with_them else clues)


def _starts_as(heading: str, words: Sequence[Word]) -> bool:
    keys = " ".join(word.key for word in words) + " "
    return keys.startswith(tuple(f"{phrase_key(phrase)} " for phrase in LISTS[heading]))


def _describes_a_film(message: Message, *, is_asked: bool) -> bool:
    """With no outright question, "the one where he dies was great" is an opinion, and "no, Alien" names its film."""
    named = [title for title in message.clear_titles if title.found.film]
    if is_asked:
        return all(title.start for title in named)
    return not (named or message.has(Role.SEEN, Role.WANT, Role.ADVICE, *OPINIONS))


def _clues_in(text: str, idle: Collection[str], titles: TitleIndex) -> FilmQuery:
    """Each word, in the forms that a premise may have, and what else the description says of the film."""
    plot = text.lower().replace("'", "")
    for phrase in LISTS["asks for a title"]:
        plot = plot.replace(phrase, " ")
    query = parse_query(plot, titles).query
    terms = [Term(Facet.PREMISE, _forms(word)) for word in premise_words(plot) if word not in idle]
    terms += [term for term in query.terms if not term.negated and term.facet is not Facet.PREMISE]
    if (theme := theme_in(plot)) and theme.probability >= LIKELY_THEME:
        terms.append(theme.term)
    return FilmQuery(tuple(dict.fromkeys(terms)), query.ranges)


def _forms(word: str) -> tuple[str, ...]:
    if not word.isascii():
        return (word,)
    endings = LISTS["word ending"]
    roots = {stem(word), *(word.removesuffix(ending) for ending in endings)}
    return tuple(sorted({root + ending for root in roots for ending in ("", *endings)}))
