"""Write out a run of words for use in another place."""

import re

from anaphor.features.titles import ABBREVIATED_TITLES, HONOURS, TITLES
from anaphor.phrases.phrase import PROPER_TAGS, Piece, Pronoun
from anaphor.syntax import Syntax

ABBREVIATIONS = ABBREVIATED_TITLES | frozenset("jr sr inc ltd co corp bros".split())
_LETTERS, _QUOTES = ("n", "N", "R"), ("'", '"')
PEOPLES = re.compile(
    r".{3,}(?:ian|ese|ican)|(?:brit|engl|ir|scott|span|swed|dan|pol|turk|finn|jew|kurd)ish"
    r"|french|dutch|german|greek|swiss|welsh|czech|thai|arab|arabic|roman|latin|european|korean"
    r"|asian|cuban|kenyan|israeli|iraqi|pakistani|saudi|muslim|islamic|catholic|hindu|soviet"
)


def spell(
    syntax: Syntax, start: int, end: int, *, proper: bool = False
) -> tuple[Piece, ...] | None:
    """Put the words on one line, without emphasis, asides or half a pair of marks."""
    forms = syntax.forms  # marks of emphasis are among them if the caller gave the tokens
    if start < end and syntax.verbatim[start] and forms[start - 1] == "`":
        start -= 1
    if start < end and syntax.verbatim[end - 1] and forms[end] == "`":
        end += 1
    if start < end and syntax.paragraphs[start] != syntax.paragraphs[end - 1]:
        return None
    in_code = sum(form.count("`") for form in forms[start:end]) == 2
    if any(syntax.verbatim[start:end]) and not in_code:
        return None
    paired_quotes = forms[start:end].count('"') % 2 == 0
    nicknamed = proper and forms[start] != '"' != forms[end - 1] and paired_quotes
    pieces: list[Piece] = []
    spaced = False
    depth = 0
    for word in range(start, end):
        form, gap = forms[word], syntax.gap_before(word)
        spaced |= not syntax.is_glued(word)
        if not (
            syntax.verbatim[word] or in_clause_number(syntax, word) or in_clipped_word(syntax, word)
        ):
            if nicknamed and form == '"':
                form = ")" if depth else "("
            depth += form in ("(", "[")
            inner = forms[word - 1].isalnum() and forms[word + 1].isalnum() and not gap
            emphasis = form in ("*", "_") and not (inner and syntax.is_glued(word + 1))
            stray = (form == '"' and not paired_quotes) or (form == ">" and "\n" in gap)
            opens = form == "'" and not syntax.is_glued(word)
            stray |= opens and "'" not in forms[word + 1 : end]
            if depth or emphasis or stray or form in (")", "]", "uh", "um"):
                depth = max(0, depth - (form in (")", "]")))
                continue
        if spaced and pieces:
            pieces.append(" ")
        spaced = False
        article = word == start and syntax.tags[word] == "DT"
        personal = syntax.tags[word] in ("PRP", "PRP$") and not proper
        if personal and syntax.lowered[word + 1] not in HONOURS:
            pieces.append(
                Pronoun(word, "I" if syntax.lowered[word] == "i" else syntax.lowered[word])
            )
        elif form[0].isupper() and not proper and (article or not keeps_capital(syntax, word)):
            pieces.append(syntax.typed(word).lower())
        else:
            pieces.append(syntax.typed(word))
    return None if depth else tuple(pieces)


def in_clause_number(syntax: Syntax, word: int) -> bool:
    """Whether the word is a bracket in "Article 5(2)(b)"."""
    forms = syntax.forms
    if forms[word] not in ("(", ")"):
        return False
    opening = word - 2 * (forms[word] == ")")
    while (
        opening > 0 and forms[opening : opening + 3 : 2] == ["(", ")"] and syntax.is_glued(opening)
    ):
        if forms[opening - 1].isdigit():
            return True
        opening -= 3
    return False


def in_clipped_word(syntax: Syntax, word: int) -> bool:
    """Whether the word is the letter or a mark inside "Fish 'n' Chips" or 'Pets "R" Us'."""
    forms = syntax.forms
    if forms[word] not in _LETTERS and forms[word] not in _QUOTES:
        return False
    for letter in (word - 1, word, word + 1):
        if letter > 0 and forms[letter] in _LETTERS and forms[letter + 1] in _QUOTES:
            before = letter - 1 - (forms[letter - 1] in _QUOTES)
            named = before >= 0 and forms[before][0].isupper() and forms[letter + 2].istitle()
            return named and word > before
    return False


def is_hash_number(syntax: Syntax, mark: int) -> bool:
    """As in "Order #4471"."""
    return syntax.forms[mark] == "#" and syntax.forms[mark + 1][:1].isdigit()


def is_joined_on(syntax: Syntax, mark: int) -> bool:
    return syntax.is_glued(mark + 1) and syntax.forms[mark + 1].isalnum()


def keeps_capital(syntax: Syntax, word: int) -> bool:
    form, lowered = syntax.forms[word], syntax.lowered[word]
    explained = syntax.in_heading[word] or syntax.may_open_sentence(word)
    if syntax.tags[word] in PROPER_TAGS or not explained:
        return True
    if syntax.tags[word] in ("DT", "PRP$"):
        return False
    if form[1:] != lowered[1:] or len(form) == 1 or is_hash_number(syntax, word + 1):
        return True
    inside, lower_inside = syntax.inner_forms[form], syntax.inner_forms[lowered]
    if inside or lower_inside:
        return inside > lower_inside
    return not syntax.may_open_sentence(word) or any(
        PEOPLES.fullmatch(one) for one in (lowered, lowered.removesuffix("s"))
    )


def joins_name(syntax: Syntax, word: int) -> bool:
    """Whether a mark belongs inside a name, as in "O'Neill", "Jean-Luc" and "J. Smith"."""
    if not syntax.is_glued(word):
        return False
    if syntax.forms[word] == ".":
        before = syntax.lowered[word - 1]
        clipped = len(before) == 1 or before in ABBREVIATIONS or before in TITLES
        return clipped or is_joined_on(syntax, word)
    if syntax.forms[word] == "–":  # which is also a dash between clauses
        return syntax.is_glued(word + 1) and syntax.forms[word + 1].istitle()
    if syntax.forms[word] == "'" and syntax.relations[word] == "goeswith":
        return syntax.is_glued(word + 1) or syntax.forms[word + 1].istitle()  # "Dunkin' Donuts"
    return syntax.forms[word] in ("-", "'", "&", "/", "_") and syntax.is_glued(word + 1)
