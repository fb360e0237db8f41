"""What the learners read: named columns of values, and for training a label per row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anaphor.arrays import Bools, Floats, Ints

Column = NDArray[Any]
CLASS_SIGNS = "-+"


@dataclass(frozen=True, slots=True)
class Feature:
    """A categorical feature's column holds places in `values`; a numeric one has no `values`."""

    name: str
    values: tuple[str, ...] = ()
    bins: tuple[float, ...] = ()  # for MaxEnt: the upper bound of each range but the last

    @property
    def numeric(self) -> bool:
        return not self.values

    def show(self, value: float) -> str:
        return f"{value:g}" if self.numeric else self.values[int(value)]


class Columns:
    """Rows of feature values. A column is fetched when it is first asked for."""

    def __init__(self, size: int, fetch: Callable[[str], Column]) -> None:
        self._size = size
        self._fetch = fetch
        self._fetched: dict[str, Column] = {}

    @classmethod
    def of(cls, columns: Mapping[str, Column]) -> "Columns":
        return cls(len(next(iter(columns.values()))), columns.__getitem__)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, name: str) -> Column:
        if name not in self._fetched:
            column = self._fetch(name)
            self._fetched[name] = column.view(np.uint8) if column.dtype == bool else column
        return self._fetched[name]

    def with_column(self, name: str, column: Column) -> "Columns":
        return Columns(len(self), lambda asked: column if asked == name else self[asked])

    def take(self, rows: Ints) -> "Columns":
        return Columns(len(rows), lambda name: self[name][rows])


@dataclass(frozen=True)
class Instances:
    features: Sequence[Feature]
    columns: Columns
    labels: Bools

    def __post_init__(self) -> None:
        if len(self.columns) != len(self.labels):
            raise ValueError(f"{len(self.columns)} rows have {len(self.labels)} labels")

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def levels(self) -> list[Column]:
        """The values that each feature can take, in rising order."""
        return [
            np.unique(self.columns[feature.name])
            if feature.numeric
            else np.arange(len(feature.values))
            for feature in self.features
        ]

    @cached_property
    def distinct(self) -> tuple[Ints, Ints]:
        """The different rows in sorted order, as places in `levels`: [feature, row]; and how
        many instances of each class have each: [row, class]."""
        sizes = [len(levels) for levels in self.levels]
        codes = np.empty((len(sizes), len(self)), np.min_scalar_type(max(sizes)))
        for place, (feature, levels) in enumerate(zip(self.features, self.levels, strict=True)):
            column = self.columns[feature.name]
            codes[place] = np.searchsorted(levels, column) if feature.numeric else column
        first, group = group_rows(codes, sizes)
        counts = np.bincount(2 * group + self.labels, minlength=2 * len(first))
        return codes.take(first, axis=1), counts.reshape(-1, 2)

    def information_gains(self) -> dict[str, float]:
        """How many bits each feature tells about the class, the most telling first."""
        codes, counts = self.distinct
        gains = {}
        for feature, column in zip(self.features, codes, strict=True):
            left = class_bits(*(np.bincount(column, weights) for weights in counts.T)).sum()
            gains[feature.name] = max(0.0, float(class_bits(*counts.sum(0)) - left) / len(self))
        return dict(sorted(gains.items(), key=lambda item: -item[1]))


def group_rows(codes: Ints, sizes: Sequence[int]) -> tuple[Ints, Ints]:
    """Number the different rows of [feature, row] in sorted order. Return an example of each,
    and each row's number."""
    keys = np.zeros(codes.shape[1], dtype=np.int64)
    limit = 1
    for column, size in zip(codes, sizes, strict=True):
        if limit * size >= 2**63:
            keys = np.unique(keys, return_inverse=True)[1]
            limit = len(keys)
        keys *= size
        keys += column
        limit *= size
    different, group = np.unique(keys, return_inverse=True)
    example = np.empty(len(different), dtype=np.int64)
    example[group] = np.arange(len(group))
    return example, group


def class_bits(negatives: Any, positives: Any) -> Floats:
    """The entropy of a set's classes, times its size."""
    return n_log_n(negatives + positives) - n_log_n(negatives) - n_log_n(positives)


def n_log_n(counts: Any) -> Floats:
    return counts * np.log(np.where(counts > 0, counts, 1.0)) / np.log(2)


def laplace(negatives: float, positives: float) -> float:
    """The smoothed share of positives."""
    return (positives + 1) / (negatives + positives + 2)


def read_counts(saved: Sequence[int]) -> tuple[int, int]:
    negatives, positives = map(int, saved)
    if min(negatives, positives) < 0:
        raise ValueError(f"{saved} are not counts")
    return negatives, positives
