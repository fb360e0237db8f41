"""Judging a model's answers against a corpus or GAP. Nothing here runs a model."""

from anaphor.evaluation.answers import Chains, Place, document_chains, linked_chains
from anaphor.evaluation.corpus import GIVEN, corpus_request, score_answers
from anaphor.evaluation.errors import count_errors
from anaphor.evaluation.gap import score_gap
from anaphor.evaluation.rewriting import RewritingScore, judge_replacements, score_rewriting

__all__ = [
    "GIVEN",
    "Chains",
    "Place",
    "RewritingScore",
    "corpus_request",
    "count_errors",
    "document_chains",
    "judge_replacements",
    "linked_chains",
    "score_answers",
    "score_gap",
    "score_rewriting",
]
