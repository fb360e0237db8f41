"""Pronouns that a text states outright, as in "Sam Okafor (they/them)"."""

import re

import numpy as np

from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.pronouns import FAMILIES, FAMILY_OF, THIRD_PERSON_FAMILIES
from anaphor.features.table import NOMINAL, MentionTable
from anaphor.words import inside

_STATED = re.compile(
    r"""(?:[(\[](?:pronouns:\ )?|,?\s(?:who\s)?(?:uses|prefers|goes\sby)\s(?:the\spronouns\s)?)
    (?P<quoted>(?P<forms>(?:he|she|they)(?:\ ?/\ ?(?:hi[ms]|hers?|the[ym]|theirs?|s?he)\b){1,2})
    (?:\spronouns)?)""",
    re.VERBOSE | re.IGNORECASE,
)
_OWN, _OTHER = 4.0, -12.0  # in nats
_LONGEST_NAME = 5  # words


def stated_hints(table: MentionTable, antecedents: Ints) -> Floats:
    """[mention, place]"""
    hints = np.zeros(antecedents.shape, dtype=np.float32)
    statements = list(_STATED.finditer(table.words.text)) if "/" in table.words.text else []
    if not statements:
        return hints
    takes = _families_taken(table, statements)
    later = np.arange(len(table))[:, None]
    judged = table.in_family(*THIRD_PERSON_FAMILIES)
    judged |= (table.kind == NOMINAL) & (table.analysis.types != "person")
    quoted = inside([one.span("quoted") for one in statements], table.words.starts[table.starts])
    for name, other in ((antecedents, later), (later, antecedents)):
        own = takes[name, table.family[other]]
        hints += (takes[name].any(axis=-1) & judged[other]) * np.where(own, _OWN, _OTHER)
        hints += 2 * _OTHER * quoted[name]  # these are words, and refer to nobody
    return hints


def _families_taken(table: MentionTable, statements: list[re.Match[str]]) -> Bools:
    """[mention, family]"""
    stated: dict[tuple[str, ...], list[int]] = {}
    offsets = table.words.starts
    for statement in statements:
        families = {FAMILY_OF[form.strip()] for form in statement["forms"].lower().split("/")}
        last = np.searchsorted(offsets, statement.start()) - 1
        around = range(*np.searchsorted(table.starts, (last - _LONGEST_NAME, last + 1)))
        names = [table.names[one] for one in around if table.lowered[last] in table.names[one]]
        if names and not families >= {"he", "she"}:
            name = max(names, key=len)
            numbers = [FAMILIES.index(family) + 1 for family in families]
            stated |= dict.fromkeys((name, name[:1], name[-1:]), numbers)
    takes = np.zeros((len(table), len(FAMILIES) + 1), dtype=bool)
    for mention, name in enumerate(table.names):
        if name in stated and not table.marked_gender[mention]:
            takes[mention, stated[name]] = True
    return takes
