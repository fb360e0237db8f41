"""A role names nothing: after "the cause was a virus", it is the virus that spreads."""

from dataclasses import replace

from anaphor.phrases.descriptions import find_description
from anaphor.phrases.phrase import Phrase
from anaphor.syntax import DENIALS, Syntax

_ROLES = frozenset(
    "alternative answer cause centrepiece centerpiece choice culprit difference evidence example "
    "exception explanation focus goal highlight issue key obstacle option outcome priority problem "
    "reason response result reward sign solution sound source step thing threat trouble".split()
)


def find_filler(syntax: Syntax, start: int, head: int) -> Phrase | None:
    """The words of what fills the role, at the place of the role's own."""
    filler = syntax.heads[head]
    if syntax.lowered[head] not in _ROLES or syntax.relations[head] != "nsubj":
        return None
    if filler < head or syntax.tags[filler] != "NN" or not syntax.is_predicate(filler):
        return None
    said = [syntax.lowered[word] for word in syntax.children(filler)]
    articles = [word for word in syntax.children(filler, "det") if word < filler]
    if not articles or syntax.lowered[articles[0]] not in ("a", "an") or DENIALS & {*said}:
        return None
    phrase = find_description(syntax, articles[0], filler + 1, filler)
    return phrase and replace(phrase, start=start, end=head + 1, head=head)
