"""AdamW, which can step the encoder's matrices along the principal axes of their gradients.

Adam gives each coordinate its own step size, which helps most where the coordinates are
uncorrelated. This is SOAP (Vyas et al. 2024) with axes that are found once: a trained network's
gradients change slowly, and finding the axes costs as much as ten steps.
"""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor, nn

from anaphor.network.precision import FAST_BFLOAT16

_HEAD_RATE_FACTOR = 5
_PRODUCTS = torch.bfloat16 if FAST_BFLOAT16 else torch.float32
Axes = Mapping[str, tuple[Tensor, Tensor]]  # of a matrix's rows and columns, by its name


def principal_axes(gradients: Iterable[Mapping[str, Tensor]]) -> Axes:
    """The axes of the encoder layers' own matrices, from the gradients of some steps."""
    moments: dict[str, list[Tensor]] = {}
    for step in gradients:
        for name, gradient in step.items():
            if name.startswith("encoder.layers") and name.endswith("weight") and gradient.ndim == 2:
                if name not in moments:
                    moments[name] = [torch.zeros(size, size) for size in gradient.shape]
                matrix = gradient.to(_PRODUCTS)
                moments[name][0] += matrix @ matrix.T
                moments[name][1] += matrix.T @ matrix

    def axes(moment: Tensor) -> Tensor:
        return torch.linalg.eigh(moment).eigenvectors.to(_PRODUCTS).contiguous()

    return {name: (axes(rows), axes(columns)) for name, (rows, columns) in moments.items()}


class Optimiser:
    def __init__(self, parameters: Mapping[str, nn.Parameter], axes: Axes) -> None:
        self._parameters = parameters
        self._axes = axes
        # For a matrix with axes, Adam moves a stand-in that holds one step in those axes.
        self._moved = {
            name: torch.zeros_like(value) if name in axes else value
            for name, value in parameters.items()
        }
        # The marks are new, like the heads, and learn at their rate.
        groups: dict[float, list[Tensor]] = {1: [], _HEAD_RATE_FACTOR: []}
        for name, value in self._moved.items():
            pretrained = name.startswith("encoder.") and not name.startswith("encoder.marks")
            groups[1 if pretrained else _HEAD_RATE_FACTOR].append(value)
        self._adam = torch.optim.AdamW(
            [{"params": values, "factor": factor} for factor, values in groups.items()],
            betas=(0.9, 0.99),
            fused=True,
        )

    @torch.no_grad()
    def step(self, learning_rate: float) -> None:
        for name, (rows, columns) in self._axes.items():
            gradient = self._parameters[name].grad
            assert gradient is not None
            self._moved[name].grad = (rows.T @ gradient.to(_PRODUCTS) @ columns).float()
        for group in self._adam.param_groups:
            group["lr"] = learning_rate * group["factor"]
        self._adam.step()
        for name, (rows, columns) in self._axes.items():
            self._parameters[name].add_(rows @ self._moved[name].to(_PRODUCTS) @ columns.T)
            self._moved[name].zero_()

    def state(self, name: str) -> dict[str, Tensor]:
        """What Adam remembers of a parameter. A checkpoint reads it, and writes into it."""
        return self._adam.state[self._moved[name]]
