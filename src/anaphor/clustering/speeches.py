"""In a speech, "he" or "she" means neither whoever speaks nor whoever is spoken to."""

from collections.abc import Iterator

import numpy as np

from anaphor.arrays import Ints, one_of
from anaphor.clustering.chains import regroup
from anaphor.features.lexicon import SAYING
from anaphor.features.table import MentionTable

_REACH = 4  # words, from the verb to the quotation


def leave_parties(table: MentionTable, chain: Ints, antecedent: Ints) -> tuple[Ints, Ints]:
    """Take each such pronoun out of their chains."""
    parties = {(speech, chain[mention]) for mention, speech in _find_parties(table)}
    if not parties:
        return chain, antecedent
    moved, new_chains = chain.copy(), dict[tuple[int, int], int]()
    for mention in np.flatnonzero(table.in_family("he", "she") * table.speech).tolist():
        if (place := (table.speech[mention], chain[mention])) in parties:
            moved[mention] = new_chains.setdefault(place, len(table) + mention)
    return regroup(moved, antecedent)


def _find_parties(table: MentionTable) -> Iterator[tuple[int, int]]:
    """Each is a mention, and the speech that it says or is told."""
    for mention in np.flatnonzero(table.words.label[table.heads] * table.speech).tolist():
        yield mention, table.speech[mention]
    people = (table.analysis.types == "person") & (table.quotation == 0)
    people &= one_of(table.head_relations, ("nsubj", "iobj", "obj")) & ~table.coordinated
    for mention in np.flatnonzero(people).tolist():
        verb = int(table.analysis.heads[table.heads[mention]])
        if table.lowered[verb] in SAYING and (quotation := _quotation_at(table, verb)):
            yield mention, quotation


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
