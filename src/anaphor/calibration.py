"""Fitting the weights that turn a link's evidence into a probability, on annotated documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from anaphor.arrays import Floats, sigmoid
from anaphor.clustering.confidence import THIRD_PERSON, classes, evidence
from anaphor.corpus import AnnotatedDocument
from anaphor.entities import find_entities
from anaphor.evaluation import judge_replacements, linked_chains
from anaphor.evaluation.keys import KeyMentions
from anaphor.evaluation.tokens import on_shared_tokens
from anaphor.features.table import MentionTable
from anaphor.links import Linking, Links
from anaphor.rewriting import build_document

# Holds the weights near the uncalibrated ones where there are few links to learn from.
_PRIOR = 2.0


class Case(NamedTuple):
    group: tuple[int, int]  # the entity, and the mention's class
    probability: float  # before calibration
    right: bool


def fit_calibration(runs: Iterable[tuple[AnnotatedDocument, MentionTable, Links]]) -> list[float]:
    """A logistic regression on whether a mention corefers with the one that names it.

    The links must be uncalibrated.
    """
    cases = [case for run in runs for case in _shared_out(_cases(*run))]
    uncalibrated = Linking().calibration
    if not cases:
        return list(uncalibrated)
    probabilities, kinds, right, shares = map(np.array, zip(*cases, strict=True))
    terms = evidence(probabilities, kinds)
    start = np.pad(uncalibrated, (0, terms.shape[1] - len(uncalibrated)))

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, moved = terms @ weights, weights - start
        value = shares @ (np.logaddexp(0, log_odds) - right * log_odds) + _PRIOR * moved @ moved / 2
        return value, terms.T @ (shares * (sigmoid(log_odds) - right)) + _PRIOR * moved

    weights: list[float] = minimize(loss, start, jac=True).x.round(3).tolist()
    return weights


def _shared_out(cases: Iterable[Case]) -> Iterator[tuple[float, int, bool, float]]:
    """A group counts as one case. Its members err together, and a long one would set the fit."""
    groups = defaultdict(list)
    for case in cases:
        groups[case.group].append(case)
    for (_, kind), members in groups.items():
        yield from ((case.probability, kind, case.right, 1 / len(members)) for case in members)


def _cases(key: AnnotatedDocument, table: MentionTable, links: Links) -> Iterator[Case]:
    entities = find_entities(table, links, singletons=False)
    kinds = classes(table, links.chain).tolist()
    for judged in judge_replacements(key, build_document(table, entities))[0]:
        proposal = judged.proposal
        yield Case((proposal.entity, THIRD_PERSON), proposal.confidence, judged.right_by_name)
    cut, spans = on_shared_tokens(key, linked_chains(table, np.arange(len(table))))
    known = KeyMentions(cut)
    meant = [known.meant_by(span) for [span] in spans]
    for entity, chain in enumerate(entities.chains):
        source = chain.name.mention if chain.name else chain.mentions[0]
        # A key often leaves out one use of a name, such as that in an apposition.
        texts = {at: entities.phrases[at].text for at in chain.mentions if at in entities.phrases}
        proper = chain.name is not None and chain.name.phrase.proper
        sources = [at for at in texts if texts[at] == texts[source]] if proper else [source]
        for mention in chain.mentions:
            if mention != source and kinds[mention] != THIRD_PERSON:
                right = any(
                    known.corefer(meant[mention], meant[at]) for at in sources if at != mention
                )
                yield Case((entity, kinds[mention]), links.confidence[mention], right)
