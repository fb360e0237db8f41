"""Output files that appear only when whole, and that an interrupted job can go on writing.

A hidden folder beside the output holds the file being written and a note of how far the job has
come. The note is saved only after the bytes that it counts, and bytes past it are cut off when the
job resumes, so no record is lost or repeated however the job ended.
"""

import json
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import filelock

from anaphor.errors import InputError
from anaphor.files import write_atomically

_SECONDS_BETWEEN_NOTES = 1.0


class Position(NamedTuple):
    done: int = 0  # records written, to all files
    earlier: int = 0  # those of them in finished files
    size: int = 0  # bytes in the unfinished file


class Checkpoints:
    """A context manager. `fingerprint` stands for all that the output depends on.

    Without one, the job cannot resume.
    """

    def __init__(self, folder: Path, fingerprint: str | None, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._folder = folder
        self._fingerprint = fingerprint
        self._note = folder / "progress.json"
        self._lock = filelock.FileLock(folder / "lock", blocking=False)
        self._file: BinaryIO | None = None
        self._noted_at = time.monotonic()
        self.position = Position()

    def __enter__(self) -> "Checkpoints":
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise InputError(f"another job is writing this output: see {self._folder}") from None
        self.position = self._recall()
        if self.position.done:
            self._tell(f"resuming after record {self.position.done:,}")
        else:
            self._note.unlink(missing_ok=True)
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        worth_keeping = error_type is not None and self.position.done > 0
        # On a full disk these fail too, and the last note stands.
        with suppress(OSError, InputError):
            if worth_keeping:
                self._save()
        with suppress(OSError):
            self._close()
        self._lock.release()
        if not worth_keeping:
            shutil.rmtree(self._folder, ignore_errors=True)
        elif self._fingerprint:
            self._tell("the output is unfinished: run the same command to go on")
        else:
            self._tell(f"the output is unfinished: what there is of it is in {self._folder}")

    def write(self, record: str) -> None:
        done, earlier, size = self.position
        self.position = Position(done + 1, earlier, size + self._append(record))
        if time.monotonic() - self._noted_at > _SECONDS_BETWEEN_NOTES:
            self._save()

    def finish(self, target: Path, closing: str) -> None:
        """Move the file that is being written into place."""
        done, earlier, _ = self.position
        self._append(closing)
        self._sync()
        self._close()
        target = target.resolve()  # a link keeps pointing at the new content
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            shutil.copymode(target, self._unfinished(earlier))
        self._unfinished(earlier).replace(target)
        self.position = Position(done, done, 0)

    def _append(self, text: str) -> int:
        if self._file is None:
            self._file = self._unfinished(self.position.earlier).open("ab")
            self._file.truncate(self.position.size)
        # A lone surrogate, which JSON input can hold, is written as the escape that it came from.
        return self._file.write(text.encode("utf-8", "backslashreplace"))

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()

    def _unfinished(self, earlier: int) -> Path:
        return self._folder / f"{earlier}.partial"

    def _sync(self) -> None:
        if self._file:
            self._file.flush()
            os.fsync(self._file.fileno())

    def _save(self) -> None:
        self._sync()
        with write_atomically(self._note) as stream:
            json.dump({"fingerprint": self._fingerprint, "position": self.position}, stream)
        self._noted_at = time.monotonic()

    def _recall(self) -> Position:
        try:
            note = json.loads(self._note.read_text("utf-8"))
            position = Position(*map(int, note["position"]))
            if not self._fingerprint or note["fingerprint"] != self._fingerprint:
                return Position()
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return Position()
        unfinished = self._unfinished(position.earlier)
        if unfinished.exists() and unfinished.stat().st_size >= position.size:
            return position
        # The file was moved into place after the note was saved: write it again.
        return Position(position.earlier, position.earlier, 0)
