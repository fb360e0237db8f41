"""The 53 pair features of Ng and Cardie's resolver. docs/classic.md defines each."""

from collections.abc import Callable

import numpy as np

from anaphor.arrays import Bools, Ints
from anaphor.features.anaphoricity import NO_YES
from anaphor.features.heuristics import Heuristics
from anaphor.features.meaning import NO_PATH
from anaphor.features.pairs import DIFFERENT, SAME
from anaphor.features.relations import Relations
from anaphor.learners import Columns, Feature

_FARTHEST = 255  # longer distances count as this, so that every value fits in a byte
_I, _NA, _C = range(3)
_VERDICT_VALUES = np.array([_NA, _C, _I], dtype=np.uint8)  # by UNKNOWN, SAME, DIFFERENT


class _Pairs(Relations):
    def __init__(self, heuristics: Heuristics, earlier: Ints, later: Ints) -> None:
        super().__init__(heuristics.table, earlier, later)
        self.heuristics = heuristics

    def how_many(self, column: Bools) -> Ints:
        """C, NA or I as both, one or neither has the property."""
        return self.first(column).view(np.uint8) + self.second(column)

    def distance(self, column: Ints) -> Ints:
        return np.minimum(self.second(column) - self.first(column), _FARTHEST)

    def chosen_by(self, antecedents: Ints) -> Bools:
        return self.second(antecedents) == self.earlier

    def identical(self, kind: Bools) -> Bools:
        return self.equal(self.table.exact_string) & self.both(kind)

    def agreement(self, incompatible: Bools) -> Ints:
        agree = (self.number == SAME) & (self.gender == SAME)
        return np.where(incompatible, _I, _NA + agree)


_Compute = Callable[[_Pairs], Bools | Ints]
_COMPUTE: dict[str, _Compute] = {}
_FEATURES: list[Feature] = []


def _declare(name: str, values: str | tuple[int, ...], compute: _Compute) -> None:
    """`values` names the categories, or gives the bins of a number."""
    categories = {"Y/N": NO_YES, "C/I": ("I", "C"), "C/I/NA": ("I", "NA", "C")}
    _COMPUTE[name] = compute
    _FEATURES.append(
        Feature(name, categories[values]) if isinstance(values, str) else Feature(name, bins=values)
    )


