"""What a model decides about each mention, before entities get their names."""

from dataclasses import dataclass

from anaphor.arrays import Bools, Floats, Ints


@dataclass(frozen=True, slots=True)
class Candidates:
    """The best antecedents of each mention, best first. Unused places hold -1 and 0."""

    antecedents: Ints  # [mention, place]
    probabilities: Floats  # [mention, place]
    accepted: Bools  # [mention, place]: good enough to link


@dataclass(frozen=True, slots=True)
class Links:
    """One item per mention."""

    chain: Ints  # the index of the chain's first mention
    antecedent: Ints  # -1 if there is none
    anaphoric: Floats
    confidence: Floats  # the probability that the mention belongs to its chain's entity
