"""Names with marks inside, as "C. S. Lewis" and "H&M". The corpora have few, and trees break."""

import re
from collections.abc import Iterator

from anaphor.analysis import RELATIONS, TAGS, span_heads
from anaphor.arrays import Floats, Ints
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER = TAGS.index("NNP")
_FLAT, _COMPOUND = map(RELATIONS.index, ("flat", "compound"))
_INNER = [RELATIONS.index(name) for name in ("flat", "goeswith", "nmod:desc", "punct", "cc")]
_LISTING = [RELATIONS.index(name) for name in ("cc", "conj")]
# One character stands for each word: I for an initial, N for a longer name, and the marks.
# A middle initial is common enough for the network to know it.
_MARKED = re.compile(r"(?<!N)(?<!I\.)(?:I\.)+N(?:-?N)*|\w&\w")
_FOUND = 0.9


def mend_marked_names(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    """Make each such name one phrase in the tree, and a mention if the detector has missed it."""
    for start, end in _find(words, window, tags):
        head = _join(start, end, heads, relations)
        around = (window.span_starts <= head) & (window.span_ends >= end) & (detected > 0.5)
        found = span_heads(heads, window.span_starts[around], window.span_ends[around])
        inside = (window.span_starts >= start) & (window.span_ends <= end)
        whole = inside & (window.span_ends - window.span_starts == end - start)
        detected[inside & ~whole & (detected < 0.5)] = 0
        if head not in found and relations[head] != _COMPOUND:
            detected[whole] = _FOUND


def _find(words: Words, window: Window, tags: Ints) -> Iterator[tuple[int, int]]:
    def shape(word: int, proper: bool) -> str:
        form = words.forms[word]
        if form == "&":  # "Ana&Bo" and "IBM & HP" are lists
            return form if words.text[words.starts[word] - 1].isupper() else " "
        if proper and form[0].isupper():
            return "I" if len(form) == 1 else "N"
        return form if form in (".", "-") else "x" if form.isalnum() else " "

    shapes = map(shape, range(window.start, window.end), (tags == _PROPER).tolist())
    for name in _MARKED.finditer("".join(shapes)):
        if window.sentence[name.start()] == window.sentence[name.end() - 1]:
            yield name.span()


def _join(start: int, end: int, heads: Ints, relations: Ints) -> int:
    """Leave one word that is governed from outside, and give it."""
    governed = [at for at in range(start, end) if heads[at] == at or not start <= heads[at] < end]
    head = next((at for at in governed if relations[at] not in _INNER), (*governed, start)[0])
    for word in range(start, end):
        if word != head and (word in governed or relations[word] in _LISTING):
            heads[word], relations[word] = head, _FLAT
    return head
