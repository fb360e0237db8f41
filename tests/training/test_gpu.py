"""The encoder on a GPU. Only the first test runs without one."""

import numpy as np
import pytest
import torch

from anaphor.cli import main
from anaphor.models import load_model
from anaphor.network import adapted
from anaphor.network.encoder import Attention, Padding
from anaphor.network.pretrained import new_network
from anaphor.words import find_words

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="this machine has no GPU")
LENGTHS = [5, 17, 1, 9]


def test_padded_windows_attend_as_they_do_alone():
    torch.manual_seed(0)
    attention, projected = Attention(2), torch.randn(sum(LENGTHS), 48)
    alone = torch.cat([attention(window) for window in projected.split(LENGTHS)])
    padded = attention.padded(projected, Padding(LENGTHS, projected.device))
    assert torch.allclose(padded, alone, atol=1e-5)


@needs_gpu
def test_the_encoder_gives_the_same_states_on_both_devices(tiny_encoder):
    encoder = new_network(tiny_encoder, ("boats",))[0].encoder.eval()
    inputs = torch.arange(sum(LENGTHS)) + 100, torch.zeros(sum(LENGTHS), dtype=torch.int64), LENGTHS
    expected = encoder(*inputs)
    assert torch.allclose(encoder.cuda()(*inputs).cpu(), expected, atol=1e-3)


@needs_gpu
def test_a_model_with_adapters_works_on_both_devices(
    parsed_corpus, tiny_encoder, tmp_path, monkeypatch
):
    options = ["--encoder", tiny_encoder, "--adapters", "--epochs", "1"]
    assert main(["train", str(parsed_corpus), "-o", str(tmp_path), *options]) == 0

    def vectors():
        model = load_model(tmp_path)
        return model.analyse(find_words("Ada built a boat."), "boats", np.array([[2, 4]])).vectors

    on_gpu = vectors()
    monkeypatch.setattr(adapted, "best_device", lambda: "cpu")
    assert np.allclose(vectors(), on_gpu, atol=0.1) and on_gpu.std() > 0.5
