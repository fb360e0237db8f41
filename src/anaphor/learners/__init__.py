"""C4.5, RIPPER and MaxEnt for two classes. They see arrays and know nothing of coreference."""

from collections.abc import Mapping, Sequence
from typing import Any

from anaphor.learners.c45 import Tree
from anaphor.learners.instances import Columns, Feature, Instances
from anaphor.learners.maxent import MaxEnt
from anaphor.learners.ripper import RuleList

__all__ = [
    "LEARNERS",
    "Classifier",
    "Columns",
    "Feature",
    "Instances",
    "MaxEnt",
    "RuleList",
    "Tree",
    "classifier_from_json",
]

Classifier = Tree | RuleList | MaxEnt
LEARNERS: dict[str, type[Classifier]] = {kind.learner: kind for kind in (Tree, RuleList, MaxEnt)}


def classifier_from_json(saved: Mapping[str, Any], features: Sequence[Feature]) -> Classifier:
    """Undo `to_json`. Damaged data raises KeyError, TypeError or ValueError."""
    by_name = {feature.name: feature for feature in features}
    return LEARNERS[saved["learner"]].from_json(saved, by_name)
