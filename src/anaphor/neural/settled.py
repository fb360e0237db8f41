"""Put in the links that a text states, whatever the network makes of them."""

from collections.abc import Mapping

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.features.table import MentionTable
from anaphor.links import shares

_SURE = 8.0  # log-odds
_CONFUSED, _LIKELY = 0.05, 0.2


def settle(
    table: MentionTable, links: Mapping[int, int], antecedents: Ints, scores: Floats
) -> None:
    """`links` has each settled mention's antecedent, or -1 if it has none."""
    for mention, antecedent in links.items():
        # The network has shared the next pronouns among all that it took this mention for.
        confused = antecedents[mention, shares(scores[mention, None])[0] > _CONFUSED]
        for later in table.rest_of_sentence(mention)[1:]:
            likely = antecedents[later, shares(scores[later, None])[0] > _LIKELY]
            if table.family[later] and mention in likely:
                antecedents[later, np.isin(antecedents[later], confused)] = mention
        antecedents[mention], scores[mention] = -1, -np.inf
        if antecedent >= 0:
            antecedents[mention, 0], scores[mention, 0] = antecedent, _SURE