# Soon et al.'s twelve
_declare("SOON_STR", "C/I", lambda p: p.equal(p.table.string))
_declare("PRONOUN_1", "Y/N", lambda p: p.first(p.table.pronoun))
_declare("PRONOUN_2", "Y/N", lambda p: p.second(p.table.pronoun))
_declare("DEFINITE_2", "Y/N", lambda p: p.second(p.table.definite))
_declare("DEMONSTRATIVE_2", "Y/N", lambda p: p.second(p.table.demonstrative))
_declare("NUMBER", "C/I/NA", lambda p: _VERDICT_VALUES[p.number])
_declare("GENDER", "C/I/NA", lambda p: _VERDICT_VALUES[p.gender])
_declare("BOTH_PROPER_NOUNS", "C/I/NA", lambda p: p.how_many(p.table.proper))
_declare("APPOSITIVE", "C/I", lambda p: p.apposed)
_declare("WNCLASS", "C/I/NA", lambda p: _VERDICT_VALUES[p.semantic_class])
_declare("ALIAS", "C/I", lambda p: p.table.are_aliases(p.earlier, p.later))
_declare("SENTNUM", (0, 1, 2, 3, 4, 7, 15, 31), lambda p: p.distance(p.table.sentence))
# Lexical
_declare("PRO_STR", "C/I", lambda p: p.identical(p.table.pronoun))
_declare("PN_STR", "C/I", lambda p: p.identical(p.table.proper))
_declare("WORDS_STR", "C/I", lambda p: p.identical(~p.table.pronoun))
_declare("SOON_STR_NONPRO", "C/I", lambda p: p.equal(p.table.string) & p.both(~p.table.pronoun))
_declare("WORD_OVERLAP", "C/I", lambda p: p.shared_content > 0)
_declare("MODIFIER", "C/I", lambda p: p.modifiers_nest)
_declare("PN_SUBSTR", "C/I", lambda p: p.substring & p.both(p.table.proper))
_declare("WORDS_SUBSTR", "C/I", lambda p: p.substring & p.both(~p.table.pronoun))
# Type and role
_declare("BOTH_DEFINITES", "C/I/NA", lambda p: p.how_many(p.table.definite))
_declare("BOTH_EMBEDDED", "C/I/NA", lambda p: p.how_many(p.table.embedded))
_declare("BOTH_IN_QUOTES", "C/I/NA", lambda p: p.how_many(p.table.quoted))
_declare("BOTH_PRONOUNS", "C/I/NA", lambda p: p.how_many(p.table.pronoun))
_declare("BOTH_SUBJECTS", "C/I/NA", lambda p: p.how_many(p.table.subject))
_declare("SUBJECT_1", "Y/N", lambda p: p.first(p.table.subject))
_declare("SUBJECT_2", "Y/N", lambda p: p.second(p.table.subject))
# Constraints
_declare(
    "AGREEMENT", "C/I/NA", lambda p: p.agreement((p.number == DIFFERENT) & (p.gender == DIFFERENT))
)
_declare("ANIMACY", "C/I", lambda p: p.equal(p.table.animate))
_declare("MAXIMALNP", "C/I", lambda p: ~p.in_one_phrase)
_declare("PREDNOM", "C/I", lambda p: p.predicated)
_declare("SPAN", "C/I", lambda p: ~p.nested)
_declare("BINDING", "C/I", lambda p: ~p.bound)
_declare("CONTRAINDICES", "C/I", lambda p: ~p.contraindexed)
_declare("SYNTAX", "C/I", lambda p: ~p.barred_by_syntax)
# Preferences and heuristics
_declare("INDEFINITE", "C/I", lambda p: ~p.second(p.table.indefinite) | p.apposed)
_declare("PRONOUN", "C/I", lambda p: ~p.pronoun_then_noun)
_declare("CONSTRAINTS", "C/I/NA", lambda p: p.agreement(p.constrained))
_declare("CONTAINS_PN", "C/I", lambda p: ~p.names_differ)
_declare("DEFINITE_1", "Y/N", lambda p: p.first(p.table.definite))
_declare("EMBEDDED_1", "Y/N", lambda p: p.first(p.table.embedded))
_declare("EMBEDDED_2", "Y/N", lambda p: p.second(p.table.embedded))
_declare("IN_QUOTE_1", "Y/N", lambda p: p.first(p.table.quoted))
_declare("IN_QUOTE_2", "Y/N", lambda p: p.second(p.table.quoted))
_declare("PROPER_NOUN", "C/I", lambda p: ~(p.names_differ & p.both(p.table.proper)))
_declare("TITLE", "C/I", lambda p: p.both(~p.table.title))
# Semantic
_declare("CLOSEST_COMP", "C/I", lambda p: p.chosen_by(p.heuristics.closest_compatible))
_declare("SUBCLASS", "C/I", lambda p: p.kinship[1] < NO_PATH)
_declare("WNDIST", (0, 1, 2, 4, NO_PATH - 1), lambda p: p.kinship[0])
_declare("WNSENSE", (1, 2, 4, NO_PATH - 1), lambda p: p.kinship[1])
# Positional and other
_declare("PARANUM", (0, 1, 2, 4, 8), lambda p: p.distance(p.table.paragraph))
_declare("PRO_RESOLVE", "C/I", lambda p: p.chosen_by(p.heuristics.pronoun_antecedent))
_declare("RULE_RESOLVE", "C/I", lambda p: p.equal(p.heuristics.chain))

COREFERENCE_FEATURES = tuple(_FEATURES)
# The subset that Ng and Cardie chose by hand to raise precision on common nouns.
SELECTED_NAMES = frozenset(
    """PRONOUN_1 PRONOUN_2 NUMBER GENDER BOTH_PROPER_NOUNS APPOSITIVE WNCLASS ALIAS SENTNUM PRO_STR
    PN_STR SOON_STR_NONPRO BOTH_PRONOUNS SUBJECT_1 AGREEMENT ANIMACY MAXIMALNP PREDNOM SPAN BINDING
    CONTRAINDICES SYNTAX INDEFINITE CONSTRAINTS EMBEDDED_1 TITLE PRO_RESOLVE""".split()
)


def coreference_columns(heuristics: Heuristics, earlier: Ints, later: Ints) -> Columns:
    """A row for each pair of phrases in `heuristics.table`."""
    pairs = _Pairs(heuristics, earlier, later)
    return Columns(len(earlier), lambda name: _COMPUTE[name](pairs).astype(np.uint8, copy=False))
