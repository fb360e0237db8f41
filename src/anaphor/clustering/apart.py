"""Weigh a mention's candidates again, once the phrases that it must differ from have chains.

The scorer sees pairs. It knows that "him" in "he saw him" is not "he", but not that "he" is Tom.
"""

import numpy as np

from anaphor.arrays import Floats, Ints, range_members
from anaphor.clustering.people import People
from anaphor.features.index import previous_equal
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import NAME, PRONOUN, MentionTable
from anaphor.links import Candidates

_TREE_ERRS = 0.03  # how often two phrases that the tree keeps apart corefer after all
_TINY = 1e-6


def keep_apart(
    table: MentionTable, candidates: Candidates, people: People, chain: Ints
) -> Candidates | None:
    """Give None if no mention has to differ from another."""
    mentions, others = _pairs(table)
    if not len(mentions):
        return None
    taken = _taken(table, candidates, people, chain, mentions, others)
    weighed = candidates.probabilities.copy()
    np.multiply.at(weighed, mentions, 1 - (1 - _TREE_ERRS) * taken)
    unlinked = np.maximum(1 - candidates.probabilities.sum(axis=1, keepdims=True), _TINY)
    total = weighed.sum(axis=1, keepdims=True) + unlinked
    order = np.argsort(-weighed, axis=1, kind="stable")
    return Candidates(
        np.take_along_axis(candidates.antecedents, order, 1),
        np.take_along_axis(weighed / total, order, 1),
        candidates.bar / total[:, 0],
    )


def _pairs(table: MentionTable) -> tuple[Ints, Ints]:
    """Each mention that must differ from a phrase, and that phrase's likeliest mention."""
    words = np.flatnonzero(table.apart_from >= 0)
    own, other = (
        np.append(words, table.apart_from[words]),
        np.append(table.apart_from[words], words),
    )
    order = np.lexsort((-table.analysis.detected, table.coordinated, table.heads))
    counts = np.bincount(table.heads, minlength=len(table.words))
    firsts = np.cumsum(counts) - counts
    pair, place = range_members(firsts[own], counts[own] * (counts[other] > 0))
    mentions, others = order[place], order[firsts[other[pair]]]
    # Descriptions are often predicates, and "I" and "you" have a check of their own.
    third, named = table.in_family(*THIRD_PERSON_FAMILIES), table.kind == NAME
    kept = third[mentions] | (third[others] & (table.family[mentions] == 0))
    kept |= named[mentions] & named[others]
    return mentions[kept], others[kept]


def _taken(
    table: MentionTable,
    candidates: Candidates,
    people: People,
    chain: Ints,
    mentions: Ints,
    others: Ints,
) -> Floats:
    """[pair, place]: the probability that the other is in the chain of the mention's candidate."""
    own, theirs = candidates.antecedents[mentions], candidates.antecedents[others]
    # The other's link to this mention says nothing about where it belongs.
    free = candidates.probabilities[others] * (table.heads[theirs] != table.heads[mentions, None])
    taken: Floats = np.einsum("pij,pj->pi", chain[own][:, :, None] == chain[theirs][:, None], free)
    returning = previous_equal(people.person + 1) >= 0
    placed = (table.kind != PRONOUN) | (chain == np.arange(len(table)))
    settled = returning[others] | (placed[others] & (others < mentions))
    taken[settled] = chain[own[settled]] == chain[others[settled], None]
    taken[table.heads[own] == table.heads[others, None]] = 1
    return taken
