"""The neural model's stages: analysis window by window, then antecedents block by block."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
from tokenizers import Tokenizer

from anaphor.analysis import RELATIONS, TYPES, Analysis, name_tags, span_heads
from anaphor.arrays import Bools, Floats, Ints, sigmoid
from anaphor.features.table import MentionTable
from anaphor.links import Candidates, Linking, log_total
from anaphor.neural.appositions import mend_appositions
from anaphor.neural.births import mend_birth_names
from anaphor.neural.calls import ADAPTED, TOKENIZER, Call, open_calls
from anaphor.neural.couples import detect_partners
from anaphor.neural.headwords import mend_titles
from anaphor.neural.hints import surely_anaphoric, with_hints
from anaphor.neural.inputs import (
    ANAPHORICITY_WEIGHT,
    MENTION_WIDTH,
    RECENT_MENTIONS,
    best_places,
    candidate_features,
    match_patterns,
)
from anaphor.neural.joined_jobs import mend_joined_jobs
from anaphor.neural.labels import with_labels, without_labels
from anaphor.neural.marked_names import mend_marked_names
from anaphor.neural.mirror import without_stereotypes
from anaphor.neural.opinion import Opinion
from anaphor.neural.spans import (
    choose_spans,
    detect_lost_names,
    joins_mentions,
    mend_lists,
    pieces_of_names,
)
from anaphor.neural.species import mend_species
from anaphor.neural.windows import Subwords
from anaphor.pipeline import Spread
from anaphor.words import Words

_RELATIONS, _TYPES = np.array(RELATIONS), np.array(TYPES)
_BLOCK = 128  # anaphors scored in one call
_TINY = 1e-9
_LEAST_LIST = 0.025  # see the hint on lists


@dataclass(frozen=True, slots=True)
class Thresholds:
    """A scheme's settings, which training tunes on dev for the coreference score."""

    mention: float = 0.2  # a span must be this likely to take part
    gate: float = 0.0  # a mention must be this likely anaphoric to be given an antecedent
    link: float = 0.0  # the log-odds, against having no antecedent, that a link must pass
    pronoun_link: float = 0.0  # the same for a personal pronoun
    singleton: float = 0.5
    calibration: Sequence[float] = (1.0,)

    @property
    def linking(self) -> Linking:
        return Linking(True, self.singleton, self.calibration)

    def passing(self, table: MentionTable, anaphoric: Floats) -> Bools:
        return (anaphoric >= self.gate) | surely_anaphoric(table)

    def candidates(self, table: MentionTable, antecedents: Ints, scores: Floats) -> Candidates:
        links = np.where(table.family > 0, self.pronoun_link, self.link)
        return as_candidates(*with_hints(table, antecedents, scores), links)


