"""Links that a rule offers where the network has found none."""

import numpy as np

from anaphor.arrays import Bools, Ints, one_of
from anaphor.features.index import previous_equal
from anaphor.features.table import NAME, MentionTable
from anaphor.neural.forward import Forward


def offered_links(
    table: MentionTable, forward: list[Forward], heading: Ints, unlinked: Bools
) -> list[tuple[int, int]]:
    """Each is an earlier mention and a later one."""
    pairs = [(pronoun, subject) for pronoun, subject, _ in forward if unlinked[pronoun]]
    pairs += _section_openers(table, heading, unlinked)
    return pairs + _acronyms(table, unlinked) + _introductions(table, unlinked)


def _section_openers(table: MentionTable, heading: Ints, unlinked: Bools) -> list[tuple[int, int]]:
    """Pairs such as the heading "Redis" and the "It" of "It is a cache", not of "It is late"."""
    opens = (heading >= 0) & unlinked & (table.starts == table.opening)
    opens &= table.sentence == table.sentence[heading] + 1
    tags = table.analysis.tags[table.analysis.heads[table.heads]]
    opens &= ~table.in_family("it") | one_of(tags, ("NN", "VBZ", "VBD", "VBN"))
    return [(int(heading[at]), at) for at in np.flatnonzero(opens).tolist()]


def _introductions(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Pairs such as "her" and "Lola" in "her name is Lola"."""
    governor, relations = table.analysis.heads, table.analysis.relations
    pairs = []
    for owner in np.flatnonzero(table.head_relations == "nmod:poss").tolist():
        noun = int(governor[table.heads[owner]])
        if table.lowered[noun] != "name" or relations[noun] != "nsubj":
            continue
        if table.lowered[noun + 1 : noun + 2] in (["is"], ["was"], ["'s"]):
            names = np.arange(*np.searchsorted(table.starts, (noun + 2, noun + 3)))
            fitting = (table.kind[names] == NAME) & (table.heads[names] == governor[noun])
            pairs += [(owner, name) for name in names[fitting & unlinked[names]].tolist()]
    return pairs


def _acronyms(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Pairs such as "the World Health Organization" and "the WHO"."""
    previous, forms = previous_equal(table.acronym), table.words.forms
    pairs = []
    for later in np.flatnonzero(unlinked & (previous >= 0)).tolist():
        earlier, short = int(previous[later]), forms[table.heads[later]]
        alone = len(table.names[later]) == 1 and table.starts[later] >= table.ends[earlier]
        if (
            alone
            and len(short) > 2
            and short.isupper()
            and table.head_relations[later] != "compound"
        ):
            pairs.append((earlier, later))
    return pairs
