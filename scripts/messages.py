"""Bring each handlers/locales/*.po up to date with the code: `python -m scripts.messages [NEW_LANGUAGE]`."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from handlers.voice import LOCALES

ROOT = Path(__file__).parent.parent
KEYWORDS = {"t": None, "plain": None, "tn": (1, 2), "Text": None, "UserError": None, "_translated": None}
# These speak only to operators, in English.
ENGLISH_ONLY = (
    "bot/cli", "bot/offline", "bot/settings.py", "bot/serve/polling.py", "bot/serve/server.py", "bot/serve/web.py", "db",
    "data/movielens.py", "data/imdb.py", "data/downloads.py", "ml/classic/topic_training.py", "services/backups.py",
    "services/catalogue.py", "services/evaluation.py", "services/knowledge.py",
)  # fmt: skip


def template() -> Catalog:
    catalogue = Catalog()
    for package in ("handlers", "bot", "services", "ml", "data"):
        for path in sorted((ROOT / package).rglob("*.py")):
            if not any(path.is_relative_to(ROOT / skipped) for skipped in ENGLISH_ONLY):
                for _, message, *_ in extract_from_file("python", path, KEYWORDS):
                    if "{path}" not in message:
                        catalogue.add(message)
    return catalogue


def main() -> None:
    for path in {*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}:
        catalogue = read_po(path.read_bytes().splitlines()) if path.exists() else Catalog(path.stem)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            message.flags.clear()
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True)


if __name__ == "__main__":
    main()
