"""Each metric in two halves: counting per document, and turning summed counts into a score.

Counts come in fours: the numerator and denominator of recall, then those of precision.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.scoring.assignment import heaviest_matching
from anaphor.scoring.overlap import Overlap

CONLL = ("muc", "b3", "ceafe")


class Score(NamedTuple):
    """Fractions of 1."""

    recall: float
    precision: float
    f1: float


def _both_ways(recall: Callable[[Overlap], tuple[Floats, Floats]], overlap: Overlap) -> Floats:
    return np.stack([*recall(overlap), *recall(overlap.mirrored)], axis=-1)


def _pairs(sizes: Ints | Floats) -> Floats:
    return sizes * (sizes - 1) / 2


def _muc(overlap: Overlap) -> tuple[Floats, Floats]:
    return overlap.sum_cells(overlap.shared - 1), overlap.sum_key_chains(overlap.key.sizes - 1)


def _b3(overlap: Overlap) -> tuple[Floats, Floats]:
    key = overlap.key
    found = overlap.shared**2 / key.sizes[key.chain]
    return overlap.sum_cells(found), overlap.sum_key_chains(key.sizes)


def _lea(overlap: Overlap) -> tuple[Floats, Floats]:
    key, response = overlap.key, overlap.response
    sizes = key.sizes[key.chain]
    # A singleton has one link, to itself, which only another singleton reproduces.
    resolved = np.where(
        sizes == 1,
        response.sizes[response.chain] == 1,
        _ratio(_pairs(overlap.shared), _pairs(sizes)),
    )
    return overlap.sum_cells(sizes * resolved), overlap.sum_key_chains(key.sizes)


def _ceaf(overlap: Overlap, similarity: Floats, worth: Callable[[Ints], Ints]) -> Floats:
    chosen = heaviest_matching(overlap.key.chain, overlap.response.chain, similarity)
    kept = np.zeros(len(similarity))
    kept[chosen] = similarity[chosen]
    total = overlap.sum_cells(kept)
    return _both_ways(lambda side: (total, side.sum_key_chains(worth(side.key.sizes))), overlap)


def _ceafm(overlap: Overlap) -> Floats:
    return _ceaf(overlap, overlap.shared.astype(np.float64), lambda sizes: sizes)


def _ceafe(overlap: Overlap) -> Floats:
    key, response = overlap.key, overlap.response
    dice = 2 * overlap.shared / (key.sizes[key.chain] + response.sizes[response.chain])
    return _ceaf(overlap, dice, np.ones_like)


def _links(overlap: Overlap) -> tuple[Floats, Floats]:
    found = overlap.sum_cells(_pairs(overlap.shared))
    return found, overlap.sum_key_chains(_pairs(overlap.key.sizes))


def _non_links(overlap: Overlap) -> tuple[Floats, Floats]:
    def linked_among_shared(side: Overlap) -> Floats:
        sizes = np.bincount(side.key.chain, side.shared, len(side.key.sizes))
        return side.sum_key_chains(_pairs(sizes))

    linked_in_both, linked = _links(overlap)
    linked_in_either = (
        linked_among_shared(overlap) + linked_among_shared(overlap.mirrored) - linked_in_both
    )
    found = _pairs(overlap.sum_cells(overlap.shared)) - linked_in_either
    return found, _pairs(overlap.sum_key_chains(overlap.key.sizes)) - linked


def _blanc(overlap: Overlap) -> Floats:
    return np.hstack([_both_ways(_links, overlap), _both_ways(_non_links, overlap)])


COUNTERS: dict[str, Callable[[Overlap], Floats]] = {
    "muc": lambda overlap: _both_ways(_muc, overlap),
    "b3": lambda overlap: _both_ways(_b3, overlap),
    "ceafm": _ceafm,
    "ceafe": _ceafe,
    "blanc": _blanc,
    "lea": lambda overlap: _both_ways(_lea, overlap),
}
METRICS = tuple(COUNTERS)


def parts_of(metric: str) -> tuple[str, ...]:
    """Name the metrics whose counts a metric needs."""
    return CONLL if metric == "conll" else (metric,)


def measure(metric: str, totals: Mapping[str, Floats]) -> Floats:
    """Turn counts [..., 4 or 8] into recall, precision and F1 [..., 3]."""
    if metric == "conll":
        return np.mean([measure(part, totals) for part in CONLL], axis=0)
    counts = totals[metric]
    if metric != "blanc":
        return from_counts(counts)
    # BLANC averages over the kinds of pair, linked and unlinked, that the key has.
    kinds = counts.reshape(*counts.shape[:-1], 2, 4)
    in_key = (kinds[..., 1:2] > 0).astype(np.float64)
    return _ratio((from_counts(kinds) * in_key).sum(axis=-2), in_key.sum(axis=-2))


def from_counts(counts: Floats) -> Floats:
    """[..., 4] -> recall, precision and F1"""
    recall = _ratio(counts[..., 0], counts[..., 1])
    precision = _ratio(counts[..., 2], counts[..., 3])
    return np.stack([recall, precision, _ratio(2 * recall * precision, recall + precision)], -1)


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    return np.divide(numerator, denominator, out=np.zeros(numerator.shape), where=denominator > 0)
