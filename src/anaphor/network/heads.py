"""The network's heads: from word vectors to the analysis, anaphoricity and antecedents."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphor.analysis import RELATIONS, TAGS, TYPES
from anaphor.features.pairs import PAIR_FEATURES
from anaphor.neural.inputs import MATCH_PATTERNS, MENTION_WIDTH
from anaphor.neural.windows import WIDEST_MENTION

IMPOSSIBLE = -1e4
_DROPOUT = 0.15
_ARC_REACH = 12
_WORD_HEAD_WIDTH = 128
_PAIR_WIDTH = 192
_FEATURE_WIDTH = 6
# Nearly half of all spans are in three parts or more, and next to no mentions.
_SURE_THIRD_PART = 0.95


class Parser(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 4 * _WORD_HEAD_WIDTH)
        self.query = nn.Linear(_WORD_HEAD_WIDTH, _WORD_HEAD_WIDTH)
        self.distance = nn.Linear(_WORD_HEAD_WIDTH, 2 * _ARC_REACH + 1)
        self.relation = nn.Linear(_WORD_HEAD_WIDTH, len(RELATIONS))

    def forward(self, words: Tensor, sentence: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Arc scores and probabilities [dependent, head], and relation scores."""
        dependent, head, labelled, labelling = self.project(words).split(_WORD_HEAD_WIDTH, 1)
        dependent = functional.gelu(dependent)
        places = torch.arange(words.shape[0])
        distances = (places[None] - places[:, None]).clamp(-_ARC_REACH, _ARC_REACH) + _ARC_REACH
        arcs = self.query(dependent) @ functional.gelu(head).T / 4
        arcs = arcs + self.distance(dependent).gather(1, distances)
        arcs = arcs.masked_fill(sentence[None] != sentence[:, None], IMPOSSIBLE)
        chosen = arcs.detach().softmax(1)
        return arcs, chosen, self.relation(functional.gelu(labelled + chosen @ labelling))