@dataclass(frozen=True)
class NeuralModel:
    calls: Mapping[str, Call]
    tokenizer: Tokenizer
    thresholds: Mapping[str, Thresholds]  # by scheme, in the order of the network's outputs
    coarse_features: Sequence[str]
    fine_features: Sequence[str]
    heavy: bool = False
    window: int = 200  # subwords
    kept_candidates: int = 16
    partner: "NeuralModel | None" = None  # which has a say in what is a mention

    @classmethod
    def load(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        network = manifest["network"]
        return cls(
            open_calls(folder, manifest),
            Tokenizer.from_file(str(folder / TOKENIZER)),
            {name: Thresholds(**manifest["thresholds"][name]) for name in network["schemes"]},
            network["coarse_features"],
            network["fine_features"],
            manifest["kind"] == ADAPTED,
            **manifest["inference"],
        )

    @property
    def schemes(self) -> tuple[str, ...]:
        return tuple(self.thresholds)

    def linking(self, scheme: str) -> Linking:
        return self.thresholds[scheme].linking

    def analyse(
        self, words: Words, scheme: str, mentions: Ints | None = None, spread: Spread = map
    ) -> Analysis:
        if mentions is None and words.heading.any():
            return with_labels(words, self.analyse(without_labels(words), scheme, None, spread))
        subwords = Subwords(words, self.tokenizer)
        given = None if mentions is None else _in_order(mentions)
        ranges = subwords.cut(self.window, None if given is None else _inside(given, len(words)))
        opinion = None
        if self.partner and given is None:
            opinion = self.partner.opinion(words, scheme, spread)
        parts = spread(partial(self._analyse_window, subwords, scheme, given, opinion), ranges)
        tags, heads, relations, starts, ends, types, detected, vectors = map(
            np.concatenate, zip(*parts, strict=True)
        )
        return Analysis(
            name_tags(tags, words.forms),
            heads,
            _RELATIONS[relations],
            starts,
            ends,
            _TYPES[types],
            detected,
            vectors,
        )

    def opinion(self, words: Words, scheme: str, spread: Spread) -> Opinion:
        subwords, opinion = Subwords(words, self.tokenizer), Opinion(len(words))

        def read(bounds: tuple[int, int]) -> None:
            window = subwords.window(*bounds)
            spans = self.calls["words"](*window.inputs)[-1]
            opinion.record(window, spans[:, self.schemes.index(scheme)])

        list(spread(read, subwords.cut(self.window) if len(words) else []))
        return opinion

    def _analyse_window(
        self,
        subwords: Subwords,
        scheme: str,
        given: Ints | None,
        opinion: Opinion | None,
        bounds: tuple[int, int],
    ) -> tuple[Any, ...]:
        start, end = bounds
        none = np.zeros(0, dtype=np.int64)
        no_mentions = (
            none,
            none,
            none,
            np.zeros(0, np.float32),
            np.zeros((0, MENTION_WIDTH), np.float16),
        )
        if start == end:
            return none, none, none, *no_mentions
        window = subwords.window(start, end)
        words, tags, heads, relations, spans = self.calls["words"](*window.inputs)
        words = without_stereotypes(self.calls["words"], subwords, window, words, tags)
        detected = spans[:, self.schemes.index(scheme)]
        if opinion:
            detected = opinion.blend(window, detected)
        for mend in (mend_marked_names, mend_species, mend_birth_names, mend_joined_jobs):
            mend(subwords.words, window, tags, heads, relations, detected)
        mend_appositions(subwords.words, window, tags, heads, relations)
        if given is None:
            mend_titles(subwords.words, window, tags, heads, relations, detected)
            detect_partners(subwords.words, window, tags, relations, detected)
            detect_lost_names(window, tags, detected)
            lists = joins_mentions(window, detected, relations)
            least = np.where(lists, _LEAST_LIST, self.thresholds[scheme].mention)
            places = choose_spans(window, detected, least)
            found = window.span_starts[places], window.span_ends[places], detected[places]
            whole = ~pieces_of_names(*found, tags)
            starts, ends, detected = (values[whole] for values in found)
            sure = detected >= self.thresholds[scheme].mention
            mend_lists(heads, relations, starts[sure], ends[sure])
        else:
            starts, ends = given[slice(*np.searchsorted(given[:, 0], (start, end)))].T - start
            detected = np.ones(len(starts), dtype=np.float32)
        if len(starts) == 0:
            return tags, heads + start, relations, *no_mentions
        seen = np.minimum(ends, end - start)  # a given mention may be longer than a window
        vectors, types = self.calls["mentions"](
            words, starts, seen, span_heads(heads, starts, seen)
        )
        vectors = vectors.astype(np.float16)  # they are most of a long text's memory
        return (
            tags,
            heads + start,
            relations,
            starts + start,
            ends + start,
            types,
            detected,
            vectors,
        )

    def anaphoricity(self, table: MentionTable, scheme: str) -> Floats:
        patterns = match_patterns(table)
        scores = np.zeros(len(table), dtype=np.float32)
        for first in range(0, len(table), 16 * _BLOCK):
            rows = slice(first, first + 16 * _BLOCK)
            (found,) = self.calls["anaphoricity"](_vectors(table, rows), patterns[rows])
            scores[rows] = found[:, self.schemes.index(scheme)]
        return sigmoid(scores)

    def antecedents(
        self, table: MentionTable, scheme: str, anaphoric: Floats, spread: Spread = map
    ) -> Candidates:
        thresholds = self.thresholds[scheme]
        anaphors = np.flatnonzero(thresholds.passing(table, anaphoric))
        antecedents, scores = self.score_links(table, scheme, anaphoric, anaphors, spread)
        return thresholds.candidates(table, antecedents, scores)

    def score_links(
        self, table: MentionTable, scheme: str, anaphoric: Floats, anaphors: Ints, spread: Spread
    ) -> tuple[Ints, Floats]:
        """[mention, place]: the best antecedents of these anaphors, and their log-odds."""
        detected = np.log(table.analysis.detected + _TINY)
        own = detected + ANAPHORICITY_WEIGHT * np.log(anaphoric + _TINY)
        antecedents = np.full((len(table), self.kept_candidates), -1, dtype=np.int32)
        scores = np.full(antecedents.shape, -np.inf, dtype=np.float32)

        def score_block(block: Ints) -> tuple[Ints, Floats]:
            candidates = table.index.candidates(block, RECENT_MENTIONS)
            coarse = self._score(table, "coarse", self.coarse_features, block, candidates)
            coarse += detected[candidates]
            places = best_places(coarse, candidates, self.kept_candidates)
            rows = np.arange(len(block))[:, None]
            kept = candidates[rows, places]
            fine = self._score(table, "fine", self.fine_features, block, kept)
            total = fine[..., self.schemes.index(scheme)] + coarse[rows, places] + own[block, None]
            return kept, np.where(kept >= 0, total, -np.inf)

        blocks = [anaphors[first : first + _BLOCK] for first in range(0, len(anaphors), _BLOCK)]
        for block, (kept, total) in zip(blocks, spread(score_block, blocks), strict=True):
            antecedents[block, : kept.shape[1]] = kept
            scores[block, : kept.shape[1]] = total
        return antecedents, scores

    def _score(
        self, table: MentionTable, call: str, names: Sequence[str], block: Ints, candidates: Ints
    ) -> Floats:
        pool, rows = np.unique(np.maximum(candidates, 0), return_inverse=True)
        features = candidate_features(table, names, block, candidates)
        rows = rows.reshape(candidates.shape)
        return self.calls[call](_vectors(table, block), _vectors(table, pool), rows, features)[0]


def as_candidates(antecedents: Ints, scores: Floats, links: Floats) -> Candidates:
    """`links` has the log-odds that each mention's link must pass."""
    total = log_total(scores)
    return Candidates(antecedents, np.exp(scores - total), np.exp(links - total[:, 0]))


def _vectors(table: MentionTable, mentions: Ints | slice) -> Floats:
    return table.analysis.vectors[mentions].astype(np.float32)


def _in_order(mentions: Ints) -> Ints:
    mentions = np.unique(mentions[mentions[:, 0] < mentions[:, 1]], axis=0)
    return mentions[np.lexsort((-mentions[:, 1], mentions[:, 0]))]


def _inside(mentions: Ints, length: int) -> Bools:
    """Mark the words that continue a mention."""
    opened = np.bincount(mentions[:, 0] + 1, minlength=length + 1)
    return np.cumsum(opened - np.bincount(mentions[:, 1], minlength=length + 1))[:-1] > 0
