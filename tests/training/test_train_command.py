import json

import pytest

import anaphor
from anaphor.cli import main
from anaphor.training.data import read_splits


def test_fine_tuning_on_coreference_labels_alone(corpus, tmp_path, capsys):
    folder = tmp_path / "model"
    assert main(["train", str(corpus), "-o", str(folder), "--epochs", "1", "--threads", "1"]) == 0
    assert "boats: CoNLL F1" in capsys.readouterr().out
    assert not list(folder.glob("checkpoint*"))
    assert all(str(tmp_path).encode() not in path.read_bytes() for path in folder.iterdir())
    assert json.loads((folder / "manifest.json").read_bytes())["recipe"]["from"] == "small"

    resolver = anaphor.Resolver(folder)
    assert resolver.scheme == "boats"
    [owner, boat] = resolver.resolve("Nora built a raft. She sold it to her aunt.").entities
    # The names come from the analysis, of which the corpus said nothing.
    assert (owner.name, owner.type, boat.name) == ("Nora", "person", "the raft")


def test_genres_can_be_left_out(corpus):
    [(scheme, split)] = read_splits([f"mine={corpus}"], without_genres=["news"], seed=0).items()
    assert scheme == "mine"
    assert {document.genre for document in split.train + split.dev} == {"letter"}
    assert (len(split.train), len(split.dev)) == (3, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--without-genres", "nwes"], "genres found: letter, news"),
        (["--epochs", "0"], "above 0"),
        (["--kind", "classic", "--epochs", "2"], "does not apply"),
        (["--encoder", "any"], "tags and trees"),
        (["--adapters"], "needs --encoder"),
        (["--encoder", "any", "--from", "small"], "only with --adapters"),
        (["--teacher", "small"], "needs some text"),
        (["--unlabelled", "any.txt"], "needs a --teacher"),
        (["--from", "smal"], "unknown model"),
    ],
)
def test_bad_options_get_one_line(corpus, tmp_path, capsys, options, message):
    assert main(["train", str(corpus), "-o", str(tmp_path / "model"), *options]) == 2
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("name", ["manifest.json", "thesis.txt"])
def test_a_folder_in_use_is_left_alone(corpus, tmp_path, capsys, name):
    (tmp_path / name).write_text("mine")
    assert main(["train", str(corpus), "-o", str(tmp_path)]) == 2
    assert "new or empty folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_corpus_without_chains_is_refused(tmp_path, capsys):
    path = tmp_path / "plain.jsonl"
    path.write_text(
        "".join(
            json.dumps({"doc_key": key, "sentences": [["Rain", "."]], "clusters": []}) + "\n"
            for key in "abc"
        )
    )
    assert main(["train", str(path), "-o", str(tmp_path / "model")]) == 2
    assert "no coreference chains" in capsys.readouterr().err
