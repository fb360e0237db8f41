"""Maximum entropy with a Gaussian prior: one indicator for each feature, value and class.

At the optimum the two classes' weights are opposites, so only their difference is kept. Its prior
has twice the variance. The weight of each feature's commonest value is then moved into the bias,
which changes no probability and leaves weights only on what sets a case apart.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from anaphor.arrays import Bools, Floats, Ints, sigmoid
from anaphor.learners.instances import Column, Columns, Feature, Instances, group_rows

_ROWS_AT_ONCE = 1 << 15
_STEPS_PER_ROUND = 30
_ROUNDS = 20


def _outcomes(feature: Feature) -> list[str]:
    """The names of a feature's indicators."""
    if not feature.numeric:
        return [f"= {value}" for value in feature.values]
    if not feature.bins:
        raise ValueError(f"MaxEnt needs bins for the numeric feature {feature.name}")
    ranges = [f"in ({low:g}, {high:g}]" for low, high in pairwise(feature.bins)]
    return [f"<= {feature.bins[0]:g}", *ranges, f"> {feature.bins[-1]:g}"]


def _outcome_of(feature: Feature, values: Column) -> Ints:
    return np.searchsorted(feature.bins, values) if feature.numeric else values


@dataclass(frozen=True)
class MaxEnt:
    learner: ClassVar[str] = "maxent"
    bias: float
    weights: Mapping[Feature, Floats]  # what each outcome adds to the log-odds

    @classmethod
    def train(
        cls, instances: Instances, *, variance: float = 1, start: "MaxEnt | None" = None
    ) -> "MaxEnt":
        """`start` changes only how soon the optimum is reached."""
        features = instances.features
        sizes = [len(_outcomes(feature)) for feature in features]
        codes, counts = instances.distinct
        outcomes = np.empty(codes.shape, dtype=np.min_scalar_type(max(sizes)))
        for place, (feature, levels) in enumerate(zip(features, instances.levels, strict=True)):
            outcomes[place] = _outcome_of(feature, levels).astype(outcomes.dtype).take(codes[place])
        example, group = group_rows(outcomes, sizes)
        negatives, positives = (np.bincount(group, weights) for weights in counts.T)

        known = start.weights if start else {}
        first = [known.get(feature, np.zeros(len(_outcomes(feature)))) for feature in features]
        guess = np.concatenate([[start.bias if start else 0], *first])
        best = _optimum(outcomes.take(example, 1), sizes, negatives, positives, 2 * variance, guess)
        bias, weights, cases = best[0], np.split(best[1:], np.cumsum(sizes)[:-1]), counts.sum(1)
        for found, column in zip(weights, outcomes, strict=True):
            usual = found[np.bincount(column, cases).argmax()]
            found -= usual
            bias += usual
        return cls(float(bias), dict(zip(features, weights, strict=True)))

    @property
    def used_features(self) -> list[str]:
        return [feature.name for feature in self.weights]

    def probabilities(self, columns: Columns) -> Floats:
        odds = np.full(len(columns), self.bias)
        for start in range(0, len(odds), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            for feature, weights in self.weights.items():
                odds[rows] += weights.take(_outcome_of(feature, columns[feature.name][rows]))
        return sigmoid(odds)

    def decisions(self, columns: Columns) -> Bools:
        return self.probabilities(columns) > 0.5

    def explain(self, columns: Columns, row: int, most: int = 8) -> list[str]:
        """The weights that move a row's log-odds most, and the sum of the others."""
        terms = []
        for feature, weights in self.weights.items():
            value = columns[feature.name][row]
            if weight := float(weights[_outcome_of(feature, value)]):
                terms.append((weight, f"{feature.name} = {feature.show(value)}"))
        terms.sort(key=lambda term: -abs(term[0]))
        rest = self.bias + sum(weight for weight, _ in terms[most:])
        terms[most:] = [(rest, "bias and smaller weights" if terms[most:] else "bias")]
        return [f"{weight:+.2f} {name}" for weight, name in terms]

    def describe(self) -> str:
        """Every weight but 0, the largest first."""
        terms = [(self.bias, "bias")] + [
            (weight, f"{feature.name} {outcome}")
            for feature, weights in self.weights.items()
            for outcome, weight in zip(_outcomes(feature), weights.tolist(), strict=True)
            if weight
        ]
        terms.sort(key=lambda term: -abs(term[0]))
        return "\n".join(f"{weight:+.2f} {name}" for weight, name in terms)

    def to_json(self) -> dict[str, Any]:
        weights = {
            feature.name: dict(zip(_outcomes(feature), weights.tolist(), strict=True))
            for feature, weights in self.weights.items()
        }
        return {"learner": self.learner, "bias": self.bias, "weights": weights}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], features: Mapping[str, Feature]) -> "MaxEnt":
        weights = {
            features[name]: np.array([float(found[key]) for key in _outcomes(features[name])])
            for name, found in dict(saved["weights"]).items()
        }
        return cls(float(saved["bias"]), weights)


