"""anaphor download"""

import argparse
from pathlib import Path

from tqdm import tqdm

from anaphor.download import CORPORA, GITHUB, fetch_files, list_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="CORPUS", help=f"any of {', '.join(CORPORA)} (default: all)"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("corpora"),
        metavar="FOLDER",
        help="default: %(default)s",
    )
    parser.add_argument(
        "--mirror",
        default=GITHUB,
        metavar="URL",
        help="a server that has OWNER/REPOSITORY/COMMIT/PATH (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    names = list(dict.fromkeys(args.names or CORPORA))
    files = list_files(names)
    with tqdm(total=len(files), unit="file", leave=False, disable=None) as progress:
        fetch_files(files, args.output, mirror=args.mirror, on_file=progress.update)
    for name in names:
        corpus = CORPORA[name]
        print(f"{args.output / name}: github.com/{corpus.repository} ({corpus.licence})")
    return 0
