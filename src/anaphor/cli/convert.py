"""anaphor convert"""

import argparse
from collections import Counter
from pathlib import Path

from anaphor.cli.options import add_character_ends, add_encoding, print_repairs
from anaphor.errors import InputError
from anaphor.files import write_atomically
from anaphor.formats import WRITABLE, corpus_files, format_by_name, iter_corpus, write_document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="files, folders, or - for standard input",
    )
    parser.add_argument("--to", choices=WRITABLE, help="default: what OUT's suffix says")
    parser.add_argument("-o", "--output", metavar="OUT", help="a file (default: standard output)")
    parser.add_argument(
        "--predicted",
        action="store_true",
        help="take a system's answer from jsonlines records that hold the key as well",
    )
    add_character_ends(parser)
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    to = args.to or (args.output and format_by_name(args.output))
    if to not in WRITABLE:
        raise InputError(f"say which format to write: --to {', '.join(WRITABLE)}")
    inputs = [file for path in args.paths for file in corpus_files(path, args.encoding)]
    number = 0
    with write_atomically(args.output, inputs=[*args.paths, *inputs]) as stream:
        for path in args.paths:
            repairs: Counter[str] = Counter()
            for document in iter_corpus(
                path,
                encoding=args.encoding,
                predicted=args.predicted,
                character_ends=args.character_ends,
            ):
                number += 1
                write_document(document, stream, to, number=number)
                repairs += document.repairs
            print_repairs(repairs, path)
    return 0
