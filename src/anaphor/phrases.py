"""Cut a mention down to the words that can stand for its entity elsewhere in the text."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.titles import FEMININE_TITLES, MASCULINE_TITLES, TITLES
from anaphor.syntax import Syntax

POSSESSIVE_MARKS = ("'s", "'")
# "Her ladyship" is nobody's ladyship.
HONOURS = frozenset(
    "majesty majesties highness lordship ladyship excellency holiness eminence reverence".split()
)

_PROPER_TAGS = ("NNP", "NNPS")
_NOUN_TAGS = ("NN", "NNS", *_PROPER_TAGS)
_LONGEST_PHRASE = 14
_LONGEST_WITH_COMPLEMENT = 8
# A phrase with one of these picks out nobody in particular: "no pupil lost her way".
_QUANTIFIERS = frozenset("no every each any either neither which what whose whatever".split())
_EMPTY_NOUNS = re.compile(r"(?:some|any|every|no)(?:one|body|thing)|none|ones?|others?|else")
_INDEFINITES = frozenset("a an one some several many few both all such certain various".split())
# A tagger can take these for nouns, but they never are.
_PRONOUNS = FAMILY_OF.keys() - {"i", "us", "it", "mine"}
_AMOUNTS = frozenset(
    "lot lots number couple bunch plenty handful dozens hundreds thousands millions".split()
)
_PARTICLES = frozenset("de del della di da du la le van von der den bin ibn al el y".split())
_NAME_LINKS = _PARTICLES | {"of", "for", "and", "the", "on", "upon", "&", "'s"}
_ABBREVIATIONS = frozenset("mr mrs ms mx dr prof st jr sr inc ltd co corp bros".split())
_PEOPLES = re.compile(
    r".{3,}(?:ian|ese|ican)|(?:brit|engl|ir|scott|span|swed|dan|pol|turk|finn|jew|kurd)ish"
    r"|french|dutch|german|greek|swiss|welsh|czech|thai|arab|arabic|roman|latin|european|korean"
    r"|asian|cuban|kenyan|israeli|iraqi|pakistani|saudi|muslim|islamic|catholic|hindu|soviet"
)


@dataclass(frozen=True, slots=True)
class Phrase:
    # Text as it would stand in mid-sentence, and the words of the pronouns in it.
    pieces: tuple[str | int, ...]
    start: int  # the words that it was made from
    end: int
    head: int
    proper: bool
    plural: bool
    listed: bool = False  # "Nadia and Colm"
    # How many pieces come before a complement, which a possessive drops: "the door | of the inn".
    core: int | None = None


def find_phrase(syntax: Syntax, start: int, end: int, head: int, *, person: bool) -> Phrase | None:
    """Give None for a mention that cannot name anything, such as a clause or "everyone"."""
    if end - 1 > head and syntax.lowered[end - 1] in POSSESSIVE_MARKS:
        end -= person or syntax.tags[end - 1] not in _PROPER_TAGS
    conjuncts = [word for word in syntax.children(head, "conj") if head < word < end]
    if conjuncts:
        phrase = _list(syntax, start, end, [head, *conjuncts], person)
    else:
        phrase = _single(syntax, start, end, head, person)
    return phrase if phrase and phrase.end - phrase.start <= _LONGEST_PHRASE else None


def _list(syntax: Syntax, start: int, end: int, heads: list[int], person: bool) -> Phrase | None:
    edges = [start, *map(syntax.left_edge, heads[1:]), end]
    pieces: list[str | int] = []
    members: list[Phrase] = []
    for head, (first, last) in zip(heads, pairwise(edges), strict=True):
        if not first <= head < last:
            return None
        while first < head and syntax.lowered[first] in (",", "and", "&", "both"):
            first += 1
        if syntax.lowered[head] in FAMILY_OF and syntax.tags[head] == "PRP":
            member: Phrase | None = Phrase((head,), head, head + 1, head, False, False)
        else:
            member = _single(syntax, first, last, head, person)
        if member is None or syntax.tags[first] == "CC":
            return None
        if members and head != heads[-1]:
            pieces.append(", ")
        elif members:
            if syntax.lowered[first - 1] not in ("and", "&"):
                return None
            serial = len(heads) > 2 and syntax.forms[first - 2] == ","
            pieces.append(f"{',' * serial} {syntax.lowered[first - 1]} ")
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
    is_noun = syntax.tags[head] in _NOUN_TAGS and syntax.forms[head][0].isalnum()
    if not is_noun or syntax.lowered[head] in _PRONOUNS or syntax.lowered[start] in _QUANTIFIERS:
        return None
    proper = syntax.tags[head] in _PROPER_TAGS
    if proper and not is_office(syntax, head):
        return _name(syntax, start, end, head, person)
    for other in syntax.children(head, "appos"):
        first = syntax.left_edge(other)
        if head < first <= other < end and syntax.tags[other] in _PROPER_TAGS:
            aside = "(" in syntax.forms[first - 1 : other]
            if not aside and not syntax.children(other, "conj"):
                return _name(syntax, first, end, other, person)
    if proper:
        return _name(syntax, start, end, head, person)
    return _description(syntax, start, end, head)


def is_office(syntax: Syntax, head: int) -> bool:
    """Whether a name is a title alone, as "the Senator" and "Prince of Spain" are."""
    after = head + 1 + (syntax.forms[head + 1] == ".")
    return syntax.lowered[head] in TITLES and not _in_name(syntax, after)


def _in_name(syntax: Syntax, word: int) -> bool:
    if syntax.lowered[word] in _NAME_LINKS or not syntax.forms[word][:1].isalnum():
        return False
    if syntax.tags[word] in _PROPER_TAGS:
        return True
    return syntax.forms[word][0].isupper() and _keeps_capital(syntax, word)


def _joins_name(syntax: Syntax, word: int) -> bool:
    """Whether a mark belongs inside a name, as in "O'Neill", "Jean-Luc" and "J. Smith"."""
    if not syntax.is_glued(word):
        return False
    if syntax.forms[word] == ".":
        before = syntax.lowered[word - 1]
        return (
            len(before) == 1
            or before in _ABBREVIATIONS
            or before in TITLES
            or (syntax.is_glued(word + 1) and syntax.forms[word + 1].isalnum())
        )
    return syntax.forms[word] in ("-", "'", "&", "/", "_") and syntax.is_glued(word + 1)


def _name(syntax: Syntax, start: int, end: int, head: int, person: bool) -> Phrase | None:
    first = _name_start(syntax, start, head, person)
    last = _name_end(syntax, head, end, person)
    if person:
        first = _drop_office(syntax, first, last, head)
    opening = start
    while opening < first and not syntax.forms[opening].isalpha():
        opening += 1
    has_article = opening < first and syntax.lowered[opening] in ("the", "a", "an")
    plural = "NNPS" in (syntax.tags[head], syntax.tags[last - 1])
    pieces = _spell(syntax, first, last)
    if not pieces:
        return None
    if has_article and (not person or plural or opening == first - 1):
        titled = syntax.forms[opening][0].isupper() and not syntax.may_open_sentence(opening)
        pieces = (f"{syntax.typed(opening)} " if titled else "the ", *pieces)
        first = opening
    elif first == start and syntax.lowered[head + 1] == "of" and is_office(syntax, head):
        pieces = ("the ", *pieces)
    elif first > start and syntax.tags[first - 1] in ("PRP$", "POS") and not person:
        # "Her Toyota" needs its owner.
        return _description(syntax, start, last, last - 1)
    return Phrase(pieces, first, last, head, proper=True, plural=plural)


def _name_start(syntax: Syntax, start: int, head: int, person: bool) -> int:
    first = head
    for word in range(head - 1, start - 1, -1):
        form = syntax.lowered[word]
        particle = form in _PARTICLES and syntax.tags[word] in _PROPER_TAGS
        if _in_name(syntax, word) or particle or (syntax.is_glued(word + 1) and form.isalnum()):
            first = word
        elif not (_joins_name(syntax, word) or form in ("*", "&") or (form == "'s" and not person)):
            break
    return first


def _name_end(syntax: Syntax, head: int, end: int, person: bool) -> int:
    last = head + 1
    for word in range(head + 1, end):
        form = syntax.lowered[word]
        numbered = form.isdigit() and word == last and syntax.relations[word] != "nmod:unmarked"
        joined = _joins_name(syntax, word - 1) and syntax.is_glued(word) and form.isalnum()
        if _in_name(syntax, word) or numbered or joined:
            last = word + 1
        elif form == "'s" and word == end - 1:
            last = end
        elif person and form in ("of", "the") and last == head + 1:
            continue  # "Joan of Arc", but not "Joan Smith of Acme"
        elif (form == "the" and word == last) or not (
            _joins_name(syntax, word)
            or form in (_PARTICLES if person else _NAME_LINKS)
            or form == "*"
        ):
            break
    # The name does not run on into "of the Iodine" in "Director of the Iodine study".
    if syntax.relations[last - 1] == "compound" and last <= syntax.heads[last - 1] < end:
        links = (word for word in range(head + 1, last) if syntax.lowered[word] in _NAME_LINKS)
        last = next(links, last)
    shortened = syntax.lowered[last - 1] in _ABBREVIATIONS or (
        len(syntax.forms[last - 1]) == 1 and (syntax.forms[last - 2] == "." or last < end)
    )
    return last + (shortened and syntax.forms[last] == "." and syntax.is_glued(last))


def _drop_office(syntax: Syntax, first: int, last: int, head: int) -> int:
    """Keep "Mrs." and "Captain Cook", but cut "Prime Minister Ana Ruiz" to "Ana Ruiz"."""
    for word in range(last - 3, first - 1, -1):
        form = syntax.lowered[word]
        if form in MASCULINE_TITLES | FEMININE_TITLES | _ABBREVIATIONS:
            continue
        if word < head and (form in TITLES or syntax.relations[word] == "nmod:desc"):
            rest = [at for at in range(word + 1, last) if syntax.forms[at].isalnum()]
            return rest[0] if len(rest) > 1 else first
    return first


def _description(syntax: Syntax, start: int, end: int, head: int) -> Phrase | None:
    lowered, tags = syntax.lowered, syntax.tags
    complement = next((word for word in syntax.children(head, "nmod") if head < word < end), None)
    if lowered[head] in _AMOUNTS and lowered[start] != "the":
        if complement is None or lowered[head + 1] != "of" or tags[complement] != "NNS":
            return None
        counted = _description(syntax, head + 2, end, complement)
        if counted is None or tags[head + 2] in ("DT", "PRP$"):
            return None
        bare = counted.pieces[counted.pieces[0] == "the " :]
        return replace(counted, pieces=("the ", *bare), core=None)
    if _EMPTY_NOUNS.fullmatch(lowered[head]):
        return None

    # A predicate's span can hold its subject, and a wrong span nearly anything.
    for word in range(head - 1, start - 1, -1):
        if syntax.relations[word] in ("cop", "mark") or tags[word] in ("MD", "VBZ", "VBP", "PRP"):
            return None
    while start < head and (
        tags[start] in ("PDT", "IN", "CC", "UH", ",", ":", ".")
        or (tags[start] == "RB" and (syntax.heads[start] >= head or tags[start + 1] == "DT"))
    ):
        start += 1
    first = start
    while first < head and lowered[first] in _INDEFINITES and syntax.forms[first + 1] != "-":
        first += 1
    if lowered[first] in _QUANTIFIERS:
        return None

    last = head + 1
    while last < end and (
        (syntax.relations[last] in ("flat", "nummod") and syntax.forms[last].isalnum())
        or syntax.forms[last].isdigit()
        or (syntax.is_glued(last) and (syntax.forms[last].isalnum() or _joins_name(syntax, last)))
    ):
        last += 1
    whole = _complement_end(syntax, last, end, complement)
    if whole - start > _LONGEST_WITH_COMPLEMENT:
        whole = last

    article = ""
    if lowered[first] == "another":
        article, first = "the other ", first + 1
    elif tags[first] not in ("DT", "PRP$") and (first > start or "POS" not in tags[first:head]):
        restricted = whole < end and syntax.forms[whole].isalpha()
        if first > start or restricted or tags[first] == "CD":
            article = "the "
    core, rest = _spell(syntax, first, last), _spell(syntax, last, whole)
    if not core or rest is None:
        return None
    core = (article, *core) if article else core
    pieces = (*core, " ", *rest) if rest else core
    plural = tags[head] in ("NNS", "NNPS")
    return Phrase(pieces, start, whole, head, proper=False, plural=plural, core=len(core))


def _complement_end(syntax: Syntax, start: int, end: int, noun: int | None) -> int:
    """Take in "of the inn" if that is all there is to it."""
    if noun is None or noun < start or syntax.lowered[start] != "of":
        return start
    last = noun + 1
    while last < end and syntax.relations[last] == "flat":
        last += 1
    plain = all(form.isalnum() or form in ("-", "'s") for form in syntax.forms[start:last])
    complete = last == end or not syntax.children(noun, "conj", "nmod", "acl")
    if plain and complete and syntax.tags[noun] in _NOUN_TAGS and not syntax.is_glued(last + 1):
        return last
    return last if plain and last == end and syntax.tags[noun] in _NOUN_TAGS else start


def _keeps_capital(syntax: Syntax, word: int) -> bool:
    form, lowered = syntax.forms[word], syntax.lowered[word]
    if syntax.tags[word] in _PROPER_TAGS or not syntax.may_open_sentence(word):
        return True
    if syntax.tags[word] in ("DT", "PRP$"):
        return False
    if form[1:] != lowered[1:] or len(form) == 1:
        return True
    inside, lower_inside = syntax.inner_forms[form], syntax.inner_forms[lowered]
    return inside > lower_inside if inside or lower_inside else bool(_PEOPLES.fullmatch(lowered))


def _spell(syntax: Syntax, start: int, end: int) -> tuple[str | int, ...] | None:
    """Put the words on one line, without emphasis, asides or half a pair of marks."""
    forms = syntax.forms
    if start < end and syntax.verbatim[start] and forms[start - 1] == "`":
        start -= 1
    if start < end and syntax.verbatim[end - 1] and forms[end] == "`":
        end += 1
    in_code = forms[start:end].count("`") == 2
    if any(syntax.verbatim[start:end]) and not in_code:
        return None
    paired_quotes = forms[start:end].count('"') % 2 == 0
    pieces: list[str | int] = []
    spaced = False
    depth = 0
    for word in range(start, end):
        form, gap = forms[word], syntax.gap_before(word)
        spaced |= gap != ""
        if gap.count("\n") > 1 and word > start:
            return None
        if not syntax.verbatim[word]:
            depth += form in ("(", "[")
            inner = forms[word - 1].isalnum() and forms[word + 1].isalnum() and not gap
            emphasis = form in ("*", "_") and not (inner and syntax.is_glued(word + 1))
            stray = (form == '"' and not paired_quotes) or (form == ">" and "\n" in gap)
            if depth or emphasis or stray or form in (")", "]", "uh", "um"):
                depth = max(0, depth - (form in (")", "]")))
                continue
        if spaced and pieces:
            pieces.append(" ")
        spaced = False
        if syntax.tags[word] in ("PRP", "PRP$") and syntax.lowered[word + 1] not in HONOURS:
            pieces.append(word)
        elif word == start and form[0].isupper() and not _keeps_capital(syntax, word):
            pieces.append(syntax.typed(word).lower())
        else:
            pieces.append(syntax.typed(word))
    return None if depth else tuple(pieces)
