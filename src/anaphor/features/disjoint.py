"""Words that the grammar keeps apart, as it does "Tom" and "him" in "Tom saw him"."""

from collections.abc import Collection, Sequence

import numpy as np

from anaphor.analysis import Analysis
from anaphor.arrays import Bools, Ints, first_true, one_of
from anaphor.features.belongings import other_owners
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.titles import KIN

_SHARED_SUBJECT_DEPTH = 3
# Not "behind" or "around": "Tom shut the door behind him" has one person in it.
_DIRECTED = frozenset("to for at on of from by against into after with towards toward".split())
_OWN_DEEDS = frozenset("without before after by while despite".split())
_PROMISING = frozenset("promise promises promised promising".split())  # one's own deed
_ALONG = frozenset(("with", "on"))  # "Tom took the dog with him"
_CARRYING = frozenset(
    "take takes took taken taking bring brings brought bringing carry carries carried carrying "
    "have has had having keep keeps kept".split()
)
_BOUND = frozenset(("each", "other", "another", *(form for form in FAMILY_OF if "sel" in form)))
_RELATED = KIN | frozenset(
    "successor predecessor friend colleague partner rival assistant mentor pupil deputy".split()
)


def find_disjoint(analysis: Analysis, lowered: Sequence[str]) -> Ints:
    """[word]: the head of a phrase that the word's own cannot corefer with, or -1."""
    tree = _Tree(analysis, lowered)
    governor, subjects = tree.governor, tree.subjects()
    subject = subjects[governor]
    preposition = tree.dependent("case")
    along = tree.among(_ALONG)[preposition]
    along &= (tree.dependent("obj")[governor] >= 0) | tree.among(_CARRYING)[governor]
    directed = tree.has("obl", "obl:agent") & tree.among(_DIRECTED)[preposition] & ~along
    acted_on = (tree.has("obj", "iobj") | directed) & (subject < tree.words)

    # "Her aunt Mary" is not Mary's aunt, and "Ana is her sister" not Ana's.
    owner = tree.has("nmod:poss") | (tree.has("nmod") & tree.among({"of"})[preposition])
    said = tree.has("xcomp") | ((tree.dependent("cop") >= 0) & (preposition < 0))
    apposed = tree.dependent("appos")
    named = np.where(apposed >= 0, apposed, tree.dependent("flat"))
    relative = np.where(said[governor], subject, named[governor])

    found = first_true(
        (acted_on, subject),
        (tree.has("conj"), governor),
        (owner & tree.among(_RELATED)[governor], relative),
        otherwise=-1,
    )
    for word, other in other_owners(analysis, lowered, subjects, preposition):
        found[word] = other
    bound = tree.among(_BOUND)
    return np.where(bound[:-1] | bound[found] | (found == tree.words), -1, found)


class _Tree:
    def __init__(self, analysis: Analysis, lowered: Sequence[str]) -> None:
        self.analysis, self.lowered = analysis, lowered
        self.governor, self.words = analysis.heads, np.arange(len(lowered))

    def has(self, *relations: str) -> Bools:
        return one_of(self.analysis.relations, relations)

    def among(self, forms: Collection[str]) -> Bools:
        """One longer than the text, so that -1 is never among them."""
        return np.array([*map(forms.__contains__, self.lowered), False])

    def dependent(self, *relations: str) -> Ints:
        return self.analysis.first_dependents(self.has(*relations))

    def subjects(self) -> Ints:
        """[word]: a verb's own subject, or the one that it shares, as in "Tom tried to call"."""
        subject = self.dependent("nsubj", "nsubj:pass")
        told = self.dependent("obj", "iobj")[self.governor]
        told[self.among(_PROMISING)[self.governor]] = -1
        open_clause = self.has("xcomp") & (subject < 0)
        subject = np.where(open_clause & (told < self.words), told, subject)
        joined = self.has("conj") & np.char.startswith(self.analysis.tags, "V")
        # In "Tom left without telling him", the telling is Tom's too.
        aside = self.has("advcl") & (self.analysis.tags == "VBG")
        aside &= self.among(_OWN_DEEDS)[self.dependent("mark")]
        aside &= self.dependent("nsubj")[self.governor] >= 0
        shares = (open_clause & (told < 0)) | joined | aside
        for _ in range(_SHARED_SUBJECT_DEPTH):
            subject = np.where(shares & (subject < 0), subject[self.governor], subject)
        return subject
