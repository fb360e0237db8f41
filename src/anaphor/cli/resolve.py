"""`anaphor resolve`"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from anaphor.cli.options import add_encoding
from anaphor.document import DEFAULT_THRESHOLD, check_choices
from anaphor.errors import InputError
from anaphor.files import files_in
from anaphor.jobs import Job
from anaphor.jobs.outputs import SUFFIXES, Output
from anaphor.jobs.records import KINDS, InputFile, Reader, find_inputs
from anaphor.models import model_folder
from anaphor.resolver import Resolver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files and folders (default: standard input)")
    add("--to", choices=SUFFIXES, help="the output format (default: by OUT's suffix, or text)")
    add("-o", "--output", metavar="OUT", help="a file or folder (default: standard output)")
    add("--model", default="small", help="small (the default), classic, large or a model's folder")
    add("--scheme", help="ontonotes, gum or litbank (default: the model's first)")
    add("--singletons", action="store_true", help="keep the entities that are mentioned once")
    add(
        "--replace",
        choices=("pronouns", "all"),
        default="pronouns",
        help="'all' also replaces descriptions and short names (default: %(default)s)",
    )
    add(
        "--threshold",
        type=float,
        default=DEFAULT_THRESHOLD,
        help="the least confidence at which to replace (default: %(default)s)",
    )
    add("--from", dest="kind", choices=("text", "jsonl"), help="read every input in this format")
    add("--field", default="text", help="the field of a record that holds its text")
    add("--threads", type=int, help="(default: one for each core)")
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    check_choices(args.replace, args.threshold)
    if not args.paths and sys.stdin.isatty():
        raise InputError('name a file or folder, or pipe text in: echo "..." | anaphor resolve')
    paths = args.paths or ["-"]
    inputs = find_inputs(paths, args.kind, _note)
    resolver = Resolver(args.model, args.scheme, args.singletons, args.threads)
    output = Output(args.to or _format_of(args.output), args.replace, args.threshold)
    with _progress(inputs, args.output) as (advance, note):
        reader = Reader(note, args.encoding, args.field)
        Job(inputs, reader, resolver, output, _settings(args), note, advance).run(
            args.output, paths
        )
    if reader.failures and (len(inputs) > 1 or reader.records):
        _note(f"{reader.failures:,} bad, {reader.records:,} resolved")
    return 1 if reader.failures else 0


def _note(message: str) -> None:
    print(f"anaphor: {message}", file=sys.stderr)


def _format_of(output: str | None) -> str:
    suffix = Path(output or "").suffix.lower()
    named = {suffix: name for name, suffix in SUFFIXES.items()} | {".htm": "html", ".json": "jsonl"}
    return named.get(suffix) or KINDS.get(suffix, "text")


def _settings(args: argparse.Namespace) -> str:
    weights = [file.stat().st_mtime_ns for file in files_in(model_folder(args.model))]
    chosen = args.model, args.scheme, args.singletons, args.field, args.encoding
    return ascii((version("anaphor"), chosen, weights))


@contextmanager
def _progress(
    inputs: Sequence[InputFile], output: str | None
) -> Iterator[tuple[Callable[[int], object], Callable[[str], None]]]:
    """Give a way to advance the bar, and a way to print a line without breaking it."""
    if not sys.stderr.isatty() or (output is None and sys.stdout.isatty()):
        yield lambda size: None, _note
        return
    from tqdm import tqdm

    sizes = [file.path.stat().st_size for file in inputs if file.path and file.path.is_file()]
    total = sum(sizes) if len(sizes) == len(inputs) else None

    def note(message: str) -> None:
        with tqdm.external_write_mode(file=sys.stderr):
            _note(message)

    with tqdm(total=total, unit="B", unit_scale=True, leave=False) as bar:
        yield bar.update, note
