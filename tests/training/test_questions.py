"""Partial labels, which say only whether some pairs of mentions corefer."""

from random import Random

import pytest
import torch

from anaphor.manifest import read_manifest
from anaphor.models import load_model, model_folder
from anaphor.training.examples import Example, Question
from anaphor.training.export import import_network
from anaphor.training.losses import example_losses
from anaphor.training.reading import read_examples
from anaphor.words import find_words


@pytest.fixture(scope="module")
def loss():
    folder = model_folder("small")
    network = import_network(folder, read_manifest(folder)).eval()

    @torch.no_grad()
    def of(text, mentions, answers):
        example = Example(find_words(text), question=Question("ontonotes", mentions, answers))
        [windows] = read_examples(network, load_model("small").tokenizer, [example], Random(0))
        [(_, value)] = example_losses(network, example, windows)
        return float(value)

    return of


@pytest.mark.parametrize(
    ("text", "whole", "part", "pronoun"),
    [
        ("Peter rang his sister. She was out.", (2, 4), (2, 3), (5, 6)),
        ("Laura and Peter left. They were tired.", (0, 3), (0, 1), (5, 6)),
    ],
)
def test_a_phrase_is_told_from_a_mention_inside_it(loss, text, whole, part, pronoun):
    mentions = [pronoun, whole, part]
    right = loss(text, mentions, {(0, 1): True, (0, 2): False})
    wrong = loss(text, mentions, {(0, 1): False, (0, 2): True})
    assert right < 1 < 4 < wrong
