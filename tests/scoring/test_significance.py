from itertools import product

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from anaphor.errors import InputError
from anaphor.scoring import Scores, approximate_randomisation, chi_square, score_labels


def system(errors, seed, documents=7):
    key = np.tile(np.arange(20) % 5, documents)
    random = np.random.default_rng(seed)
    response = np.where(random.random(len(key)) < errors, random.integers(9, size=len(key)), key)
    return score_labels(key, response, sizes=[20] * documents)


@pytest.mark.parametrize("metric", ["muc", "blanc", "conll"])
def test_randomisation_is_close_to_trying_every_swap(metric):
    pair = system(0.3, 1), system(0.4, 2)

    def gap(swaps):
        one, other = (
            Scores.join(pair[swap ^ side].subset([at]) for at, swap in enumerate(swaps))[metric]
            for side in (0, 1)
        )
        return np.abs(np.subtract(one, other))

    gaps = np.array([gap(swaps) for swaps in product((0, 1), repeat=7)])
    exact = (gaps >= gaps[0] - 1e-12).mean(axis=0)
    assert approximate_randomisation(*pair, metric) == pytest.approx(exact, abs=0.015)


def test_equal_systems_never_differ_and_distant_ones_do():
    good, bad = system(0.1, 1, 30), system(0.8, 2, 30)
    assert approximate_randomisation(good, good) == (1, 1, 1)
    assert approximate_randomisation(good, bad).f1 == 1 / 10_000


def test_the_seed_fixes_the_result():
    pair = system(0.3, 1), system(0.4, 2)
    assert approximate_randomisation(*pair) == approximate_randomisation(*pair)
    assert approximate_randomisation(*pair) != approximate_randomisation(*pair, seed=1)


def test_randomisation_needs_the_same_documents():
    with pytest.raises(InputError, match="same documents"):
        approximate_randomisation(system(0.3, 1), system(0.3, 1, 8))


def test_chi_square():
    expected = chi2_contingency([[60, 40], [90, 30]], correction=False)
    assert chi_square((60, 100), (90, 120)) == pytest.approx((expected.statistic, expected.pvalue))
    assert chi_square((0, 10), (0, 0)) == (0, 1)
