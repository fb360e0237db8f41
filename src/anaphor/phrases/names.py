"""Find the proper name in a mention."""

import re
from functools import partial

from anaphor.features.lexicon import CLASSES, KINDS_OF_NAME, is_common_noun, usual_gender, wordnet
from anaphor.features.titles import TITLES, shared_surname
from anaphor.phrases.descriptions import find_description
from anaphor.phrases.offices import POSTS, drop_office
from anaphor.phrases.phrase import PROPER_TAGS, Phrase
from anaphor.phrases.spelling import (
    ABBREVIATIONS,
    PEOPLES,
    in_clause_number,
    in_clipped_word,
    is_hash_number,
    is_joined_on,
    joins_name,
    keeps_capital,
    spell,
)
from anaphor.syntax import Syntax

_PARTICLES = frozenset(
    "d de del della des di da das dos du e la las le les los van von zu der den ten ter bin bint "
    "ibn al el y wa".split()
)
# "Northern Italy" is not Italy.
PARTS_OF_PLACES = re.compile(
    r"(?:north|south)?(?:east|west)?(?:ern)?|central|upper|lower|inner|outer|greater|downtown"
    r"|rural|mainland|ancient"
)
_WITH_ARTICLE = frozenset(
    "us usa uk un eu ussr uae unitedstates unitedkingdom unitednations europeanunion sovietunion "
    "netherlands philippines".split()
)
_NAMED_WITH_ARTICLE = frozenset(
    "river ship liner ferry tanker frigate battleship submarine trawler schooner yacht".split()
)
_WATERS_AND_DESERTS = frozenset(
    "danube euphrates ganges loire mekong nile rhine seine thames tiber tigris volga yangtze "
    "zambezi adriatic aegean antarctic arctic atlantic baltic caribbean mediterranean pacific gobi "
    "kalahari mojave sahara".split()
)
_SHIP_MARKS = ("the", "hms", "hmas", "hmcs")
_LITIGANTS = ("plaintiff", "defendant", "appellant", "appellee", "petitioner", "respondent")
_CLOSING, _LONGEST_NICKNAME = {'"': '"', "(": ")"}, 3
_NAME_LINKS = _PARTICLES | {"of", "for", "and", "the", "on", "upon", "&", "'s"}


def find_name(syntax: Syntax, start: int, end: int, head: int, person: bool) -> Phrase | None:
    first = _name_start(syntax, start, head, person)
    last = _name_end(syntax, head, end, person)
    if person:
        first = drop_office(syntax, start, first, last, head)
        first += first < last - 1 and syntax.lowered[first] in ("dear", "dearest", "poor")
    first += first < last - 1 and syntax.lowered[first] in _LITIGANTS
    first -= first > start and syntax.forms[first - 1] == "@" and syntax.is_glued(first)
    opening = start
    while opening < first and not syntax.forms[opening].isalpha():
        opening += 1
    has_article = opening < first and syntax.lowered[opening] in ("the", "a", "an", "this")
    # The last word says nothing of number in "the Prince of Wales".
    nouns = [head] if "of" in syntax.lowered[head:last] else [head, last - 1]
    plural = any(syntax.tags[at] == "NNPS" and syntax.is_plural(at) for at in nouns)
    if plural and person and first > start and syntax.tags[first - 1] == "JJ":
        return find_description(syntax, start, last, head)  # "young Kenyans" are not all Kenyans
    pieces = spell(syntax, first, last, proper=True)
    # A lone letter is what a wrong parse leaves of a longer name.
    if not pieces or (len(pieces) == len(syntax.forms[first]) == 1 and end - start > 2):
        return None
    if first > opening + 1 and not (person or plural):
        has_article &= _may_have_article(syntax, first, last)
    if has_article and (not person or plural or _needs_article(syntax, opening, first, last, head)):
        titled = syntax.forms[opening][0].isupper() and not syntax.may_open_sentence(opening)
        pieces = (f"{syntax.typed(opening)} " if titled else "the ", *pieces)
        first = opening
    elif plural and first > start and syntax.tags[first - 1] == "CD":
        pieces = ("the ", *pieces)  # "five million Americans" are not Americans at large
    elif first == start and _lacks_article(syntax, first, last, head):
        pieces = ("the ", *pieces)
    elif not person and _is_owned(syntax, start, first):
        return find_description(syntax, start, last, last - 1)
    return Phrase(pieces, first, last, head, proper=True, plural=plural)


def find_spouse(syntax: Syntax, title: int) -> Phrase | None:
    """A lone "Mr." names nobody, unless it shares the surname of "Mr. and Mrs. Okoye"."""
    shared = shared_surname(syntax.lowered, partial(_in_name, syntax), title)
    after = title + 1 + (syntax.forms[title + 1] == ".")
    own = spell(syntax, title, after, proper=True)
    surname = spell(syntax, shared.start, shared.stop, proper=True)
    if not (own and surname):
        return None
    return Phrase((*own, " ", *surname), title, after, title, proper=True, plural=False)


