"""Which files of a folder are a corpus, and which format a file has."""

import re
from pathlib import Path

from anaphor.errors import InputError
from anaphor.files import PathLike, files_in, peek, read_text
from anaphor.formats import ace, conll

# OntoNotes' files end in "_conll".
_SUFFIXES = {
    "conllu": (".conllu",),
    "conll": (".conll", "_conll"),
    "jsonl": (".jsonl", ".jsonlines", ".ndjson"),
    "ace": ace.ANNOTATION_SUFFIXES,
    "muc": (".sgm", ".sgml"),
}
# Backups, and documentation whose examples look like data.
_NOT_DATA = (".bak", ".orig", ".old", ".tmp", ".md", ".rst")
_CONLLU_LINE = re.compile(r"# *(newdoc|sent_id)\b|[0-9][0-9.-]*(\t[^\t]*){9}\s*$")
_GAP_HEADER = re.compile(r"\s*.*\bPronoun-offset\b")
_JSON_DOCUMENT = re.compile(r'\{.*"(sentences|tokens|doc_key)"')


def corpus_files(path: PathLike, encoding: str = "utf-8") -> list[Path]:
    """List what is read for a path: the file itself, or a folder's corpus files at any depth."""
    path = Path(path)
    if not path.is_dir():
        return [_annotation_for(path) or path]
    files = [one for one in files_in(path) if _belongs(one, encoding) and not _annotation_for(one)]
    return ace.without_earlier_stages(files)


def format_by_name(path: PathLike) -> str | None:
    name = Path(path).name.lower()
    return next((found for found, suffixes in _SUFFIXES.items() if name.endswith(suffixes)), None)


def is_gap(path: Path, encoding: str = "utf-8") -> bool:
    if not path.is_file():
        return False
    start = peek(path, encoding)
    if _format_by_content(start):
        return False
    return path.suffix.lower() == ".tsv" or bool(_GAP_HEADER.match(start))


def detect_format(path: Path, start: str, encoding: str) -> str:
    """The content decides, since names such as "dev.key" say nothing and ".conll" is ambiguous."""
    found = _format_by_content(start) or format_by_name(path)
    if found is None and _GAP_HEADER.match(start):
        raise InputError(f"{path} is GAP, which has no chains: only anaphor evaluate reads it")
    if found is None:
        raise InputError(
            f"{path}, line 1: this is not CoNLL-U, CoNLL-2012, jsonlines, MUC SGML or ACE APF"
        )
    may_be_ace = found == "muc" and path.suffix.lower() == ".sgm"
    if may_be_ace and "<COREF" not in read_text(path, encoding).upper():
        raise InputError(f"{path} has no COREF tags, and no {path.stem}.apf.xml is beside it")
    return found


def _annotation_for(path: Path) -> Path | None:
    return ace.annotation_for(path) if path.suffix.lower() == ".sgm" else None


def _belongs(path: Path, encoding: str) -> bool:
    if format_by_name(path):
        return True
    if path.suffix.lower() in _NOT_DATA or path.name.upper().startswith("README"):
        return False
    start = peek(path, encoding)
    found = _format_by_content(start)
    if found == "jsonl":
        return bool(_JSON_DOCUMENT.match(start.lstrip()))
    return found not in (None, "ace")  # ACE ships other XML with the same root


def _format_by_content(start: str) -> str | None:
    start = start.lstrip()
    if re.match(r"(\[\s*)?\{", start):  # for a JSON array, the reader says what is wrong
        return "jsonl"
    if start.startswith("<"):
        if "<source_file" in start:
            return "ace"
        return "muc" if re.search(r"<DOC[\s>]", start, re.IGNORECASE) else None
    for line in start.splitlines():
        if conll.BEGIN.match(line):
            return "conll"
        if _CONLLU_LINE.match(line):
            return "conllu"
        if line.strip() and not line.startswith("#"):
            break
    return None
