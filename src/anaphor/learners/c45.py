"""Quinlan's C4.5, release 8: gain ratio, error-based pruning and subtree raising."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.learners.instances import (
    CLASS_SIGNS,
    Column,
    Columns,
    Feature,
    Instances,
    class_bits,
    laplace,
    n_log_n,
    read_counts,
)

_LEAST_CASES = 2
_CONFIDENCE = 0.25
# Quinlan interpolates this from a table. The exact quantile, 0.6745, gives other trees.
_DEVIATE = 0.6925
_EPSILON = 1e-3
_PRUNING_SLACK = 0.1


def estimated_errors(cases: float, errors: float) -> float:
    """The pessimistic number of errors that a leaf is charged with."""
    if cases == 0:
        return 0.0
    if errors < 1:
        pure = cases * (1 - _CONFIDENCE ** (1 / cases))
        return pure + errors * (estimated_errors(cases, 1) - pure) if errors else pure
    if errors + 0.5 >= cases:
        return errors + 0.67 * (cases - errors)
    high, square = errors + 0.5, _DEVIATE**2
    spread = _DEVIATE * math.sqrt(high * (1 - high / cases) + square / 4)
    return cases * (high + square / 2 + spread) / (cases + square)


def _leaf_estimate(negatives: float, positives: float) -> float:
    return estimated_errors(negatives + positives, min(negatives, positives))


@dataclass(slots=True)
class Node:
    """A leaf, or a test with a branch per value (for a number: up to the threshold, and above)."""

    counts: tuple[int, int]  # training cases: negative, positive
    positive: bool
    feature: Feature | None = None
    threshold: float = 0.0
    branches: list["Node"] = field(default_factory=list)

    def route(self, values: Column) -> Column:
        """The branch that each value takes."""
        assert self.feature
        return values > self.threshold if self.feature.numeric else values

    def condition(self, branch: int) -> str:
        assert self.feature
        if self.feature.numeric:
            return f"{self.feature.name} {('<=', '>')[branch]} {self.threshold:g}"
        return f"{self.feature.name} = {self.feature.values[branch]}"

    def verdict(self) -> str:
        estimate = _leaf_estimate(*self.counts)
        return f"{CLASS_SIGNS[self.positive]} ({sum(self.counts):.1f}/{estimate:.1f})"

    def walk(self) -> Iterator["Node"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


@dataclass(frozen=True)
class Tree:
    learner: ClassVar[str] = "c45"
    root: Node

    @classmethod
    def train(cls, instances: Instances, *, prune: bool = True) -> "Tree":
        grower = _Grower(instances)
        rows = np.arange(len(grower.counts))
        root, _ = grower.grow(rows, grower.histogram(rows), positive=False)
        return cls(_Pruner(instances).prune(root, rows) if prune else root)

    @property
    def used_features(self) -> list[str]:
        return list(dict.fromkeys(node.feature.name for node in self.root.walk() if node.feature))

    def probabilities(self, columns: Columns) -> Floats:
        found = np.empty(len(columns))
        for leaf, rows in self._leaves(columns):
            found[rows] = laplace(*leaf.counts)
        return found

    def decisions(self, columns: Columns) -> Bools:
        found = np.empty(len(columns), dtype=bool)
        for leaf, rows in self._leaves(columns):
            found[rows] = leaf.positive
        return found

    def _leaves(self, columns: Columns) -> Iterator[tuple[Node, Ints]]:
        waiting = [(self.root, np.arange(len(columns)))]
        while waiting:
            node, rows = waiting.pop()
            if node.feature is None:
                yield node, rows
                continue
            taken = node.route(columns[node.feature.name].take(rows))
            for place, branch in enumerate(node.branches):
                if len(part := rows[taken == place]):
                    waiting.append((branch, part))

    def explain(self, columns: Columns, row: int) -> list[str]:
        """The path that a row takes, and the leaf where it ends."""
        node, path = self.root, []
        while node.feature:
            branch = int(node.route(columns[node.feature.name][row]))
            path.append(node.condition(branch))
            node = node.branches[branch]
        return [*path, f"leaf: {node.verdict()}"]

    def describe(self) -> str:
        """The tree as Figure 1 of Ng and Cardie (2002) prints it."""

        def lines(node: Node, level: int) -> Iterator[str]:
            assert node.feature
            places = range(len(node.branches))
            for place in places if node.feature.numeric else reversed(places):
                branch, start = node.branches[place], f"{'|  ' * level}{node.condition(place)}:"
                if branch.feature is None:
                    yield f"{start} {branch.verdict()}"
                else:
                    yield start
                    yield from lines(branch, level + 1)

        return "\n".join(lines(self.root, 0)) if self.root.feature else self.root.verdict()

    def to_json(self) -> dict[str, Any]:
        def write(node: Node) -> dict[str, Any]:
            saved: dict[str, Any] = {"counts": [*node.counts], "class": CLASS_SIGNS[node.positive]}
            if node.feature:
                names = node.feature.values or ("<=", ">")
                saved["feature"] = node.feature.name
                if node.feature.numeric:
                    saved["threshold"] = node.threshold
                saved["branches"] = dict(zip(names, map(write, node.branches), strict=True))
            return saved

        return {"learner": self.learner, "tree": write(self.root)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], features: Mapping[str, Feature]) -> "Tree":
        def read(saved: Mapping[str, Any]) -> Node:
            node = Node(read_counts(saved["counts"]), saved["class"] == "+")
            if "feature" in saved:
                node.feature = features[saved["feature"]]
                node.threshold = float(saved["threshold"]) if node.feature.numeric else 0.0
                names = node.feature.values or ("<=", ">")
                node.branches = [read(saved["branches"][name]) for name in names]
            return node

        return cls(read(saved["tree"]))


class _Cases:
    """Equal training cases are one row with a count for each class."""

    def __init__(self, instances: Instances) -> None:
        self.features = instances.features
        self.levels = instances.levels
        self.codes, self.counts = instances.distinct
        self._values = {
            feature.name: levels[codes] if feature.numeric else codes
            for feature, levels, codes in zip(self.features, self.levels, self.codes, strict=True)
        }

    def divide(self, node: Node, rows: Ints) -> list[Ints]:
        assert node.feature
        taken = node.route(self._values[node.feature.name].take(rows))
        return [rows[taken == place] for place in range(len(node.feature.values) or 2)]


def _leaf(negatives: int, positives: int, if_tied: bool) -> Node:
    return Node(
        (negatives, positives), if_tied if negatives == positives else positives > negatives
    )


class _Grower(_Cases):
    """A histogram counts cases by [class, slot], with a slot for each level of each feature."""

    def __init__(self, instances: Instances) -> None:
        super().__init__(instances)
        sizes = np.array([len(levels) for levels in self.levels])
        self.first_slot = np.cumsum(sizes) - sizes
        self.owner = np.repeat(np.arange(len(sizes)), sizes)
        self.numeric = np.array([feature.numeric for feature in self.features])
        self.numeric_slot = self.numeric[self.owner]
        slots = (self.codes.T + self.first_slot).astype(np.min_scalar_type(len(self.owner)))
        self.slots = np.ascontiguousarray(slots)  # [row, feature]
        many_valued = ~self.numeric & (sizes >= 0.3 * len(instances))
        self.averaged = ~many_valued | many_valued.all()

    def histogram(self, rows: Ints) -> Floats:
        found = np.empty((2, len(self.owner)))
        for label, counts in enumerate(self.counts[rows].T):
            held = counts > 0
            weights = counts[held].astype(float).repeat(len(self.features))
            found[label] = np.bincount(self.slots[rows[held]].ravel(), weights, len(self.owner))
        return found

    def grow(self, rows: Ints, histogram: Floats, positive: bool) -> tuple[Node, int]:
        """Return the subtree for these rows, and its training errors."""
        negatives, positives = map(int, histogram[:, : len(self.levels[0])].sum(1))
        node = _leaf(negatives, positives, positive)
        leaf_errors = min(negatives, positives)
        if leaf_errors == 0 or negatives + positives < 2 * _LEAST_CASES:
            return node, leaf_errors
        test = self._best_test(histogram, negatives, positives)
        if test is None:
            return node, leaf_errors
        node.feature, node.threshold = test
        parts = self.divide(node, rows)
        # The largest branch is not counted: its histogram is what the others leave.
        largest = max(parts, key=len)
        histograms = [histogram if part is largest else self.histogram(part) for part in parts]
        for other in histograms:
            if other is not histogram:
                histogram -= other
        errors = 0
        for part, part_histogram in zip(parts, histograms, strict=True):
            branch, branch_errors = self.grow(part, part_histogram, node.positive)
            node.branches.append(branch)
            errors += branch_errors
        if errors >= leaf_errors:
            return Node(node.counts, node.positive), leaf_errors
        return node, errors

    def _best_test(
        self, histogram: Floats, negatives: int, positives: int
    ) -> tuple[Feature, float] | None:
        cases = negatives + positives
        bits = class_bits(negatives, positives)
        held = np.flatnonzero(histogram[0] + histogram[1])
        histogram, owner = histogram[:, held], self.owner[held]
        first = np.searchsorted(held, self.first_slot)
        sizes = histogram[0] + histogram[1]

        gains = (bits - np.add.reduceat(class_bits(*histogram), first)) / cases
        split_bits = n_log_n(cases) - np.add.reduceat(n_log_n(sizes), first)
        valid = ~self.numeric & (np.add.reduceat(sizes >= _LEAST_CASES, first, dtype=int) >= 2)

        # Every feature's slots sum to the same totals, so one running sum serves them all.
        totals = np.array([[negatives], [positives]])
        below = histogram.cumsum(1) - owner * totals
        cases_below = below[0] + below[1]
        least = min(max(0.1 * cases / 2, _LEAST_CASES), 25)
        cuts = self.numeric_slot[held] & (cases_below >= least) & (cases - cases_below >= least)
        best_cut = {}
        if cuts.any():
            cut_gains = (bits - class_bits(*below) - class_bits(*(totals - below))) / cases
            for place in np.unique(owner[cuts]):
                tried = np.flatnonzero(cuts & (owner == place))
                best_cut[place] = cut = tried[cut_gains[tried].argmax()]
                gains[place] = cut_gains[cut] - math.log2(len(tried)) / cases
                split_bits[place] = class_bits(cases_below[cut], cases - cases_below[cut])
                valid[place] = gains[place] > 0

        if not (valid & self.averaged).any():
            return None
        split = split_bits / cases
        valid &= (gains >= gains[valid & self.averaged].mean() - _EPSILON) & (split > _EPSILON)
        if not valid.any():
            return None
        # Rounding lets a tie go to the first feature whatever the order of the sums.
        place = int(np.where(valid, gains / np.maximum(split, _EPSILON), -1).round(10).argmax())
        if not self.numeric[place]:
            return self.features[place], 0.0
        levels, cut = self.levels[place], best_cut[place]
        middle = levels[held[cut : cut + 2] - self.first_slot[place]].mean()
        return self.features[place], float(levels[levels <= middle][-1])


class _Pruner(_Cases):
    def __init__(self, instances: Instances) -> None:
        super().__init__(instances)
        self._estimates: dict[int, float] = {}  # of each pruned subtree, by its id

    def prune(self, node: Node, rows: Ints) -> Node:
        negatives, positives = self.counts[rows].sum(0).tolist()
        leaf = _leaf(negatives, positives, node.positive)
        as_leaf = _leaf_estimate(*leaf.counts)
        if node.feature is None or len(rows) == 0:
            return self._charge(leaf, as_leaf)
        parts = self.divide(node, rows)
        branches = [self.prune(*pair) for pair in zip(node.branches, parts, strict=True)]
        as_tree = sum(self._estimates[id(branch)] for branch in branches)
        largest = max(range(len(branches)), key=lambda place: sum(branches[place].counts))
        others = np.concatenate(parts[:largest] + parts[largest + 1 :])
        if_raised = self._estimate_with(branches[largest], others)
        if as_leaf <= min(as_tree, if_raised) + _PRUNING_SLACK:
            return self._charge(leaf, as_leaf)
        if if_raised <= as_tree + _PRUNING_SLACK:
            return self.prune(branches[largest], rows)
        kept = Node(leaf.counts, leaf.positive, node.feature, node.threshold, branches)
        return self._charge(kept, as_tree)

    def _charge(self, node: Node, estimate: float) -> Node:
        self._estimates[id(node)] = estimate
        return node

    def _estimate_with(self, node: Node, extra: Ints) -> float:
        """A pruned subtree's estimated errors if these rows joined its own."""
        if len(extra) == 0:
            return self._estimates[id(node)]
        if node.feature is None:
            return _leaf_estimate(*(self.counts[extra].sum(0) + node.counts).tolist())
        return sum(map(self._estimate_with, node.branches, self.divide(node, extra)))