def _is_owned(syntax: Syntax, start: int, first: int) -> bool:
    """The owner is needed in "her Toyota" and "my new Kindle", but not in "her native Peru"."""
    before = syntax.tags[start:first]
    described = before[:1] == ["PRP$"] and {*before[1:]} == {"JJ"}
    described &= syntax.lowered[first - 1] not in ("native", "beloved", "adopted")
    return described or before[-1:] in (["PRP$"], ["POS"])


def _needs_article(syntax: Syntax, article: int, first: int, last: int, head: int) -> bool:
    """As "a Democrat" and "the young Italian" do, but "a Mr. Lee" and "a furious Ruiz" do not."""
    alone, word = last == first + 1, syntax.lowered[first]
    if is_office(syntax, head):
        return True
    if article == first - 1 and syntax.lowered[article] == "the":
        return True
    of_a_people = PEOPLES.fullmatch(re.sub("(?:wo)?man$", "", word)) or PEOPLES.fullmatch(word)
    return alone and not usual_gender((word,)) and bool(article == first - 1 or of_a_people)


def _may_have_article(syntax: Syntax, first: int, last: int) -> bool:
    """As "the historic Albert Hall" may. In "the state-owned Air India", the modifier brings it."""
    name = syntax.lowered[first:last]
    if name[0] in ("st", "saint") or name[-1] == "'s":
        return False
    if name[-1] in _WATERS_AND_DESERTS:
        return True
    common = is_common_noun(name[-1]) or not name[-1].isalpha()
    common &= syntax.forms[first - 1] not in KINDS_OF_NAME  # "the charity Shelter"
    initials = syntax.forms[last - 1].isupper()
    return common or initials or "of" in name or _lacks_article(syntax, first, last, first)


def _lacks_article(syntax: Syntax, first: int, last: int, head: int) -> bool:
    """As "King of Spain" does after a comma, "US" in "the US economy", and "the river Aire"."""
    if syntax.lowered[head + 1] == "of" and is_office(syntax, head):
        return True
    if syntax.forms[first - 1] in _NAMED_WITH_ARTICLE and syntax.lowered[first] not in _SHIP_MARKS:
        return True
    return "".join(syntax.lowered[first:last]).replace(".", "") in _WITH_ARTICLE


def _name_start(syntax: Syntax, start: int, head: int, person: bool) -> int:
    first = head
    for word in range(head - 1, start - 1, -1):
        form = syntax.lowered[word]
        particle = form in _PARTICLES and syntax.tags[word] in PROPER_TAGS
        if _is_passed_over(syntax, word, person):
            continue
        if not person and first == word + 1 and _opens_name(syntax, word, head):
            first = word
            continue
        inner = word > start and (form == "and" or form.isdigit())
        if inner and not person and _continues(syntax, word - 1, head):
            continue  # "the Hong Kong and Shanghai Bank", "the iPhone 15 Pro"
        if person and word > start and syntax.lowered[word - (form == "the")] in ("of", "for"):
            return head  # "State" is no part of the name in "Secretary of State Ruiz"
        glued = syntax.is_glued(word + 1) and form.isalnum()
        owning = form == "'s" or (form == "'" and syntax.tags[word] == "POS")
        if _continues(syntax, word, head) or particle or glued:
            first = word
        elif not (joins_name(syntax, word) or form in ("*", "&") or (owning and not person)):
            break
    return first


def _opens_name(syntax: Syntax, word: int, head: int) -> bool:
    """As the first words of "8th Army" and "Major League Baseball" do, whatever their tags."""
    form = syntax.forms[word]
    if form[0].isdigit():
        return not syntax.is_glued(word) and (len(form) == 4 or form[-1].isalpha())
    if PARTS_OF_PLACES.fullmatch(syntax.lowered[word]):
        return True
    return form.istitle() and syntax.tags[word] in ("JJ", "NN") and head > word + 1


