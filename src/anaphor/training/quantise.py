"""The encoder in int8, as modules that exist to be exported, and the way back to floats."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from anaphor.neural.windows import Window
from anaphor.training.encoder import Encoder
from anaphor.training.network import Network

# Seven bits: without VNNI, ONNX Runtime's kernels can saturate on weights that use all eight.
_WEIGHT_LIMIT = 63
_EMBEDDING_LIMIT = 127
# A few channels of these layers' inputs run ten times as high as the rest, and would take all of
# the eight bits. Moving part of their size into the weights nearly halves the encoder's error.
_SMOOTHED = ("widen", "narrow")
_USUAL_QUANTILE, _MOVED = 0.7, 0.7


def _quantise_rows(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(1).clamp(min=1e-8) / limit
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    damping: Tensor | None

    def __init__(self, linear: nn.Linear, peaks: Tensor | None) -> None:
        super().__init__()
        weight: Tensor = linear.weight
        self.register_buffer("damping", None)
        if peaks is not None:
            usual = peaks.quantile(_USUAL_QUANTILE).clamp(min=1e-3)
            self.damping = (peaks / usual).clamp(min=1) ** -_MOVED
            weight = weight / self.damping
        weight, scale = _quantise_rows(weight, _WEIGHT_LIMIT)
        self.columns = nn.Buffer(weight.T.contiguous())
        self.scale = nn.Buffer(scale)
        self.bias = nn.Buffer(linear.bias.detach())

    def forward(self, states: Tensor) -> Tensor:
        if self.damping is not None:
            states = states * self.damping
        return symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (states, self.columns, self.scale, None, self.bias),
            dtype=states.dtype,
            shape=(states.shape[0], len(self.bias)),
            version=1,
        )


class Int8Embedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        rows, scale = _quantise_rows(embedding.weight, _EMBEDDING_LIMIT)
        self.rows = nn.Buffer(rows)
        self.scale = nn.Buffer(scale)

    def forward(self, indices: Tensor) -> Tensor:
        return (
            self.rows.index_select(0, indices).float()
            * self.scale.index_select(0, indices)[:, None]
        )


def quantised(network: Network, samples: Sequence[Window]) -> Network:
    network = deepcopy(network).eval()
    encoder = network.encoder
    peaks = _input_peaks(encoder, samples)
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Linear):
            encoder.set_submodule(name, Int8Linear(module, peaks.get(module)))
    for name in ("subwords", "positions"):
        encoder.set_submodule(name, Int8Embedding(getattr(encoder, name)))
    return network


@torch.no_grad()
def _input_peaks(encoder: Encoder, samples: Sequence[Window]) -> dict[nn.Module, Tensor]:
    """For each smoothed layer, the highest value seen in each channel of its input."""
    peaks: dict[nn.Module, Tensor] = {}

    def record(module: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].abs().amax(0)
        peaks[module] = torch.maximum(peaks.get(module, seen), seen)

    for name, module in encoder.named_modules():
        if name.endswith(_SMOOTHED):
            module.register_forward_pre_hook(record)
    for window in samples:
        encoder(torch.from_numpy(window.subwords), torch.from_numpy(window.marks))
    return peaks


def restored_weights(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The network's own parameters, from those of a quantised one."""
    weights = dict(stored)
    for name, value in stored.items():
        module, _, kind = name.rpartition(".")
        if kind in ("rows", "columns"):
            rows = value if kind == "rows" else value.T
            scales = stored[f"{module}.scale"][:, None] * stored.get(f"{module}.damping", 1)
            weights[f"{module}.weight"] = rows * scales
    return weights
