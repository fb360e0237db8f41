"""Titles of works, which are known by their capitals whatever their grammar."""

from dataclasses import replace

from anaphor.features.capitals import WORKS, is_title_case
from anaphor.phrases.phrase import Phrase
from anaphor.phrases.spelling import spell
from anaphor.syntax import Syntax

_QUOTES = ('"', "*", "_")


def with_own_article(syntax: Syntax, phrase: Phrase) -> Phrase:
    """In "The Matrix is a film", the capital is the title's, and not only the sentence's."""
    kind = syntax.heads[phrase.head]
    work = syntax.lowered[kind] in WORKS and syntax.is_predicate(kind)
    if work and phrase.proper and (phrase.pieces[0], syntax.forms[phrase.start]) == ("the ", "The"):
        return replace(phrase, pieces=("The ", *phrase.pieces[1:]))
    return phrase


def find_title(syntax: Syntax, start: int, end: int, head: int) -> Phrase | None:
    """Give the title that opens a mention, if only an aside follows it."""
    forms = syntax.forms
    while start < end and forms[start] in _QUOTES:
        start += 1
    last = start
    while last < end and forms[last] not in (*_QUOTES, "(", ",", "--"):
        last += 1
    if last - start < 3 or syntax.in_heading[start] or not forms[start][0].isupper():
        return None
    quoted = forms[start - 1] == forms[last] == '"' and forms[last - 1].isalnum()
    if not (quoted or is_title_case(forms[start:last])):
        return None
    # "The" opening a sentence may be the text's own, as in "The Treaty of Rome".
    marked = forms[start - 1] in _QUOTES or syntax.gap_before(start).endswith(_QUOTES)
    own_article = marked or not syntax.may_open_sentence(start)
    article = syntax.tags[start] in ("DT", "PRP$") and not own_article
    pieces = spell(syntax, start + article, last, proper=True)
    if not pieces or (article and syntax.lowered[start] != "the"):
        return None
    pieces = ("the ", *pieces) if article else pieces
    return Phrase(pieces, start, last, head, proper=True, plural=False)
