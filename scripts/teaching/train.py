"""Train for a set time, with a process for each core, and the encoder on a GPU if there is one.

python scripts/teaching/train.py CORPORA MODEL OUTPUT --seconds N [--teacher MODEL --unlabelled ...]

A step's heads and features use one core, and would leave the others and a GPU idle. Gradients are
summed as they come, so no two runs are the same. OUTPUT gets the weights, which finish_model.py
makes a model of. A MODEL may be NAME+WEIGHTS.
"""

import argparse
import mmap
import os
import sys
import time
from collections.abc import Iterator
from itertools import count, groupby
from pathlib import Path
from random import Random

# A process cannot fork once it has started CUDA.
os.environ |= {"PYTORCH_NVML_BASED_CUDA_CHECK": "1", "TOKENIZERS_PARALLELISM": "false"}
sys.path.append(str(Path(__file__).parents[1]))

import torch
from finish_model import load_start
from packing import pack
from passages import Quiz, draw_quiz, read_passages
from stepping import Stepper
from texts import Texts, draw_texts, read_shares
from torch import Tensor
from train_classic import read_downloaded

from anaphor.formats.gap import read_gap
from anaphor.network.adapters import merge_adapters
from anaphor.network.encoder import Dropout
from anaphor.network.precision import best_device
from anaphor.resolver import available_cores
from anaphor.training.batches import Batch, plan_epoch
from anaphor.training.loop import Schedule, Trainer
from anaphor.training.sources import join_corpora
from anaphor.training.start import Start, taught_by
from anaphor.training.teacher import Lesson, Passage
from anaphor.training.things import draw_thing_item
from anaphor.words import find_words

TWINS_PER_STEP, THINGS_PER_STEP = 6, 20
LESSON_WORDS = 1500
GPU_MEMORY = 0.78  # what the workers may hold between them
CONTEXT = torch.multiprocessing.get_context("fork")


def shared_row(length: int) -> Tensor:
    """Zeros that forked processes share. PyTorch's own need room in /dev/shm."""
    return torch.frombuffer(mmap.mmap(-1, 4 * length), dtype=torch.float32)


