"""Where a model goes wrong: each anaphor's outcome, by type of phrase, distance and genre."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from anaphor.corpus import AnnotatedDocument, Span
from anaphor.document import Document
from anaphor.evaluation.answers import document_chains
from anaphor.evaluation.keys import PHRASE_TYPES, KeyMentions
from anaphor.evaluation.tokens import on_shared_tokens

RIGHT, SPAN, ANAPHORICITY, LINK = OUTCOMES = ("right", "span", "anaphoricity", "link")
# In sentences. Each range is named under its least distance.
_DISTANCES = {0: "same sentence", 1: "1 sentence", 2: "2-4 sentences", 5: "5 or more sentences"}

# What is broken down by ("all", "type", "distance" or "genre") -> its value -> outcome -> count
Breakdown = dict[str, dict[str, dict[str, int]]]


class _Case(NamedTuple):
    type: str
    distance: str
    genre: str | None
    outcome: str


def count_errors(
    keys: Sequence[AnnotatedDocument], documents: Iterable[Document]
) -> dict[str, Breakdown]:
    """Break down "recall", over the key's anaphors, and "precision", over the model's links.

    The documents must keep their singletons, or a mention left unlinked looks like one not found.
    """
    anaphors: list[_Case] = []
    links: list[_Case] = []
    for key, document in zip(keys, documents, strict=True):
        comparison = _Comparison(key, document)
        anaphors += comparison.anaphors()
        links += comparison.links()
    return {"recall": _break_down(anaphors), "precision": _break_down(links)}


class _Comparison:
    def __init__(self, key: AnnotatedDocument, document: Document) -> None:
        self.cut, chains = on_shared_tokens(key, document_chains(document))
        self.key = KeyMentions(self.cut)
        self.closest = {
            later: earlier for chain in self.key.chains for earlier, later in pairwise(chain)
        }
        self.found = {span for chain in chains for span in chain}
        self.linked: dict[Span, Span] = {}
        for entity, chain in zip(document.entities, chains, strict=True):
            spans = {(m.start, m.end): span for m, span in zip(entity.mentions, chain, strict=True)}
            for mention, (before, span) in zip(entity.mentions[1:], pairwise(chain), strict=True):
                # A mention can join an entity by its name, without an antecedent of its own.
                antecedent = mention.antecedent
                self.linked[span] = spans.get(antecedent, before) if antecedent else before

    def anaphors(self) -> Iterator[_Case]:
        for chain in self.key.chains:
            reachable = False
            for antecedent, anaphor in pairwise(chain):
                reachable |= antecedent in self.found
                if anaphor not in self.found or not reachable:
                    outcome = SPAN
                else:
                    outcome = self._judge(anaphor) if anaphor in self.linked else ANAPHORICITY
                if not anaphor.optional or anaphor in self.found:
                    yield self._case(anaphor, antecedent, outcome)

    def links(self) -> Iterator[_Case]:
        for anaphor, antecedent in self.linked.items():
            yield self._case(anaphor, antecedent, self._judge(anaphor))

    def _judge(self, anaphor: Span) -> str:
        antecedent = self.linked[anaphor]
        if self.key.corefer(anaphor, antecedent):
            return RIGHT
        meant = self.key.meant_by(anaphor)
        if self.key.corefer(meant, self.key.meant_by(antecedent)):
            return SPAN
        return LINK if meant in self.closest else ANAPHORICITY

    def _case(self, anaphor: Span, antecedent: Span, outcome: str) -> _Case:
        later, earlier = (
            bisect_right(self.cut.sentence_starts, span.start) for span in (anaphor, antecedent)
        )
        least = max(least for least in _DISTANCES if least <= abs(later - earlier))
        return _Case(self.key.phrase_type(anaphor), _DISTANCES[least], self.cut.genre, outcome)


def _break_down(cases: list[_Case]) -> Breakdown:
    counts: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for case in cases:
        values = {"all": "all", "type": case.type, "distance": case.distance, "genre": case.genre}
        for group in values.items():
            counts[group][case.outcome] += 1
    groups: dict[str, Iterable[str]] = {
        "all": ["all"],
        "type": PHRASE_TYPES,
        "distance": _DISTANCES.values(),
        "genre": sorted({case.genre for case in cases if case.genre}),
    }
    return {
        by: {value: {one: counts[by, value][one] for one in OUTCOMES} for value in values}
        for by, values in groups.items()
    }
