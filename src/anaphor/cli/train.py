"""anaphor train"""

import argparse
import sys
from pathlib import Path

from anaphor.cli.options import add_character_ends, add_encoding, report_repairs
from anaphor.cli.progress import track
from anaphor.errors import InputError, require_extra
from anaphor.formats.gap import read_gap
from anaphor.manifest import MANIFEST
from anaphor.training import CHECKPOINT, UNFINISHED_CHECKPOINT
from anaphor.training.data import Split, describe, read_splits

# Epochs and the encoder's learning rate.
_FROM_MODEL, _FROM_ENCODER = (5, 5e-5), (9, 2e-4)
_NEURAL_ONLY = ("encoder", "gap", "epochs", "learning_rate")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="+",
        metavar="[SCHEME=]CORPUS",
        help="a file or folder; subfolders named train and dev give the split",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--kind", choices=("neural", "classic"), default="neural")
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--from",
        dest="base",
        default="small",
        metavar="MODEL",
        help="the model to fine-tune, or whose analysis a classic model uses (default: small)",
    )
    start.add_argument("--encoder", help="start afresh on this BERT encoder: its name or folder")
    parser.add_argument("--gap", type=Path, metavar="FILE", help="also learn from these GAP items")
    parser.add_argument(
        "--without-genres",
        type=lambda names: [name.strip() for name in names.split(",")],
        default=[],
        metavar="A,B",
        help="leave out the documents of these genres",
    )
    parser.add_argument(
        "--epochs", type=int, help=f"default: {_FROM_MODEL[0]}, or {_FROM_ENCODER[0]} afresh"
    )
    parser.add_argument(
        "--learning-rate",
        type=float,
        help=f"default: {_FROM_MODEL[1]}, or {_FROM_ENCODER[1]} afresh",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, help="default: all cores")
    add_encoding(parser)
    add_character_ends(parser)


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    _check_folder(args.output)
    splits = read_splits(
        args.corpora,
        without_genres=args.without_genres,
        seed=args.seed,
        encoding=args.encoding,
        character_ends=args.character_ends,
    )
    for scheme, (train, dev) in splits.items():
        report_repairs(train + dev, scheme)
        _report(f"{scheme}: {len(train)} documents to train on, {len(dev)} to tune on")
    scores = (_train_classic if args.kind == "classic" else _train_neural)(args, splits)
    for scheme, score in scores.items():
        print(f"{scheme}: CoNLL F1 {100 * score:.1f} on dev, without singletons")
    print(f"The model is in {args.output}")
    return 0


def _train_neural(args: argparse.Namespace, splits: dict[str, Split]) -> dict[str, float]:
    import torch

    from anaphor.training.loop import Schedule
    from anaphor.training.recipe import Recipe, train_neural

    if args.threads:
        torch.set_num_threads(args.threads)
    gap = read_gap(args.gap, encoding=args.encoding) if args.gap else []
    epochs, rate = _FROM_ENCODER if args.encoder else _FROM_MODEL
    schedule = Schedule(args.epochs or epochs, args.learning_rate or rate, args.seed)
    recipe = Recipe(schedule, args.encoder, args.base)
    scores = train_neural(splits, gap, recipe, args.output, _report)["dev_conll_f1"]
    return {scheme: found["no_singletons"] for scheme, found in scores.items()}


def _train_classic(args: argparse.Namespace, splits: dict[str, Split]) -> dict[str, float]:
    from anaphor.classic.training import train_classic

    manifest = train_classic(
        splits,
        args.output,
        analysis=args.base,
        seed=args.seed,
        threads=args.threads,
        track=track,
        notes={"corpora": describe(splits)},
    )
    return {scheme: found["dev"]["conll"]["f1"] for scheme, found in manifest["schemes"].items()}


def _check_options(args: argparse.Namespace) -> None:
    for name in ("epochs", "learning_rate", "threads"):
        if (value := getattr(args, name)) is not None and not 0 < value < float("inf"):
            raise InputError(f"--{name.replace('_', '-')} must be above 0")
    if args.kind == "neural":
        require_extra("train", "torch", "onnx", "onnxscript", "safetensors", "huggingface_hub")
    elif given := [name for name in _NEURAL_ONLY if getattr(args, name) is not None]:
        raise InputError(f"--{given[0].replace('_', '-')} does not apply to a classic model")


def _check_folder(folder: Path) -> None:
    """Training writes only into an empty folder, or one that an interrupted run left."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: give a new or empty folder")
    names = {path.name for path in folder.glob("[!.]*")}
    if MANIFEST in names:
        raise InputError(f"{folder} already holds a model: give a new or empty folder")
    if names and not names & {CHECKPOINT, UNFINISHED_CHECKPOINT}:
        raise InputError(f"{folder} holds other files: give a new or empty folder")


def _report(line: str) -> None:
    print(f"anaphor: {line}", file=sys.stderr)