class Run:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        splits = read_downloaded(args.corpora)
        self.sources = join_corpora({scheme: split.train for scheme, split in splits.items()})
        self.gap = read_gap(Path(args.corpora, "gap/gap-development.tsv"))
        self.passages = read_passages(held_out=False)
        self.start = load_start(args.model, splits)
        self.teacher = load_start(args.teacher, splits) if args.teacher else None
        self.unlabelled = read_shares(args.unlabelled)
        encoder = self.start.network.encoder
        if self.teacher is not None:
            self.start = taught_by(self.start, self.teacher)
            merge_adapters(self.teacher.network.eval().requires_grad_(False).encoder)
        for layer in encoder.layers[encoder.fixed_layers :]:
            layer.dropout = Dropout()  # over this many epochs, adapters need it too
        if args.fixed_layers:
            below = encoder.positions, encoder.marks, encoder.norm
            for part in (*below, encoder.layers[: args.fixed_layers]):
                part.requires_grad_(False)
        named = self.start.network.named_parameters()
        self.trained = {name: value for name, value in named if value.requires_grad}
        self.lock, self.found = CONTEXT.Lock(), CONTEXT.RawValue("i", 0)
        self.losses = CONTEXT.SimpleQueue()
        # Every trained number, and the sum of the gradients found since the last step.
        row = torch.cat([value.detach().flatten() for value in self.trained.values()])
        self.weights, self.gradients = shared_row(len(row)).copy_(row), shared_row(len(row))

    def parts(self, row: Tensor) -> dict[str, Tensor]:
        pieces = row.split([value.numel() for value in self.trained.values()])
        pairs = zip(self.trained.items(), pieces, strict=True)
        return {name: piece.view_as(value) for (name, value), piece in pairs}

    def work(self, number: int) -> None:
        network, device = self.start.network, best_device()
        if device == "cuda":
            torch.cuda.set_per_process_memory_fraction(GPU_MEMORY / self.args.workers)
        for one in filter(None, (self.start, self.teacher)):
            one.network.encoder.to(device)
        trainer = Trainer(network, self.start.tokenizer, Schedule(0, 0, 0))
        own = list(self.trained.values())
        found = torch.empty(len(self.weights), pin_memory=device == "cuda")
        # The encoder's numbers come first. One copy for them all spares the GPU many short waits.
        groups = [list(group) for _, group in groupby(own, lambda value: value.device)]
        sizes = [[value.numel() for value in group] for group in groups]
        bounds = list(map(sum, sizes))
        random, batches = Random(f"{self.args.seed} worker {number}"), self.batches(number)
        while True:
            for group, size, row in zip(groups, sizes, self.weights.split(bounds), strict=True):
                flat = [value.data.view(-1) for value in group]
                torch._foreach_copy_(flat, row.to(group[0].device).split(size))
            step = self.draw_step(batches, random)
            try:
                losses = trainer.find_gradients(step, random)
            except torch.OutOfMemoryError:
                print("a step did not fit in its share of the GPU", flush=True)
                continue
            for group, row in zip(groups, found.split(bounds), strict=True):
                gradients = (torch.zeros_like(v) if v.grad is None else v.grad for v in group)
                row.copy_(torch.cat([gradient.flatten() for gradient in gradients]))
            if not (losses and found.sum().isfinite()):
                continue
            with self.lock:
                self.gradients += found
                self.found.value += 1
            self.losses.put((type(step).__name__, losses))

    def draw_step(self, batches: Iterator[Batch], random: Random) -> Batch | Lesson | Quiz:
        if random.random() < self.args.passages:
            return draw_quiz(self.passages, random)
        if random.random() < self.args.things:
            items = [draw_thing_item(random) for _ in range(THINGS_PER_STEP)]
            return Batch(self.sources[0], [], items)
        if self.teacher is not None and random.random() >= self.args.labelled:
            return draw_lesson(self.unlabelled, self.teacher, random)
        return next(batches)

    def batches(self, number: int) -> Iterator[Batch]:
        for epoch in count():
            planned = plan_epoch(self.sources, self.gap, Random(f"{self.args.seed} epoch {epoch}"))
            for batch in planned[number :: self.args.workers]:
                batch.twins = batch.twins[:TWINS_PER_STEP]
                yield batch

    def lead(self) -> None:
        args = self.args
        workers = [
            CONTEXT.Process(target=self.work, args=(n,), daemon=True) for n in range(args.workers)
        ]
        for worker in workers:
            worker.start()
        row = self.weights.to(best_device(), copy=True)
        summed = torch.zeros_like(row)
        weights = self.parts(row)
        for name, gradient in self.parts(summed).items():
            weights[name].grad = gradient
        stepper = Stepper(weights, args.learning_rate, args.seconds, args.output)
        while stepper.left:
            while self.found.value < args.batches_per_step or not self.losses.empty():
                if not any(worker.is_alive() for worker in workers):
                    sys.exit("every worker has failed")
                if self.losses.empty():
                    time.sleep(0.002)
                else:
                    kind, losses = self.losses.get()
                    stepper.losses[kind].update(losses)
            with self.lock:
                summed.copy_(self.gradients)
                self.gradients.zero_()
                self.found.value = 0
            stepper.step()
            self.weights.copy_(row)


@torch.no_grad()
def draw_lesson(sources: list[Texts], teacher: Start, random: Random) -> Lesson:
    drawn = {text: find_words(text) for text in draw_texts(sources, LESSON_WORDS, random)}
    texts = {text: words for text, words in drawn.items() if len(words)}
    vectors = pack(list(texts.values()), teacher.tokenizer).read(teacher.network.encoder).cpu()
    parts = zip(texts, vectors.split(list(map(len, texts.values()))), strict=True)
    return Lesson(teacher.network, [Passage(text, len(part), part) for text, part in parts])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora")
    parser.add_argument("model")
    parser.add_argument("output", type=Path)
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--teacher")
    parser.add_argument("--unlabelled", nargs="+", default=[], metavar="FILE=SHARE")
    parser.add_argument("--labelled", type=float, default=0.15, help="its share of taught steps")
    parser.add_argument("--things", type=float, default=0, help="the share of steps on things.txt")
    parser.add_argument("--passages", type=float, default=0, help="the share on passages/")
    parser.add_argument("--fixed-layers", type=int, default=0, help="the lowest, to save time")
    parser.add_argument("--learning-rate", type=float, default=3e-4)
    parser.add_argument("--batches-per-step", type=int, default=8)
    parser.add_argument("--workers", type=int, default=available_cores())
    parser.add_argument("--seed", type=int, default=0)
    torch.set_num_threads(1)
    Run(parser.parse_args()).lead()
