"""Train the stance tagger: `python -m scripts.stance_tagger WORDS.npz`, after `scripts.pretrained_words`.

Needs `pip install torch`, which the bot does not. One line in twenty is held out, and scored after each epoch.
"""

import gc
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from data.formats import arrays
from ml.nlu.stance.features import Step, passage_of
from ml.nlu.stance.tagger import LAYERS, MODEL_FILE, Stance
from ml.nlu.vocabulary import word_rows
from scripts.pretrained_words import coarse, pretrained_vectors
from scripts.stance_examples import Examples, Line, lines, lines_without_films
from services.registry import ModelRegistry

WIDTH, STATE = 64, 88  # of a step's vector, and of the state in each direction
STEP = 0.3
EPOCHS, COPIES, BATCH, RATE, DECAY, DROPOUT = 18, 9, 96, 5e-3, 0.08, 0.2
HIDDEN_WORDS, HIDDEN_ROLES, HIDDEN_OWN = 0.04, 0.12, 0.4  # in training, so that each alone is of use
HELD_OUT = 20
MOST_TRAITS = 14
NO_LABEL = -100
GROUPS = [[Stance.HATED, Stance.DISLIKED], [Stance.MIXED], [Stance.LIKED, Stance.LOVED], list(Stance)[Stance.SEEN :]]
IN_GROUP = torch.tensor([[stance in group for group in GROUPS] for stance in Stance], dtype=torch.float32)


class Encoded(NamedTuple):
    words: torch.Tensor
    traits: torch.Tensor  # 0 pads
    labels: torch.Tensor


class Tagged(NamedTuple):
    steps: list[Step]
    labels: list[int]


def tagged_copies(written: list[Line], seed: int) -> list[Tagged]:
    models, copies = ModelRegistry(None, {}), []
    for message, stances in Examples(models.catalogue.films, models.titles, seed).copies(written):
        steps, titles = passage_of(message, message.segments)
        labels = {place: int(stance) for (_, place), stance in zip(titles, stances, strict=True)}
        copies.append(Tagged(steps, [labels.get(place, NO_LABEL) for place in range(len(steps))]))
    return copies


class Encoder:
    def __init__(self) -> None:
        self.traits = {"": 0}

    def __call__(self, tagged: Tagged) -> Encoded:
        traits = np.zeros((len(tagged.steps), MOST_TRAITS), np.int64)
        for row, (_, *named) in zip(traits, tagged.steps, strict=True):
            row[: len(named)] = [self.traits.setdefault(trait, len(self.traits)) for trait in named]
        words = np.array([word_rows()[step[0]] for step in tagged.steps])
        return Encoded(*map(torch.from_numpy, (words, traits, np.array(tagged.labels))))


class Network(nn.Module):
    """A word's vector is a projection of its pretrained one, which unseen words have too, plus one of its own."""

    def __init__(self, pretrained: torch.Tensor, traits: int) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.projection = nn.Sequential(
            nn.Linear(pretrained.shape[1], 4 * WIDTH), nn.GELU(), nn.Linear(4 * WIDTH, WIDTH)
        )
        self.own = nn.Embedding(len(pretrained), WIDTH, _weight=torch.zeros(len(pretrained), WIDTH))
        self.traits = nn.Embedding(traits, WIDTH, padding_idx=0, _weight=torch.zeros(traits, WIDTH))
        widths = [WIDTH, *[2 * STATE] * (LAYERS - 1)]
        self.layers = nn.ModuleList(nn.ModuleList(nn.GRU(width, STATE) for _ in "fb") for width in widths)
        self.output = nn.Linear(2 * STATE, len(Stance))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, words: torch.Tensor, traits: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        own = self.own(words)
        if self.training:
            is_title = traits[..., 2] > 0
            words = words.masked_fill((torch.rand(words.shape) < HIDDEN_WORDS) & (words > 0), 1)
            own = self.own(words) * (torch.rand(words.shape) > HIDDEN_OWN)[..., None]
            traits = traits * ((torch.rand(words.shape) > HIDDEN_ROLES) | is_title)[..., None]
        states = self.projection(self.dropout(self.pretrained[words])) + own + self.traits(traits).sum(2)
        places = torch.arange(len(words))[:, None]
        backwards = torch.where(places < lengths, lengths - 1 - places, places), torch.arange(len(lengths))
        for forward, backward in self.layers:
            states = self.dropout(states)
            states = torch.cat([forward(states)[0], backward(states[backwards])[0][backwards]], 2)
        return self.output(self.dropout(states))


