"""What a contributor's edit to data/notes must satisfy."""

import re
from collections import Counter, defaultdict

import pytest

from data import NOTES
from data.sources import vocabulary
from data.sources.note_merging import with_notes
from data.sources.notes import lines_of, noted_films
from data.types.catalogue import Catalogue
from data.types.films import GENRES, Film, film_id
from data.types.titles import HAN, simplified, split_year, title_key

FILMS = noted_films()
RULES = {
    "genres": lambda film: set(film.genres) <= set(GENRES),
    "tags": lambda film: set(film.details.tags) <= vocabulary.tags().keys(),
    "audiences": lambda film: set(film.details.audiences) <= vocabulary.audiences().keys(),
    "age": lambda film: film.details.age in (None, 4, 7, 10, 13, 16, 18),
    "language": lambda film: re.fullmatch("|[a-z]{2,3}", film.language),
    "countries": lambda film: all(re.fullmatch("[A-Z]{2}", code) for code in film.details.countries),
    "shares": lambda film: 0 <= film.details.seen < 1 and 0 <= film.details.seen_in_china < 1,
    "stars": lambda film: 0.5 <= (film.details.stars or 3) <= 5,
    "series": lambda film: bool(film.series) == bool(film.details.instalment),
    "premise": lambda film: len(film.details.premise_in("en").split()) <= 20,
    "simplified": lambda film: all(simplified(title) == title for _, title in film.local_titles),
}


@pytest.mark.parametrize("rule", RULES)
def test_every_film_keeps_to_the_format(rule):
    assert [film.label() for film in FILMS if not RULES[rule](film)] == []


def test_no_film_has_two_lines():
    assert [key for key, count in Counter(film.id for film in FILMS).items() if count > 1] == []
    by_name = defaultdict(set)
    for film in FILMS:
        for director in film.details.directors:
            for name in (film.title, film.title_in("zh")):
                by_name[title_key(name), director, film.year].add(film.label())
    assert [labels for labels in by_name.values() if len(labels) > 1] == []


def test_a_series_has_one_spelling():
    """Two series with nearly one name are distinct only if each has its own first film."""
    firsts = {film.series for film in FILMS if film.details.instalment == 1}
    spellings = defaultdict(set)
    for film in FILMS:
        spellings[re.sub(r"\b(the|trilogy)\b|s\b|\W", "", film.series.lower())].add(film.series)
    assert [names for names in spellings.values() if len(names) > 1 and not names <= firsts] == []


def test_each_person_has_one_spelling():
    names = {name for film in FILMS for name in (*film.details.directors, *film.details.cast)}
    assert [key for key, count in Counter(map(title_key, names)).items() if count > 1] == []


def test_every_reference_is_to_another_film():
    labels = {film.details.note for film in FILMS}
    broken = [(film.label(), name) for film in FILMS for name in film.details.related if name not in labels]
    assert broken == []
    assert [film.label() for film in FILMS if film.details.note in film.details.related] == []
    assert {label for label, _ in lines_of(NOTES / "former.txt")} <= labels


def test_the_vocabularies_are_bilingual():
    assert [name.english for name in vocabulary.tags().values() if not name.chinese] == []
    credited = {name for film in FILMS for name in (*film.details.directors, *film.details.cast)}
    assert sum(bool(HAN.search(name.chinese)) for key, name in vocabulary.people().items() if key in credited) >= 500


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Seven", "Se7en (1995)"),
        ("Hate (1995)", "La Haine (1995)"),
        ("Star Wars: Episode V - The Empire Strikes Back", "The Empire Strikes Back (1980)"),
    ],
)
def test_a_film_is_shown_under_its_known_title_and_keeps_its_ids(film, typed, shown):
    assert film(typed).label() == shown
    assert film(typed).id == film(typed).movielens_id
    assert film(typed).imdb_id


def test_a_former_title_leads_to_the_same_film(starter):
    for label, earlier in lines_of(NOTES / "former.txt"):
        for former in earlier.split(";"):
            assert starter.catalogue.get(film_id(*split_year(former))).details.note == label


def test_notes_join_the_right_namesake_and_no_sequel():
    notes = [film for film in FILMS if film.title in ("Parasite", "Glass Onion", "Dune: Part Two")]
    listed = [
        Film(1, "Parasite", 1982, ("Horror",)),
        Film(2, "Parasite", 2019, ("Comedy", "Drama")),
        Film(3, "Glass Onion: A Knives Out Mystery", 2022, ("Mystery",)),
        Film(4, "Dune", 2021, ("Sci-Fi",)),
    ]
    joined = with_notes(Catalogue(listed), notes)
    assert [film.details.note for film in joined][:4] == ["", "Parasite (2019)", "Glass Onion (2022)", ""]
    assert joined.get(film_id("Parasite", 2019)).id == 2


def test_the_notes_cover_what_the_manual_says():
    full = [film for film in FILMS if film.details.tags and film.details.directors]
    assert len(full) >= 5_000
    assert sum(film.language in ("zh", "yue", "nan") for film in full) >= 600
    assert sum(film.language == "ja" for film in full) >= 250
    assert sum("IN" in film.details.countries for film in full) >= 200
    assert sum(film.language == "ko" for film in full) >= 150
    assert sum("Children" in film.genres for film in full) >= 300
