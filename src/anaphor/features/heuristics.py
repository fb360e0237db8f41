"""The hand-written resolvers whose choices are three of the pair features."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from anaphor.arrays import Bools, Ints, first_true
from anaphor.features.index import previous_equal
from anaphor.features.meaning import PhraseTable
from anaphor.features.pairs import SAME
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.relations import Relations
from anaphor.features.table import number_items

# How many phrases back the searches go. Most end in the first stretch.
_STRETCHES = (range(1, 17), range(17, 65), range(65, 257))
_NEAR = range(1, 49)
_PRONOUN_SENTENCES, _DEFINITE_SENTENCES = 3, 2
_PHRASES_AT_ONCE = 2048


def first_of_chains(antecedents: Ints) -> Ints:
    """Follow each phrase's antecedents (-1 for none) back to the first."""
    first = np.where(antecedents >= 0, antecedents, np.arange(len(antecedents)))
    while not np.array_equal(further := first[first], first):
        first = further
    return first


class Heuristics:
    """Each column holds an earlier phrase for each phrase, or -1."""

    def __init__(self, table: PhraseTable) -> None:
        self.table = table

    def _search(
        self, phrases: Ints, distances: range, test: Callable[[Relations], Bools]
    ) -> tuple[Ints, Bools]:
        """[phrase, distance]: the phrases so far before each, and which of them pass the test."""
        earlier = phrases[:, None] - np.array(distances)
        passed = earlier >= 0
        for start in range(0, len(phrases), _PHRASES_AT_ONCE):
            rows, places = np.nonzero(passed[start : start + _PHRASES_AT_ONCE])
            rows += start
            passed[rows, places] = test(Relations(self.table, earlier[rows, places], phrases[rows]))
        return earlier, passed

    @cached_property
    def closest_compatible(self) -> Ints:
        found = np.full(len(self.table), -1)
        for distances in _STRETCHES:
            waiting = np.flatnonzero(found < 0)
            found[waiting] = _nearest(*self._search(waiting, distances, _compatible))
        return found

    @cached_property
    def pronoun_antecedent(self) -> Ints:
        table = self.table
        pronouns = np.flatnonzero(table.in_family(*THIRD_PERSON_FAMILIES))
        earlier, allowed = self._search(
            pronouns, _NEAR, lambda pairs: ~pairs.disagree & ~pairs.barred_by_syntax
        )
        candidates = np.maximum(earlier, 0)
        distance = table.sentence[pronouns, None] - table.sentence[candidates]
        allowed &= distance <= _PRONOUN_SENTENCES
        subjects = table.subject[pronouns, None] & table.subject[candidates]
        chosen = np.where(table.reflexive[pronouns], _nearest(earlier, allowed), -1)
        for narrowing in (True, distance <= 1, distance == 0, subjects & (distance == 1)):
            left = allowed & narrowing
            chosen = np.where((chosen < 0) & (left.sum(1) == 1), _nearest(earlier, left), chosen)
        found = np.full(len(table), -1)
        found[pronouns] = chosen
        return found

    @cached_property
    def chain(self) -> Ints:
        """The first phrase of the chain that the rules put each phrase in."""
        table = self.table
        participants = table.in_family("i", "we", "you")
        voices = zip(table.family, table.speaker, table.quotation, strict=True)
        nouns = np.flatnonzero(~table.pronoun)
        described = np.full(len(table), -1)
        described[nouns] = _nearest(*self._search(nouns, _NEAR, _describes_again))
        choices = [
            self.pronoun_antecedent,
            previous_equal(number_items(voices) * participants),
            previous_equal(table.string * table.proper),
            table.earlier_alias,
            described,
        ]
        return first_of_chains(first_true(*((one >= 0, one) for one in choices), otherwise=-1))


def _nearest(earlier: Ints, passed: Bools) -> Ints:
    return np.where(passed, earlier, -1).max(1)


def _compatible(pairs: Relations) -> Bools:
    return (pairs.semantic_class == SAME) & ~pairs.constrained & ~pairs.barred_by_syntax


def _describes_again(pairs: Relations) -> Bools:
    table = pairs.table
    near = pairs.second(table.sentence) - pairs.first(table.sentence) <= _DEFINITE_SENTENCES
    modifiers_fit = pairs.modifiers_nest | pairs.second(table.premodifiers.sizes == 0)
    repeated = pairs.second(table.definite & ~table.proper) & pairs.equal(table.head_word)
    return pairs.apposed | pairs.predicated | (repeated & near & modifiers_fit & ~pairs.nested)
