import json

import pytest
from annotated import document

from anaphor.cli import main
from anaphor.formats import format_by_name, write_corpus


@pytest.fixture
def corpus(tmp_path):
    def corpus(name, chains, count=1):
        documents = [document(chains, name=f"text{at}") for at in range(count)]
        with (tmp_path / name).open("w", encoding="utf-8") as stream:
            write_corpus(documents, stream, format_by_name(name))
        return str(tmp_path / name)

    return corpus


def test_json_across_formats(corpus, capsys):
    key, response = corpus("key.conllu", [[0, 1, 2]]), corpus("response.conll", [[0, 1]])
    assert main(["score", key, response, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["muc", "b3", "ceafm", "ceafe", "blanc", "lea", "conll", "settings"]
    assert report["muc"] == pytest.approx({"recall": 0.5, "precision": 1, "f1": 2 / 3})


def test_the_table_states_its_settings(corpus, capsys):
    key, response = corpus("key.jsonl", [[0, 1, 2]]), corpus("response.jsonl", [[0, 1]])
    assert main(["score", key, response, "--match", "head", "--singletons"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("match: head | singletons: kept | documents: 1 | anaphor ")
    assert lines[3].split() == ["MUC", "50.00", "100.00", "66.67"]


@pytest.mark.parametrize(("count", "significant"), [(5, False), (8, True)])
def test_a_second_response_is_tested(corpus, capsys, count, significant):
    key, worse = corpus("key.jsonl", [[0, 1, 2]], count), corpus("worse.jsonl", [[0, 1]], count)
    assert main(["score", key, worse, key, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["other"]["conll"]["f1"] == 1
    assert report["significance"]["conll"]["significant"] is significant
    assert main(["score", key, worse, key]) == 0
    text = capsys.readouterr().out
    assert ("CoNLL F1 is significant" in text) is significant
    assert ("under 6 documents" in text) is not significant


def test_one_file_can_hold_both_key_and_prediction(tmp_path, capsys):
    path = tmp_path / "both.jsonl"
    record = {"tokens": ["a", "b"], "clusters": [[[0, 0], [1, 1]]], "predicted_clusters": []}
    path.write_text(json.dumps(record))
    assert main(["score", str(path), str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"]["f1"] == 0


def test_unnamed_documents_of_two_files_pair_in_order(tmp_path, capsys):
    paths = [tmp_path / "key.conll", tmp_path / "response.conll"]
    for path in paths:
        path.write_text("# begin document\n0\ta\t(1)\n1\tb\t(1)\n# end document\n" * 2)
    assert main(["score", *map(str, paths), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"]["f1"] == 1


def test_a_missing_document_is_an_error_not_a_score(corpus, capsys):
    key, response = corpus("key.jsonl", [[0, 1]], 2), corpus("response.jsonl", [[0, 1]])
    assert main(["score", key, response]) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert output.err.startswith(f"anaphor: {response} against {key}: the response lacks")
