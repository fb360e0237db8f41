"""Code in backticks names a thing as a whole, whatever the parser makes of its parts."""

import re

from anaphor.phrases.phrase import NOUN_TAGS, Phrase
from anaphor.syntax import Syntax
from anaphor.words import SHORT_CODE, is_code


def find_code(syntax: Syntax, start: int, end: int, head: int) -> Phrase | None:
    """Give "`close()`", "the method `close()`" or "the `close()` method", if the mention is one."""
    forms, verbatim = syntax.forms, syntax.verbatim
    near = range(max(start - 1, 0), min(end + 1, len(syntax)))
    # Code is one word, unless the caller's tokens or mentions divide it.
    marks = [word for word in near if forms[word] == "`" and verbatim[word]]
    marks += 2 * [word for word in range(start, end) if is_code(forms[word])]
    if len(marks) != 2 or not all(verbatim[marks[0] : marks[1]]):
        return None
    opening, closing = marks
    code = syntax.text[syntax.starts[opening] : syntax.ends[closing]]
    if not re.fullmatch(SHORT_CODE, code) or opening >= end or closing < start:
        return None
    if opening <= head <= closing:
        neighbours = syntax.tags[opening - 1], syntax.tags[closing + 1]
        if start >= opening and any(tag in ("NN", "NNS") for tag in neighbours):
            return None  # it only tells which method, and is linked by its words to other things
        return Phrase((code,), opening, closing + 1, head, proper=True, plural=False)
    first, last = min(head, opening), max(head, closing) + 1
    beside = head in (opening - 1, closing + 1) and syntax.tags[head] in NOUN_TAGS
    if not beside or syntax.lowered[start:first] not in (["the"], ["this"], ["these"]):
        return None
    text = f"the {forms[head]} {code}" if head < opening else f"the {code} {forms[head]}"
    return Phrase((text,), start, last, head, proper=False, plural=syntax.is_plural(head))
