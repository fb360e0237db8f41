"""Words that a line's end has broken, as in text from a PDF or a scan."""

import re

LINE_BREAK = r"[ \t]?(?>\r\n?|\n){1,2}[ \t\f]{0,80}"
# In "pre- and post-war", the hyphen joins nothing.
AFTER_LOOSE_HYPHEN = ("and", "or", "to")

_BROKEN = re.compile(
    rf"(?<![\w-])(?P<first>[^\W\d_]{{2,40}}+)(?P<mark>[-‐\u00ad]){LINE_BREAK}"
    r"(?P<rest>[^\W\d_]{2,40}+)(?![\w-])"
)
_WORD = re.compile(r"\w+(?:-\w+)*")
# These open far more compounds than plain words.
_COMPOUNDING = frozenset(
    "all anti cross deep far first free full good half high ill large left long low middle non old "
    "one open part real right second self short small third three two well four five six seven "
    "eight nine ten twenty thirty forty fifty sixty seventy eighty ninety".split()
)
_PREFIXES = frozenset("some every over under with there where".split())
_SUFFIXES = frozenset("er ers est ing ly fully ness".split())


def broken_words(text: str) -> list[tuple[int, int]]:
    """Those whose hyphen is the typesetter's: "com-mittee", but not "long-term"."""
    breaks = list(_BROKEN.finditer(text))
    if not breaks:
        return []
    known = set(_WORD.findall(_BROKEN.sub(" ", text).lower()))
    return [
        found.span()
        for found in breaks
        if found["rest"].islower() or found[0].isupper()  # not "Jean-Luc"
        if found["mark"] == "\u00ad"
        or _is_one_word(found["first"].lower(), found["rest"].lower(), known)
    ]


def _is_one_word(first: str, rest: str, known: set[str]) -> bool:
    if first + rest in known or rest in _SUFFIXES:
        return True
    if f"{first}-{rest}" in known or rest in AFTER_LOOSE_HYPHEN:
        return False
    two_words = min(len(first), len(rest)) > 3 and {first, rest} <= known
    two_words &= first not in _PREFIXES
    return not (two_words or (first in _COMPOUNDING and len(rest) > 3))
