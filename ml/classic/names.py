"""The models that are trained on two lists of names: letter n-grams, and the textbook's endings."""

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from math import exp

from data import BUNDLED
from data.formats import arrays
from data.types.titles import title_key
from ml.classic.results import Basis, Usage

LONGEST_NAME = 40
INVERSE_PENALTY = 0.5  # given as every name's weight, because scikit-learn's versions call it C or alpha


@dataclass(frozen=True)
class NameModel:
    counts: Mapping[str, Sequence[int]]  # male, female
    grams: Mapping[str, float]  # log odds; "" is the intercept
    accuracies: Sequence[float]  # the textbook's, on the held-out half, for suffix lengths from 1
    suffixes: Mapping[str, float]  # "" stands for any that was never seen
    alphabet: str

    @property
    def letters(self) -> int:
        """The textbook's suffix length."""
        return _best_length(self.accuracies)

    def usage(self, name: str) -> Usage:
        if counts := self.counts.get(key := name_key(name)):
            return Usage(counts[1] / sum(counts), Basis.RECORDS, sum(counts))
        first = name_key(name.split()[0]) if name.split() else key
        return self.by_spelling(name) if first == key else self.usage(first)

    def by_spelling(self, name: str) -> Usage:
        if not self._reads(key := name_key(name)):
            return Usage(0.5, Basis.NONE)
        weights = {gram: self.grams[gram] for gram in grams_of(key) if gram in self.grams}
        odds = self.grams[""] + sum(weights.values())
        clues = sorted(weights, key=lambda gram: -weights[gram] * odds)[:3]
        return Usage(1 / (1 + exp(-odds)), Basis.SPELLING, clues=tuple(map(_shown, clues)))

    def by_ending(self, name: str) -> Usage:
        if not self._reads(key := name_key(name)):
            return Usage(0.5, Basis.NONE)
        return Usage(
            self.suffixes.get(suffix := key[-self.letters :], self.suffixes[""]), Basis.ENDING, clues=(f"-{suffix}",)
        )

    def to_bytes(self) -> bytes:
        return arrays.pack({"model": arrays.from_lines([json.dumps(asdict(self), separators=(",", ":"))])})

    def _reads(self, key: str) -> bool:
        return 0 < len(key) <= LONGEST_NAME and 2 * sum(letter in self.alphabet for letter in key) > len(key)


def name_key(name: str) -> str:
    return title_key(name).replace(" ", "")


def grams_of(key: str) -> list[str]:
    marked = f"^{key}$"
    return list(
        dict.fromkeys(marked[start : start + size] for size in range(1, 6) for start in range(len(marked) - size + 1))
    )


@cache
def bundled_names() -> NameModel:
    return NameModel(**json.loads(arrays.unpack((BUNDLED / "names.npz").read_bytes())["model"].tobytes()))


def train(male: Sequence[str], female: Sequence[str]) -> NameModel:
    """The lists themselves are the model's records."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    listed: dict[str, list[int]] = {}
    for side, names in enumerate((male, female)):
        for key in filter(None, map(name_key, names)):
            listed.setdefault(key, [0, 0])[side] += 1
    keys, is_female = zip(
        *((key, side) for key, counts in listed.items() for side in (0, 1) if counts[side]), strict=True
    )
    vectorizer = CountVectorizer(analyzer=grams_of, min_df=2 if len(keys) > 200 else 1)
    regression = LogisticRegression(max_iter=1000).fit(vectorizer.fit_transform(keys), is_female, INVERSE_PENALTY)
    grams = dict(zip(vectorizer.get_feature_names_out(), regression.coef_[0].round(3).tolist(), strict=True))
    accuracies, suffixes = textbook(male, female)
    alphabet = "".join(sorted(set("".join(keys))))
    return NameModel(listed, grams | {"": float(regression.intercept_[0])}, accuracies, suffixes, alphabet)


def textbook(male: Sequence[str], female: Sequence[str]) -> tuple[list[float], dict[str, float]]:
    """NLTK's naive Bayes on the last letters: trained on one half, with the length chosen on the other."""
    from nltk import NaiveBayesClassifier

    names = [(name.lower(), "male") for name in male] + [(name.lower(), "female") for name in female]
    random.Random(7).shuffle(names)
    taught, held = names[: len(names) // 2], names[len(names) // 2 :]

    def table(letters: int) -> dict[str, float]:
        bayes = NaiveBayesClassifier.train([({"suffix": name[-letters:]}, label) for name, label in taught])
        return {
            suffix: bayes.prob_classify({"suffix": suffix}).prob("female")
            for suffix in ["", *sorted({name[-letters:] for name, _ in taught})]
        }

    def right(letters: int) -> int:
        chances = tables[letters]
        return sum((chances.get(name[-letters:], chances[""]) > 0.5) == (label == "female") for name, label in held)

    tables = {letters: table(letters) for letters in range(1, 6)}
    accuracies = [right(letters) / len(held) for letters in tables]
    return accuracies, tables[_best_length(accuracies)]


def _best_length(accuracies: Sequence[float]) -> int:
    return accuracies.index(max(accuracies)) + 1


def _shown(gram: str) -> str:
    return ("" if gram[0] == "^" else "-") + gram.strip("^$") + ("" if gram[-1] == "$" else "-")
