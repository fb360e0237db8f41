"""Resolve many files or records: in order, in constant memory, and resuming if interrupted."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from anaphor.document import Document
from anaphor.files import write_atomically
from anaphor.jobs.outputs import Output
from anaphor.jobs.records import InputFile, Reader, Record
from anaphor.jobs.targets import is_folder, refuse_overwriting, targets_in
from anaphor.jobs.workers import resolve_all
from anaphor.request import Request
from anaphor.resolver import Resolver


@dataclass(frozen=True)
class Job:
    inputs: Sequence[InputFile]
    reader: Reader
    resolver: Resolver
    output: Output
    settings: str  # whatever else the results depend on; a job resumes only if it is the same
    note: Callable[[str], None]
    advance: Callable[[int], object]  # is told the size of each record that is done

    def run(self, destination: str | None, paths: Sequence[str]) -> None:
        """Write to a file, a folder or standard output. `paths` are those that gave the inputs."""
        path = None if destination is None else Path(destination)
        if path and destination and is_folder(destination, paths):
            targets = targets_in(path, self.inputs, paths, self.output.to)
            self._write_files(targets, path / ".anaphor-unfinished", mirrored=True)
        elif path and (path.is_file() or not path.exists()):
            workshop = path.resolve().with_name(f".{path.name[:100]}.unfinished")
            self._write_files(dict.fromkeys(self.inputs, path), workshop, mirrored=False)
        else:
            self._write_stream(path)

    def _write_stream(self, device: Path | None) -> None:
        refuse_overwriting([device], self.inputs)
        with write_atomically(device) as stream:
            # On a terminal, the prompt needs a line of its own.
            alone = len(self.inputs) == 1 and not stream.isatty()
            stream.write(self.output.opening())
            for number, (record, doc) in enumerate(self._resolve(self.reader.read(self.inputs)), 1):
                stream.write(self.output.piece(record, doc, number, alone=alone))
                stream.flush()
            stream.write(self.output.closing())

    def _write_files(self, targets: dict[InputFile, Path], workshop: Path, mirrored: bool) -> None:
        from anaphor.jobs.checkpoints import Checkpoints

        refuse_overwriting(set(targets.values()), self.inputs)
        alone = mirrored or len(self.inputs) == 1
        with Checkpoints(workshop, self._fingerprint(), self.note) as files:
            records = self.reader.read(self.inputs)
            target = None  # of the file being written
            # Reading them again also reports the bad ones again.
            for record in islice(records, files.position.done):
                self.advance(record.size)
                target = (
                    targets[record.file] if files.position.done > files.position.earlier else None
                )
            for record, doc in self._resolve(records):
                if target and target != targets[record.file]:
                    files.finish(target, self.output.closing())
                target = targets[record.file]
                number = files.position.done - files.position.earlier + 1
                opening = self.output.opening() if number == 1 else ""
                files.write(opening + self.output.piece(record, doc, number, alone=alone))
            if target:
                files.finish(target, self.output.closing())
            elif not (mirrored or self.reader.failures or files.position.done):
                files.finish(targets[self.inputs[0]], self.output.opening() + self.output.closing())

    def _resolve(self, records: Iterator[Record]) -> Iterator[tuple[Record, Document]]:
        waiting: deque[Record] = deque()

        def requests() -> Iterator[Request]:
            for record in records:
                waiting.append(record)
                yield record.request

        for doc in resolve_all(self.resolver, requests()):
            record = waiting.popleft()
            yield record, doc
            self.advance(record.size)

    def _fingerprint(self) -> str | None:
        """Inputs that cannot be read twice have none."""
        digest = hashlib.sha256(repr((self.settings, self.output)).encode())
        for file in self.inputs:
            if file.path is None or not file.path.is_file():
                return None
            stat = file.path.stat()
            digest.update(
                ascii((file, file.path.resolve(), stat.st_size, stat.st_mtime_ns)).encode()
            )
        return digest.hexdigest()
