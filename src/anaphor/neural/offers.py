"""Links that a rule offers where the network has found none."""

import numpy as np

from anaphor.arrays import Bools
from anaphor.features.index import previous_equal
from anaphor.features.table import NAME, MentionTable
from anaphor.neural.forward import forward_pronouns


def offered_links(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Each is an earlier mention and a later one."""
    return [
        pair
        for rule in (forward_pronouns, _acronyms, _introductions)
        for pair in rule(table, unlinked)
    ]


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
