"""A question for a film's name, given its plot: "what's the film where a man tattoos himself?"."""

from dataclasses import replace

from data.types.query import premise_words
from ml.nlu.intents import PlotSearch
from ml.nlu.message import Message
from ml.nlu.queries import LONGEST_WISH, parse_query, theme_in
from ml.nlu.wishes.meanings import Cue
from ml.nlu.wishes.table import table_for
from ml.nlu.wishes.words import LISTS, says, stem, words_of

FEWEST_WORDS = 2  # that may tell of a plot
LIKELY_THEME = 0.4


def plot_search(message: Message) -> PlotSearch | None:
    text = message.text[:LONGEST_WISH]
    words = words_of(text)
    if not says("asks for a title", words) or says("asks for another name", words):
        return None
    matches = table_for(message.titles).matches(words)
    if sum(match.cue in (None, Cue.UNKNOWN) for match in matches) < FEWEST_WORDS:
        return None
    if any(title.found.film and title.start == 0 for title in message.clear_titles):
        return None
    plot = text.lower().replace("'", "")
    for phrase in LISTS["asks for a title"]:
        plot = plot.replace(phrase, " ")
    query = parse_query(plot, message.titles).query
    if (theme := theme_in(plot)) and theme.probability >= LIKELY_THEME and theme.term not in query.terms:
        query = replace(query, terms=(*query.terms, theme.term))
    idle = {words[match.start].key for match in matches if match.cue not in (None, Cue.UNKNOWN)}
    return PlotSearch(tuple(dict.fromkeys(_forms(word) for word in premise_words(plot) if word not in idle)), query)


def _forms(word: str) -> tuple[str, ...]:
    if not word.isascii():
        return (word,)
    endings = LISTS["word ending"]
    roots = {stem(word), *(word.removesuffix(ending) for ending in endings)}
    return tuple(sorted({root + ending for root in roots for ending in ("", *endings)}))
