"""Names at which trees often break: "Ms. Shah", "C. S. Lewis", "H&M", "Charles I", "Kaiming He"."""

import re
from collections.abc import Iterator

from anaphor.analysis import RELATIONS, TAGS, span_heads
from anaphor.arrays import Floats, Ints
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.titles import ABBREVIATED_TITLES
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER = TAGS.index("NNP")
# After these a name can end its phrase: "tell Mary I left", "with Peter I went".
_GOVERNING = [number for number, tag in enumerate(TAGS) if tag.startswith(("VB", "IN", "TO"))]
_PRESENT = [TAGS.index("VBP"), TAGS.index("MD")]
_FLAT, _GOES_WITH, _COMPOUND, _CONJUNCT, _SUBJECT = map(
    RELATIONS.index, ("flat", "goeswith", "compound", "conj", "nsubj")
)
_FRONTED = [RELATIONS.index(name) for name in ("obl", "vocative")]
_INNER = [RELATIONS.index(name) for name in ("flat", "goeswith", "nmod:desc", "punct", "cc")]
# One character stands for each word: I for an initial or a clipped title, N for a name.
# A middle initial is common enough for the network to know it.
_MARKED = re.compile(r"(?<!N)(?<!I\.)(?:I\.)+N(?:-?N)*|\w&\w")
_ALSO_SURNAMES = ("He", "Her", "You")
_LOOSE = [RELATIONS.index(name) for name in ("root", "nsubj", "compound", "nmod:desc", "dep")]
_EPITHETS = frozenset(
    "Apostle Bald Baptist Bold Brave Bruce Confessor Conqueror Elder Evangelist Fair Fat Good "
    "Great Hun Impaler Lion Lionheart Magnificent Navigator Pious Red Ripper Silent Terrible "
    "Unready Wise Younger".split()
)
_COUNTRIES = {"Antigua": "Barbuda", "Bosnia": "Herzegovina", "Trinidad": "Tobago"}
_FOUND = 0.9
_RULERS = frozenset(
    "Albert Alexander Alfonso Baldwin Catherine Charles Constantine Darius David Edward Elizabeth "
    "Ferdinand Francis Frederick George Gregory Henry Isabella James John Justinian Leo Leopold "
    "Louis Mary Maximilian Napoleon Nicholas Otto Paul Peter Philip Ptolemy Richard Robert "
    "Suleiman Wilhelm William Xerxes".split()
)


