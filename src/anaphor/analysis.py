"""What the encoder's heads say about a text: its tags, its trees and its mentions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anaphor.arrays import Bools, Floats, Ints, one_of, range_members
from anaphor.features.titles import ABBREVIATED_TITLES, TITLES

# Part of the model format: a head's outputs are in this order.
TAGS = (
    "NN NNS NNP NNPS PRP PRP$ DT PDT CD JJ JJR JJS RB RBR RBS RP IN TO CC POS EX MD "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB UH FW LS SYM $ HYPH , . : `` '' -LRB- -RRB- X"
).split()
RELATIONS = (
    "root nsubj nsubj:pass nsubj:outer csubj obj iobj obl obl:agent obl:unmarked expl vocative "
    "dislocated ccomp xcomp advcl advcl:relcl acl acl:relcl appos nmod nmod:poss nmod:desc "
    "nmod:unmarked amod nummod advmod det det:predet compound compound:prt flat fixed case mark "
    "aux aux:pass cop cc cc:preconj conj parataxis discourse list orphan reparandum goeswith "
    "punct dep"
).split()
TYPES = "person place organization object event time substance animal plant abstract".split()

SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer")


@dataclass(frozen=True, slots=True)
class Analysis:
    """Mentions are in order of their first word, the longer first."""

    tags: NDArray[np.str_]  # [word], from TAGS
    heads: Ints  # [word]; a root is its own head. Chosen word by word, so cycles can occur.
    relations: NDArray[np.str_]  # [word], from RELATIONS
    starts: Ints  # [mention], half-open ranges of words
    ends: Ints
    types: NDArray[np.str_]  # [mention], from TYPES
    detected: Floats  # [mention], the probability that the span is a mention
    vectors: Floats  # [mention, width], read by the neural scorer alone

    def first_dependents(self, marked: Bools) -> Ints:
        """[word]: the first of its dependents that is marked, or -1."""
        dependents = np.flatnonzero(marked)[::-1]
        first = np.full(len(marked), -1)
        first[self.heads[dependents]] = dependents
        return first


def name_tags(numbers: Ints, forms: Sequence[str]) -> NDArray[np.str_]:
    """The tags with these numbers. A title before a name is part of it: GUM has too few to tell."""
    tags = np.array(TAGS)[numbers]
    for word in np.flatnonzero(one_of(tags, ("NNP", "NNPS"))).tolist():
        title = word - 1 - (word > 1 and forms[word - 1] == ".")
        known = TITLES if title == word - 1 else ABBREVIATED_TITLES
        if title >= 0 and forms[title][0].isupper() and forms[title].lower() in known:
            tags[title:word] = "NNP"
    return tags


def span_heads(heads: Ints, starts: Ints, ends: Ints) -> Ints:
    """Find each span's head: the word, governed from outside, that governs most of the span."""
    if len(starts) == 0:
        return starts
    widths = ends - starts
    firsts = np.cumsum(widths) - widths
    span, word = range_members(starts, widths)
    slot = np.arange(len(span))
    inside = (heads[word] >= starts[span]) & (heads[word] < ends[span])
    top = np.where(inside, slot + heads[word] - word, slot)
    for _ in range(int(widths.max()).bit_length()):
        top = top[top]
    governed = np.bincount(top, minlength=len(span))
    return word[np.lexsort((-slot, -governed, span))[firsts]]
