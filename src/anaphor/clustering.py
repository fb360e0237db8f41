import numpy as np
from anaphor.links import *
def link_mentions(table, anaphoric, candidates, linking):
    ante = np.where(candidates.accepted[:, 0], candidates.antecedents[:, 0], -1)
    chain = np.arange(len(table))
    for m, a in enumerate(ante.tolist()):
        if a >= 0: chain[m] = chain[a]
    return Links(chain, ante, anaphoric, np.where(ante >= 0, candidates.probabilities.sum(1), 1))
