"""How likely each mention is to belong to the entity that its chain is named for."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from anaphor.arrays import Floats, Ints, first_true, one_of, sigmoid
from anaphor.clustering.nearby import nearby_nouns
from anaphor.clustering.people import People
from anaphor.errors import ModelError
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import KINDS, NAME, NOMINAL, PRONOUN, MentionTable
from anaphor.links import Candidates, Linking, StandIn

THIRD_PERSON, OF_A_NAME = len(KINDS), len(KINDS) + 1
_SUREST = 0.999
# An entity's name tells the reader most, so another phrase must be this much surer to stand in.
_WORTH_A_NAME = 0.2


def link_confidence(
    table: MentionTable, candidates: Candidates, people: People, chain: Ints, linking: Linking
) -> tuple[Floats, dict[int, list[StandIn]]]:
    """Each mention's confidence, and the stand-ins of the pronouns that have some."""
    antecedents = _within_chain(table, chain, candidates.antecedents)
    inside = (chain[antecedents] == chain[:, None]) * candidates.probabilities
    own = inside.sum(axis=1) if linking.exclusive else inside.max(axis=1, initial=0)
    shares = inside / np.maximum(inside.sum(axis=1, keepdims=True), 1e-9)
    third = table.in_family(*THIRD_PERSON_FAMILIES)
    nouns, together = nearby_nouns(table, chain, third, antecedents, shares * own[:, None])

    own[chain == np.arange(len(table))] = 1
    anchor = _anchors(table, chain)
    is_anchor = anchor == np.arange(len(table))
    # A pronoun that comes before its name is as sure as the name's link back to it.
    early = np.flatnonzero(np.arange(len(table)) < anchor)
    own[early] *= own[anchor[early]]
    settled = (people.person >= 0) | (table.string == table.string[anchor])
    settled &= (table.kind != PRONOUN) | is_anchor
    # So is "the mayor" of "the mayor, Ana Ruiz", however the scorer rates that link.
    phrase = (chain * len(table.words) + table.phrase_head) * 2 + table.coordinated
    settled |= np.isin(phrase, phrase[settled & (table.kind == NAME)]) & (table.kind != PRONOUN)
    labelled = np.isin(chain, chain[table.words.label[table.heads]])
    settled |= labelled & table.in_family("i") & (table.speech < 0)
    own[settled] = 1
    path = _along_paths(own, antecedents, shares * ~settled[:, None])
    path[third] = np.maximum(path[third], (together * settled[nouns]).max(axis=1))

    rows, places = np.nonzero(together > path[third, None] + _WORTH_A_NAME)
    sure = together[rows, places]
    found = zip(
        np.flatnonzero(third)[rows].tolist(),
        nouns[rows, places].tolist(),
        _calibrated(sure, np.full(len(sure), THIRD_PERSON), linking.calibration).tolist(),
        strict=True,
    )
    stand_ins = defaultdict(list)
    for pronoun, noun, confidence in sorted(found, key=lambda one: -one[2]):
        stand_ins[pronoun].append(StandIn(noun, confidence))
    return _calibrated(path, classes(table, chain), linking.calibration), dict(stand_ins)


def classes(table: MentionTable, chain: Ints) -> Ints:
    """What calibration tells apart: `THIRD_PERSON`, a description `OF_A_NAME`, or else the kind."""
    third = table.in_family(*THIRD_PERSON_FAMILIES)
    of_a_name = (table.kind == NOMINAL) & (table.kind[_anchors(table, chain)] == NAME)
    return first_true((third, THIRD_PERSON), (of_a_name, OF_A_NAME), otherwise=table.kind)


def evidence(probabilities: Floats, classes: Ints) -> Floats:
    """[mention, term]: what calibration weighs. The order is part of the model format.

    Each class that gets rewritten has terms of its own. A description that repeats its entity's
    words is certain by rule, which says nothing about how sure the scorer's links are. A link to
    a name, as of "the firm" or "the WHO", holds more often than one between descriptions.
    """
    terms = [_log_odds(probabilities), np.ones(len(probabilities))]
    described, to_name = (
        one_of(classes, (kind, OF_A_NAME)) & (probabilities < _SUREST) for kind in (NOMINAL, NAME)
    )
    own = (term * among for among in (classes == THIRD_PERSON, described) for term in terms)
    return np.stack([*terms, *own, classes == NAME, *(term * to_name for term in terms)], axis=1)


def _calibrated(probabilities: Floats, classes: Ints, weights: Sequence[float]) -> Floats:
    """Terms beyond the weights count for nothing."""
    if not len(probabilities):
        return probabilities
    terms = evidence(probabilities, classes)
    if len(weights) > terms.shape[1]:
        raise ModelError("the model's calibration has more terms than this release knows")
    return sigmoid(terms[:, : len(weights)] @ np.array(weights))


def _within_chain(table: MentionTable, chain: Ints, antecedents: Ints) -> Ints:
    """Put in each antecedent's place the chain's own mention of that phrase, if it has one.

    In "our landlord, Mr. Okafor", the whole and its two parts share a pronoun's probability.
    """
    phrase = 2 * table.phrase_head
    phrase += table.coordinated  # a list has the head of its first member
    offset = chain * 2 * len(table.words)
    held, firsts = np.unique(offset + phrase, return_index=True)
    wanted = offset[:, None] + phrase[antecedents]
    places = np.searchsorted(held, wanted)
    moved = (held.take(places, mode="clip") == wanted) & (chain[antecedents] != chain[:, None])
    return np.where(moved, firsts.take(places, mode="clip"), antecedents)


def _anchors(table: MentionTable, chain: Ints) -> Ints:
    """For each mention, its chain's first name, or else its first noun phrase."""
    rank = first_true((table.kind == NAME, 0), (table.kind != PRONOUN, 1), otherwise=2)
    order = np.lexsort((rank, chain))
    return order[np.searchsorted(chain[order], chain)]


def _along_paths(own: Floats, antecedents: Ints, shares: Floats) -> Floats:
    """A mention is no surer than its own link times the mentions that it leans on."""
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
