"""GAP's score: each item is two yes-or-no questions, one for each name."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from anaphor.evaluation.answers import Chains, Place
from anaphor.features.pronouns import FAMILY_OF
from anaphor.formats.gap import GapItem
from anaphor.scoring import Score
from anaphor.scoring.metrics import from_counts

_GENDERS = {"masculine": "he", "feminine": "she"}
_LEAD = re.compile(r"[\w.-]+ (?:[A-Z][\w.-]* )*")
_CONJUNCTIONS = ("and", "or", "&")


def gap_answer(item: GapItem, chains: Chains) -> tuple[bool, bool]:
    """Say, for each name, whether the pronoun's chain has a mention of it alone."""
    linked = [
        place
        for chain in chains
        if any((place.start, place.end) == item.pronoun for place in chain)
        for place in chain
    ]
    first, second = (
        any(_is_of_name(item.text, place, *name) for place in linked) for name in item.names
    )
    return first, second


def score_gap(items: Sequence[GapItem], answers: Iterable[Chains]) -> dict[str, Score]:
    """Score the chains found in each item's text: "overall", "masculine" and "feminine"."""
    pairs = zip(items, answers, strict=True)
    said = np.array([gap_answer(*pair) for pair in pairs], dtype=bool).reshape(-1, 2)
    true = np.array([item.corefers for item in items], dtype=bool).reshape(-1, 2)
    families = [FAMILY_OF.get(item.text[slice(*item.pronoun)].lower()) for item in items]
    groups = {"overall": [True] * len(items)} | {
        gender: [own == family for own in families] for gender, family in _GENDERS.items()
    }
    scores = {}
    for name, rows in groups.items():
        right = (said & true)[rows].sum()
        counts = np.array([right, true[rows].sum(), right, said[rows].sum()], dtype=np.float64)
        scores[name] = Score(*from_counts(counts).tolist())
    return scores


def _is_of_name(text: str, place: Place, start: int, end: int) -> bool:
    """Its head is in the name, or leads straight up to it, as in "critic Ada Gray" for "Gray"."""
    if place.head >= end or place.end <= start or _is_list(text, place, end):
        return False
    return place.head >= start or bool(_LEAD.fullmatch(text, place.head, start))


def _is_list(text: str, place: Place, name_end: int) -> bool:
    """The first name heads "Ada, Ben and Cy". The words decide, so that no parser has a say."""
    words = re.findall(r"[\w&][\w.'’-]*", text[name_end : place.end])
    return next((word for word in words if not word[0].isupper()), None) in _CONJUNCTIONS
