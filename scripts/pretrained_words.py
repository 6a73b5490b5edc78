"""The vocabulary of the stance tagger and the theme model, with what pretrained models know of each word.

`python -m scripts.pretrained_words FILE.npz`. Needs `pip install torch transformers wordfreq`, which the bot does not.
It replaces the bundled vocabulary, so both models must be trained again afterwards.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import jieba
import numpy as np
import torch
import wordfreq
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from data.formats import arrays
from ml.nlu.lexicon import lexicon
from ml.nlu.tokens import normalised, tokens_of
from ml.nlu.vocabulary import NO_WORD, UNKNOWN_WORD, VOCABULARY_FILE
from scripts.stance_examples import LABEL, lines, lines_without_films
from scripts.word_vectors import ENCODERS, embed

SENTIMENT_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
FRAMES = ("it was {} .", "{}")
COMMONEST = {"en": ("[a-z']+", 10_000), "zh": ("[\u4e00-\u9fff]{1,4}", 6_000)}
BATCH = 512
NOT_WORDS = (NO_WORD, UNKNOWN_WORD)
COMPONENTS = 192  # kept of each embedding


def pretrained_vectors(path: Path) -> torch.Tensor:
    """From what `main` wrote, for each row of the vocabulary: each embedding's leading components, and a polarity."""
    stored = np.load(path)
    parts = [torch.tensor(stored["polarity"], dtype=torch.float32) / 2]
    for name in ("shared", "english"):
        vectors = torch.tensor(stored[name], dtype=torch.float32)
        has_vector = vectors.any(1)
        centred = (vectors - vectors[has_vector].mean(0)) * has_vector[:, None]
        reduced = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:COMPONENTS].T
        parts.append(reduced / reduced[has_vector].std())
    return torch.nn.functional.pad(torch.cat(parts, 1), (0, 0, len(NOT_WORDS), 0))


def coarse(vectors: torch.Tensor, step: float) -> dict[str, np.ndarray]:
    """Whole multiples of one scale, which is `step` standard deviations. So few values compress well."""
    scale = step * vectors.std()
    return {"vectors": (vectors / scale).round().clamp(-127, 127).to(torch.int8).numpy(), "scale": scale.numpy()}


def vocabulary() -> dict[str, str]:
    """Each word's key, and its spelling."""
    spellings = [
        word
        for language, (pattern, count) in COMMONEST.items()
        for word in [word for word in wordfreq.get_frequency_dict(language) if re.fullmatch(pattern, word)][:count]
    ]
    texts = (normalised(LABEL.sub(" ", line.text)) for line in (*lines(), *lines_without_films()))
    used = Counter(token.key for text in texts for token in tokens_of(text) if not token.key[0].isdigit())
    spellings += [word for word in used if used[word] > 1 or wordfreq.word_frequency(word, "en")]
    texts = (line.text for line in lines_without_films() if line.language == "zh")
    chinese = Counter(word for text in texts for word in jieba.cut(text, HMM=False))
    spellings += [word for word in chinese if chinese[word] > 1 and re.fullmatch(COMMONEST["zh"][0], word)]
    spellings += [word for phrase in lexicon().senses for word in phrase if word != "\n"]
    keyed = {}
    for spelling in spellings:
        keyed.setdefault("".join(token.key for token in tokens_of(normalised(spelling))), spelling)
    return {key: spelling for key, spelling in keyed.items() if key}


@torch.inference_mode()
def polarities(words: list[str]) -> np.ndarray:
    """Embeddings put "good" beside "bad", so a sentiment model's verdict on each word is added."""
    tokenizer = AutoTokenizer.from_pretrained(SENTIMENT_MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(SENTIMENT_MODEL)
    texts, margins = [frame.format(word) for word in words for frame in FRAMES], []
    for start in range(0, len(texts), BATCH):
        logits = model(**tokenizer(texts[start : start + BATCH], padding=True, return_tensors="pt")).logits
        margins.append((logits[:, 1] - logits[:, 0]).numpy())
    return np.concatenate(margins).reshape(len(words), len(FRAMES))


def main(path: Path) -> None:
    spellings = vocabulary()
    words = list(spellings.values())
    is_english = np.array([word.isascii() for word in words])
    english = [word for word in words if word.isascii()]
    shared, own = embed(words, ENCODERS["zh"]), embed(english, ENCODERS["en"])
    polarity, english_only = np.zeros((len(words), len(FRAMES))), np.zeros_like(shared)
    polarity[is_english], english_only[is_english] = polarities(english), own
    # The multilingual vectors carry English words' polarity over to Chinese ones.
    carried, *_ = np.linalg.lstsq(shared[is_english].astype(np.float32), polarity[is_english], rcond=0.01)
    polarity[~is_english] = shared[~is_english] @ carried
    VOCABULARY_FILE.write_bytes(arrays.pack({"words": arrays.from_lines([*NOT_WORDS, *spellings])}))
    np.savez(path, shared=shared, english=english_only, polarity=polarity)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
