"""Opening users' text files, and writing outputs so that nothing is lost."""

import codecs
import io
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from anaphor.errors import InputError

PathLike = str | os.PathLike[str]
PEEK_SIZE = 1 << 16
_PACKED = (".gz", ".tgz", ".bz2", ".xz", ".zst", ".zip")


@contextmanager
def open_text(
    path: PathLike | None, encoding: str = "utf-8", *, newline: str | None = ""
) -> Iterator[TextIO]:
    """Open a file, or standard input for None. A byte-order mark is no part of the text.

    Line ends stay as they were saved; `newline=None` turns each into "\\n".
    """
    name = "standard input" if path is None else os.fspath(path)
    codec = _codec(encoding)
    with _open_bytes(path) as raw:
        stream = io.TextIOWrapper(raw, codec, newline=newline)
        try:
            yield stream
        except UnicodeError as error:
            if isinstance(error, UnicodeEncodeError):  # the caller's own output, not this file
                raise
            if name.lower().endswith(_PACKED):
                raise InputError(f"{name} is compressed: unpack it first") from None
            raise InputError(
                f"{name} is not {encoding} text: name its encoding with --encoding, "
                "such as cp1252 or utf-16"
            ) from None
        finally:
            stream.detach()


def read_text(path: PathLike | None, encoding: str = "utf-8", *, newline: str | None = "") -> str:
    with open_text(path, encoding, newline=newline) as stream:
        return stream.read()


def peek(path: PathLike, encoding: str = "utf-8") -> str:
    """Give the start of any file, text or not, for telling what kind it is."""
    with _open_bytes(path) as raw:
        return raw.read(PEEK_SIZE).decode(_codec(encoding), errors="replace")


def files_in(folder: Path) -> list[Path]:
    """List the files at any depth, in one order on every system, without hidden ones or backups."""
    found = []
    for parent, folders, names in os.walk(folder, onerror=_raise):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name[0] != "." and name[-1] != "~"]
    return sorted((path for path in found if path.is_file()), key=lambda path: path.parts)


def refuse_overwrite(path: PathLike | None, inputs: Iterable[PathLike]) -> None:
    """Raise if `path`, or for None the file that standard output goes to, is one of the inputs."""
    for one in filter(Path.is_file, map(Path, inputs)):
        if _is_standard_output(one) if path is None else Path(path).exists() and one.samefile(path):
            raise InputError(f"the output {path or one} is also an input: choose another")


@contextmanager
def write_atomically(path: PathLike | None, *, inputs: Iterable[PathLike] = ()) -> Iterator[TextIO]:
    """Write UTF-8 to a file that appears only when it is whole, or to standard output for None.

    Line ends are written as given. An earlier file stays as it was if the block raises.
    """
    refuse_overwrite(path, inputs)
    if path is None or _is_standard_output(path):
        sys.stdout.flush()
        stream = _utf8_writer(sys.stdout.buffer)
        try:
            yield stream
        finally:
            stream.detach()
        return
    if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise InputError(f"{path} is a folder: name a file to write")
    path = Path(path)
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        with _utf8_writer(path.open("wb")) as stream:
            yield stream
        return
    target = path.resolve()  # a link keeps pointing at the new content
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        raw = partial.open("xb")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        with _utf8_writer(raw) as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _is_standard_output(path: PathLike) -> bool:
    """Replacing /dev/stdout would wipe a file that the shell is appending to."""
    try:
        return os.path.samestat(Path(path).stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        return False


def _utf8_writer(raw: BinaryIO) -> io.TextIOWrapper:
    # A lone surrogate, which JSON input can hold, is written as the escape that it came from.
    return io.TextIOWrapper(raw, "utf-8", errors="backslashreplace", newline="")


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
        b"\0\0\0\0".decode(encoding, "ignore")  # refuses codecs that are not for text
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}: try utf-8, cp1252 or utf-16") from None
    return "utf-8-sig" if name == "utf-8" else name


@contextmanager
def _open_bytes(path: PathLike | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdin.buffer
        return
    try:
        raw = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        cause = "it is a folder" if Path(path).is_dir() else error.strerror
        raise InputError(f"cannot read {os.fspath(path)}: {cause}") from None
    with raw:
        yield raw


def _raise(error: OSError) -> None:
    raise error
