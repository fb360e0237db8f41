"""What holds for every learner."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor.learners import LEARNERS, Columns, Feature, Instances, classifier_from_json
from anaphor.learners.instances import group_rows

every_learner = pytest.mark.parametrize("learner", LEARNERS.values())


@every_learner
@given(size=st.integers(1, 300), noise=st.floats(0, 1), seed=st.integers(0, 999))
def test_a_classifier_survives_json(draw_instances, learner, size, noise, seed):
    instances = draw_instances(size, noise, seed)
    trained = learner.train(instances)
    loaded = classifier_from_json(json.loads(json.dumps(trained.to_json())), instances.features)
    unseen = draw_instances(200, seed=1000).columns
    assert loaded.describe() == trained.describe()
    assert np.array_equal(loaded.probabilities(unseen), trained.probabilities(unseen))


@every_learner
@pytest.mark.parametrize("label", [False, True])
def test_one_class_alone_is_always_predicted(draw_instances, learner, label):
    instances = replace(draw_instances(50), labels=np.full(50, label))
    assert (learner.train(instances).decisions(instances.columns) == label).all()


@every_learner
def test_only_the_features_in_use_are_fetched(draw_instances, learner):
    classifier, unseen = learner.train(draw_instances(2000)), draw_instances(500, seed=1)
    fetched = []
    classifier.decisions(Columns(500, lambda name: fetched.append(name) or unseen.columns[name]))
    assert sorted(fetched) == sorted(classifier.used_features)


@every_learner
def test_no_rows_get_no_answers(draw_instances, learner):
    assert len(learner.train(draw_instances(99)).probabilities(draw_instances(0).columns)) == 0


def test_information_gain():
    labels = np.array([True, True, False, False])
    columns = {"NONE": np.array([0, 1, 0, 1]), "ALL": labels, "SOME": np.array([1, 0, 0, 0])}
    features = [Feature(name, ("N", "Y")) for name in columns]
    gains = Instances(features, Columns.of(columns), labels).information_gains()
    assert list(gains) == ["ALL", "SOME", "NONE"]
    assert list(gains.values()) == pytest.approx([1, 0.3113, 0], abs=1e-4)


def test_rows_too_wide_for_one_number_are_still_told_apart():
    codes = np.zeros((100, 4), dtype=np.uint8)
    codes[0, 0] = codes[99, 1] = 2
    assert group_rows(codes, [3] * 100)[1].tolist() == [2, 1, 0, 0]
