"""What the timed runs share: their optimisers, their schedule and their saved weights."""

import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import Tensor

from anaphor.training.optimiser import adam, take_step

WARM_UP_STEPS = 60
REPORT_SECONDS = 30


class Stepper:
    """The rate falls to nothing as the time, which starts at the first step, runs out."""

    def __init__(
        self, weights: dict[str, Tensor], learning_rate: float, seconds: float, output: Path
    ) -> None:
        self.weights, self.learning_rate = weights, learning_rate
        self.seconds, self.output = seconds, output
        self.optimisers = optimisers(weights)
        self.losses: dict[str, Counter[str]] = defaultdict(Counter)  # by kind of step
        self.steps, self.began, self.reported, self.left = 0, 0.0, 0.0, 1.0

    def step(self) -> None:
        now = time.monotonic()
        self.began, self.reported = self.began or now, self.reported or now
        self.steps += 1
        self.left = max(0, 1 - (now - self.began) / self.seconds)
        for optimiser in self.optimisers:
            take_step(optimiser, self.learning_rate * min(self.steps / WARM_UP_STEPS, self.left))
        if not self.left or now - self.reported > REPORT_SECONDS:
            self.reported = now
            self.report(f"{now - self.began:.0f} s, step {self.steps}")
            unfinished = self.output.with_suffix(".part")
            save_file({name: value.half() for name, value in self.weights.items()}, unfinished)
            unfinished.replace(self.output)

    def report(self, place: str) -> None:
        for kind, losses in sorted(self.losses.items()):
            words = losses.pop("words")
            each = " ".join(f"{name} {1000 * losses[name] / words:.1f}" for name in sorted(losses))
            print(f"{place}, {kind}: {words} words; {each}", flush=True)
        self.losses.clear()


def optimisers(weights: dict[str, Tensor]) -> list[Any]:
    """AdamW, and on a GPU, where it is cheap, Muon (Jordan et al. 2024) for the layers."""
    matrices = {
        name: value
        for name, value in weights.items()
        if name.startswith("encoder.layers") and name.endswith("weight") and value.ndim == 2
        if value.is_cuda
    }
    others = adam({name: value for name, value in weights.items() if name not in matrices})
    if not matrices:
        return [others]
    settings = {"weight_decay": 0.01, "momentum": 0.9, "adjust_lr_fn": "match_rms_adamw"}
    return [others, torch.optim.Muon(list(matrices.values()), **settings)]
