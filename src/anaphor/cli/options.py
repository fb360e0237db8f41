"""What the commands that read files have in common."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable

from anaphor.corpus import AnnotatedDocument
from anaphor.scoring import MATCHES


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", default="utf-8", help="of the input files (default: %(default)s)"
    )


def add_character_ends(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--character-ends",
        choices=("exclusive", "inclusive"),
        help="for jsonlines with text but no tokens: offsets count characters, with such ends",
    )


def add_scoring(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--match", choices=MATCHES, default="exact", help="when two mentions match (default: exact)"
    )
    parser.add_argument("--singletons", action="store_true", help="count chains of one mention")
    parser.add_argument("--json", action="store_true", help="print JSON, with fractions of 1")


def report_repairs(documents: Iterable[AnnotatedDocument], where: object = "the corpus") -> None:
    print_repairs(sum((document.repairs for document in documents), Counter()), where)


def print_repairs(repairs: Counter[str], where: object) -> None:
    for repair, count in repairs.most_common():
        print(f"anaphor: in {where}, {repair}: {count}", file=sys.stderr)
