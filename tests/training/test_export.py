"""The network is defined once, in PyTorch, and the ONNX graphs must give its answers."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from anaphor.manifest import read_manifest
from anaphor.models import load_model, model_folder
from anaphor.network.calls import torch_calls
from anaphor.network.heads import IMPOSSIBLE
from anaphor.neural.windows import Subwords
from anaphor.pipeline import run_pipeline
from anaphor.request import Request
from anaphor.training.export import import_network
from anaphor.words import find_words

TEXT = "Renée Aubert runs a ferry. She bought it in 2009. The passengers say they trust her."


@pytest.fixture(scope="module")
def in_torch():
    folder = model_folder("small")
    network = import_network(folder, read_manifest(folder))
    return torch_calls(network)


def test_each_graph_agrees_with_pytorch(in_torch):
    model, compared = load_model("small"), set()

    def checked(name):
        def call(*arrays):
            outputs = model.calls[name](*arrays)
            first, expected = outputs[0], in_torch[name](*arrays)[0]
            # Only the encoder rounds its activations to eight bits.
            allowed = 0.15 if name == "words" else 1e-4
            assert np.linalg.norm(first - expected) < allowed * np.linalg.norm(expected)
            compared.add(name)
            return outputs

        return call

    watched = replace(model, calls={name: checked(name) for name in model.calls})
    run_pipeline(Request(TEXT), watched, "gum", singletons=True)
    assert compared == set(model.calls)


@torch.no_grad()
def test_pruning_passes_over_many_spans_and_no_mention():
    folder = model_folder("small")
    network = import_network(folder, read_manifest(folder)).eval()
    words = find_words("The ferry that Renée bought from her uncle in 2009 takes cars to the isle.")
    window = Subwords(words, load_model("small").tokenizer).window(0, len(words))
    subwords, marks, *rest = map(torch.from_numpy, window.inputs)
    states = network.encoder(subwords, marks)
    whole, pruned = (network.words(states, *rest, pruned=one)[-1] for one in (False, True))
    kept = pruned[:, 0] > IMPOSSIBLE
    assert kept.float().mean() < 0.9
    assert torch.allclose(pruned[kept], whole[kept], atol=1e-4)
    assert whole[~kept].sigmoid().max() < 0.05 < whole[kept].sigmoid().max()


def test_a_folder_from_before_adapters_can_be_trained_on():
    folder = model_folder("small")
    manifest = read_manifest(folder)
    expected = import_network(folder, manifest).shape
    del manifest["network"]["encoder"]["fixed_layers"]
    del manifest["network"]["encoder"]["bridged_width"]
    assert import_network(folder, manifest).shape == expected


def test_both_give_the_same_entities(in_torch):
    model = load_model("small")
    exported, defined = (
        run_pipeline(Request(TEXT), one, "ontonotes", singletons=False)
        for one in (model, replace(model, calls=in_torch))
    )
    assert exported.resolved == defined.resolved != TEXT
