"""Make a definite description of a mention that has a common noun for its head."""

from dataclasses import replace

from anaphor.phrases.amounts import AMOUNTS, VAGUE_AMOUNTS, after_rough_count
from anaphor.phrases.phrase import NOUN_TAGS, Phrase
from anaphor.phrases.spelling import is_hash_number, joins_name, spell
from anaphor.syntax import Syntax

# A phrase with one of these picks out nobody in particular: "no pupil lost her way".
QUANTIFIERS = frozenset("no every each any either neither which what whose whatever".split())
_LONGEST_WITH_COMPLEMENT = 8
_INDEFINITES = frozenset("a an one some several many few both all such certain various".split())
_LONGEST_QUOTED = 4


def find_description(syntax: Syntax, start: int, end: int, head: int) -> Phrase | None:
    lowered, tags = syntax.lowered, syntax.tags
    complement = next((word for word in syntax.children(head, "nmod") if head < word < end), None)
    amount = lowered[head] in (AMOUNTS if lowered[head + 1] == "of" else VAGUE_AMOUNTS)
    if amount and lowered[start] != "the":
        if complement is None or lowered[head + 1] != "of" or tags[complement] != "NNS":
            return None
        counted = find_description(syntax, head + 2, end, complement)
        if counted is None or tags[head + 2] in ("DT", "PRP$"):
            return None
        bare = counted.pieces[counted.pieces[0] == "the " :]
        return replace(counted, pieces=("the ", *bare), core=None)

    # A predicate's span can hold its subject, and a wrong span nearly anything.
    for word in range(head - 1, start - 1, -1):
        if syntax.relations[word] in ("cop", "mark") or tags[word] in ("MD", "VBZ", "VBP", "PRP"):
            return None
        if lowered[word] == "," and tags[word + 1] == "DT" and word > start:
            # The parser has taken "a stab" for the head of "an injury, a stab".
            is_noun = tags[word - 1] in NOUN_TAGS
            return find_description(syntax, start, word, word - 1) if is_noun else None
    first = after_rough_count(syntax, start, head)
    while first == start < head and (
        tags[start] in ("PDT", "IN", "CC", "UH", ",", ":", ".")
        or (tags[start] == "RB" and (syntax.heads[start] >= head or tags[start + 1] == "DT"))
    ):
        first = start = start + 1
    while first < head and lowered[first] in _INDEFINITES and syntax.forms[first + 1] != "-":
        first += 1
    first += lowered[first - 1 : first + 1] in (["all", "of"], ["both", "of"])
    compared = lowered[first] in ("more", "fewer", "less") and syntax.heads[first] == head
    if lowered[first] in (*QUANTIFIERS, "of", "'s") or compared or lowered[head - 1] == "more":
        return None

    last = head + 1
    while last < end and (
        (syntax.relations[last] in ("flat", "nummod") and syntax.forms[last].isalnum())
        or syntax.forms[last].isdigit()
        or syntax.is_letter(last)
        or is_hash_number(syntax, last)
        or (syntax.is_glued(last) and (syntax.forms[last].isalnum() or joins_name(syntax, last)))
    ):
        last += 1
    whole = max(_complement_end(syntax, last, end, complement), _quoted_end(syntax, last, end))
    if whole - start > _LONGEST_WITH_COMPLEMENT:
        whole = last

    article = ""
    if lowered[first] == "another":
        article, first = "the other ", first + 1
    elif tags[first] not in ("DT", "PRP$") and (first > start or "POS" not in tags[first:head]):
        restricted = whole < end and syntax.forms[whole].isalpha()
        numbered = tags[first] == "CD" and syntax.forms[first + 1] != "-"  # not "two-way traffic"
        if first > start or restricted or numbered or _shares_determiner(syntax, start, head):
            article = "the "
    core, rest = spell(syntax, first, last), spell(syntax, last, whole)
    if not core or rest is None:
        return None
    core = (article, *core) if article else core
    pieces = (*core, " ", *rest) if rest else core
    plural = syntax.is_plural(head)
    return Phrase(pieces, start, whole, head, proper=False, plural=plural, core=len(core))


def _shares_determiner(syntax: Syntax, start: int, head: int) -> bool:
    """As "queen" does in "the king and queen"."""
    first = syntax.heads[head]
    if syntax.relations[head] != "conj" or first >= start or syntax.tags[head] != "NN":
        return False
    return syntax.tags[first] == "NN" and bool(syntax.children(first, "det", "nmod:poss"))


def _quoted_end(syntax: Syntax, start: int, end: int) -> int:
    """Take in the quotation of 'the word "quay"'."""
    quoted = syntax.forms[start : min(end, start + _LONGEST_QUOTED + 2)]
    if quoted[:1] != ['"'] or syntax.is_glued(start) or '"' not in quoted[2:]:
        return start
    length = quoted.index('"', 2)
    return start + length + 1 if all(map(str.isalnum, quoted[1:length])) else start


def _complement_end(syntax: Syntax, start: int, end: int, noun: int | None) -> int:
    """Take in "of the inn" if that is all there is to it."""
    if noun is None or noun < start or syntax.lowered[start] != "of":
        return start
    last = noun + 1
    while last < end and (
        syntax.relations[last] == "flat" or syntax.tags[last - 1 : last + 1] == ["NNP"] * 2
    ):
        last += 1
    plain = all(form.isalnum() or form in ("-", "'s") for form in syntax.forms[start:last])
    complete = last == end or not syntax.children(noun, "conj", "nmod", "acl")
    if plain and complete and syntax.tags[noun] in NOUN_TAGS and not syntax.is_glued(last + 1):
        return last
    # A clause after "the village of Sankt Alban" is about the same thing.
    named = syntax.tags[noun] == "NNP" and syntax.forms[last] == ","
    named &= not syntax.children(noun, "conj", "appos", "nmod")
    return last if plain and (last == end or named) and syntax.tags[noun] in NOUN_TAGS else start
