"""From corpora to a neural model's folder: start, train, export, tune."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from anaphor.formats.gap import GapItem
from anaphor.manifest import write_manifest
from anaphor.models import load_neural
from anaphor.network.adapted import save_adapted
from anaphor.network.calls import torch_calls
from anaphor.neural.calls import ADAPTED, EXPORTED, TOKENIZER
from anaphor.neural.model import NeuralModel
from anaphor.rawtext import raw_text
from anaphor.training import CHECKPOINT, TEACHER_VECTORS
from anaphor.training.data import Split, describe, fingerprint, has_trees
from anaphor.training.examples import Example
from anaphor.training.export import export_graphs
from anaphor.training.loop import Schedule, Trainer
from anaphor.training.sources import join_corpora, marks_singletons
from anaphor.training.start import Start, from_encoder, from_model, taught_by
from anaphor.training.teacher import Teacher, label_texts
from anaphor.training.tuning import Tuner, remembering

Report = Callable[[str], None]
# The longest window of training. Attention is a small share of a large encoder's time.
_ADAPTED_WINDOW = 320


@dataclass(frozen=True)
class Recipe:
    schedule: Schedule
    encoder: str | None  # to start from this encoder,
    base: str  # or else from this model; with adapters, from both
    adapters: bool = False
    teacher: str | None = None
    unlabelled: Sequence[str] = ()  # texts for the teacher to read


def train_neural(
    splits: Mapping[str, Split],
    gap: Sequence[GapItem],
    recipe: Recipe,
    folder: Path,
    report: Report,
) -> dict[str, Any]:
    """Write the model, going on from the folder's checkpoint if it has one. Give the manifest."""
    torch.manual_seed(recipe.schedule.seed)
    sources = join_corpora({scheme: split.train for scheme, split in splits.items()})
    texts = [raw_text(source.document).text for source in sources]
    if recipe.encoder is None:
        start = from_model(recipe.base, splits)
    else:
        start = from_encoder(
            recipe.encoder, splits, texts, recipe.base if recipe.adapters else None
        )
    label, teacher = None, None
    if recipe.teacher is not None:
        start, teacher = _prepare_teacher(start, splits, recipe, folder, report)
    elif start.model is not None and not has_trees(splits):
        label = partial(_label, start.model())
    notes = recipe_notes(splits, gap, recipe)
    folder.mkdir(parents=True, exist_ok=True)
    Trainer(start.network, start.tokenizer, recipe.schedule, label, teacher).train(
        sources, gap, folder / CHECKPOINT, notes
    )
    manifest = write_model(start, texts, splits, notes, folder, report)
    (folder / CHECKPOINT).unlink()
    if teacher is not None:
        shutil.rmtree(folder / TEACHER_VECTORS)
    return manifest


def write_model(
    trained: Start,
    texts: Sequence[str],
    splits: Mapping[str, Split],
    notes: Mapping[str, Any],
    folder: Path,
    report: Report,
    partner: str | None = None,
) -> dict[str, Any]:
    network = trained.network
    trained.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    manifest: dict[str, Any]
    if trained.adapted is None:
        report("exporting in int8")
        files = export_graphs(network, trained.tokenizer, folder, texts)
        manifest = {"kind": EXPORTED, "inference": {}}
    else:
        files = save_adapted(network, folder, *trained.adapted)
        manifest = {"kind": ADAPTED, "encoder": trained.adapted[0]}
        manifest["inference"] = {"window": _ADAPTED_WINDOW}
    manifest |= {"network": asdict(network.shape), "thresholds": {scheme: {} for scheme in splits}}
    manifest |= {"partner": partner} if partner else {}
    # Thresholds are tuned on the stored weights, since those are what will run.
    model = remembering(load_neural(folder, manifest))
    unrounded = None if trained.adapted else remembering(replace(model, calls=torch_calls(network)))
    thresholds, scores = {}, {}
    for scheme, (_, dev) in splits.items():
        report(f"tuning thresholds for {scheme}")
        tuner = Tuner(model, scheme, dev)
        best = tuner.tune()
        thresholds[scheme] = asdict(best)
        found = {"no_singletons": tuner.score(best, False)}
        if unrounded is not None:
            found["in_fp32"] = Tuner(unrounded, scheme, dev).score(best, False)
        if marks_singletons(dev):
            found["singletons"] = tuner.score(best, True)
        scores[scheme] = {name: round(one["conll"].f1, 4) for name, one in found.items()}
    manifest |= {
        "inference": {"window": model.window, "kept_candidates": model.kept_candidates},
        "thresholds": thresholds,
        "recipe": notes,
        "dev_conll_f1": scores,
    }
    write_manifest(folder, manifest, [TOKENIZER, *files])
    return manifest


def recipe_notes(
    splits: Mapping[str, Split], gap: Sequence[GapItem], recipe: Recipe
) -> dict[str, Any]:
    base = recipe.base if recipe.adapters or not recipe.encoder else None
    named = {"encoder": recipe.encoder, "from": base, "teacher": recipe.teacher}
    # A folder goes by its last name, since a manifest travels and a path is private.
    notes: dict[str, Any] = {
        role: Path(name).name if Path(name).is_dir() else name
        for role, name in named.items()
        if name
    }
    notes |= asdict(recipe.schedule) | {"corpora": describe(splits)}
    notes["gap"] = {"items": len(gap), "fingerprint": fingerprint([item.text for item in gap])}
    if texts := recipe.unlabelled:
        notes["unlabelled"] = {"texts": len(texts), "fingerprint": fingerprint(texts)}
    return notes


def _prepare_teacher(
    student: Start, splits: Mapping[str, Split], recipe: Recipe, folder: Path, report: Report
) -> tuple[Start, Teacher]:
    assert recipe.teacher is not None
    teacher = from_model(recipe.teacher, splits)
    assert teacher.model is not None
    student = taught_by(student, teacher)
    del teacher.network.encoder  # it is most of the memory, and lessons need only the heads
    report("the teacher is reading the unlabelled texts")
    passages = label_texts(
        recipe.unlabelled,
        teacher.model(),
        teacher.mark,
        folder / TEACHER_VECTORS,
        torch.get_num_threads(),
    )
    return student, Teacher(teacher.network, passages)


def _label(model: NeuralModel, example: Example) -> None:
    example.label_with(model.analyse(example.words, model.schemes[0]))
