"""Write an entity's proper name in place of a description, a short name or an acronym."""

from anaphor.features.pronouns import DEMONSTRATIVES
from anaphor.inflection import match_case
from anaphor.phrases import POSSESSIVE_MARKS, Phrase
from anaphor.rewriting.site import Change, Site

# After these, a name is being given, not used.
_NAMING_WORDS = frozenset("as called named nicknamed dubbed renamed aka or".split())


def replace_noun(site: Site, phrase: Phrase) -> list[Change]:
    syntax, name = site.syntax, site.name
    start, end = phrase.start, phrase.end
    if not name.phrase.proper or phrase.listed or not site.can_edit(start, end):
        return []
    if _is_introduction(site, phrase) or not _is_replaceable(site, phrase):
        return []
    text = name.text
    if syntax.lowered[end] in POSSESSIVE_MARKS and syntax.tags[end] == "POS":
        text, end = name.possessive, end + 1
    modifies = syntax.relations[phrase.head] == "compound" and syntax.lowered[start] != "the"
    if modifies or (phrase.proper and syntax.tags[start - 1] in ("DT", "JJ", "PRP$", "POS")):
        text = text.removeprefix("the ")
    # A name's capital says nothing about its place.
    if syntax.forms[start][0].isupper() and _opens_sentence(site, phrase):
        text = match_case(text, "A")
    typed = syntax.text[syntax.starts[start] : syntax.ends[end - 1]]
    if any(mark in typed for mark in "*_[]"):
        return []  # half of a pair of marks might go
    if set(_bare(typed)) >= set(_bare(text)):
        return []
    if typed.endswith(".") and syntax.tags[end - 1] == "." and not text.endswith("."):
        text += "."  # the stop of "U.S." also ended the sentence
    return [site.change(start, end, text, "name" if phrase.proper else "nominal")]


def _bare(text: str) -> list[str]:
    return text.casefold().replace("’", "'").removeprefix("the ").rstrip(".").split()


def _opens_sentence(site: Site, phrase: Phrase) -> bool:
    syntax, word = site.syntax, phrase.start
    if syntax.lowered[word] == "the" or not phrase.proper:
        return True
    while word > 0 and syntax.forms[word - 1] in ('"', "'", "(", "*", "_"):
        word -= 1
    sentence = site.table.words.sentence
    return word == 0 or bool(sentence[word - 1] != sentence[phrase.start])


def _is_introduction(site: Site, phrase: Phrase) -> bool:
    """Whether the words are there to say what the entity is or is called."""
    syntax, head = site.syntax, phrase.head
    before = phrase.start - 1
    before -= before > 0 and syntax.forms[before] in ('"', "'")
    if syntax.lowered[before] in _NAMING_WORDS or syntax.lowered[before] == "(":
        return True
    if syntax.relations[head] in ("appos", "vocative", "xcomp", "nmod:desc", "flat"):
        return True
    predicate = syntax.children(head, "cop") and not syntax.children(head, "case")
    return bool(predicate) or site.is_equated(head)


def _is_replaceable(site: Site, phrase: Phrase) -> bool:
    syntax, name = site.syntax, site.name
    if phrase.plural != name.phrase.plural and not (phrase.proper or name.phrase.plural):
        return False
    start, end = int(site.table.starts[site.mention]), int(site.table.ends[site.mention])
    # "The firm that made it" would lose its sense, and "the firm Acme" would say Acme twice.
    whole = phrase.end >= end or not syntax.forms[phrase.end][0].isalnum()
    first = phrase.start
    if phrase.proper:
        return whole and not (first > start and syntax.tags[first - 1].startswith("NNP"))
    definite = syntax.lowered[first] in ("the", *DEMONSTRATIVES) or syntax.tags[first] == "PRP$"
    return definite and whole and not syntax.children(phrase.head, "appos")
