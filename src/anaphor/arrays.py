"""The kinds of array that pass between stages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def range_members(firsts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """For each place in each range: the range's number, and the place."""
    owner = np.repeat(np.arange(len(firsts)), lengths)
    return owner, np.arange(len(owner)) + (firsts + lengths - lengths.cumsum())[owner]
