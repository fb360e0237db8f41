import io
import os
import sys

import pytest

from anaphor.errors import InputError
from anaphor.files import read_text, write_atomically

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes or named pipes")


def test_text_keeps_its_line_ends_and_loses_its_byte_order_mark(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("\ufeffZoë\r\nleft".encode())
    assert read_text(path, "UTF8") == "Zoë\r\nleft"
    assert read_text(path, newline=None) == "Zoë\nleft"


def test_standard_input_is_decoded_as_asked_and_left_open(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Zo\xeb"), "ascii"))
    assert read_text(None, "cp1252") == "Zoë"
    assert not sys.stdin.closed


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-8", r"a\.txt is not utf-8 text.*--encoding"),
        ("utf-16", r"a\.txt is not utf-16 text"),
        ("klingon", "unknown encoding"),
        ("base64", "unknown encoding"),
    ],
)
def test_a_wrong_encoding_is_named(tmp_path, encoding, message):
    (tmp_path / "a.txt").write_bytes(b"Zo\xeb ")
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "a.txt", encoding)


def test_an_output_appears_whole_or_not_at_all(tmp_path):
    path = tmp_path / "new" / "out.txt"
    with write_atomically(path) as stream:
        stream.write("Zoë\r\n")
        assert not path.exists()
    with pytest.raises(KeyboardInterrupt), write_atomically(path) as stream:
        stream.write("half")
        raise KeyboardInterrupt
    assert path.read_bytes() == "Zoë\r\n".encode()
    assert list(path.parent.iterdir()) == [path]


def test_standard_output_is_utf_8_and_left_open(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    with write_atomically(None) as stream:
        stream.write("Zoë")
    assert sys.stdout.buffer.getvalue() == "Zoë".encode()


@needs_posix
def test_an_input_is_not_overwritten_under_another_name(tmp_path):
    path, link = tmp_path / "in.txt", tmp_path / "link.txt"
    path.write_text("kept")
    link.symlink_to(path)
    with pytest.raises(InputError, match="is also an input"), write_atomically(link, inputs=[path]):
        pass
    assert path.read_text() == "kept"


@needs_posix
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "out.txt"
    path.touch(0o600)
    with write_atomically(path) as stream:
        stream.write("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@needs_posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with write_atomically(pipe) as stream:
            stream.write("through")
        assert reader.read() == b"through"
    assert pipe.is_fifo()


def test_naming_the_file_behind_standard_output_appends_to_it(tmp_path, monkeypatch):
    path = tmp_path / "log.txt"
    path.write_text("earlier ")
    with path.open("a") as redirected:
        monkeypatch.setattr(sys, "stdout", redirected)
        with write_atomically(path) as stream:
            stream.write("later")
    assert path.read_text() == "earlier later"
