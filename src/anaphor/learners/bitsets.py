"""Sets of rows as arrays of 64-bit words."""

import numpy as np
from numpy.typing import NDArray

from anaphor.arrays import Bools, Ints

Bits = NDArray[np.uint64]
WORD = 64


def pack(members: Bools) -> Bits:
    packed = np.zeros(-(-len(members) // WORD) * 8, dtype=np.uint8)
    packed[: -(-len(members) // 8)] = np.packbits(members)
    return packed.view(np.uint64)


def rows_of(bits: Bits) -> Ints:
    return np.flatnonzero(np.unpackbits(bits.view(np.uint8)).view(bool))


def size_of(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum())