def mend_marked_names(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    """Make each such name one phrase in the tree, and a mention if the detector has missed it."""
    numerals = _regnal_numerals(words.forms[window.start : window.end], tags)
    for numeral in numerals:
        tags[numeral], relations[numeral - 1] = _PROPER, _FLAT
        detected[(window.span_starts == numeral) | (window.span_ends == numeral)] = 0
    like_pronouns = list(_with_pronoun_form(words, window, tags, relations))
    for start, end in like_pronouns:
        tags[start:end] = _PROPER
    with_epithets = list(_with_epithet(words.forms[window.start : window.end], tags))
    for start, end in with_epithets:
        if start < heads[start] < end:
            heads[start], relations[start] = heads[end - 1], relations[end - 1]
        tags[end - 1], heads[end - 1], relations[end - 1] = _PROPER, start, _FLAT
    joined = list(_joined(words.forms[window.start : window.end], window, tags))
    for start, end in joined:
        tags[start:end] = _PROPER
    for start, end in like_pronouns + with_epithets + joined:
        piece = (window.span_starts >= start) & (window.span_ends <= end)
        detected[piece & (window.span_ends - window.span_starts < end - start)] = 0
    for end in _after_initials(words.forms[window.start : window.end], window, tags):
        detected[(window.span_ends == end) & (detected < 0.5)] = 0
    rulers = ((at - 1, at + 1) for at in numerals)
    marked = _find(words, window, tags)
    for start, end in (*marked, *rulers, *like_pronouns, *with_epithets, *joined):
        marks = [at for at in range(start, end) if not words.forms[window.start + at].isalnum()]
        head = _join(start, end, marks, heads, relations)
        around = (window.span_starts <= head) & (window.span_ends >= end) & (detected > 0.5)
        found = span_heads(heads, window.span_starts[around], window.span_ends[around])
        inside = (window.span_starts >= start) & (window.span_ends <= end)
        whole = inside & (window.span_ends - window.span_starts == end - start)
        detected[inside & ~whole & (detected < 0.5)] = 0
        if head not in found and relations[head] != _COMPOUND:
            detected[whole] = detected[whole].clip(_FOUND)


def _regnal_numerals(forms: list[str], tags: Ints) -> list[int]:
    """The "I" of "Charles I ruled", where nobody speaks or is spoken to."""
    if "I" not in forms:
        return []
    numerals = [
        at
        for at in range(1, len(forms))
        if forms[at] == "I" and forms[at - 1] in _RULERS
        if at == 1 or tags[at - 2] not in _GOVERNING or forms[at - 2] == "of"
    ]
    spoken = sum(FAMILY_OF.get(form.lower()) in ("i", "we", "you") for form in forms)
    present = any(tag in _PRESENT for at in numerals for tag in tags[at + 1 : at + 2])
    return numerals if spoken == len(numerals) and not present else []


def _after_initials(forms: list[str], window: Window, tags: Ints) -> Iterator[int]:
    """The "Bush" of "George W. Bush", before which no mention ends."""
    for word in (at + 1 for at, form in enumerate(forms[:-1]) if form == "." and at):
        initial = len(forms[word - 2]) == 1 and forms[word - 2].isupper()
        if initial and tags[word] == _PROPER and window.sentence[word] == window.sentence[word - 2]:
            yield word


def _with_epithet(forms: list[str], tags: Ints) -> Iterator[tuple[int, int]]:
    """Names such as "William the Conqueror", but not "in Egypt the Great Pyramid"."""
    for last in (at for at, form in enumerate(forms) if form in _EPITHETS and at > 1):
        named = tags[last - 2] == _PROPER and forms[last - 1] == "the"
        if named and _PROPER not in tags[last + 1 : last + 2]:
            yield last - 2, last + 1


def _joined(forms: list[str], window: Window, tags: Ints) -> Iterator[tuple[int, int]]:
    """Names such as "Trinidad and Tobago", and "War and Peace" where its verb is singular."""
    for word in (at for at, form in enumerate(forms[:-2]) if form == "and" and at):
        first, _, last, verb = forms[word - 1 : word + 3]
        if not (first.istitle() and last.istitle()):
            continue
        opens = word == 1 or window.sentence[word - 2] != window.sentence[word]
        nouns = all(TAGS[tags[at]].startswith("NN") for at in (word - 1, word + 1))
        if _COUNTRIES.get(first) == last or (opens and nouns and verb in ("is", "was", "has")):
            yield word - 1, word + 2


def _with_pronoun_form(
    words: Words, window: Window, tags: Ints, relations: Ints
) -> Iterator[tuple[int, int]]:
    """Names such as "He Jiankui", "Kaiming He" and "Mai Her", but not "in Galilee He preached"."""
    forms = words.forms[window.start : window.end]

    def beside(word: int, other: int) -> bool:
        if not 0 <= other < len(forms) or tags[other] != _PROPER or not forms[other].istitle():
            return False
        left = window.start + min(word, other)
        return words.text[words.ends[left] : words.starts[left + 1]] == " "

    for word in (at for at, form in enumerate(forms) if form in _ALSO_SURNAMES):
        own, *following = relations[word : word + 2].tolist()
        two_subjects = following == [_SUBJECT] and (own == _SUBJECT or forms[word] == "He")
        if forms[word + 1 : word + 3] == ["et", "al"]:
            yield word, word + 1
        elif (tags[word] == _PROPER or two_subjects) and beside(word, word + 1):
            yield word, word + 2
        elif forms[word] != "You" and beside(word, word - 1):
            opens = word == 1 or window.sentence[word - 2] != window.sentence[word]
            if relations[word - 1] in _LOOSE or (opens and relations[word - 1] in _FRONTED):
                yield word - 1, word + 1


def _find(words: Words, window: Window, tags: Ints) -> Iterator[tuple[int, int]]:
    def shape(word: int, proper: bool) -> str:
        form = words.forms[word]
        if form == "&":  # "Ana&Bo" and "IBM & HP" are lists
            return form if words.text[words.starts[word] - 1].isupper() else " "
        if proper and form[0].isupper():
            return "I" if len(form) == 1 or form.lower() in ABBREVIATED_TITLES else "N"
        return form if form in (".", "-") else "x" if form.isalnum() else " "

    shapes = map(shape, range(window.start, window.end), (tags == _PROPER).tolist())
    for name in _MARKED.finditer("".join(shapes)):
        if window.sentence[name.start()] == window.sentence[name.end() - 1]:
            yield name.span()


def _join(start: int, end: int, marks: list[int], heads: Ints, relations: Ints) -> int:
    """Leave one word that is governed from outside, and give it."""
    for mark in marks:
        heads[mark], relations[mark] = mark - 1, _GOES_WITH
    governed = [at for at in range(start, end) if heads[at] == at or not start <= heads[at] < end]
    head = next((at for at in governed if relations[at] not in _INNER), (end - 1, *governed)[-1])
    for word in range(start, end):
        if word != head and (word in governed or relations[word] == _CONJUNCT):
            heads[word], relations[word] = head, _FLAT
    return head
