"""The encoder in int8, as modules that exist to be exported, and the way back to floats."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from anaphor.network import Network
from anaphor.neural.windows import Window

# Seven bits: without VNNI, ONNX Runtime's kernels can saturate on weights that use all eight.
_WEIGHT_LIMIT = 63
_EMBEDDING_LIMIT = 127
# A few channels of these layers' inputs run ten times as high as the rest, and would take all of
# the eight bits. Moving part of their size into the weights nearly halves the encoder's error.
_SMOOTHED = ("widen", "narrow")
_USUAL_QUANTILE, _MOVED = 0.7, 0.7
_RIDGE = 0.01


def _quantise_rows(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(1).clamp(min=1e-8) / limit
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


def _round_for_inputs(weight: Tensor, moments: Tensor) -> tuple[Tensor, Tensor]:
    """Round a column at a time, and let the later ones make up for its error (GPTQ).

    `moments` are the summed products of the inputs' channels.
    """
    scale = _quantise_rows(weight, _WEIGHT_LIMIT)[1]
    left = (weight.detach() / scale[:, None]).T.contiguous()
    ridge = _RIDGE * moments.diag().mean().clamp(min=1e-8) * torch.eye(len(moments))
    spread = torch.linalg.cholesky(torch.linalg.inv((moments + ridge).double()), upper=True)
    spread = (spread / spread.diag()[:, None]).float()
    errors = torch.zeros_like(left)
    for column, values in enumerate(left):
        wanted = values - spread[:column, column] @ errors[:column]
        values.copy_(wanted.round().clamp(-_WEIGHT_LIMIT, _WEIGHT_LIMIT))
        errors[column] = wanted - values
    return left.T.to(torch.int8), scale


class _Inputs:
    """What a linear layer was given on the sample texts."""

    def __init__(self, linear: nn.Linear) -> None:
        self.peaks = torch.zeros(linear.in_features)
        self.moments = torch.zeros(linear.in_features, linear.in_features)
        linear.register_forward_pre_hook(self._record)

    def _record(self, module: nn.Module, inputs: tuple[Tensor]) -> None:
        self.peaks = torch.maximum(self.peaks, inputs[0].abs().amax(0))
        self.moments += inputs[0].T @ inputs[0]


class Int8Linear(nn.Module):
    damping: Tensor | None

    def __init__(self, linear: nn.Linear, inputs: _Inputs, smoothed: bool) -> None:
        super().__init__()
        weight: Tensor = linear.weight
        self.register_buffer("damping", None)
        peaks, moments = inputs.peaks, inputs.moments
        if smoothed:
            usual = peaks.quantile(_USUAL_QUANTILE).clamp(min=1e-3)
            self.damping = (peaks / usual).clamp(min=1) ** -_MOVED
            weight = weight / self.damping
            moments = moments * self.damping * self.damping[:, None]
        weight, scale = _round_for_inputs(weight, moments)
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


@torch.no_grad()
def quantised(network: Network, samples: Sequence[Window]) -> Network:
    network = deepcopy(network).eval()
    encoder = network.encoder
    linear = {name: one for name, one in encoder.named_modules() if isinstance(one, nn.Linear)}
    inputs = {name: _Inputs(module) for name, module in linear.items()}
    for window in samples:
        encoder(torch.from_numpy(window.subwords), torch.from_numpy(window.marks))
    for name, module in linear.items():
        encoder.set_submodule(name, Int8Linear(module, inputs[name], name.endswith(_SMOOTHED)))
    for name in ("subwords", "positions"):
        encoder.set_submodule(name, Int8Embedding(getattr(encoder, name)))
    return network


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
