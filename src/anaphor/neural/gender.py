"""A given name's usual gender. Training renames people, so the network knows little of it."""

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.lexicon import usual_gender
from anaphor.features.table import NAME, MentionTable

# In nats. It is a hint and no more: an Andrea can be "he".
_USUAL, _UNUSUAL = 1.0, -2.0
# What moves between people where "she" leans to Paul, or nearly, and there is a Rita.
_SHIFT, _NEARLY = 2.0, 2.0


def gender_hints(table: MentionTable, antecedents: Ints, scores: Floats) -> Floats:
    """[mention, place]. A name whose gender is unknown suits either pronoun."""
    person = (table.analysis.types == "person") & (table.kind == NAME)
    usual = _genders(table)
    stated = table.marked_gender.astype(np.int8) * table.in_family("he", "she")
    hints = np.zeros(antecedents.shape, dtype=np.float32)
    later = np.arange(len(table))[:, None]
    for name, pronoun in ((antecedents, later), (later, antecedents)):
        suits = (usual[name] == 0) | (usual[name] == stated[pronoun])
        hints += (person[name] & (stated[pronoun] > 0)) * np.where(suits, _USUAL, _UNUSUAL)

    def best(among: Bools) -> Floats:
        return np.where(among, scores, -np.inf).max(axis=1, keepdims=True, initial=-np.inf)

    people = person[antecedents] & (antecedents >= 0) & (stated[later] > 0)
    fits = people & (usual[antecedents] == stated[later])
    clashes = people & (usual[antecedents] > 0) & ~fits
    misled = fits.any(axis=1, keepdims=True) & (best(clashes) > best(~clashes) - _NEARLY)
    return hints + (misled & people) * np.where(clashes, -_SHIFT, _SHIFT)


def _genders(table: MentionTable) -> Ints:
    """A title decides. After "Ana James", a lone "James" is a surname, and says nothing."""
    surnames = {name[-1:] for name in table.names if len(name) > 1}
    usual = [0 if name in surnames else usual_gender(name) for name in table.names]
    return np.where(table.marked_gender > 0, table.marked_gender, np.array(usual, np.int8))
