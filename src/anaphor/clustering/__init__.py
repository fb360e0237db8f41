"""From each mention's candidate antecedents to chains, for every kind of model."""

import numpy as np

from anaphor.arrays import Floats
from anaphor.clustering.chains import build_chains
from anaphor.clustering.confidence import calibrated, link_evidence
from anaphor.clustering.people import find_people
from anaphor.features.table import MentionTable
from anaphor.links import Candidates, Linking, Links


def link_mentions(
    table: MentionTable, anaphoric: Floats, candidates: Candidates, linking: Linking
) -> Links:
    people = find_people(table, candidates)
    chain, antecedent = build_chains(table, candidates, people, exclusive=linking.exclusive)
    evidence = link_evidence(table, candidates, people, chain, exclusive=linking.exclusive)
    alone = np.bincount(chain, minlength=len(table))[chain] == 1
    chain = np.where(alone & (table.analysis.detected < linking.singleton), -1, chain)
    return Links(chain, antecedent, anaphoric, calibrated(evidence, linking.calibration), evidence)
