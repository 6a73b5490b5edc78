"""What kind of film someone asks for, in plain words. The stages are in `wishes/`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from data.sources.vocabulary import tag_kind
from data.types.films import GENRES
from data.types.query import PEOPLE, Facet, FilmQuery, Measure, Range, Term
from ml.nlu.intents import RecommendIntent, Unrecorded
from ml.nlu.kinds import names_a_kind
from ml.nlu.lexicon import CUES, Role
from ml.nlu.segments import segments_of
from ml.nlu.tokens import normalised
from ml.nlu.wishes import continuity
from ml.nlu.wishes.amounts import ADULT, read_amounts
from ml.nlu.wishes.films import read_series, with_films
from ml.nlu.wishes.lasting import lasting_terms
from ml.nlu.wishes.leftovers import Leftovers
from ml.nlu.wishes.meanings import EVERYTHING, Cue, Match, Meaning, asking_for, meaning_of, neighbour
from ml.nlu.wishes.people import People
from ml.nlu.wishes.scope import mark_scopes
from ml.nlu.wishes.table import FILLER, PhraseTable, table_for
from ml.nlu.wishes.themes import Theme, bundled_themes
from ml.nlu.wishes.words import LISTS, Word, words_of
from ml.titles.index import TitleIndex

LONGEST_WISH = 400
THEME, THEME_BESIDE_OTHERS = 0.25, 0.6  # the least probability of a guessed theme
_GENRE_AS_TAG = LISTS.pairs("genre as tag")  # a term has one facet, and "a comedy or a heist" needs one term
_LANGUAGE_AS_COUNTRY = LISTS.pairs("language as country")  # and so does "Korean or Taiwanese"
_SIGHTSEEING = replace(meaning_of("not genre=Horror,Thriller,Action; not tag=bleak,tragic,poverty"), flag="best_first")
_ORIGINS = {Facet.COUNTRY, Facet.LANGUAGE}
_ONE_EACH = (Facet.LANGUAGE, Facet.SERIES)  # a film has one, so two are a choice


def parse_query(text: str, titles: TitleIndex) -> RecommendIntent:
    text, table = normalised(text[:LONGEST_WISH]), table_for(titles)
    words = table.respelled(words_of(text))
    matches = with_films(text, words, table.matches(words), titles)
    matches = matches[max((place for place, one in enumerate(matches) if one.meaning.drops == EVERYTHING), default=0) :]
    if continuity.starts_afresh(words, matches):
        matches.insert(0, Match(0, 0, Meaning(drops=EVERYTHING)))
    read_series(matches, table)
    read_amounts(words, matches, table.newest_year)
    leftovers = Leftovers(text, words, table, titles)
    strange = [match for match in matches if match.cue is Cue.UNKNOWN]
    matches = leftovers.read(matches)
    _read_people(matches, table.people)
    mark_scopes(words, matches)
    _read_occasions(matches)
    _read_trip(matches)
    was_empty = all(match.cue for match in matches)
    if any(match.cue in (Cue.UNKNOWN, Cue.FILLER) or match.meaning.has(Facet.PREMISE) for match in strange):
        _read_theme(matches, leftovers)
    query = _query([match for match in matches if not match.is_dropped], table.people)
    flags = {match.meaning.flag for match in matches}
    lasting = tuple(term for term in lasting_terms(words, matches, strange) if _holds(query, term))
    if "like_the_refused" in flags:
        query = _like_the_refused(query, table)
    return RecommendIntent(
        query,
        unknown=(
            *(leftovers.typed(match) for match in matches if match.cue is Cue.UNKNOWN),
            *(Unrecorded(leftovers.typed(match)) for match in matches if match.cue is Cue.UNRECORDED),
        ),
        shifts=tuple(match.meaning.shift for match in matches if match.meaning.shift and not match.negated),
        refines=continuity.refines(text, matches) and not ("like_the_refused" in flags and query.like),
        may_refine=continuity.may_refine(words, matches),
        is_quality=continuity.is_quality(words, matches),
        is_elliptical=continuity.is_elliptical(text, matches),
        just_one="just_one" in flags,
        with_them="with_them" in flags and any(map(query.wants, PEOPLE)),
        by_others="by_others" in flags,
        for_adults="for_adults" in flags,
        is_guessed=was_empty and bool(query.terms),
        allows=continuity.allows(matches),
        dropped=tuple(part for match in matches if match.is_dropped for part in match.meaning.parts),
        replaces=CUES.occurs_in("instead", text.lower()),
        lasting=() if lasting and _is_of_others(text, words, matches, titles) else lasting,
    )


def _holds(query: FilmQuery, refusal: Term) -> bool:
    """In "I love horror but hate scary ones", the wish that came first has overruled it."""
    return all(term.negated or set(term.values).isdisjoint(refusal.values) for term in query.terms)


def _read_occasions(matches: Sequence[Match]) -> None:
    """In "just got dumped, I need a good cry" the occasion gives way to the kind of film that is named."""
    wishes = [match for match in matches if not match.negated and not match.meaning.is_occasion]
    if any(map(_names_a_kind, wishes)):
        for match in matches:
            match.meaning = FILLER if match.meaning.is_occasion else match.meaning


def _read_trip(matches: list[Match]) -> None:
    """Someone who is going to Rome wants to see the city, and no murder that happens to take place there."""
    for place, match in enumerate(matches):
        after = neighbour(matches, place, 1)
        if match.meaning.flag == "trip" and after.cue is None and sum(one.cue is None for one in matches) == 1:
            wanted = [one for one in after.meaning.wanted if isinstance(one, Term)]
            if wanted and (wanted[0].facet in _ORIGINS or tag_kind(wanted[0].values[0]) == "setting"):
                match.meaning = _SIGHTSEEING


def _names_a_kind(match: Match) -> bool:
    terms = (one for one in match.meaning.wanted if isinstance(one, Term) and not one.negated)
    return match.meaning.film is not None or any(term.facet not in _ORIGINS for term in terms)


def _like_the_refused(query: FilmQuery, table: PhraseTable) -> FilmQuery:
    """Someone who has seen all of a director or a series wants more of that kind."""
    refused = (term for term in query.terms if term.negated and term.facet in (*PEOPLE, Facet.SERIES))
    examples = (film for term in refused if (film := table.best_known(term)) is not None)
    return replace(query, like=query.like or tuple(examples))


def _is_of_others(text: str, words: Sequence[Word], matches: Sequence[Match], titles: TitleIndex) -> bool:
    """What a friend never watches is no lasting preference of the writer's."""
    never = next((words[match.start].start for match in matches if match.cue is Cue.NEVER), 0)
    people = [part for part in segments_of(text[:never], titles) if part.role in (Role.ME, Role.OTHERS)]
    return any(
        part.role is Role.OTHERS and text[part.start : part.end].lower() not in CUES["addressee"]
        for part in people[-1:]
    )


