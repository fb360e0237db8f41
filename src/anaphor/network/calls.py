"""The network cut into the calls that inference makes."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from threadpoolctl import ThreadpoolController
from torch import Tensor, nn

from anaphor.network import Network
from anaphor.network.precision import fast_products
from anaphor.neural.calls import Call
from anaphor.neural.inputs import MENTION_WIDTH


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


def signatures(network: Network, *, fast: bool = False) -> dict[str, Signature]:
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
            partial(_words, fast_products if fast else nullcontext),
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
            {"words": (real, ("word", shape.encoder.output_width))}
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


def torch_calls(network: Network, *, fast: bool = False) -> dict[str, Call]:
    """The calls in PyTorch. `fast` lets the encoder leave full precision where that pays."""
    pools = ThreadpoolController().select(user_api="openmp")

    def on_arrays(module: CallModule) -> Call:
        @torch.no_grad()
        def call(*arrays: Any) -> list[Any]:
            torch.get_num_threads()  # a thread's first use of PyTorch would undo the limit
            # Cores get a window each, as with ONNX. The limit holds for this thread alone.
            with pools.limit(limits=1):
                return [output.numpy() for output in module(*map(torch.from_numpy, arrays))]

        return call

    return {
        name: on_arrays(CallModule(network, signature).eval())
        for name, signature in signatures(network, fast=fast).items()
    }


def _words(
    precision: Callable[[], Any], parts: Any, subwords: Tensor, marks: Tensor, *inputs: Tensor
) -> tuple[Tensor, ...]:
    with precision():
        states = parts.encoder(subwords, marks)
    states = states.to("cpu", torch.float32)
    words, tags, arcs, relations, spans = parts.words(states, *inputs, pruned=True)
    return words, tags.argmax(1), arcs.argmax(1), relations.argmax(1), spans.sigmoid()


def _mentions(parts: Any, *inputs: Tensor) -> tuple[Tensor, ...]:
    vectors, types = parts.mentions(*inputs)
    return vectors, types.argmax(1)
