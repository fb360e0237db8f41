"""The network cut into the calls that inference makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from anaphor.neural.calls import Call
from anaphor.neural.inputs import MENTION_WIDTH
from anaphor.training.network import Network


@dataclass(frozen=True)
class Signature:
    run: Callable[..., tuple[Tensor, ...]]  # takes the network, then the inputs
    parts: tuple[str, ...]  # of the network, that it uses
    # Each input's type and axes. An axis with a name may have any length.
    inputs: Mapping[str, tuple[torch.dtype, tuple[str | int, ...]]]


class CallModule(nn.Module):
    """One call, with the network's own names for its parameters."""

    def __init__(self, network: Network, signature: Signature) -> None:
        super().__init__()
        self.run = signature.run
        for part in signature.parts:
            self.add_module(part, network.get_submodule(part))

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.run(self, *inputs)


def signatures(network: Network) -> dict[str, Signature]:
    whole, real = torch.int64, torch.float32
    shape = network.shape

    def pairs(features: int) -> dict[str, Any]:
        return {
            "anaphors": (real, ("anaphor", MENTION_WIDTH)),
            "pool": (real, ("pooled", MENTION_WIDTH)),
            "candidates": (whole, ("anaphor", "place")),
            "features": (whole, ("anaphor", "place", features)),
        }

    return {
        "words": Signature(
            _words,
            ("encoder", "words"),
            {
                "subwords": (whole, ("subword",)),
                "marks": (whole, ("subword",)),
                "pooling": (real, ("word", "subword")),
                "sentence": (whole, ("word",)),
                "starts": (whole, ("span",)),
                "ends": (whole, ("span",)),
            },
        ),
        "mentions": Signature(
            _mentions,
            ("mentions",),
            {"words": (real, ("word", shape.encoder.width))}
            | dict.fromkeys(("starts", "ends", "heads"), (whole, ("mention",))),
        ),
        "anaphoricity": Signature(
            lambda parts, *inputs: (parts.anaphoricity(*inputs),),
            ("anaphoricity",),
            {"vectors": (real, ("mention", MENTION_WIDTH)), "matches": (whole, ("mention",))},
        ),
        "coarse": Signature(
            lambda parts, *inputs: (parts.coarse(*inputs),),
            ("coarse",),
            pairs(len(shape.coarse_features)),
        ),
        "fine": Signature(
            lambda parts, *inputs: (parts.fine(*inputs),),
            ("fine",),
            pairs(len(shape.fine_features)),
        ),
    }


def torch_calls(network: Network) -> dict[str, Call]:
    """The calls in PyTorch, in full precision, to stand in for the ONNX graphs."""

    def on_arrays(module: CallModule) -> Call:
        @torch.no_grad()
        def call(*arrays: Any) -> list[Any]:
            return [output.numpy() for output in module(*map(torch.from_numpy, arrays))]

        return call

    return {
        name: on_arrays(CallModule(network, signature).eval())
        for name, signature in signatures(network).items()
    }


def _words(parts: Any, subwords: Tensor, marks: Tensor, *inputs: Tensor) -> tuple[Tensor, ...]:
    words, tags, arcs, relations, spans = parts.words(parts.encoder(subwords, marks), *inputs)
    return words, tags.argmax(1), arcs.argmax(1), relations.argmax(1), spans.sigmoid()


def _mentions(parts: Any, *inputs: Tensor) -> tuple[Tensor, ...]:
    vectors, types = parts.mentions(*inputs)
    return vectors, types.argmax(1)
