import gc
import weakref

import numpy as np
import pytest

from data.formats import arrays
from data.formats.lines import LineNumbers
from data.formats.shared_films import dump_films, load_films
from data.sources.notes import noted_films
from data.types.catalogue import Catalogue
from data.types.films import Film
from db.entries import EntryRow
from ml.nlu.wishes.table import table_for
from ml.titles.index import TitleIndex
from services.library_view import QUICK_TO_LOAD, SMALL_VIEWS_ROWS, LibraryView, ViewCache


def test_films_read_back_whole_with_one_copy_of_each_name():
    films = [*noted_films()[:500], Film(1, "Bare")]
    loaded = load_films(dump_films(films))
    assert loaded == films
    tags = [tag for film in loaded for tag in film.details.tags]
    assert len(set(map(id, tags))) == len(set(tags)) < len(tags)


@pytest.mark.parametrize("lines", [[], ["heat", "", "教父", "he", "at"]])
def test_line_numbers_act_as_a_dict(lines):
    numbers = LineNumbers(lines)
    assert list(numbers.items()) == [(line, number) for number, line in enumerate(lines)]
    assert "hea" not in numbers
    assert numbers.get("hea") is None


def test_scaled_rows_are_those_of_the_matrix():
    values, scale = arrays.to_bytes_and_scale(np.random.default_rng(0).normal(size=(5, 3)))
    table, rows = arrays.ScaledRows(values, scale), np.array([4, 0, 9])
    assert np.array_equal(table[:], values * scale)
    assert np.array_equal(table.take(rows, axis=0, mode="clip"), (values * scale)[[4, 0, 4]])


def test_a_phrase_table_lasts_as_long_as_its_catalogue():
    gc.freeze()  # so that the collection below walks only what is made here
    titles = TitleIndex(Catalogue([Film(1, "Heat", 1995)]))
    table = weakref.ref(table_for(titles))
    assert table() is table_for(titles)
    del titles
    gc.collect()
    assert table() is None


def test_a_crowd_of_small_libraries_shares_little_room_and_evicts_no_large_one():
    catalogue, cache = Catalogue(()), ViewCache()

    def view(person, films):
        rows = [EntryRow(film, "rated", 4.0, 0, f"Film {film}", 2000, None, None, None) for film in range(films)]
        return LibraryView(catalogue, person, rows)

    large, crowd = view(0, QUICK_TO_LOAD + 1), [view(person, 200) for person in range(1, 80)]
    member = view(100, 200)
    cache.keep(member, revision=1, of_a_group=True)
    for one in (large, *crowd):
        cache.keep(one, revision=1)

    kept = [one for one in crowd if cache.find(catalogue, one.person_id, 1) is one]
    assert cache.find(catalogue, 0, 1) is large
    assert cache.find(catalogue, 100, 1) is member
    assert kept == crowd[-len(kept) :]
    assert 0.9 * SMALL_VIEWS_ROWS < sum(map(len, kept)) <= SMALL_VIEWS_ROWS
