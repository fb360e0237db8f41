"""Texts with their genders changed, so that the network reads the sentence and not a stereotype."""

from collections.abc import Sequence
from random import Random

from anaphor.corpus import AnnotatedDocument, Span
from anaphor.features.lexicon import NOUN_PAIRS
from anaphor.features.pronouns import FAMILY_OF, other_gender
from anaphor.inflection import match_case

_PAIRS = NOUN_PAIRS | dict(
    pair.split("/")
    for pair in (
        "men/women boys/girls male/female gentlemen/ladies fathers/mothers "
        "sons/daughters brothers/sisters husbands/wives landlord/landlady spokesman/spokeswoman "
        "chairman/chairwoman mr/mrs sir/madam monsieur/madame"
    ).split()
)
_ONE_WAY = "ms/mr lord/lady guy/girl fellow/woman actress/actor mistress/master"
_OPPOSITES = (
    _PAIRS
    | {second: first for first, second in _PAIRS.items()}
    | dict(pair.split("/") for pair in _ONE_WAY.split())
)
# After one of these, "her" is an object and "his" stands alone. Most corpora have no tags to say.
_OPENS_NO_NOUN = frozenset(
    "a an the this that these those his her their my your some any no to of in on at by for from "
    "with as into about up out off down over through away again so too and or but if when while "
    "because how what than was is were had would not".split()
)
_THEY = {
    "he": "they",
    "she": "they",
    "him": "them",
    "hers": "theirs",
    "himself": "themselves",
    "herself": "themselves",
}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "'s": "'re", "’s": "’re"}


def swap_genders(tokens: Sequence[str]) -> list[str]:
    """Swap the pronouns, titles and nouns. Given names are `new_names`' to change."""
    swapped = []
    for place, token in enumerate(tokens):
        word = token.lower()
        if FAMILY_OF.get(word) in ("he", "she"):
            new = other_gender(word, owning=_before_noun(tokens, place))
        elif token == "Miss":
            new = "master"
        else:
            stem = word.removesuffix(".")
            new = _OPPOSITES.get(stem, stem) + word[len(stem) :]
        swapped.append(token if new == word else match_case(new, token))
    return swapped


def singular_they(
    document: AnnotatedDocument, chains: Sequence[Sequence[Span]], random: Random
) -> list[str]:
    """The tokens, with one person whose gender shows only in pronouns called "they"."""
    tokens = list(document.tokens)
    words = [token.lower() for token in tokens]
    choices = []
    for chain in chains:
        pronouns = [
            span.start
            for span in chain
            if span.end - span.start == 1 and FAMILY_OF.get(words[span.start]) in ("he", "she")
        ]
        others = [span for span in chain if span.start not in pronouns]
        named = {word.rstrip(".") for span in others for word in words[span.start : span.end]}
        if pronouns and others and not named & _OPPOSITES.keys():
            choices.append(pronouns)
    if not (choices and document.tags and document.heads and document.relations):
        return tokens
    for place in random.choice(choices):
        word = words[place]
        alone = "theirs" if word == "his" else "them"
        new = _THEY.get(word, "their" if document.tags[place] == "PRP$" else alone)
        tokens[place] = match_case(new, tokens[place])
        if new == "they":
            clause = document.heads[place]
            for verb, head in enumerate(document.heads):
                helps = head == clause and document.relations[verb].startswith(("aux", "cop"))
                if (verb == clause or helps) and (
                    document.tags[verb] == "VBZ" or words[verb] == "was"
                ):
                    tokens[verb] = match_case(_plural_verb(words[verb]), tokens[verb])
    return tokens


def _before_noun(tokens: Sequence[str], place: int) -> bool:
    following = "".join(tokens[place + 1 : place + 2]).lower()
    return following[:1].isalnum() and following not in _OPENS_NO_NOUN


def _plural_verb(singular: str) -> str:
    if singular in _PLURAL_VERBS:
        return _PLURAL_VERBS[singular]
    if singular.endswith("ies") and len(singular) > 4:
        return singular[:-3] + "y"
    long_ending = singular.endswith(("sses", "xes", "ches", "shes", "oes"))
    return singular.removesuffix("es" if long_ending else "s") or singular