class SpanDetector(nn.Module):
    def __init__(self, width: int, schemes: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * _WORD_HEAD_WIDTH)
        self.width = nn.Embedding(WIDEST_MENTION + 1, _WORD_HEAD_WIDTH)
        nn.init.normal_(self.width.weight, std=0.1)
        self.crossings = nn.Linear(4, _WORD_HEAD_WIDTH, bias=False)
        self.score = nn.Linear(_WORD_HEAD_WIDTH, schemes)
        nn.init.constant_(self.score.bias, -3.5)

    def forward(
        self, words: Tensor, arcs: Tensor, starts: Tensor, ends: Tensor, pruned: bool
    ) -> Tensor:
        """[span, scheme]. `pruned` passes over the spans that the tree cuts in three or more."""
        crossings = _crossings(arcs, starts, ends)
        if not pruned:
            return self._score(words, crossings, starts, ends)
        kept = (crossings[:, 2] < _SURE_THIRD_PART).nonzero()[:, 0]
        scores = self._score(
            words, *(one.index_select(0, kept) for one in (crossings, starts, ends))
        )
        every = torch.full((starts.shape[0], scores.shape[1]), IMPOSSIBLE)
        return every.index_copy(0, kept, scores)

    def _score(self, words: Tensor, crossings: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
        first, last, inner = self.project(words).split(_WORD_HEAD_WIDTH, 1)
        sums = functional.pad(inner.cumsum(0), (0, 0, 1, 0))
        widths = ends - starts
        mean = (_rows(sums, ends) - _rows(sums, starts)) / widths[:, None]
        hidden = _rows(first, starts) + _rows(last, ends - 1) + mean + self.width(widths)
        return self.score(torch.relu(hidden + self.crossings(crossings)))


def _crossings(arcs: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    """How many arcs are expected to leave and to enter each span: a phrase has one and none."""
    places = torch.arange(arcs.shape[0])
    arcs = arcs.masked_fill(places[None] == places[:, None], 0)
    sums = functional.pad(arcs.cumsum(0).cumsum(1), (1, 0, 1, 0))
    inside = sums[ends, ends] - sums[starts, ends] - sums[ends, starts] + sums[starts, starts]
    leaving = (ends - starts) - inside - 1
    entering = sums[-1][ends] - sums[-1][starts] - inside
    counts = torch.stack([leaving, entering], 1)
    return torch.cat([counts.clamp(0, 1), (counts - 1).clamp(0, 2)], 1)


class WordHeads(nn.Module):
    def __init__(self, width: int, schemes: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(_DROPOUT)
        self.tag = nn.Linear(width, len(TAGS))
        self.parser = Parser(width)
        self.detector = SpanDetector(width, schemes)

    def forward(
        self,
        states: Tensor,
        pooling: Tensor,
        sentence: Tensor,
        starts: Tensor,
        ends: Tensor,
        *,
        pruned: bool = False,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """One window's word vectors, and scores for its tags, arcs, relations and spans."""
        words = self.dropout(pooling @ states)
        arcs, chosen, relations = self.parser(words, sentence)
        spans = self.detector(words, chosen, starts, ends, pruned)
        return words, self.tag(words), arcs, relations, spans


class MentionHead(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, 1)
        self.project = nn.Linear(4 * width, MENTION_WIDTH)
        self.norm = nn.LayerNorm(MENTION_WIDTH)
        self.dropout = nn.Dropout(_DROPOUT)
        self.entity_type = nn.Linear(MENTION_WIDTH, len(TYPES))

    def forward(
        self, words: Tensor, starts: Tensor, ends: Tensor, heads: Tensor
    ) -> tuple[Tensor, Tensor]:
        """One window's mention vectors, and scores for their types."""
        places = torch.arange(words.shape[0])
        outside = (places < starts[:, None]) | (places >= ends[:, None])
        pooled = (self.attention(words).T + IMPOSSIBLE * outside).softmax(1) @ words
        parts = [_rows(words, starts), _rows(words, ends - 1), _rows(words, heads), pooled]
        vectors = self.dropout(self.norm(self.project(torch.cat(parts, 1))))
        return vectors, self.entity_type(vectors)


class AnaphoricityHead(nn.Module):
    def __init__(self, schemes: int) -> None:
        super().__init__()
        self.project = nn.Linear(MENTION_WIDTH, _WORD_HEAD_WIDTH)
        self.matches = nn.Embedding(MATCH_PATTERNS, _WORD_HEAD_WIDTH)
        nn.init.normal_(self.matches.weight, std=0.3)
        self.score = nn.Linear(_WORD_HEAD_WIDTH, schemes)

    def forward(self, vectors: Tensor, matches: Tensor) -> Tensor:
        """[mention, scheme]"""
        return self.score(functional.gelu(self.project(vectors) + self.matches(matches)))


class FeatureEmbedding(nn.Module):
    offsets: Tensor

    def __init__(self, names: Sequence[str], width: int, spread: float) -> None:
        super().__init__()
        sizes = torch.tensor([PAIR_FEATURES[name].size for name in names], device="cpu")
        self.register_buffer("offsets", sizes.cumsum(0) - sizes, persistent=False)
        self.values = nn.Parameter(spread * torch.randn(int(sizes.sum()), width))

    def forward(self, features: Tensor) -> Tensor:
        return _rows(self.values, features + self.offsets).flatten(2)


class CoarseScorer(nn.Module):
    # Adam moves a lone number too slowly for a feature to be worth several nats in time.
    _FEATURE_GAIN = 8

    def __init__(self, features: Sequence[str]) -> None:
        super().__init__()
        self.query = nn.Linear(MENTION_WIDTH, MENTION_WIDTH)
        self.features = FeatureEmbedding(features, 1, 0)

    def forward(
        self, anaphors: Tensor, pool: Tensor, candidates: Tensor, features: Tensor
    ) -> Tensor:
        """[anaphor, place]; `candidates` holds rows of `pool`."""
        likeness = (self.query(anaphors) @ pool.T).gather(1, candidates) / MENTION_WIDTH**0.5
        return likeness + self._FEATURE_GAIN * self.features(features).sum(2)


class FineScorer(nn.Module):
    def __init__(self, features: Sequence[str], schemes: int) -> None:
        super().__init__()
        self.anaphor = nn.Linear(MENTION_WIDTH, _PAIR_WIDTH)
        self.antecedent = nn.Linear(MENTION_WIDTH, _PAIR_WIDTH, bias=False)
        self.product = nn.Linear(MENTION_WIDTH, _PAIR_WIDTH, bias=False)
        self.features = FeatureEmbedding(features, _FEATURE_WIDTH, 1)
        self.mix = nn.Linear(len(features) * _FEATURE_WIDTH, _PAIR_WIDTH, bias=False)
        self.hidden = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH // 2)
        self.score = nn.Linear(_PAIR_WIDTH // 2, schemes)

    def forward(
        self, anaphors: Tensor, pool: Tensor, candidates: Tensor, features: Tensor
    ) -> Tensor:
        """[anaphor, place, scheme]; `candidates` holds rows of `pool`."""
        hidden = self.anaphor(anaphors)[:, None] + _rows(self.antecedent(pool), candidates)
        hidden = hidden + self.product(anaphors[:, None] * _rows(pool, candidates))
        hidden = torch.relu(hidden + self.mix(self.features(features)))
        return self.score(torch.relu(self.hidden(hidden)))


def _rows(matrix: Tensor, indices: Tensor) -> Tensor:
    # The same as matrix[indices], with a faster and repeatable backward pass.
    return matrix.index_select(0, indices.flatten()).view(*indices.shape, matrix.shape[1])
