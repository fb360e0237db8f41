"""Training and tuning any configuration on one sample. No classifier is trained twice."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from anaphor.arrays import Ints
from anaphor.classic.configuration import Configuration, default_conservativeness, grid
from anaphor.classic.sample import Sample
from anaphor.classic.system import ADDED_FEATURES, LINK_THRESHOLD, Judge, System
from anaphor.features.anaphoricity import ANAPHORICITY_FEATURES
from anaphor.features.coreference import COREFERENCE_FEATURES, SELECTED_NAMES
from anaphor.features.table import KINDS
from anaphor.learners import Classifier, Instances, MaxEnt, RuleList, Tree
from anaphor.scoring import Scores

# Wraps the items of a long loop, given with a label, so that a caller can show progress.
Track = Callable[[Any, str], Iterable[Any]]


def untracked(items: Any, label: str) -> Iterable[Any]:
    return items


class Experiment:
    def __init__(self, training: Sample, *, seed: int = 0, track: Track = untracked) -> None:
        self.training = training
        self.seed = seed
        self.track = track
        self.anaphoricity_instances = Instances(
            ANAPHORICITY_FEATURES, training.phrases.columns, training.anaphoric
        )
        self._judges: dict[tuple[str, float], Judge] = {}
        self._classifiers: dict[Configuration, Classifier] = {}
        self._best: dict[tuple[Configuration, Sample], Ints] = {}

    def judge(self, learner: str, conservativeness: float) -> Judge:
        if (learner, conservativeness) not in self._judges:
            default = default_conservativeness(learner)
            if learner == "ripper":
                classifier = self._train(learner, self.anaphoricity_instances, conservativeness)
            elif conservativeness == default:
                classifier = self._train(learner, self.anaphoricity_instances)
            else:
                classifier = self.judge(learner, default).classifier
            self._judges[learner, conservativeness] = Judge(classifier, conservativeness)
        return self._judges[learner, conservativeness]

    def system(self, configuration: Configuration) -> System:
        judges = tuple(
            self.judge(configuration.anaphoricity, value)
            for value in configuration.conservativeness
        )
        key = _pair_classifier_key(configuration)
        if key not in self._classifiers:
            start = None if key == key.baseline else self.system(key.baseline).coreference
            instances = self.coreference_instances(key, judges)
            self._classifiers[key] = self._train(key.coreference, instances, start=start)
        return System(configuration, judges, self._classifiers[key])

    def coreference_instances(
        self, configuration: Configuration, judges: tuple[Judge, ...] = ()
    ) -> Instances:
        pairs, labels = self.training.training_pairs(configuration.pairing)
        features, columns, use = list(COREFERENCE_FEATURES), pairs.columns, configuration.use
        if configuration.features == "selected":
            features = [feature for feature in features if feature.name in SELECTED_NAMES]
        if use in ADDED_FEATURES:
            features.append(ADDED_FEATURES[use])
            columns = pairs.with_anaphoricity(use, self.training.phrases.verdicts(judges))
        return Instances(features, columns, labels)

    def _train(
        self,
        learner: str,
        instances: Instances,
        cost_ratio: float = 1,
        start: Classifier | None = None,
    ) -> Classifier:
        if learner == "ripper":
            return RuleList.train(instances, cost_ratio=cost_ratio, seed=self.seed)
        if learner == "maxent":
            return MaxEnt.train(instances, start=start if isinstance(start, MaxEnt) else None)
        return Tree.train(instances)

    def antecedents(self, configuration: Configuration, sample: Sample) -> Ints:
        """Each phrase's likeliest antecedent above the threshold, or -1."""
        system = self.system(configuration)
        key = _pair_classifier_key(configuration), sample
        if key not in self._best:
            likelihoods = system.likelihoods(sample.phrases, sample.pairs)
            best = np.full((len(sample), 1), -1)
            sample.pairs.rank(likelihoods, best, np.zeros(best.shape), above=LINK_THRESHOLD)
            self._best[key] = best[:, 0]
        oracle = configuration.use == "oracle"
        resolvable = sample.anaphoric if oracle else system.resolvable(sample.phrases)
        return np.where(resolvable, self._best[key], -1)

    def scores(self, configuration: Configuration, sample: Sample, metric: str = "conll") -> Scores:
        return sample.score(self.antecedents(configuration, sample), [metric])

    def tuned(
        self, configuration: Configuration, held_out: Sample, metric: str, kind: int | None = None
    ) -> Configuration:
        """Global optimisation: the conservativeness with the best coreference score. Of equally
        good values, the one nearest the present one is kept."""
        values = grid(configuration.anaphoricity)
        present = values.index(configuration.conservativeness[kind or 0])
        places = sorted(range(len(values)), key=lambda place: abs(place - present))
        rivals = [configuration.at(values[place], kind) for place in places]
        return self.best(self.track(rivals, "tuning"), held_out, metric)

    def tuned_by_kind(
        self, configuration: Configuration, held_out: Sample, metric: str
    ) -> Configuration:
        """Start from the best single value, and retune one kind at a time until none improves."""
        best, previous = self.tuned(configuration, held_out, metric), None
        while best != previous:
            previous = best
            for kind in range(len(KINDS)):
                best = self.tuned(best, held_out, metric, kind)
        return best

    def best(self, rivals: Iterable[Configuration], held_out: Sample, metric: str) -> Configuration:
        return max(rivals, key=lambda rival: self.scores(rival, held_out, metric)[metric].f1)


def _pair_classifier_key(configuration: Configuration) -> Configuration:
    """A constraint leaves the pair classifier as the baseline has it."""
    return configuration if configuration.use in ADDED_FEATURES else configuration.baseline
