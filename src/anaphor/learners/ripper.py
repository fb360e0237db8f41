"""Cohen's RIPPER: an ordered list of rules for the rarer class, with a cost ratio."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.learners.bitsets import WORD, Bits, pack, rows_of, size_of
from anaphor.learners.instances import (
    CLASS_SIGNS,
    Columns,
    Feature,
    Instances,
    laplace,
    read_counts,
)

_OPERATORS = {"=": np.equal, "<=": np.less_equal, ">=": np.greater_equal}
_SPARE_BITS = 64
_NEARLY_ZERO = 1e-9


@dataclass(frozen=True, slots=True)
class Condition:
    feature: Feature
    operator: str
    value: float

    def __str__(self) -> str:
        return f"{self.feature.name}{self.operator}{self.feature.show(self.value)}"

    def to_json(self) -> list[Any]:
        value = self.value if self.feature.numeric else self.feature.show(self.value)
        return [self.feature.name, self.operator, value]

    @classmethod
    def from_json(cls, saved: Sequence[Any], features: Mapping[str, Feature]) -> "Condition":
        name, operator, value = saved
        feature = features[name]
        if operator not in _OPERATORS:
            raise ValueError(f"{operator!r} is not an operator")
        if not feature.numeric:
            return cls(feature, operator, feature.values.index(value))
        return cls(feature, operator, value if isinstance(value, int) else float(value))


@dataclass(frozen=True, slots=True)
class Rule:
    conditions: tuple[Condition, ...]  # none in the default rule
    positive: bool
    counts: tuple[int, int]  # training cases for which it fires first: negative, positive

    def __str__(self) -> str:
        tally = f"({self.counts[self.positive]}/{self.counts[not self.positive]})."
        if not self.conditions:
            return f"default {CLASS_SIGNS[self.positive]} {tally}"
        return f"{CLASS_SIGNS[self.positive]} :- {', '.join(map(str, self.conditions))} {tally}"


@dataclass(frozen=True)
class RuleList:
    learner: ClassVar[str] = "ripper"
    rules: tuple[Rule, ...]  # the default is last

    @classmethod
    def train(
        cls, instances: Instances, *, cost_ratio: float = 1, passes: int = 2, seed: int = 0
    ) -> "RuleList":
        """`cost_ratio` is the cost of misclassifying a positive over that of a negative."""
        search = _Search(instances, cost_ratio, seed)
        rules = search.without_harmful(search.extended([]))
        for _ in range(passes):
            rules = search.without_harmful(search.extended(search.optimised(rules)))
        return cls(search.finished(rules))

    @property
    def used_features(self) -> list[str]:
        names = (condition.feature.name for rule in self.rules for condition in rule.conditions)
        return list(dict.fromkeys(names))

    def probabilities(self, columns: Columns) -> Floats:
        return np.array([laplace(*rule.counts) for rule in self.rules])[self._fired(columns)]

    def decisions(self, columns: Columns) -> Bools:
        """The class of the rule that fires. Under a cost ratio it may be the less likely one."""
        return np.array([rule.positive for rule in self.rules])[self._fired(columns)]

    def _fired(self, columns: Columns) -> Ints:
        @cache
        def meeting(condition: Condition) -> Bits:
            test = _OPERATORS[condition.operator]
            return pack(test(columns[condition.feature.name], condition.value))

        fired = np.full(len(columns), len(self.rules) - 1)
        for place in reversed(range(len(self.rules) - 1)):
            covered = np.bitwise_and.reduce([*map(meeting, self.rules[place].conditions)])
            fired[rows_of(covered)] = place
        return fired

    def explain(self, columns: Columns, row: int) -> list[str]:
        """The rule that fires for a row."""
        return [str(self.rules[self._fired(columns.take(np.array([row])))[0]])]

    def describe(self) -> str:
        """The rules as RIPPER prints them, each with the cases that it gets right and wrong."""
        return "\n".join(map(str, self.rules))

    def to_json(self) -> dict[str, Any]:
        rules = [
            {
                "if": [condition.to_json() for condition in rule.conditions],
                "class": CLASS_SIGNS[rule.positive],
                "counts": [*rule.counts],
            }
            for rule in self.rules
        ]
        return {"learner": self.learner, "rules": rules}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any], features: Mapping[str, Feature]) -> "RuleList":
        rules = tuple(
            Rule(
                tuple(Condition.from_json(condition, features) for condition in rule["if"]),
                rule["class"] == "+",
                read_counts(rule["counts"]),
            )
            for rule in saved["rules"]
        )
        if [place for place, rule in enumerate(rules) if not rule.conditions] != [len(rules) - 1]:
            raise ValueError("the last rule, and no other, must be the default")
        return cls(rules)


def subset_bits(size: float, chosen: float, chance: float) -> float:
    """The bits that name `chosen` of `size` things, each expected with the given chance."""
    chance = min(max(chance, _NEARLY_ZERO), 1 - _NEARLY_ZERO)
    chosen = min(chosen, size)  # errors weighted by their cost can outnumber the cases
    return -chosen * math.log2(chance) - (size - chosen) * math.log2(1 - chance)


def rule_bits(length: int, possible_conditions: int) -> float:
    length_bits = math.log2(length)
    if length_bits > 1:
        length_bits += 2 * math.log2(length_bits)
    return (
        length_bits + subset_bits(possible_conditions, length, length / possible_conditions)
    ) / 2


# While it is being learned, a rule is a list of places in _Cases.conditions.
_Draft = list[int]


class _Cases:
    """The training cases that meet each condition, as bitsets.

    "Hits" are the cases of the class that the rules predict; they fill the first words, and the
    "strays" of the other class the rest. Within a class the cases are sorted, so that those which a
    rule covers lie in few words.
    """

    def __init__(self, instances: Instances) -> None:
        codes, counts = instances.distinct
        self.target = bool(counts[:, 1].sum() <= counts[:, 0].sum())
        hits, strays = (
            np.arange(len(counts)).repeat(counts[:, int(label)])
            for label in (self.target, not self.target)
        )
        padding = np.full(-len(hits) % WORD, -1)
        rows = np.concatenate([hits, padding, strays])
        self.hit_words = (len(hits) + len(padding)) // WORD
        self.all = pack(rows >= 0)

        # A condition is a stored test or its negation, which halves the counting.
        tests: list[Bits] = []
        self.conditions: list[Condition] = []
        sources: list[tuple[int, bool]] = []
        self.possible_conditions = 0

        def add(members: Bools, condition: Condition, negation: Condition | None) -> None:
            for negated, found in enumerate(filter(None, (condition, negation))):
                self.conditions.append(found)
                sources.append((len(tests), bool(negated)))
            tests.append(pack(members))

        for feature, levels, column in zip(
            instances.features, instances.levels, codes, strict=True
        ):
            column, values = column.take(rows), levels.tolist()
            self.possible_conditions += len(values) * (2 if feature.numeric else 1)
            if feature.numeric:
                for place in range(len(values) - 1):
                    above = Condition(feature, ">=", values[place + 1])
                    add(column <= place, Condition(feature, "<=", values[place]), above)
            elif len(values) == 2:
                add(column == 1, Condition(feature, "=", 1), Condition(feature, "=", 0))
            else:
                for value in values:
                    add(column == value, Condition(feature, "=", value), None)
        self._by_test = np.array(tests, dtype=np.uint64).reshape(len(tests), len(self.all))
        self._by_word = np.ascontiguousarray(self._by_test.T)
        self._test = np.array([test for test, _ in sources], dtype=int)
        self._negated = np.array([negated for _, negated in sources], dtype=bool)

    def meeting(self, rule: _Draft, among: Bits) -> Bits:
        for condition in rule:
            members = self._by_test[self._test[condition]]
            among = among & (~members if self._negated[condition] else members)
        return among

    def tally(self, cases: Bits) -> tuple[int, int]:
        return size_of(cases[: self.hit_words]), size_of(cases[self.hit_words :])

    def tally_each(self, cases: Bits) -> list[Ints]:
        """The hits, and the strays, that each condition would keep of these cases."""
        words = np.flatnonzero(cases)
        boundary = np.searchsorted(words, self.hit_words)
        kept = []
        for part in (words[:boundary], words[boundary:]):
            met = np.zeros(len(self._by_test), dtype=np.int64)
            # So few words at a time stay in the cache, and their counts fit in 16 bits.
            for start in range(0, len(part), 256):
                chunk = part[start : start + 256]
                both = self._by_word.take(chunk, axis=0)
                both &= cases[chunk, None]
                met += np.bitwise_count(both).sum(0, dtype=np.uint16)
            met = met[self._test]
            kept.append(np.where(self._negated, size_of(cases[part]) - met, met))
        return kept


class _Search(_Cases):
    def __init__(self, instances: Instances, cost_ratio: float, seed: int) -> None:
        super().__init__(instances)
        ratio = cost_ratio if self.target else 1 / cost_ratio
        self.miss_cost, self.stray_cost = 2 * ratio / (1 + ratio), 2 / (1 + ratio)
        self.hits, self.strays = self.tally(self.all)
        self.random = np.random.default_rng(seed)

    def extended(self, rules: list[_Draft]) -> list[_Draft]:
        """Add rules for the hits that are still uncovered."""
        rules = list(rules)
        left = self.all & ~self._covered(rules)
        shortest = self._description_length(rules, self.all & ~left)
        while left[: self.hit_words].any():
            growing, pruning = self._split(left)
            if not (rule := self._grown([], growing)):
                break
            hits, strays = self._prefix_tallies(rule, pruning)
            stray_costs = (strays + 1) * self.stray_cost
            worth = ((hits + 1) * self.miss_cost - stray_costs) / (
                hits * self.miss_cost + stray_costs + 1
            )
            rule = rule[: worth.argmax() + 1]
            covered = self.meeting(rule, left)
            left = left & ~covered
            length = self._description_length([*rules, rule], self.all & ~left)
            if not self._pays(covered) or length > shortest + _SPARE_BITS:
                break
            rules.append(rule)
            shortest = min(shortest, length)
        return rules

    def optimised(self, rules: list[_Draft]) -> list[_Draft]:
        """Let a revision and a replacement compete with each rule."""
        rules = list(rules)
        covered_after = [self._covered([])]
        for rule in reversed(rules):
            covered_after.insert(0, covered_after[0] | self.meeting(rule, self.all))
        left = self.all
        for place, later in enumerate(covered_after[1:]):
            growing, pruning = self._split(left)
            rivals = [rules[place]]
            for start in (rules[place], []):
                if rule := self._grown(start, growing):
                    hits, strays = self._prefix_tallies(rule, pruning & ~later)
                    loss = strays * self.stray_cost - hits * self.miss_cost
                    rivals.append(rule[: loss.argmin() + 1])
            others = (self.all & ~left) | later
            lengths = [
                self._description_length([rule], others | self.meeting(rule, left))
                for rule in rivals
            ]
            rules[place] = rivals[int(np.argmin(lengths))]
            left = left & ~self.meeting(rules[place], left)
        return rules

    def without_harmful(self, rules: list[_Draft]) -> list[_Draft]:
        """Last first, delete each rule that saves no bits or costs more than it gains."""
        covered_before = [self._covered([])]
        for rule in rules:
            covered_before.append(covered_before[-1] | self.meeting(rule, self.all))
        kept: list[_Draft] = []
        later = covered_before[0]
        for rule, earlier in reversed(list(zip(rules, covered_before, strict=False))):
            covered = self.meeting(rule, self.all)
            with_it = self._description_length([rule], earlier | later | covered)
            without = self._description_length([], earlier | later)
            if with_it < without and self._pays(covered & ~earlier):
                kept.insert(0, rule)
                later = later | covered
        return kept

    def finished(self, drafts: list[_Draft]) -> tuple[Rule, ...]:
        rules, left = [], self.all
        for draft in [*drafts, []]:
            covered = self.meeting(draft, left)
            hits, strays = self.tally(covered)
            counts = (strays, hits) if self.target else (hits, strays)
            conditions = tuple(self.conditions[place] for place in draft)
            rules.append(Rule(conditions, self.target == bool(draft), counts))
            left = left & ~covered
        return tuple(rules)

    def _covered(self, rules: list[_Draft]) -> Bits:
        covered = np.zeros_like(self.all)
        for rule in rules:
            covered |= self.meeting(rule, self.all)
        return covered

    def _split(self, cases: Bits) -> tuple[Bits, Bits]:
        """Draw a third of each class for pruning, and leave the rest for growing."""
        drawn = np.zeros(len(cases) * WORD, dtype=bool)
        rows = rows_of(cases)
        for part in np.split(rows, [np.searchsorted(rows, self.hit_words * WORD)]):
            if len(part):
                lots = self.random.random(len(part), dtype=np.float32)
                drawn[part] = lots < np.partition(lots, len(part) // 3)[len(part) // 3]
        pruning = pack(drawn)
        return cases & ~pruning, pruning

    def _grown(self, start: _Draft, cases: Bits) -> _Draft:
        """Add the condition with the highest FOIL gain, until no stray is left or none helps."""
        rule, cases = list(start), self.meeting(start, cases)
        hits, strays = self.tally(cases)
        while hits and strays and self.conditions:
            kept_hits, kept_strays = self.tally_each(cases)
            purity = np.log2((kept_hits + 1) / (kept_hits + kept_strays + 1))
            best = int((kept_hits * (purity - np.log2((hits + 1) / (hits + strays + 1)))).argmax())
            if kept_hits[best] == 0 or kept_strays[best] == strays:
                break
            rule.append(best)
            cases = self.meeting([best], cases)
            hits, strays = kept_hits[best], kept_strays[best]
        return rule

    def _prefix_tallies(self, rule: _Draft, cases: Bits) -> Ints:
        """[hits or strays, length - 1]"""
        tallies = []
        for condition in rule:
            cases = self.meeting([condition], cases)
            tallies.append(self.tally(cases))
        return np.array(tallies).T

    def _pays(self, covered: Bits) -> bool:
        hits, strays = self.tally(covered)
        return strays * self.stray_cost < hits * self.miss_cost

    def _description_length(self, rules: list[_Draft], covered: Bits) -> float:
        """The bits for these rules, and for the errors made by covering these cases."""
        hits, strays = self.tally(covered)
        misses, cases = self.hits - hits, self.hits + self.strays
        inside, outside = hits + strays, cases - hits - strays
        stray_loss, miss_loss = strays * self.stray_cost, misses * self.miss_cost
        loss, share = stray_loss + miss_loss, self.hits / cases
        if inside >= outside:
            stray_chance, miss_chance = share * loss / inside, misses / max(outside, 1)
        else:
            stray_chance, miss_chance = strays / max(inside, 1), (1 - share) * loss / outside
        return (
            sum(rule_bits(len(rule), self.possible_conditions) for rule in rules)
            + math.log2(cases + 1)
            + subset_bits(inside, stray_loss, stray_chance)
            + subset_bits(outside, miss_loss, miss_chance)
        )
