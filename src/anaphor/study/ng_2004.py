"""Ng (2004): anaphoricity as a constraint or a feature, optimised locally or globally."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from anaphor.classic.configuration import Configuration, default_conservativeness, grid
from anaphor.classic.experiment import Experiment
from anaphor.classic.sample import Sample
from anaphor.scoring import approximate_randomisation
from anaphor.study.figures import Json, figures

PAIRING = "confident"
PAPER_LEARNERS = ("ripper", "maxent")
# Each is a use of anaphoricity and how it is optimised. The paper has the first five.
APPROACHES = (
    ("none", "local"),
    ("constraint", "local"),
    ("feature", "local"),
    ("constraint", "global"),
    ("feature", "global"),
    ("bypass", "local"),
    ("bypass", "global"),
    ("probability", "local"),
    ("constraint", "by kind"),
    ("oracle", "local"),
)


@dataclass(frozen=True)
class Comparison:
    whole: Experiment  # trained on all the training texts
    partial: Experiment  # trained on two thirds of them
    held_out: Sample
    test: Sample
    learners: Sequence[str] = PAPER_LEARNERS
    metric: str = "muc"  # what global optimisation maximises

    def run(self) -> Json:
        wanted = [
            (Configuration(coreference, use, anaphoricity, pairing=PAIRING), optimisation)
            for use, optimisation in APPROACHES
            for coreference in self.learners
            for anaphoricity in (("maxent",) if use in ("none", "oracle") else self.learners)
        ]
        rows = [self._row(*item) for item in self.whole.track(wanted, "2004: Table 2")]
        for approach in APPROACHES:
            rivals = [row for row in rows if (row["use"], row["optimisation"]) == approach]
            if "held_out" in rivals[0]:
                max(rivals, key=lambda row: self._f1(row["held_out"]))["picked"] = True
        curves = [
            self._curve(Configuration(coreference, use, anaphoricity, pairing=PAIRING))
            for use in ("constraint", "feature")
            for coreference, anaphoricity in product(self.learners, repeat=2)
        ]
        return {
            "table_2": rows,
            "curves": curves,
            "prediction": self._prediction(rows, curves),
            "information_gain": self.whole.anaphoricity_instances.information_gains(),
            "rules": self._rules(),
        }

    def _f1(self, found: Json) -> float:
        return float(found["muc"]["f1"] if self.metric == "muc" else found["conll"])

    def _row(self, configuration: Configuration, optimisation: str) -> Json:
        experiment, extra = self.whole, {}
        if optimisation != "local":
            experiment = self.partial
            tune = experiment.tuned if optimisation == "global" else experiment.tuned_by_kind
            configuration = tune(configuration, self.held_out, self.metric)
            extra["held_out"] = figures(experiment.scores(configuration, self.held_out))
        scores = experiment.scores(configuration, self.test)
        if configuration.use != "none":
            baseline = self.whole.scores(configuration.baseline, self.test)
            extra["p"] = {
                name: approximate_randomisation(scores, baseline, metric, seed=experiment.seed).f1
                for name, metric in (("f1", "muc"), ("conll", "conll"))
            }
        judged = configuration.use not in ("none", "oracle")
        return {
            "use": configuration.use,
            "optimisation": optimisation,
            "coreference": configuration.coreference,
            "anaphoricity": configuration.anaphoricity if judged else None,
            "conservativeness": [*configuration.conservativeness] if configuration.setting else [],
            "setting": configuration.setting,
            **figures(scores),
            **extra,
        }

    def _curve(self, configuration: Configuration) -> Json:
        def scored(variant: Configuration) -> Json:
            parts = {"held_out": self.held_out, "test": self.test}
            return {
                name: figures(self.partial.scores(variant, part)) for name, part in parts.items()
            }

        return {
            "use": configuration.use,
            "coreference": configuration.coreference,
            "anaphoricity": configuration.anaphoricity,
            "baseline": scored(configuration.baseline),
            "points": [
                {"conservativeness": value, **scored(configuration.at(value))}
                for value in grid(configuration.anaphoricity)
            ],
        }

    def _prediction(self, rows: list[Json], curves: list[Json]) -> Json:
        """How well the held-out third foretells the test scores of the constraint."""
        tuned = [row for row in rows if (row["use"], row["optimisation"]) == APPROACHES[3]]
        points = [point for c in curves if c["use"] == "constraint" for point in c["points"]]
        return {
            "correlation_over_learners": _correlation(
                [self._f1(row["held_out"]) for row in tuned], [self._f1(row) for row in tuned]
            ),
            "correlation_over_grid": _correlation(
                *([self._f1(point[part]) for point in points] for part in ("held_out", "test"))
            ),
            "picked": next(self._f1(row) for row in tuned if row.get("picked")),
            "best_of_learners": max(map(self._f1, tuned)),
            "best_of_grid": max(self._f1(point["test"]) for point in points),
        }

    def _rules(self) -> Json:
        baseline = Configuration("ripper", pairing=PAIRING)
        judge = self.whole.judge("ripper", default_conservativeness("ripper"))
        with_feature = self.whole.system(baseline.using("feature", "ripper"))
        return {
            "anaphoricity": judge.classifier.describe(),
            "coreference": self.whole.system(baseline).coreference.describe(),
            "coreference_with_feature": with_feature.coreference.describe(),
        }


def _correlation(first: list[float], second: list[float]) -> float | None:
    """Pearson's r, which a constant does not have."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None
    return float(np.corrcoef(first, second)[0, 1])
