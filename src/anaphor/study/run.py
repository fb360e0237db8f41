"""A whole study: the corpora's analysis, both papers' experiments, and the files that it leaves."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

from anaphor.classic.analysing import analyse_documents, closest_scheme
from anaphor.classic.configuration import PAIRINGS
from anaphor.classic.experiment import Experiment, Track, untracked
from anaphor.classic.sample import Sample
from anaphor.classic.texts import Text, matching_for
from anaphor.files import write_atomically
from anaphor.models import choose_scheme, load_model
from anaphor.study import ng_cardie_2002
from anaphor.study.accuracy import analysis_accuracy
from anaphor.study.corpora import Corpus
from anaphor.study.figures import Json
from anaphor.study.instances import write_instances
from anaphor.study.ng_2004 import PAPER_LEARNERS, Comparison
from anaphor.study.published import published
from anaphor.study.report import render_report

FORMAT_VERSION = 1
REPORT, RESULTS = "report.html", "results.json"


@dataclass(frozen=True, slots=True)
class Settings:
    model: str = "small"  # whose analysis finds the noun phrases
    scheme: str | None = None  # by default, the one closest to each corpus's key
    learners: Sequence[str] = PAPER_LEARNERS  # for the experiments of 2004
    metric: str = "muc"  # what global optimisation maximises
    seed: int = 0


def run_study(
    groups: Sequence[Sequence[Corpus]],
    folder: Path,
    settings: Settings,
    *,
    instances: bool = False,
    track: Track = untracked,
) -> Json:
    """The corpora of one group are parts of one source, and share their texts' features."""
    model = load_model(settings.model)
    choose_scheme(model, settings.scheme)
    studied: list[Json] = []
    # Opened first, so that a folder that cannot be written is known before the work.
    with write_atomically(folder / REPORT) as report:
        for group in groups:
            documents = {id(d): d for corpus in group for d in corpus.training + corpus.test}
            scheme = settings.scheme or closest_scheme(group[0].training, model)
            analysed = analyse_documents(list(documents.values()), model, scheme, track=track)
            texts = dict(zip(documents, analysed, strict=True))
            for corpus in track(group, "corpora"):
                label = "-".join([str(len(studied) + 1), *re.findall(r"\w+", corpus.name)])[:80]
                destination = folder / "instances" / label if instances else None
                found = _study(corpus, texts, settings, destination, track)
                studied.append({"name": corpus.name, "scheme": scheme, **found})
        results = {
            "format": FORMAT_VERSION,
            "anaphor": version("anaphor"),
            "settings": asdict(settings),
            "corpora": studied,
            "published": published(),
        }
        with write_atomically(folder / RESULTS) as stream:
            json.dump(results, stream, indent=1, allow_nan=False)
            stream.write("\n")
        report.write(render_report(results))
    return results


def _study(
    corpus: Corpus, texts: dict[int, Text], settings: Settings, instances: Path | None, track: Track
) -> Json:
    training, fitting, held_out, test = (
        Sample([texts[id(document)] for document in part])
        for part in (corpus.training, corpus.fitting, corpus.held_out, corpus.test)
    )
    whole, partial = (
        Experiment(part, seed=settings.seed, track=track) for part in (training, fitting)
    )
    statistics = {
        "training_texts": len(training.texts),
        "held_out_texts": len(held_out.texts),
        "test_texts": len(test.texts),
        "anaphoricity_instances": len(training),
        **{f"{name}_pairs": len(training.training_pairs(name)[1]) for name in PAIRINGS},
        "test_pairs": len(test.pairs.later),
    }
    if instances:
        write_instances(training, test, instances)
    comparison = Comparison(whole, partial, held_out, test, settings.learners, settings.metric)
    return {
        "matching": matching_for(corpus.test),
        "statistics": statistics,
        "analysis": {
            "training": analysis_accuracy(training.texts),
            "test": analysis_accuracy(test.texts),
        },
        "ng_cardie_2002": ng_cardie_2002.run(whole, test),
        "ng_2004": comparison.run(),
    }
