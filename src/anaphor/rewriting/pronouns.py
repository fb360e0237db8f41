"""Write a name in place of a third-person pronoun, unless the sentence would suffer."""

from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.table import FEMININE, MASCULINE
from anaphor.inflection import is_possessive, match_case
from anaphor.phrases import HONOURS
from anaphor.rewriting.site import SUBJECTS, Change, Site
from anaphor.rewriting.verbs import CLITICS, expand_clitic, make_singular
from anaphor.syntax import Syntax

REPLACED = frozenset("he him his she her hers it its they them their theirs".split())

_GENDERS = {"he": MASCULINE, "she": FEMININE}
_WEATHER = frozenset(
    "rain rains rained raining snow snows snowed snowing drizzled drizzling hailing".split()
)
_AUXILIARIES = frozenset(
    "is are was were has have had do does did will would can could shall should must "
    "might ai wo ca sha".split()
)
# "On her own", "did his best".
_IDIOM_ENDS = ("own", "best", "utmost", "entirety")
_FLOATING_QUANTIFIERS = ("all", "both", "each")


def replace_pronoun(site: Site) -> list[Change]:
    syntax, name = site.syntax, site.name
    word = int(site.table.starts[site.mention])
    form = syntax.lowered[word]
    if form not in REPLACED or not site.can_edit(word, word + 1):
        return []
    owns = is_possessive(syntax, word)
    if owns is None or _is_fixed(syntax, word, owns) or not _agrees(site, word):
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


def _is_fixed(syntax: Syntax, word: int, owns: bool) -> bool:
    """Whether the pronoun is part of an expression in which no name can stand."""
    lowered, forms = syntax.lowered, syntax.forms
    before, after = lowered[word - 1], lowered[word + 1]
    beyond = word + 2 if after else word + 1
    if forms[word].istitle() and not syntax.may_open_sentence(word):
        return True  # in a title
    if forms[word].isupper() and lowered[word] == "it" and not forms[word + 1].isupper():
        return True
    if before == after and before in ('"', "'") and syntax.is_glued(word):
        return True  # the word itself is meant
    if syntax.is_glued(word) and (before == ")" or before.isalnum()):
        return True  # "(s)he"
    if (after == "or" and lowered[beyond] in REPLACED) or (
        before == "or" and lowered[word - 2] in REPLACED
    ):
        return True
    if owns:
        return after in HONOURS or (after in _IDIOM_ENDS and syntax.heads[word + 1] <= word)
    if syntax.relations[word] in SUBJECTS and syntax.children(syntax.heads[word], "dislocated"):
        return True  # "My brother, he knows."
    if after in ("who", "whom") or _is_tag_question(syntax, word):
        return True
    return lowered[word] == "it" and _is_pleonastic(syntax, word)


def _is_tag_question(syntax: Syntax, word: int) -> bool:
    lowered = syntax.lowered
    verb = word - 1 - (lowered[word - 1] == "n't")
    mark = word + 1 + (lowered[word + 1] == "not")
    return (
        verb > 0
        and lowered[verb] in _AUXILIARIES
        and lowered[verb - 1] in (",", "--", "-", ";")
        and lowered[mark] in ("?", ".", ",", "!")
    )


def _is_pleonastic(syntax: Syntax, word: int) -> bool:
    if syntax.relations[word] == "expl":
        return True
    governor = syntax.heads[word]
    return syntax.relations[word] in SUBJECTS and (
        syntax.lowered[governor] in _WEATHER or bool(syntax.children(governor, "csubj"))
    )
