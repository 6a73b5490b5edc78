"""Load the heavy libraries before serving: an import holds the interpreter, and so would stall every chat."""

from importlib import import_module

from ml.classic.results import Mode
from ml.classic.segmenter import segmenter_for
from ml.classic.tokens import Tokenizer
from ml.nlu.understand import understand
from ml.pictures.canvas import png
from services.matinee import Matinee


def warm_up(app: Matinee) -> None:
    # What needs the most room to load goes first, so that the rest reuses that room.
    segmenter_for("", app.home)
    app.models.warm()
    for text in (
        "something warm about a lighthouse keeper",
        "Fargo was a hoot, 教父很好看",
    ):  # each model and word list
        understand(text, app.models.titles)
    import_module("sklearn.cluster")
    Tokenizer(app.home).tokens("Warm words. 分词", Mode.WORDS)
    png(lambda figure: figure.set_label("empty"), (1, 1))
