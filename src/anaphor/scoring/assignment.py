"""The heaviest one-to-one pairing in a sparse table, which CEAF and mention matching both need.

SciPy has a solver, but would be more than a third of the installed package.
"""

from collections import defaultdict
from heapq import heappop, heappush

import numpy as np

from anaphor.arrays import Floats, Ints

_UNPAIRED = -1  # in place of a cell or a column
_ROUNDING = 1e-12


def heaviest_matching(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    """Choose cells, no two in a row or a column, with the greatest total, and give their indices.

    Cells are distinct and weights are positive. Between equal rivals the earlier cell wins.
    """
    if len(rows) == 0:
        return np.zeros(0, dtype=np.int64)
    alone = (np.bincount(rows)[rows] == 1) & (np.bincount(columns)[columns] == 1)
    contested = np.flatnonzero(~alone)
    matching = _Matching(*(values[contested].tolist() for values in (rows, columns, weights)))
    for row in matching.cells:
        matching.add(row)
    return np.concatenate([np.flatnonzero(alone), contested[list(matching.held.values())]])


class _Matching:
    """The Hungarian method by shortest paths. The pairing is the best for the rows added so far."""

    def __init__(self, rows: list[int], columns: list[int], weights: list[float]) -> None:
        self._rows, self._columns, self._weights = rows, columns, weights
        self.cells: dict[int, list[int]] = defaultdict(list)  # by row
        for cell, row in enumerate(rows):
            self.cells[row].append(cell)
        self.held: dict[int, int] = {}  # each paired column's cell
        self._column_of: dict[int, int] = {}  # by row
        self._prices = dict.fromkeys(columns, 0.0)

    def add(self, row: int) -> None:
        """Find the cheapest chain of rows giving way, which ends at a free column or at none."""
        held, prices, columns, weights = self.held, self._prices, self._columns, self._weights
        reached: dict[int, tuple[float, int]] = {}  # a column's cost, and the cell that takes it
        waiting: list[tuple[float, bool, int, int]] = []
        cost, cheapest = 0.0, np.inf
        while True:
            if cost < cheapest - _ROUNDING:  # a row gives up its column only for a gain
                cheapest = cost
                heappush(waiting, (cost, False, _UNPAIRED, row))
            for cell in self.cells[row]:
                column = columns[cell]
                if column not in reached and (gain := weights[cell] - prices[column]) > 0:
                    heappush(waiting, (cost - gain, column in held, cell, row))
            cost, taken, cell, row = heappop(waiting)
            while taken and columns[cell] in reached:
                cost, taken, cell, row = heappop(waiting)
            if not taken:
                break
            column = columns[cell]
            reached[column] = cost, cell
            row = self._rows[held[column]]
            cost += weights[held[column]] - prices[column]
        for column, (earlier, _) in reached.items():
            prices[column] += cost - earlier
        while True:
            left = self._column_of.pop(row, _UNPAIRED)
            if cell != _UNPAIRED:
                held[columns[cell]], self._column_of[row] = cell, columns[cell]
            if left == _UNPAIRED:
                return
            cell = reached[left][1]
            row = self._rows[cell]
