"""Cut a mention down to the words that can stand for its entity elsewhere in the text."""

import re
from dataclasses import replace
from itertools import pairwise

from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.titles import ABBREVIATED_TITLES, ADDRESSED_OFFICE, FORMS_OF_ADDRESS
from anaphor.phrases.amounts import is_share
from anaphor.phrases.apposed import find_apposed, find_called
from anaphor.phrases.choice import NameWords, can_stand_in, choose_phrase, describes
from anaphor.phrases.code import find_code
from anaphor.phrases.descriptions import QUANTIFIERS, find_description
from anaphor.phrases.firms import firm_start
from anaphor.phrases.names import find_name, find_spouse, is_office
from anaphor.phrases.offices import name_after_job, name_after_post
from anaphor.phrases.parts import find_part
from anaphor.phrases.phrase import (
    LONGEST_PHRASE,
    NOUN_TAGS,
    POSSESSIVE_MARKS,
    PROPER_TAGS,
    Phrase,
    Piece,
)
from anaphor.phrases.roles import find_filler
from anaphor.phrases.spelling import is_hash_number, joins_name, spell
from anaphor.phrases.titles import find_title, with_own_article
from anaphor.syntax import Syntax

__all__ = [
    "POSSESSIVE_MARKS",
    "PROPER_TAGS",
    "NameWords",
    "Phrase",
    "can_stand_in",
    "choose_phrase",
    "describes",
    "find_phrase",
    "is_office",
]

_WORKS = ("abstract", "object", "event")
_GRADES = ("type", "stage", "grade")
_EMPTY_NOUNS = re.compile(
    r"(?:some|any|every|no)(?:one|body|thing)|none|ones?|others?|else"
    r"|this|that|these|those|some|many|few|several|all|both|most|more|sir|madam"
)
# A tagger can take these for nouns, but they are so only in a name such as "He Jiankui".
_PRONOUNS = FAMILY_OF.keys() - {"i", "us", "it", "mine"}


def find_phrase(syntax: Syntax, start: int, end: int, head: int, type: str) -> Phrase | None:
    """Give None for a mention that cannot name anything, such as a clause or "everyone"."""
    person = type == "person"
    start, end, head = _mend_edges(syntax, start, end, head, person)
    if type == "organization":
        start = firm_start(syntax, start, end, head)
        head = max(head, start)
    conjuncts = [word for word in syntax.children(head, "conj") if head < word < end]
    code = find_code(syntax, start, end, head)
    if code and code.end > max(conjuncts, default=0):
        return code
    if authors := _authors(syntax, start, end, head):
        return authors
    if meant := find_part(syntax, start, end, head) or find_filler(syntax, start, head):
        return meant
    if person and syntax.forms[start].istitle() and syntax.forms[start + 1 : end] in ([], ["."]):
        spouse = find_spouse(syntax, start)
        if spouse or syntax.lowered[start] in ABBREVIATED_TITLES:
            return spouse
    if conjuncts:
        phrase = _list(syntax, start, end, [head, *conjuncts], person)
    else:
        phrase = _single(syntax, start, end, head, person)
    if type in _WORKS and (title := find_title(syntax, start, end, head)):
        # A parser cuts "Gone with the Wind" short, or takes it for a description.
        longer = phrase is None or title.end - title.start > phrase.end - phrase.start
        phrase = title if longer or (phrase and not phrase.proper) else phrase
    if phrase is None or phrase.end - phrase.start > LONGEST_PHRASE:
        return None
    return with_own_article(syntax, phrase)


def _mend_edges(
    syntax: Syntax, start: int, end: int, head: int, person: bool
) -> tuple[int, int, int]:
    """Put right the usual slips of the detector and the parser, and drop a possessive mark."""
    if head > start and syntax.tags[head] == "CD" and syntax.tags[head - 1] in PROPER_TAGS:
        head -= 1  # the parser has cut the number off "Voyager 1"
    if head > start and syntax.is_letter(head) and syntax.tags[head - 1] == "NN":
        head -= 1  # "vitamin D"
    if person and syntax.tags[head : min(head + 2, end)] == ["JJ", "NNP"]:
        start = head = head + 1  # "21-year-old Ana Ruiz"
    while head > start and syntax.forms[head] in ("+", "#") and syntax.is_glued(head):
        head -= 1  # "C#"
    head -= head > start and is_hash_number(syntax, head)  # "Order #4471"
    graded = start > 1 and syntax.lowered[start - 2] in _GRADES and syntax.tags[start - 1] == "CD"
    if graded and start == head and syntax.tags[head] == "NN":
        start -= 2  # "type 2 [diabetes]"
    owns = syntax.relations[head] == "nmod:poss"
    if owns and start and syntax.lowered[start - 1] == "the" and syntax.heads[start - 1] == head:
        start -= 1  # "the [children's] teacher"
    hyphen = start > 1 and syntax.forms[start - 1] == "-" and joins_name(syntax, start - 1)
    if person and hyphen and syntax.forms[start - 2].istitle():
        start -= 2  # "T-[Bone Walker]"
    if end - 1 > head and syntax.lowered[end - 1] in POSSESSIVE_MARKS:
        end -= person or not _ends_name(syntax, end - 1, head)
    return start, end, head


