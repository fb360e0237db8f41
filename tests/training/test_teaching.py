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


def test_sentences_join_up_to_their_text(script):
    text = ' Ms. Lee waved.  "Stop!"\n\nIvo left'
    assert script("texts").split_sentences(text) == [" Ms. Lee waved.  ", '"Stop!"\n\n', "Ivo left"]


def test_a_written_text_loses_its_unfinished_sentence(script):
    whole_sentences = script("write_unlabelled").whole_sentences
    assert whole_sentences('Ivo left. Ada said "Go." Then she') == 'Ivo left. Ada said "Go."'
    assert whole_sentences("Ivo left. Ada stayed.", 1) == "Ivo left."


def survey_of(script, encoder, shape):
    survey = script("pruning").Survey(encoder, shape)
    inputs = torch.randint(1000, (400,)), torch.zeros(400, dtype=torch.int64), [20] * 20
    states = encoder(*inputs)
    (states * torch.randn_like(states)).sum().backward()
    return survey, inputs, states.detach()


def test_pruning_drops_what_does_nothing_and_so_changes_nothing(script, tiny_encoder, monkeypatch):
    monkeypatch.setattr(script("pruning"), "INNER_BLOCK", 16)
    network = start_of(tiny_encoder).network
    layers = network.encoder.layers
    layers[1].merge.weight.data[:, :16] = 0
    layers[2].narrow.weight.data[:, 16:32] = 0
    survey, inputs, states = survey_of(script, network.encoder, network.shape.encoder)
    encoder = survey.pruned(survey.choose(0.89))
    assert [layer.attend.heads for layer in encoder.layers] == [2, 1, 2, 2]
    assert [layer.widen.out_features for layer in encoder.layers] == [48, 48, 32, 48]
    assert torch.allclose(encoder(*inputs), states, atol=1e-3)

    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    weights = encoder.layers.state_dict(prefix="encoder.layers.")
    loaded = script("finish_model").with_layers_of(network, weights).eval()
    assert loaded.shape.encoder.pruned == [(2, 48), (1, 48), (2, 32), (2, 48)]
    assert torch.allclose(loaded.encoder(*inputs), states, atol=1e-3)


def test_the_units_that_stay_make_up_for_those_that_go(script, tiny_encoder, monkeypatch):
    network = start_of(tiny_encoder).network
    for layer in network.encoder.layers:  # the two heads become twins
        for values in layer.project.weight.data.unflatten(0, (3, 2, -1)):
            values[1] = values[0]
    survey, inputs, states = survey_of(script, network.encoder, network.shape.encoder)

    def error():
        encoder = survey.pruned([torch.arange(16), torch.arange(48)] * 4)
        return (encoder(*inputs) - states).abs().mean()

    refitted = error()
    monkeypatch.setattr(script("pruning"), "refit", lambda *_: None)
    assert refitted < 0.1 * error()
