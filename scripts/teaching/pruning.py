"""A faster encoder: one without the heads and inner units that its losses miss least.

A unit's worth is the loss that its removal would add once the others had made up for it (Hassibi
and Stork 1993), with the curvature taken from a layer's inputs and its gradients apart.
"""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphor.network.encoder import Encoder, EncoderShape, Layer

INNER_BLOCK = 32  # inner units go together, since the int8 kernels like round widths
HEAD_TIME = 4.3  # a head takes as long as this many blocks
RIDGE, REFIT_RIDGE = 1e-3, 1e-2
LEAST_WEIGHT = 0.3  # of a subword in refitting, where the mean is 1


class Removal(NamedTuple):
    loss: float  # that it adds
    columns: list[int]


class Sum:
    """A layer's `merge` or `narrow`, which sums its units' outputs, and what it was given."""

    def __init__(self, linear: nn.Linear) -> None:
        self.weight = linear.weight.detach().double()
        self.inputs = torch.zeros(linear.in_features + 1, linear.in_features + 1)
        self.gradients = torch.zeros(linear.out_features, linear.out_features)
        self.subwords: list[Tensor] = []  # how much each matters
        linear.register_forward_hook(self._watch)

    def _watch(self, module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        self.subwords.append(torch.zeros(len(output)))
        output.register_hook(partial(self._record, inputs[0].detach().float(), self.subwords[-1]))

    def _record(self, inputs: Tensor, weights: Tensor, gradients: Tensor) -> None:
        sizes = gradients.float().norm(dim=1)
        weights.copy_(sizes / sizes.mean().clamp(min=1e-12))
        self.inputs += moments(with_ones(inputs), weights)
        self.gradients += moments(gradients.float(), 1 / weights.clamp(min=1))

    def removals(self, unit: int, at_once: int) -> list[Removal]:
        """Units of this many columns, in the order to drop them. The last ones are left out."""
        inverse = torch.linalg.inv(with_ridge(self.inputs, RIDGE))[:-1, :-1]
        harm = self.weight.T @ self.gradients.double() @ self.weight / self.inputs[-1, -1]
        left, found = torch.arange(len(inverse)).view(-1, unit), []
        while len(left) > at_once:
            loss, dropped = 0.0, []
            for _ in range(at_once):
                blocks = left[:, :, None], left[:, None]
                losses = torch.linalg.solve(inverse[blocks], harm[blocks]).diagonal(0, 1, 2).sum(1)
                least = int(losses.argmin())
                columns, left = left[least], torch.cat([left[:least], left[least + 1 :]])
                # The other columns take over what they can of these columns' work.
                moves = torch.linalg.solve(inverse[columns][:, columns], inverse[columns])
                inverse.addmm_(inverse[:, columns], moves, alpha=-1)
                harm.addmm_(harm[:, columns], moves, alpha=-1)
                harm.addmm_(moves.T, harm[columns], alpha=-1)
                loss, dropped = loss + float(losses[least]), dropped + columns.tolist()
            found.append(Removal(loss, dropped))
        return found


class Survey:
    """Watches an encoder while its gradients are found, and then makes a pruned copy."""

    def __init__(self, encoder: Encoder, shape: EncoderShape) -> None:
        for part in (encoder, *encoder.layers):
            part.dropout = nn.Identity()
        self.encoder, self.shape = deepcopy(encoder), shape
        self.sums = [Sum(one) for layer in encoder.layers for one in (layer.merge, layer.narrow)]
        self.inputs: list[tuple[Tensor, Tensor, list[int]]] = []
        encoder.register_forward_pre_hook(lambda _, inputs: self.inputs.append(inputs))

    @property
    def subwords(self) -> int:
        return sum(len(subwords) for subwords, _, _ in self.inputs)

    def choose(self, share: float) -> list[Tensor]:
        """Each sum's columns that stay, if the layers are to take this share of their time."""
        units = [(self.shape.head_width, 1), (1, INNER_BLOCK)] * self.shape.layers
        times = [HEAD_TIME, 1] * self.shape.layers
        queues = [one.removals(*unit) for one, unit in zip(self.sums, units, strict=True)]
        whole = sum(time * (len(queue) + 1) for time, queue in zip(times, queues, strict=True))
        kept, left = [set(range(one.weight.shape[1])) for one in self.sums], whole
        while left > share * whole and any(queues):
            _, at = min((one[0].loss / times[at], at) for at, one in enumerate(queues) if one)
            kept[at] -= set(queues[at].pop(0).columns)
            left -= times[at]
        return [torch.tensor(sorted(columns)) for columns in kept]

    @torch.no_grad()
    def pruned(self, kept: Sequence[Tensor]) -> Encoder:
        """Refit each sum in turn, so that it also makes up for what the ones below have lost."""
        subwords, marks, windows = zip(*self.inputs, strict=True)
        lengths = [length for step in windows for length in step]
        encoder = deepcopy(self.encoder)
        layers, encoder.layers = encoder.layers, nn.ModuleList()
        ours = theirs = encoder(torch.cat(subwords), torch.cat(marks), lengths)

        def outputs(layer: Layer, name: str, states: Tensor) -> Tensor:
            if name == "narrow":
                return functional.gelu(layer.widen(states))
            return torch.cat([layer.attend(layer.project(one)) for one in states.split(lengths)])

        for number, whole in enumerate(layers):
            layer = narrowed(whole, self.shape, *kept[2 * number : 2 * number + 2])
            halves = ("merge", layer.attention_norm), ("narrow", layer.output_norm)
            for at, (name, norm) in enumerate(halves, 2 * number):
                wanted = theirs + whole.get_submodule(name)(outputs(whole, name, theirs))
                linear, inputs = layer.get_submodule(name), outputs(layer, name, ours)
                weights = torch.cat(self.sums[at].subwords) + LEAST_WEIGHT
                refit(linear, inputs, wanted - ours, weights)
                ours, theirs = norm(ours + linear(inputs)), norm(wanted)
            encoder.layers.append(layer)
        return encoder


def narrowed(whole: Layer, shape: EncoderShape, attended: Tensor, inner: Tensor) -> Layer:
    weights = whole.state_dict()
    projected = torch.cat([attended + third * whole.merge.in_features for third in range(3)])
    for kind in ("weight", "bias"):
        weights[f"project.{kind}"] = weights[f"project.{kind}"][projected]
        weights[f"widen.{kind}"] = weights[f"widen.{kind}"][inner]
    weights["merge.weight"] = weights["merge.weight"][:, attended]
    weights["narrow.weight"] = weights["narrow.weight"][:, inner]
    layer = Layer(shape, len(attended) // shape.head_width, len(inner)).eval()
    layer.load_state_dict(weights)
    return layer


def refit(linear: nn.Module, inputs: Tensor, wanted: Tensor, weights: Tensor) -> None:
    """Weighted least squares, held near the present weights."""
    missed, inputs = (wanted - linear(inputs)) * weights[:, None], with_ones(inputs)
    ridged = with_ridge(moments(inputs, weights), REFIT_RIDGE)
    change = torch.linalg.solve(ridged, (inputs.T @ missed).double())
    linear.weight += change[:-1].T
    linear.bias += change[-1]


def with_ones(rows: Tensor) -> Tensor:
    return functional.pad(rows, (0, 1), value=1)


def moments(rows: Tensor, weights: Tensor) -> Tensor:
    return (rows * weights[:, None]).T @ rows


def with_ridge(matrix: Tensor, share: float) -> Tensor:
    return (matrix + share * matrix.diag().median() * torch.eye(len(matrix))).double()
