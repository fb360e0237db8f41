import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor.learners import Columns, Feature, Instances, RuleList
from anaphor.learners.ripper import rule_bits, subset_bits


def conditions(rules):
    return {frozenset(map(str, rule.conditions)) for rule in rules.rules[:-1]}


def test_noise_is_left_out_of_the_rules(draw_instances):
    rules = RuleList.train(draw_instances(5000, noise=0.1))
    assert conditions(rules) == {frozenset({"D>=8"}), frozenset({"A=Y", "B=C"})}


def test_pure_noise_is_left_to_the_default(draw_instances):
    noise = np.random.default_rng(1).random(3000) < 0.3
    default = RuleList.train(replace(draw_instances(3000), labels=noise)).rules[-1]
    assert sum(default.counts) > 2900


def test_rules_predict_the_rarer_class(draw_instances):
    instances = draw_instances(1000)
    rules = RuleList.train(replace(instances, labels=~instances.labels))
    assert [rule.positive for rule in rules.rules] == [False, False, True]


def test_optimisation_mends_rules(draw_instances):
    clean = draw_instances(1000, seed=99)

    def errors(passes):
        learned = [
            RuleList.train(draw_instances(200, 0.2, seed), passes=passes) for seed in range(30)
        ]
        return sum((rules.decisions(clean.columns) != clean.labels).sum() for rules in learned)

    assert errors(2) < errors(0)


@pytest.mark.parametrize("majority_is_positive", [False, True])
def test_a_higher_cost_ratio_calls_more_cases_positive(majority_is_positive):
    random = np.random.default_rng(0)
    values = random.integers(20, size=8000)
    labels = random.random(8000) < (values / 19) ** (0.6 if majority_is_positive else 1.6)
    instances = Instances([Feature("D")], Columns.of({"D": values}), labels)
    low, even, high = (
        RuleList.train(instances, cost_ratio=ratio).decisions(instances.columns).mean()
        for ratio in (1 / 4, 1, 4)
    )
    assert low + 0.1 < even < high - 0.1


def test_a_costly_class_wins_even_where_it_is_less_likely():
    values = np.repeat([1, 1, 0], [300, 700, 3000])
    instances = Instances(
        [Feature("A", ("N", "Y"))], Columns.of({"A": values}), np.arange(4000) < 300
    )
    assert not RuleList.train(instances).decisions(instances.columns).any()
    rules = RuleList.train(instances, cost_ratio=5)
    assert rules.describe() == "+ :- A=Y (300/700).\ndefault - (3000/0)."
    assert rules.explain(instances.columns, 0) == ["+ :- A=Y (300/700)."]
    assert rules.decisions(instances.columns)[0]
    assert rules.probabilities(instances.columns)[[0, -1]] == pytest.approx([301 / 1002, 1 / 3002])


def test_description_lengths():
    assert subset_bits(8, 2, 1 / 4) == pytest.approx(4 + 6 * math.log2(4 / 3))
    assert subset_bits(0, 0, 0) == 0
    assert rule_bits(4, 8) == pytest.approx((2 + 2 + 8) / 2)


@given(size=st.integers(1, 600), noise=st.floats(0, 1), seed=st.integers(0, 999))
def test_counts_are_of_the_cases_for_which_a_rule_fires_first(draw_instances, size, noise, seed):
    instances = draw_instances(size, noise, seed)
    left = np.ones(size, dtype=bool)
    for rule in RuleList.train(instances).rules:
        fires = left.copy()
        for condition in rule.conditions:
            difference = instances.columns[condition.feature.name] - condition.value
            met = {"=": difference == 0, "<=": difference <= 0, ">=": difference >= 0}
            fires &= met[condition.operator]
        assert rule.counts == ((fires & ~instances.labels).sum(), (fires & instances.labels).sum())
        left &= ~fires