def _name_end(syntax: Syntax, head: int, end: int, person: bool) -> int:
    last = head + 1
    # A species, or a title in another language, has one capital: "Oecophora bractella".
    foreign = not person and syntax.relations[last] == "flat" and syntax.forms[last].islower()
    for word in range(head + 1, end):
        foreign &= syntax.tags[word] in (*PROPER_TAGS, "FW")
        form = syntax.lowered[word]
        if person and word > head + 1 and _follows_name(syntax, word):
            break
        if _is_passed_over(syntax, word, person):
            continue
        numbered = form.isdigit() and word == last and syntax.relations[word] != "nmod:unmarked"
        numbered |= is_hash_number(syntax, word) or is_hash_number(syntax, word - 1)
        joined = joins_name(syntax, word - 1) and syntax.is_glued(word) and form.isalnum()
        if _continues(syntax, word, head) or numbered or joined or foreign:
            last = word + 1
        elif form == "'s" and word == end - 1:
            last = end
        elif form == "," and not person and _is_inner_comma(syntax, head, word, end):
            continue
        elif (
            person and form in ("of", "the") and last == head + 1 and not _is_surname(syntax, head)
        ):
            continue  # "Joan of Arc", but not "Joan Smith of Acme"
        elif form == "in" and not person and end == head + 3 and _is_thing(syntax, end - 1):
            continue  # "Alice in Chains", but not "Siemens in Munich"
        elif form == "the" and word == last and syntax.tags[word - 1] == "IN":
            continue  # "Rage Against the Machine"
        elif (form == "the" and word == last) or not (
            joins_name(syntax, word)
            or form in (_PARTICLES if person else _NAME_LINKS)
            or form == "*"
        ):
            break
    # The name does not run on into "of the Iodine" in "Director of the Iodine study".
    if syntax.relations[last - 1] == "compound" and last <= syntax.heads[last - 1] < end:
        links = (word for word in range(head + 1, last) if syntax.lowered[word] in _NAME_LINKS)
        last = next(links, last)
    while (
        syntax.forms[last] in ("+", "#")
        and syntax.is_glued(last)
        and not is_joined_on(syntax, last)
    ):
        last += 1  # "C++", "C#"
    while syntax.forms[last] == "(" and in_clause_number(syntax, last):
        last += 3
    shortened = syntax.lowered[last - 1] in ABBREVIATIONS or (
        len(syntax.forms[last - 1]) == 1 and (syntax.forms[last - 2] == "." or last < end)
    )
    return last + (shortened and syntax.forms[last] == "." and syntax.is_glued(last))


def _is_thing(syntax: Syntax, word: int) -> bool:
    noun = wordnet().find(syntax.lowered[word], True)
    return noun >= 0 and CLASSES[wordnet().classes[wordnet().senses(noun)[0]]] != "date"


def _is_surname(syntax: Syntax, word: int) -> bool:
    title = syntax.lowered[word - 1 - (syntax.forms[word - 1] == ".")]
    return title in ("mr", "mrs", "ms", "miss", "dr", "prof", "professor")


def _is_passed_over(syntax: Syntax, word: int, person: bool) -> bool:
    """Whether the name goes on beyond this word, whatever the word is."""
    return in_clipped_word(syntax, word) or (person and _is_by_nickname(syntax, word))


def _is_by_nickname(syntax: Syntax, word: int) -> bool:
    """Whether the word is the nickname, or a mark around it, in 'William "Bill" Gates'."""
    forms = syntax.forms
    if forms[word] not in ('"', "(", ")") and not forms[word][0].isupper():
        return False
    for opening in range(max(word - _LONGEST_NICKNAME - 1, 1), word + 1):
        mark = _CLOSING.get(forms[opening])
        after = forms[opening + 2 : opening + _LONGEST_NICKNAME + 2]
        if mark in after and (closing := opening + 2 + after.index(mark)) >= word:
            before = opening - 1 - (forms[opening - 1] == ".")  # which may be an initial
            words = forms[before], *forms[opening + 1 : closing], forms[closing + 1]
            if all(form[:1].isupper() for form in words):
                return True
    return False


def _is_inner_comma(syntax: Syntax, head: int, comma: int, end: int) -> bool:
    """As in "the Ministry of Food, Farming and Fish" and "the University of Maine, Machias"."""
    rest = syntax.forms[comma + 1 : min(end, comma + 6)]
    if "".join(rest).replace(".", "").rstrip(",") == "DC":
        return True  # "Washington" alone is also a state
    named = all(form.istitle() or form in ("and", ",") for form in rest[:3])
    campus = syntax.lowered[head] == "university" and len(rest) < 3
    return syntax.lowered[head + 1] in ("of", "for") and named and ("and" in rest or campus)


def _follows_name(syntax: Syntax, word: int) -> bool:
    """Whether the word is an honour, such as "MP", or the job in the next line of a signature."""
    form, lowered = syntax.forms[word], syntax.lowered[word]
    if "\n" in syntax.gap_before(word):
        labelled = syntax.forms[word - 1].isupper() and not form.isupper()
        if labelled or lowered in POSTS or lowered in TITLES:
            return True
    letters = form.isupper() and 1 < len(form) < 5 and bool(form.strip("IVX"))
    return letters and syntax.forms[word - 1].istitle() and not syntax.is_glued(word)


def is_office(syntax: Syntax, head: int) -> bool:
    """Whether a name is a title alone, as "the Senator" and "Prince of Spain" are."""
    after = head + 1 + (syntax.forms[head + 1] == ".")
    return syntax.lowered[head] in TITLES and not _in_name(syntax, after)


def _continues(syntax: Syntax, word: int, head: int) -> bool:
    """A word in lower case is no part of a name that has capitals, whatever its tag."""
    uncased = syntax.forms[word].islower() and not syntax.forms[head].islower()
    return _in_name(syntax, word) and not uncased


def _in_name(syntax: Syntax, word: int) -> bool:
    link = syntax.lowered[word] in _NAME_LINKS and not syntax.is_letter(word)
    if link or not syntax.forms[word][:1].isalnum():
        return False
    if syntax.tags[word] in PROPER_TAGS or in_clipped_word(syntax, word + 1):
        return True
    return syntax.forms[word][0].isupper() and keeps_capital(syntax, word)