def batches(encoded: list[Encoded], rng: random.Random) -> list[tuple[torch.Tensor, ...]]:
    """Of like lengths, to waste little on padding."""
    ordered = sorted(encoded, key=lambda one: len(one.words) + rng.uniform(0, 4))
    groups = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    rng.shuffle(groups)
    return [
        (
            pad_sequence([one.words for one in group]),
            pad_sequence([one.traits for one in group]),
            torch.tensor([len(one.words) for one in group]),
            pad_sequence([one.labels for one in group], padding_value=NO_LABEL),
        )
        for group in groups
    ]


def loss_of(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Taking "liked" for "loved" costs less than taking it for "disliked"."""
    scores, labels = scores[labels != NO_LABEL], labels[labels != NO_LABEL]
    grouped = (scores.softmax(1) @ IN_GROUP).clamp_min(1e-8).log()
    return nn.functional.cross_entropy(scores, labels) / 2 + nn.functional.nll_loss(grouped, IN_GROUP[labels].argmax(1))


@torch.inference_mode()
def accuracy(network: Network, encoded: list[Encoded]) -> float:
    """Of liked, mixed, disliked and no verdict."""
    network.eval()
    right = []
    for *inputs, labels in batches(encoded, random.Random(0)):
        guesses = (network(*inputs)[labels != NO_LABEL].softmax(1) @ IN_GROUP).argmax(1)
        right += (guesses == IN_GROUP[labels[labels != NO_LABEL]].argmax(1)).tolist()
    return float(np.mean(right))


def fit(network: Network, copies: list[list[Encoded]], held_out: list[Encoded]) -> None:
    rng, optimiser = random.Random(0), torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    epochs = [copies[epoch % len(copies)] for epoch in range(EPOCHS)]
    steps = sum(-(-len(epoch) // BATCH) for epoch in epochs)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.1)
    for number, epoch in enumerate(epochs, 1):
        network.train()
        for *inputs, labels in batches(epoch, rng):
            optimiser.zero_grad()
            loss_of(network(*inputs), labels).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
        print(f"Epoch {number}: {accuracy(network, held_out):.1%} of held-out titles", flush=True)


@torch.inference_mode()
def stored_form(network: Network, encoder: Encoder) -> arrays.Arrays:
    words = network.projection(network.pretrained) + network.own.weight
    vectors = coarse(torch.cat([words, network.traits.weight[1:]]), STEP)
    weights = {"output.weights": network.output.weight.T, "output.biases": network.output.bias}
    for layer, directions in enumerate(network.layers):
        weights[f"{layer}.weights"] = torch.stack([one.weight_ih_l0.T for one in directions])
        weights[f"{layer}.biases"] = torch.stack([one.bias_ih_l0[None] for one in directions])
        weights[f"{layer}.recurrent"] = torch.stack([one.weight_hh_l0.T for one in directions])
        weights[f"{layer}.recurrent_biases"] = torch.stack([one.bias_hh_l0[None] for one in directions])
    halved = {
        name: ((values * 256).round() / 256).contiguous().numpy().astype(np.float16) for name, values in weights.items()
    }
    return {"traits": arrays.from_lines(list(encoder.traits)[1:]), **vectors, **halved}


def main(path: Path) -> None:
    torch.manual_seed(0)
    gc.disable()  # millions of small tuples, none in a cycle
    written, without_films = lines(), lines_without_films()
    taught = [line for number, line in enumerate(written) if number % HELD_OUT]
    sets = [written[::HELD_OUT], *(taught + without_films[copy % 2 :: 2] for copy in range(COPIES))]
    encoder = Encoder()
    with ProcessPoolExecutor() as pool:
        tagged = pool.map(tagged_copies, sets, count())
        held_out, *copies = (list(map(encoder, copy)) for copy in tagged)
    network = Network(pretrained_vectors(path), len(encoder.traits))
    fit(network, copies, held_out)
    MODEL_FILE.write_bytes(arrays.pack(stored_form(network, encoder)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
