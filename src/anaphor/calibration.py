"""Fitting the weights that turn a link's evidence into a probability, on annotated documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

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


class Case(NamedTuple):
    group: tuple[int, bool]  # the entity, and whether this is one of its third-person pronouns
    evidence: Floats
    right: bool


def fit_calibration(runs: Iterable[tuple[AnnotatedDocument, MentionTable, Links]]) -> list[float]:
    """A logistic regression on whether a mention corefers with the one that names its entity."""
    cases = [case for run in runs for case in _shared_out(_cases(*run))]
    uncalibrated = Linking().calibration
    if not cases:
        return list(uncalibrated)
    evidence, right, shares = map(np.array, zip(*cases, strict=True))
    start = np.pad(uncalibrated, (0, evidence.shape[1] - len(uncalibrated)))

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, moved = evidence @ weights, weights - start
        value = shares @ (np.logaddexp(0, log_odds) - right * log_odds) + _PRIOR * moved @ moved / 2
        return value, evidence.T @ (shares * (sigmoid(log_odds) - right)) + _PRIOR * moved

    weights: list[float] = minimize(loss, start, jac=True).x.round(3).tolist()
    return weights


def _shared_out(cases: Iterable[Case]) -> Iterator[tuple[Floats, bool, float]]:
    """A group counts as one case. Its members err together, and a long one would set the fit."""
    groups = defaultdict(list)
    for case in cases:
        groups[case.group].append(case)
    for members in groups.values():
        yield from ((case.evidence, case.right, 1 / len(members)) for case in members)


def _cases(key: AnnotatedDocument, table: MentionTable, links: Links) -> Iterator[Case]:
    assert links.evidence is not None
    entities = find_entities(table, links, singletons=False)
    third = table.in_family(*THIRD_PERSON_FAMILIES)
    pronoun_at = {table.words.starts[table.starts[at]]: at for at in np.flatnonzero(third)}
    for judged in judge_replacements(key, build_document(table, entities))[0]:
        if judged.proposal.start in pronoun_at:
            evidence = links.evidence[pronoun_at[judged.proposal.start]]
            yield Case((judged.proposal.entity, True), evidence, judged.right_by_name)
    cut, spans = on_shared_tokens(key, linked_chains(table, np.arange(len(table))))
    known = KeyMentions(cut)
    meant = [known.meant_by(span) for [span] in spans]
    for entity, chain in enumerate(entities.chains):
        source = chain.name.mention if chain.name else chain.mentions[0]
        for mention in chain.mentions:
            if mention != source and not third[mention]:
                right = known.corefer(meant[mention], meant[source])
                yield Case((entity, False), links.evidence[mention], right)
