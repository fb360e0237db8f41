"""Expressions in which a pronoun refers to nothing, or no name can stand for it."""

import re

from anaphor.phrases import HONOURS
from anaphor.rewriting.site import SUBJECTS
from anaphor.syntax import Syntax

REPLACED = frozenset("he him his she her hers it its they them their theirs".split())

_WEATHER = frozenset(
    "rain rains rained raining snow snows snowed snowing drizzled drizzling hailing "
    "windy sunny foggy rainy stormy".split()
)
_AUXILIARIES = frozenset(
    "is are was were has have had do does did will would can could shall should must "
    "might ai wo ca sha".split()
)
# "On her own", "did his best".
_IDIOM_ENDS = ("own", "best", "utmost", "entirety")
_TIMES = frozenset(
    "time midnight noon midday dawn dusk morning afternoon evening night clock".split()
)
_SEEMING = re.compile(r"(?:seem|appear|happen|turn|follow)(?:s|ed)?")
# Matched against the three words on either side, with the pronoun as "_".
_IDIOMS_OF_IT = re.compile(
    r"""\b(?:damn|darn|dang|confound|worth|s\ face|(?:that|this)\ (?:'s|is|was))\ _
    | \bas\ _\ (?:were|happens|happened|turns\ out|turned\ out)\b
    | \bhit\ _\ off\b
    | \b(?:take|takes|taking|took)\ _\ (?:easy|that)\b
    | \bcall\w*\ _\ (?:quits|a\ day|a\ night)\b
    | \b(?:make|makes|making|made)\ _\ (?:to|home|through|back)\b
    | \bwhen\ _\ (?:comes|came)\ to\b
    | _\ (?:is|was)\ (?:hoped|said|believed|thought|feared|rumou?red)\ (?:that|,)
    | _\ (?:\S+\ )?(?:getting|got|grew|growing)\ (?:dark|late)\b
    """,
    re.VERBOSE,
)


def is_fixed(syntax: Syntax, word: int, owns: bool) -> bool:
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
    lowered, governor = syntax.lowered, syntax.heads[word]
    context = [*lowered[max(0, word - 3) : word], "_", *lowered[word + 1 : word + 4]]
    if _IDIOMS_OF_IT.search(" ".join(context)):
        return True
    if syntax.relations[word] not in SUBJECTS:
        return False
    if lowered[governor] in _WEATHER or syntax.children(governor, "csubj", "advcl:relcl"):
        return True
    if _SEEMING.fullmatch(lowered[governor]):
        return bool(syntax.children(governor, "ccomp"))
    if not syntax.is_predicate(governor):
        return False
    dependents = {lowered[child] for child in syntax.children(governor)}
    tells_time = lowered[governor] in _TIMES and not dependents & {"a", "the"}
    return tells_time or bool(dependents & {"outside", "outdoors"})