def _optimum(
    outcomes: Ints,
    sizes: list[int],
    negatives: Column,
    positives: Column,
    variance: float,
    guess: Floats,
) -> Floats:
    """The bias and the weights that maximise the penalised likelihood."""
    from scipy.linalg import cholesky, solve_triangular
    from scipy.optimize import minimize

    design, rebase = _sparse_design(outcomes, sizes)
    cases = negatives + positives

    def loss(step: Floats, origin: Floats, whiten: Floats) -> tuple[float, Floats]:
        weights = origin + whiten @ step
        odds = design @ (rebase @ weights)
        value = cases @ np.logaddexp(0, odds) - positives @ odds + weights @ weights / variance / 2
        slope = rebase.T @ (design.T @ (cases * sigmoid(odds) - positives)) + weights / variance
        return value, whiten.T @ slope

    # The indicators are far from independent. In coordinates where the curvature is even,
    # L-BFGS needs tens of steps in place of thousands.
    weights, identity = guess, np.eye(len(guess))
    for _ in range(_ROUNDS):
        chance = sigmoid(design @ (rebase @ weights))
        spread = np.sqrt(cases * chance * (1 - chance))
        curvature = np.zeros_like(identity)
        for start in range(0, len(cases), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            scaled = design[rows].toarray()
            scaled *= spread[rows, None]
            curvature += scaled.T @ scaled
        factor = cholesky(rebase.T @ curvature @ rebase + identity / variance)
        whiten = solve_triangular(factor, identity)
        options = {"maxiter": _STEPS_PER_ROUND, "gtol": 1e-4, "ftol": 1e-13}
        found = minimize(
            loss, 0 * guess, (weights, whiten), method="L-BFGS-B", jac=True, options=options
        )
        weights = weights + whiten @ found.x
        if found.nit < _STEPS_PER_ROUND:
            break
    return weights


def _sparse_design(outcomes: Ints, sizes: list[int]) -> tuple[Any, Floats]:
    """Return two matrices whose product is the indicators, [row, bias or outcome]. The first is
    sparse because it leaves out each feature's commonest outcome; the second puts those back."""
    from scipy.sparse import csc_array

    rebase = np.eye(1 + sum(sizes))
    members = [np.arange(outcomes.shape[1])]
    for column, size in zip(outcomes, sizes, strict=True):
        rows = [np.flatnonzero(column == outcome) for outcome in range(size)]
        commonest = int(np.argmax([len(found) for found in rows]))
        rows[commonest] = rows[commonest][:0]
        rebase[0, len(members) + commonest] = 1
        rebase[len(members) : len(members) + size, len(members) + commonest] -= 1
        members += rows
    bounds = np.cumsum([0, *map(len, members)], dtype=np.int32)
    indicators = (np.ones(bounds[-1]), np.concatenate(members, dtype=np.int32), bounds)
    return csc_array(indicators, shape=(outcomes.shape[1], len(members))).tocsr(), rebase
