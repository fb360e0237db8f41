"""Terms that a text defines, as a contract does with 'Acme Ltd (the "Supplier")'."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from anaphor.arrays import Ints
from anaphor.features.table import NAME, MentionTable

_TERM = re.compile(r'"\ (?:[Tt]he\ )?(?P<term>[A-Z]\w*(?:\ (?:[A-Z]\w*|of|&|-)){0,4})(?:\ ,)?\ "')
_OR = re.compile(r"(?: ,)?(?: or)?(?: the)? ")
_DEFINITION = re.compile(
    rf"""\(\ (?:(?:here(?:in)?after|herein|together|collectively|jointly|referred|called|known|to|as
              |(?P<article>the|this)|,)\ ){{0,7}}
    {_TERM.pattern}(?=\ (?:[),"]|(?:or|and|the)\b))""",
    re.VERBOSE,
)
_LONGEST_DEFINITION, _LONGEST_PARTY, _LONGEST_ADDRESS = 30, 40, 4  # words
_PLACING = frozenset(("at", "in", "of", "on"))
_PARTIES = ("person", "organization")
Term = tuple[str, ...]


class _Definition(NamedTuple):
    terms: list[Term]  # as in '("Acme" or the "Company")'
    start: int  # the words of the aside, as far as the last term's end
    end: int
    has_article: bool


def find_terms(table: MentionTable) -> tuple[Ints, dict[int, int]]:
    """What each mention stands for, and the link of each use of a term, or -1.

    The term in a definition stands for the phrase before it. Its first use is linked to that.
    """
    meant = np.append(np.arange(len(table)), -1)
    defined: dict[int, dict[Term, int]] = {}  # by the first mention after each
    since = 0
    for terms, start, end, has_article in _definitions(table):
        owner, since = _owner(table, terms[0], since, start), end
        # 'A sonata ("Moonlight")' only gives a title.
        if has_article or owner < 0 or table.analysis.types[owner] in _PARTIES:
            first, after = np.searchsorted(table.starts, (start, end)).tolist()
            meant[first:after], defined[after] = owner, dict.fromkeys(terms, owner)
    latest: dict[Term, int] = {}
    links = {}
    for mention in range(min(defined, default=len(table)), len(table)):
        latest |= defined.get(mention, {})
        if meant[mention] == mention and (term := _as_term(table, mention)) in latest:
            links[mention], latest[term] = latest[term], mention
    return meant, links


def _definitions(table: MentionTable) -> Iterator[_Definition]:
    forms = table.words.forms
    for start in (at for at, form in enumerate(forms) if form == "("):
        aside = " ".join(forms[start : start + _LONGEST_DEFINITION])
        if not (first := _DEFINITION.match(aside)):
            continue
        found = [first]
        while (link := _OR.match(aside, found[-1].end())) and (
            more := _TERM.match(aside, link.end())
        ):
            found.append(more)
        end = start + aside.count(" ", 0, found[-1].end("term")) + 1
        terms = [tuple(one["term"].split()) for one in found]
        yield _Definition(terms, start, end, bool(first["article"]))


def _owner(table: MentionTable, term: Term, since: int, bracket: int) -> int:
    """The mention that a definition follows, or -1 if that is unclear.

    The last definition ended at the word `since`.
    """
    plural, since = term[-1].endswith("s"), max(since, bracket - _LONGEST_PARTY)
    near = np.arange(*np.searchsorted(table.starts, (since, bracket)))
    near = near[table.sentence[near] == table.words.sentence[bracket]]
    near = near[plural | ~table.coordinated[near]]
    owners = near[table.ends[near] >= bracket - 1]
    # An extent that takes in the aside is often misparsed, so a shorter one stands for it.
    bare = table.ends[owners] <= bracket
    spare = np.isin(table.starts[owners], table.starts[owners[bare]])
    owners = owners[bare | ~spare]
    if comma := _open_apposition(table, int(table.starts[near].min(initial=bracket)), bracket):
        owners = near[(table.starts[near] < comma) & (table.ends[near] >= comma - 1)]
        owners = owners[table.kind[owners] == NAME]
    # In 'the board of Acme (the "Company")', only the term can tell which phrase is meant.
    echoing = owners[[table.lowered[at] == term[-1].lower() for at in table.heads[owners]]]
    firms = owners[(table.kind[owners] == NAME) & (table.analysis.types[owners] == "organization")]
    judged = owners[:1] if plural else owners  # a list has parts of its own
    if len(echoing):
        owners = echoing
    elif term == ("Company",) and len(firms):
        owners = firms
    elif not len(owners) or any(_is_part(table, owner, plural) for owner in judged):
        return -1
    extents = owners[table.heads[owners] == table.heads[owners[0]]]
    return int(extents[0] if plural else extents[table.analysis.detected[extents].argmax()])


def _open_apposition(table: MentionTable, start: int, bracket: int) -> int:
    """The comma of 'Acme, a company with offices in Leeds ("Supplier")', or 0."""
    for word in range(bracket - 1, start, -1):
        if table.analysis.relations[word] == "root":
            break
        if table.lowered[word] == "," and table.lowered[word + 1] in ("a", "an"):
            return word
    return 0


def _is_part(table: MentionTable, mention: int, plural: bool) -> bool:
    """As "Elm Road" is of "the house at 4 Elm Road", or a list's last member."""
    relation, head = table.head_relations[mention], table.heads[mention]
    placed = not _PLACING.isdisjoint(table.lowered[max(head - _LONGEST_ADDRESS, 0) : head])
    within = relation == "nmod" or table.analysis.types[mention] == "place"
    return bool((placed and within) or (plural and relation == "conj"))


def _as_term(table: MentionTable, mention: int) -> Term:
    start, end = table.starts[mention], table.ends[mention]
    start += table.lowered[start] in ("the", "this")
    end -= table.lowered[end - 1] in ("'s", "'")
    return tuple(table.words.forms[start:end])
