"""Hints for an "it" that means a firm or a party, as it often does in news and contracts."""

import re

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.lexicon import BODIES, FIRMS, PARTIES
from anaphor.features.table import NAME, PLURAL, MentionTable

_ACTOR, _PLURAL_NAME, _FRAGMENT, _OTHER_PARTY = 2.5, 1.5, -3.0, -5.0  # in nats
_ACTORS = BODIES.union(FIRMS, PARTIES)
_DECLARING = frozenset("acknowledges certifies covenants represents undertakes warrants".split())
# What a firm can do, and a product or a document cannot.
_DEEDS = re.compile(
    r"(?:admit|admitted|agree|apologi[sz]e|believe|buy|bought|choose|chose|decide|deny|denie"
    r"|dispute|employ|fear|hire|hope|intend|invest|know|knew|notify|notifie|owe|own|pay|paid|plan"
    r"|planned|refuse|regret|spend|spent|sue|tell|told|want|wish)(?:s|es|d|ed)?"
)


def firm_hints(table: MentionTable, antecedents: Ints) -> Floats:
    """[mention, place]"""
    hints = np.zeros(antecedents.shape, dtype=np.float32)
    neuter = np.flatnonzero(table.in_family("it"))
    if len(neuter):
        of_names = _PLURAL_NAME * _plural_names(table) + _FRAGMENT * table.fragment
        hints[neuter] = of_names[antecedents[neuter]]
    if acting := [one for one in neuter.tolist() if _acts(table, table.heads[one])]:
        hints[acting] += _ACTOR * _actors(table)[antecedents[acting]]
    parties = {one: _declaring(table, table.heads[one]) for one in neuter.tolist()}
    if declared := [one for one, party in parties.items() if party >= 0]:
        others = table.heads[antecedents[declared]] != [[parties[one]] for one in declared]
        hints[declared] += _OTHER_PARTY * (others & _actors(table)[antecedents[declared]])
    return hints


def _declaring(table: MentionTable, word: int) -> int:
    """The "Supplier" of "Supplier warrants that it is solvent", or -1. No other party is meant."""
    before = table.lowered[max(word - 3, 0) : word]
    declares = len(before) == 3 and before[1] in _DECLARING and before[2] == "that"
    return word - 3 if declares and table.analysis.relations[word - 3] == "nsubj" else -1


def _acts(table: MentionTable, word: int) -> bool:
    if table.analysis.relations[word] != "nsubj":
        return False
    at = int(table.analysis.heads[word])
    verb, *rest = table.lowered[at : at + 6]
    if verb in ("give", "gives", "gave"):
        return "notice" in rest or "consent" in rest
    return bool(_DEEDS.fullmatch(verb))


def _actors(table: MentionTable) -> Bools:
    nouns = np.array([table.lowered[head] in _ACTORS for head in table.heads.tolist()])
    return nouns | ((table.kind == NAME) & (table.analysis.types == "organization"))


def _plural_names(table: MentionTable) -> Bools:
    """Mark the names that only look like plurals, as "Ernst & Young" and "Delta Air Lines"."""
    ampersands = np.cumsum([0, *(word == "&" for word in table.lowered)])
    single = ~table.coordinated | (ampersands[table.ends] > ampersands[table.starts])
    named = (table.kind == NAME) & (table.analysis.types == "organization")
    return named & single & (table.number == PLURAL)
