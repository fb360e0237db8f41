"""The little English word formation that writing a name in place of a pronoun needs."""

import re

from anaphor.phrases import Phrase
from anaphor.syntax import Syntax

_POSSESSIVES = frozenset("my mine our ours your yours thy thine his hers its their theirs".split())
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "ai": "ai"}
# "iPhone", "parse_args", "p53" and "setup.py" take no capital.
_SPELLED_EXACTLY = re.compile(r".[A-Z]|[a-z]+(?:_|\d|\.\w)|\S+(?:\(\)|\.[a-z]+$)")
_NEVER_AFTER_POSSESSIVE = ("DT", "PRP", "PRP$", "IN", "TO", "CC", "MD", "VBZ", "VBP", ",", ".", "")
# After these, "her" can be an object even though a noun seems to follow: "saw her duck".
_TWO_COMPLEMENTS = re.compile(
    r"(?:give|lend|hand|offer|owe|send|show|tell|teach|bring|buy|cost|wish|ask|call|pay|get|leave"
    r"|see|hear|watch|let|make|help|find|keep)(?:s|es|d|ed|n|ing)?"
    r"|gave|giving|lent|sent|told|taught|brought|bought|paid|got|left|saw|made|making|found|kept"
)


def is_possessive(syntax: Syntax, pronoun: int) -> bool | None:
    """Give None for a "her" on which the tagger and the parser disagree."""
    if syntax.lowered[pronoun] != "her":
        return syntax.lowered[pronoun] in _POSSESSIVES
    # "Her every move" and "her in-laws" are the exceptions.
    opens_noun = (
        syntax.lowered[pronoun + 1] == "every" or "-" in syntax.forms[pronoun : pronoun + 3]
    )
    if syntax.tags[pronoun + 1] in _NEVER_AFTER_POSSESSIVE and not opens_noun:
        return False
    by_tag, by_tree = syntax.tags[pronoun] == "PRP$", syntax.relations[pronoun] == "nmod:poss"
    if by_tag == by_tree:
        return by_tag
    before_noun = syntax.tags[pronoun + 1] in ("NN", "NNS")
    if by_tree and before_noun and not _TWO_COMPLEMENTS.fullmatch(syntax.lowered[pronoun - 1]):
        return True
    return None


def possessive(text: str, phrase: Phrase, syntax: Syntax, *, person: bool) -> str:
    if text.endswith(("'s", "’s")):
        return text
    plural = syntax.is_plural(phrase.end - 1) if phrase.listed else phrase.plural
    # "The Bennets" is plural even when it is not tagged so.
    plural |= phrase.proper and text.startswith("the ") and not text.endswith(("ss", "us", "is"))
    # "General Motors'" and "the headquarters'", but "Leeds's" and "Tom Waits's".
    plural |= not person and " " in text and not text.endswith(("ss", "us", "is", "as"))
    return text + syntax.apostrophe + ("" if plural and text.endswith("s") else "s")


def singular_verb(plural: str) -> str:
    """Turn "are" into "is" and "carry" into "carries". Both are in lower case."""
    if plural in _SINGULAR_VERBS:
        return _SINGULAR_VERBS[plural]
    if re.search(r"[^aeiou]y$", plural):
        return plural[:-1] + "ies"
    return plural + ("es" if re.search(r"(?:[sxz]|[cs]h|[^aeiou]o)$", plural) else "s")


def verb_forms(verbs: str, irregular: str) -> frozenset[str]:
    """Each verb with its regular endings, of which some may be no words, and the other forms."""
    forms = set(irregular.split())
    for verb in verbs.split():
        stems = verb.removesuffix("e"), verb + verb[-1]
        forms |= {verb, singular_verb(verb), re.sub("y$", "ied", verb)}
        forms |= {stem + ending for stem in stems for ending in ("ed", "ing")}
    return frozenset(forms)


def match_case(text: str, model: str) -> str:
    """Give a replacement the capitals of the word that it replaces."""
    if len(model) > 1 and model.isupper():
        return text.upper()
    if model[0].isupper() and not _SPELLED_EXACTLY.match(text):
        return text[0].upper() + text[1:]
    return text
