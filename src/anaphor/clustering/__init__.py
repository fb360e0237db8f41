"""From each mention's candidate antecedents to chains, for every kind of model."""

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.clustering.apart import keep_apart
from anaphor.clustering.chains import build_chains
from anaphor.clustering.confidence import link_confidence
from anaphor.clustering.people import find_people
from anaphor.clustering.relatives import move_descriptions
from anaphor.clustering.speeches import leave_parties
from anaphor.features.table import MentionTable
from anaphor.links import Candidates, Linking, Links


def link_mentions(
    table: MentionTable, anaphoric: Floats, candidates: Candidates, linking: Linking
) -> Links:
    people = find_people(table, candidates)
    chain, antecedent = build_chains(table, candidates, people, exclusive=linking.exclusive)
    if linking.exclusive and (weighed := keep_apart(table, candidates, people, chain)):
        candidates = weighed
        chain, antecedent = build_chains(table, candidates, people, exclusive=True)
    chain, antecedent = move_descriptions(table, candidates, people, chain, antecedent)
    chain, antecedent = leave_parties(table, chain, antecedent)
    confidence, stand_ins = link_confidence(table, candidates, people, chain, linking)
    kept = _likeliest_extent(table, chain)
    real = kept == np.arange(len(table))
    alone = np.bincount(chain, real, len(table))[chain] == 1
    # A second extent of a phrase is no entity of its own. A list has its first member's head.
    spare = _likeliest_extent(table, table.coordinated.astype(np.int64)) != np.arange(len(table))
    doubtful = spare | (table.analysis.detected < linking.singleton)
    chain = np.where(real & ~(alone & doubtful), chain, -1)
    antecedent = _between_kept(antecedent, kept)
    return Links(chain, antecedent, anaphoric, confidence, stand_ins)


def _likeliest_extent(table: MentionTable, group: Ints) -> Ints:
    """For each mention, the one that stands for it: a group holds a phrase with one pair of edges.

    Mentions that the caller gave are certain, and all stay.
    """
    doubt = 1 - table.analysis.detected
    phrase = group * len(table.words) + table.heads
    order = np.lexsort((doubt, phrase))
    return np.where(doubt > 0, order[np.searchsorted(phrase[order], phrase)], np.arange(len(table)))


def _between_kept(antecedent: Ints, kept: Ints) -> Ints:
    """A phrase's antecedent is that of its first extent, which cannot be another of its own."""
    _, firsts, phrase = np.unique(kept, return_index=True, return_inverse=True)
    inherited = antecedent[firsts[phrase]]
    return np.where((inherited >= 0) & (kept[inherited] < kept), kept[inherited], -1)
