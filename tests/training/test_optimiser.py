import torch
from torch import nn

from anaphor.training.optimiser import Optimiser, principal_axes

NAME = "encoder.layers.0.widen.weight"
SIZE = 16


def error_after_fitting(*, rotated):
    """Fit a linear map whose inputs vary far more in some oblique directions than in others."""
    torch.manual_seed(0)
    mixing = torch.logspace(0, -1.5, SIZE)[:, None] * torch.linalg.qr(torch.randn(SIZE, SIZE)).Q
    weight, wanted = nn.Parameter(torch.zeros(8, SIZE)), torch.randn(8, SIZE)

    def gradients():
        weight.grad = None
        (torch.randn(64, SIZE) @ mixing @ (weight - wanted).T).square().mean().backward()
        return {NAME: weight.grad}

    axes = principal_axes(gradients() for _ in range(30 * rotated))
    optimiser = Optimiser({NAME: weight}, axes)
    for step in range(150):
        gradients()
        optimiser.step(0.05 * (1 - step / 150))
    return (weight - wanted).square().mean().item()


def test_steps_along_the_axes_learn_correlated_inputs_sooner():
    assert error_after_fitting(rotated=True) < 0.5 * error_after_fitting(rotated=False)


def test_only_the_layers_own_matrices_get_axes():
    names = [NAME, "encoder.layers.0.widen.up", "encoder.positions.weight", "fine.score.weight"]
    gradients = dict.fromkeys(names, torch.ones(3, 2)) | {
        "encoder.layers.0.norm.weight": torch.ones(3)
    }
    axes = principal_axes([gradients])
    assert {name: [len(one) for one in pair] for name, pair in axes.items()} == {NAME: [3, 2]}
