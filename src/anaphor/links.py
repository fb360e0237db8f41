"""What a model decides about each mention, before entities get their names."""

from collections.abc import Sequence
from dataclasses import dataclass

from anaphor.arrays import Floats, Ints


@dataclass(frozen=True, slots=True)
class Candidates:
    """The best antecedents of each mention, best first. Unused places hold -1 and 0."""

    antecedents: Ints  # [mention, place]
    probabilities: Floats  # [mention, place]
    bar: Floats  # [mention]: the probability that a link must exceed


@dataclass(frozen=True, slots=True)
class Links:
    """One item per mention."""

    chain: Ints  # equal within a chain; -1 for a span that is no mention after all
    antecedent: Ints  # -1 if there is none
    anaphoric: Floats
    confidence: Floats  # the probability that the mention belongs to its chain's entity
    # [mention, term]: what `confidence` was made from, which training fits the calibration on
    evidence: Floats | None = None


@dataclass(frozen=True, slots=True)
class Linking:
    """How a model's candidates become chains, under one scheme."""

    # Whether a mention's candidates share one probability, so that an entity gets their sum.
    exclusive: bool = False
    singleton: float = 0.5  # a span that nothing links to is a mention if it is this likely
    calibration: Sequence[float] = (1.0,)  # the weights that make confidence a probability
