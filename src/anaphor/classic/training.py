"""Training a classic model: for each scheme, the configuration that is best on its dev split."""

import json
import shutil
from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from anaphor.calibration import fit_calibration
from anaphor.classic.analysing import analyse_documents, closest_scheme
from anaphor.classic.configuration import FEATURE_SETS, PAIRINGS, Configuration
from anaphor.classic.experiment import Experiment, Track, untracked
from anaphor.classic.model import ANALYSIS, CLASSIFIERS, SHARED_ANALYSIS, analysis_folder
from anaphor.classic.sample import Sample
from anaphor.classic.system import System
from anaphor.classic.texts import Text, matching_for
from anaphor.clustering import link_mentions
from anaphor.evaluation import linked_chains, score_answers
from anaphor.files import write_atomically
from anaphor.learners import LEARNERS
from anaphor.links import Linking, Links
from anaphor.manifest import MANIFEST, read_manifest, write_manifest
from anaphor.models import load_model, model_folder
from anaphor.splits import Documents, require_pairable

_METRIC = "conll"


def train_classic(
    corpora: Mapping[str, tuple[Documents, Documents]],
    folder: Path,
    *,
    analysis: str | Path = SHARED_ANALYSIS,
    share_analysis: bool = False,
    seed: int = 0,
    threads: int | None = None,
    track: Track = untracked,
    notes: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Write a model with a scheme for each corpus, given as (train, dev), and give its manifest.

    The analysis is copied into the folder. `share_analysis` points at the built-in one instead.
    """
    for name, (train, dev) in corpora.items():
        require_pairable([*train, *dev], name)
    source = model_folder(analysis)
    source = analysis_folder(source, read_manifest(source))
    analyser = load_model(source)
    folder.mkdir(parents=True, exist_ok=True)
    schemes, classifiers = {}, {}
    for name, (train, dev) in corpora.items():
        detector = name if name in analyser.schemes else closest_scheme(train, analyser, threads)
        texts = analyse_documents([*train, *dev], analyser, detector, threads, track)
        experiment = Experiment(Sample(texts[: len(train)]), seed=seed, track=track)
        held_out = Sample(texts[len(train) :], lambda text: text.pairs_within_reach)
        system, report = _choose(experiment, held_out)
        classifiers[name] = system.to_json()
        schemes[name] = {"detector": detector, **report}

    with write_atomically(folder / CLASSIFIERS) as stream:
        stream.write(json.dumps(classifiers, separators=(",", ":")) + "\n")
    if not share_analysis:
        _copy_model(source, folder / ANALYSIS)
    manifest = {"kind": "classic", "shared_analysis": share_analysis, "seed": seed}
    manifest |= {**(notes or {}), "schemes": schemes}
    write_manifest(folder, manifest, [CLASSIFIERS])
    return manifest


def _choose(experiment: Experiment, dev: Sample) -> tuple[System, dict[str, Any]]:
    """The finalists are compared as users run them, with the pipeline's own clustering."""
    keys = [text.document for text in dev.texts]
    match = matching_for(keys)
    links, scores = {}, {}
    for finalist in dict.fromkeys(_finalists(experiment, dev)):
        system = experiment.system(finalist)
        links[finalist] = [(text.document, text.table, _links(system, text)) for text in dev.texts]
        answers = [linked_chains(table, found.chain) for _, table, found in links[finalist]]
        scores[finalist] = score_answers(keys, answers, match=match, metrics=[_METRIC])
    best, *others = sorted(scores, key=lambda finalist: -scores[finalist][_METRIC].f1)
    return experiment.system(best), {
        "configuration": str(best),
        "calibration": fit_calibration(links[best]),
        "dev": scores[best].as_dict(),
        "runners_up": {str(other): round(scores[other][_METRIC].f1, 4) for other in others},
    }


def _finalists(experiment: Experiment, dev: Sample) -> Iterator[Configuration]:
    """Every pair classifier under its best constraint. Anaphoricity as a feature needs a pair
    classifier trained anew each time, so only the best of them tries that."""
    constrained = []
    for learner, pairing, features in experiment.track(
        list(product(LEARNERS, PAIRINGS, FEATURE_SETS)), "training pair classifiers"
    ):
        baseline = Configuration(learner, pairing=pairing, features=features)
        tuned = [
            experiment.tuned(baseline.using(use, judge), dev, _METRIC)
            for use, judge in product(("constraint", "bypass"), LEARNERS)
        ]
        best = experiment.best(tuned, dev, _METRIC)
        constrained.append(experiment.tuned_by_kind(best, dev, _METRIC))
    yield from constrained
    best = experiment.best(constrained, dev, _METRIC)
    yield best.baseline
    yield best.using("probability", best.anaphoricity)
    yield experiment.tuned(best.using("feature", best.anaphoricity), dev, _METRIC)


def _links(system: System, text: Text) -> Links:
    anaphoric = system.verdicts(text.phrases).probability
    return link_mentions(text.table, anaphoric, text.candidates(system), Linking())


def _copy_model(source: Path, target: Path) -> None:
    if source == target.resolve():
        return
    target.mkdir(exist_ok=True)
    for name in (*read_manifest(source)["checksums"], MANIFEST):
        shutil.copyfile(source / name, target / name)
