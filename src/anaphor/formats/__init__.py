"""Corpus files."""

from pathlib import Path

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError
from anaphor.files import PathLike, files_in, open_text
from anaphor.formats import conll, conllu
from anaphor.formats.source import Source


def read_corpus(path: PathLike, *, encoding: str = "utf-8") -> list[AnnotatedDocument]:
    """Read a file, or every corpus file in a folder."""
    path = Path(path)
    paths = [path]
    if path.is_dir():
        paths = [one for one in files_in(path) if one.suffix.lower() in (".conll", ".conllu")]
    documents: list[AnnotatedDocument] = []
    for one in paths:
        with open_text(one, encoding) as stream:
            lines = list(stream)
        reader = conll if any(map(conll.BEGIN.match, lines[:50])) else conllu
        documents += reader.read(Source(one, lines))
    if not documents:
        raise InputError(f"{path} holds no corpus documents")
    return documents
