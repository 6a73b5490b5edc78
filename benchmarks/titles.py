"""How often a film that the catalogue lacks is taken for another: `python -m benchmarks.titles [TITLES.csv] [SEED]`.

Without a file, films are removed from the catalogue. A file needs a `title` column, as MovieLens's movies.csv has.
"""

import csv
import random
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.kit import heading, row
from data.types.titles import split_movielens_title
from ml.titles.index import TitleIndex
from services.registry import ModelRegistry
from tests.absent_titles import FORMS, is_offered_whole, rated_unasked, remove_films, without_namesakes

SAMPLE = 1000


def report(language: str, names: Sequence[str], titles: TitleIndex) -> None:
    heading(["Message", "Titles", "Another film is rated", "Offered as typed"])
    for form in FORMS[language]:
        wrong = offered = 0
        for name in names:
            text = form.format(name)
            offered += is_offered_whole(text, name, titles)
            if films := rated_unasked(text, titles):
                wrong += 1
                print(text, "→", films[0].label(), file=sys.stderr)
        row(form.format("TITLE"), len(names), wrong, offered)


def main(arguments: Sequence[str]) -> None:
    models = ModelRegistry(None, {})
    seed = next((int(argument) for argument in arguments if argument.isdigit()), 0)
    path = next((Path(argument) for argument in arguments if not argument.isdigit()), None)
    if path:
        with path.open(newline="", encoding="utf-8") as file:
            listed = {split_movielens_title(line["title"])[0] for line in csv.DictReader(file)}
        absent = without_namesakes(sorted(listed), models.catalogue)
        names = random.Random(seed).sample(absent, min(SAMPLE, len(absent)))
        report("en", names, models.titles)
        print("\nIn lower case:")
        report("en", [name.lower() for name in names], models.titles)
        return
    for language in FORMS:
        rest, names = remove_films(models.catalogue, language, SAMPLE, seed)
        titles = TitleIndex(rest)
        report(language, names, titles)


if __name__ == "__main__":
    main(sys.argv[1:])
