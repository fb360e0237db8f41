"""The encoder in int8, as modules that exist to be exported, and the way back to floats."""

from collections.abc import Mapping
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from anaphor.training.network import Network

# Seven bits: without VNNI, ONNX Runtime's kernels can saturate on weights that use all eight.
_WEIGHT_LIMIT = 63
_EMBEDDING_LIMIT = 127


def _quantise_rows(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scale = weight.detach().abs().amax(1).clamp(min=1e-8) / limit
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weight, scale = _quantise_rows(linear.weight, _WEIGHT_LIMIT)
        self.columns = nn.Buffer(weight.T.contiguous())
        self.scale = nn.Buffer(scale)
        self.bias = nn.Buffer(linear.bias.detach())

    def forward(self, states: Tensor) -> Tensor:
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


def quantised(network: Network) -> Network:
    network = deepcopy(network)
    encoder = network.encoder
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Linear):
            encoder.set_submodule(name, Int8Linear(module))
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
            weights[f"{module}.weight"] = rows * stored[f"{module}.scale"][:, None]
    return weights
