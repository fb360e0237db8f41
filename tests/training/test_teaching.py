"""The scripts for long runs, at the size of a few sentences."""

import importlib
from pathlib import Path

import pytest
import torch

from anaphor.network.pretrained import new_network
from anaphor.neural.windows import Subwords
from anaphor.training.start import Start
from anaphor.words import find_words

TEXTS = ["Ada built a catamaran. She sold it to her aunt.", "Ivo waved. He left."]


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts/teaching")
    return importlib.import_module


def start_of(encoder):
    torch.manual_seed(0)
    network, tokenizer = new_network(encoder, ("boats",))
    return Start(network.eval(), tokenizer)


def test_packed_texts_get_the_vectors_that_they_get_alone(script, tiny_encoder):
    start, texts = start_of(tiny_encoder), list(map(find_words, TEXTS))
    alone = []
    for words in texts:
        subwords = Subwords(words, start.tokenizer)
        for bounds in subwords.cut(10):
            *inputs, pooling = map(torch.from_numpy, subwords.window(*bounds).inputs[:3])
            alone.append(pooling @ start.network.encoder(*inputs))
    packed = script("packing").pack(texts, start.tokenizer, 10).read(start.network.encoder)
    assert len(alone) > len(texts)
    assert torch.allclose(packed, torch.cat(alone), atol=0.15)  # bfloat16, where there is any


def test_imitating_brings_a_student_back_to_its_teacher(script, tiny_encoder):
    imitate, teacher, student = script("imitate"), start_of(tiny_encoder), start_of(tiny_encoder)
    teacher.network.requires_grad_(False).words.tag.bias[imitate.TAGS.index("PRP")] = 100
    sources = [script("texts").Texts(TEXTS, 1)]
    reading = imitate.read(teacher.network, *imitate.prepare(sources, student, teacher, 80, 0))
    assert reading.earlier.tolist().count(0) > 1 and reading.earlier.max() < 15

    weights = list(student.network.encoder.layers.parameters())
    for weight in weights:
        weight.data += 0.05 * torch.randn_like(weight)
    optimiser, found = torch.optim.Adam(weights, 3e-3), []
    for _ in range(30):
        found.append(imitate.find_losses(student.network, teacher.network, reading))
        optimiser.zero_grad()
        sum(found[-1].values()).backward()
        optimiser.step()
    assert all(found[-1][name] < first / 2 for name, first in found[0].items())
