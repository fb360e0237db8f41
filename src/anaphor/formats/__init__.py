"""Corpus files. CorefUD, CoNLL-2012 and jsonlines are read and written; MUC and ACE are read."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError
from anaphor.files import PEEK_SIZE, PathLike, open_text
from anaphor.formats import ace, conll, conllu, jsonlines, muc
from anaphor.formats.detection import corpus_files, detect_format, format_by_name, is_gap
from anaphor.formats.gap import GapItem, read_gap
from anaphor.formats.source import Source

__all__ = [
    "WRITABLE",
    "GapItem",
    "corpus_files",
    "format_by_name",
    "is_gap",
    "iter_corpus",
    "read_corpus",
    "read_gap",
    "write_corpus",
    "write_document",
]

_READERS = {
    "conllu": conllu.read,
    "conll": conll.read,
    "jsonl": jsonlines.read,
    "muc": muc.read,
    "ace": ace.read,
}
_WRITERS = {"conllu": conllu.write, "conll": conll.write, "jsonl": jsonlines.write}
WRITABLE = tuple(_WRITERS)
_STANDARD_INPUT = Path("-")


def read_corpus(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    predicted: bool = False,
    character_ends: str | None = None,
) -> list[AnnotatedDocument]:
    """Read a file, or every corpus file in a folder, whatever their formats. "-" is standard input.

    Two options concern jsonlines. `predicted` prefers a system's answer to the key where a record
    has both. `character_ends`, "exclusive" or "inclusive", is for records that have no tokens.
    """
    return list(
        iter_corpus(path, encoding=encoding, predicted=predicted, character_ends=character_ends)
    )


def iter_corpus(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    predicted: bool = False,
    character_ends: str | None = None,
) -> Iterator[AnnotatedDocument]:
    """Do what `read_corpus` does, a document at a time."""
    if character_ends not in (None, *jsonlines.CHARACTER_ENDS):
        raise InputError(f"character_ends is {character_ends!r}: use exclusive or inclusive")
    path, empty = Path(path), True
    for file in corpus_files(path, encoding):
        with open_text(None if path == _STANDARD_INPUT else file, encoding) as stream:
            start = stream.readlines(PEEK_SIZE)  # kept, since a pipe can be read only once
            read = _READERS[detect_format(file, "".join(start), encoding)]
            source = Source(file, chain(start, stream), encoding, predicted, character_ends)
            for document in read(source):
                empty = False
                yield document
    if empty:
        raise InputError(
            f"{path} holds no documents in CoNLL-U, CoNLL-2012, jsonlines, MUC SGML or ACE APF"
        )


def write_corpus(documents: Iterable[AnnotatedDocument], stream: TextIO, to: str) -> None:
    for number, document in enumerate(documents, 1):
        write_document(document, stream, to, number=number)


def write_document(document: AnnotatedDocument, stream: TextIO, to: str, *, number: int) -> None:
    """Write all of a document or none of it. `number` is its place in the output, from 1."""
    if to not in _WRITERS:
        raise InputError(f"cannot write {to!r}: use one of {', '.join(WRITABLE)}")
    stream.write("".join(f"{line}\n" for line in _WRITERS[to](document, number)))
