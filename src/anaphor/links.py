"""What a model decides about each mention, before entities get their names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from anaphor.arrays import Floats, Ints


@dataclass(frozen=True, slots=True)
class Candidates:
    """The best antecedents of each mention, best first. Unused places hold -1 and 0."""

    antecedents: Ints  # [mention, place]
    probabilities: Floats  # [mention, place]
    bar: Floats  # [mention]: the probability that a link must exceed


class StandIn(NamedTuple):
    """A noun phrase that a pronoun is much surer of than of the one that names their chain."""

    mention: int
    confidence: float  # the probability that the two corefer


@dataclass(frozen=True, slots=True)
class Links:
    """One item per mention."""

    chain: Ints  # equal within a chain; -1 for a span that is no mention after all
    antecedent: Ints  # -1 if there is none
    anaphoric: Floats
    confidence: Floats  # the probability that the mention belongs to its chain's entity
    stand_ins: Mapping[int, Sequence[StandIn]] = field(default_factory=dict)  # the surest first


@dataclass(frozen=True, slots=True)
class Linking:
    """How a model's candidates become chains, under one scheme."""

    # Whether a mention's candidates share one probability, so that an entity gets their sum.
    exclusive: bool = False
    singleton: float = 0.5  # a span that nothing links to is a mention if it is this likely
    calibration: Sequence[float] = (1.0,)  # the weights that make confidence a probability


def log_total(scores: Floats) -> Floats:
    """[mention, 1]: over its antecedents and having none, which scores 0."""
    total: Floats = np.logaddexp.reduce(scores, axis=1, keepdims=True, initial=0)
    return total


def shares(scores: Floats) -> Floats:
    """The probability of each antecedent."""
    return np.exp(scores - log_total(scores))
