"""Hints from gender. Training renames people and swaps genders, so the network heeds it little."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints, one_of
from anaphor.features.lexicon import BODIES, GENDER_OF_NOUN, HE_SHE_OR_IT, usual_gender
from anaphor.features.table import NAME, NEUTER, NOMINAL, PRONOUN, SINGULAR, MentionTable
from anaphor.neural.established import established_genders

# In nats. A name's usual gender is a hint and no more: an Andrea can be "he".
_USUAL, _UNUSUAL = 1.0, -2.0
# What moves from one to the other where "she" leans to Paul, or nearly, and there is a Rita.
_SHIFT, _NEARLY = 2.0, 2.0
_PERSONIFIED = -4.0


def gender_hints(table: MentionTable, gender: Ints, antecedents: Ints, scores: Floats) -> Floats:
    """[mention, place]"""
    if not table.in_family("he", "she", "it").any():
        return np.zeros_like(scores)
    personified = _PERSONIFIED * _personifies(table, antecedents).astype(np.float32)
    named, beings = _is_named(table), _beings(table, gender)

    def hints(own: Ints, theirs: Ints) -> Floats:
        shifts = _shifts(table, beings, theirs, antecedents, scores)
        return _name_hints(table, named, own, theirs, antecedents) + shifts + personified

    stated = gender, gender[antecedents]
    at_first = hints(*stated)
    established = established_genders(table, gender, antecedents, scores + at_first)
    return at_first if all(map(np.array_equal, stated, established)) else hints(*established)


def likely_genders(table: MentionTable, said_of: Ints) -> Ints:
    """A title decides. After "Ana James", a lone "James" is a surname, and says nothing."""
    surnames = {name[-1:] for name in table.names if len(name) > 1}
    named = np.array([0 if name in surnames else usual_gender(name) for name in table.names])
    nouns = np.array([GENDER_OF_NOUN.get(word, 0) for word in table.lowered], dtype=np.int8)
    usual = np.where(table.kind == NOMINAL, nouns[table.heads], named)
    gender = np.where(table.marked_gender > 0, table.marked_gender, usual).astype(np.int8)
    return np.where(gender > 0, gender, _of_equated(table, gender, nouns, said_of))


def _of_equated(table: MentionTable, gender: Ints, nouns: Ints, said_of: Ints) -> Ints:
    """As in "the plaintiff, Ms. Ruiz", "spokeswoman Jiwon Ruiz" and "Jiwon is my sister"."""
    analysis, single = table.analysis, table.number == SINGULAR
    whole = np.where(table.head_relations == "flat", analysis.heads[table.heads], table.phrase_head)
    whole = np.where(said_of >= 0, table.heads[said_of], whole)
    of_word = np.zeros_like(nouns)
    titles = (analysis.tags == "NN") & one_of(analysis.relations, ("nmod:desc", "compound"))
    of_word[analysis.heads[titles]] = nouns[titles]
    stating = single & (gender > 0) & (analysis.types == "person")
    of_word[whole[stating]] = gender[stating]
    return of_word[whole] * single * (analysis.types == "person")


def _is_named(table: MentionTable) -> Bools:
    """Mark people's names, and phrases such as "the plaintiff, Ms. Ruiz"."""
    names = (table.kind == NAME) & (table.analysis.types == "person")
    apposed = np.isin(table.phrase_head, table.phrase_head[names & (table.number == SINGULAR)])
    return names | (apposed & (table.number == SINGULAR) & (table.analysis.types == "person"))


def _name_hints(
    table: MentionTable, named: Bools, own: Ints, theirs: Ints, antecedents: Ints
) -> Floats:
    """A name whose gender is unknown suits either pronoun."""
    pronoun, own = table.in_family("he", "she"), own[:, None]
    pairs = (named[antecedents] & pronoun[:, None]) | (named[:, None] & pronoun[antecedents])
    suits = (own == theirs) | (own == 0) | (theirs == 0)
    return np.where(suits, _USUAL, _UNUSUAL).astype(np.float32) * pairs


def _personifies(table: MentionTable, antecedents: Ints) -> Bools:
    """Mark the pairs of "he" or "she" and a described thing, and of "he" and a named place.

    A country can be "she", and the types of other names are too often wrong.
    """
    things = (table.kind == NOMINAL) & ~one_of(table.analysis.types, ("person", "animal"))
    places = (table.kind == NAME) & (table.analysis.types == "place")
    as_thing = things[antecedents] & table.in_family("he", "she")[:, None]
    return as_thing | (places[antecedents] & table.in_family("he")[:, None])


def _shifts(
    table: MentionTable, beings: tuple[Bools, ...], theirs: Ints, antecedents: Ints, scores: Floats
) -> Floats:
    """Turn a pronoun from the phrases that it does not fit, if there is one that it does."""
    rows = np.flatnonzero(table.in_family("he", "she", "it"))
    candidates, odds, stated = antecedents[rows], scores[rows], table.marked_gender[rows, None]
    person, thing, either = (kind[candidates] & (candidates >= 0) for kind in beings)
    human, theirs = stated != NEUTER, theirs[rows]

    def best(among: Bools) -> Floats:
        return np.where(among, odds, -np.inf).max(axis=1, keepdims=True, initial=-np.inf)

    opposite = human & person & (theirs > 0) & (theirs != stated)
    suitable = np.where(human, person & ~opposite, thing)
    shifts = np.zeros_like(scores)
    for clashing in (opposite, np.where(human, thing, person & ~either)):
        misled = suitable.any(axis=1, keepdims=True) & (best(clashing) > best(~clashing) - _NEARLY)
        shifts[rows] += _SHIFT * misled * np.subtract(suitable, clashing, dtype=np.float32)
    return shifts


def _beings(table: MentionTable, gender: Ints) -> tuple[Bools, Bools, Bools]:
    """Mark single people, things, and nouns for either. A wrong pronoun can sway a type."""
    types, heads = table.analysis.types, [table.lowered[at] for at in table.heads.tolist()]
    single, described = (table.kind != PRONOUN) & (table.number == SINGULAR), table.kind == NOMINAL
    body, either = (
        np.array([one in nouns for one in heads], bool) for nouns in (BODIES, HE_SHE_OR_IT)
    )
    person = ((types == "person") & ~(described & body)) | (described & (gender > 0))
    return single & person, single & ~person & (types != "animal"), either
