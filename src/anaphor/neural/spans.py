"""From scores for every span to the mentions of a window."""

import numpy as np

from anaphor.analysis import RELATIONS, TAGS, span_heads
from anaphor.arrays import Bools, Floats, Ints, one_of
from anaphor.neural.windows import Window
from anaphor.words import opens_run

CONJUNCTION, _CONJUNCT, _SUBJECT = map(RELATIONS.index, ("cc", "conj", "nsubj"))
_PROPER = [TAGS.index("NNP"), TAGS.index("NNPS")]
_LOST, _FOUND = 0.2, 0.7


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


def pieces_of_names(starts: Ints, ends: Ints, probabilities: Floats, tags: Ints) -> Bools:
    """Mark the unlikely spans inside a likely name, as "Victoria" is in "Lake Victoria"."""
    proper = np.append(0, one_of(tags, _PROPER).cumsum())
    likely = probabilities > 0.5
    names = likely & (proper[ends] - proper[starts] == ends - starts)
    inside = (starts[:, None] >= starts[names]) & (ends[:, None] <= ends[names])
    return inside.any(axis=1) & ~likely


def detect_lost_names(window: Window, tags: Ints, probabilities: Floats) -> None:
    """After a line of names, the detector can miss one that opens the next sentence."""
    proper = np.append(one_of(tags, _PROPER), False)
    for start in np.flatnonzero(proper[:-1] & opens_run(window.sentence)).tolist():
        end = start + int(proper[start:].argmin())
        around = (window.span_starts < end) & (window.span_ends > start)
        if probabilities[around].max(initial=0) < _LOST:
            probabilities[(window.span_starts == start) & (window.span_ends == end)] = _FOUND


def joins_mentions(window: Window, probabilities: Floats, relations: Ints) -> Bools:
    """Mark the spans that start as one likely span does, end as another, and hold an "and".

    A clause can do so too, as "the winners were Ana and Tom" does.
    """
    starts, ends = window.span_starts, window.span_ends
    opens, closes = np.zeros((2, len(relations) + 1), dtype=bool)
    opens[starts[probabilities > 0.5]] = closes[ends[probabilities > 0.5]] = True

    def holds(relation: int) -> Bools:
        before = np.append(0, (relations == relation).cumsum())
        return before[ends] > before[starts]

    return opens[starts] & closes[ends] & holds(CONJUNCTION) & ~holds(_SUBJECT)


def mend_lists(heads: Ints, relations: Ints, starts: Ints, ends: Ints) -> None:
    """Where "A", "B" and "A and B" are all mentions, make the tree say so, if it has no list there.

    Otherwise the whole would be taken for A alone.
    """
    spans = set(zip(starts.tolist(), ends.tolist(), strict=True))
    for word in np.flatnonzero(relations == CONJUNCTION).tolist():
        for end in ends[starts == word + 1].tolist():
            opening = [start for start in starts[ends == word].tolist() if (start, end) in spans]
            if opening and _CONJUNCT not in relations[word:end]:
                first, second = span_heads(
                    heads, np.array([opening[-1], word + 1]), np.array([word, end])
                )
                if word < heads[first] < end:
                    heads[first], relations[first] = heads[second], relations[second]
                heads[second], relations[second], heads[word] = first, _CONJUNCT, second
