"""anaphor evaluate"""

import argparse
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from anaphor.cli.options import add_character_ends, add_encoding, add_scoring, report_repairs
from anaphor.cli.progress import track
from anaphor.corpus import AnnotatedDocument
from anaphor.document import Document, check_choices
from anaphor.errors import InputError
from anaphor.evaluation import (
    GIVEN,
    corpus_request,
    count_errors,
    document_chains,
    score_answers,
    score_gap,
    score_rewriting,
)
from anaphor.evaluation.report import format_errors, format_gap, format_genres, format_rewriting
from anaphor.formats import is_gap, read_corpus, read_gap
from anaphor.request import Request
from anaphor.resolver import Resolver
from anaphor.scoring.report import format_scores, format_settings
from anaphor.splits import require_links, split_folders
from anaphor.training.sources import marks_singletons

# The results for --json, with their "settings", and the same as blocks of text.
_Report = tuple[dict[str, Any], list[str]]
_FOR_CORPORA = {
    "given": "text",
    "speakers": False,
    "match": "exact",
    "singletons": False,
    "threshold": None,
    "errors": False,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="a corpus's files or folders, or GAP"
    )
    parser.add_argument("--model", default="small", help="a name or a folder (default: small)")
    parser.add_argument(
        "--scheme", help="the corpus's: ontonotes, gum or litbank (default: the model's first)"
    )
    parser.add_argument(
        "--given",
        choices=GIVEN,
        default="text",
        help="what the model gets: the raw text (default), its tokens too, or its mentions too",
    )
    parser.add_argument("--speakers", action="store_true", help="tell the model who speaks")
    parser.add_argument("--lower-case", action="store_true", help="put the text in lower case")
    add_scoring(parser)
    parser.add_argument(
        "--threshold", type=float, help="the confidence that a replacement needs, from 0 to 1"
    )
    parser.add_argument(
        "--errors", action="store_true", help="break errors down by phrase, distance, genre, cause"
    )
    parser.add_argument("--threads", type=int, help="default: all cores")
    add_character_ends(parser)
    add_encoding(parser)


def run(args: argparse.Namespace) -> int:
    if args.threshold is not None:
        check_choices("pronouns", args.threshold)
    gap = [is_gap(path, args.encoding) for path in args.paths]
    if any(gap) and not all(gap):
        raise InputError("GAP has a score of its own: evaluate it apart from other corpora")
    results, blocks = (_evaluate_gap if any(gap) else _evaluate_corpus)(args)
    settings = results["settings"] | {"lower_case": args.lower_case, "version": version("anaphor")}
    if args.json:
        print(json.dumps(results | {"settings": settings}))
    else:
        print("\n\n".join([format_settings(settings), *blocks]))
    return 0


def _evaluate_gap(args: argparse.Namespace) -> _Report:
    for option, default in _FOR_CORPORA.items():
        if getattr(args, option) != default:
            raise InputError(f"GAP has no chains, tokens or speakers: leave out --{option}")
    items = [item for path in args.paths for item in read_gap(path, encoding=args.encoding)]
    documents, settings = _resolve([Request(item.text) for item in items], args)
    scores = score_gap(items, map(document_chains, documents))
    results: dict[str, Any] = {name: score._asdict() for name, score in scores.items()}
    return results | {"settings": settings | {"items": len(items)}}, [format_gap(scores)]


def _evaluate_corpus(args: argparse.Namespace) -> _Report:
    keys = _read_keys(args)
    requests = [corpus_request(key, args.given, speakers=args.speakers) for key in keys]
    documents, settings = _resolve(requests, args)
    if args.scheme is None and settings["scheme"] == "ontonotes" and marks_singletons(keys):
        print(
            "anaphor: this corpus marks singletons, so it does not follow the scheme ontonotes: "
            "name its own with --scheme",
            file=sys.stderr,
        )
    answers = map(document_chains, documents)
    scores = score_answers(keys, answers, match=args.match, singletons=args.singletons)
    genres = scores.by_genre()
    threshold = documents[0].threshold if args.threshold is None else args.threshold
    rewriting = score_rewriting(keys, documents, threshold)

    results: dict[str, Any] = scores.as_dict()
    results["genres"] = {genre: part.as_dict() for genre, part in genres.items()}
    results["rewriting"] = {
        "precision": rewriting.precision,
        "precision_by_name": rewriting.precision_by_name,
        "coverage": rewriting.coverage,
        "threshold": threshold,
        **rewriting._asdict(),
    }
    blocks = [format_scores(scores)]
    if genres:
        blocks.append(format_genres(genres))
    blocks.append(format_rewriting(rewriting, threshold))
    if args.errors:
        results["errors"] = count_errors(keys, documents)
        blocks.append(format_errors(results["errors"]))
    settings |= {name: getattr(args, name) for name in ("given", "speakers", "match", "singletons")}
    return results | {"settings": settings | {"documents": len(keys)}}, blocks


def _read_keys(args: argparse.Namespace) -> list[AnnotatedDocument]:
    keys = []
    for path in args.paths:
        _refuse_pooled_splits(path)
        documents = read_corpus(path, encoding=args.encoding, character_ends=args.character_ends)
        report_repairs(documents, path)
        keys += documents
    require_links(keys, ", ".join(map(str, args.paths)))
    if args.speakers and not any(key.speakers for key in keys):
        raise InputError("this corpus names no speakers: leave out --speakers")
    # A key that cannot be matched in this way fails here, before the model runs.
    score_answers(keys, [[]] * len(keys), match=args.match, singletons=args.singletons, metrics=[])
    return keys


def _refuse_pooled_splits(path: Path) -> None:
    """A score that took in the training part unseen would flatter the model."""
    parts = split_folders(path)
    if "train" in parts and (others := [parts[name] for name in ("test", "dev") if name in parts]):
        raise InputError(f"{path} holds several splits: name one, such as {others[0]}")
    if gap := [file for file in path.glob("gap-*") if is_gap(file)]:
        raise InputError(f"{path} holds GAP: name one of its files, such as {max(gap)}")


def _resolve(
    requests: Sequence[Request], args: argparse.Namespace
) -> tuple[list[Document], dict[str, Any]]:
    resolver = Resolver(args.model, args.scheme, args.singletons or args.errors, args.threads)
    documents = resolver.resolve_many(map(_lowered, requests) if args.lower_case else requests)
    resolved = [next(documents) for _ in track(requests, "resolving")]
    return resolved, {"model": args.model, "scheme": resolver.scheme}


def _lowered(request: Request) -> Request:
    # "İ" becomes two characters in lower case, which would move every later offset.
    return replace(request, text=request.text.replace("İ", "I").lower())
