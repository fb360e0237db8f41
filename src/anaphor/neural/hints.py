"""What the corpora hold too little of for the network to learn, added to its link scores."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.table import NAME, NOMINAL, PLURAL, MentionTable
from anaphor.neural.appositions import named_nouns
from anaphor.neural.births import birth_links
from anaphor.neural.contrasts import contrasts
from anaphor.neural.couples import one_for_many, to_members
from anaphor.neural.fields import field_values
from anaphor.neural.firms import firm_hints
from anaphor.neural.forward import find_forward, forward_hints
from anaphor.neural.gender import gender_hints, likely_genders
from anaphor.neural.headings import find_headings, heading_hints
from anaphor.neural.offers import offered_links
from anaphor.neural.parties import mistakes_party
from anaphor.neural.posts import post_links
from anaphor.neural.predicates import just_defined, predicate_subjects, to_subjects
from anaphor.neural.rivals import level_rivals
from anaphor.neural.settled import settle
from anaphor.neural.stated import stated_hints
from anaphor.neural.terms import find_terms

# The log-odds of a link that a rule offers where the network has found none.
_BY_RULE = 2.0
_CONTRAST, _MODIFIER, _PARTY = -4.0, -3.0, -12.0
# GUM marks "A and B" only where something refers to it, so the detector doubts every such list.
_LIST_DETECTED = 0.7
# The corpora leave some uses of "he" and "she" unlinked, but a text nearly always names the person.
_PERSONAL = 2.0
_DEFINED = 3.0


def with_hints(table: MentionTable, antecedents: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """[mention, place]: the antecedents and their log-odds, best first."""
    values, forward = field_values(table), find_forward(table)
    said_of = np.max([values, named_nouns(table), predicate_subjects(table)], axis=0)
    gender = likely_genders(table, said_of)
    heading = find_headings(table, gender)
    antecedents = to_members(table, gender, antecedents)
    scores = scores + gender_hints(table, gender, antecedents, scores)
    scores[contrasts(table, antecedents) | one_for_many(table, antecedents)] += _CONTRAST
    scores[_to_modifiers(table, antecedents)] += _MODIFIER
    scores[mistakes_party(table, antecedents)] += _PARTY
    scores += _DEFINED * just_defined(table, said_of, antecedents)
    scores += heading_hints(table, heading, antecedents, scores)
    scores += stated_hints(table, antecedents)
    scores += _list_hints(table, antecedents)
    scores += firm_hints(table, antecedents)
    scores += _PERSONAL * table.in_family("he", "she")[:, None]
    scores += _owner_hints(table, antecedents, scores)
    scores[_names_late(table, antecedents, scores)] += _CONTRAST
    scores += level_rivals(table, gender, antecedents, scores)
    scores += forward_hints(table, forward, antecedents, scores)[:, None]
    antecedents = to_subjects(table, said_of, antecedents)
    unlinked = scores.max(axis=1, initial=-np.inf) < 0
    for earlier, later in offered_links(table, forward, heading, unlinked):
        place = np.argmax(np.append(antecedents[later, :-1] == earlier, True))
        antecedents[later, place] = earlier
        scores[later, place] = max(scores[later, place], _BY_RULE)
    meant, terms = find_terms(table)
    antecedents = meant[antecedents]
    labels = values[antecedents] == np.arange(len(table))[:, None]
    scores[(antecedents < 0) | labels] = -np.inf
    stated = post_links(table, antecedents, scores) | terms | birth_links(table)
    settle(table, stated, antecedents, scores)
    order = np.argsort(-scores, axis=1, kind="stable")
    return np.take_along_axis(antecedents, order, 1), np.take_along_axis(scores, order, 1)


def surely_anaphoric(table: MentionTable) -> Bools:
    """The mentions that pass the anaphoricity gate, whatever the network says."""
    return table.in_family("he", "she") | _stands_alone(table)


def _to_modifiers(table: MentionTable, antecedents: Ints) -> Bools:
    """A pronoun does not pick "migration" out of "the migration plan"."""
    modifies = (table.kind == NOMINAL) & (table.head_relations == "compound")
    return (table.family > 0)[:, None] & modifies[antecedents]


def _list_hints(table: MentionTable, antecedents: Ints) -> Floats:
    doubt = np.log(np.maximum(_LIST_DETECTED / table.analysis.detected, 1)) * table.coordinated
    return doubt[antecedents] * table.in_family("they")[:, None]


def _owner_hints(table: MentionTable, antecedents: Ints, scores: Floats) -> Floats:
    """The network takes "hers" in "it is hers" for a predicate, but it has an owner somewhere."""
    if not (alone := _stands_alone(table)).any():
        return np.zeros_like(scores)
    fits = np.where(
        table.in_family("they")[:, None],
        table.number[antecedents] == PLURAL,
        table.analysis.types[antecedents] == "person",
    )
    fits &= (antecedents >= 0) & alone[:, None]
    best = np.where(fits, scores, -np.inf).max(axis=1, keepdims=True, initial=-np.inf)
    return np.where(fits, np.maximum(_BY_RULE - best, 0), 0)


def _names_late(table: MentionTable, antecedents: Ints, scores: Floats) -> Bools:
    """In "The nurse said she knew. Anna's mother...", the network takes Anna for the nurse."""
    new = (table.kind == NAME) & ~table.index.matches.any(axis=1)
    best = np.take_along_axis(antecedents, scores.argmax(axis=1, keepdims=True), 1)[:, 0]
    described = table.in_family("he", "she") & (table.kind[best] == NOMINAL) & (scores.max(1) > 0)
    return (new & (table.head_relations == "nmod:poss"))[:, None] & described[antecedents]


def _stands_alone(table: MentionTable) -> Bools:
    forms = np.array([table.lowered[head] for head in table.heads.tolist()], dtype=object)
    his = (forms == "his") & (table.head_relations != "nmod:poss")
    return (table.family > 0) & (his | (forms == "hers") | (forms == "theirs"))
