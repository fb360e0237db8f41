"""How likely each mention is to belong to the entity that its chain is named for."""

from collections.abc import Sequence

import numpy as np

from anaphor.arrays import Floats, Ints, sigmoid
from anaphor.clustering.people import People
from anaphor.errors import ModelError
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import NAME, PRONOUN, MentionTable
from anaphor.links import Candidates

_SUREST = 0.999


def link_evidence(
    table: MentionTable,
    candidates: Candidates,
    people: People,
    chain: Ints,
    *,
    exclusive: bool,
) -> Floats:
    """[mention, term]: what calibration weighs. The order is part of the model format."""
    antecedents = _within_chain(table, chain, candidates.antecedents)
    inside = (chain[antecedents] == chain[:, None]) * candidates.probabilities
    own = inside.sum(axis=1) if exclusive else inside.max(axis=1, initial=0)
    own[chain == np.arange(len(table))] = 1
    anchor = _anchors(table, chain)
    is_anchor = anchor == np.arange(len(table))
    # A pronoun that comes before its name is as sure as the name's link back to it.
    early = np.flatnonzero(np.arange(len(table)) < anchor)
    own[early] *= own[anchor[early]]
    settled = (people.person >= 0) | (table.string == table.string[anchor])
    settled &= (table.kind != PRONOUN) | is_anchor
    own[settled] = 1
    path = _along_paths(own, antecedents, inside * ~settled[:, None])
    # Third-person pronouns are what gets rewritten, so they have terms of their own.
    third = table.in_family(*THIRD_PERSON_FAMILIES)
    terms = [_log_odds(path), np.ones(len(table))]
    return np.stack([*terms, *(term * third for term in terms)], axis=1)


def calibrated(evidence: Floats, weights: Sequence[float]) -> Floats:
    """Terms beyond the weights count for nothing."""
    if len(weights) > evidence.shape[1]:
        raise ModelError("the model's calibration has more terms than this release knows")
    return sigmoid(evidence[:, : len(weights)] @ np.array(weights))


def _within_chain(table: MentionTable, chain: Ints, antecedents: Ints) -> Ints:
    """Put in each antecedent's place the chain's own mention of that phrase, if it has one.

    In "our landlord, Mr. Okafor", the whole and its two parts share a pronoun's probability.
    """
    apposed = table.head_relations == "appos"
    phrase = 2 * np.where(apposed, table.analysis.heads[table.heads], table.heads)
    phrase += table.coordinated  # a list has the head of its first member
    offset = chain * 2 * len(table.words)
    held, firsts = np.unique(offset + phrase, return_index=True)
    wanted = offset[:, None] + phrase[antecedents]
    places = np.searchsorted(held, wanted)
    moved = (held.take(places, mode="clip") == wanted) & (chain[antecedents] != chain[:, None])
    return np.where(moved, firsts.take(places, mode="clip"), antecedents)


def _anchors(table: MentionTable, chain: Ints) -> Ints:
    """For each mention, its chain's first name, or else its first noun phrase."""
    rank = np.select([table.kind == NAME, table.kind != PRONOUN], [0, 1], 2)
    order = np.lexsort((rank, chain))
    return order[np.searchsorted(chain[order], chain)]


def _along_paths(own: Floats, antecedents: Ints, weights: Floats) -> Floats:
    """A mention is no surer than its own link times the mentions that it leans on."""
    shares = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    used = shares > 0.01
    sure = own.tolist()
    doubt = [0.0] * len(sure)
    for mention, antecedent, share in zip(
        np.nonzero(used)[0].tolist(), antecedents[used].tolist(), shares[used].tolist(), strict=True
    ):
        doubt[mention] += share * (1 - sure[antecedent] * (1 - doubt[antecedent]))
    return own * (1 - np.array(doubt))


def _log_odds(probabilities: Floats) -> Floats:
    bounded = np.clip(probabilities, 1 - _SUREST, _SUREST)
    return np.log(bounded / (1 - bounded))