def _ends_name(syntax: Syntax, mark: int, head: int) -> bool:
    """Whether a possessive mark belongs to the name, as in "we ate at Wendy's"."""
    if syntax.tags[mark] in PROPER_TAGS:
        return True
    owner = syntax.forms[mark - 1]
    owns = syntax.relations[head] == "nmod:poss" or syntax.tags[mark + 1][:2] in ("NN", "JJ", "CD")
    named = syntax.tags[mark] == "POS" and syntax.lowered[mark] == "'s" and owner[0].isupper()
    return named and not owns and owner not in syntax.without_possessive


def _authors(syntax: Syntax, start: int, end: int, head: int) -> Phrase | None:
    """As in "Ruiz et al. (2019)"."""
    last = next((word for word in range(head + 1, end) if syntax.lowered[word] == "et"), None)
    if last is None or syntax.lowered[last + 1] != "al":
        return None
    if not {"(", "["}.isdisjoint(syntax.forms[head:last]):
        return None  # "dropout (Ruiz et al., 2019)" only cites them
    first = find_name(syntax, start, last, head, True)
    return first and replace(first, pieces=(*first.pieces, " et al."), plural=True, listed=True)


def _list(syntax: Syntax, start: int, end: int, heads: list[int], person: bool) -> Phrase | None:
    edges = [start, *map(syntax.left_edge, heads[1:]), end]
    pieces: list[Piece] = []
    members: list[Phrase] = []
    for head, (first, last) in zip(heads, pairwise(edges), strict=True):
        if not first <= head < last:
            return None
        while first < head and syntax.lowered[first] in (",", "and", "&", "both"):
            first += 1
        if syntax.lowered[head] in FAMILY_OF and syntax.tags[head] == "PRP":
            member: Phrase | None = Phrase(
                spell(syntax, head, head + 1) or (), head, head + 1, head, False, False
            )
        else:
            code = find_code(syntax, first, last, head)
            member = code or _single(syntax, first, last, head, person)
        if member is None or not member.pieces or syntax.tags[first] == "CC":
            return None
        if members and head != heads[-1] and syntax.lowered[first - 1] not in ("and", "&"):
            pieces.append(", ")
        elif members:
            if syntax.lowered[first - 1] not in ("and", "&"):
                return None
            serial = len(heads) > 2 and syntax.forms[first - 2] == ","
            pieces.append(f"{',' * serial} {syntax.typed(first - 1).lower()} ")
        # In "men and women who work", the article that replaces the clause would serve both.
        added = members and member.pieces[0] == "the " and syntax.tags[member.start] != "DT"
        pieces += member.pieces[bool(added) :]
        members.append(member)
    proper = all(member.proper for member in members)
    size = sum(member.end - member.start + 1 for member in members)
    # The asides that were left out of the members do not count towards the length.
    end = min(members[-1].end, members[0].start + size)
    return Phrase(tuple(pieces), members[0].start, end, heads[0], proper, True, listed=True)


def _single(syntax: Syntax, start: int, end: int, head: int, person: bool) -> Phrase | None:
    if _EMPTY_NOUNS.fullmatch(syntax.lowered[head]) and syntax.tags[head] not in PROPER_TAGS:
        return None
    called = is_office(syntax, head) and syntax.relations[head] == "vocative"
    said = "".join(syntax.lowered[start:end])
    if called or said in FORMS_OF_ADDRESS or ADDRESSED_OFFICE.fullmatch(said):
        return None
    is_noun = syntax.tags[head] in NOUN_TAGS and syntax.forms[head][0].isalnum()
    in_name = end - start > 1 and all(tag in PROPER_TAGS for tag in syntax.tags[start:end])
    is_noun &= in_name or syntax.lowered[head] not in _PRONOUNS
    if not is_noun or syntax.lowered[start] in QUANTIFIERS:
        return None
    after = head + 1
    named = after < end and syntax.tags[after] in PROPER_TAGS and syntax.forms[after].istitle()
    if is_share(syntax, start, head):
        return None
    noun = syntax.forms[head]
    if person and named and (noun == "MP" or (noun.islower() and len(noun) > 3)):
        return find_name(syntax, after, end, after, person)  # "actor Gul Hamid", not "de Gaulle"
    if person and (
        given := name_after_post(syntax, head, end) or name_after_job(syntax, head, end)
    ):
        return find_name(syntax, given, min(given + LONGEST_PHRASE, len(syntax)), given, person)
    # A capitalised word that stands for a person with no article is a name, whatever its tag.
    bare = head == start and syntax.tags[head] == "NN" and syntax.forms[head].istitle()
    bare &= person or syntax.lowered[after:end] == ["'s"]  # and so is "Alzheimer's"
    common = syntax.forms[head].islower() and syntax.tags[start] in ("DT", "PRP$")
    # So is the "Base" of "Offutt Air Force Base".
    ending = head > start and syntax.tags[head - 1] in PROPER_TAGS and syntax.forms[head].istitle()
    proper = (
        bare
        or (ending and not syntax.in_heading[head])
        or (syntax.tags[head] in PROPER_TAGS and not common)
    )
    particle = after < end and syntax.relations[after] == "flat" and syntax.forms[after].islower()
    if proper and (particle or not is_office(syntax, head)):  # "the Duke de Guise" is a name
        return find_name(syntax, start, end, head, person)
    if place := find_apposed(syntax, end, head, person):
        return find_name(syntax, *place, person)
    if proper:
        return find_name(syntax, start, end, head, person)
    if place := find_called(syntax, end, head):
        return find_name(syntax, *place, person)
    return find_description(syntax, start, end, head)
