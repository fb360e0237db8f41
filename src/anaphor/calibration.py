"""Fitting the weights that turn a link's evidence into a probability, on annotated documents."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import minimize

from anaphor.arrays import Floats, sigmoid
from anaphor.corpus import AnnotatedDocument
from anaphor.entities import find_entities
from anaphor.evaluation import judge_replacements, linked_chains
from anaphor.evaluation.keys import KeyMentions
from anaphor.evaluation.tokens import on_shared_tokens
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import MentionTable
from anaphor.links import Linking, Links
from anaphor.rewriting import build_document

# Holds the weights near the uncalibrated ones where there are few links to learn from.
_PRIOR = 2.0


def fit_calibration(runs: Iterable[tuple[AnnotatedDocument, MentionTable, Links]]) -> list[float]:
    """A logistic regression on whether a mention corefers with the one that names its entity."""
    cases = [case for run in runs for case in _cases(*run)]
    uncalibrated = Linking().calibration
    if not cases:
        return list(uncalibrated)
    evidence, right = map(np.array, zip(*cases, strict=True))
    start = np.pad(uncalibrated, (0, evidence.shape[1] - len(uncalibrated)))

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, moved = evidence @ weights, weights - start
        value = (np.logaddexp(0, log_odds) - right * log_odds).sum() + _PRIOR * moved @ moved / 2
        return value, evidence.T @ (sigmoid(log_odds) - right) + _PRIOR * moved

    weights: list[float] = minimize(loss, start, jac=True).x.round(3).tolist()
    return weights


def _cases(
    key: AnnotatedDocument, table: MentionTable, links: Links
) -> Iterator[tuple[Floats, bool]]:
    assert links.evidence is not None
    entities = find_entities(table, links, singletons=False)
    third = table.in_family(*THIRD_PERSON_FAMILIES)
    pronoun_at = {table.words.starts[table.starts[at]]: at for at in np.flatnonzero(third)}
    for judged in judge_replacements(key, build_document(table, entities))[0]:
        if judged.proposal.start in pronoun_at:
            yield links.evidence[pronoun_at[judged.proposal.start]], judged.right_by_name
    cut, spans = on_shared_tokens(key, linked_chains(table, np.arange(len(table))))
    known = KeyMentions(cut)
    meant = [known.meant_by(span) for [span] in spans]
    for chain in entities.chains:
        source = chain.name.mention if chain.name else chain.mentions[0]
        for mention in chain.mentions:
            if mention != source and not third[mention]:
                yield links.evidence[mention], known.corefer(meant[mention], meant[source])
