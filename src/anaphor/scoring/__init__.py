"""Coreference metrics. Counts are kept per document, and summed before anything is divided."""

from anaphor.scoring.alignment import MATCHES, align_mentions
from anaphor.scoring.metrics import CONLL, METRICS, Score
from anaphor.scoring.scorer import flatten_chains, score, score_chains, score_in_order, score_labels
from anaphor.scoring.scores import Scores
from anaphor.scoring.significance import approximate_randomisation, chi_square

__all__ = [
    "CONLL",
    "MATCHES",
    "METRICS",
    "Score",
    "Scores",
    "align_mentions",
    "approximate_randomisation",
    "chi_square",
    "flatten_chains",
    "score",
    "score_chains",
    "score_in_order",
    "score_labels",
]
