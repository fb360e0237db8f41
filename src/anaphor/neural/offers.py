"""Links that a rule offers where the network has found none."""

import numpy as np

from anaphor.arrays import Bools
from anaphor.features.index import previous_equal
from anaphor.features.lexicon import usual_gender
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import NAME, NEUTER, PLURAL, PRONOUN, MentionTable

_OPENERS = ("advcl", "obl")
_SUBJECTS = ("nsubj", "nsubj:pass")
_DEEPEST_PRONOUN = 3


def offered_links(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Each is an earlier mention and a later one."""
    return [
        pair
        for rule in (_forward_pronouns, _acronyms, _introductions)
        for pair in rule(table, unlinked)
    ]


def _introductions(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Pairs such as "her" and "Lola" in "her name is Lola"."""
    governor, relations = table.analysis.heads, table.analysis.relations
    pairs = []
    for owner in np.flatnonzero(table.head_relations == "nmod:poss").tolist():
        noun = int(governor[table.heads[owner]])
        if table.lowered[noun] != "name" or relations[noun] != "nsubj":
            continue
        if table.lowered[noun + 1 : noun + 2] in (["is"], ["was"], ["'s"]):
            names = np.arange(*np.searchsorted(table.starts, (noun + 2, noun + 3)))
            fitting = (table.kind[names] == NAME) & (table.heads[names] == governor[noun])
            pairs += [(owner, name) for name in names[fitting & unlinked[names]].tolist()]
    return pairs


def _acronyms(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Pairs such as "the World Health Organization" and "the WHO"."""
    previous, forms = previous_equal(table.acronym), table.words.forms
    pairs = []
    for later in np.flatnonzero(unlinked & (previous >= 0)).tolist():
        earlier, short = int(previous[later]), forms[table.heads[later]]
        alone = len(table.names[later]) == 1 and table.starts[later] >= table.ends[earlier]
        if (
            alone
            and len(short) > 2
            and short.isupper()
            and table.head_relations[later] != "compound"
        ):
            pairs.append((earlier, later))
    return pairs


def _forward_pronouns(table: MentionTable, unlinked: Bools) -> list[tuple[int, int]]:
    """Pairs such as "she" and "Ingrid" in "Before she left, Ingrid waved"."""
    governor, relations = table.analysis.heads, table.analysis.relations
    pronouns = np.flatnonzero(unlinked & table.in_family(*THIRD_PERSON_FAMILIES))
    pronouns = pronouns[table.head_relations[pronouns] != "expl"]
    if not len(pronouns):
        return []
    nouns = np.flatnonzero(np.isin(table.head_relations, _SUBJECTS) & (table.kind != PRONOUN))[::-1]
    subject_of = dict(zip(governor[table.heads[nouns]].tolist(), nouns.tolist(), strict=True))
    pairs = []
    for pronoun in pronouns.tolist():
        word = table.heads[pronoun]
        for _ in range(_DEEPEST_PRONOUN):
            word = governor[word]
            subject = subject_of.get(governor[word], -1)
            if relations[word] in _OPENERS and subject > pronoun:
                if _agree(table, pronoun, subject):
                    pairs.append((pronoun, subject))
                break
    return pairs


def _agree(table: MentionTable, pronoun: int, noun: int) -> bool:
    if (
        table.quotation[pronoun] != table.quotation[noun]
        or table.number[noun] != table.number[pronoun]
    ):
        return False
    gender = table.marked_gender[pronoun]
    usual = table.marked_gender[noun] or usual_gender(table.names[noun])
    if table.analysis.types[noun] != "person":
        return gender in (0, NEUTER)
    return bool(table.number[noun] == PLURAL or (gender != NEUTER and usual in (0, gender)))
