"""Words that say how many there are, which a later mention does not repeat."""

import re

from anaphor.syntax import Syntax

# Without an "of", these name nothing.
VAGUE_AMOUNTS = frozenset("lot lots plenty dozens hundreds thousands millions".split())
AMOUNTS = VAGUE_AMOUNTS | frozenset("number couple bunch handful total".split())
_SHARES = frozenset("half third thirds quarter quarters fifth fifths tenth percent cent".split())
_ROUGHLY = re.compile(
    r"(?:(?:no|not|well|far|just|only|at|up|close|as|an|more|less|fewer|least|most|than|to|about"
    r"|around|over|under|nearly|almost|roughly|approximately|estimated|between|some|several"
    r"|too|so|very|many|few|half|another) )*"
)
# "#" is a number.
_COMPARED = re.compile(
    r"# (?:in|out of) (?:every )?#|\b(?:how|twice as|times as) many\b|\b(?:how|as|so|too) much\b"
    r"|^enough\b|^(?:how|as|so|too) \w+ an?\b"
)
_NUMBERS = frozenset("dozen hundred hundreds thousand thousands million billion".split())
_RANGES = ("and", "or", "to")


def is_share(syntax: Syntax, start: int, head: int) -> bool:
    """In "half of voters say they smoke", no phrase but that one says which voters."""
    lowered = syntax.lowered
    if lowered[head] in ("majority", "minority"):
        return lowered[head + 1] == "of"
    counts = ("#" if syntax.tags[at] == "CD" else lowered[at] for at in range(start, head))
    if _COMPARED.search(" ".join(counts)):
        return True
    if start < head and lowered[start] in ("most", "few"):
        return syntax.is_plural(head)
    alone = start == head or syntax.tags[head - 1] == "CD" or lowered[head - 1] in ("a", "per", "-")
    return lowered[head] in _SHARES and alone


def after_rough_count(syntax: Syntax, start: int, head: int) -> int:
    """Pass over the "at least 12" of "at least 12 pilots", or else give `start`."""
    lowered = syntax.lowered
    opening = _ROUGHLY.match(" ".join(lowered[start : head + 1]))
    assert opening is not None
    first = end = start + opening[0].count(" ")
    for word in range(first, head):
        if syntax.tags[word] == "CD" or lowered[word] in _NUMBERS:
            end = word + 1
        elif lowered[word] not in (*_RANGES, "a", ".", ",", "-"):
            break
    rough = first > start or any(word in _RANGES for word in lowered[first:end])
    counted = end > first or lowered[end - 1] in ("many", "few")
    # The number in "only 20-year loans" is not how many there are.
    if not (rough and counted) or syntax.is_glued(end):
        return start
    return end if syntax.is_plural(head) or lowered[end - 1] == "one" else start
