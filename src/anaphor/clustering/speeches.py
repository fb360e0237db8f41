"""Who speaks a quotation and who is spoken to, where the words beside it say so."""

import numpy as np

from anaphor.arrays import Ints
from anaphor.clustering.chains import FIRST, SECOND, THIRD, regroup
from anaphor.features.table import SINGULAR, MentionTable

_SAYING = frozenset(
    "said says told tells asked asks replied answered added cried whispered shouted continued "
    "exclaimed murmured muttered explained insisted observed remarked repeated returned".split()
)
_ROLES = {"nsubj": FIRST, "iobj": SECOND, "obj": SECOND}
_REACH = 4  # words, from the verb to the quotation


def leave_parties(table: MentionTable, chain: Ints, antecedent: Ints) -> tuple[Ints, Ints]:
    """Take a quoted pronoun out of the chain of somebody whom it cannot mean."""
    roles = {(quotation, chain[at]): role for at, (quotation, role) in _find_parties(table).items()}
    if not roles:
        return chain, antecedent
    own = THIRD * table.in_family("he", "she") + SECOND * table.in_family("you")
    moved, new_chains = chain.copy(), dict[tuple[int, int], int]()
    for mention in np.flatnonzero(own * table.quotation).tolist():
        place = table.quotation[mention], chain[mention]
        if roles.get(place, own[mention]) != own[mention]:
            moved[mention] = new_chains.setdefault(place, len(table) + mention)
    return regroup(moved, antecedent)


def _find_parties(table: MentionTable) -> dict[int, tuple[int, int]]:
    """By mention: a quotation, and whether the mention is its "I" or its "you"."""
    people = (table.analysis.types == "person") & (table.number == SINGULAR)
    people &= (table.quotation == 0) & np.isin(table.head_relations, list(_ROLES))
    parties = {}
    for mention in np.flatnonzero(people).tolist():
        verb = int(table.analysis.heads[table.heads[mention]])
        if table.lowered[verb] in _SAYING and (quotation := _quotation_at(table, verb)):
            # A parser can take the subject for an object in '"No," said Ana'.
            inverted = table.lowered[verb - 1] in ('"', "'")
            parties[mention] = (
                quotation,
                FIRST if inverted else _ROLES[table.head_relations[mention]],
            )
    return parties


def _quotation_at(table: MentionTable, verb: int) -> int:
    """Only a whole speech counts, and not a few words quoted in the writer's own sentence."""
    forms, words = table.words.forms, table.words
    for mark in range(max(verb - _REACH, 1), min(verb + _REACH + 1, len(forms) - 1)):
        if forms[mark] not in ('"', "'") or words.paragraph[mark] != words.paragraph[verb]:
            continue
        if mark < verb and forms[mark - 1] in (",", "!", "?") and words.quotation[mark - 1]:
            return int(words.quotation[mark - 1])
        if mark > verb and forms[mark - 1] in (",", ":") and forms[mark + 1].istitle():
            return int(words.quotation[mark + 1])
    return 0
