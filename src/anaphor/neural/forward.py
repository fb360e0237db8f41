"""Pronouns in a sentence's opening phrase that mean its subject, which is yet to come."""

import re
from typing import NamedTuple

import numpy as np

from anaphor.arrays import Floats, Ints, one_of
from anaphor.features.lexicon import usual_gender
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import NEUTER, PLURAL, PRONOUN, MentionTable

_OPENERS = ("advcl", "obl")
_SUBJECTS = ("nsubj", "nsubj:pass")
_DEEPEST_PRONOUN = 3
_DOUBTFUL = 0.3  # log-odds: enough for a link, and too little to write a name on
# "In his absence", somebody else acts.
_OF_ANOTHER = frozenset("absence behalf death funeral honor honour memory place stead".split())
# In these, it is the author who acts.
_OWN = frozenset(
    "address analysis appraisal article assessment blog column commentary conference critique "
    "dissent dissertation editorial email essay essays evaluation foreword guide interview "
    "introduction keynote lecture lectures letter letters list memo message monograph notes "
    "overview paper papers post preface presentation remarks reply report research response review "
    "reviews ruling sermon speech statement studies study summary survey talk testimony textbook "
    "thesis treatise complaint decision filing judgment verdict".split()
)
# These can have characters, so only a verb such as "argues" shows that the author is meant.
_PEOPLED = re.compile(r"books?|works?|piece|writings|account|history|memoirs?|diary|.*biography")
_AUTHORIAL = re.compile(
    r"""(argu|call|claim|conclud|contend|credit|defin|describ|discuss|disput|examin|explain|explor
    | mention|not|observ|point|prais|propos|publish|recall|recount|report|show|stat|suggest|trac)
    (e?s|ed) | says|said|writes|wrote""",
    re.VERBOSE,
)


class Forward(NamedTuple):
    """Such as "she" and "Ingrid" in "Before she left, Ingrid waved"."""

    pronoun: int
    subject: int
    opener: int  # the word that heads the opening phrase


def find_forward(table: MentionTable) -> list[Forward]:
    governor, relations = table.analysis.heads, table.analysis.relations
    pronouns = np.flatnonzero(
        table.in_family(*THIRD_PERSON_FAMILIES) & (table.head_relations != "expl")
    )
    nouns = np.flatnonzero(one_of(table.head_relations, _SUBJECTS) & (table.kind != PRONOUN))[::-1]
    subject_of = dict(zip(governor[table.heads[nouns]].tolist(), nouns.tolist(), strict=True))
    found = []
    for pronoun in pronouns.tolist():
        word = table.heads[pronoun]
        for _ in range(_DEEPEST_PRONOUN):
            word = governor[word]
            subject = subject_of.get(governor[word], -1)
            if relations[word] in _OPENERS and subject > pronoun:
                if _agree(table, pronoun, subject):
                    found.append(Forward(pronoun, subject, int(word)))
                break
    return found


def forward_hints(
    table: MentionTable, forward: list[Forward], antecedents: Ints, scores: Floats
) -> Floats:
    """[mention]: what to add to the odds of each of its antecedents.

    In "In her review, Ana Ruiz wrote", the network prefers any earlier woman to a new name.
    """
    hints = np.zeros(len(table), dtype=np.float32)
    for pronoun, subject, opener in forward:
        known = (scores[subject, antecedents[subject] < pronoun] > 0).any()  # as "the firm" is
        if known or table.index.matches[subject].any() or _has_rival(table, pronoun, subject):
            continue
        if _is_author(table, pronoun, subject) or _describes(table, pronoun, subject, opener):
            hints[pronoun] = -np.inf
        elif _may_be_meant(table, pronoun, subject):
            hints[pronoun] = min(_DOUBTFUL - np.logaddexp.reduce(scores[pronoun]), 0)
    return hints


def _has_rival(table: MentionTable, pronoun: int, subject: int) -> bool:
    """As "When Tom saw her" has, and "For her birthday, Ana baked her a cake"."""
    first, end = np.searchsorted(table.sentence, table.sentence[pronoun] + np.arange(2))
    before, after = slice(first, pronoun), slice(subject, end)
    earlier = table.ends[before] <= table.starts[pronoun]
    earlier &= ~table.words.label[table.heads[before]]
    earlier &= table.analysis.types[before] == table.analysis.types[subject]
    objects = table.apart_from[table.heads[after]] == table.heads[subject]
    return bool(earlier.any() or (objects & (table.family[after] == table.family[pronoun])).any())


def _is_author(table: MentionTable, pronoun: int, subject: int) -> bool:
    work, verb = table.analysis.heads[table.heads[[pronoun, subject]]]
    if table.lowered[table.opening[pronoun]] not in ("in", "during"):
        return False
    if table.head_relations[subject] != "nsubj" or not table.analysis.tags[verb].startswith("V"):
        return False
    if table.analysis.types[subject] not in ("person", "organization"):
        return False
    if _PEOPLED.fullmatch(table.lowered[work]):
        return bool(_AUTHORIAL.fullmatch(table.lowered[verb]))
    return table.lowered[work] in _OWN


def _describes(table: MentionTable, pronoun: int, subject: int, opener: int) -> bool:
    """As "Known for his temper" does the subject, and "Like his father" and "For his part" do."""
    if not _is_named_person(table, subject) or table.head_relations[pronoun] != "nmod:poss":
        return False
    first, owned = table.opening[pronoun], table.analysis.heads[table.heads[pronoun]]
    if first == opener and table.analysis.tags[opener] == "VBN":
        return table.lowered[first + 1] in ("for", "in", "to", "with")
    return table.lowered[first] in ("like", "unlike") or table.lowered[owned] in ("part", "debut")


def _may_be_meant(table: MentionTable, pronoun: int, subject: int) -> bool:
    owned = table.lowered[table.analysis.heads[table.heads[pronoun]]]
    return _is_named_person(table, subject) and owned not in _OF_ANOTHER


def _is_named_person(table: MentionTable, mention: int) -> bool:
    proper = table.analysis.tags[table.heads[mention] : table.ends[mention]][:3] == "NNP"
    single = table.analysis.types[mention] == "person" and table.number[mention] != PLURAL
    return bool(single and proper.sum() > 1)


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
