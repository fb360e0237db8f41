"""Choosing a scheme's thresholds on dev for the coreference score, as Ng (2004) does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.calibration import fit_calibration
from anaphor.clustering import link_mentions
from anaphor.corpus import AnnotatedDocument
from anaphor.evaluation import corpus_request, linked_chains, score_answers
from anaphor.features.table import MentionTable
from anaphor.links import Links
from anaphor.neural.model import NeuralModel, Thresholds
from anaphor.pipeline import find_mentions
from anaphor.scoring import CONLL, Scores
from anaphor.training.sources import marks_singletons

_LINKS = (-2.0, -1.5, -1.0, -0.5, 0.0, 0.5, 1.0)
_GRIDS = {
    "link": _LINKS,
    "pronoun_link": _LINKS,
    "mention": (0.1, 0.2, 0.3, 0.4),
    "gate": (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5),
}
_SINGLETON_GRID = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
_ROUNDS = 2
_NEGLIGIBLE_F1 = 0.0005


@dataclass(frozen=True, slots=True)
class _Scored:
    table: MentionTable
    anaphoric: Floats
    antecedents: Ints
    scores: Floats


class Tuner:
    """Scores thresholds on some documents. A `remembering` model runs its encoder only once."""

    def __init__(self, model: NeuralModel, scheme: str, dev: Sequence[AnnotatedDocument]) -> None:
        self._model = model
        self._scheme = scheme
        self._dev = dev
        self._scored = cache(self._score_links)
        self.score = cache(self._score)

    def tune(self) -> Thresholds:
        """Move one threshold at a time to its best value."""
        best = Thresholds()
        for name, grid in list(_GRIDS.items()) * _ROUNDS:
            best = self._best(best, name, grid, singletons=False)
        best = self._highest_harmless_gate(best)
        if marks_singletons(self._dev):
            best = self._best(best, "singleton", _SINGLETON_GRID, singletons=True)
        runs = zip(self._dev, *zip(*self.links(best), strict=True), strict=True)
        return replace(best, calibration=tuple(fit_calibration(runs)))

    def links(self, thresholds: Thresholds) -> list[tuple[MentionTable, Links]]:
        found = []
        for text in self._scored(thresholds.mention):
            gated = ~thresholds.passing(text.table, text.anaphoric)[:, None]
            ungated = np.where(gated, -1, text.antecedents), np.where(gated, -np.inf, text.scores)
            candidates = thresholds.candidates(text.table, *ungated)
            links = link_mentions(text.table, text.anaphoric, candidates, thresholds.linking)
            found.append((text.table, links))
        return found

    def _highest_harmless_gate(self, best: Thresholds) -> Thresholds:
        """A mention below the gate is not scored, which saves up to a sixth of the time."""
        least = self.score(best, False)["conll"].f1 - _NEGLIGIBLE_F1
        rivals = (replace(best, gate=gate) for gate in reversed(_GRIDS["gate"]))
        return next(rival for rival in rivals if self.score(rival, False)["conll"].f1 >= least)

    def _best(
        self, start: Thresholds, name: str, grid: Sequence[Any], *, singletons: bool
    ) -> Thresholds:
        rivals = [start, *(replace(start, **{name: value}) for value in grid)]
        return max(rivals, key=lambda rival: self.score(rival, singletons)["conll"].f1)

    def _score(self, thresholds: Thresholds, singletons: bool) -> Scores:
        answers = (linked_chains(table, links.chain) for table, links in self.links(thresholds))
        return score_answers(self._dev, answers, singletons=singletons, metrics=CONLL)

    def _score_links(self, mention: float) -> list[_Scored]:
        thresholds = dict.fromkeys(self._model.schemes, Thresholds(mention=mention))
        model = replace(self._model, thresholds=thresholds)
        texts = []
        for document in self._dev:
            table = find_mentions(corpus_request(document), model, self._scheme)
            anaphoric = model.anaphoricity(table, self._scheme)
            links = model.score_links(table, self._scheme, anaphoric, np.arange(len(table)), map)
            texts.append(_Scored(table, anaphoric, *links))
        return texts


def remembering(model: NeuralModel) -> NeuralModel:
    """The model, with an encoder that reads each window only once."""
    call = model.calls["words"]
    outputs: dict[bytes, list[Any]] = {}

    def recall(*arrays: Any) -> list[Any]:
        key = b"".join(array.tobytes() for array in arrays if array.ndim == 1)
        if key not in outputs:
            outputs[key] = call(*arrays)
        return outputs[key]

    partner = model.partner and remembering(model.partner)
    return replace(model, calls={**model.calls, "words": recall}, partner=partner)
