"""The name that somebody was born with, as in "Bob Dylan (born Robert Zimmerman)"."""

import numpy as np

from anaphor.analysis import RELATIONS, TAGS, span_heads
from anaphor.arrays import Floats, Ints
from anaphor.features.table import MentionTable
from anaphor.features.titles import BORN
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER, _PARTICIPLE = TAGS.index("NNP"), TAGS.index("VBN")
_REACH = 16  # mentions
_CLAUSE, _COMPLEMENT, _FLAT = map(RELATIONS.index, ("acl", "xcomp", "flat"))


def mend_birth_names(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    """The parser takes "née" for part of a name. Make it read as "born" does."""
    forms = words.forms[window.start : window.end]
    for mark in (at for at, form in enumerate(forms[:-1]) if form in BORN and form != "born"):
        proper = np.append(tags == _PROPER, False)
        proper[mark] = False
        if mark < 2 or forms[mark - 1] not in ("(", ",") or not proper[[mark - 2, mark + 1]].all():
            continue
        end = mark + 1 + proper[mark + 1 :].argmin()
        first = mark - 1 - np.append(proper[mark - 2 :: -1], False).argmin()
        [bearer] = span_heads(heads, np.array([first]), np.array([mark - 1]))
        tags[mark], heads[mark], relations[mark] = _PARTICIPLE, bearer, _CLAUSE
        heads[mark + 1 : end], relations[mark + 1 : end] = mark + 1, _FLAT
        heads[mark + 1], relations[mark + 1] = mark, _COMPLEMENT
        detected[window.span_starts == mark] = 0


def birth_links(table: MentionTable) -> dict[int, int]:
    """Each birth name, with the likeliest mention of its bearer."""
    links = {}
    for born in np.flatnonzero(table.birth_name).tolist():
        before = np.arange(max(born - _REACH, 0), born)
        bearers = before[table.heads[before] == table.analysis.heads[table.starts[born] - 1]]
        if len(bearers):
            links[born] = int(bearers[table.analysis.detected[bearers].argmax()])
    return links
