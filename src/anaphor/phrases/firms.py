"""The words that news puts before a firm's name, and whose capitals make them look part of it."""

from anaphor.features.lexicon import FIRMS, is_common_noun
from anaphor.phrases.phrase import PROPER_TAGS
from anaphor.syntax import Syntax

# The rest often open a name, as in "Giant Food".
_TRADES = set(FIRMS) - {"builder", "carrier", "employer", "giant", "maker", "operator", "provider"}
_LEGAL_FORMS = frozenset("ab ag co corp gmbh inc ltd nv plc sa se spa".split())


def firm_start(syntax: Syntax, start: int, end: int, head: int) -> int:
    """Where the name starts in "Chipmaker Intel" and "Japan's Toyota"."""
    if start + 1 < end and syntax.lowered[start] in _TRADES and syntax.may_open_sentence(start):
        named = syntax.tags[start + 1] in PROPER_TAGS
        return start + (named and not syntax.inner_forms[syntax.forms[start]])
    for owner in syntax.children(head, "nmod:poss"):
        first = owner + 2
        if start <= owner and first <= head and owner in syntax.places:
            # "Scotland's Rural College" is a name as it stands.
            coined = first == end - 1 and not is_common_noun(syntax.lowered[first])
            if coined or not _LEGAL_FORMS.isdisjoint(syntax.lowered[head:end]):
                return first if syntax.tags[first] in PROPER_TAGS else start
    return start
