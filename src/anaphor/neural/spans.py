"""From scores for every span to the mentions of a window."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.neural.windows import Window


def choose_spans(window: Window, probabilities: Floats, threshold: float | Floats) -> Ints:
    """The places of the likely spans, in order. Of two spans that cross, the likelier stays."""
    likely = np.flatnonzero(probabilities >= threshold)
    starts, ends = window.span_starts[likely], window.span_ends[likely]
    crosses = (starts[:, None] < starts) & (starts < ends[:, None]) & (ends[:, None] < ends)
    crosses |= crosses.T
    kept = crosses.sum(axis=1) == 0
    contested = np.flatnonzero(~kept)
    for place in contested[np.argsort(-probabilities[likely[contested]], kind="stable")]:
        kept[place] = not (crosses[place] & kept).any()
    return likely[kept]


def joins_mentions(window: Window, probabilities: Floats, conjunction: Bools) -> Bools:
    """Mark the spans that start as one likely span does, end as another, and hold an "and"."""
    starts, ends = window.span_starts, window.span_ends
    opens, closes = np.zeros((2, len(conjunction) + 1), dtype=bool)
    opens[starts[probabilities > 0.5]] = closes[ends[probabilities > 0.5]] = True
    before = np.append(0, conjunction.cumsum())
    return opens[starts] & closes[ends] & (before[ends] > before[starts])
