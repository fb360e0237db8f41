"""anaphor score"""

import argparse
import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from anaphor.cli.options import add_character_ends, add_encoding, add_scoring, report_repairs
from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError
from anaphor.formats import read_corpus
from anaphor.scoring import Score, Scores, approximate_randomisation, score
from anaphor.scoring.report import (
    SIGNIFICANCE_LEVEL,
    format_comparison,
    format_scores,
    format_settings,
)
from anaphor.scoring.significance import TRIALS

_FEWEST_FOR_SIGNIFICANCE = 6  # two-sided, n documents cannot give p below 2 / 2**n


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("key", type=Path, metavar="KEY", help="the right chains: a file or folder")
    parser.add_argument("response", type=Path, metavar="RESPONSE", help="a system's chains")
    parser.add_argument(
        "other",
        type=Path,
        nargs="?",
        metavar="OTHER",
        help="a second system's chains, to test whether the two differ",
    )
    add_scoring(parser)
    parser.add_argument("--seed", type=int, default=0, help="of the significance test (default: 0)")
    add_character_ends(parser)
    add_encoding(parser)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Documents hold no cycles, and searching a novel's for them takes a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_garbage_collection()
def run(args: argparse.Namespace) -> int:
    if args.seed < 0:
        raise InputError("--seed cannot be negative")
    key = _read(args.key, args, predicted=False)
    results = [_score(key, path, args) for path in (args.response, args.other) if path]
    p_values = {}
    if args.other:
        first, second = results
        p_values = {
            metric: approximate_randomisation(first, second, metric, seed=args.seed)
            for metric in first.metrics
        }
    print((_as_json if args.json else _as_text)(args, results, p_values))
    return 0


def _read(path: Path, args: argparse.Namespace, *, predicted: bool) -> list[AnnotatedDocument]:
    documents = read_corpus(
        path, encoding=args.encoding, predicted=predicted, character_ends=args.character_ends
    )
    report_repairs(documents, path)
    return documents


def _score(key: list[AnnotatedDocument], path: Path, args: argparse.Namespace) -> Scores:
    response = _read(path, args, predicted=True)
    # A file whose documents have no names can only mean them in their order.
    unnamed = any(not any(document.named for document in side) for side in (key, response))
    if unnamed and len(key) == len(response) and not (path.is_dir() or args.key.is_dir()):
        for document, answer in zip(key, response, strict=True):
            answer.id = document.id
    try:
        return score(key, response, match=args.match, singletons=args.singletons)
    except InputError as error:
        raise InputError(f"{path} against {args.key}: {error}") from None


def _settings(args: argparse.Namespace, scores: Scores) -> dict[str, Any]:
    return {
        "match": args.match,
        "singletons": args.singletons,
        "documents": len(scores.ids),
        "version": version("anaphor"),
    }


def _as_json(args: argparse.Namespace, results: list[Scores], p_values: dict[str, Score]) -> str:
    report: dict[str, Any] = results[0].as_dict()
    report["settings"] = _settings(args, results[0])
    if p_values:
        report["other"] = results[1].as_dict()
        report["significance"] = {
            metric: {"p": p.f1, "significant": p.f1 <= SIGNIFICANCE_LEVEL}
            for metric, p in p_values.items()
        }
        report["settings"] |= {"trials": TRIALS, "seed": args.seed}
    return json.dumps(report)


def _as_text(args: argparse.Namespace, results: list[Scores], p_values: dict[str, Score]) -> str:
    settings = format_settings(_settings(args, results[0]))
    if not p_values:
        return f"{settings}\n\n{format_scores(results[0])}"
    verdict = "is" if p_values["conll"].f1 <= SIGNIFICANCE_LEVEL else "is not"
    conclusion = (
        f"The difference in CoNLL F1 {verdict} significant at {SIGNIFICANCE_LEVEL} "
        f"(approximate randomisation, {TRIALS} trials, seed {args.seed})."
    )
    if len(results[0].ids) < _FEWEST_FOR_SIGNIFICANCE:
        conclusion += f"\nNo difference can be, with under {_FEWEST_FOR_SIGNIFICANCE} documents."
    return "\n\n".join(
        [
            settings,
            f"Response\n{format_scores(results[0])}",
            f"Other\n{format_scores(results[1])}",
            format_comparison(results[0], results[1], p_values),
            conclusion,
        ]
    )
