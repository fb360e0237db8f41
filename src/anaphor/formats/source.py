"""A file being read, so that every complaint can say where it arose."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from anaphor.errors import InputError


class Source:
    """Gives a file's lines without their ends, and keeps the number of the last one given."""

    def __init__(self, path: Path, lines: Iterable[str]) -> None:
        self.path = path
        self.line = 0
        self._lines = lines
        self._unnamed = 0

    def __iter__(self) -> Iterator[str]:
        for text in self._lines:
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
