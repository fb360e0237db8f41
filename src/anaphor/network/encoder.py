"""A BERT or RoBERTa encoder that reads several windows at once without padding."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from anaphor.neural.windows import MARKS

_DROPPED_OF_256 = 26
_EPSILON = 1e-12


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    positions: int
    width: int
    inner_width: int
    layers: int
    attention_heads: int
    fixed_layers: int = 0  # the lowest layers, which training leaves as they are
    bridged_width: int = 0  # what a last linear layer narrows the output to, if there is one
    pruned: Sequence[Sequence[int]] = ()  # each layer's heads and inner width, if it has lost some

    @property
    def head_width(self) -> int:
        return self.width // self.attention_heads

    @property
    def layer_sizes(self) -> Sequence[Sequence[int]]:
        return self.pruned or [(self.attention_heads, self.inner_width)] * self.layers

    @property
    def output_width(self) -> int:
        return self.bridged_width or self.width


class Dropout(nn.Module):
    """Dropout at one random byte a value. PyTorch's own takes a twelfth of a training step."""

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        if states.is_cuda:
            return functional.dropout(states, _DROPPED_OF_256 / 256)
        draws = torch.empty(states.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = draws.view(torch.uint8)[: states.numel()].view_as(states) >= _DROPPED_OF_256
        return states * (kept * (256 / (256 - _DROPPED_OF_256)))


class Padding:
    """Windows side by side, for a GPU, where a call for each costs more than the padding does."""

    def __init__(self, lengths: list[int], device: torch.device) -> None:
        real = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
        self.real = real.to(device)
        self.subwords = (real.flatten().cumsum(0) - 1).to(device)
        self.places = real.flatten().nonzero()[:, 0].to(device)


class Attention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, projected: Tensor) -> Tensor:
        """[subword, 3 * width] -> [subword, width]"""
        # Spelt out, because PyTorch's fused kernel is several times slower in bfloat16 on a CPU.
        query, key, value = projected.unflatten(1, (3 * self.heads, -1)).transpose(0, 1).chunk(3)
        weights = (query * query.shape[2] ** -0.5 @ key.mT).softmax(2)
        return (weights @ value).transpose(0, 1).flatten(1)

    def padded(self, projected: Tensor, padding: Padding) -> Tensor:
        rows = projected.index_select(0, padding.subwords)
        heads = rows.view(*padding.real.shape, 3 * self.heads, -1).transpose(1, 2)
        (query, key, value), mask = heads.chunk(3, 1), padding.real[:, None, None]
        # cuDNN's kernel is left out, since it is built anew for every shape.
        with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
            attended = functional.scaled_dot_product_attention(query, key, value, mask)
        return attended.transpose(1, 2).flatten(2).flatten(0, 1).index_select(0, padding.places)


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape, heads: int, inner_width: int) -> None:
        super().__init__()
        self.project = nn.Linear(shape.width, 3 * heads * shape.head_width)
        self.attend = Attention(heads)
        self.merge = nn.Linear(heads * shape.head_width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, _EPSILON)
        self.widen = nn.Linear(shape.width, inner_width)
        self.narrow = nn.Linear(inner_width, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, _EPSILON)
        self.dropout: nn.Module = Dropout()

    def forward(self, states: Tensor, windows: list[int] | Padding | None) -> Tensor:
        projected = self.project(states)
        if windows is None:
            attended = self.attend(projected)
        elif isinstance(windows, Padding):
            attended = self.attend.padded(projected, windows)
        else:
            attended = torch.cat([self.attend(window) for window in projected.split(windows)])
        states = self.attention_norm(states + self.dropout(self.merge(attended)))
        change = self.narrow(functional.gelu(self.widen(states)))
        return self.output_norm(states + self.dropout(change))


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.subwords = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width)
        self.marks = nn.Embedding(MARKS, shape.width)
        nn.init.zeros_(self.marks.weight)
        self.norm = nn.LayerNorm(shape.width, _EPSILON)
        self.dropout: nn.Module = Dropout()
        self.fixed_layers = shape.fixed_layers
        self.layers = nn.ModuleList(Layer(shape, *sizes) for sizes in shape.layer_sizes)
        self.bridge: nn.Module = nn.Identity()
        if shape.bridged_width:
            self.bridge = nn.Linear(shape.width, shape.bridged_width)

    @property
    def device(self) -> torch.device:
        return self.marks.weight.device

    def forward(self, subwords: Tensor, marks: Tensor, lengths: list[int] | None = None) -> Tensor:
        """Encode windows of these lengths, laid end to end, or else one window."""
        positions = torch.cat([torch.arange(length) for length in lengths or [subwords.shape[0]]])
        subwords, positions, marks = (one.to(self.device) for one in (subwords, positions, marks))
        windows = Padding(lengths, self.device) if lengths and subwords.is_cuda else lengths
        states = self.subwords(subwords) + self.positions(positions)
        # The marks are learned, so they join above the fixed layers, which then need no gradient.
        if not self.fixed_layers:
            states = states + self.marks(marks)
        states = self.dropout(self.norm(states))
        for number, layer in enumerate(self.layers):
            if number == self.fixed_layers > 0:
                states = states + self.marks(marks)
            states = layer(states, windows)
        return self.bridge(states)
