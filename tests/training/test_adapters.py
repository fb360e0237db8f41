"""Models like `large`, on an encoder small enough to train here."""

import hashlib
import json
import pickle
import shutil
from random import Random

import numpy as np
import pytest
import torch
from huggingface_hub import constants

import anaphor
from anaphor.cli import main
from anaphor.jobs import workers
from anaphor.manifest import read_manifest
from anaphor.models import load_model
from anaphor.network.adapted import load_adapted
from anaphor.network.adapters import merge_adapters
from anaphor.request import Request
from anaphor.training import teacher
from anaphor.training.data import read_splits
from anaphor.training.losses import WEIGHTS
from anaphor.training.start import from_model

TEXT = "Nora built a raft. She sold it to her aunt."


@pytest.fixture(scope="module")
def adapted(parsed_corpus, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapted")
    options = ["--encoder", tiny_encoder, "--adapters", "--epochs", "2", "--threads", "1"]
    assert main(["train", str(parsed_corpus), "-o", str(folder), *options]) == 0
    return folder


@pytest.fixture
def named(adapted, tmp_path, monkeypatch):
    """The same model, with its encoder named and lying in a Hugging Face cache."""
    folder = shutil.copytree(adapted, tmp_path / "model")
    cached = tmp_path / "hub/models--someone--tiny/snapshots" / ("a" * 40) / "model.safetensors"
    cached.parent.mkdir(parents=True)
    (folder / "model.safetensors").rename(cached)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    del manifest["checksums"]["model.safetensors"]
    digest = hashlib.sha256(cached.read_bytes()).hexdigest()
    manifest["encoder"] = {"name": "someone/tiny", "revision": "a" * 40, "sha256": digest}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    return folder, cached


def test_it_runs_the_same_however_it_is_called(adapted):
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    resolver = anaphor.Resolver(adapted, threads=2, singletons=True)
    text = " ".join([TEXT] * 60)
    document = resolver.resolve(text)
    assert document.entities
    assert torch.equal(torch.get_rng_state(), state) and torch.get_num_threads() == threads
    assert anaphor.Resolver(adapted, threads=1, singletons=True).resolve(text) == document
    assert pickle.loads(pickle.dumps(resolver)).resolve(text) == document


def test_a_long_job_loads_no_further_copies(adapted, monkeypatch):
    monkeypatch.setattr(workers, "_TEXTS_ON_THREADS", 1)
    monkeypatch.delattr(workers, "_processes")
    requests = iter([Request(TEXT)] * 3)
    assert len(list(workers.resolve_all(anaphor.Resolver(adapted, threads=2), requests))) == 3


def test_merging_the_adapters_changes_no_answer(adapted):
    encoder = load_adapted(adapted, read_manifest(adapted), on_cpu=False).encoder.eval()
    inputs = torch.arange(100, 120), torch.arange(20)
    unchanged = encoder(*inputs)
    for name, value in encoder.named_parameters():
        if name.endswith(".up"):
            value.data += 0.1
    expected = encoder(*inputs)
    merge_adapters(encoder)
    assert torch.allclose(encoder(*inputs), expected, atol=1e-4)
    assert not torch.allclose(unchanged, expected, atol=1e-2)


def test_the_encoder_takes_its_inputs_to_its_own_device(adapted):
    encoder = load_adapted(adapted, read_manifest(adapted), on_cpu=False).encoder
    merge_adapters(encoder)
    assert encoder.eval().to("meta")(torch.arange(5), torch.arange(5)).is_meta


def test_a_named_encoder_comes_from_the_cache_and_is_checked(adapted, named):
    folder, cached = named
    assert anaphor.Resolver(folder).resolve(TEXT) == anaphor.Resolver(adapted).resolve(TEXT)
    cached.write_bytes(cached.read_bytes()[:-1] + b"\1")
    with pytest.raises(anaphor.ModelError, match="not the one that this model was trained on"):
        anaphor.Resolver(folder)
    cached.unlink()
    with pytest.raises(anaphor.ModelError, match="cannot fetch"):
        anaphor.Resolver(folder)


def test_it_can_be_fine_tuned_and_taught(named, corpus, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    options = ["--from", named[0], "--teacher", "small", "--unlabelled", tmp_path / "text.txt"]
    output = tmp_path / "tuned"
    assert main(["train", *map(str, [corpus, "-o", output, "--epochs", 1, *options])]) == 0
    manifest = read_manifest(output)
    assert manifest["encoder"]["name"] == "someone/tiny"
    assert manifest["recipe"]["teacher"] == "small"
    assert {path.name for path in output.iterdir()} == {"manifest.json", *manifest["checksums"]}
    assert anaphor.Resolver(output).scheme == "boats"


def test_a_lesson_costs_little_only_for_a_student_like_its_teacher(adapted, corpus, tmp_path):
    splits = read_splits([f"gum={corpus}"], without_genres=[], seed=0)
    small = from_model("small", splits)
    passages = teacher.label_texts([TEXT, " "], small.model(), "mark", tmp_path, 1)
    [lesson] = teacher.Teacher(small.network, passages).plan_epoch(Random(0))

    def cost(student):
        words, losses = lesson.losses(student.network.eval(), student.tokenizer, Random(0))
        losses = list(losses)
        assert words == 12 and {name for name, _ in losses} == WEIGHTS.keys() - {"gap", "twins"}
        return sum(WEIGHTS[name] * loss.item() for name, loss in losses)

    assert 0 <= cost(from_model("small", splits)) < 0.1 * cost(from_model(str(adapted), splits))


def test_a_passage_is_read_once_by_each_teacher(tmp_path):
    model = load_model("small")
    [passage] = teacher.label_texts([TEXT], model, "one", tmp_path, 1)
    np.save(passage.vectors, np.zeros(1))
    [again] = teacher.label_texts([TEXT], model, "one", tmp_path, 1)
    [other] = teacher.label_texts([TEXT], model, "other", tmp_path, 1)
    assert (np.load(again.vectors).shape, np.load(other.vectors).shape) == ((1,), (12, 384))


def test_passages_keep_the_whole_text_and_start_at_sentences():
    text = " ".join([TEXT] * 300)
    passages = list(teacher.cut_passages(text))
    assert "".join(passages) == text and len(passages) == 3
    assert all(passage.startswith(("Nora", "She")) for passage in passages)
