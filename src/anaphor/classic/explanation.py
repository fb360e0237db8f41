"""Why the classic model linked a mention as it did."""

from dataclasses import dataclass

import numpy as np

from anaphor.classic.model import ClassicModel
from anaphor.classic.system import BYPASSES
from anaphor.clustering import link_mentions
from anaphor.features.table import KINDS
from anaphor.pipeline import find_mentions
from anaphor.request import Request


@dataclass(frozen=True, slots=True)
class Place:
    start: int  # code-point offsets
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Candidate:
    mention: Place
    likelihood: float
    reasons: list[str]  # the path through the tree, the rule, or the largest weights


@dataclass(frozen=True, slots=True)
class Explanation:
    mention: Place
    kind: str
    anaphoric: bool
    probability: float
    reasons: list[str]
    bypassed_by: list[str]  # the features that overrule a verdict of not anaphoric
    compared: bool  # False if the anaphoricity constraint skipped the mention
    candidates: list[Candidate]  # best first, even for a mention that was skipped
    antecedent: Place | None


class Explainer:
    """Resolves a text once, and explains any of its `mentions` by its place in that list."""

    def __init__(self, text: str, model: ClassicModel, scheme: str) -> None:
        table = find_mentions(Request(text), model, scheme)
        anaphoric = model.anaphoricity(table, scheme)
        self.system = model.systems[scheme]
        self._reading = model.reading(table)
        candidates = model.antecedents(table, scheme, anaphoric)
        self._links = link_mentions(table, anaphoric, candidates, model.linking(scheme))
        self._verdicts = self.system.verdicts(self._reading.phrases)
        self._compared = self.system.resolvable(self._reading.phrases)
        starts, ends = table.words.starts[table.starts], table.words.ends[table.ends - 1]
        self.mentions = [
            Place(start, end, text[start:end])
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        ]

    def explain(self, mention: int, candidates: int = 3) -> Explanation:
        phrases = self._reading.phrases
        kind, antecedent = phrases.kind[mention], self._links.antecedent[mention]
        anaphoric, compared = bool(self._verdicts.anaphoric[mention]), bool(self._compared[mention])
        bypassed = self.system.configuration.use == "bypass" and not anaphoric
        return Explanation(
            self.mentions[mention],
            KINDS[kind],
            anaphoric,
            float(self._verdicts.probability[mention]),
            self.system.judges[kind].classifier.explain(phrases.columns, mention),
            [name for name in BYPASSES if bypassed and phrases.columns[name][mention]],
            compared,
            self._best_candidates(mention, candidates),
            self.mentions[antecedent] if antecedent >= 0 else None,
        )

    def _best_candidates(self, mention: int, most: int) -> list[Candidate]:
        """The best few, and the one that was linked if it is not among them."""
        linked = self._links.antecedent[mention]
        earlier = np.union1d(self._reading.within_reach(np.array([mention]))[0], linked)
        earlier = earlier[earlier >= 0][::-1]
        pairs = self._reading.pairs(earlier, np.full(len(earlier), mention))
        columns = self.system.pair_columns(self._reading.phrases, pairs)
        classifier = self.system.coreference
        likelihoods = self._reading.likelihoods(self.system, pairs)
        vetoed = self._reading.opposite_sexes(pairs)
        ranked = enumerate(np.argsort(-likelihoods, kind="stable").tolist())
        return [
            Candidate(
                self.mentions[earlier[row]],
                float(likelihoods[row]),
                ["ruled out: the genders differ"]
                if vetoed[row]
                else classifier.explain(columns, row),
            )
            for rank, row in ranked
            if rank < most or earlier[row] == linked
        ]
