"""Whether two systems differ by more than chance."""

import math

import numpy as np

from anaphor.errors import InputError
from anaphor.scoring.metrics import Score, measure, parts_of
from anaphor.scoring.scores import Scores

TRIALS = 9999
_TRIALS_AT_ONCE = 500
_ROUNDING = 1e-12


def approximate_randomisation(
    first: Scores, second: Scores, metric: str = "conll", *, trials: int = TRIALS, seed: int = 0
) -> Score:
    """Give two-sided p-values for the differences in recall, precision and F1 (Noreen 1989).

    A trial swaps the two systems' counts in a random half of the documents.
    """
    if first.ids != second.ids:
        raise InputError("a paired test needs scores for the same documents, in the same order")
    first_totals, second_totals = first.totals, second.totals
    observed = np.abs(measure(metric, first_totals) - measure(metric, second_totals))
    gaps = {part: second.counts[part] - first.counts[part] for part in parts_of(metric)}
    random = np.random.default_rng(seed)
    as_large = np.zeros(3)
    for done in range(0, trials, _TRIALS_AT_ONCE):
        swapped = random.random((min(_TRIALS_AT_ONCE, trials - done), len(first.ids))) < 0.5
        moved = {part: swapped @ gap for part, gap in gaps.items()}
        one = measure(metric, {part: first_totals[part] + moved[part] for part in gaps})
        other = measure(metric, {part: second_totals[part] - moved[part] for part in gaps})
        as_large += (np.abs(one - other) >= observed - _ROUNDING).sum(axis=0)
    return Score(*((as_large + 1) / (trials + 1)).tolist())


def chi_square(first: tuple[float, float], second: tuple[float, float]) -> tuple[float, float]:
    """Compare two proportions, each (numerator, denominator). Give the statistic and its p-value.

    For MUC recall pass `scores.totals["muc"][:2]`, and for precision `[2:]`.
    """
    a, b = float(first[0]), float(first[1] - first[0])
    c, d = float(second[0]), float(second[1] - second[0])
    margins = (a + b) * (c + d) * (a + c) * (b + d)
    statistic = (a + b + c + d) * (a * d - b * c) ** 2 / margins if margins else 0.0
    return statistic, math.erfc(math.sqrt(statistic / 2))
