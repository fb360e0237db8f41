"""One text as the classifiers read it."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.classic.system import LINK_THRESHOLD, Pairs, Phrases, System
from anaphor.features.anaphoricity import anaphoricity_columns
from anaphor.features.coreference import coreference_columns
from anaphor.features.heuristics import Heuristics
from anaphor.features.meaning import PhraseTable
from anaphor.features.table import FEMININE, MASCULINE
from anaphor.links import Candidates

RECENT_PHRASES = 100
_KEPT_CANDIDATES = 8
_BLOCK = 1024


class Reading:
    """Features are computed as the classifiers ask for them."""

    def __init__(self, table: PhraseTable) -> None:
        self.table = table
        self.phrases = Phrases(anaphoricity_columns(table), table.kind)
        self._heuristics = Heuristics(table)

    def pairs(self, earlier: Ints, later: Ints) -> Pairs:
        return Pairs(earlier, later, coreference_columns(self._heuristics, earlier, later))

    def within_reach(self, phrases: Ints) -> tuple[Ints, Ints]:
        """Pair each phrase with the recent ones, and with those that the index recalls."""
        candidates = self.table.index.candidates(phrases, RECENT_PHRASES)
        rows, places = np.nonzero(candidates >= 0)
        return candidates[rows, places], phrases[rows]

    def opposite_sexes(self, pairs: Pairs) -> Bools:
        """A tree can learn to link these, from a few names whose gender was misread."""
        first, second = self.table.gender[pairs.earlier], self.table.gender[pairs.later]
        return ((first == MASCULINE) & (second == FEMININE)) | (
            (first == FEMININE) & (second == MASCULINE)
        )

    def likelihoods(self, system: System, pairs: Pairs) -> Floats:
        return system.likelihoods(self.phrases, pairs) * ~self.opposite_sexes(pairs)

    def candidates(self, system: System) -> Candidates:
        antecedents = np.full((len(self.table), _KEPT_CANDIDATES), -1)
        likelihoods = np.zeros(antecedents.shape)
        resolvable = np.flatnonzero(system.resolvable(self.phrases))
        for start in range(0, len(resolvable), _BLOCK):
            pairs = self.pairs(*self.within_reach(resolvable[start : start + _BLOCK]))
            pairs.rank(self.likelihoods(system, pairs), antecedents, likelihoods, above=0)
        return Candidates(antecedents, likelihoods, np.full(len(self.table), LINK_THRESHOLD))
