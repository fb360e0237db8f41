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
