"""The training loop: seeded, checkpointed and resumable."""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch.optim import Optimizer
from tqdm import tqdm

from anaphor.errors import InputError
from anaphor.formats.gap import GapItem
from anaphor.network import Network
from anaphor.training import UNFINISHED_CHECKPOINT
from anaphor.training.batches import Batch, plan_epoch
from anaphor.training.examples import Example, corpus_example, gap_example
from anaphor.training.losses import WEIGHTS, Losses, example_losses, twin_losses
from anaphor.training.occupations import Twins
from anaphor.training.optimiser import adam, take_step
from anaphor.training.reading import read_examples
from anaphor.training.sources import Source
from anaphor.training.teacher import Lesson, Teacher

_WARM_UP_STEPS = 40
_CHECKPOINT_SECONDS = 180


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float  # the encoder's
    seed: int


class Trainer:
    def __init__(
        self,
        network: Network,
        tokenizer: Tokenizer,
        schedule: Schedule,
        label: Callable[[Example], None] | None = None,
        teacher: Teacher | None = None,
    ) -> None:
        """`label` fills in the analysis of each example that has none."""
        self._teacher = teacher
        self._network = network
        self._tokenizer = tokenizer
        self._schedule = schedule
        self._label = label
        self._parameters = {
            name: value for name, value in network.named_parameters() if value.requires_grad
        }

    def train(
        self,
        sources: Sequence[Source],
        gap: Sequence[GapItem],
        checkpoint: Path,
        recipe: dict[str, Any],
    ) -> None:
        """Go on from the checkpoint, if there is one. It must come from the same recipe."""
        seed = self._schedule.seed
        epochs = [
            self._plan(sources, gap, Random(f"{seed} epoch {epoch}"))
            for epoch in range(self._schedule.epochs)
        ]
        steps = [(epoch, batch) for epoch, batches in enumerate(epochs, 1) for batch in batches]
        optimiser = adam(self._parameters)
        done = self._load(checkpoint, recipe, optimiser) if checkpoint.exists() else 0
        saved_at = time.monotonic()
        totals: Counter[str] = Counter()
        with tqdm(total=len(steps), initial=done, unit="step", smoothing=0.02, disable=None) as bar:
            for step, (epoch, batch) in enumerate(steps[done:], done + 1):
                pace = min(step / min(_WARM_UP_STEPS, len(steps) / 10), 1 - (step - 1) / len(steps))
                if found := self.find_gradients(batch, Random(f"{seed} step {step}")):
                    take_step(optimiser, self._schedule.learning_rate * pace)
                    totals.update(found)
                bar.update()
                ends_epoch = batch is epochs[epoch - 1][-1]
                if ends_epoch or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                    self._save(checkpoint, recipe, optimiser, step)
                    saved_at = time.monotonic()
                    words = totals.pop("words", 0)
                    losses = ", ".join(
                        f"{name} {1000 * totals[name] / words:.1f}" for name in sorted(totals)
                    )
                    bar.write(
                        f"epoch {epoch}/{len(epochs)}, step {step}/{len(steps)}; "
                        f"losses per 1,000 words: {losses}"
                    )
                    totals.clear()
        self._network.eval()

    def _plan(
        self, sources: Sequence[Source], gap: Sequence[GapItem], random: Random
    ) -> list[Batch | Lesson]:
        steps: list[Batch | Lesson] = [*plan_epoch(sources, gap, random)]
        if self._teacher is not None:
            steps += self._teacher.plan_epoch(random)
            random.shuffle(steps)
        return steps

    def find_gradients(self, batch: Batch | Lesson, random: Random) -> Counter[str]:
        """Give the words read and the losses, or nothing if the batch is empty."""
        self._network.zero_grad()
        torch.manual_seed(random.getrandbits(63))
        # A teacher's labels are too many to be learned by heart, and dropout only slows them.
        self._network.train(isinstance(batch, Batch))
        if isinstance(batch, Batch):
            words, losses = self._corpus_losses(batch, random)
            losses = chain(losses, self._twin_losses(batch.twins, random))
        else:
            words, losses = batch.losses(self._network, self._tokenizer, random)
        if not words:
            return Counter()
        totals = Counter(words=words)
        total = torch.zeros(())
        for name, loss in losses:
            total = total + WEIGHTS[name] * loss
            totals.update({name: loss.item()})
        total.backward()
        torch.nn.utils.clip_grad_norm_(self._parameters.values(), 0.1 * words, foreach=True)
        return totals

    def _corpus_losses(self, batch: Batch, random: Random) -> tuple[int, Losses]:
        examples = [corpus_example(batch.source, *tokens, random) for tokens in batch.ranges]
        scheme = self._network.shape.schemes[0]
        examples += [gap_example(item, scheme, random) for item in batch.gap_items]
        examples = [example for example in examples if len(example.words)]
        if not examples:
            return 0, iter(())
        for example in examples:
            if self._label is not None and example.tree is None:
                self._label(example)
        read = read_examples(self._network, self._tokenizer, examples, random)
        return sum(len(example.words) for example in examples), (
            loss
            for example, windows in zip(examples, read, strict=True)
            for loss in example_losses(self._network, example, windows)
        )

    def _twin_losses(self, pairs: Sequence[Twins], random: Random) -> Losses:
        if not pairs:
            return
        self._network.eval()  # dropout would make twins differ
        scheme, examples = self._network.shape.schemes[0], []
        for twins in pairs:
            typing = random.random()
            examples += [gap_example(item, scheme, Random(typing)) for item in twins]
        read = read_examples(self._network, self._tokenizer, examples, random)
        for first in range(0, len(examples), 2):
            both = slice(first, first + 2)
            yield from twin_losses(self._network, examples[both], read[both])

    def _save(
        self, checkpoint: Path, recipe: dict[str, Any], optimiser: Optimizer, step: int
    ) -> None:
        tensors = {name: value.detach() for name, value in self._parameters.items()}
        for name, value in self._parameters.items():
            tensors |= {f"{name}/{key}": item for key, item in optimiser.state[value].items()}
        unfinished = checkpoint.with_name(UNFINISHED_CHECKPOINT)
        save_file(tensors, unfinished, {"step": str(step), "recipe": json.dumps(recipe)})
        unfinished.replace(checkpoint)

    def _load(self, checkpoint: Path, recipe: dict[str, Any], optimiser: Optimizer) -> int:
        with safe_open(checkpoint, "pt") as file:
            notes = file.metadata()
        if notes["recipe"] != json.dumps(recipe):
            raise InputError(
                f"{checkpoint} comes from a run with other data or options: "
                "repeat that command to resume it, or delete the file to start again"
            )
        tensors = load_file(checkpoint)
        self._network.load_state_dict({key: tensors[key] for key in self._parameters}, strict=False)
        for key, item in tensors.items():
            name, _, part = key.partition("/")
            if part:
                optimiser.state[self._parameters[name]][part] = item.clone()
        return int(notes["step"])
