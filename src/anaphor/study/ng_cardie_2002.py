"""Ng and Cardie (2002): an anaphoricity classifier as a filter, with and without a bypass."""

from collections.abc import Iterator

import numpy as np

from anaphor.classic.configuration import Configuration, default_conservativeness
from anaphor.classic.experiment import Experiment
from anaphor.classic.sample import Sample
from anaphor.features.table import KINDS, NOMINAL
from anaphor.learners import LEARNERS
from anaphor.scoring import Scores, chi_square
from anaphor.study.figures import Json, counted, figures, share

PAIRING = "closest"
_USES = ("none", "constraint", "bypass", "oracle")


def run(experiment: Experiment, test: Sample) -> Json:
    tree = experiment.judge("c45", default_conservativeness("c45")).classifier
    commoner_class = experiment.training.anaphoric.mean() > 0.5
    return {
        "anaphoric_share": _anaphoric_shares(test),
        "majority_accuracy": share(test.anaphoric == commoner_class),
        "anaphoricity": {learner: _accuracy(experiment, learner, test) for learner in LEARNERS},
        "tree": tree.describe(),
        "tree_features": tree.used_features,
        "table_2": [
            row
            for learner in experiment.track(("c45", "ripper"), "2002: Table 2")
            for row in _table_2(experiment, learner, test)
        ],
    }


def _anaphoric_shares(test: Sample) -> Json:
    kind, columns = test.phrases.kind, test.phrases.columns
    groups = {name: kind == place for place, name in enumerate(KINDS)}
    definite = (columns["DEFINITE"] | columns["DEMONSTRATIVE"]).astype(bool)
    groups["non-definite"] = (kind == NOMINAL) & ~definite
    shares = {name: share(test.anaphoric[members]) for name, members in groups.items()}
    return {"all": share(test.anaphoric), **shares}


def _accuracy(experiment: Experiment, learner: str, test: Sample) -> Json:
    judge = experiment.judge(learner, default_conservativeness(learner))
    plain = test.phrases.verdicts((judge,) * len(KINDS)).anaphoric
    truth, found = test.anaphoric, {}
    for name, anaphoric in (("plain", plain), ("bypassed", plain | test.phrases.bypassed)):
        found[name] = {
            "accuracy": share(anaphoric == truth),
            # The paper's "accuracy on negative instances" rises with the bypass, which turns
            # verdicts positive. So it is the precision of the negative verdicts, not their recall.
            "negative_precision": share(~truth[~anaphoric]),
            "negative_recall": share(~anaphoric[~truth]),
            "anaphors_lost": int((truth & ~anaphoric).sum()),
        }
    before, after = counted(~truth[~plain]), counted(~truth[~plain & ~test.phrases.bypassed])
    return {**found, "negative_precision_p": chi_square(before, after)[1]}


def _table_2(experiment: Experiment, learner: str, test: Sample) -> Iterator[Json]:
    """A kind's row keeps the links whose anaphor is of that kind, against the whole key."""
    baselines: dict[str, Scores] = {}
    for use in _USES:
        configuration = Configuration(learner, use, learner, pairing=PAIRING)
        antecedents = experiment.antecedents(configuration, test)
        for place, phrases in enumerate(("all", *KINDS), -1):
            kept = (test.phrases.kind == place) | (phrases == "all")
            scores = test.score(np.where(kept, antecedents, -1))
            row = {"learner": learner, "use": use, "phrases": phrases, **figures(scores)}
            if use == "none":
                baselines[phrases] = scores
            else:
                ours, theirs = (
                    scores.totals["muc"].tolist(),
                    baselines[phrases].totals["muc"].tolist(),
                )
                row["p"] = {
                    "recall": chi_square(ours[:2], theirs[:2])[1],
                    "precision": chi_square(ours[2:], theirs[2:])[1],
                }
            yield row
