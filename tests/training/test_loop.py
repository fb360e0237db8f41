from dataclasses import replace
from random import Random

import pytest
import torch

from anaphor.errors import InputError
from anaphor.features.lexicon import given_names
from anaphor.formats import read_corpus
from anaphor.formats.gap import GapItem
from anaphor.network.pretrained import new_network
from anaphor.training.examples import corpus_example, gap_example
from anaphor.training.loop import Schedule, Trainer
from anaphor.training.losses import twin_losses
from anaphor.training.reading import read_examples
from anaphor.training.renaming import new_names
from anaphor.training.sources import join_corpora

GAP = GapItem("1", "Mary Voss rang Anne. She was out.", (21, 24), ((0, 9), (15, 19)), (False, True))


@pytest.fixture
def train(corpus, tiny_encoder):
    def run(checkpoint, *, seed=0, stop_after=None, recipe=None):
        torch.manual_seed(0)
        network, tokenizer = new_network(tiny_encoder, ("boats",))
        steps = iter(range(stop_after or 999))

        def interrupt(example):
            if example.question is None and next(steps, None) is None:
                raise KeyboardInterrupt

        sources = join_corpora({"boats": read_corpus(corpus)[:3]})
        trainer = Trainer(network, tokenizer, Schedule(3, 1e-3, seed), interrupt)
        trainer.train(sources, [GAP], checkpoint, recipe or {})
        return torch.cat([value.flatten() for value in network.parameters()])

    return run


def test_a_resumed_run_ends_where_an_unbroken_one_does(train, tmp_path):
    whole = train(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", stop_after=7)
    assert (tmp_path / "broken").exists()
    assert torch.equal(train(tmp_path / "broken"), whole)
    assert not torch.equal(train(tmp_path / "other", seed=1), whole)


def test_twins_cost_what_their_odds_differ_by(tiny_encoder):
    torch.manual_seed(0)
    network, tokenizer = new_network(tiny_encoder, ("boats",))
    network.eval()

    def losses(*items):
        twins = [gap_example(item, "boats", Random(2)) for item in items]
        read = read_examples(network, tokenizer, twins, Random(0))
        return {name: loss.item() for name, loss in twin_losses(network, twins, read)}

    other = replace(GAP, text=GAP.text.replace("She", " He"), pronoun=(22, 24))
    assert losses(GAP, other)["twins"] > losses(GAP, GAP)["twins"] == pytest.approx(0, abs=1e-9)
    assert losses(GAP, GAP)["gap"] > 0


def test_a_checkpoint_of_another_recipe_is_not_used(train, tmp_path):
    train(tmp_path / "run")
    with pytest.raises(InputError, match="other data or options"):
        train(tmp_path / "run", recipe={"epochs": 9})


@pytest.mark.parametrize("seed", range(12))
def test_labels_stay_on_their_words_however_the_text_is_retyped(corpus, seed):
    [source] = join_corpora({"boats": read_corpus(corpus)[:1]})
    example = corpus_example(source, 0, 12, Random(seed))
    phrases = {
        " ".join(example.words.forms[start:end]).lower(): chain
        for (start, end), chain in example.chains["boats"].items()
    }
    name = example.words.forms[0].lower()
    she, her = ("he", "his") if "he" in phrases else ("she", "her")
    assert phrases == {name: 0, she: 0, her: 0, "a boat": 1, "it": 1}
    example = gap_example(GAP, "boats", Random(seed))
    assert example.question.mentions == [(5, 6), (0, 2), (3, 4)]


def test_a_new_name_is_never_of_the_other_gender():
    genders = given_names()
    drawn = [new_names(["Mary", "Voss", "mary"], Random(seed)) for seed in range(40)]
    assert all(names.keys() == {"Mary"} for names in drawn)
    assert {genders.get(names["Mary"].lower()) for names in drawn} == {genders["mary"], None}
