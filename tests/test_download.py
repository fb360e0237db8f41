"""Every request goes to a server that these tests start on the loopback interface."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from anaphor.cli import download as command
from anaphor.cli import main
from anaphor.download import CORPORA, RemoteFile, list_files

CONTENT = {f"/owner/repository/commit/{name}": name.encode() * 3 for name in "abc"}
FILES = [
    RemoteFile(f"gap/dev/{url[-1]}", url[1:], hashlib.sha256(content).hexdigest())
    for url, content in CONTENT.items()
]
LAST = "/owner/repository/commit/c"


@pytest.fixture
def server(monkeypatch, tmp_path):
    content, requests = dict(CONTENT), []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if self.path not in content:
                self.send_error(404)
            elif content[self.path] is not None:  # None hangs up without an answer
                self.send_response(200)
                self.end_headers()
                self.wfile.write(content[self.path])

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(command, "list_files", lambda names: FILES)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        mirror = f"http://127.0.0.1:{httpd.server_port}"
        arguments = ["download", "gap", "-o", str(tmp_path), "--mirror", mirror]
        yield SimpleNamespace(content=content, requests=requests, download=lambda: main(arguments))
        httpd.shutdown()


def fetched(folder):
    return {path.name: path.read_bytes() for path in (folder / "gap/dev").iterdir()}


def test_files_are_fetched_once(server, tmp_path, capsys):
    assert server.download() == server.download() == 0
    assert fetched(tmp_path) == {"a": b"aaa", "b": b"bbb", "c": b"ccc"}
    assert sorted(server.requests) == list(CONTENT)
    assert "Apache 2.0" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda content: content.pop(LAST), "HTTP 404"),
        (lambda content: content.update({LAST: b"other"}), "does not have the expected hash"),
        (lambda content: content.update({LAST: None}), "ConnectionError"),
    ],
)
def test_a_failure_keeps_nothing_wrong_and_can_be_resumed(server, tmp_path, capsys, fault, message):
    fault(server.content)
    assert server.download() == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert sorted(fetched(tmp_path)) == ["a", "b"]
    server.content.update(CONTENT)
    server.requests.clear()
    assert server.download() == 0
    assert server.requests == [LAST]


def test_an_edited_file_is_not_replaced(server, tmp_path, capsys):
    assert server.download() == 0
    (tmp_path / "gap/dev/b").write_bytes(b"corrected")
    assert server.download() == 2
    assert "differs from the published file" in capsys.readouterr().err
    assert fetched(tmp_path)["b"] == b"corrected"


def test_an_unknown_corpus_lists_the_known_ones(capsys):
    assert main(["download", "ontonotes"]) == 2
    assert "gum, ontogum, litbank, gap" in capsys.readouterr().err


def test_a_file_comes_from_its_pinned_commit():
    sources = {file.path: file.source for file in list_files(["ontogum"])}
    assert sources["ontogum/dev/GUM_bio_byron.conllu"] == (
        f"amir-zeldes/gum/{CORPORA['gum'].commit}/coref/ontogum/conllu/GUM_bio_byron.conllu"
    )


def test_the_hashes_are_those_of_the_corpora_that_we_train_on(shared):
    files = list_files(CORPORA)
    assert len(files) == 2 * 237 + 2 * 100 + 3
    for file in files:
        content = (shared / "corpora" / file.path).read_bytes()
        assert hashlib.sha256(content).hexdigest() == file.sha256, file.path
