"""Names that say who writes or who is spoken to. A third-person pronoun means somebody else."""

import re

import numpy as np

from anaphor.arrays import Bools, Ints
from anaphor.features.pronouns import THIRD_PERSON_FAMILIES
from anaphor.features.table import NAME, PRONOUN, MentionTable
from anaphor.turns import LINE_START, TYPED_NAME
from anaphor.words import inside

_NAMES = rf"{TYPED_NAME}(?:(?:,|\ and|\ &)\ {TYPED_NAME}){{0,4}}"
_LINE_END = r"[\ \t*_]{0,8}+(?![^\r\n])"
# A letter's greeting, signature and header, and a byline.
_FRAME = re.compile(
    rf"""{LINE_START}
    (?: (?:Hi|Hello|Hey|Dear|Good\ (?i:morning|afternoon|evening)),?\ {_NAMES}
        (?:[,:]|!?{_LINE_END})
      | (?i:(?:(?:best|kind|warm|many|yours|with)\ )?
          (?:best|regards|thanks|thank\ you|sincerely|faithfully|cheers|love|yours|wishes))
        ,{_LINE_END}\s{{1,8}}+{_NAMES}{_LINE_END}
      | {TYPED_NAME},[\ \t]{{0,8}}+(?>\r\n|\r|\n){{2}}
      | (?:From|To|C[Cc]|Photo(?:graph)?)[*_]{{0,2}}:[^\r\n]{{1,200}}
      | (?:By|BY|(?:Written|Posted|Reporting|Story|Words|Photo)\ by):?\ {_NAMES}
        (?:\ [|•–—-][^\r\n]{{1,60}})?{_LINE_END}
    )""",
    re.VERBOSE,
)
_PAUSES = frozenset(", . ! ? ; -- ...".split())
_QUESTION = re.compile(r"(?:is|was|has|does|did|will|would|can|could|should) s?he")
_HAILS = frozenset("hi hello hey thanks bye @".split())


def mistakes_party(table: MentionTable, antecedents: Ints) -> Bools:
    """[mention, place]"""
    words, third = table.words, table.in_family(*THIRD_PERSON_FAMILIES)
    person, later = table.analysis.types == "person", np.arange(len(table))[:, None]
    frames = [frame.span() for frame in _FRAME.finditer(words.prose)]
    framing, called = inside(frames, words.starts[table.heads]) & person, _called(table) & person
    mistaken = np.zeros(antecedents.shape, dtype=bool)
    if not (framing | called).any():
        return mistaken
    # Whoever is called by name in one speech can be talked about in the next.
    one_speech = table.quotation[antecedents] == table.quotation[later]
    one_speech &= table.paragraph[antecedents] == table.paragraph[later]
    for name, other in ((antecedents, later), (later, antecedents)):
        mistaken |= third[other] & (framing[name] | (called[name] & one_speech))
    return mistaken


def _called(table: MentionTable) -> Bools:
    """Mark "Tom" in "Tom, did he pay?", but not in "Tom, he never pays", which may be about him."""
    called = (table.head_relations == "vocative") & (table.kind != PRONOUN)
    for mention in np.flatnonzero(called).tolist():
        start, end = table.starts[mention], table.ends[mention]
        before, after = table.lowered[max(start - 1, 0) : start], table.lowered[end : end + 2]
        resumed = before != [","] and after[1:] in (["he"], ["she"], ["they"])
        called[mention] = not resumed and _PAUSES.issuperset(after[:1])
    return called | _called_without_comma(table)


def _called_without_comma(table: MentionTable) -> Bools:
    """The parser seldom sees the vocative in "Thanks Tom" or "@Tom is he coming?"."""
    called = (table.kind == NAME) & (table.starts <= table.opening + 1)
    for name in np.flatnonzero(called).tolist():
        first, end = table.opening[name], table.ends[name]
        hailed = end > first + 1 and table.lowered[first] in _HAILS
        hailed = hailed and not table.head_relations[name].startswith("nsubj")
        called[name] = hailed or bool(_QUESTION.fullmatch(" ".join(table.lowered[end : end + 2])))
    return called
