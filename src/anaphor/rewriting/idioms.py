"""Expressions in which a pronoun refers to nothing, or no name can stand for it."""

import re

from anaphor.analysis import SUBJECTS
from anaphor.features.titles import HONOURS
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
# With no noun after it, as in "on her own" and "did his best", such a word is nobody's to own.
_IDIOM_ENDS = ("own", "best", "worst", "utmost", "entirety")
_TIMES = frozenset(
    "time midnight noon midday dawn dusk morning afternoon evening night clock".split()
)
_SEEMING = re.compile(r"(?:seem|appear|happen|turn|follow)(?:s|ed)?")
# Idioms are matched against the three words before and the five after, with the pronoun as "_".
_IDIOMS_OF_OWNERS = re.compile(
    r"""\b(?:in|into)\ _\ (?:(?:early|mid|late)\ (?:-\ )?)?
        (?:teens|[2-9]0s|(?:twen|thir|for|fif|six|seven|eigh|nine)ties)\b
    | \bof\ _\ own\ (?:accord|free\ will|volition)\b
    | \bfor\ _\ (?:part\ ,|own\ sake\b)
    | \br[au]n\w*\ _\ course\b | \b(?:tak\w+|took)\ _\ toll\b
    """,
    re.VERBOSE,
)
_IDIOMS_OF_IT = re.compile(
    r"""\b(?:damn|darn|dang|confound|worth|s\ face|(?:that|this)\ (?:'s|is|was))\ _
    | \bas\ _\ (?:were|happens|happened|turns\ out|turned\ out)\b
    | \bhit\ _\ off\b
    | \b(?:take|takes|taking|took)\ _\ (?:easy|that)\b
    | \bcall\w*\ _\ (?:quits|even|a\ day|a\ night)\b
    | \b(?:make|makes|making|made)\ _\ (?:to|home|through|back)\b
    | \b(?:believe|like)\ _\ or\ not\b
    | \bso\ be\ _ | \bwhat\ _\ 's\ worth\b | \b(?:had|has|have)\ _\ coming\b
    | \b(?:puts?|you\ think\ about)\ _\ [,:]
    | \bappreciate\ _\ (?:if|when)\b
    | _\ (?:(?:were|was)\ (?:n't|not)\ for|(?:not|had\ (?:n't|not))\ been\ for)\b
    | _\ (?:sound|look|feel)(?:s|ed)\ as\ (?:if|though)\b
    | \bwhen\ _\ (?:comes|came)\ to\b
    | _\ (?:is|was)\ (?:hoped|said|believed|thought|feared|rumou?red)\ (?:that|,)
    | _\ (?:\S+\ )?(?:getting|got|grew|growing)\ (?:dark|late)\b
    | _\ (?:goes|went)\ without\ saying\b
    | _\ (?:is|was|'s|\w+\ be)\ (?:up\ to\ (?:the|you|us|me|them|her|him)\b
        | the\ (?:first|second|third|last)\ time\b | \S+\ (?:miles|km|kilomet\w+)\ to\b)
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
        return after in HONOURS or _owns_nothing(syntax, word)
    if after in ("who", "whom") or _is_tag_question(syntax, word):
        return True
    return lowered[word] == "it" and _is_pleonastic(syntax, word)


def _context(syntax: Syntax, word: int) -> str:
    lowered = syntax.lowered
    return " ".join([*lowered[max(0, word - 3) : word], "_", *lowered[word + 1 : word + 6]])


def _owns_nothing(syntax: Syntax, word: int) -> bool:
    lowered, owned = syntax.lowered, word + 1
    superlative = lowered[word - 1] == "at" and syntax.tags[owned] in ("JJS", "RBS")
    if _IDIOMS_OF_OWNERS.search(_context(syntax, word)):
        return True
    if lowered[owned] in _IDIOM_ENDS or superlative:
        noun = syntax.heads[word]
        return noun <= owned or not syntax.tags[noun].startswith("NN")
    # "Made his way", but not "changed her way of life".
    return (lowered[owned], syntax.relations[owned]) == ("way", "obj") and lowered[
        owned + 1
    ] != "of"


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
    if _IDIOMS_OF_IT.search(_context(syntax, word)):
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
