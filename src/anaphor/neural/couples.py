"""In "Mr. and Mrs. Okoye" or "John and Mary Okoye", the network often sees only the pair."""

import numpy as np

from anaphor.analysis import TAGS
from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.lexicon import usual_gender
from anaphor.features.table import NAME, MentionTable
from anaphor.features.titles import shared_surname
from anaphor.neural.spans import CONJUNCTION
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER = TAGS.index("NNP")
_UNSURE = 0.45  # enough to be linked to, and below the usual threshold for a singleton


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
        titled = shared_surname(lowered, lambda at: tags[at] == _PROPER, start)
        if (named or titled) and detected[opens].max(initial=0) > _UNSURE:
            first = opens & (window.span_ends == end)
            detected[first] = detected[first].clip(_UNSURE)


def one_for_many(table: MentionTable, antecedents: Ints) -> Bools:
    """Mark the pairs of "he" or "she" and a list of names."""
    lists = table.coordinated & (table.kind == NAME)
    return table.in_family("he", "she")[:, None] & lists[antecedents] & (antecedents >= 0)


def to_members(table: MentionTable, gender: Ints, antecedents: Ints) -> Ints:
    """Put in such a list's place the member that suits the pronoun, if just one does."""
    antecedents = antecedents.copy()
    for pronoun, place in np.argwhere(one_for_many(table, antecedents)).tolist():
        whole = antecedents[pronoun, place]
        beyond = np.searchsorted(table.starts, table.ends[whole])
        inside = np.arange(whole + 1, min(beyond, pronoun))
        member = table.heads[inside] == table.heads[whole]
        member |= table.head_relations[inside] == "conj"
        members = inside[member & ~table.coordinated[inside]]
        stated = members[gender[members] == gender[pronoun]]
        suiting = stated if len(stated) else members[gender[members] == 0]
        if len({*table.heads[suiting].tolist()}) == 1:
            antecedents[pronoun, place] = suiting[0]
    return antecedents
