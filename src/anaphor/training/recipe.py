"""From corpora to a neural model's folder: start, train, export, tune."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from anaphor.classic.analysing import closest_scheme
from anaphor.classic.model import analysis_folder
from anaphor.errors import InputError
from anaphor.formats.gap import GapItem
from anaphor.manifest import read_manifest, write_manifest
from anaphor.models import model_folder
from anaphor.neural.calls import FILES
from anaphor.neural.model import NeuralModel
from anaphor.rawtext import raw_text
from anaphor.training import CHECKPOINT
from anaphor.training.calls import torch_calls
from anaphor.training.data import Split, describe, fingerprint
from anaphor.training.examples import Example
from anaphor.training.export import export_graphs, import_network
from anaphor.training.loop import Schedule, Trainer
from anaphor.training.network import Network
from anaphor.training.pretrained import new_network
from anaphor.training.sources import join_corpora, marks_singletons
from anaphor.training.tuning import Tuner

Label = Callable[[Example], None]
_SCHEME_OUTPUTS = ("words.detector.score.", "anaphoricity.score.", "fine.score.")


@dataclass(frozen=True)
class Recipe:
    schedule: Schedule
    encoder: str | None  # to start from this encoder,
    base: str  # or else from this model


def train_neural(
    splits: Mapping[str, Split],
    gap: Sequence[GapItem],
    recipe: Recipe,
    folder: Path,
    report: Callable[[str], None],
) -> dict[str, Any]:
    """Write the model, going on from the folder's checkpoint if it has one. Give the manifest."""
    torch.manual_seed(recipe.schedule.seed)
    label = None
    if recipe.encoder is None:
        network, tokenizer, label = _from_model(recipe.base, splits)
    elif not any(one.tags and one.heads for split in splits.values() for one in split.train):
        raise InputError(
            "starting from an encoder needs a corpus with tags and trees, such as GUM: "
            "add one, or leave out --encoder to fine-tune a model"
        )
    else:
        network, tokenizer = new_network(recipe.encoder, tuple(splits))
    notes = recipe_notes(splits, gap, recipe)
    sources = join_corpora({scheme: split.train for scheme, split in splits.items()})
    folder.mkdir(parents=True, exist_ok=True)
    Trainer(network, tokenizer, recipe.schedule, label).train(
        sources, gap, folder / CHECKPOINT, notes
    )

    report("exporting in int8")
    export_graphs(network, tokenizer, folder, [raw_text(one.document).text for one in sources])
    manifest = {"kind": "neural", "network": asdict(network.shape), "inference": {}}
    manifest |= {"thresholds": {scheme: {} for scheme in splits}}
    # Thresholds are tuned on the int8 graphs, since those are what will run.
    model = NeuralModel.load(folder, manifest)
    thresholds, scores = {}, {}
    for scheme, (_, dev) in splits.items():
        report(f"tuning thresholds for {scheme}")
        tuner = Tuner(model, scheme, dev)
        best = tuner.tune()
        thresholds[scheme] = asdict(best)
        scores[scheme] = {"no_singletons": round(tuner.score(best, False)["conll"].f1, 4)}
        unrounded = Tuner(replace(model, calls=torch_calls(network)), scheme, dev)
        scores[scheme]["in_fp32"] = round(unrounded.score(best, False)["conll"].f1, 4)
        if marks_singletons(dev):
            scores[scheme]["singletons"] = round(tuner.score(best, True)["conll"].f1, 4)
    manifest |= {
        "inference": {"window": model.window, "kept_candidates": model.kept_candidates},
        "thresholds": thresholds,
        "recipe": notes,
        "dev_conll_f1": scores,
    }
    write_manifest(folder, manifest, FILES)
    (folder / CHECKPOINT).unlink()
    return manifest


def recipe_notes(
    splits: Mapping[str, Split], gap: Sequence[GapItem], recipe: Recipe
) -> dict[str, Any]:
    # A folder goes by its last name, since a manifest travels and a path is private.
    start = recipe.encoder or recipe.base
    return {
        "encoder" if recipe.encoder else "from": Path(start).name
        if Path(start).is_dir()
        else start,
        **asdict(recipe.schedule),
        "corpora": describe(splits),
        "gap": {"items": len(gap), "fingerprint": fingerprint([item.text for item in gap])},
    }


def _from_model(base: str, splits: Mapping[str, Split]) -> tuple[Network, Tokenizer, Label]:
    """The model's network with an output for each corpus, and its analysis as a labeller."""
    folder = model_folder(base)
    folder = analysis_folder(folder, read_manifest(folder))
    manifest = read_manifest(folder)
    model = NeuralModel.load(folder, manifest)
    old, tokenizer = import_network(folder, manifest)
    nearest = [
        scheme if scheme in model.schemes else closest_scheme(split.train, model)
        for scheme, split in splits.items()
    ]
    rows = [model.schemes.index(scheme) for scheme in nearest]
    network = Network(replace(old.shape, schemes=tuple(splits)))
    network.load_state_dict(
        {
            name: value[rows] if name.startswith(_SCHEME_OUTPUTS) else value
            for name, value in old.state_dict().items()
        }
    )

    def label(example: Example) -> None:
        example.label_with(model.analyse(example.words, model.schemes[0]))

    return network, tokenizer, label