def names_a_childs_age(text: str, titles: TitleIndex) -> bool:
    words = words_of(text[:LONGEST_WISH])
    ages = (match for match in table_for(titles).matches(words) if match.meaning.unit == "age")
    return any(word.number and word.number < ADULT for match in ages for word in words[match.start : match.end])


def compares(text: str, titles: TitleIndex) -> bool:
    """Whether some kind of film is likened to others. A bare "like" may be the verb."""
    matches = table_for(titles).matches(words_of(text[:LONGEST_WISH]))
    return any(
        match.cue is Cue.LIKE_THAT or (match.cue is Cue.LIKE and (match.end - match.start > 1 or names_a_kind(text)))
        for match in matches
    )


def theme_in(text: str) -> Theme | None:
    return bundled_themes().theme_of([text[:LONGEST_WISH]])


def _read_theme(matches: list[Match], leftovers: Leftovers) -> None:
    """Words that no list has may describe a kind of film. Its theme goes first, to be relaxed last."""
    described = [match for match in matches if _may_describe(match)]
    theme = bundled_themes().theme_of(map(leftovers.typed, described))
    terms = [term for match in described for term in match.meaning.wanted if isinstance(term, Term)]
    is_alone = all(match.cue for match in matches)
    if not theme or theme.probability < (THEME if is_alone else THEME_BESIDE_OTHERS):
        return
    is_loose = sum(term.facet is Facet.PREMISE for term in terms) > 1 and terms[0].values[0].isascii()
    if any(term.facet is Facet.PREMISE for term in terms) and not is_loose:
        return  # the very word is in some premises, which is more exact
    for match in described:
        is_unread = match.cue is Cue.UNKNOWN or match.meaning.has(Facet.PREMISE)
        if is_unread and bundled_themes().knows(leftovers.typed(match)):
            match.meaning = FILLER
    if all(set(term.values).isdisjoint(theme.term.values) for term in terms):
        place = next((place for place, match in enumerate(matches) if match.cue is None), len(matches))
        matches.insert(place, Match(0, 0, asking_for(theme.term.facet, *theme.term.values)))


