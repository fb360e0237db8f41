"""A noun with a name right after it, as in "my cat Luna", which the network reads as two things."""

import numpy as np

from anaphor.analysis import RELATIONS, TAGS
from anaphor.arrays import Ints
from anaphor.features.lexicon import KINDS_OF_NAME
from anaphor.features.table import NAME, NOMINAL, MentionTable
from anaphor.neural.windows import Window
from anaphor.words import Words

_NOUN, _PROPER = TAGS.index("NN"), TAGS.index("NNP")
_APPOSITION = RELATIONS.index("appos")
_SINGLE = [RELATIONS.index(name) for name in ("nsubj", "nsubj:pass")]
_PARTS = [RELATIONS.index(name) for name in ("flat", "compound", "dep")]
_LIKELY_WHOLE = 0.3


def mend_appositions(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints
) -> None:
    """Put the name in apposition, where the tree has it for a second subject or part of a kind."""
    for noun in np.flatnonzero(tags[1:] == _PROPER).tolist():
        at = window.start + noun
        kind = words.forms[at] in KINDS_OF_NAME and tags[noun] in (_NOUN, _PROPER)
        if not (kind or (tags[noun] == _NOUN and words.forms[at].islower())):
            continue
        if not words.text[words.ends[at] : words.starts[at + 1]].isspace():
            continue
        for name in range(noun + 1, len(tags)):
            if tags[name] != _PROPER:
                break
            again = relations[noun] in _SINGLE and relations[name] in (*_SINGLE, _APPOSITION)
            part = kind and heads[name] == noun and relations[name] in _PARTS
            if part or (again and heads[name] in (noun, heads[noun])):
                tags[noun], heads[name], relations[name] = _NOUN, noun, _APPOSITION
                break


def named_nouns(table: MentionTable) -> Ints:
    """[mention]: for "my cat", the mention "my cat Luna" if that is likely, or "Luna"; or -1."""
    found = np.full(len(table), -1)
    names = (table.kind == NAME) & (table.head_relations == "appos")
    names &= table.analysis.heads[table.heads] == table.starts - 1
    for name in np.flatnonzero(names)[::-1].tolist():
        around = np.arange(
            *np.searchsorted(table.starts, (table.opening[name], table.starts[name]))
        )
        around = around[table.heads[around] == table.starts[name] - 1]
        bare = (table.ends[around] == table.starts[name]) & (table.kind[around] == NOMINAL)
        wholes = around[~bare & (table.analysis.detected[around] > _LIKELY_WHOLE)]
        found[around[bare]] = wholes[-1] if len(wholes) else name
    return found
