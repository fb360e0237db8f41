"""In a record's line such as "Patient: Ana Ruiz", the label only says what the name is."""

import numpy as np

from anaphor.arrays import Ints
from anaphor.features.lexicon import is_person, usual_gender, wordnet
from anaphor.features.table import NAME, MentionTable

_LONGEST_LABEL = 3  # words


def field_values(table: MentionTable) -> Ints:
    """[mention]: for a label, the name that follows it; or -1."""
    values = np.full(len(table), -1)
    if ":" not in table.lowered:
        return values
    for name in np.flatnonzero(table.kind == NAME)[::-1].tolist():  # the longest is written last
        colon = int(table.starts[name]) - 1
        if colon < 1 or table.lowered[colon] != ":" or not _fills_line(table, name):
            continue
        for label in range(*np.searchsorted(table.starts, (colon - _LONGEST_LABEL, colon))):
            opens = table.starts[label] == 0 or _line_ends_before(table, table.starts[label])
            if opens and table.ends[label] == colon and _can_describe(table, label, name):
                values[label] = name
    return values


def _fills_line(table: MentionTable, name: int) -> bool:
    end = table.ends[name]
    if end == len(table.words) or table.lowered[end] in (",", "(", "."):
        return True
    return _line_ends_before(table, end)


def _line_ends_before(table: MentionTable, word: int) -> bool:
    words = table.words
    return not {"\r", "\n"}.isdisjoint(words.text[words.ends[word - 1] : words.starts[word]])


def _can_describe(table: MentionTable, label: int, name: int) -> bool:
    """A speaker's name cannot, as in "Mark: Paris."."""
    last, types = table.ends[label] - 1, table.analysis.types
    noun = table.lowered[last]
    if table.words.label[last] or usual_gender((noun,)) or wordnet().find(noun) < 0:
        return False
    party = is_person(noun) and types[name] in ("person", "organization")
    return party or bool(types[label] == types[name] != "person")
