"""A title that opens a definition, as in "Surf's Up is a film", which the parser reads as prose."""

import re
from collections.abc import Iterator

import numpy as np

from anaphor.analysis import RELATIONS, TAGS
from anaphor.arrays import Floats, Ints
from anaphor.features.capitals import WORKS, is_title_case
from anaphor.neural.windows import Window
from anaphor.words import Words, opens_run

_FOUND = 0.95
_LONGEST_TITLE = 14  # words
_PROPER = TAGS.index("NNP")
_OPENING = [TAGS.index(tag) for tag in ("CC", "IN", "RB", "UH", "WRB")]
_SUBJECT, _COPULA, _FLAT, _ROOT = map(RELATIONS.index, ("nsubj", "cop", "flat", "root"))
_DEFINES = re.compile(r"(?:\( [^()]*\) )?(?P<verb>is|was) (?:an?|the) ")
_LONGEST_ASIDE = 40  # words


def mend_titles(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    """Make each one name, and one mention."""
    forms = words.forms[window.start : window.end]
    for start, end, verb in _titles(words, window):
        defines = relations[verb] == _COPULA and relations[heads[verb]] == _ROOT
        if not defines or forms[heads[verb]] not in WORKS:
            continue
        whole = (window.span_starts == start) & (window.span_ends == end)
        loose = tags[start] in _OPENING and forms[start + 1][0].isupper()
        if not whole.any() or _has_opener(window, detected, start, end, loose):
            continue
        if "'s" in forms[start:end] and detected[whole].max() > 0.5:
            continue  # in "Tolkien's Silmarillion", the author is a mention too
        first = start + (forms[start] == "The" and not words.quotation[window.start + start])
        tags[first:end], heads[start:end], relations[first:end] = _PROPER, first, _FLAT
        heads[first], relations[first] = heads[verb], _SUBJECT
        detected[(window.span_starts < end) & (window.span_ends > start)] = 0
        detected[whole] = _FOUND


def _has_opener(window: Window, detected: Floats, start: int, end: int, loose: bool) -> bool:
    """As "But Dune" and "On Monday Dune" have, before a mention that is the title."""
    inside = (detected > 0.5) & (window.span_starts >= start) & (window.span_ends <= end)
    starts, ends = window.span_starts[inside], window.span_ends[inside]
    lead_ends = [*ends, start + 1] if loose else ends
    return bool(np.isin(starts[ends == end], lead_ends).any())


def _titles(words: Words, window: Window) -> Iterator[tuple[int, int, int]]:
    """Each is a range of words, and the verb after it."""
    forms = words.forms[window.start : window.end]
    paragraphs = words.paragraph[max(window.start - 1, 0) : window.end]
    for first in np.flatnonzero(opens_run(paragraphs)[window.start > 0 :]).tolist():
        quoted = forms[first] == '"'
        start = first + quoted
        for end in range(start + 1, min(start + _LONGEST_TITLE + 1, len(forms))):
            if forms[end] not in (('"',) if quoted else ("(", "is", "was")):
                continue
            after = end + quoted
            found = _DEFINES.match(" ".join(forms[after : after + _LONGEST_ASIDE]))
            title = forms[start:end]
            if found and (quoted or (len(title) > 1 and is_title_case(title))):
                yield start, end, after + found.string.count(" ", 0, found.start("verb"))
            break
