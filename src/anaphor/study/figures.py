"""Scores as the plain data that a study saves."""

from typing import Any

from anaphor.arrays import Bools
from anaphor.scoring import Scores

Json = dict[str, Any]


def figures(scores: Scores) -> Json:
    return {"muc": scores["muc"]._asdict(), "conll": scores["conll"].f1}


def counted(hits: Bools) -> tuple[int, int]:
    return int(hits.sum()), len(hits)


def ratio(numerator: float, denominator: float) -> float | None:
    return numerator / denominator if denominator else None


def share(hits: Bools) -> float | None:
    return ratio(*counted(hits))
