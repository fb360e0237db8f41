import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor.learners import Columns, Feature, Instances, Tree
from anaphor.learners.c45 import estimated_errors

YES_NO = ("N", "Y")


def repeated(features, *groups):
    """Each group is (how many, label, values...)."""
    rows = np.array([group[1:] for group in groups for _ in range(group[0])])
    columns = {feature.name: rows[:, place + 1] for place, feature in enumerate(features)}
    return Instances(features, Columns.of(columns), rows[:, 0] == 1)


@pytest.mark.parametrize(
    ("cases", "errors", "printed"),
    [
        (4, 0, "1.2"), (3, 0, "1.1"), (2, 0, "1.0"), (7, 0, "1.3"), (8, 1, "2.4"), (11, 2, "3.6"),
        (408, 13, "16.2"), (34, 11, "13.5"), (186, 31, "35.2"), (23, 7, "9.1"), (12, 5, "6.7"),
        (2568, 269, "280.4"),
    ],
)  # fmt: skip
def test_leaves_print_the_estimates_of_figure_1(cases, errors, printed):
    instances = repeated([Feature("A", YES_NO)], (cases - errors, 1, 0), (errors, 0, 0))
    assert Tree.train(instances).describe() == f"+ ({cases}.0/{printed})"


def test_a_tree_prints_as_figure_1_does():
    features = [Feature("HEAD_MATCH", YES_NO), Feature("PRONOUN", YES_NO)]
    groups = [(395, 1, 1, 0), (13, 0, 1, 0), (23, 1, 0, 1), (11, 0, 0, 1)]
    tree = Tree.train(repeated(features, *groups, (269, 1, 0, 0), (2299, 0, 0, 0)))
    assert tree.describe().splitlines() == [
        "HEAD_MATCH = Y: + (408.0/16.2)",
        "HEAD_MATCH = N:",
        "|  PRONOUN = Y: + (34.0/13.5)",
        "|  PRONOUN = N: - (2568.0/280.4)",
    ]
    row = Columns.of({"HEAD_MATCH": np.array([False]), "PRONOUN": np.array([True])})
    assert tree.probabilities(row) == pytest.approx(24 / 36)
    assert tree.explain(row, 0) == ["HEAD_MATCH = N", "PRONOUN = Y", "leaf: + (34.0/13.5)"]


def test_a_threshold_is_a_training_value():
    tree = Tree.train(repeated([Feature("D")], (9, 1, 2), (9, 0, 10)))
    assert tree.describe().splitlines() == ["D <= 2: + (9.0/1.3)", "D > 2: - (9.0/1.3)"]


# The algorithm again, case by case. A tree is (label, errors, test, branches).


def entropy(items):
    return -sum(n / len(items) * math.log2(n / len(items)) for n in Counter(items).values())


def divide(cases, test):
    feature, threshold = test
    if feature.numeric:
        return [[c for c in cases if (c[feature.name] > threshold) == up] for up in (False, True)]
    return [[c for c in cases if c[feature.name] == at] for at in range(len(feature.values))]


def gain(cases, parts):
    left = sum(len(part) * entropy([c["label"] for c in part]) for part in parts) / len(cases)
    return entropy([c["label"] for c in cases]) - left


def errors_as_leaf(cases):
    positives = sum(c["label"] for c in cases)
    return min(positives, len(cases) - positives)


def plain_grow(cases, features, everything):
    leaf = (errors_as_leaf(cases), None, [])
    if len(cases) < 4 or leaf[0] == 0:
        return leaf
    tests = []
    for feature in features:
        if not feature.numeric:
            parts = divide(cases, (feature, 0))
            if sum(len(part) >= 2 for part in parts) >= 2:
                tests.append((gain(cases, parts), (feature, 0)))
            continue
        least = min(max(0.1 * len(cases) / 2, 2), 25)
        values = sorted({c[feature.name] for c in cases})
        cuts = [v for v in values if min(map(len, divide(cases, (feature, v)))) >= least]
        if cuts:
            cut = max(cuts, key=lambda v: round(gain(cases, divide(cases, (feature, v))), 10))
            found = gain(cases, divide(cases, (feature, cut))) - math.log2(len(cuts)) / len(cases)
            middle = (cut + values[values.index(cut) + 1]) / 2
            threshold = max(c[feature.name] for c in everything if c[feature.name] <= middle)
            tests += [(found, (feature, threshold))] * (found > 0)
    if not tests:
        return leaf
    average = sum(found for found, _ in tests) / len(tests)
    ratios = [
        (found / entropy([at for at, p in enumerate(divide(cases, test)) for _ in p]), test)
        for found, test in tests
        if found >= average - 0.001
    ]
    test = max(ratios, key=lambda item: round(item[0], 10))[1]
    branches = [plain_grow(part, features, everything) for part in divide(cases, test)]
    errors = sum(branch[0] for branch in branches)
    return (errors, test, branches) if errors < leaf[0] else leaf


def plain_estimate(tree, cases):
    _, test, branches = tree
    if test is None:
        return estimated_errors(len(cases), errors_as_leaf(cases))
    return sum(map(plain_estimate, branches, divide(cases, test)))


def plain_prune(tree, cases, raised):
    _, test, branches = tree
    leaf = (0, None, [])
    if test is None:
        return leaf
    parts = divide(cases, test)
    branches = [plain_prune(*pair, raised) for pair in zip(branches, parts, strict=True)]
    largest = branches[parts.index(max(parts, key=len))]
    whole, lifted = plain_estimate((0, test, branches), cases), plain_estimate(largest, cases)
    if plain_estimate(leaf, cases) <= min(whole, lifted) + 0.1:
        return leaf
    if lifted <= whole + 0.1:
        raised.append(test)
        return plain_prune(largest, cases, raised)
    return (0, test, branches)


def plain_shape(tree):
    return [tree[1], *map(plain_shape, tree[2])]


def shape(node):
    return [node.feature and (node.feature, node.threshold), *map(shape, node.branches)]


def compare_with_plain(instances):
    """Return the tests that gave way to a raised subtree."""
    columns = {feature.name: instances.columns[feature.name] for feature in instances.features}
    columns["label"] = instances.labels
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    cases = [dict(zip(columns, row, strict=True)) for row in rows]
    grown, raised = plain_grow(cases, instances.features, cases), []
    assert shape(Tree.train(instances, prune=False).root) == plain_shape(grown)
    assert shape(Tree.train(instances).root) == plain_shape(plain_prune(grown, cases, raised))
    return raised


@given(size=st.integers(11, 200), noise=st.floats(0, 0.5), seed=st.integers(0, 999))
def test_trees_equal_those_of_a_plain_implementation(draw_instances, size, noise, seed):
    compare_with_plain(draw_instances(size, noise, seed))


def test_subtrees_are_raised(draw_instances):
    assert any(compare_with_plain(draw_instances(120, 0.3, seed)) for seed in range(30))
