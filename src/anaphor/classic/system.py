"""A trained resolver: its anaphoricity classifiers, its pair classifier, and how they combine."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.classic.configuration import Configuration, default_conservativeness
from anaphor.features.anaphoricity import ANAPHORICITY_FEATURES, NO_YES
from anaphor.features.coreference import COREFERENCE_FEATURES
from anaphor.features.table import KINDS
from anaphor.learners import Classifier, Columns, Feature, RuleList, classifier_from_json

LINK_THRESHOLD = 0.5
BYPASSES = ("STR_MATCH", "ALIAS")
# The pair feature that each use of anaphoricity adds. Both describe the later phrase.
ADDED_FEATURES = {
    "feature": Feature("ANAPHORIC", NO_YES),
    "probability": Feature("ANAPHORIC_PERCENT", bins=tuple(range(10, 100, 10))),
}


class Verdicts(NamedTuple):
    """One item per phrase."""

    probability: Floats
    anaphoric: Bools


@dataclass(frozen=True, eq=False)
class Judge:
    """An anaphoricity classifier at one degree of conservativeness."""

    classifier: Classifier
    conservativeness: float

    def verdicts(self, columns: Columns) -> Verdicts:
        probability = self.classifier.probabilities(columns)
        default = self.conservativeness == default_conservativeness(self.classifier.learner)
        # RIPPER's cost ratio has done its work in training.
        if default or isinstance(self.classifier, RuleList):
            return Verdicts(probability, self.classifier.decisions(columns))
        return Verdicts(probability, 1 - probability < self.conservativeness)


class Phrases:
    """The anaphoricity features of some phrases. Each judge reads them once."""

    def __init__(self, columns: Columns, kind: Ints) -> None:
        self.columns = columns
        self.kind = kind
        self._verdicts: dict[Judge, Verdicts] = {}

    def verdicts(self, judges: tuple[Judge, ...]) -> Verdicts:
        """Each phrase gets the verdict of the judge for its kind."""
        for judge in judges:
            if judge not in self._verdicts:
                self._verdicts[judge] = judge.verdicts(self.columns)
        of_kinds = zip(*(self._verdicts[judge] for judge in judges), strict=True)
        return Verdicts(*(np.choose(self.kind, choices) for choices in of_kinds))

    @property
    def bypassed(self) -> Bools:
        return np.logical_or.reduce([self.columns[name] for name in BYPASSES])


@dataclass(frozen=True)
class Pairs:
    earlier: Ints
    later: Ints
    columns: Columns

    def with_anaphoricity(self, use: str, verdicts: Verdicts) -> Columns:
        """The columns that a pair classifier reads under this use of anaphoricity."""
        if use not in ADDED_FEATURES:
            return self.columns
        values = verdicts.anaphoric if use == "feature" else np.rint(100 * verdicts.probability)
        return self.columns.with_column(
            ADDED_FEATURES[use].name, values.astype(np.uint8).take(self.later)
        )

    def rank(self, likelihoods: Floats, antecedents: Ints, best: Floats, *, above: float) -> None:
        """Fill two [phrase, place] arrays with each phrase's likeliest pairs, best first. Of
        equals, the nearer comes first."""
        rows = np.flatnonzero(likelihoods > above)
        rows = rows[np.lexsort((-self.earlier[rows], -likelihoods[rows], self.later[rows]))]
        later = self.later[rows]
        place = np.arange(len(rows)) - np.searchsorted(later, later)
        kept = place < best.shape[1]
        antecedents[later[kept], place[kept]] = self.earlier[rows[kept]]
        best[later[kept], place[kept]] = likelihoods[rows[kept]]


@dataclass(frozen=True)
class System:
    configuration: Configuration
    judges: tuple[Judge, ...]  # for each of KINDS
    coreference: Classifier

    def verdicts(self, phrases: Phrases) -> Verdicts:
        return phrases.verdicts(self.judges)

    def resolvable(self, phrases: Phrases) -> Bools:
        """The phrases that get compared with earlier ones."""
        use = self.configuration.use
        if use not in ("constraint", "bypass"):
            return np.ones(len(phrases.kind), dtype=bool)
        anaphoric = self.verdicts(phrases).anaphoric
        return anaphoric | phrases.bypassed if use == "bypass" else anaphoric

    def pair_columns(self, phrases: Phrases, pairs: Pairs) -> Columns:
        return pairs.with_anaphoricity(self.configuration.use, self.verdicts(phrases))

    def likelihoods(self, phrases: Phrases, pairs: Pairs) -> Floats:
        return self.coreference.probabilities(self.pair_columns(phrases, pairs))

    def to_json(self) -> dict[str, Any]:
        classifiers = list({id(j.classifier): j.classifier for j in self.judges}.values())
        places = {id(classifier): place for place, classifier in enumerate(classifiers)}
        return {
            "configuration": asdict(self.configuration),
            "anaphoricity": [classifier.to_json() for classifier in classifiers],
            "anaphoricity_of": {
                kind: places[id(judge.classifier)]
                for kind, judge in zip(KINDS, self.judges, strict=True)
            },
            "coreference": self.coreference.to_json(),
        }

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "System":
        configuration = Configuration(**saved["configuration"])
        classifiers = [
            classifier_from_json(item, ANAPHORICITY_FEATURES) for item in saved["anaphoricity"]
        ]
        judges = tuple(
            Judge(classifiers[saved["anaphoricity_of"][kind]], value)
            for kind, value in zip(KINDS, configuration.conservativeness, strict=True)
        )
        added = [ADDED_FEATURES[use] for use in ADDED_FEATURES if use == configuration.use]
        coreference = classifier_from_json(saved["coreference"], [*COREFERENCE_FEATURES, *added])
        return cls(configuration, judges, coreference)
