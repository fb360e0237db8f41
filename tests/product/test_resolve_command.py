import csv
import io
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from product.handbuilt import document

import anaphor
from anaphor.cli import main
from anaphor.document import Document
from anaphor.formats import read_corpus
from anaphor.jobs import checkpoints, workers
from anaphor.jobs.outputs import SUFFIXES, Output
from anaphor.jobs.records import InputFile, Record
from anaphor.request import Request

TEXT = "Mary opened the door. She was tired."
RESOLVED = "Mary opened the door. Mary was tired."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsysbinary, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["resolve", *arguments])
        return status, *(stream.decode() for stream in capsysbinary.readouterr())

    return run


def save(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def records(count):
    return "".join(json.dumps({"id": n, "text": f"{TEXT} {n}"}) + "\n" for n in range(count))


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def files(folder="."):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.mark.parametrize("ending", ["", "\n", "\r\n\r\n"])
def test_only_the_pronouns_change(run, ending):
    assert run(stdin=(TEXT + ending).encode()) == (0, RESOLVED + ending, "")
    assert run(save("A.TXT", "\ufeff" + TEXT + ending)) == (0, RESOLVED + ending, "")


@pytest.mark.parametrize("text", ["", " \n", "Thanks"])
@pytest.mark.parametrize("to", SUFFIXES)
def test_next_to_nothing_is_no_error(run, text, to):
    status, _, errors = run("--to", to, stdin=text.encode())
    assert (status, errors) == (0, "")


def test_records_keep_their_fields_and_give_the_librarys_result(run):
    given = [
        {"text": TEXT, "page": 3, "entities": ["mine"]},
        {"sentences": [["Mary", "sat", "."], ["She", "read", "."]]},
    ]
    content = "\ufeff" + "\r\n\r\n".join(map(json.dumps, given))
    status, output, _ = run(save("a.JSONL", content), "--to", "jsonl")
    first, second = lines(output)
    assert (status, first["page"], first["input_entities"]) == (0, 3, ["mine"])
    assert Document.from_dict(first) == anaphor.resolve(TEXT)
    assert Document.from_dict(second) == anaphor.Resolver().resolve(given[1]["sentences"])
    assert run("--to", "jsonl", stdin=content.encode())[1] == output
    assert run("--to", "jsonl", stdin=output.encode())[1] == output


def test_bad_records_are_reported_and_the_rest_go_on(run):
    good = json.dumps({"text": TEXT}).encode()
    bad = [b"{", b"[]", b"{}", b'{"text": 3}', b'{"sentences": [3]}', b"[" * 10**5]
    save("a.jsonl", b"\n".join([good, *bad, b'{"text": "caf\xe9"}', good]))
    status, output, errors = run("a.jsonl")
    assert (status, output) == (1, f"{RESOLVED}\n" * 2)
    *reports, summary = errors.splitlines()
    assert [report.split(": ")[1] for report in reports] == [
        f"a.jsonl, line {number}" for number in range(2, 9)
    ]
    assert "--encoding" in reports[-1]
    assert summary == "anaphor: 7 bad, 2 resolved"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_has_to_be_named(run, encoding):
    save("a.txt", "Café".encode(encoding))
    save("out.txt", "earlier")
    status, _, errors = run("a.txt", "-o", "out.txt")
    assert (status, Path("out.txt").read_text()) == (1, "earlier")
    assert "a.txt" in errors
    assert "--encoding" in errors
    assert run("a.txt", "--encoding", encoding) == (0, "Café", "")


def test_a_folder_is_mirrored(run):
    for name in ("in/a.txt", "in/a.md", "in/deep/b.txt", "in/c.png"):
        save(name, TEXT)
    status, _, errors = run("in", "-o", "out")
    assert files("out") == dict.fromkeys(["a.txt", "a.md", "deep/b.txt"], RESOLVED.encode())
    assert status == 0
    assert "c.png" in errors
    run("in", "-o", "tables/", "--to", "csv")
    assert files("tables").keys() == {"a.txt.csv", "a.md.csv", "deep/b.csv"}


@pytest.mark.parametrize(
    "arguments",
    [
        "in/a.txt -o in/a.txt",
        "in/a.txt -o in/../in",
        "in -o in/a.txt",
        "in -o in/out/",
        "in/a.txt other/a.txt -o out/",
        "in/a.txt missing.txt -o out.txt",
        "in/a.txt --model missing -o out.txt",
        "in/a.txt --threshold 2 -o out.txt",
    ],
)
def test_a_mistaken_command_gets_one_line_and_changes_nothing(run, arguments):
    save("in/a.txt", TEXT)
    save("other/a.txt", TEXT)
    before = files()
    status, _, errors = run(*arguments.split())
    assert (status, errors.count("\n"), files()) == (2, 1, before)


@pytest.mark.parametrize("to", ["conllu", "conll", "jsonl"])
def test_chains_can_be_read_back_as_a_corpus(run, to):
    run(save("a.txt", TEXT), "-o", f"a.{to}")
    [read] = read_corpus(f"a.{to}")
    assert [[read.tokens[span.start] for span in chain] for chain in read.chains] == [
        ["Mary", "She"]
    ]


def test_a_corpus_file_keeps_its_tokens_and_ids(run):
    sentences = [["Mary", "left", "New-York", "."], ["She", "wept", "."]]
    save("a.jsonl", json.dumps({"id": "story", "sentences": sentences}))
    run("a.jsonl", "-o", "key.conllu")
    assert run("key.conllu", "-o", "response.conllu")[0] == 0
    [response] = read_corpus("response.conllu")
    assert (response.id, response.sentences) == ("story", sentences)


def piece(to, doc, id="a"):
    record = Record(InputFile(None, Path("a"), None), id, Request(doc.text), 0)
    return Output(to, "pronouns", 0.5).piece(record, doc, 1, alone=True)


def test_the_table_of_entities_holds_no_formulas():
    doc = document("⟦a =1+1⟧ ⟦a =1+1⟧ ⟦A Ana Lee{NNP flat Ana}⟧ hid ⟦A her⟧ ⟦A Lee⟧.")
    assert list(csv.reader(io.StringIO(piece("csv", doc, id="@a")))) == [
        ["'@a", "1", "Ana Lee", "person", "Lee", "her (1)", "3", "2", "0", "1", "10"],
        ["'@a", "0", "'=1+1", "object", "", "", "2", "0", "2", "0", "0"],
    ]


@pytest.mark.parametrize("output", ["out.html", "out.conllu", "out/"])
@pytest.mark.parametrize("stop", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_job_resumes(run, monkeypatch, output, stop):
    save("in/a.jsonl", records(2) + "bad\n")
    save("in/b.jsonl", records(3))
    run("in", "-o", f"whole/{output}")
    append = checkpoints.Checkpoints._append

    def stop_half_way(self, text):
        if self.position.done == 3:
            append(self, text[:9])
            raise stop
        return append(self, text)

    with monkeypatch.context() as patch:
        patch.setattr(checkpoints.Checkpoints, "_append", stop_half_way)
        status, _, errors = run("in", "-o", f"parts/{output}")
    assert status in (2, 130)
    assert "run the same command" in errors
    finished = {name for name in files("parts") if "unfinished" not in name}
    assert finished <= {"out/a.txt"}
    status, _, errors = run("in", "-o", f"parts/{output}")
    assert "resuming after record 3" in errors
    assert "a.jsonl, line 3" in errors
    assert (status, files("parts")) == (1, files("whole"))


def test_a_killed_job_resumes_unless_its_input_changed(run):
    save("a.jsonl", records(200))
    eager = (
        "import sys, anaphor.cli as c, anaphor.jobs.checkpoints as k; k._SECONDS_BETWEEN_NOTES = 0"
    )
    command = [sys.executable, "-c", f"{eager}; c.main(sys.argv[1:])", "resolve", "a.jsonl"]
    for changed in (False, True):
        with subprocess.Popen([*command, "-o", "out.jsonl"]) as job:
            while not Path(".out.jsonl.unfinished/progress.json").exists():
                assert job.poll() is None
                time.sleep(0.005)
            job.kill()
        assert not Path("out.jsonl").exists()
        count = 3 if changed else 200
        if changed:
            save("a.jsonl", records(count))
        assert ("resuming" in run("a.jsonl", "-o", "out.jsonl")[2]) != changed
        assert [line["id"] for line in lines(Path("out.jsonl").read_text())] == list(range(count))
        Path("out.jsonl").unlink()


def test_worker_processes_give_what_one_thread_gives(run, monkeypatch):
    monkeypatch.setattr(workers, "_TEXTS_ON_THREADS", 2)
    monkeypatch.setattr(workers, "_BATCH_TEXTS", 2)
    arguments = save("a.jsonl", records(8) + "bad\n" + records(9)), "--to", "jsonl", "--threads"
    status, output, errors = run(*arguments, "2")
    assert (status, len(lines(output))) == (1, 17)
    assert (status, output, errors) == run(*arguments, "1")


def test_two_jobs_cannot_write_one_output(run):
    with checkpoints.Checkpoints(Path(".out.txt.unfinished"), None, print):
        status, _, errors = run(save("a.txt", TEXT), "-o", "out.txt")
    assert status == 2
    assert "another job" in errors


def start(*arguments, **streams):
    command = [sys.executable, "-m", "anaphor", "resolve", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **streams)


def test_the_shell_cannot_append_the_output_to_an_input():
    with Path(save("a.txt", TEXT)).open("a") as same, start("a.txt", stdout=same) as job:
        assert "also an input" in job.communicate()[1]
    assert (job.returncode, Path("a.txt").read_text()) == (2, TEXT)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_ends_the_job_quietly():
    with start(save("a.jsonl", records(50)), stdout=subprocess.PIPE) as job:
        job.stdout.close()
        assert (job.stderr.read(), job.wait()) == ("", 141)
