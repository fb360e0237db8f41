"""Whether a bare plural takes "the" when it is repeated: particular things do, and kinds do not."""

from anaphor.rewriting.site import Site
from anaphor.rewriting.verbs import AUXILIARIES
from anaphor.syntax import Syntax

# The objects of these are kinds, even in the past.
_ATTITUDES = frozenset(
    "liked loved adored preferred enjoyed hated disliked detested feared avoided".split()
)
_DEEPEST_PRONOUN = 4


def needs_article(site: Site, word: int) -> bool:
    syntax, phrase = site.syntax, site.name.phrase
    determined = {"DT", "PRP$", "POS"} & set(syntax.tags[phrase.start : phrase.head])
    owned = not isinstance(phrase.pieces[0], str)
    if phrase.proper or determined or owned or site.name.text.startswith("the "):
        return False
    if is_counted(syntax, word) and syntax.tags[word - 2] != "NN":
        return True  # "many of the changes"
    verb, role = syntax.heads[phrase.head], syntax.relations[phrase.head]
    if phrase.listed or not phrase.plural or role not in ("nsubj", "obj"):
        return False
    if role == "obj" and syntax.lowered[verb] in _ATTITUDES:
        return False
    if role == syntax.relations[word] == "obj" and syntax.heads[word] in syntax.children(
        verb, "conj"
    ):
        return True  # "buy plums and stone the plums"
    return syntax.tags[verb] == "VBD" and _is_in_past(syntax, word)


def is_counted(syntax: Syntax, word: int) -> bool:
    """As in "two of them"."""
    partitive = syntax.lowered[word - 1] == "of" and syntax.relations[word] == "nmod"
    return partitive and syntax.tags[word - 2] in ("DT", "CD", "JJ", "JJS", "NN")


def _is_in_past(syntax: Syntax, word: int) -> bool:
    """Whether the nearest verb with a tense, above the word, is in the past."""
    for _ in range(_DEEPEST_PRONOUN):
        word = syntax.heads[word]
        tag = syntax.tags[next(iter(syntax.children(word, *AUXILIARIES)), word)]
        if tag in ("VBD", "VBP", "VBZ", "MD"):
            return tag == "VBD"
    return False
