"""A second network's view of which spans are mentions. Two encoders err in different places."""

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.neural.windows import WIDEST_MENTION, Window

_SHARE = 0.4


class Opinion:
    def __init__(self, words: int) -> None:
        # [first word, width - 1]. The networks cut their windows in different places.
        self._detected = np.full((words, WIDEST_MENTION), np.nan, dtype=np.float16)

    def record(self, window: Window, detected: Floats) -> None:
        self._detected[_places(window)] = detected

    def blend(self, window: Window, detected: Floats) -> Floats:
        second = self._detected[_places(window)]
        return np.where(np.isnan(second), detected, detected + _SHARE * (second - detected))


def _places(window: Window) -> tuple[Ints, Ints]:
    return window.start + window.span_starts, window.span_ends - window.span_starts - 1
