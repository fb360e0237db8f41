"""Two antecedents between which a sentence does not choose, though the network does."""

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.features.lexicon import SAYING
from anaphor.features.table import MentionTable

_EITHER = frozenset(("either", "neither"))
_SIGNS = _EITHER | SAYING


def level_rivals(table: MentionTable, gender: Ints, antecedents: Ints, scores: Floats) -> Floats:
    """[mention, place]: what to add to give both the same odds, which leaves the pronoun unsure."""
    hints = np.zeros_like(scores)
    rows = np.flatnonzero(table.in_family("he", "she", "it"))
    if not len(rows) or _SIGNS.isdisjoint(table.lowered):
        return hints
    candidates, odds = antecedents[rows], scores[rows]
    best = odds.argmax(axis=1, keepdims=True)
    chosen = np.take_along_axis(candidates, best, 1)
    lists = _alternatives(table)
    rivals = (lists[chosen] >= 0) & (lists[candidates] == lists[chosen])
    rivals |= table.heads[candidates] == _owned_speaker(table, rows[:, None], chosen)
    rivals &= (table.heads[candidates] != table.heads[chosen]) & (candidates >= 0)
    rivals &= (gender[candidates] == 0) | (gender[candidates] == gender[rows, None])
    rivals &= table.analysis.types[candidates] == table.analysis.types[chosen]
    rivals &= table.number[candidates] == table.number[chosen]
    for row in np.flatnonzero(rivals.any(axis=1)).tolist():
        pair = [best[row, 0], np.where(rivals[row], odds[row], -np.inf).argmax()]
        hints[rows[row], pair] = np.logaddexp(*odds[row, pair]) - np.log(2) - odds[row, pair]
    return hints


def _alternatives(table: MentionTable) -> Ints:
    """[mention]: for "Tom" and "Bill" in "either Tom or Bill", the list's head; otherwise -1."""
    lists = np.where(table.head_relations == "conj", table.analysis.heads[table.heads], table.heads)
    opened = [table.lowered[at - 1] in _EITHER for at in table.starts.tolist()]
    return np.where(np.isin(lists, table.heads[opened]) & ~table.coordinated, lists, -1)


def _owned_speaker(table: MentionTable, pronouns: Ints, owners: Ints) -> Ints:
    """The word "sister" for "she" and "Jane" in "Jane's sister said she was ill"; otherwise -1."""
    governor, relations = table.analysis.heads, table.analysis.relations
    owned, clause = governor[table.heads[owners]], governor[table.heads[pronouns]]
    verb = governor[owned]
    reports = (table.head_relations[owners] == "nmod:poss") & (relations[owned] == "nsubj")
    reports &= (relations[clause] == "ccomp") & (governor[clause] == verb)
    reports &= np.char.startswith(table.head_relations[pronouns], "nsubj")
    saying = np.array([table.lowered[at] in SAYING for at in verb.ravel().tolist()], dtype=bool)
    return np.where(reports & saying[:, None], owned, -1)
