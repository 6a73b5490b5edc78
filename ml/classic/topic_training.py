"""Training a topic model, and learning how far to trust it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import ComplementNB, MultinomialNB

from data.types.errors import UserError
from ml.classic.topic_terms import terms_of
from ml.classic.topics import TopicModel

FOLDS = 3
INVERSE_PENALTY = 30  # applied to the weights, because scikit-learn's versions call it C or alpha
LARGE = 2_000  # texts; from here on, the textbook drops terms that it sees once
SMALL_TALK_SHARE = 0.25  # of what people send
CAUTIOUS = np.array([-1.0, 2, 0, 0, 0])  # the calibration where there is too little to learn one from


def train_textbook(texts: Sequence[str], labels: Sequence[str]) -> TopicModel:
    vectorizer = TfidfVectorizer(analyzer=terms_of, min_df=2 if len(texts) >= LARGE else 1)
    bayes = MultinomialNB().fit(vectorizer.fit_transform(texts), labels)
    return _as_arrays(vectorizer, bayes, bayes.class_log_prior_, np.zeros(0))


def train(
    texts: Sequence[str],
    labels: Sequence[str],
    small_talk: Sequence[str] = (),
    *,
    smoothing: float = 0.3,
    handicaps: Mapping[str, float] | None = None,
) -> TopicModel:
    """Confidence is fitted on texts that the model was not trained on: whole, cut to a sentence, and small talk."""
    rng = np.random.default_rng(0)
    folds, signs, right, weights = _folds(labels), [], [], []
    fit = partial(_complement, smoothing=smoothing, handicaps=handicaps or {})
    model = fit(texts, labels)
    for fold in range(FOLDS if len(texts) >= 10 * FOLDS else 0):
        kept, held = np.flatnonzero(folds != fold).tolist(), rng.permutation(np.flatnonzero(folds == fold))[:3_000]
        if len({labels[one] for one in kept}) < 2:
            continue
        trial = fit([texts[one] for one in kept], [labels[one] for one in kept])
        cases = [(text, labels[one], 1.0) for one in held for text in (texts[one], _excerpt(texts[one], rng))]
        cases += [(text, "", SMALL_TALK_SHARE * len(cases) / len(small_talk)) for text in small_talk]
        for text, label, weight in cases:
            _, _, scores, sign = trial.examine(text)
            signs.append(sign)
            right.append(trial.classes[scores.argmax()] == label)
            weights.append(weight)
    if min(sum(right), len(right) - sum(right)) < 10:
        return model
    regression = LogisticRegression(fit_intercept=False, max_iter=500)
    return replace(model, calibration=regression.fit(signs, right, INVERSE_PENALTY * np.array(weights)).coef_[0])


def _complement(
    texts: Sequence[str], labels: Sequence[str], smoothing: float, handicaps: Mapping[str, float]
) -> TopicModel:
    vectorizer = TfidfVectorizer(analyzer=_telling_terms, sublinear_tf=True)
    try:
        features = vectorizer.fit_transform(texts)
    except ValueError:
        raise UserError("Those texts have no words to learn from.") from None
    _, own = np.unique(labels, return_inverse=True)
    mass = np.bincount(own, np.ravel(features.sum(axis=1))) + 1e-9  # or a wordy class takes all plain prose
    bayes = ComplementNB(alpha=smoothing).fit(features, labels, np.sqrt(mass.mean() / mass)[own])
    return _as_arrays(vectorizer, bayes, -np.array([handicaps.get(name, 0) for name in bayes.classes_]), CAUTIOUS)


def _folds(labels: Sequence[str]) -> np.ndarray:
    """Runs of each class, because neighbouring texts quote each other and would flatter the model."""
    folds, names = np.zeros(len(labels), int), np.array(labels)
    for name in set(labels):
        own = np.flatnonzero(names == name)
        folds[own] = np.arange(len(own)) * FOLDS // len(own)
    return folds


def _telling_terms(text: str) -> list[str]:
    return [term for term in terms_of(text) if term not in ENGLISH_STOP_WORDS]


def _excerpt(text: str, rng: np.random.Generator) -> str:
    words = text.split()
    start = rng.integers(max(1, len(words) - 20))
    return " ".join(words[start : start + rng.integers(6, 25)])


def _as_arrays(
    vectorizer: TfidfVectorizer, bayes: ComplementNB, priors: np.ndarray, calibration: np.ndarray
) -> TopicModel:
    """Taking the same amount from every class's weight for a term changes no answer, and leaves mostly zeros."""
    weights = bayes.feature_log_prob_.T
    weights = weights - np.median(weights, axis=1, keepdims=True)
    names = vectorizer.get_feature_names_out().tolist()
    return TopicModel(bayes.classes_.tolist(), names, vectorizer.idf_, weights.astype(np.float32), priors, calibration)
