"""The gender that a text has given somebody so far. The scorer sees two phrases, and no more.

After "Jiwon Osei said she", it would take a later "Osei" for a "he" as readily as anybody else.
"""

import numpy as np

from anaphor.arrays import Floats, Ints, first_true
from anaphor.features.table import FEMININE, MASCULINE, PLURAL, MentionTable, number_items
from anaphor.links import shares

# Evidence is counted in pronouns: up for "she", and down for "he".
_KNOWN, _ENOUGH = 2.0, 0.6
# A pronoun that goes against the evidence so far has more likely lost its way.
_CONTRARY = 0.3
_NEGLIGIBLE = 0.05


def established_genders(
    table: MentionTable, gender: Ints, antecedents: Ints, scores: Floats
) -> tuple[Ints, Ints]:
    """Fill the gaps in `gender`: for each mention, and for each of its antecedents by then."""
    pronoun = table.in_family("he", "she")
    person = (table.analysis.types == "person") & (table.number != PLURAL) & (table.family == 0)
    named = zip(table.titles, table.names, range(len(table)), strict=True)
    bearer = number_items((title, name) if name else at + 1 for title, name, at in named)
    sign = (gender == FEMININE) * 1.0 - (gender == MASCULINE)
    evidence = np.zeros(len(table) + 1)
    own, theirs = np.zeros(len(table)), np.zeros(antecedents.shape)
    bearers = bearer[antecedents] * (person | pronoun)[antecedents] * (antecedents >= 0)
    odds = shares(scores)
    odds *= (odds > _NEGLIGIBLE) & (bearers > 0) & (bearers != bearer[:, None])
    for mention in np.flatnonzero(person | pronoun).tolist():
        others, one = bearers[mention], bearer[mention]
        theirs[mention] = known = evidence[others]
        if pronoun[mention]:
            weight = np.where(known * sign[mention] < 0, _CONTRARY, 1)
            np.add.at(evidence, others, sign[mention] * odds[mention] * weight)
        evidence[one] += _KNOWN * sign[mention] or odds[mention] @ known.clip(-1, 1)
        own[mention] = evidence[one]
    return _filled(gender, own), _filled(gender[antecedents], theirs)


def _filled(gender: Ints, evidence: Floats) -> Ints:
    return first_true(
        (gender > 0, gender),
        (evidence >= _ENOUGH, FEMININE),
        (evidence <= -_ENOUGH, MASCULINE),
        otherwise=0,
    )
