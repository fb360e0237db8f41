"""The papers' resolver as a model of the pipeline. Its analysis is a neural model's."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

from anaphor.analysis import Analysis
from anaphor.arrays import Floats, Ints
from anaphor.classic.reading import Reading
from anaphor.classic.system import System
from anaphor.features.meaning import PhraseTable
from anaphor.features.table import MentionTable
from anaphor.links import Candidates, Linking
from anaphor.manifest import read_manifest
from anaphor.models import choose_scheme, model_folder
from anaphor.neural.model import NeuralModel
from anaphor.pipeline import Model, Spread
from anaphor.words import Words

CLASSIFIERS, ANALYSIS = "classifiers.json", "analysis"
SHARED_ANALYSIS = "small"
# The neural scorer weighs doubtful spans by their probability. These classifiers cannot.
LEAST_DETECTED = 0.5


def analysis_folder(folder: Path, manifest: Mapping[str, Any]) -> Path:
    """The folder of the neural model that does a model's analysis."""
    if manifest["kind"] != "classic":
        return folder
    return model_folder(SHARED_ANALYSIS) if manifest["shared_analysis"] else folder / ANALYSIS


def noun_phrases(analysis: Analysis) -> Analysis:
    kept = analysis.detected >= LEAST_DETECTED
    columns = ("starts", "ends", "types", "detected", "vectors")
    return replace(analysis, **{name: getattr(analysis, name)[kept] for name in columns})


@dataclass(frozen=True)
class ClassicModel:
    """Each mapping is by scheme."""

    analyser: Model
    detectors: Mapping[str, str]  # the analyser's scheme that finds the noun phrases
    systems: Mapping[str, System]
    linkings: Mapping[str, Linking]
    _readings: WeakKeyDictionary[MentionTable, Reading] = field(
        default_factory=WeakKeyDictionary, init=False, repr=False, compare=False
    )

    @classmethod
    def load(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        source = analysis_folder(folder, manifest)
        analyser = NeuralModel.load(source, read_manifest(source))
        saved = json.loads((folder / CLASSIFIERS).read_bytes())
        schemes = manifest["schemes"]
        return cls(
            analyser,
            {name: choose_scheme(analyser, of["detector"]) for name, of in schemes.items()},
            {name: System.from_json(saved[name]) for name in schemes},
            {name: Linking(calibration=tuple(of["calibration"])) for name, of in schemes.items()},
        )

    @property
    def schemes(self) -> tuple[str, ...]:
        return tuple(self.systems)

    @property
    def heavy(self) -> bool:
        return self.analyser.heavy

    def linking(self, scheme: str) -> Linking:
        return self.linkings[scheme]

    def analyse(
        self, words: Words, scheme: str, mentions: Ints | None = None, spread: Spread = map
    ) -> Analysis:
        return noun_phrases(self.analyser.analyse(words, self.detectors[scheme], mentions, spread))

    def anaphoricity(self, table: MentionTable, scheme: str) -> Floats:
        return self.systems[scheme].verdicts(self.reading(table).phrases).probability

    def antecedents(
        self, table: MentionTable, scheme: str, anaphoric: Floats, spread: Spread = map
    ) -> Candidates:
        return self.reading(table).candidates(self.systems[scheme])

    def reading(self, table: MentionTable) -> Reading:
        """The stages share a text's features for as long as its table lives."""
        if table not in self._readings:
            self._readings[table] = Reading(PhraseTable(table.words, table.analysis))
        return self._readings[table]
