"""Short answers about one film, from its facts and notes alone."""

from collections.abc import Callable

from markupsafe import Markup

from data.sources.vocabulary import AWARDS
from data.types.films import Film
from data.types.query import FACET_VALUES, Facet, Term
from data.types.questions import Inquiry, Topic
from data.types.titles import title_key
from handlers.core.html import lines
from handlers.core.i18n import Localizer
from handlers.views import films, names, queries

OLDEST_CHILD = 10  # the highest age advice that still counts as a film for children
GENRE_PROMISES = {"funny": "Comedy", "scary": "Horror", "romantic": "Romance"}  # a tag, and the genre that aims at it


def _director(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    return films.credits_lines(localizer, film)[0] or localizer.t("I don't know who directed it.")


def _cast(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    return films.credits_lines(localizer, film)[1] or localizer.t("I don't know who is in it.")


def _has_person(localizer: Localizer, film: Film, asked: Inquiry) -> Markup:
    def among(people: tuple[str, ...]) -> list[str]:
        return [name for name in people if set(title_key(asked.person).split()) <= set(title_key(name).split())]

    leads, directors = among(film.details.cast), among(film.details.directors)
    if leads or directors:
        return lines(
            localizer.t("Yes, {name} is in it.", name=names.people(localizer, leads)) if leads else None,
            localizer.t("{name} directed it.", name=names.people(localizer, directors)) if directors else None,
        )
    if not film.details.cast:
        return _cast(localizer, film, asked)
    name = names.person(localizer, asked.person)
    verdict = localizer.t("{name} is not among its directors or leads. I don't know the smaller parts.", name=name)
    return lines(verdict, *films.credits_lines(localizer, film))


def _runtime(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    return films.minutes(localizer, film) or localizer.t("I don't know how long it is.")


def _premise(localizer: Localizer, film: Film, asked: Inquiry) -> Markup:
    premise = films.premise(localizer, film)
    if premise and all(language[:2] != localizer.language[:2] for language, _ in film.details.premises):
        return lines(_genre(localizer, film, asked), localizer.t("I have its premise only in English:"), premise)
    return premise or localizer.t("I don't know what it is about.")


def _role(localizer: Localizer, film: Film, asked: Inquiry) -> Markup:
    return lines(localizer.t("My notes name its leads, but not who plays whom."), _cast(localizer, film, asked))


def _ending(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    return lines(localizer.t("My notes hold no endings, only a film's premise."), films.premise(localizer, film))


def _awards(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    won = localizer.series(names.tag(localizer, award) for award in AWARDS if award in film.details.tags)
    verdict = (
        localizer.t("It won: {awards}.", awards=won) if won else localizer.t("My notes don't record a prize for it.")
    )
    return lines(verdict, localizer.t("My notes record only Best Picture and the Palme d'Or, and miss some of those."))


def _year(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    if not film.year:
        return localizer.t("I don't know when it came out.")
    return localizer.t("It came out in {year}.", year=film.year)


def _language(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    if not film.language:
        return localizer.t("I don't know what language it is in.")
    return localizer.t("Its main language is {language}.", language=names.language(localizer, film.language))


def _country(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    if not film.details.countries:
        return localizer.t("I don't know where it is from.")
    countries = localizer.series(names.country(localizer, code) for code in film.details.countries)
    return localizer.t("Country: {countries}", countries=countries)


def _genre(localizer: Localizer, film: Film, _: Inquiry) -> Markup:
    tags = names.telling_tags(localizer, film, films.TAGS_ON_A_CARD) if film.details.tags else None
    return lines(names.genres(localizer, film.genres) or localizer.t("I don't know what kind of film it is."), tags)


def _age(localizer: Localizer, film: Film, asked: Inquiry) -> Markup:
    """With no yes or no, which "is it fine?" and "is it too scary?" would take in opposite ways."""
    if not (youngest := film.details.age):
        return localizer.t("I don't know what age it suits.")
    if asked.age and asked.age >= youngest:
        verdict = localizer.t("It should be fine at {age}.", age=asked.age)
    elif asked.age:
        verdict = localizer.t("It is not suitable at {age}.", age=asked.age)
    elif youngest <= OLDEST_CHILD:
        verdict = localizer.t("It suits children who are old enough.")
    else:
        verdict = localizer.t("It is not for young children.")
    caveat = localizer.t("That is advice from a language model's notes, not a certificate.")
    return lines(verdict, films.age_line(localizer, film), caveat)


def _trait(localizer: Localizer, film: Film, asked: Inquiry) -> Markup:
    trait = asked.trait or Term(Facet.TAG, ())
    known, name = FACET_VALUES[trait.facet](film), queries.describe(localizer, trait)
    if not known:
        return localizer.t("I know too little about it to say.")
    if set(trait.values) & set(known):
        verdict = localizer.t("Yes, my notes mark it as “{trait}”.", trait=name)
    elif promised := [GENRE_PROMISES[tag] for tag in trait.values if GENRE_PROMISES.get(tag) in film.genres]:
        verdict = localizer.t("It is meant to be: its genre is {genre}.", genre=names.genre(localizer, promised[0]))
    elif trait.facet is Facet.TAG:  # a film has only its few strongest tags, so a missing one proves little
        verdict = localizer.t("My notes don't mark it as “{trait}”, but they hold only what stands out.", trait=name)
    else:
        verdict = localizer.t("No, my notes don't list it as “{trait}”.", trait=name)
    if trait.facet is Facet.TAG:
        return lines(verdict, _genre(localizer, film, asked), films.age_line(localizer, film))
    facts = {Facet.LANGUAGE: _language, Facet.COUNTRY: _country}.get(trait.facet, _genre)
    return lines(verdict, facts(localizer, film, asked))


FACTS: dict[Topic, Callable[[Localizer, Film, Inquiry], Markup]] = {
    Topic.DIRECTOR: _director,
    Topic.CAST: _cast,
    Topic.HAS_PERSON: _has_person,
    Topic.RUNTIME: _runtime,
    Topic.PREMISE: _premise,
    Topic.ROLE: _role,
    Topic.ENDING: _ending,
    Topic.AWARDS: _awards,
    Topic.YEAR: _year,
    Topic.LANGUAGE: _language,
    Topic.COUNTRY: _country,
    Topic.GENRE: _genre,
    Topic.AGE: _age,
    Topic.TRAIT: _trait,
    Topic.STREAMING: lambda localizer, *_: localizer.t("I don't know where it is showing. The button searches for it."),
    Topic.UNRECORDED: lambda localizer, *_: localizer.t(
        "My notes don't say. They hold a film's director, leads, length, premise and suitable age, but little else."
    ),
    Topic.TRAILER: lambda localizer, *_: localizer.t("The button searches for its trailer."),
}
