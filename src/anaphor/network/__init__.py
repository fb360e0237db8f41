"""The network in PyTorch: one encoder, and the heads that inference calls with NumPy between them.

Training and `large` run it. `small` runs the ONNX graphs that training exports from it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from torch import Tensor, nn

from anaphor.features.pairs import PAIR_FEATURES
from anaphor.network.encoder import Encoder, EncoderShape
from anaphor.network.heads import (
    AnaphoricityHead,
    CoarseScorer,
    FineScorer,
    MentionHead,
    WordHeads,
)


@dataclass(frozen=True)
class NetworkShape:
    encoder: EncoderShape
    schemes: tuple[str, ...]
    coarse_features: tuple[str, ...] = ("mention_distance", "string", "head_word", "family")
    fine_features: tuple[str, ...] = tuple(PAIR_FEATURES)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        fields = dict(saved)
        encoder = EncoderShape(**fields.pop("encoder"))
        return cls(encoder, **{key: tuple(value) for key, value in fields.items()})


class Network(nn.Module):
    def __init__(self, shape: NetworkShape, encoder: Encoder | None = None) -> None:
        super().__init__()
        self.shape = shape
        schemes, width = len(shape.schemes), shape.encoder.output_width
        self.encoder = encoder or Encoder(shape.encoder)
        self.words = WordHeads(width, schemes)
        self.mentions = MentionHead(width)
        self.anaphoricity = AnaphoricityHead(schemes)
        self.coarse = CoarseScorer(shape.coarse_features)
        self.fine = FineScorer(shape.fine_features, schemes)

    def head_weights(self) -> dict[str, Tensor]:
        weights = self.state_dict()
        return {name: value for name, value in weights.items() if not name.startswith("encoder.")}
