"""Hints from gender. Training renames people and swaps genders, so the network heeds it little."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.lexicon import BODIES, GENDER_OF_NOUN, HE_SHE_OR_IT, usual_gender
from anaphor.features.table import NAME, NEUTER, NOMINAL, PRONOUN, SINGULAR, MentionTable

# In nats. A name's usual gender is a hint and no more: an Andrea can be "he".
_USUAL, _UNUSUAL = 1.0, -2.0
# What moves from one to the other where "she" leans to Paul, or nearly, and there is a Rita.
_SHIFT, _NEARLY = 2.0, 2.0
_PERSONIFIED = -4.0


def gender_hints(table: MentionTable, gender: Ints, antecedents: Ints, scores: Floats) -> Floats:
    """[mention, place]"""
    hints = _name_hints(table, gender, antecedents) + _shifts(table, gender, antecedents, scores)
    hints[_personifies(table, antecedents)] += _PERSONIFIED
    return hints


def likely_genders(table: MentionTable) -> Ints:
    """A title decides. After "Ana James", a lone "James" is a surname, and says nothing."""
    surnames = {name[-1:] for name in table.names if len(name) > 1}
    named = np.array([0 if name in surnames else usual_gender(name) for name in table.names])
    described = np.array([GENDER_OF_NOUN.get(table.lowered[at], 0) for at in table.heads.tolist()])
    usual = np.where(table.kind == NOMINAL, described, named)
    gender = np.where(table.marked_gender > 0, table.marked_gender, usual).astype(np.int8)
    return np.where(gender > 0, gender, _of_apposed_names(table, gender))


def _of_apposed_names(table: MentionTable, gender: Ints) -> Ints:
    """In "the plaintiff, Ms. Ruiz", the name says the plaintiff's gender."""
    names = (table.kind == NAME) & (table.analysis.types == "person") & (table.number == SINGULAR)
    of_word = np.zeros(len(table.words), dtype=np.int8)
    of_word[table.phrase_head[names]] = gender[names]
    return of_word[table.phrase_head] * (table.number == SINGULAR)


def _name_hints(table: MentionTable, gender: Ints, antecedents: Ints) -> Floats:
    """A name whose gender is unknown suits either pronoun."""
    named = (table.kind == NAME) | (_of_apposed_names(table, gender) > 0)
    person = (table.analysis.types == "person") & named
    stated = gender * table.in_family("he", "she")
    hints = np.zeros(antecedents.shape, dtype=np.float32)
    later = np.arange(len(table))[:, None]
    for name, pronoun in ((antecedents, later), (later, antecedents)):
        suits = (gender[name] == 0) | (gender[name] == stated[pronoun])
        hints += (person[name] & (stated[pronoun] > 0)) * np.where(suits, _USUAL, _UNUSUAL)
    return hints


def _personifies(table: MentionTable, antecedents: Ints) -> Bools:
    """Mark the pairs of "he" or "she" and a described thing, and of "he" and a named place.

    A country can be "she", and the types of other names are too often wrong.
    """
    things = (table.kind == NOMINAL) & ~np.isin(table.analysis.types, ("person", "animal"))
    places = (table.kind == NAME) & (table.analysis.types == "place")
    as_thing = things[antecedents] & table.in_family("he", "she")[:, None]
    return as_thing | (places[antecedents] & table.in_family("he")[:, None])


def _shifts(table: MentionTable, gender: Ints, antecedents: Ints, scores: Floats) -> Floats:
    """Turn a pronoun from the phrases that it does not fit, if there is one that it does."""
    rows = np.flatnonzero(table.in_family("he", "she", "it"))
    candidates, odds, stated = antecedents[rows], scores[rows], gender[rows, None]
    person, thing, either = (
        kind[candidates] & (candidates >= 0) for kind in _beings(table, gender)
    )
    human, theirs = stated != NEUTER, gender[candidates]

    def best(among: Bools) -> Floats:
        return np.where(among, odds, -np.inf).max(axis=1, keepdims=True, initial=-np.inf)

    def shift(clashing: Bools, rivals: Bools, fitting: Bools) -> Floats:
        misled = fitting.any(axis=1, keepdims=True) & (best(clashing) > best(~clashing) - _NEARLY)
        return _SHIFT * misled * np.subtract(rivals, clashing, dtype=np.float32)

    opposite = human & person & (theirs > 0) & (theirs != stated)
    suitable = np.where(human, person & ~opposite, thing)
    shifts = np.zeros_like(scores)
    shifts[rows] = shift(opposite, suitable, person & (theirs == stated))
    shifts[rows] += shift(np.where(human, thing, person & ~either), suitable, suitable)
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
