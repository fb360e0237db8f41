"""Decide which file each input's results go to. None of them is ever an input."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import TextIO

from anaphor.errors import InputError
from anaphor.jobs.outputs import SUFFIXES
from anaphor.jobs.records import InputFile


def is_folder(output: str, paths: Sequence[str]) -> bool:
    path = Path(output)
    if path.is_dir() or output.endswith(("/", os.sep)):
        return True
    return not path.exists() and not path.suffix and any(Path(one).is_dir() for one in paths)


def targets_in(
    folder: Path, inputs: Sequence[InputFile], paths: Sequence[str], to: str
) -> dict[InputFile, Path]:
    """Mirror the inputs in a folder, a file for each."""
    for path in paths:
        if Path(path).is_dir() and folder.resolve().is_relative_to(Path(path).resolve()):
            raise InputError(f"{folder} is within the input {path}: choose a folder outside it")

    def usual(file: InputFile) -> Path:
        keeps_suffix = to == "text" and file.kind in ("text", None)
        return file.relative if keeps_suffix else file.relative.with_suffix(SUFFIXES[to])

    # Names that differ only in case are one file on some systems.
    wanted = Counter(str(usual(file)).casefold() for file in inputs)
    targets: dict[InputFile, Path] = {}
    taken: dict[Path, InputFile] = {}
    for file in inputs:
        name = usual(file)
        if wanted[str(name).casefold()] > 1 and name != file.relative:
            name = Path(f"{file.relative}{SUFFIXES[to]}")  # a.md.csv and a.txt.csv
        if name in taken:
            raise InputError(
                f"{taken[name].name} and {file.name} would both be written to {folder / name}: "
                "name the folder that holds them both"
            )
        taken[name], targets[file] = file, folder / name
    return targets


def refuse_overwriting(targets: Iterable[Path | None], inputs: Sequence[InputFile]) -> None:
    """Compare files rather than names, for links and for the shell's redirections."""
    identities = {_identity(file.path or sys.stdin) for file in inputs} - {None}
    for target in targets:
        if _identity(target or sys.stdout) in identities:
            name = target or "the file that standard output goes to"
            raise InputError(f"{name} is also an input: choose another output")


def _identity(file: Path | TextIO) -> tuple[int, int] | None:
    with suppress(OSError):
        stat = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        if S_ISREG(stat.st_mode):
            return stat.st_dev, stat.st_ino
    return None
