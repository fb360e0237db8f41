"""How likely a pronoun is to corefer with each of the noun phrases around it in its chain."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.table import PRONOUN, MentionTable

_REACH = 32  # mentions of the chain, on each side
_NEGLIGIBLE = 0.01


def nearby_nouns(
    table: MentionTable, chain: Ints, pronouns: Bools, antecedents: Ints, steps: Floats
) -> tuple[Ints, Floats]:
    """[pronoun, place]: mentions and their probabilities, which are 0 for all but noun phrases.

    `steps` has the probability that a mention takes each of its `antecedents` in its own chain.
    """
    members = np.flatnonzero(np.isin(chain, chain[pronouns]))
    members = members[np.argsort(chain[members], kind="stable")]
    place = np.full(len(table), -_REACH)
    place[members] = np.arange(len(members))
    behind = _coreference_band(place[antecedents[members]], steps[members])
    own = place[pronouns, None]
    distances = np.arange(1, _REACH)
    others = np.hstack([own - distances, own + distances])
    later, earlier = np.maximum(own, others), np.minimum(own, others)
    together = behind[np.minimum(later, len(members) - 1), earlier % _REACH]
    mentions = members.take(others, mode="clip")
    usable = (earlier >= 0) & (later < len(members)) & (table.kind[mentions] != PRONOUN)
    return mentions, together * usable


def _coreference_band(antecedents: Ints, steps: Floats) -> Floats:
    """[mention, earlier mention % _REACH]: the probability that the two corefer.

    A mention corefers with whatever its antecedent does. That also joins two mentions which
    both point at a third, and a pronoun with the name that comes after it.
    """
    near = np.arange(len(steps))[:, None] - antecedents < _REACH
    steps = (steps * near).astype(np.float32)
    slots = antecedents % _REACH
    band = np.zeros((len(steps), _REACH), dtype=np.float32)
    recent = np.zeros((_REACH, _REACH), dtype=np.float32)  # between the latest mentions
    for mention, linked in enumerate((steps.sum(axis=1) > _NEGLIGIBLE).tolist()):
        if linked:
            band[mention] = steps[mention] @ recent[slots[mention]]
        slot = mention % _REACH
        recent[slot] = recent[:, slot] = band[mention]
        recent[slot, slot] = 1
    return band