def _may_describe(match: Match) -> bool:
    meaning = match.meaning
    is_fact = meaning.film is not None or any(isinstance(one, Range) or one.facet in PEOPLE for one in meaning.wanted)
    return not (match.negated or match.is_dropped or is_fact)


def _read_people(matches: list[Match], people: People) -> None:
    for place, match in enumerate(matches):
        before = neighbour(matches, place, -1).cue
        if name := match.meaning.person:
            job = Cue.BY if neighbour(matches, place, 1).cue is Cue.BY else before
            match.meaning = asking_for(people.facet_of(name, job), name)
            if career := {before, neighbour(matches, place, 1).cue} & {Cue.EARLY, Cue.LATE}:
                years = people.part_of_career(name, early=Cue.EARLY in career)
                match.meaning = replace(match.meaning, wanted=(*match.meaning.wanted, years))
        elif before is Cue.MY and match.meaning.has(Facet.TAG) and not match.meaning.is_occasion:
            match.meaning = FILLER


def _query(matches: Sequence[Match], people: People) -> FilmQuery:
    terms: list[Term] = []
    ranges: list[Range] = []
    for match in matches:
        for condition in match.meaning.conditions(negated=match.negated):
            if isinstance(condition, Range):
                ranges.append(condition)
            elif terms and (either := _as_choice(terms[-1], condition, match, people)):
                terms[-1] = either
            else:
                terms.append(condition)
    films = [(match.meaning.film, match.negated) for match in matches if match.meaning.film is not None]
    flags = {match.meaning.flag for match in matches if not match.negated}
    return FilmQuery(
        terms=tuple(_without_contradictions(terms)),
        ranges=_one_for_each_measure(ranges),
        like=tuple(dict.fromkeys(film for film, negated in films if not negated)),
        unlike=tuple(dict.fromkeys(film for film, negated in films if negated)),
        hidden_gems="hidden_gems" in flags,
        from_watchlist="from_watchlist" in flags,
        surprise="surprise" in flags,
        best_first="best_first" in flags,
    )


def _as_choice(first: Term, second: Term, match: Match, people: People) -> Term | None:
    """One term for both, where either will do. So are two directors, and two people who never worked together."""
    if first.negated or second.negated:
        return None
    values = tuple(dict.fromkeys(first.values + second.values))
    if first.facet in PEOPLE and second.facet in PEOPLE:
        facet = first.facet if first.facet is second.facet else Facet.PERSON
        is_choice = match.is_alternative or facet is Facet.DIRECTOR or not people.share_a_film(values)
        return Term(facet, values) if is_choice else None
    if first.facet is not second.facet:
        return _in_one_facet({first.facet, second.facet}, values) if match.is_alternative else None
    return replace(first, values=values) if match.is_alternative or first.facet in _ONE_EACH else None


def _in_one_facet(facets: set[Facet], values: Sequence[str]) -> Term | None:
    if facets == {Facet.GENRE, Facet.TAG}:
        tags = [_GENRE_AS_TAG.get(value, value) for value in values]
        return Term(Facet.TAG, tuple(tags)) if set(tags).isdisjoint(GENRES) else None
    if facets == _ORIGINS:
        countries = dict.fromkeys(_LANGUAGE_AS_COUNTRY.get(value, value) for value in values)
        return Term(Facet.COUNTRY, tuple(countries)) if all(map(str.isupper, countries)) else None
    return None


def _without_contradictions(terms: Sequence[Term]) -> Iterable[Term]:
    """What was said first stays, in "horror, but not too scary" as in "no horror, I scare easily"."""
    first: dict[tuple[Facet, tuple[str, ...]], Term] = {}
    for term in terms:
        first.setdefault((term.facet, term.values), term)
    return first.values()


def _one_for_each_measure(ranges: Sequence[Range]) -> tuple[Range, ...]:
    """Refused spans stay apart, because "not the 60s or the 90s" allows what lies between."""
    by_measure = ([one for one in ranges if one.measure is measure and not one.negated] for measure in Measure)
    return *(_combined(same) for same in by_measure if same), *dict.fromkeys(one for one in ranges if one.negated)


def _combined(ranges: Sequence[Range]) -> Range:
    """Several years or decades make one span, and overrule a vague "old". Open ends narrow each other."""
    closed = [end for one in ranges if one.low and one.high for end in (one.low, one.high)]
    if closed:
        return Range(ranges[0].measure, min(closed), max(closed))
    low = max((one.low for one in ranges if one.low), default=None)
    high = min((one.high for one in ranges if one.high), default=None)
    return ranges[-1] if low and high and low > high else Range(ranges[0].measure, low, high)
