import json
from pathlib import Path

import pytest

from anaphor.cli import evaluate, main

SAMPLES = Path(__file__).parents[1] / "formats/samples"
BOAT, GAP = SAMPLES / "boat.conllu", SAMPLES / "gap.tsv"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["evaluate", *map(str, arguments), "--threads", "1"])
        printed = capsys.readouterr()
        return status, printed.out, printed.err

    return run


@pytest.fixture
def answering(monkeypatch, answer):
    """Put fixed answers in the model's place, and give the requests that it gets."""

    def answering(marked):
        requests = []

        def resolve_many(self, given):
            requests.extend(given)
            return (answer(marked) for _ in requests)

        monkeypatch.setattr(evaluate.Resolver, "resolve_many", resolve_many)
        return requests

    return answering


def test_a_corpus_is_scored_overall_by_genre_and_for_rewriting(run, answering):
    requests = answering("[a:Ada Voss] sold [a!:her] boat. [b:It]'s gone.")
    report = json.loads(run(BOAT, "--json", "--errors")[1])
    assert [(one.text, one.tokens, one.speakers) for one in requests] == [
        ("Ada Voss sold her boat. It's gone.", None, None)
    ]
    assert report["muc"] == pytest.approx({"recall": 0.5, "precision": 1, "f1": 2 / 3})
    assert report["genres"]["fiction"]["conll"] == report["conll"]
    assert (report["rewriting"]["precision"], report["rewriting"]["coverage"]) == (1, 0.5)
    assert report["errors"]["recall"]["all"]["all"]["span"] == 1


def test_the_table_states_its_settings(run, answering):
    requests = answering("ada voss sold her boat. it's gone.")
    options = "--given tokens --speakers --lower-case --match head --scheme gum --errors"
    settings, *tables = run(BOAT, *options.split())[1].split("\n\n")
    assert settings.startswith(
        "model: small | scheme: gum | given: tokens | speakers: yes | match: head | "
        "singletons: dropped | documents: 1 | lower case: yes"
    )
    assert len(tables) == 5
    assert (requests[0].text[:8], requests[0].speakers) == ("ada voss", [(0, 23, "Zoë")])


def test_gap_is_known_by_its_header(run, answering, tmp_path):
    answering('"[a:Zoë]" met Ada, and [a:she] smiled.')
    saved = tmp_path / "ITEMS.TXT"
    saved.write_bytes(b"\xef\xbb\xbf\r\n" + GAP.read_bytes().replace(b"\n", b"\r\n"))
    report = json.loads(run(saved, "--json")[1])
    assert [report[name]["f1"] for name in ("overall", "feminine", "masculine")] == [1, 1, 0]


@pytest.mark.parametrize("name", ["boat.conll", "boat.jsonl", "boat.sgml", "boat.apf.xml"])
def test_the_model_runs_on_every_format(run, name):
    status, printed, _ = run(SAMPLES / name, "--given", "mentions", "--errors", "--json")
    report = json.loads(printed)
    assert (status, report["settings"]["documents"]) == (0, 1)
    assert sum(report["errors"]["recall"]["all"]["all"].values()) > 0
    assert report["errors"]["precision"]["all"]["all"]["span"] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([GAP, BOAT], "apart from other corpora"),
        ([GAP, "--given", "tokens"], "leave out --given"),
        ([SAMPLES / "boat.conll", "--match", "head"], "needs heads"),
        ([SAMPLES / "boat.sgml", "--speakers"], "names no speakers"),
        ([BOAT, "--threshold", "2"], "between 0 and 1"),
        ([BOAT, "--scheme", "muc"], "no scheme 'muc'"),
        ([SAMPLES / "missing"], "cannot read"),
    ],
)
def test_bad_input_is_refused_before_the_model_runs(run, answering, arguments, message):
    requests = answering("")
    status, printed, complaint = run(*arguments)
    assert (status, printed, requests) == (2, "", [])
    assert message in complaint
    assert complaint.count("\n") == 1


def test_a_corpus_without_chains_is_refused(run, tmp_path):
    (tmp_path / "plain.jsonl").write_text('{"text": "Ada won."}')
    assert "has no coreference chains" in run(tmp_path)[2]


def test_gaps_folder_is_not_pooled(run, tmp_path):
    (tmp_path / "gap-test.tsv").write_bytes(GAP.read_bytes())
    assert "name one of its files" in run(tmp_path)[2]


def test_the_training_split_is_not_pooled_with_the_others(run, tmp_path):
    for split in ("Train", "test"):
        (tmp_path / split).mkdir()
        (tmp_path / split / BOAT.name).write_bytes(BOAT.read_bytes())
    assert f"name one, such as {tmp_path / 'test'}" in run(tmp_path)[2]


def test_a_corpus_of_another_scheme_is_pointed_out(run, tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"tokens": ["Ada", "Bo", "she"], "clusters": [[[0, 0], [2, 2]], [[1, 1]]]}')
    assert "--scheme" in run(path)[2]
    assert run(path, "--scheme", "gum")[2] == run(BOAT)[2] == ""


def test_given_tokens_score_as_the_output_of_resolve_does(run, capsys, tmp_path, shared):
    key, response = shared / "corpora/ontogum/dev/GUM_bio_byron.conllu", tmp_path / "out.conll"
    evaluated = json.loads(run(key, "--given", "tokens", "--json")[1])
    assert main(["resolve", str(key), "-o", str(response), "--threads", "1"]) == 0
    assert main(["score", str(key), str(response), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"] == evaluated["conll"]
