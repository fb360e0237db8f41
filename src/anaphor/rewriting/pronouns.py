"""Write a name in place of a third-person pronoun, unless the sentence would suffer."""

from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.table import FEMININE, MASCULINE
from anaphor.inflection import is_possessive, match_case
from anaphor.rewriting.idioms import REPLACED, is_fixed
from anaphor.rewriting.site import Change, Site
from anaphor.rewriting.verbs import CLITICS, expand_clitic, make_singular

_GENDERS = {"he": MASCULINE, "she": FEMININE}
_FLOATING_QUANTIFIERS = ("all", "both", "each")


def replace_pronoun(site: Site) -> list[Change]:
    syntax, name = site.syntax, site.name
    word = int(site.table.starts[site.mention])
    form = syntax.lowered[word]
    if form not in REPLACED or not site.can_edit(word, word + 1):
        return []
    owns = is_possessive(syntax, word)
    if owns is None or is_fixed(syntax, word, owns) or not _agrees(site, word):
        return []
    if not owns and site.is_equated(word):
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

    text = match_case(name.possessive if owns else name.text, syntax.forms[word])
    end = word + 1
    if end in verbs and syntax.is_glued(end):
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


def _is_plural(site: Site) -> bool:
    name = site.name
    unmarked = name.phrase.proper and name.text.startswith("the ") and name.text.endswith("s")
    return name.phrase.plural or (unmarked and not name.text.endswith("ss"))


def _agrees(site: Site, word: int) -> bool:
    """A pronoun that does not fit the rest of its chain is likely to be a wrong link."""
    syntax, chain, phrase = site.syntax, site.chain, site.name.phrase
    family = FAMILY_OF[syntax.lowered[word]]
    if family == "they":
        counted = syntax.lowered[word - 1] == "of" and syntax.relations[word] == "nmod"
        counted &= syntax.tags[word - 2] in ("DT", "CD", "JJ", "JJS", "NN")
        floating = syntax.lowered[word + 1] in _FLOATING_QUANTIFIERS
        if floating and syntax.lowered[word] == "them":
            return False
        if not _is_plural(site):
            return not (chain.gender or counted or floating)
        return not (counted and phrase.listed)  # "both of Nadia and Colm"
    if family == "it":
        # "The United States" and "Marks and Spencer" are each an it.
        personal = chain.gender or (chain.type == "person" and phrase.proper)
        return not personal and (phrase.proper or not phrase.plural)
    return (
        chain.gender == _GENDERS[family]
        and not phrase.listed
        and (not phrase.plural or (phrase.proper and not site.name.text.startswith("the ")))
    )
