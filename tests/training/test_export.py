"""The network is defined once, in PyTorch, and the ONNX graphs must give its answers."""

from dataclasses import replace

import numpy as np
import pytest

from anaphor.manifest import read_manifest
from anaphor.models import load_model, model_folder
from anaphor.network.calls import torch_calls
from anaphor.pipeline import run_pipeline
from anaphor.request import Request
from anaphor.training.export import import_network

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


def test_a_folder_from_before_adapters_can_be_trained_on():
    folder = model_folder("small")
    manifest = read_manifest(folder)
    expected = import_network(folder, manifest).shape
    del manifest["network"]["encoder"]["fixed_layers"]
    del manifest["network"]["encoder"]["bridged_width"]
    assert import_network(folder, manifest).shape == expected


def test_both_give_the_same_entities(in_torch):
    model = load_model("small")
    onnx, torch = (
        run_pipeline(Request(TEXT), one, "ontonotes", singletons=False)
        for one in (model, replace(model, calls=in_torch))
    )
    assert onnx.resolved == torch.resolved != TEXT
