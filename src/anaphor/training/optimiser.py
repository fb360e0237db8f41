"""AdamW, at one rate for what was pretrained and a higher one for what is new."""

from collections.abc import Mapping

import torch
from torch import Tensor

_HEAD_RATE_FACTOR = 5


def adam(parameters: Mapping[str, Tensor]) -> torch.optim.AdamW:
    groups: dict[float, list[Tensor]] = {1: [], _HEAD_RATE_FACTOR: []}
    for name, value in parameters.items():
        # The marks are new, like the heads, and learn at their rate.
        pretrained = name.startswith("encoder.") and not name.startswith("encoder.marks")
        groups[1 if pretrained else _HEAD_RATE_FACTOR].append(value)
    return torch.optim.AdamW(
        [{"params": values, "factor": factor} for factor, values in groups.items()],
        betas=(0.9, 0.99),
        fused=True,
    )


def take_step(optimiser: torch.optim.Optimizer, learning_rate: float) -> None:
    for group in optimiser.param_groups:
        group["lr"] = learning_rate * group.get("factor", 1)
    optimiser.step()
