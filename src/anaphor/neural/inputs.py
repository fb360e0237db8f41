"""What the network's calls on mentions and pairs are given, in training and inference alike."""

from collections.abc import Sequence

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.features.pairs import pair_features
from anaphor.features.table import MentionTable

RECENT_MENTIONS = 160
MENTION_WIDTH = 256
MATCH_PATTERNS = 8
# The share of the log-probability of being anaphoric that joins the score of each link.
ANAPHORICITY_WEIGHT = 0.5


def match_patterns(table: MentionTable) -> Ints:
    """STR_MATCH, HEAD_MATCH and ALIAS as one number per mention."""
    return table.index.matches @ np.array([1, 2, 4])


def candidate_features(
    table: MentionTable, names: Sequence[str], anaphors: Ints, candidates: Ints
) -> Ints:
    return pair_features(table, names, np.maximum(candidates, 0), anaphors[:, None])


def best_places(scores: Floats, candidates: Ints, count: int) -> Ints:
    """[anaphor, place]: where the best-scoring real candidates stand, best first."""
    return np.argsort(np.where(candidates >= 0, -scores, np.inf), axis=1, kind="stable")[:, :count]
