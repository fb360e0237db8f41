"""The heaviest one-to-one pairing in a sparse table, which CEAF and mention matching both need."""

import numpy as np

from anaphor.arrays import Floats, Ints

_LARGEST_DENSE = 250_000  # cells


def heaviest_matching(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    """Choose cells, no two in a row or a column, with the greatest total, and give their indices.

    Cells are distinct and weights are positive. Between equal rivals the earlier cell wins.
    """
    if len(rows) == 0:
        return np.zeros(0, dtype=np.int64)
    component = _components(rows, columns)
    order = np.lexsort((-weights, component))
    starts = np.flatnonzero(np.diff(component[order], prepend=-1))
    ends = np.append(starts[1:], len(order))
    # Most components lie in one row or one column, where the heaviest cell is the answer.
    widest = np.maximum(np.bincount(rows)[rows], np.bincount(columns)[columns])
    simple = widest[order[starts]] == ends - starts
    chosen = [order[starts[simple]]]
    for start, end in zip(starts[~simple].tolist(), ends[~simple].tolist(), strict=True):
        cells = order[start:end]
        chosen.append(cells[_solve(rows[cells], columns[cells], weights[cells])])
    return np.concatenate(chosen)


def _components(rows: Ints, columns: Ints) -> Ints:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    height = int(rows.max()) + 1
    size = height + int(columns.max()) + 1
    graph = coo_array((np.ones(len(rows)), (rows, height + columns)), shape=(size, size))
    return connected_components(graph, directed=False)[1][rows]


def _solve(rows: Ints, columns: Ints, weights: Floats) -> Ints:
    rows = np.unique(rows, return_inverse=True)[1]
    columns = np.unique(columns, return_inverse=True)[1]
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    partner = np.full(height, -1)
    if height * width <= _LARGEST_DENSE:
        from scipy.optimize import linear_sum_assignment

        table = np.zeros((height, width))
        table[rows, columns] = weights
        found_rows, found_columns = linear_sum_assignment(table, maximize=True)
    else:
        from scipy.sparse import csr_array, eye_array, hstack
        from scipy.sparse.csgraph import min_weight_full_bipartite_matching

        # The solver pairs every row, so each gets a spare column, worth 1 where a cell has 1 + w.
        cells = csr_array((1 + weights, (rows.astype(np.int32), columns.astype(np.int32))))
        padded = hstack([cells, eye_array(height)], format="csr")
        found_rows, found_columns = min_weight_full_bipartite_matching(padded, maximize=True)
    partner[found_rows] = found_columns
    return np.flatnonzero(partner[rows] == columns)
