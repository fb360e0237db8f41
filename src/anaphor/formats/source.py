"""A file being read, so that every complaint can say where it arose."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from anaphor.errors import InputError


@dataclass(slots=True)
class Source:
    """Gives a file's lines without their ends, and keeps the number of the last one given."""

    path: Path
    lines: Iterable[str]
    encoding: str = "utf-8"
    predicted: bool = False  # these two are read_corpus's options for jsonlines
    character_ends: str | None = None
    line: int = field(default=0, init=False)
    _unnamed: int = field(default=0, init=False)

    def __iter__(self) -> Iterator[str]:
        for text in self.lines:
            self.line += 1
            # Joining files with `cat` leaves their byte-order marks at the starts of lines.
            yield text.rstrip("\r\n").removeprefix("\ufeff")

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.path}, line {self.line if line is None else line}: {cause}")

    def default_id(self) -> str:
        """Name a document that has no name after its file."""
        self._unnamed += 1
        return self.path.stem + (f"-{self._unnamed}" if self._unnamed > 1 else "")


def shown(value: object) -> str:
    """Quote a piece of a file in a message, on one short line."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
