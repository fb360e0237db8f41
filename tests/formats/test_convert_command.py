import gzip
import json
import shutil
from pathlib import Path

import pytest

from anaphor.cli import main
from anaphor.formats import read_corpus

SAMPLES = Path(__file__).parent / "samples"


def convert(*arguments):
    return main(["convert", *map(str, arguments)])


def test_several_inputs_go_to_standard_output(capsys):
    assert convert(SAMPLES / "boat.conllu", SAMPLES / "boat.conll", "--to", "jsonl") == 0
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [record["doc_key"] for record in records] == ["boat", "nw/demo/boat_1"]
    assert records[0]["clusters"] == [[[0, 1], [3, 3]], [[3, 4], [6, 6]]]


def test_the_outputs_suffix_chooses_the_format(tmp_path, capsys):
    assert convert(SAMPLES / "boat.jsonl", "-o", tmp_path / "OUT.CONLLU") == 0
    assert (tmp_path / "OUT.CONLLU").read_text("utf-8").startswith("# newdoc id = nw/demo/boat_1")
    assert convert(SAMPLES / "boat.jsonl", "-o", tmp_path / "out.txt") == 2
    assert "--to" in capsys.readouterr().err


@pytest.mark.parametrize("given", ["boat.conllu", "."])
def test_an_input_is_never_overwritten(tmp_path, capsys, given):
    path = Path(shutil.copy(SAMPLES / "boat.conllu", tmp_path))
    assert convert(tmp_path / given, "--to", "conll", "-o", path) == 2
    assert "is also an input" in capsys.readouterr().err
    assert path.read_bytes() == (SAMPLES / "boat.conllu").read_bytes()


def test_an_output_inside_the_input_folder_is_not_read_back(tmp_path):
    shutil.copy(SAMPLES / "boat.conllu", tmp_path)
    assert convert(tmp_path, "-o", tmp_path / "z.conll") == 0
    assert len(read_corpus(tmp_path / "z.conll")) == 1


def test_a_bad_input_leaves_the_earlier_output(save, capsys):
    output = save("out.jsonl", "earlier")
    assert convert(SAMPLES / "boat.conll", save("bad.conll", "junk"), "-o", output) == 2
    assert "bad.conll, line 1" in capsys.readouterr().err
    assert output.read_text() == "earlier"


def test_repairs_are_reported(save, capsys):
    path = save("a.sgml", '<DOC><COREF ID="1" REF="9">a</COREF></DOC>')
    assert convert(path, "--to", "conll") == 0
    assert capsys.readouterr().err == f"anaphor: in {path}, REF values name no mention: 1\n"


def test_a_dash_reads_standard_input(monkeypatch, capsys):
    with (SAMPLES / "boat.conllu").open() as stream:
        monkeypatch.setattr("sys.stdin", stream)
        assert convert("-", "--to", "jsonl") == 0
    assert json.loads(capsys.readouterr().out)["doc_key"] == "boat"


def test_standard_output_that_goes_to_an_input_is_refused(tmp_path, monkeypatch, capsys):
    path = Path(shutil.copy(SAMPLES / "boat.conll", tmp_path))
    with path.open("a") as stream, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", stream)
        assert convert(tmp_path, "--to", "conll") == 2
    assert "is also an input" in capsys.readouterr().err
    assert path.read_bytes() == (SAMPLES / "boat.conll").read_bytes()


def test_a_folders_name_does_not_become_a_file(tmp_path, capsys):
    assert convert(SAMPLES / "boat.conll", "--to", "conll", "-o", f"{tmp_path}/new/") == 2
    assert "name a file" in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll.gz", gzip.compress(b"#begin document"), "unpack it first"),
        ("a.json", '[\n {"tokens": ["a"]}\n]', "each line must be one whole JSON object"),
        ("a.tsv", (SAMPLES / "gap.tsv").read_bytes(), "only anaphor evaluate reads it"),
    ],
    ids=["compressed", "array", "gap"],
)
def test_a_file_of_a_nearby_kind_is_told_what_to_do(save, capsys, name, content, message):
    assert convert(save(name, content), "--to", "conll") == 2
    assert message in capsys.readouterr().err
