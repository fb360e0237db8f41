import numpy as np
import pytest
from scipy.special import expit, softmax

from anaphor.learners import MaxEnt


def iterative_scaling(instances, variance, rounds):
    """Improved iterative scaling with a Gaussian prior (Chen and Rosenfeld, 2000)."""
    indicators = [np.ones((len(instances), 1))]
    for feature in instances.features:
        values = instances.columns[feature.name]
        if feature.numeric:
            values = sum(values > bound for bound in feature.bins)
        indicators.append(np.eye(len(feature.values) or len(feature.bins) + 1)[values])
    active, indicators = len(indicators), np.hstack(indicators)
    observed = indicators.T @ np.eye(2)[instances.labels.astype(int)]
    weights = np.zeros_like(observed)  # [indicator, class]
    for _ in range(rounds):
        expected = indicators.T @ softmax(indicators @ weights, axis=1)
        step = np.zeros_like(weights)
        for _ in range(4):
            grown = expected * np.exp(step * active)
            step -= (grown + (weights + step) / variance - observed) / (
                grown * active + 1 / variance
            )
        weights += step
    return weights[:, 1] - weights[:, 0], softmax(indicators @ weights, axis=1)[:, 1]


@pytest.mark.parametrize("variance", [0.1, 1])
def test_the_solver_reaches_the_optimum_of_iterative_scaling(draw_instances, variance):
    instances = draw_instances(80, noise=0.1)
    weights, probabilities = iterative_scaling(instances, variance, rounds=3000)
    model = MaxEnt.train(instances, variance=variance)
    bounds = np.cumsum([1, *map(len, model.weights.values())])
    for found, scaled in zip(model.weights.values(), np.split(weights, bounds)[1:], strict=False):
        assert np.diff(found) == pytest.approx(np.diff(scaled), abs=1e-3)
    assert model.probabilities(instances.columns) == pytest.approx(probabilities, abs=1e-4)


def test_the_starting_point_does_not_change_the_optimum(draw_instances):
    instances = draw_instances(500, noise=0.1)
    elsewhere = MaxEnt.train(draw_instances(500, noise=0.9))
    assert MaxEnt.train(instances, start=elsewhere).probabilities(
        instances.columns
    ) == pytest.approx(MaxEnt.train(instances).probabilities(instances.columns), abs=1e-4)


def test_the_commonest_value_of_a_feature_weighs_nothing(draw_instances):
    instances = draw_instances(500, noise=0.1)
    for feature, weights in MaxEnt.train(instances).weights.items():
        if not feature.numeric:
            commonest = np.bincount(instances.columns[feature.name]).argmax()
            assert np.flatnonzero(weights == 0).tolist() == [commonest]


def test_an_explanation_sums_to_the_log_odds(draw_instances):
    instances = draw_instances(500, noise=0.1)
    model = MaxEnt.train(instances)
    lines = model.explain(instances.columns, 7, most=1)
    assert lines[-1].endswith("bias and smaller weights")
    assert expit(sum(float(line.split()[0]) for line in lines)) == pytest.approx(
        model.probabilities(instances.columns)[7], abs=0.01
    )
