"""Write a name in place of a third-person pronoun, unless the sentence would suffer."""

from bisect import bisect_left

import numpy as np

from anaphor.analysis import SUBJECTS
from anaphor.features.lexicon import BODIES, GENDER_OF_NOUN, HE_SHE_OR_IT
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.table import FEMININE, MASCULINE
from anaphor.inflection import is_possessive, match_case
from anaphor.rewriting.articles import is_counted, needs_article
from anaphor.rewriting.idioms import REPLACED, is_fixed
from anaphor.rewriting.recipients import owns_what_follows
from anaphor.rewriting.site import Change, Site
from anaphor.rewriting.verbs import CLITICS, expand_clitic, has_plural_verb, make_singular

_GENDERS = {"he": MASCULINE, "she": FEMININE}
# Of singular things, only these: "a customer", "Acme", "Brazil".
_CAN_BE_THEY = ("person", "organization", "place", "animal")
_CAN_BE_IT = HE_SHE_OR_IT | BODIES  # though typed as a person
_PLACING = frozenset(
    "about above around at before behind below beneath beside near on round to under with".split()
)
_RECENT = 3  # mentions of a chain
_FLOATING_QUANTIFIERS = ("all", "both", "each")


def replace_pronoun(site: Site) -> list[Change]:
    syntax, name = site.syntax, site.name
    word = int(site.table.starts[site.mention])
    form = syntax.lowered[word]
    if form not in REPLACED or not site.can_edit(word, word + 1):
        return []
    if syntax.forms[word + 1] in ("'", '"') and f"'{syntax.lowered[word + 2]}" in CLITICS:
        return []  # a contraction whose apostrophe is doubled, or stands apart
    owns = is_possessive(syntax, word)
    if owns and form == "her":
        owns = owns_what_follows(site, word)
    if owns is None or is_fixed(syntax, word, owns) or not _agrees(site, word):
        return []
    if site.is_equated(word) or _resumes(site, word):
        return []
    if _must_differ(site, word) or (not owns and _is_beside_subject(site, word)):
        return []

    singular = FAMILY_OF[form] != "they" or not _is_plural(site)
    verbs: dict[int, str] | None = {}
    if form == "they" and singular:
        verbs = make_singular(syntax, word)
    if verbs is None:
        return []
    if syntax.lowered[word + 1] in CLITICS:
        if owns or not (verb := expand_clitic(syntax, word + 1, singular=singular)):
            return []
        verbs[word + 1] = verb

    text = name.possessive if owns else name.text
    if needs_article(site, word):
        text = f"the {text}"
    text = match_case(text, syntax.forms[word])
    end = word + 1
    if end in verbs and not syntax.gap_before(end):
        verb = verbs.pop(end)
        text += f" {verb.upper() if syntax.forms[word].isupper() else verb}"
        end += 1
    changes = [site.change(word, end, text, "pronoun")]
    for at, verb in verbs.items():
        if syntax.verbatim[at]:
            return []
        spaced = " " * syntax.is_glued(at) if syntax.lowered[at] in CLITICS else ""
        changes.append(site.change(at, at + 1, spaced + match_case(verb, syntax.forms[at]), "verb"))
    return changes


def _resumes(site: Site, word: int) -> bool:
    """In "My dad, he never cooks", the name has just been said."""
    syntax, table = site.syntax, site.table
    if syntax.relations[word] not in SUBJECTS:
        return False
    if syntax.children(syntax.heads[word], "dislocated"):
        return True
    if syntax.forms[word - 1] != ",":
        return False
    # The parser seldom sees it, so look for a sentence that opens with a mention and this comma.
    start = int(table.opening[site.mention])
    first = np.searchsorted(table.starts, start)
    opens = table.starts[first] <= start + (syntax.forms[start] in "\"'")
    return bool(opens and table.ends[first] == word - 1 and table.heads[first] in site.heads)


def _must_differ(site: Site, word: int) -> bool:
    """In "Tom saw him" and "he saw Tom", a link between the two is wrong."""
    syntax, apart = site.syntax, site.table.apart_from
    objects = site.heads.intersection(syntax.children(syntax.heads[word], "obj", "iobj", "obl"))
    named = any(apart[other] == word and syntax.tags[other] == "NNP" for other in objects)
    return named or apart[word] in site.heads


def _is_beside_subject(site: Site, word: int) -> bool:
    """In "Ana looked around her", the pronoun does a reflexive's work."""
    syntax = site.syntax
    if syntax.relations[word] != "obl" or syntax.lowered[word - 1] not in _PLACING:
        return False
    return syntax.subject(syntax.heads[word]) in site.heads


def _is_plural(site: Site) -> bool:
    name = site.name
    unmarked = name.phrase.proper and name.text.startswith("the ") and name.text.endswith("s")
    if name.phrase.plural or (unmarked and not name.text.endswith("ss")):
        return True
    # "Leeds won. Leeds are top, and they play today."
    mentions = site.chain.mentions
    place = bisect_left(mentions, site.mention)
    recent = (at for at in mentions[max(place - _RECENT, 0) : place] if not site.table.family[at])
    heads = (name.phrase.head, *(int(site.table.heads[at]) for at in recent if name.phrase.proper))
    return any(has_plural_verb(site.syntax, head) for head in heads)


def _agrees(site: Site, word: int) -> bool:
    """A pronoun that does not fit the rest of its chain is likely to be a wrong link."""
    syntax, chain, phrase = site.syntax, site.chain, site.name.phrase
    family = FAMILY_OF[syntax.lowered[word]]
    noun = "" if phrase.proper or phrase.listed else syntax.lowered[phrase.head]
    by_title = int(site.table.marked_gender[site.name.mention]) if chain.type == "person" else 0
    gender = GENDER_OF_NOUN.get(noun) or by_title or chain.gender
    if family == "they":
        counted = is_counted(syntax, word)
        floating = syntax.lowered[word + 1] in _FLOATING_QUANTIFIERS
        if floating and syntax.lowered[word] == "them":
            return False
        if not _is_plural(site):
            return chain.type in _CAN_BE_THEY and not (gender or counted or floating)
        return not (counted and phrase.listed)  # "both of Nadia and Colm"
    if family == "it":
        # "The United States" and "Marks and Spencer" are each an it.
        typed = chain.type if phrase.proper else site.table.analysis.types[site.name.mention]
        personal = gender or (typed == "person" and syntax.lowered[phrase.head] not in _CAN_BE_IT)
        return not personal and (phrase.proper or not phrase.plural)
    return (
        gender == _GENDERS[family]
        and not (phrase.listed or noun in BODIES)
        and (not phrase.plural or (phrase.proper and not site.name.text.startswith("the ")))
    )
