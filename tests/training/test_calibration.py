import numpy as np
import pytest

from anaphor import calibration
from anaphor.arrays import sigmoid
from anaphor.calibration import Case, fit_calibration
from anaphor.clustering.confidence import OF_A_NAME, THIRD_PERSON, evidence
from anaphor.features.table import NOMINAL


def fitted_probability(monkeypatch, verdicts):
    """`verdicts` holds (entity, right) for pronouns that all have the same probability."""
    cases = [Case((entity, THIRD_PERSON), 0.5, right) for entity, right in verdicts]
    monkeypatch.setattr(calibration, "_cases", lambda: cases)
    return sigmoid(evidence(np.array([0.5]), np.array([THIRD_PERSON])) @ fit_calibration([()]))[0]


def test_confidence_approaches_the_share_that_is_right(monkeypatch):
    verdicts = [(entity, entity % 5 > 0) for entity in range(500)]
    assert fitted_probability(monkeypatch, verdicts) == pytest.approx(0.8, abs=0.02)


def test_a_long_wrong_chain_counts_as_one_error(monkeypatch):
    right = [(entity, True) for entity in range(1, 20)]
    once = fitted_probability(monkeypatch, [*right, (0, False)])
    assert fitted_probability(monkeypatch, right + 50 * [(0, False)]) == pytest.approx(
        once, abs=1e-3
    )
    assert once < fitted_probability(monkeypatch, right)


def test_descriptions_of_a_name_are_fitted_apart_from_the_others(monkeypatch):
    cases = [Case((entity, OF_A_NAME), 0.7, entity % 10 > 0) for entity in range(500)]
    cases += [Case((entity, NOMINAL), 0.7, entity % 2 > 0) for entity in range(500)]
    monkeypatch.setattr(calibration, "_cases", lambda: cases)
    terms = evidence(np.array([0.7, 0.7]), np.array([OF_A_NAME, NOMINAL]))
    assert sigmoid(terms @ fit_calibration([()])) == pytest.approx([0.9, 0.5], abs=0.03)
