"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from anaphor.errors import AnaphorError

_COMMANDS = {
    "resolve": "find the entities in texts and rewrite their pronouns",
    "score": "compare a response with a key",
    "evaluate": "run a model on a corpus or on GAP, and score it",
    "train": "train or fine-tune a model",
    "study": "rerun the experiments of Ng and Cardie (2002) and Ng (2004)",
    "explain": "show the rules behind the classic model's decisions",
    "convert": "convert a corpus to another format",
    "download": "fetch the open corpora: GUM, OntoGUM, LitBank and GAP",
}
_INTERRUPTED, _CLOSED_PIPE = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(prog="anaphor", description="Coreference for English.")
    parser.add_argument("--version", action="version", version=f"anaphor {version('anaphor')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if argv[:1] == [name]:  # importing only this command keeps the start quick
            module = import_module(f"anaphor.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CLOSED_PIPE
    except KeyboardInterrupt:
        print("anaphor: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except (AnaphorError, OSError) as error:
        print(f"anaphor: {error}", file=sys.stderr)
        return 2
