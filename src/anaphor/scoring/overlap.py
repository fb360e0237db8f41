"""How many mentions each key chain shares with each response chain: all that a metric needs."""

from dataclasses import dataclass

import numpy as np

from anaphor.arrays import Floats, Ints


@dataclass(frozen=True, slots=True)
class Side:
    """The chains of the key, or those of the response, over all documents."""

    sizes: Ints  # [chain]
    document: Ints  # [chain]
    chain: Ints  # [cell]


@dataclass(frozen=True, slots=True)
class Overlap:
    """A sparse table, with a cell for each pair of chains that share a mention."""

    key: Side
    response: Side
    shared: Ints  # [cell]
    documents: int

    @property
    def mirrored(self) -> "Overlap":
        return Overlap(self.response, self.key, self.shared, self.documents)

    def sum_cells(self, values: Ints | Floats) -> Floats:
        """[cell] -> [document]"""
        return self._sum(self.key.document[self.key.chain], values)

    def sum_key_chains(self, values: Ints | Floats) -> Floats:
        """[key chain] -> [document]"""
        return self._sum(self.key.document, values)

    def _sum(self, document: Ints, values: Ints | Floats) -> Floats:
        return np.bincount(document, values, self.documents).astype(np.float64)


def find_overlap(
    key: Ints, response: Ints, document: Ints, documents: int, *, singletons: bool
) -> Overlap:
    """Each array has an item per mention. A negative label says that the side lacks the mention."""
    key, key_sizes, key_documents = _number_chains(key, document, singletons)
    response, response_sizes, response_documents = _number_chains(response, document, singletons)
    both = (key >= 0) & (response >= 0)
    width = max(len(response_sizes), 1)
    cells, shared = np.unique(key[both] * width + response[both], return_counts=True)
    return Overlap(
        Side(key_sizes, key_documents, cells // width),
        Side(response_sizes, response_documents, cells % width),
        shared,
        documents,
    )


def _number_chains(labels: Ints, document: Ints, singletons: bool) -> tuple[Ints, Ints, Ints]:
    """Give each mention's chain (or -1), each chain's size and each chain's document."""
    present = labels >= 0
    width = int(labels.max(initial=0)) + 1
    codes, chain, sizes = np.unique(
        document[present] * width + labels[present], return_inverse=True, return_counts=True
    )
    kept = sizes > (0 if singletons else 1)
    numbers = np.full(len(labels), -1)
    numbers[present] = np.where(kept, np.cumsum(kept) - 1, -1)[chain]
    return numbers, sizes[kept], codes[kept] // width
