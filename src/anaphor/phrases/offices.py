"""The jobs and ranks that stand before a person's name."""

import re

from anaphor.features.lexicon import is_person, usual_gender
from anaphor.features.titles import FEMININE_TITLES, MASCULINE_TITLES, TITLES
from anaphor.syntax import Syntax

# "Class" ends a rank, as in "Private First Class".
POSTS = frozenset(
    "secretary chairman chairwoman chair director ceo executive manager coach spokesman "
    "spokeswoman representative rep attorney commissioner ambassador speaker leader chief "
    "vice editor actor actress singer songwriter writer author artist composer conductor "
    "drummer guitarist producer founder historian journalist photographer striker class "
    "premier principal marshal commander superintendent treasurer sheriff corporal "
    "lead head".split()
)
_CALLING = re.compile(r"\w{2,}(?:(?:og|om|em|[aio]n|al|el|iv|ic|ap|nt)ist|ician|grapher|sopher)")
_INITIALLED_POST = re.compile(r"C[A-Z]{1,2}O|[SE]?VP|M[ES]?P|[GP]M")
_FIRST_HALVES = ("vice", "deputy", "assistant", "lieutenant", "chief", "first")
_OFFICES = TITLES | POSTS
_KEPT = MASCULINE_TITLES | FEMININE_TITLES | {"mx", "dr", "prof", "st"}


def drop_office(syntax: Syntax, start: int, first: int, last: int, head: int) -> int:
    """Keep "Mrs." and "Captain Cook", but cut "Prime Minister Ana Ruiz" to "Ana Ruiz"."""
    if first > start and _is_first_half(syntax, first - 1):
        first -= 1  # its tag is not a name's
    for word in range(last - 3, first - 1, -1):
        form = syntax.lowered[word]
        describes = word < head and syntax.relations[word] == "nmod:desc" and len(form) > 1
        describes |= _is_job(syntax, word)
        kept = form in _KEPT and syntax.lowered[word - 1] != "first"  # "First Lady" is an office
        if kept or not (describes or form in POSTS or (word <= head and form in TITLES)):
            continue
        if syntax.lowered[word + 1] in ("of", "for"):
            after = _department_end(syntax, word, last)
            return after if after < last else first
        rest = [at for at in range(word + 1, last) if syntax.forms[at].isalnum()]
        if len(rest) < 2 or syntax.forms[rest[0]].islower():
            return first  # "the Duke de Guise"
        # "Vice President Gore" is not "President Gore", nor "Attorney General Reno" a general.
        halved = syntax.lowered[rest[0]] == "general" or _is_first_half(syntax, word)
        return word if halved else rest[0]
    return first


def name_after_post(syntax: Syntax, head: int, end: int) -> int | None:
    """Where the name starts in "head of sales Ana Ruiz", but not in "friend of actor Ana Ruiz"."""
    if syntax.is_plural(head):
        return None
    linked = False
    for word in range(head + 1, min(end + 1, len(syntax))):
        if syntax.forms[word] in (",", "("):
            break
        # The mention may stop short of the name.
        beside = syntax.heads[word] in (syntax.heads[head], head if word < end else -1)
        beside &= syntax.tags[word + 1] == "NNP"
        beside &= syntax.relations[word] != "nmod" and syntax.tags[word - 1] != "IN"
        if linked and beside and syntax.tags[word] == "NNP" and _is_given_name(syntax, word):
            return None if _is_given_name(syntax, word - 1) else word
        linked |= syntax.tags[word] == "IN"
    return None


def name_after_job(syntax: Syntax, head: int, end: int) -> int | None:
    """Where the name starts, if the tree has "Acme" or "CFO" head "Acme CFO Ana Ruiz"."""
    for word in range(head, min(end, head + 2)):
        name = slice(word + 1, word + 3)
        if syntax.tags[name] == ["NNP"] * 2 and all(map(str.istitle, syntax.forms[name])):
            spaced = all(syntax.gap_before(at) == " " for at in range(head + 1, word + 2))
            if spaced and syntax.lowered[word] not in _KEPT and _is_job(syntax, word):
                return word + 1
    return None


def _is_job(syntax: Syntax, word: int) -> bool:
    """Many a name is also a noun for a person, so a given name must follow one of those."""
    noun = syntax.lowered[word]
    if _CALLING.fullmatch(noun) or _INITIALLED_POST.fullmatch(syntax.forms[word]):
        return True
    inside_name = any(_is_given_name(syntax, at) for at in (word - 1, word))
    return _is_given_name(syntax, word + 1) and not inside_name and is_person(noun)


def _is_given_name(syntax: Syntax, word: int) -> bool:
    return syntax.forms[word].istitle() and bool(usual_gender((syntax.lowered[word],)))


def _is_first_half(syntax: Syntax, word: int) -> bool:
    second = syntax.lowered[word + 1 + (syntax.forms[word + 1] == "-")]
    form = syntax.lowered[word]
    return form == "vice" or (form in _FIRST_HALVES and second in _OFFICES)


def _department_end(syntax: Syntax, office: int, last: int) -> int:
    """Where the name starts in "Secretary of State Ana Ruiz", or `last` if that is not clear."""
    departments = [word for word in syntax.children(office, "nmod") if word < last]
    if not departments:
        return last
    return max([departments[-1], *syntax.children(departments[-1], "conj")]) + 1
