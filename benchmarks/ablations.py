"""What each part of a neural model is worth on dev, found by running it without that part.

python benchmarks/ablations.py CORPORA [MODEL]
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from anaphor import clustering
from anaphor.arrays import Floats, Ints, sigmoid
from anaphor.clustering import chains, people
from anaphor.evaluation import corpus_request, document_chains, score_answers, score_gap
from anaphor.features.index import MentionIndex
from anaphor.formats import read_corpus
from anaphor.formats.gap import read_gap
from anaphor.models import load_model
from anaphor.neural import model as neural
from anaphor.neural import opinion
from anaphor.pipeline import run_pipeline
from anaphor.request import Request
from anaphor.scoring import CONLL
from anaphor.scoring.report import format_table
from anaphor.training.tuning import Tuner, remembering

SCHEMES = {"ontonotes": "ontogum", "gum": "gum", "litbank": "litbank"}
GATES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
LINKS = (-1.5, -0.5, 0.5, 1.5)
FEATURES = {
    "Name, alias and modifier features": ("acronym", "first_name", "name_words", "modifiers"),
    "Number and gender features": ("number", "marked_gender"),
    "Syntax and quotation features": ("syntax", "quotation"),
}
Change = AbstractContextManager[Any]


def hiding(names: tuple[str, ...]) -> Change:
    """Every pair gets these features' value for "unknown"."""
    compute = neural.candidate_features
    return patch.object(
        neural,
        "candidate_features",
        lambda table, asked, *pairs: compute(table, asked, *pairs) * ~np.isin(asked, names),
    )


def without_hints(table: Any, antecedents: Ints, scores: Floats) -> tuple[Ints, Floats]:
    order = np.argsort(-scores, axis=1, kind="stable")
    return np.take_along_axis(antecedents, order, 1), np.take_along_axis(scores, order, 1)


def parts(model: neural.NeuralModel) -> Iterator[tuple[str, Change]]:
    recall = MentionIndex.candidates
    yield "Nothing", nullcontext()
    if model.partner:
        yield "The partner", patch.object(opinion, "_SHARE", 0)
    for name, features in FEATURES.items():
        yield name, hiding(features)
    yield "Hints", patch.object(neural, "with_hints", without_hints)
    yield "Checks on the whole chain", patch.object(chains._Builder, "_suits", lambda *_: True)
    yield (
        "Summing a chain's candidates",
        patch.object(
            clustering, "build_chains", lambda *a, **_: chains.build_chains(*a, exclusive=False)
        ),
    )
    yield (
        "Keeping a subject and its object apart",
        patch.object(clustering, "keep_apart", lambda *_: None),
    )
    yield "The memory of people", patch.object(people, "find_name_forms", lambda *_: [])
    yield (
        "Candidates that the index recalls",
        patch.object(
            MentionIndex, "candidates", lambda self, at, count: recall(self, at, count)[:, :count]
        ),
    )


def compare_parts(model: neural.NeuralModel, corpora: Path) -> None:
    keys = {scheme: read_corpus(corpora / name / "dev") for scheme, name in SCHEMES.items()}
    gap = read_gap(corpora / "gap/gap-validation.tsv")

    def answers(requests: Iterator[Request], scheme: str) -> Iterator[Any]:
        for request in requests:
            yield document_chains(run_pipeline(request, model, scheme, singletons=False))

    rows = [["Without", *SCHEMES.values(), "GAP"]]
    for name, change in parts(model):
        with change:
            scores = [
                score_answers(dev, answers(map(corpus_request, dev), scheme), metrics=CONLL)[
                    "conll"
                ]
                for scheme, dev in keys.items()
            ]
            found = answers((Request(item.text) for item in gap), model.schemes[0])
            scores.append(score_gap(gap, found)["overall"])
        rows.append([name, *(f"{100 * score.f1:.1f}" for score in scores)])
    print(format_table(rows))


def as_feature(weight: float, boundary: float) -> Change:
    """Links get this share of the log-probability, once `boundary` has been moved to a half."""
    score_links = neural.NeuralModel.score_links

    def shifted(self: Any, table: Any, scheme: str, anaphoric: Floats, *rest: Any) -> Any:
        likely = np.clip(anaphoric, 1e-6, 1 - 1e-6)
        moved = sigmoid(np.log(likely / (1 - likely) * (1 - boundary) / boundary))
        return score_links(
            self, table, scheme, moved ** (weight / neural.ANAPHORICITY_WEIGHT), *rest
        )

    return patch.object(neural.NeuralModel, "score_links", shifted)


def compare_anaphoricity(model: neural.NeuralModel, corpora: Path) -> None:
    """Ng's (2004) four combinations on OntoGUM. Each row gets the link thresholds that suit it."""
    dev, scheme = read_corpus(corpora / "ontogum/dev"), model.schemes[0]
    tuners: dict[tuple[float, float], Tuner] = {}

    def best(weight: float, boundaries: tuple[float, ...], gates: tuple[float, ...]) -> list[str]:
        def score(setting: tuple[float, ...]) -> float:
            boundary, gate, link, pronoun_link = setting
            tuner = tuners.setdefault((weight, boundary), Tuner(model, scheme, dev))
            changes: Any = {"gate": gate, "link": link, "pronoun_link": pronoun_link}
            thresholds = replace(model.thresholds[scheme], calibration=(1.0,), **changes)
            with as_feature(weight, boundary):
                return tuner.score(thresholds, False)["conll"].f1

        setting = (boundaries[-1], gates[-1], -0.5, -0.5)
        for place, grid in 2 * list(enumerate((boundaries, gates, LINKS, LINKS))):
            setting = max(((*setting[:place], v, *setting[place + 1 :]) for v in grid), key=score)
        return [
            f"{setting[0]:g}" if weight else "",
            f"{setting[1]:g}",
            f"{100 * score(setting):.1f}",
        ]

    weight = neural.ANAPHORICITY_WEIGHT
    rows = [
        ["Anaphoricity as", "Feature's boundary", "Gate", "CoNLL F1"],
        ["nothing", *best(0, (0.5,), (0,))],
        ["a constraint, local", *best(0, (0.5,), (0.5,))],
        ["a constraint, global", *best(0, (0.5,), GATES)],
        ["a feature, local", *best(weight, (0.5,), (0,))],
        ["a feature, global", *best(weight, (0.1, 0.3, 0.7, 0.9, 0.5), (0,))],
        ["both", *best(weight, (0.5,), GATES)],
    ]
    print(format_table(rows))


def main(corpora: str, name: str = "small") -> None:
    model = load_model(name)
    assert isinstance(model, neural.NeuralModel), "the model must be a neural one"
    model = remembering(model)
    compare_parts(model, Path(corpora))
    compare_anaphoricity(model, Path(corpora))


if __name__ == "__main__":
    main(*sys.argv[1:])
