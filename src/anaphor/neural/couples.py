"""In "Mr. and Mrs. Okoye" or "John and Mary Okoye", the network often sees only the pair."""

import numpy as np

from anaphor.analysis import TAGS
from anaphor.arrays import Floats, Ints
from anaphor.features.lexicon import usual_gender
from anaphor.features.table import NAME, MentionTable
from anaphor.features.titles import shared_surname
from anaphor.neural.spans import CONJUNCTION
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER = TAGS.index("NNP")
_UNSURE = 0.45  # enough to be linked to, and too little to be an entity without a link


def detect_partners(
    words: Words, window: Window, tags: Ints, relations: Ints, detected: Floats
) -> None:
    """Make a mention of the first of each couple."""
    lowered = [form.lower() for form in words.forms[window.start : window.end]]
    for end in np.flatnonzero(relations[:-2] == CONJUNCTION).tolist():
        start = end - 1 - (lowered[end - 1] == ".")
        if start < 0 or (tags[[start, end + 1]] != _PROPER).any():
            continue
        genders = {usual_gender((lowered[at],)) for at in (start, end + 1)}
        named = len(genders - {0}) == 2 and tags[end + 2] == _PROPER
        opens = window.span_starts == start
        if (named or shared_surname(lowered, start)) and detected[opens].max(initial=0) > _UNSURE:
            first = opens & (window.span_ends == end)
            detected[first] = detected[first].clip(_UNSURE)


def to_members(table: MentionTable, gender: Ints, antecedents: Ints) -> Ints:
    """For "he" and "she", put in the place of a list of names its first member that suits."""
    lists = table.coordinated & (table.kind == NAME)
    antecedents = antecedents.copy()
    wanted = table.in_family("he", "she")[:, None] & lists[antecedents] & (antecedents >= 0)
    for pronoun, place in np.argwhere(wanted).tolist():
        whole = antecedents[pronoun, place]
        inside = np.arange(
            whole + 1, min(np.searchsorted(table.starts, table.ends[whole]), pronoun)
        )
        member = (table.heads[inside] == table.heads[whole]) | (
            table.head_relations[inside] == "conj"
        )
        members = inside[member & ~lists[inside]]
        stated = members[gender[members] == gender[pronoun]]
        antecedents[pronoun, place] = [*stated, *members[gender[members] == 0], whole][0]
    return antecedents
