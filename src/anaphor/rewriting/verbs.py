"""The verbs that change with their subject: contractions, and agreement with a singular name."""

from anaphor.analysis import SUBJECTS
from anaphor.inflection import singular_verb
from anaphor.syntax import Syntax

CLITICS = ("'s", "'re", "'ve", "'ll", "'d")

AUXILIARIES = ("aux", "aux:pass", "cop")
_RARELY_PASSIVE = frozenset(
    "been got gotten had become gone come arrived left died returned happened fallen risen grown "
    "moved lived worked stayed slept spoken decided agreed promised tried managed failed refused "
    "started begun stopped wanted learned learnt escaped disappeared vanished quit won".split()
)
_SAME_IN_PAST = frozenset(
    "beat bet cost cut hit hurt let put quit read set shut split spread".split()
)
_PLAIN_CLITICS = {"'re": "are", "'ve": "have"}


def expand_clitic(syntax: Syntax, clitic: int, *, singular: bool) -> str | None:
    form = syntax.lowered[clitic]
    if form in _PLAIN_CLITICS:
        return singular_verb(_PLAIN_CLITICS[form]) if singular else _PLAIN_CLITICS[form]
    if form == "'ll":
        return "will"
    if syntax.tags[clitic] == "POS" and syntax.tags[clitic + 1].startswith("NN"):
        return None  # "it's" for "its"
    verb = clitic + 1
    while syntax.tags[verb] == "RB" and syntax.lowered[verb] != "better" and verb < clitic + 4:
        verb += 1
    participle = syntax.tags[verb] in ("VBN", "VBD")
    if form == "'d":
        # After "she'd", "put" and "come" can be either.
        perfect = participle or syntax.lowered[verb] in ("better", "best")
        return "had" if perfect or syntax.tags[clitic] == "VBD" else "would"
    if syntax.lowered[verb] in _RARELY_PASSIVE and not syntax.children(verb, "obl:agent"):
        return "has"
    if not participle:
        return "is"
    has_object = bool(syntax.children(verb, "obj"))
    return "has" if has_object or syntax.relations[clitic] == "aux" else "is"


def has_plural_verb(syntax: Syntax, noun: int) -> bool:
    """As in "the data show" and "who are the Maasai?", whatever the noun looks like."""
    if syntax.relations[noun] in SUBJECTS and not syntax.children(noun, "conj"):
        verb = _finite_verb(syntax, syntax.heads[noun])
        return syntax.tags[verb] == "VBP" or syntax.lowered[verb] == "were"
    return any(syntax.lowered[verb] in ("are", "were") for verb in syntax.children(noun, "cop"))


def _finite_verb(syntax: Syntax, predicate: int) -> int:
    return next(iter(syntax.children(predicate, *AUXILIARIES)), predicate)


def make_singular(syntax: Syntax, subject: int) -> dict[int, str] | None:
    """Give the new form of each verb of a "they", or None if the tree is not clear about them."""
    if syntax.children(subject, "conj") or syntax.relations[subject] == "conj":
        return {}
    if syntax.relations[subject] not in SUBJECTS:
        return None
    first = syntax.heads[subject]
    shared = [
        verb for verb in syntax.children(first, "conj") if not syntax.children(verb, *SUBJECTS)
    ]
    verbs = {}
    for predicate in [first, *shared]:
        if any(syntax.lowered[child] == "themselves" for child in syntax.children(predicate)):
            return None
        verb = _finite_verb(syntax, predicate)
        form, tag = syntax.lowered[verb], syntax.tags[verb]
        if form in _SAME_IN_PAST and syntax.tags[syntax.heads[predicate]] == "VBD":
            continue
        if tag == "VBP" or form in ("are", "were", "'re", "'ve"):
            verbs[verb] = singular_verb(_PLAIN_CLITICS.get(form, form))
        elif predicate == first and tag not in ("VBD", "MD"):
            return None
        elif tag == "VB" and first in verbs:
            return None  # "they make and sell": one of the two tags is wrong
    missed = syntax.tags[subject + 1] == "VBP" and subject + 1 not in (*verbs, first)
    return (
        None if missed else {at: verb for at, verb in verbs.items() if verb != syntax.lowered[at]}
    )
