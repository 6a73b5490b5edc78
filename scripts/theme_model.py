"""Train the model of wishes' themes: `python -m scripts.theme_model WORDS.npz`, after `scripts.pretrained_words`.

Needs `pip install torch`, which the bot does not. It learns from the wishes in `themes/`, the tags' own wordings and
the notes' premises; and from the clauses in `acts/` what has no theme. One wish in ten is held out and scored.
"""

import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.kit import scratch_app
from data.formats import arrays
from data.sources import vocabulary
from data.types.acts import Act
from data.types.films import GENRES, Film
from data.types.word_lists import phrases_in
from ml.nlu.tokens import normalised
from ml.nlu.vocabulary import known_words, word_rows
from ml.nlu.wishes.themes import MODEL_FILE, NO_THEME, ThemeModel
from scripts.pretrained_words import coarse, pretrained_vectors

WIDTH, EPOCHS, BATCH, RATE, DECAY, DROPOUT = 80, 20, 256, 4e-3, 0.1, 0.3
HIDDEN_WORDS, HIDDEN_OWN = 0.1, 0.5
TAGS_OF_PREMISE, PREMISE_WEIGHT = 4, 0.4  # a premise hints at only some of its film's tags
TALK_WEIGHT = 0.7
HELD_OUT = 10
STEP = 1.0
SCRIPTS = Path(__file__).parent


class Example(NamedTuple):
    text: str
    labels: tuple[str, ...]  # any of which is right
    weight: float = 1


def listed(folder: str) -> Iterator[tuple[str, str]]:
    return (entry for path in sorted((SCRIPTS / folder).glob("*.txt")) for entry in phrases_in(path))


def from_notes(films: Iterable[Film]) -> Iterator[Example]:
    for tag, name in vocabulary.tags().items():
        yield from (Example(words, (tag,)) for words in (name.english, name.chinese, *name.wordings))
    for film in films:
        if tags := film.details.tags[:TAGS_OF_PREMISE]:
            yield from (Example(text, tags, PREMISE_WEIGHT) for _, text in film.details.premises)


def without_a_theme() -> Iterator[Example]:
    return (
        Example(text.replace("FILM", ""), (NO_THEME,), TALK_WEIGHT)
        for act, text in listed("acts")
        if act not in (Act.ASK, Act.TASTE)
    )


class Network(nn.Module):
    def __init__(self, pretrained: torch.Tensor, labels: int) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.projection = nn.Linear(self.pretrained.shape[1], WIDTH, bias=False)
        self.salience = nn.Sequential(nn.Linear(self.pretrained.shape[1], WIDTH), nn.GELU(), nn.Linear(WIDTH, 1))
        self.own = nn.Embedding(len(self.pretrained), WIDTH, _weight=torch.zeros(len(self.pretrained), WIDTH))
        self.output = nn.Linear(WIDTH, labels)
        self.dropout = nn.Dropout(DROPOUT)

    def vectors(self, rows: torch.Tensor) -> torch.Tensor:
        pretrained, own = self.dropout(self.pretrained[rows]), self.own(rows)
        own = own * (torch.rand(rows.shape) > HIDDEN_OWN)[..., None] if self.training else own * (1 - HIDDEN_OWN)
        return self.projection(pretrained) * self.salience(pretrained).sigmoid() + own

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        """Row 0 pads."""
        is_word = (rows > 0) & (torch.rand(rows.shape) > HIDDEN_WORDS)
        total = (self.vectors(rows) * is_word[..., None]).sum(1)
        return self.output(total / is_word.sum(1, keepdim=True).clamp_min(1) ** 0.5)


def fit(examples: list[Example], pretrained: torch.Tensor) -> arrays.Arrays:
    labels, rng = [NO_THEME, *GENRES, *vocabulary.tags()], random.Random(0)
    columns, network = {label: column for column, label in enumerate(labels)}, Network(pretrained, len(labels))
    rows = [torch.tensor([word_rows()[word] for word in known_words(normalised(one.text))]) for one in examples]
    is_right = torch.zeros(len(examples), len(labels), dtype=torch.bool)
    for place, one in enumerate(examples):
        is_right[place, [columns[label] for label in one.labels]] = True
    weights = torch.tensor([one.weight for one in examples])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=EPOCHS * -(-len(examples) // BATCH))
    for _ in range(EPOCHS):
        order = sorted(range(len(examples)), key=lambda place: len(rows[place]) + rng.uniform(0, 12))
        batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        for batch in rng.sample(batches, len(batches)):
            scores = network(pad_sequence([rows[place] for place in batch], batch_first=True)).log_softmax(1)
            losses = -scores.masked_fill(~is_right[batch], -torch.inf).logsumexp(1)
            optimiser.zero_grad()
            (losses * weights[batch]).mean().backward()
            optimiser.step()
            schedule.step()
    with torch.inference_mode():
        vectors = network.eval().vectors(torch.arange(len(pretrained)))
    return {
        "labels": arrays.from_lines(labels),
        **coarse(vectors, STEP),
        "weights": network.output.weight.detach().T.contiguous().numpy().astype(np.float16),
        "biases": network.output.bias.detach().numpy(),
    }


def main(path: Path) -> None:
    torch.manual_seed(0)
    wishes = [Example(text, (label,)) for label, text in listed("themes")]
    with scratch_app() as app:
        taught = [one for place, one in enumerate(wishes) if place % HELD_OUT]
        stored = fit([*taught, *from_notes(app.models.catalogue), *without_a_theme()], pretrained_vectors(path))
    model = ThemeModel(stored)
    guesses = [(model.theme_of([normalised(one.text)]), one.labels[0]) for one in wishes[::HELD_OUT]]
    for least in (0, 0.3, 0.5, 0.7):
        right = [label in theme.term.values for theme, label in guesses if theme and theme.probability >= least]
        print(
            f"From {least}: {len(right) / len(guesses):.0%} get a theme, {np.mean(right):.0%} of them the one written"
        )
    MODEL_FILE.write_bytes(arrays.pack(stored))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
