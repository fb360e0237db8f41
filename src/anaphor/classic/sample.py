"""Texts laid end to end, so that a whole corpus is classified, linked and scored at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from anaphor.arrays import Bools, Ints
from anaphor.classic.system import Pairs, Phrases
from anaphor.classic.texts import DescribedPairs, Text
from anaphor.errors import InputError
from anaphor.features.coreference import COREFERENCE_FEATURES
from anaphor.features.heuristics import first_of_chains
from anaphor.learners import Columns
from anaphor.scoring import Scores, score_labels

_FEATURE_PLACES = {feature.name: place for place, feature in enumerate(COREFERENCE_FEATURES)}


class Sample:
    """Phrases are numbered through all the texts."""

    def __init__(
        self,
        texts: Sequence[Text],
        compared: Callable[[Text], DescribedPairs] = lambda text: text.every_pair,
    ) -> None:
        """`compared` gives the pairs that resolving a text considers."""
        self.texts = texts
        self._compared = compared
        sizes = [len(text) for text in texts]
        self.starts = np.cumsum(sizes) - sizes
        columns = Columns(
            sum(sizes), lambda name: np.hstack([t.phrases.columns[name] for t in texts])
        )
        self.phrases = Phrases(columns, np.hstack([text.table.kind for text in texts]))
        self.anaphoric: Bools = np.hstack([text.anaphoric for text in texts])
        self.chain: Ints = np.hstack([text.chain for text in texts])
        self._training: dict[str, tuple[Pairs, Bools]] = {}

        # For scoring, the key's undetected mentions follow each text's phrases.
        self._text_start = self.starts.repeat(sizes)
        self._key = np.hstack([np.append(text.chain, text.missed) for text in texts])
        self._sizes = np.array([len(text) + len(text.missed) for text in texts])
        missed_before = self._sizes.cumsum() - self._sizes - self.starts
        self._slot = np.arange(len(self)) + missed_before.repeat(sizes)
        self._optional = np.hstack([text.optional for text in texts])

    def __len__(self) -> int:
        return len(self.anaphoric)

    @cached_property
    def pairs(self) -> Pairs:
        return self._joined([self._compared(text) for text in self.texts])

    def training_pairs(self, pairing: str) -> tuple[Pairs, Bools]:
        """The coreference instances, and which are positive."""
        if pairing not in self._training:
            parts = []
            for text in self.texts:
                earlier, later, values = text.training_pairs
                kept = text.is_instance(pairing, earlier, later)
                parts.append((earlier[kept], later[kept], values.compress(kept, axis=1)))
            pairs = self._joined(parts)
            if len(pairs.later) == 0:
                raise InputError(
                    "no two noun phrases found in the training texts corefer in their key, so "
                    "there is nothing to learn from: check that the corpus is English"
                )
            self._training[pairing] = pairs, self.chain[pairs.earlier] == self.chain[pairs.later]
        return self._training[pairing]

    def _joined(self, parts: Sequence[DescribedPairs]) -> Pairs:
        earlier, later = (
            np.hstack([part[side] + at for part, at in zip(parts, self.starts, strict=True)])
            for side in (0, 1)
        )
        columns = Columns(
            len(later), lambda name: np.hstack([part[2][_FEATURE_PLACES[name]] for part in parts])
        )
        return Pairs(earlier, later, columns)

    def score(self, antecedents: Ints, metrics: Iterable[str] = ("conll",)) -> Scores:
        """Score the chains that these links make against the whole key, without singletons."""
        first = first_of_chains(antecedents)
        response = np.full(len(self._key), -1)
        response[self._slot] = first - self._text_start
        unlinked = np.bincount(first, minlength=len(self))[first] == 1
        key = self._key.copy()
        key[self._slot[self._optional & unlinked]] = -1
        return score_labels(key, response, sizes=self._sizes, metrics=metrics)
