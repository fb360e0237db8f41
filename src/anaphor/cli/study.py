"""anaphor study"""

import argparse
from pathlib import Path

from anaphor.cli.options import add_encoding, report_repairs
from anaphor.cli.progress import track
from anaphor.errors import InputError, require_extra
from anaphor.learners import LEARNERS
from anaphor.study.corpora import read_corpora
from anaphor.study.run import REPORT, Settings, run_study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    defaults = Settings()
    parser.add_argument(
        "corpora",
        nargs="+",
        type=Path,
        metavar="CORPUS",
        help="a folder that holds train/ and test/, or documents of which a fifth is drawn to test",
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FOLDER", help="for the report"
    )
    genres = parser.add_mutually_exclusive_group()
    genres.add_argument(
        "--genre", action="append", default=[], help="study only this genre; can be repeated"
    )
    genres.add_argument("--by-genre", action="store_true", help="also study each genre alone")
    parser.add_argument("--csv", action="store_true", help="also write the instances")
    parser.add_argument(
        "--model", default=defaults.model, help="finds the noun phrases (default: %(default)s)"
    )
    parser.add_argument("--scheme", help="of the noun phrases (default: the closest to the key)")
    parser.add_argument(
        "--learner",
        action="append",
        choices=LEARNERS,
        help="for the 2004 experiments; can be repeated (default: ripper and maxent)",
    )
    parser.add_argument(
        "--metric",
        choices=("muc", "conll"),
        default=defaults.metric,
        help="what global optimisation maximises (default: %(default)s)",
    )
    parser.add_argument("--seed", type=seed, default=defaults.seed, help="for splits and RIPPER")
    add_encoding(parser)


def seed(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def run(args: argparse.Namespace) -> int:
    require_extra("study", "jinja2", "scipy")
    if args.output.is_file():
        raise InputError(f"{args.output} is a file: name a folder for the report")
    names = [path.resolve().name for path in args.corpora]
    groups = []
    for path, name in zip(args.corpora, names, strict=True):
        group = read_corpora(
            path,
            name=name if names.count(name) == 1 else str(path),
            genres=args.genre,
            by_genre=args.by_genre,
            encoding=args.encoding,
            seed=args.seed,
        )
        report_repairs({id(d): d for c in group for d in c.training + c.test}.values(), path)
        groups.append(group)
    learners = list(dict.fromkeys(args.learner or Settings().learners))
    settings = Settings(args.model, args.scheme, learners, args.metric, args.seed)
    run_study(groups, args.output, settings, instances=args.csv, track=track)
    print(args.output / REPORT)
    return 0
