"""How an earlier and a later phrase stand to each other in form, syntax and meaning."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anaphor.arrays import Bools, Ints
from anaphor.features.lexicon import CLASSES
from anaphor.features.meaning import FEMALE, OBJECT, PERSON, UNKNOWN_CLASS, PhraseTable
from anaphor.features.pairs import DIFFERENT, SAME, UNKNOWN, compare


def _class_verdicts() -> Ints:
    """[class, class]: SAME for equal classes and for parent and child."""
    classes = np.arange(len(CLASSES))
    parent = np.where(classes <= FEMALE, PERSON, OBJECT)
    akin = (classes[:, None] == classes) | (parent[:, None] == classes)
    verdicts = np.where(akin | akin.T, SAME, DIFFERENT)
    verdicts[UNKNOWN_CLASS] = verdicts[:, UNKNOWN_CLASS] = UNKNOWN
    return verdicts


_CLASS_VERDICTS = _class_verdicts()


class Relations:
    """One item per pair. `number`, `gender` and `semantic_class` are UNKNOWN, SAME or DIFFERENT."""

    def __init__(self, table: PhraseTable, earlier: Ints, later: Ints) -> None:
        self.table = table
        self.earlier = earlier
        self.later = later

    def first(self, column: NDArray[Any]) -> NDArray[Any]:
        return column.take(self.earlier)

    def second(self, column: NDArray[Any]) -> NDArray[Any]:
        return column.take(self.later)

    def both(self, column: Bools) -> Bools:
        return self.first(column) & self.second(column)

    def equal(self, column: NDArray[Any]) -> Bools:
        return self.first(column) == self.second(column)

    @cached_property
    def number(self) -> Ints:
        return compare(self.table.number, self.earlier, self.later)

    @cached_property
    def gender(self) -> Ints:
        return compare(self.table.gender, self.earlier, self.later)

    @cached_property
    def disagree(self) -> Bools:
        differ = (self.number == DIFFERENT) | (self.gender == DIFFERENT)
        return differ | ~self.equal(self.table.animate)

    @cached_property
    def semantic_class(self) -> Ints:
        classes = self.table.semantic_class
        verdict = _CLASS_VERDICTS[self.first(classes), self.second(classes)]
        return np.where((verdict == UNKNOWN) & self.equal(self.table.head_word), SAME, verdict)

    @cached_property
    def kinship(self) -> tuple[Ints, Ints]:
        return self.table.kinship.between(self.earlier, self.later)

    @cached_property
    def shared_content(self) -> Ints:
        return self.table.content.shared(self.earlier, self.later)

    @cached_property
    def substring(self) -> Bools:
        """Whether one's content words are a proper substring of the other's."""
        content = self.table.content
        found = content.nested(self.earlier, self.later, self.shared_content)
        likely = np.flatnonzero(found & ~self.equal(self.table.string))
        found[:] = False
        pairs = self.earlier[likely].tolist(), self.later[likely].tolist()
        found[likely] = list(map(content.is_part, *pairs))
        return found

    @cached_property
    def modifiers_nest(self) -> Bools:
        sets = self.table.premodifiers
        return sets.nested(self.earlier, self.later, sets.shared(self.earlier, self.later))

    @cached_property
    def names_differ(self) -> Bools:
        """Whether each holds a name, and these share no word."""
        names = self.table.proper_nouns
        return self.both(names.sizes > 0) & (names.shared(self.earlier, self.later) == 0)

    @cached_property
    def apposed(self) -> Bools:
        return self.second(self.table.appositive_host) == self.first(self.table.heads)

    @cached_property
    def predicated(self) -> Bools:
        predicate, heads = self.table.predicate, self.table.heads
        inverted = self.second(predicate) == self.first(heads)
        return (self.first(predicate) == self.second(heads)) | inverted

    @cached_property
    def _unequated(self) -> Bools:
        """An apposition or a predication is exempt from every syntactic constraint."""
        return ~(self.apposed | self.predicated)

    @cached_property
    def in_one_phrase(self) -> Bools:
        return self.equal(self.table.outermost) & self._unequated

    @cached_property
    def nested(self) -> Bools:
        return (self.second(self.table.ends) <= self.first(self.table.ends)) & self._unequated

    @cached_property
    def bound(self) -> Bools:
        """Whether the earlier c-commands a phrase that must be free: a plain pronoun in its
        clause, or a non-pronoun there or in the clause's complement."""
        table = self.table
        commands = table.subject | table.has_role("obj", "iobj")
        predicate = self.first(np.where(commands, table.governor, -2))
        below = predicate == self.second(table.clause)
        below |= predicate == self.second(np.where(table.pronoun, -1, table.matrix_clause))
        free = self.second(~table.reflexive & ~table.possessor)
        return below & free & ~self.in_one_phrase & self._unequated

    @cached_property
    def contraindexed(self) -> Bools:
        table = self.table
        by_preposition = self.second(table.prepositional_host) == self.first(table.heads)
        by_verb = self.first(table.subject & ~table.pronoun) & self.equal(table.governor)
        by_verb &= self.second(table.complement & ~table.pronoun)
        return (by_preposition | by_verb) & self._unequated

    @cached_property
    def barred_by_syntax(self) -> Bools:
        return self.in_one_phrase | self.nested | self.bound | self.contraindexed

    @cached_property
    def pronoun_then_noun(self) -> Bools:
        return self.first(self.table.pronoun) & ~self.second(self.table.pronoun)

    @cached_property
    def constrained(self) -> Bools:
        """Whether any constraint that CONSTRAINTS sums up is violated."""
        barred = self.nested | self.contraindexed | self.pronoun_then_noun
        return self.disagree | barred | self.names_differ
