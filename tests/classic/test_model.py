"""The built-in classic model, models that users train, and anaphor explain."""

import io
import json
import pickle
import shutil
import sys

import pytest
from classic.stories import stories, write

import anaphor
from anaphor.cli import main
from anaphor.errors import ModelError
from anaphor.manifest import read_manifest, write_manifest
from anaphor.models import model_folder

TEXT = "Laura bought a piano. Robert called her. He repaired the piano."


def chains(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def train(records, folder):
    corpus = write(folder / "tales.jsonl", records)
    return main(["train", str(corpus), "--kind", "classic", "-o", str(folder / "model")])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    assert train(stories(24), folder) == 0
    return folder / "model"


@pytest.fixture(scope="module")
def classic():
    return anaphor.Resolver("classic", threads=1)


def test_the_built_in_model_resolves_through_the_same_api(classic):
    document = classic.resolve(TEXT)
    assert chains(document) == [["Laura", "her"], ["a piano", "the piano"], ["Robert", "He"]]
    assert pickle.loads(pickle.dumps(classic)).resolve(TEXT).to_dict() == document.to_dict()


def test_the_built_in_model_holds_no_second_copy_of_the_analysis():
    files = {path.name for path in model_folder("classic").iterdir()}
    assert files == {"manifest.json", "classifiers.json"}


@pytest.mark.parametrize("scheme", ["ontonotes", "gum", "litbank"])
@pytest.mark.parametrize("text", ["", " \n", "No.", "She", "🙂 \x00 " * 50])
def test_a_text_with_nothing_to_link(scheme, text):
    assert anaphor.Resolver("classic", scheme, threads=1).resolve(text).resolved == text


def test_given_mentions_are_the_only_ones(classic):
    assert chains(classic.resolve(TEXT, mentions=[(0, 5), (36, 39)])) == [["Laura", "her"]]


def test_threads_do_not_change_a_result(classic):
    text = " ".join([TEXT] * 250)
    threaded = anaphor.Resolver("classic", threads=2).resolve(text)
    assert threaded.to_dict() == classic.resolve(text).to_dict()


def test_a_trained_folder_is_whole_in_itself(trained, tmp_path, monkeypatch):
    moved = shutil.copytree(trained, tmp_path / "moved")
    monkeypatch.setattr("anaphor.models._BUILT_IN", tmp_path / "nothing")
    resolver = anaphor.Resolver(moved, threads=1)
    assert resolver.scheme == "tales"
    assert ["Robert", "He"] in chains(resolver.resolve(TEXT))


def test_the_configuration_that_is_best_on_dev_is_kept(trained):
    found = read_manifest(trained)["schemes"]["tales"]
    assert found["dev"]["conll"]["f1"] > 0.9
    assert round(found["dev"]["conll"]["f1"], 4) >= max(found["runners_up"].values())


def test_a_scheme_and_a_damaged_folder_are_reported(trained, tmp_path):
    with pytest.raises(ModelError, match="use tales"):
        anaphor.Resolver(trained, "gum")
    folder = shutil.copytree(trained, tmp_path / "damaged")
    manifest = read_manifest(folder)
    (folder / "classifiers.json").write_text('{"tales": {"configuration": {"coreference": 1}}}')
    with pytest.raises(ModelError, match="has changed"):
        anaphor.Resolver(folder)
    write_manifest(folder, manifest, ["classifiers.json"])
    with pytest.raises(ModelError, match="damaged"):
        anaphor.Resolver(folder)


def test_an_overlong_document_is_refused_before_anything_is_written(tmp_path, capsys):
    epic = stories(1)[0] | {"doc_key": "epic", "sentences": [["la"] * 20_001]}
    assert train([*stories(8), epic], tmp_path) == 2
    assert "epic in tales has 20,001 tokens" in capsys.readouterr().err
    assert not (tmp_path / "model").exists()


@pytest.fixture
def explain(capsys, monkeypatch):
    def explain(*arguments, text=TEXT, status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert main(["explain", *arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return explain


def test_explain_shows_the_decision_the_candidates_and_the_reasons(explain):
    (item,) = map(json.loads, explain("-m", "he", "--json").splitlines())
    assert item["anaphoric"]
    assert item["reasons"]
    assert item["antecedent"] == {"start": 22, "end": 28, "text": "Robert"}
    likelihoods = [candidate["likelihood"] for candidate in item["candidates"]]
    assert len(likelihoods) == 3
    assert likelihoods == sorted(likelihoods, reverse=True)
    shown = explain("--at", "42")
    assert all(reason in shown for reason in item["reasons"] + item["candidates"][0]["reasons"])
    assert shown.endswith('=> antecedent "Robert" [22:28]\n')


def test_explain_agrees_with_resolve(explain, classic):
    text = f"{TEXT} Laura thanked him, and he sold it to her brother."
    items = map(json.loads, explain("--json", text=text).splitlines())
    linked = {item["mention"]["start"] for item in items if item["antecedent"]}
    entities = classic.resolve(text).entities
    assert linked == {mention.start for entity in entities for mention in entity.mentions[1:]}


def test_a_man_is_not_given_the_name_of_a_woman(explain, classic):
    text = "Anna met Peter. He smiled."
    assert "Anna smiled" not in classic.resolve(text).resolved
    assert "ruled out: the genders differ" in explain("-m", "he", text=text)


def test_explain_counts_equal_mentions(explain):
    shown = explain("-m", "she#2", "--json", text="Laura smiled. She left. She came back.")
    assert json.loads(shown)["mention"]["start"] == 24


def test_explain_prints_a_whole_model(explain, trained):
    shown = explain("--classifiers", "--model", str(trained))
    assert shown.startswith(read_manifest(trained)["schemes"]["tales"]["configuration"])
    assert "\nAnaphoricity of pronouns" in shown
    assert "\nCoreference (" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-m", "piano"], "try 'a piano', 'the piano'"),
        (["-m", "she#2"], "no mention 'she#2'"),
        (["--at", "7"], "no mention was found at character 7"),
        (["--model", "small"], "needs a classic model"),
    ],
)
def test_explain_says_what_is_wrong(explain, arguments, message):
    assert message in explain(*arguments, status=2)
