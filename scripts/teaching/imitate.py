"""Teach an encoder to give its teacher's word vectors, on as much text as a GPU can read.

python scripts/teaching/imitate.py CORPORA MODEL OUTPUT --seconds N --teacher MODEL --unlabelled ...

train.py's lessons wait for the pair features, which NumPy works out. These leave them out, and so
cover many times more words. OUTPUT has the teacher's heads, and is for train.py to go on from.
With --layers, the encoder first loses the layers that it misses least.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from math import inf
from pathlib import Path
from random import Random

os.environ["TOKENIZERS_PARALLELISM"] = "false"
sys.path.append(str(Path(__file__).parents[1]))

import numpy as np
import torch
from finish_model import keep_layers, load_start
from packing import Packed, pack
from stepping import Stepper
from texts import Texts, draw_texts, read_shares
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader
from train_classic import read_downloaded

from anaphor.analysis import TAGS
from anaphor.arrays import Ints
from anaphor.network import Network
from anaphor.network.adapters import merge_adapters
from anaphor.network.heads import IMPOSSIBLE
from anaphor.network.precision import best_device, fast_products
from anaphor.resolver import available_cores
from anaphor.training.examples import LOWER_CASE
from anaphor.training.start import Start, taught_by
from anaphor.training.teacher import divergence
from anaphor.words import find_words

WINDOWS = (160, 300)
# How much a word's errors count, by its tag. These words are also the ones that are linked.
NOMINALS = {"PRP": 1, "PRP$": 1, "NNP": 0.4, "NNPS": 0.4, "NN": 0.2, "NNS": 0.2}
CANDIDATES, TEMPERATURE = 24, 2
WEIGHTS = {"vectors": 0.01, "links": 8}
# The teacher takes most of a step's time, so most steps repeat what it has read.
NEW_STEPS, KEPT_WORDS = 0.3, 45_000_000  # 35 GB
SAMPLE_STEPS = 4  # on which layers are judged


@dataclass(frozen=True)
class Reading:
    packed: Packed  # for the student
    vectors: Tensor  # the teacher's
    nominals: Tensor  # words
    weights: Tensor  # [nominal]
    earlier: Tensor  # [nominal]: how many stand before it in its text


def prepare(
    sources: list[Texts], student: Start, teacher: Start, size: int, number: int
) -> tuple[Packed, Packed, Ints]:
    """The student's and the teacher's inputs, and which text each word is in."""
    random = Random(number)
    texts = [words for words in map(find_words, draw_texts(sources, size, random)) if len(words)]
    typed = [
        replace(words, forms=[form.lower() for form in words.forms])
        if random.random() < LOWER_CASE
        else words
        for words in texts
    ]
    return (
        pack(typed, student.tokenizer, random.randint(*WINDOWS)),
        pack(texts, teacher.tokenizer),
        np.repeat(np.arange(len(texts)), list(map(len, texts))),
    )


@torch.no_grad()
def read(teacher: Network, ours: Packed, theirs: Packed, text_of_word: Ints) -> Reading:
    vectors = theirs.read(teacher.encoder)
    by_tag = vectors.new_tensor([NOMINALS.get(tag, 0) for tag in TAGS])
    weights = by_tag[teacher.words.tag(vectors).argmax(1)]
    nominals = weights.nonzero()[:, 0]
    text = torch.from_numpy(text_of_word).to(vectors.device)[nominals]
    earlier = torch.arange(len(text), device=text.device) - torch.searchsorted(text, text)
    return Reading(ours, vectors.half(), nominals, weights[nominals], earlier)


def link_scores(heads: Network, words: Tensor, reading: Reading) -> Tensor:
    """[nominal, place]: no antecedent, then the nominals before it, each as a one-word mention."""
    back = torch.arange(1, CANDIDATES + 1, device=words.device)
    rows = (torch.arange(len(reading.nominals), device=words.device)[:, None] - back).clamp(min=0)
    with fast_products(words.device.type):
        spans = words.index_select(0, reading.nominals).repeat(1, 4)
        mentions = heads.mentions.norm(heads.mentions.project(spans))
        blank = partial(rows.new_zeros, *rows.shape)
        coarse = heads.coarse(mentions, mentions, rows, blank(len(heads.shape.coarse_features)))
        fine = heads.fine(mentions, mentions, rows, blank(len(heads.shape.fine_features)))
    scores = (coarse + fine.float().mean(2)).masked_fill(
        back > reading.earlier[:, None], IMPOSSIBLE
    )
    return functional.pad(scores, (1, 0)) / TEMPERATURE


def find_losses(student: Network, teacher: Network, reading: Reading) -> dict[str, Tensor]:
    ours, theirs = reading.packed.read(student.encoder), reading.vectors.float()
    errors = (ours - theirs).square().sum(1)
    scores = (link_scores(teacher, words, reading) for words in (ours, theirs))
    return {
        "vectors": errors.sum() + 3 * errors.index_select(0, reading.nominals) @ reading.weights,
        "links": divergence(*scores, reading.weights),
    }


def total(losses: dict[str, Tensor]) -> Tensor:
    return torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum()


@torch.no_grad()
def drop_a_layer(student: Network, teacher: Network, sample: list[Reading]) -> None:
    layers = student.encoder.layers
    choices = list(combinations(range(len(layers)), len(layers) - 1))

    def loss_with(numbers: Sequence[int]) -> float:
        keep_layers(student, numbers)
        loss = sum(total(find_losses(student, teacher, reading)) for reading in sample)
        student.encoder.layers = layers
        return float(loss)

    keep_layers(student, best := min(choices, key=loss_with))
    print(f"kept layers {best}", flush=True)


def main(args: argparse.Namespace) -> None:
    splits, sources = read_downloaded(args.corpora), read_shares(args.unlabelled)
    tutor = load_start(args.teacher, splits)
    pupil = taught_by(load_start(args.model, splits), tutor)
    draw = partial(prepare, sources, pupil, tutor, args.words_per_step)
    draws = range(args.seed * 10**6, (args.seed + 1) * 10**6)
    inputs = iter(DataLoader(draws, None, num_workers=args.workers, collate_fn=draw))
    teacher, student = (one.network.eval().to(best_device()) for one in (tutor, pupil))
    merge_adapters(teacher.requires_grad_(False).encoder)
    kept = [read(teacher, *next(inputs)) for _ in range(SAMPLE_STEPS)]
    while len(student.encoder.layers) > (args.layers or inf):
        drop_a_layer(student, teacher, kept)
    student.encoder.requires_grad_()
    stepper = Stepper(
        dict(student.named_parameters()), args.learning_rate, args.seconds, args.output
    )
    random = Random(args.seed)
    while stepper.left:
        if new := len(kept) < 100 or random.random() < NEW_STEPS:
            kept.append(read(teacher, *next(inputs)))
            if len(kept) * args.words_per_step > KEPT_WORDS:
                del kept[0]
        reading = kept[-1] if new else random.choice(kept)
        losses = find_losses(student, teacher, reading)
        student.zero_grad()
        total(losses).backward()
        torch.nn.utils.clip_grad_norm_(student.parameters(), 1, foreach=True)
        totals = stepper.losses["new" if new else "repeated"]
        totals.update({name: loss.detach() for name, loss in losses.items()})
        totals.update(words=reading.packed.words)
        stepper.step()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora")
    parser.add_argument("model")
    parser.add_argument("output", type=Path)
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--teacher", required=True)
    parser.add_argument("--unlabelled", nargs="+", required=True, metavar="FILE=SHARE")
    parser.add_argument("--learning-rate", type=float, default=6e-4)
    parser.add_argument("--words-per-step", type=int, default=24_000)
    parser.add_argument("--layers", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=available_cores() - 1)
    torch.set_num_threads(1)
    main(parser.parse_args())
