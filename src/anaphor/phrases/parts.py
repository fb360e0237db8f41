"""Some of a group: after "one of the guards", that one is "the guard"."""

import re

from anaphor.phrases.phrase import Phrase
from anaphor.phrases.spelling import spell
from anaphor.syntax import Syntax

_COUNTS = frozenset("two three four five six seven eight nine ten".split())
# Only the endings that leave no doubt: "-ies" is also that of "movies", and "-ses" of "buses".
_SINGULARS = {
    r"(\w*)men": r"\1man",
    r"(\w*)children": r"\1child",
    r"people": "person",
    r"(\w+(?:[cs]h|ss|x))(?<![^eo]ache)(?<!niche)es": r"\1",
    r"(\w+(?:ar|or|er|an|it|ut|rt|ad|il|od|nc|dd|ab|em))ies": r"\1y",
    r"(\w+(?:[^aeiosu]|[^hiosvxz]e|(?:ou|r|ca|ba|ea)se|ee))s": r"\1",
}


def find_part(syntax: Syntax, start: int, end: int, head: int) -> Phrase | None:
    """A count says which ones are meant, so "two of the guards" gives "the two guards"."""
    count = syntax.lowered[head]
    if head != start or head + 3 >= end or syntax.lowered[head + 1] != "of":
        return None
    owner = next((word for word in range(head + 3, end) if syntax.tags[word] == "POS"), None)
    if owner and syntax.heads[syntax.heads[syntax.heads[owner]]] == head:
        noun = first = owner + 1  # "one of the board's members"
    elif syntax.lowered[head + 2] == "the" or syntax.tags[head + 2] == "PRP$":
        noun = first = head + 3
    else:
        return None
    # No adjective is taken along: one of the best writers is not the best writer.
    while noun < end and syntax.tags[noun] == "NN" and syntax.relations[noun] == "compound":
        noun += 1
    if noun >= end or syntax.tags[noun] != "NNS" or syntax.lowered[noun] in ("ones", "others"):
        return None
    if syntax.heads[noun] != head or syntax.children(noun, "conj"):
        return None
    *kind, group = syntax.forms[first : noun + 1]
    if count in _COUNTS:
        words = [count, *kind, group]
    elif count == "one" and (singular := _singular(group)):
        words = [*kind, singular]
    else:
        return None
    # "Her two sons" would say that she has no others.
    determiner = spell(syntax, head + 2, first) if count == "one" else None
    pieces = (*(determiner or ["the"]), " ", " ".join(words))
    return Phrase(pieces, start, noun + 1, head, proper=False, plural=count != "one")


def _singular(plural: str) -> str | None:
    found = ((re.fullmatch(ending, plural), stem) for ending, stem in _SINGULARS.items())
    return next((match.expand(stem) for match, stem in found if match), None)
