import numpy as np
import pytest

from anaphor import calibration
from anaphor.arrays import sigmoid
from anaphor.calibration import Case, fit_calibration
from anaphor.clustering.confidence import THIRD_PERSON, evidence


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
