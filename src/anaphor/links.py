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

    chain: Ints  # the index of the chain's first mention; -1 for a span that is no mention after all
    antecedent: Ints  # -1 if there is none
    anaphoric: Floats
    confidence: Floats  # the probability that the mention belongs to its chain's entity


@dataclass(frozen=True, slots=True)
class Linking:
    """How a model's candidates become chains, under one scheme."""

    # Whether a mention's candidates share one probability, so that an entity gets their sum.
    exclusive: bool = False
    singleton: float = 0.5  # a span that nothing links to is a mention if it is this likely
    # The slope and intercept, on the log-odds, that make confidence a probability.
    calibration: tuple[float, float] = (1.0, 0.0)
