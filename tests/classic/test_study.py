import csv
import json
import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from classic.stories import stories, story, write

from anaphor.cli import main
from anaphor.study import tables
from anaphor.study.corpora import read_corpora
from anaphor.study.ng_2004 import APPROACHES
from anaphor.study.published import published

pytest.importorskip("jinja2")
NAME = "<b>tales"
SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus") / "tales"
    wordless = {"doc_key": "=1+1", "genre": "fable", "sentences": [["Yes", "."]], "clusters": []}
    formula = story("=2+2", 99, NAME)
    write(folder / "Train" / "all.jsonl", [*stories(12), wordless, formula])
    write(folder / "test" / "all.jsonl", stories(8, first=12))
    return folder


@pytest.fixture(scope="module")
def study(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    assert main(["study", str(corpus), "-o", str(folder), "--csv"]) == 0
    return folder


@pytest.fixture(scope="module")
def results(study):
    (found,) = json.loads((study / "results.json").read_text("utf-8"))["corpora"]
    return found


def test_every_experiment_is_run(results):
    assert len(results["ng_cardie_2002"]["table_2"]) == 2 * 4 * 4
    rows = results["ng_2004"]["table_2"]
    assert list(dict.fromkeys((row["use"], row["optimisation"]) for row in rows)) == [*APPROACHES]
    assert sum((row["use"], row["optimisation"]) in APPROACHES[:5] for row in rows) == 18
    assert len(results["ng_2004"]["information_gain"]) == 37
    assert min(row["muc"]["f1"] for row in rows) > 0.7


def test_a_filter_never_raises_recall(results):
    rows = results["ng_cardie_2002"]["table_2"]
    recall = {(r["learner"], r["use"]): r["muc"]["recall"] for r in rows if r["phrases"] == "all"}
    for learner in ("c45", "ripper"):
        assert recall[learner, "constraint"] <= recall[learner, "bypass"] <= recall[learner, "none"]


def test_the_held_out_third_chooses_the_conservativeness(results):
    found = results["ng_2004"]
    tuned = [r for r in found["table_2"] if (r["use"], r["optimisation"]) in APPROACHES[3:5]]
    for row, curve in zip(tuned, found["curves"], strict=True):
        points = {point["conservativeness"]: point for point in curve["points"]}
        chosen = points[row["conservativeness"][0]]
        assert chosen["held_out"]["muc"]["f1"] == max(
            point["held_out"]["muc"]["f1"] for point in points.values()
        )
        assert chosen["test"]["muc"] == row["muc"]


def test_the_report_is_one_page_with_the_same_numbers(study, results):
    page = (study / "report.html").read_text("utf-8")
    assert not re.search(r"<script|<link|src=|url\(|href=\"[^#]", page)
    assert results["ng_cardie_2002"]["tree"] in unescape(page)
    for row in results["ng_2004"]["table_2"]:
        assert f">{100 * row['conll']:.1f}<" in page


def test_the_instances_are_those_that_were_counted(study, results):
    def rows(name):
        with (study / "instances" / "1-tales" / name).open(newline="", encoding="utf-8") as stream:
            return [row for row in csv.DictReader(stream) if row["part"] == "training"]

    phrases, pairs = rows("anaphoricity.csv"), rows("coreference.csv")
    assert len(phrases) == results["statistics"]["anaphoricity_instances"]
    for pairing in ("closest", "confident"):
        assert sum(int(row[pairing]) for row in pairs) == results["statistics"][f"{pairing}_pairs"]
    assert (len(phrases[0]), len(pairs[0])) == (5 + 37, 7 + 53)
    assert "'=2+2" in {row["document"] for row in phrases}


def test_genres_stand_side_by_side_and_a_run_repeats(tmp_path):
    records = [record | {"genre": NAME} for record in stories(5)] + stories(10, first=5)
    path = str(write(tmp_path / "mixed.jsonl", records))
    for output in ("one", "two"):
        options = ["--genre", NAME, "--genre", "yarn", "--learner", "c45", "--metric", "conll"]
        assert main(["study", path, "-o", str(tmp_path / output), *options]) == 0
    page = (tmp_path / "one" / "report.html").read_text("utf-8")
    assert "mixed.jsonl &lt;b&gt;tales</th>" in page
    assert "mixed.jsonl yarn</th>" in page
    assert NAME not in page
    assert page == (tmp_path / "two" / "report.html").read_text("utf-8")


def test_muc_files_are_matched_by_min(tmp_path):
    for number in range(5):
        text = (SAMPLES / "boat.sgml").read_text("utf-8")
        (tmp_path / f"{number}.sgml").write_text(text.replace("</DOCNO>", f"{number}</DOCNO>"))
    assert main(["study", str(tmp_path), "-o", str(tmp_path / "out"), "--learner", "c45"]) == 0
    (found,) = json.loads((tmp_path / "out" / "results.json").read_text("utf-8"))["corpora"]
    assert found["matching"] == "min"
    assert found["analysis"]["test"]["mention_recall"] > 0.5


def test_the_parts_of_a_split_do_not_overlap_and_share_the_genres(tmp_path):
    (corpus,) = read_corpora(write(tmp_path / "all.jsonl", stories(30)), name="all")
    parts = corpus.fitting, corpus.held_out, corpus.test
    assert [len(part) for part in parts] == [16, 8, 6]
    assert len({document.id for part in parts for document in part}) == 30
    assert all(2 * sum(d.genre == "yarn" for d in part) == len(part) for part in parts)


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([record | {"clusters": []} for record in stories(9)], [], "has no coreference chains"),
        (stories(3), [], "too few documents to split"),
        ([{"title": "a list"}], [], 'needs "sentences"'),
        (stories(9), ["--genre", "news"], "use one of fable, yarn"),
        (stories(5), ["--by-genre"], "too few documents to split"),
        ([*stories(8), story("epic", 0) | {"sentences": [["la"] * 20_001]}], [], "limit is 20,000"),
        (stories(9), ["--scheme", "ace"], "no scheme 'ace'"),
    ],
)
def test_a_bad_corpus_is_refused_before_any_analysis(
    tmp_path, capsys, monkeypatch, records, options, message
):
    monkeypatch.delattr("anaphor.classic.analysing.analyse_document")
    path = write(tmp_path / "corpus.jsonl", records)
    assert main(["study", str(path), "-o", str(tmp_path / "out"), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()


def test_a_document_cannot_be_both_trained_and_tested_on(corpus, tmp_path, capsys):
    copy = shutil.copytree(corpus, tmp_path / "leaky")
    write(copy / "test" / "more.jsonl", stories(1))
    assert main(["study", str(copy), "-o", str(tmp_path / "out")]) == 2
    assert "story0 is in both" in capsys.readouterr().err


def test_the_published_table_gives_the_counts_that_the_paper_states():
    table = tables.summary([], published()["ng_2004"], APPROACHES[1:5])

    def total(row, column):
        return sum(int(cells[column].text.split()[0]) for cells in row.groups)

    assert [total(row, 1) for row in table.rows] == [1, 2, 9, 4]
    assert [total(row, 2) for row in table.rows[:3]] == [3, 5, 0]


def test_published_f_measures_follow_from_recall_and_precision():
    papers = published()
    rows = [row for corpora in papers.values() for one in corpora for row in one["table_2"]]
    for recall, precision, f1 in (row["muc"].values() for row in rows if row["use"] != "oracle"):
        assert 2 * recall * precision / (recall + precision) == pytest.approx(f1, abs=0.002)
