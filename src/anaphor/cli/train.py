"""anaphor train"""

import argparse
import sys
from pathlib import Path

from anaphor.cli.options import add_character_ends, add_encoding, report_repairs
from anaphor.cli.progress import track
from anaphor.errors import InputError, require_extra
from anaphor.formats.gap import read_gap
from anaphor.jobs.records import Reader, find_inputs
from anaphor.manifest import MANIFEST
from anaphor.neural.calls import TORCH_MODULES
from anaphor.training import CHECKPOINT, TEACHER_VECTORS, UNFINISHED_CHECKPOINT
from anaphor.training.data import Split, describe, read_splits

# Epochs and the encoder's learning rate.
_FROM_MODEL, _FROM_ENCODER, _WITH_ADAPTERS, _TAUGHT = (5, 5e-5), (9, 2e-4), (3, 2e-4), (2, 2e-4)
_NEURAL_ONLY = ("encoder", "adapters", "teacher", "unlabelled", "gap", "epochs", "learning_rate")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="+",
        metavar="[SCHEME=]CORPUS",
        help="a file or folder; subfolders named train and dev give the split",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--kind", choices=("neural", "classic"), default="neural")
    parser.add_argument(
        "--from",
        dest="base",
        metavar="MODEL",
        help="the model to fine-tune, or whose analysis a classic model uses (default: small)",
    )
    parser.add_argument(
        "--encoder", help="start afresh on this BERT or RoBERTa encoder: its name or folder"
    )
    parser.add_argument(
        "--adapters",
        action="store_const",
        const=True,
        help="keep the encoder's weights and train adapters, under the heads of the --from model",
    )
    parser.add_argument("--teacher", metavar="MODEL", help="also learn this model's scores")
    parser.add_argument(
        "--unlabelled",
        action="append",
        metavar="PATH",
        help="texts for the teacher, as resolve reads them; may be given several times",
    )
    parser.add_argument("--gap", type=Path, metavar="FILE", help="also learn from these GAP items")
    parser.add_argument(
        "--without-genres",
        type=lambda names: [name.strip() for name in names.split(",")],
        default=[],
        metavar="A,B",
        help="leave out the documents of these genres",
    )
    parser.add_argument(
        "--epochs",
        type=int,
        help=f"default: {_FROM_MODEL[0]}, {_FROM_ENCODER[0]} afresh, "
        f"{_WITH_ADAPTERS[0]} with adapters or {_TAUGHT[0]} with a teacher",
    )
    parser.add_argument(
        "--learning-rate",
        type=float,
        help=f"default: {_FROM_MODEL[1]}, or {_FROM_ENCODER[1]} with an encoder or a teacher",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, help="default: all cores")
    add_encoding(parser)
    add_character_ends(parser)


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    _check_folder(args.output)
    args.base = args.base or "small"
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
    if args.encoder:
        epochs, rate = _WITH_ADAPTERS if args.adapters else _FROM_ENCODER
    else:
        epochs, rate = _TAUGHT if args.teacher else _FROM_MODEL
    schedule = Schedule(args.epochs or epochs, args.learning_rate or rate, args.seed)
    recipe = Recipe(
        schedule, args.encoder, args.base, bool(args.adapters), args.teacher, _unlabelled(args)
    )
    scores = train_neural(splits, gap, recipe, args.output, _report)["dev_conll_f1"]
    return {scheme: found["no_singletons"] for scheme, found in scores.items()}


def _unlabelled(args: argparse.Namespace) -> list[str]:
    def refuse(message: str) -> None:
        raise InputError(message)

    inputs = find_inputs(args.unlabelled or [], None, _report)
    texts = [record.request.text for record in Reader(refuse, args.encoding).read(inputs)]
    if args.teacher and not any(map(str.strip, texts)):
        raise InputError("--teacher needs some text to read: give it with --unlabelled")
    return texts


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
    if args.adapters and not args.encoder:
        raise InputError("--adapters needs --encoder: a model that has adapters keeps them")
    if args.base and args.encoder and not args.adapters:
        raise InputError("--from and --encoder go together only with --adapters")
    if args.unlabelled and not args.teacher:
        raise InputError("--unlabelled needs a --teacher to read it, such as large")
    if args.kind == "neural":
        require_extra("train", *TORCH_MODULES, "onnx", "onnxscript", "scipy")
    elif given := [name for name in _NEURAL_ONLY if getattr(args, name) is not None]:
        raise InputError(f"--{given[0].replace('_', '-')} does not apply to a classic model")
    else:
        require_extra("study", "scipy")


def _check_folder(folder: Path) -> None:
    """Training writes only into an empty folder, or one that an interrupted run left."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: give a new or empty folder")
    names = {path.name for path in folder.glob("[!.]*")}
    if MANIFEST in names:
        raise InputError(f"{folder} already holds a model: give a new or empty folder")
    if names and not names & {CHECKPOINT, UNFINISHED_CHECKPOINT, TEACHER_VECTORS}:
        raise InputError(f"{folder} holds other files: give a new or empty folder")


def _report(line: str) -> None:
    print(f"anaphor: {line}", file=sys.stderr)
