"""Train the classifier of dialogue acts on the model-written clauses in `acts/`: `python -m scripts.intents`."""

import random
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from benchmarks.kit import scratch_app
from data.formats import arrays
from data.types.acts import Act
from data.types.word_lists import phrases_in
from ml.nlu.classifier import FILM, MODEL_FILE, UNKNOWN_WORD, WISH, ActClassifier, features_of, masked_words
from ml.nlu.clause import Clause
from ml.nlu.lexicon import Role
from ml.nlu.segments import segments_of
from ml.nlu.tokens import normalised
from ml.titles.index import TitleIndex

MASKS = (FILM, WISH, UNKNOWN_WORD)
INVERSE_PENALTY = 2
FOLDS = 5
DESCRIBED = 5  # one described wish in so many is used
FEWEST = 2  # clauses that have a pair of words, for it to be a feature
COPIES = 3  # altered copies of each clause
OPENED, BLURRED = 0.5, 0.12  # the chance that a copy opens with a greeting, and that one of its words is unknown
OPENERS = (Act.GREETING, Act.ACKNOWLEDGEMENT)


class Example(NamedTuple):
    act: Act
    words: list[str]
    language: str


def words_of(sentence: str, titles: TitleIndex) -> list[str]:
    words = []
    for piece in re.split(f"({'|'.join(MASKS)})", normalised(sentence)):
        words += [piece] if piece in MASKS else _masked(piece, titles)
    return words


def _masked(text: str, titles: TitleIndex) -> list[str]:
    return masked_words(Clause(text, Role.STOP, segments_of(text, titles)))


def augmented(examples: list[Example]) -> list[Example]:
    """People run a greeting into their sentence, and use words that no example has."""
    rng, copies = random.Random(0), []
    openers = [one for one in examples if one.act in OPENERS and len(one.words) <= 2]
    for act, words, language in examples * COPIES:
        opener = rng.choice([one.words for one in openers if one.language == language])
        is_opened = act is not Act.ACKNOWLEDGEMENT and rng.random() < OPENED
        blurred = [UNKNOWN_WORD if len(words) > 3 and rng.random() < BLURRED else word for word in words]
        copies.append(Example(act, opener + blurred if is_opened else blurred, language))
    return examples + copies


def fit(examples: list[Example]) -> arrays.Arrays:
    written, examples = examples, augmented(examples)
    vocabulary = {word for one in examples for word in one.words}
    vectorizer = CountVectorizer(analyzer=lambda one: features_of(one.words, vocabulary), lowercase=False)
    counts = vectorizer.fit(written).transform(written)
    is_kept = [
        " " not in name or count >= FEWEST
        for name, count in zip(vectorizer.get_feature_names_out(), counts.sum(0).A1, strict=True)
    ]
    vectorizer.set_params(vocabulary=vectorizer.get_feature_names_out()[is_kept])
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1_000)
    model.fit(vectorizer.fit_transform(examples), [one.act.value for one in examples])
    return {
        "acts": arrays.from_lines(model.classes_),
        "features": arrays.from_lines(vectorizer.get_feature_names_out()),
        "weights": (np.round(model.coef_.T * 32) / 32).astype(np.float16),
        "biases": model.intercept_.astype(np.float32),
    }


def described_wishes(classifier: ActClassifier, titles: TitleIndex) -> list[Example]:
    """Some of the wishes in `themes/`, lest a bare plot pass for small talk. Those worded as requests are requests."""
    paths = sorted(Path(__file__).with_name("themes").glob("*.txt"))
    wishes = [(text, path.name[:2]) for path in paths for _, text in phrases_in(path)][::DESCRIBED]
    worded = ((words_of(text, titles), language) for text, language in wishes)
    return [
        Example(Act.ASK if classifier.classify(words).act is Act.ASK else Act.TASTE, words, language)
        for words, language in worded
    ]


def main() -> None:
    with scratch_app() as app:
        examples = [
            Example(Act(act), words_of(sentence, app.models.titles), path.name[:2])
            for path in sorted(Path(__file__).with_name("acts").glob("*.txt"))
            for act, sentence in phrases_in(path)
        ]
        examples += described_wishes(ActClassifier(fit(examples)), app.models.titles)
    right = 0
    for train, test in KFold(FOLDS, shuffle=True, random_state=0).split(examples):
        classifier = ActClassifier(fit([examples[place] for place in train]))
        right += sum(classifier.classify(examples[place].words).act is examples[place].act for place in test)
    print(f"{len(examples)} clauses; cross-validated accuracy {right / len(examples):.2f}")
    MODEL_FILE.write_bytes(arrays.pack(fit(examples)))


if __name__ == "__main__":
    main()
