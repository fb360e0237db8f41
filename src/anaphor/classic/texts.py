"""An annotated document as the classifiers meet it: detected phrases, labelled from the key."""

from functools import cached_property

import numpy as np

from anaphor.analysis import Analysis
from anaphor.arrays import Bools, Ints
from anaphor.classic.reading import Reading
from anaphor.corpus import AnnotatedDocument, Span, text_order
from anaphor.features.coreference import COREFERENCE_FEATURES
from anaphor.features.index import previous_equal
from anaphor.features.meaning import PhraseTable
from anaphor.rawtext import raw_text
from anaphor.scoring import align_mentions, flatten_chains
from anaphor.splits import Documents
from anaphor.words import Words

_PAIRS_AT_ONCE = 1 << 17
# The earlier phrases, the later ones, and their values: [feature, pair].
DescribedPairs = tuple[Ints, Ints, Ints]


def matching_for(documents: Documents) -> str:
    """MUC and ACE keys state the least that a response has to cover."""
    spans = (span for document in documents for chain in document.chains for span in chain)
    return "min" if any(span.minimal for span in spans) else "exact"


def runs_back(later: Ints, farthest: Ints) -> tuple[Ints, Ints]:
    """Pair each later phrase with every phrase before it, back to its farthest."""
    lengths = later - farthest
    steps = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    later = later.repeat(lengths)
    return (later - 1 - steps).astype(np.int32), later.astype(np.int32)


class Text(Reading):
    """The key gives labels and scores. No feature sees it."""

    def __init__(self, document: AnnotatedDocument, words: Words, analysis: Analysis) -> None:
        """`words` are those of the document's raw text."""
        self.document = document
        token_starts, token_ends = np.array(raw_text(document).offsets).reshape(-1, 2).T
        # [word]: the first token that it overlaps, and the one after the last
        self.first_token = np.searchsorted(token_ends, words.starts, side="right")
        self.end_token = np.searchsorted(token_starts, words.ends)
        body_start = int(np.searchsorted(self.first_token, document.header_end)) or None
        super().__init__(PhraseTable(words, analysis, body_start))
        spans = list(
            map(
                Span,
                self.first_token[analysis.starts].tolist(),
                self.end_token[analysis.ends - 1].tolist(),
                self.first_token[self.table.heads].tolist(),
            )
        )

        match = matching_for([document])
        key, chains = flatten_chains(document.chains, match, True)
        order = np.array(sorted(range(len(key)), key=lambda at: text_order(key[at])), dtype=int)
        key, chains = [key[at] for at in order], chains[order]
        partner = align_mentions(key, spans, document, match)
        optional = np.array([span.optional for span in key], dtype=bool)
        # An unmatched phrase has the partner -1, and so takes the appended value.
        self.chain: Ints = np.append(chains, -1)[partner]
        self.anaphoric: Bools = np.append(previous_equal(chains + 1) >= 0, False)[partner]
        self.optional: Bools = np.append(optional, False)[partner]
        self.missed: Ints = chains[~np.isin(np.arange(len(key)), partner) & ~optional]

    def __len__(self) -> int:
        return len(self.table)

    def antecedents(self, pairing: str) -> Ints:
        """The detected antecedent that gives each phrase its positive instance, or -1."""
        closest = previous_equal(self.chain + 1)
        if pairing == "closest":
            return closest
        confident = previous_equal((self.chain + 1) * ~self.table.pronoun)
        return np.where(confident >= 0, confident, closest)

    def is_instance(self, pairing: str, earlier: Ints, later: Ints) -> Bools:
        """Which of the training pairs count. A coreferent pronoun that "confident" passes over is
        neither the positive instance nor a negative one."""
        antecedent = self.antecedents(pairing)[later]
        between = (earlier > antecedent) & (self.chain[earlier] != self.chain[later])
        return between | (earlier == antecedent)

    @cached_property
    def training_pairs(self) -> DescribedPairs:
        """The pairs that either pairing needs."""
        antecedents = self.antecedents("confident")
        anaphors = np.flatnonzero(antecedents >= 0)
        return self._described(*runs_back(anaphors, antecedents[anaphors]))

    @cached_property
    def every_pair(self) -> DescribedPairs:
        return self._described(*runs_back(np.arange(len(self)), np.zeros(len(self), dtype=int)))

    @cached_property
    def pairs_within_reach(self) -> DescribedPairs:
        return self._described(*self.within_reach(np.arange(len(self))))

    def _described(self, earlier: Ints, later: Ints) -> DescribedPairs:
        values = np.empty((len(COREFERENCE_FEATURES), len(later)), dtype=np.uint8)
        for start in range(0, len(later), _PAIRS_AT_ONCE):
            rows = slice(start, start + _PAIRS_AT_ONCE)
            columns = self.pairs(earlier[rows].astype(np.intp), later[rows].astype(np.intp)).columns
            for place, feature in enumerate(COREFERENCE_FEATURES):
                values[place, rows] = columns[feature.name]
        return earlier, later, values
