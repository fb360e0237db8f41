"""The name that a text gives beside a noun: "the mayor, Ana Ruiz", "a firm called Acme"."""

from anaphor.phrases.phrase import LONGEST_PHRASE, PROPER_TAGS
from anaphor.syntax import Syntax

Place = tuple[int, int, int]  # a range of words, and its head


def find_apposed(syntax: Syntax, end: int, head: int, person: bool) -> Place | None:
    for other in syntax.children(head, "appos", *["flat", "dep"] * person):
        first = syntax.left_edge(other)
        # A mention may stop short of the name: "[The mayor], Ana Ruiz, resigned."
        beyond = first <= end + 1 and other >= end
        beyond &= person or (syntax.forms[end] == "," and syntax.tags[head] == "NN")
        if not (head < first <= other and (other < end or beyond)):
            continue
        if "(" in syntax.forms[first - 1 : other] or syntax.children(other, "conj"):
            continue
        last = min(other + LONGEST_PHRASE, len(syntax)) if beyond else end
        if syntax.tags[other] in PROPER_TAGS:
            return first, last, other
        if person and syntax.tags[other] == "NN":  # "the chair, retired teacher Ana Ruiz"
            after = other + 1
            if after < last and syntax.tags[after] == "NNP" and syntax.forms[after].istitle():
                return after, last, after
            if called := find_called(syntax, last, other):
                return called
    return None


def find_called(syntax: Syntax, end: int, head: int) -> Place | None:
    verb = head + 1
    if syntax.lowered[verb] in ("called", "named"):
        for other in (*syntax.children(verb, "xcomp", "obj"), *syntax.children(head, "xcomp")):
            if verb < other < end and syntax.tags[other] in PROPER_TAGS:
                return verb + 1, end, other
    return None
