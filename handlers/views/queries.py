"""A wish, repeated back as it was understood."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from data.types.films import Film
from data.types.messages import Text
from data.types.query import Facet, FilmQuery, Measure, Range, Term
from handlers.core.i18n import Localizer
from handlers.views import names
from ml.nlu.intents import Unrecorded
from ml.recommend.results import Relaxation

UNKNOWN_WORDS_SHOWN = 5
TAGS_SHOWN = 3  # of those that one word stands for, as "sports" does for six

# For each facet: a value's name, then how to say that it is wanted, and that it is not.
_FACETS: dict[Facet, tuple[Callable[[Localizer, str], str], Text, Text]] = {
    Facet.GENRE: (names.genre, Text("{names}"), Text("no {names}")),
    Facet.TAG: (names.tag, Text("{names}"), Text("no {names}")),
    Facet.AUDIENCE: (names.audience, Text("{names}"), Text("no {names}")),
    Facet.DIRECTOR: (names.person, Text("by {names}"), Text("not by {names}")),
    Facet.ACTOR: (names.person, Text("with {names}"), Text("without {names}")),
    Facet.PERSON: (names.person, Text("{names}"), Text("without {names}")),
    Facet.LANGUAGE: (names.language, Text("in {names}"), Text("not in {names}")),
    Facet.COUNTRY: (names.country, Text("from {names}"), Text("not from {names}")),
    Facet.SERIES: (lambda _, name: name, Text("the {names} films"), Text("no {names}")),
    Facet.PREMISE: (lambda _, word: word, Text("about {names}"), Text("not about {names}")),
}
# For each measure: from a value, up to a value, and between two.
_MEASURES = {
    Measure.YEAR: (Text("{low} or later"), Text("{high} or earlier"), Text("{low}–{high}")),
    Measure.MINUTES: (Text("at least {low} min"), Text("at most {high} min"), Text("{low} to {high} min")),
    Measure.AGE: (Text("for ages {low} and up"), Text("fine at age {high}"), Text("for ages {low} to {high}")),
}


def query_lines(
    localizer: Localizer, query: FilmQuery, like: Sequence[Film], unknown: Sequence[str], unlike: Sequence[Film] = ()
) -> list[Markup]:
    """What was understood of a wish, and what was not."""
    parts: list[object] = [describe(localizer, term) for term in _as_typed(query.terms) if not term.negated]
    parts += [Text("like {film}", film=film) for film in like]
    parts += [describe(localizer, bounds) for bounds in query.ranges]
    parts += [describe(localizer, term) for term in _each_once(query.terms)]
    parts += [Text("nothing like {film}", film=film) for film in unlike]
    flags = [
        (query.best_first, Text("best rated first")),
        (query.surprise, Text("a surprise")),
        (query.hidden_gems, Text("hidden gems")),
        (query.from_watchlist, Text("from the watchlist")),
    ]
    parts += [text for wanted, text in flags if wanted]
    said = [localizer.t("Looking for: {wish}", wish=localizer.series(parts))] if parts else []
    if unread := [words for words in unknown if not isinstance(words, Unrecorded)]:
        said.append(localizer.t("I did not understand {words}, and left that out.", words=quoted(localizer, unread)))
    if unrecorded := [words for words in unknown if isinstance(words, Unrecorded)]:
        words = quoted(localizer, unrecorded)
        said.append(localizer.t("My notes don't record {words}, so I left that out.", words=words))
    return said


def _each_once(terms: Sequence[Term]) -> list[Term]:
    """The refusals, without the values that an earlier one has named."""
    refusals, named = [], set[str]()
    for term in terms:
        if term.negated and (values := tuple(value for value in term.values if value not in named)):
            refusals.append(replace(term, values=values))
            named.update(values)
    return refusals


def _as_typed(terms: Sequence[Term]) -> list[Term]:
    """A subject is searched for in several forms, and in Chinese by overlapping pairs of characters."""
    shown: list[Term] = []
    for term in terms:
        if term.facet is not Facet.PREMISE:
            shown.append(term)
            continue
        word = term.values[0]
        if shown and shown[-1].facet is Facet.PREMISE and not word.isascii() and shown[-1].values[0][-1] == word[0]:
            word = shown.pop().values[0] + word[1:]
        shown.append(replace(term, values=(word,)))
    return shown


def quoted(localizer: Localizer, words: Sequence[str]) -> Markup:
    return localizer.series(f"“{word[:40]}”" for word in words[:UNKNOWN_WORDS_SHOWN])


def described(localizer: Localizer, constraints: Sequence[Term | Range]) -> Markup:
    return localizer.series(describe(localizer, one) for one in constraints)


def relaxation_line(localizer: Localizer, step: Relaxation, *, is_first: bool) -> Markup:
    """Goes above the films that needed it."""
    dropped = [describe(localizer, one) for one in step.dropped]
    dropped += [localizer.plain("hidden gems")] if step.allows_famous else []
    changes = [Text("dropped “{wish}”", wish=localizer.plain(", ").join(dropped))] if dropped else []
    changes += [Text("widened it to “{wish}”", wish=describe(localizer, one)) for one in step.widened]
    if is_first:
        return localizer.t("Nothing new fits all of that, so I {changes}:", changes=localizer.series(changes))
    return localizer.t("Nothing else fits, so for the rest I {changes}:", changes=localizer.series(changes))


def describe(localizer: Localizer, constraint: Term | Range) -> str:
    if isinstance(constraint, Term):
        name_of, wanted, refused = _FACETS[constraint.facet]
        values = constraint.values[:TAGS_SHOWN] if constraint.facet is Facet.TAG else constraint.values
        listed = localizer.plain(" or ").join(name_of(localizer, value) for value in values)
        return localizer.plain((refused if constraint.negated else wanted).message, names=listed)
    if constraint.negated:
        return localizer.plain("not from {years}", years=describe(localizer, replace(constraint, negated=False)))
    low, high = constraint.low, constraint.high
    if constraint.measure is Measure.YEAR and low == high:
        return str(low)
    at_least, at_most, between = _MEASURES[constraint.measure]
    return localizer.plain((between if low and high else at_least if low else at_most).message, low=low, high=high)
