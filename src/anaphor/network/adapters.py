"""Low-rank changes to a large encoder's fixed weights: a CPU can train them, a wheel hold them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphor.network.encoder import Encoder

# Both are part of the model format.
_RANK, _GAIN = 16, 4


class Adapted(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight = linear.weight
        self.bias = linear.bias
        self.down = nn.Linear(linear.in_features, _RANK, bias=False).weight
        self.up = nn.Parameter(torch.zeros(linear.out_features, _RANK))

    def forward(self, states: Tensor) -> Tensor:
        fixed = functional.linear(states, self.weight, self.bias)
        return fixed.addmm_(states @ self.down.T, self.up.T.to(fixed.dtype), alpha=_GAIN)


def adapt(encoder: Encoder) -> None:
    """Fix the encoder's weights, and give adapters to the layers above its fixed ones."""
    for part in (encoder.positions, encoder.norm, encoder.layers[: encoder.fixed_layers]):
        part.requires_grad_(False)
    # Adapters have too few weights to need dropout in a run of a few epochs.
    encoder.dropout = nn.Identity()
    for number, layer in enumerate(encoder.layers):
        layer.dropout = nn.Identity()
        for name, module in list(layer.named_children()):
            if isinstance(module, nn.Linear) and number >= encoder.fixed_layers:
                module.weight.requires_grad_(False)
                layer.set_submodule(name, Adapted(module))


@torch.no_grad()
def merge_adapters(encoder: Encoder) -> None:
    """Add the changes into the weights, after which the encoder cannot be trained or saved."""
    for name, module in list(encoder.named_modules()):
        if isinstance(module, Adapted):
            merged = nn.Linear(1, 1, device="meta")
            weight = torch.addmm(module.weight.float(), module.up, module.down, alpha=_GAIN)
            merged.weight = nn.Parameter(weight.to(module.weight.dtype), requires_grad=False)
            merged.bias = module.bias
            encoder.set_submodule(name, merged)
