"""Names with marks inside, as "Ms. Shah", "C. S. Lewis" and "H&M", at which trees often break."""

import re
from collections.abc import Iterator

from anaphor.analysis import RELATIONS, TAGS, span_heads
from anaphor.arrays import Floats, Ints
from anaphor.features.titles import ABBREVIATED_TITLES
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER = TAGS.index("NNP")
_FLAT, _GOES_WITH, _COMPOUND, _CONJUNCT = map(
    RELATIONS.index, ("flat", "goeswith", "compound", "conj")
)
_INNER = [RELATIONS.index(name) for name in ("flat", "goeswith", "nmod:desc", "punct", "cc")]
# One character stands for each word: I for an initial or a clipped title, N for a name.
# A middle initial is common enough for the network to know it.
_MARKED = re.compile(r"(?<!N)(?<!I\.)(?:I\.)+N(?:-?N)*|\w&\w")
_FOUND = 0.9


def mend_marked_names(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    """Make each such name one phrase in the tree, and a mention if the detector has missed it."""
    for start, end in _find(words, window, tags):
        marks = [at for at in range(start, end) if not words.forms[window.start + at].isalnum()]
        head = _join(start, end, marks, heads, relations)
        around = (window.span_starts <= head) & (window.span_ends >= end) & (detected > 0.5)
        found = span_heads(heads, window.span_starts[around], window.span_ends[around])
        inside = (window.span_starts >= start) & (window.span_ends <= end)
        whole = inside & (window.span_ends - window.span_starts == end - start)
        detected[inside & ~whole & (detected < 0.5)] = 0
        if head not in found and relations[head] != _COMPOUND:
            detected[whole] = detected[whole].clip(_FOUND)


def _find(words: Words, window: Window, tags: Ints) -> Iterator[tuple[int, int]]:
    def shape(word: int, proper: bool) -> str:
        form = words.forms[word]
        if form == "&":  # "Ana&Bo" and "IBM & HP" are lists
            return form if words.text[words.starts[word] - 1].isupper() else " "
        if proper and form[0].isupper():
            return "I" if len(form) == 1 or form.lower() in ABBREVIATED_TITLES else "N"
        return form if form in (".", "-") else "x" if form.isalnum() else " "

    shapes = map(shape, range(window.start, window.end), (tags == _PROPER).tolist())
    for name in _MARKED.finditer("".join(shapes)):
        if window.sentence[name.start()] == window.sentence[name.end() - 1]:
            yield name.span()


def _join(start: int, end: int, marks: list[int], heads: Ints, relations: Ints) -> int:
    """Leave one word that is governed from outside, and give it."""
    for mark in marks:
        heads[mark], relations[mark] = mark - 1, _GOES_WITH
    governed = [at for at in range(start, end) if heads[at] == at or not start <= heads[at] < end]
    head = next((at for at in governed if relations[at] not in _INNER), (end - 1, *governed)[-1])
    for word in range(start, end):
        if word != head and (word in governed or relations[word] == _CONJUNCT):
            heads[word], relations[word] = head, _FLAT
    return head
