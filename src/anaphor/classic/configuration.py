"""The choices that make one variant of the papers' resolver."""

from dataclasses import dataclass, replace

from anaphor.features.table import KINDS
from anaphor.learners import LEARNERS

LEARNER_NAMES = {"c45": "C4.5", "ripper": "RIPPER", "maxent": "MaxEnt"}
USES = {
    "none": "not used",
    "constraint": "a constraint",
    "bypass": "a constraint that STR_MATCH and ALIAS bypass",
    "feature": "a yes/no feature",
    "probability": "a real-valued feature",
    "oracle": "a constraint read from the key",
}
# An anaphor's positive instance is its closest antecedent, or for a non-pronoun, under
# "confident", its closest antecedent that is no pronoun.
PAIRINGS = ("closest", "confident")
FEATURE_SETS = ("all", "selected")

_COST_RATIOS = (*(1 / ratio for ratio in range(10, 1, -1)), *map(float, range(1, 11)))
_THRESHOLDS = tuple(step / 20 for step in range(1, 21))


def grid(learner: str) -> tuple[float, ...]:
    """Ng's values of conservativeness: cost ratios for RIPPER, otherwise thresholds on the
    probability of *not* being anaphoric. A higher value calls more phrases anaphoric."""
    return _COST_RATIOS if learner == "ripper" else _THRESHOLDS


def default_conservativeness(learner: str) -> float:
    return 1.0 if learner == "ripper" else 0.5


def show_conservativeness(learner: str, *values: float) -> str:
    """As the papers write it: "cr=1/3" or "t=0.7"."""
    if learner == "ripper":
        return "cr=" + ", ".join(f"1/{1 / cr:g}" if cr < 1 else f"{cr:g}" for cr in values)
    return "t=" + ", ".join(f"{threshold:g}" for threshold in values)


@dataclass(frozen=True, slots=True)
class Configuration:
    coreference: str  # a learner
    use: str = "none"  # of anaphoricity
    anaphoricity: str = "maxent"  # a learner
    conservativeness: tuple[float, ...] = ()  # for each of KINDS; the learner's default if empty
    pairing: str = "closest"
    features: str = "all"

    def __post_init__(self) -> None:
        for value, choices in (
            (self.coreference, LEARNERS),
            (self.use, USES),
            (self.anaphoricity, LEARNERS),
            (self.pairing, PAIRINGS),
            (self.features, FEATURE_SETS),
        ):
            if value not in choices:
                raise ValueError(f"{value!r} is not one of {', '.join(choices)}")
        default = [default_conservativeness(self.anaphoricity)] * len(KINDS)
        values = tuple(map(float, self.conservativeness or default))
        if len(values) != len(KINDS) or not all(value > 0 for value in values):
            raise ValueError(f"conservativeness needs a value above 0 for each of {KINDS}")
        object.__setattr__(self, "conservativeness", values)

    def using(self, use: str, learner: str) -> "Configuration":
        """This resolver with a locally optimised anaphoricity classifier."""
        return replace(self, use=use, anaphoricity=learner, conservativeness=())

    def at(self, value: float, kind: int | None = None) -> "Configuration":
        """This resolver with another conservativeness, for one kind of phrase or for all."""
        values = (
            value if kind in (None, place) else old
            for place, old in enumerate(self.conservativeness)
        )
        return replace(self, conservativeness=tuple(values))

    @property
    def baseline(self) -> "Configuration":
        return self.using("none", "maxent")

    @property
    def setting(self) -> str:
        """The conservativeness in print, if it has any effect."""
        if self.use not in ("constraint", "bypass", "feature"):
            return ""
        values = self.conservativeness
        shown = values if len(set(values)) > 1 else values[:1]
        return show_conservativeness(self.anaphoricity, *shown)

    def __str__(self) -> str:
        pairs = (
            f"{LEARNER_NAMES[self.coreference]} on {self.features} features "
            f"and {self.pairing} antecedents"
        )
        by_kind = "for pronouns, names and nominals" if "," in self.setting else ""
        details = " ".join(filter(None, [LEARNER_NAMES[self.anaphoricity], self.setting, by_kind]))
        return f"{pairs}; anaphoricity ({details}) is {USES[self.use]}"
