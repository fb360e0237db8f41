"""Find a job's input files, and read them a record at a time."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from anaphor.errors import InputError
from anaphor.files import files_in, open_text
from anaphor.rawtext import raw_text
from anaphor.request import MOST_CHARACTERS, Request, as_request

KINDS = {
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], "text"),
    **dict.fromkeys([".jsonl", ".jsonlines", ".ndjson"], "jsonl"),
    **dict.fromkeys([".conll", ".conllu"], "corpus"),
}
# Bytes that did not decode, and the zeros of UTF-16 read as something else.
_MISREAD = re.compile("[\0\udc80-\udcff]")
_JSON_OBJECT = re.compile(r'\s*\{\s*".*\}\s*')


@dataclass(frozen=True, slots=True)
class InputFile:
    path: Path | None  # None is standard input
    relative: Path  # its place in an output folder
    kind: str | None  # from KINDS; None leaves it to the first line

    @property
    def name(self) -> str:
        return "standard input" if self.path is None else self.path.as_posix()


@dataclass(frozen=True, slots=True)
class Record:
    file: InputFile
    id: str
    request: Request
    size: int  # roughly the bytes that it took in its file
    fields: dict[str, Any] = field(default_factory=dict)  # of a JSON Lines record
    whole_file: bool = False


def find_inputs(
    paths: Sequence[str], kind: str | None, note: Callable[[str], None]
) -> list[InputFile]:
    inputs = []
    for name in paths:
        path = Path(name)
        if name == "-":
            inputs.append(InputFile(None, Path("stdin"), kind))
        elif path.is_dir():
            inputs += _in_folder(path, kind, len(paths) > 1, note)
        elif path.exists():
            inputs.append(InputFile(path, Path(path.name), kind or KINDS.get(path.suffix.lower())))
        else:
            hint = "; to resolve a sentence, send it to standard input" if " " in name else ""
            raise InputError(f"there is no file or folder {name!r}{hint}")
    return inputs


def _in_folder(
    folder: Path, kind: str | None, keep_name: bool, note: Callable[[str], None]
) -> list[InputFile]:
    parent = Path(folder.resolve().name if keep_name else "")
    found = [
        InputFile(path, parent / path.relative_to(folder), kind or KINDS.get(path.suffix.lower()))
        for path in files_in(folder)
    ]
    others = [file for file in found if file.kind is None]
    if len(others) == len(found):
        raise InputError(f"{folder} holds no {', '.join(KINDS)} files: --from reads any others")
    if others:
        note(f"left out {len(others)} files of other kinds, such as {others[0].name} (see --from)")
    return [file for file in found if file.kind]


@dataclass(slots=True)
class Reader:
    """Gives the good records, and reports each bad one."""

    report: Callable[[str], None]
    encoding: str = "utf-8"
    text_field: str = "text"
    records: int = 0
    failures: int = 0

    def read(self, inputs: Sequence[InputFile]) -> Iterator[Record]:
        for file in inputs:
            try:
                for record in self._read_file(file):
                    self.records += 1
                    yield record
            except InputError as error:
                self._fail(str(error) if file.name in str(error) else f"{file.name}: {error}")

    def _read_file(self, file: InputFile) -> Iterator[Record]:
        if file.kind == "corpus":
            yield from self._read_corpus(file)
        else:
            with open_text(file.path, self.encoding) as stream:
                yield from self._read_stream(file, stream)

    def _fail(self, message: str) -> None:
        self.failures += 1
        self.report(message)

    def _read_stream(self, file: InputFile, stream: TextIO) -> Iterator[Record]:
        # One line's bad bytes must not cost the lines around it.
        stream.reconfigure(errors="surrogateescape")  # type: ignore[attr-defined]
        opening = []
        for line in stream:
            opening.append(line)
            if line.strip():
                break
        first = opening[-1] if opening else ""
        if "\0" in first:
            self._check_decoded(first)
        if file.kind == "text" or (file.kind is None and not _JSON_OBJECT.fullmatch(first)):
            text = "".join(opening) + stream.read(MOST_CHARACTERS + 1)
            if len(text) > MOST_CHARACTERS:
                raise InputError(
                    f"a text can have up to {MOST_CHARACTERS:,} characters: split it into files"
                )
            self._check_decoded(text)
            yield Record(file, file.name, Request(text), len(text), whole_file=True)
            return
        for number, line in enumerate(chain(opening, stream), 1):
            if not line.strip():
                continue
            try:
                record = self._parse(file, number, line)
            except InputError as error:
                self._fail(f"{file.name}, line {number}: {error}")
            else:
                yield record

    def _check_decoded(self, text: str) -> None:
        if _MISREAD.search(text):
            raise InputError(
                f"this is not {self.encoding} text: name its encoding with --encoding, "
                "such as cp1252 or utf-16"
            )

    def _parse(self, file: InputFile, number: int, line: str) -> Record:
        self._check_decoded(line)
        try:
            # Files that were joined end to end keep their byte-order marks.
            fields = json.loads(line.removeprefix("\ufeff"), strict=False)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is too deep, or a number is too long")
            raise InputError(f"each line must be one whole JSON object ({cause})") from None
        if not isinstance(fields, dict):
            raise InputError("each line must be one JSON object")
        if isinstance(text := fields.get(self.text_field), str):
            request = Request(text)
        elif text is not None:
            raise InputError(f'"{self.text_field}" must be a string')
        elif isinstance(sentences := fields.get("sentences"), list):
            request = as_request(sentences)
        else:
            raise InputError(
                f'the record needs "{self.text_field}" or "sentences": --field names another field'
            )
        names = (fields[key] for key in ("doc_key", "id") if fields.get(key) is not None)
        return Record(file, str(next(names, f"{file.name}:{number}")), request, len(line), fields)

    def _read_corpus(self, file: InputFile) -> Iterator[Record]:
        from anaphor.formats import iter_corpus

        assert file.path is not None
        for document in iter_corpus(file.path, encoding=self.encoding):
            raw = raw_text(document)
            starts = [raw.offsets[token][0] for token in document.sentence_starts]
            request = Request(raw.text, tokens=raw.offsets, sentence_starts=starts)
            yield Record(file, document.id, request, len(raw.text))
