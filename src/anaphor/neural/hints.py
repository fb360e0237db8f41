"""What the corpora hold too little of for the network to learn, added to its link scores."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.index import previous_equal
from anaphor.features.lexicon import usual_gender
from anaphor.features.pairs import shared_count
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import NAME, NEUTER, NOMINAL, PLURAL, PRONOUN, MentionTable
from anaphor.neural.gender import gender_hints
from anaphor.neural.predicates import to_subjects

# The log-odds of a link that a rule offers where the network has found none.
_BY_RULE = 2.0
_CONTRAST = -4.0
_CONTRASTING = frozenset(
    "first second third fourth fifth sixth seventh eighth ninth tenth north south east west "
    "northern southern eastern western left right upper lower inner outer front back".split()
)
# GUM marks "A and B" only where something refers to it, so the detector doubts every such list.
_LIST_DETECTED = 0.7
# The corpora leave some uses of "he" and "she" unlinked, but a text nearly always names the person.
_PERSONAL = 2.0
_PERSONIFIED = -4.0
_OPENERS = ("advcl", "obl")
_SUBJECTS = ("nsubj", "nsubj:pass")
_DEEPEST_PRONOUN = 3


def with_hints(table: MentionTable, antecedents: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """[mention, place]: the antecedents and their log-odds, best first."""
    scores = scores + gender_hints(table, antecedents, scores)
    scores[_contrast(table, antecedents)] += _CONTRAST
    scores[_personifies(table, antecedents)] += _PERSONIFIED
    scores += _list_hints(table, antecedents)
    scores += _PERSONAL * table.in_family("he", "she")[:, None]
    scores += _owner_hints(table, antecedents, scores)
    antecedents = to_subjects(table, antecedents)
    unlinked = scores.max(axis=1, initial=-np.inf) < 0
    for earlier, later in [*_forward_pronouns(table, unlinked), *_acronyms(table, unlinked)]:
        place = np.argmax(np.append(antecedents[later, :-1] == earlier, True))
        antecedents[later, place] = earlier
        scores[later, place] = max(scores[later, place], _BY_RULE)
    order = np.argsort(-scores, axis=1, kind="stable")
    return np.take_along_axis(antecedents, order, 1), np.take_along_axis(scores, order, 1)


def surely_anaphoric(table: MentionTable) -> Bools:
    """The mentions that pass the anaphoricity gate, whatever the network says."""
    return table.in_family("he", "she") | _stands_alone(table)


def _personifies(table: MentionTable, antecedents: Ints) -> Bools:
    """Mark the pairs of "he" or "she" and a described thing, and of "he" and a named place.

    A country can be "she", and the types of other names are too often wrong.
    """
    things = (table.kind == NOMINAL) & ~np.isin(table.analysis.types, ("person", "animal"))
    places = (table.kind == NAME) & (table.analysis.types == "place")
    as_thing = things[antecedents] & table.in_family("he", "she")[:, None]
    return as_thing | (places[antecedents] & table.in_family("he")[:, None])


def _list_hints(table: MentionTable, antecedents: Ints) -> Floats:
    doubt = np.log(np.maximum(_LIST_DETECTED / table.analysis.detected, 1)) * table.coordinated
    return doubt[antecedents] * table.in_family("they")[:, None]


def _owner_hints(table: MentionTable, antecedents: Ints, scores: Floats) -> Floats:
    """The network takes "hers" in "it is hers" for a predicate, but it has an owner somewhere."""
    fits = np.where(
        table.in_family("they")[:, None],
        table.number[antecedents] == PLURAL,
        table.analysis.types[antecedents] == "person",
    )
    fits &= (antecedents >= 0) & _stands_alone(table)[:, None]
    best = np.where(fits, scores, -np.inf).max(axis=1, keepdims=True, initial=-np.inf)
    return np.where(fits, np.maximum(_BY_RULE - best, 0), 0)


def _stands_alone(table: MentionTable) -> Bools:
    forms = np.array([table.lowered[head] for head in table.heads.tolist()], dtype=object)
    his = (forms == "his") & (table.head_relations != "nmod:poss")
    return (table.family > 0) & (his | (forms == "hers") | (forms == "theirs"))


def _contrast(table: MentionTable, antecedents: Ints) -> Bools:
    """Mark pairs that have one head and are each told apart by a word that the other lacks."""
    telling = np.isin(table.analysis.tags, ("NNP", "CD"))
    telling |= np.array([word in _CONTRASTING for word in table.lowered], dtype=bool)
    rows = table.words_among(telling, table.starts, table.heads)
    later = np.arange(len(table))[:, None]
    sizes, shared = np.count_nonzero(rows, axis=1), shared_count(rows, antecedents, later)
    things = table.analysis.types != "person"  # the memory of people sees to those
    same_head = table.head_word[antecedents] == table.head_word[later]
    return things[later] & same_head & (shared < np.minimum(sizes[antecedents], sizes[later]))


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
