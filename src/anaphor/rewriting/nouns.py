"""Write an entity's proper name in place of a description, a short name or an acronym."""

from anaphor.features.pronouns import DEMONSTRATIVES
from anaphor.inflection import match_case
from anaphor.phrases import POSSESSIVE_MARKS, PROPER_TAGS, NameWords, Phrase, is_office
from anaphor.phrases.spelling import PEOPLES
from anaphor.rewriting.site import Change, Site
from anaphor.syntax import Syntax

# After these, a name is being given, not used.
_NAMING_WORDS = frozenset("as called named nicknamed dubbed renamed aka or".split())


def replace_noun(site: Site, phrase: Phrase) -> list[Change]:
    syntax, name = site.syntax, site.name
    start, end = phrase.start, phrase.end
    if phrase.listed or (phrase.proper and name.phrase.listed) or not site.can_edit(start, end):
        return []
    if _is_introduction(site, phrase) or not _is_replaceable(site, phrase):
        return []
    text = name.text
    if syntax.lowered[end] in POSSESSIVE_MARKS and syntax.tags[end] == "POS":
        text, end = name.possessive, end + 1
    modifies = syntax.relations[phrase.head] == "compound" and syntax.lowered[start] != "the"
    if modifies or syntax.lowered[start - 1] == "the":
        text = text.removeprefix("the ")
    elif phrase.proper and syntax.lowered[start] == "the" and _has_lost_article(site):
        text = f"the {text}"
    # A name's capital says nothing about its place.
    if syntax.forms[start][0].isupper() and _opens_sentence(site, phrase):
        text = match_case(text, "A")
    typed = syntax.text[syntax.starts[start] : syntax.ends[end - 1]]
    if {*text.casefold().split()} - {"the"} <= {*typed.casefold().split()}:
        return []  # "his Medal of Honor" says more than the name does
    between = "".join(map(syntax.gap_before, range(start + 1, end)))
    if between.strip() or any(mark in typed for mark in "*_[]<>"):
        return []  # a line's number, or half of a pair of marks, might go
    if typed.endswith(".") and _ends_sentence(site, end - 1) and not text.endswith("."):
        text += "."
    return [site.change(start, end, text, "name" if phrase.proper else "nominal")]


def _has_lost_article(site: Site) -> bool:
    """As a name has that comes from "a New York Times report"."""
    modifies = site.syntax.relations[site.name.phrase.head] == "compound"
    return modifies and not site.name.text.lower().startswith("the ")


def _opens_sentence(site: Site, phrase: Phrase) -> bool:
    syntax, word = site.syntax, phrase.start
    if syntax.lowered[word] == "the" or not phrase.proper:
        return True
    while word > 0 and syntax.forms[word - 1] in ('"', "'", "(", "*", "_"):
        word -= 1
    sentence = site.table.words.sentence
    return word == 0 or bool(sentence[word - 1] != sentence[phrase.start])


def _ends_sentence(site: Site, stop: int) -> bool:
    """The last stop of "U.S." may. The tagger says so too often, and the splitter too seldom."""
    syntax, sentence = site.syntax, site.table.words.sentence
    after = stop + 1
    while syntax.forms[after] in ('"', "'", ")") and syntax.is_glued(after):
        after += 1
    if after == len(sentence) or sentence[after] != sentence[stop]:
        return True
    return syntax.tags[stop] == "." and syntax.forms[after][0].isupper()


def _is_introduction(site: Site, phrase: Phrase) -> bool:
    """Whether the words are there to say what the entity is or is called."""
    syntax, head = site.syntax, phrase.head
    before = phrase.start - 1
    before -= before > 0 and syntax.forms[before] in ('"', "'")
    if syntax.lowered[before] in _NAMING_WORDS or syntax.lowered[before] == "(":
        return True
    if syntax.relations[head] in ("appos", "vocative", "xcomp", "nmod:desc", "flat"):
        return True
    called = syntax.forms[phrase.start - 1] in (",", '"') and syntax.forms[phrase.end] in ",.!?"
    if called and site.table.quotation[site.mention] and site.chain.type == "person":
        return True  # spoken to, whatever the parser says
    quoted = syntax.forms[phrase.start - 1] == syntax.forms[phrase.end] == '"'
    first = syntax.heads[head] if syntax.relations[head] == "conj" else head
    return quoted or syntax.is_predicate(first) or site.is_equated(head)


def _is_replaceable(site: Site, phrase: Phrase) -> bool:
    syntax, name = site.syntax, site.name
    if phrase.plural != name.phrase.plural and not (phrase.proper or name.phrase.plural):
        return False
    end = int(site.table.ends[site.mention])
    # "The firm that made it" would lose its sense, and "the firm Acme" would say Acme twice.
    whole = phrase.end >= end or not syntax.forms[phrase.end][0].isalnum()
    first = phrase.start
    if phrase.proper:
        return whole and _stands_alone(syntax, phrase) and _is_short_form(site, phrase)
    if name.phrase.plural and PEOPLES.fullmatch(name.text.lower().removesuffix("s")):
        return False  # "the three claimants" are some Kenyans, and not "Kenyans"
    if syntax.lowered[phrase.head + 1] == "of":
        return False  # "the trial of Ana Ruiz" may say more than a name would
    definite = syntax.lowered[first] in ("the", *DEMONSTRATIVES) or syntax.tags[first] == "PRP$"
    return definite and whole and not syntax.children(phrase.head, "appos")


def _stands_alone(syntax: Syntax, name: Phrase) -> bool:
    """As a name does not in "this House", "the Oxford Union" or "the Bank of Oslo"."""
    before = name.start - 1
    if syntax.tags[before] in ("DT", "JJ", "PRP$", "POS") and syntax.lowered[before] != "the":
        return False
    beside = [before - (syntax.lowered[before] == "of"), name.end]
    linked = "&" in (syntax.forms[before], syntax.forms[name.end])
    if syntax.relations[name.head] == "compound" and syntax.lowered[name.end] == "and":
        beside.append(syntax.heads[name.head])  # "the Lewis and Clark Expedition"
    return not linked and not any(syntax.tags[word] in PROPER_TAGS for word in beside)


def _is_short_form(site: Site, phrase: Phrase) -> bool:
    """A different name says something of its own, and may be a wrong link."""
    short, full = NameWords.of(phrase.text), NameWords.of(site.name.text)
    if full.shortens(short):
        return bool(full.title) and not short.title and full.words == short.words
    if is_office(site.syntax, phrase.head):
        # "The President" is not "the Vice President", nor one duke another.
        own, other = (text.lower().removeprefix("the ") for text in (phrase.text, site.name.text))
        return other.startswith(own) or not is_office(site.syntax, site.name.phrase.head)
    if site.chain.type == "person" or not short.words <= full.words:
        return short.shortens(full)
    # "The Congress" is short for a longer name, but "Paris" is not for "the Paris Opera".
    opens = site.chain.type == "organization" and site.name.text.startswith(phrase.text)
    return short.shortens(full) and (opens or phrase.text.startswith("the "))
