"""The kinds of array that pass between stages, and small operations on them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def one_of(column: NDArray[Any], values: Iterable[object]) -> Bools:
    """`np.isin` for a few values. On a short text's arrays, that spends its time on checks."""
    found = np.zeros(column.shape, dtype=bool)
    for value in values:
        found |= column == value
    return found


def first_true(*cases: tuple[Bools, Ints | int], otherwise: Ints | int) -> Ints:
    """`np.select`, without the cost of its checks. Each case is a condition and its value."""
    chosen = np.asarray(otherwise)
    for condition, value in reversed(cases):
        chosen = np.where(condition, value, chosen)
    return chosen


def range_members(firsts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """For each place in each range: the range's number, and the place."""
    owner = np.repeat(np.arange(len(firsts)), lengths)
    return owner, np.arange(len(owner)) + (firsts + lengths - lengths.cumsum())[owner]
