"""Choose which of an entity's phrases names it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple, Self

from anaphor.features.nicknames import FULL_NAMES
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.titles import TITLES
from anaphor.phrases.names import PARTS_OF_PLACES, is_office
from anaphor.phrases.phrase import Phrase
from anaphor.syntax import Syntax
from anaphor.words import in_other_script, without_accents

# Of a chain's names, only the first and the most frequent compete; the rest may be wrong links.
_RIVAL_NAMES = 12
_RAREST_NAME = 0.005
# A rarer name is not believed if it comes once, nor that "Mrs. Bennet" is short for it.
_RAREST_UNCONFIRMED = 0.05
# Among many descriptions, a name that comes late and seldom is likely to be a wrong link.
_FEWEST_LATE_NAMES = 0.1
_VAGUE_NOUNS = ("thing", "things", "stuff", "latter", "former")


class NameWords(NamedTuple):
    """What a proper name says, however it is spelled."""

    words: frozenset[str]
    title: str  # only where one word follows it, so that it tells relatives apart
    initials: str  # its capitals and the first letters of its other words
    is_acronym: bool
    part: str  # the "northern" of "northern Italy"

    @classmethod
    def of(cls, text: str) -> Self:
        typed = re.findall(r"\w+", text.removeprefix("the ").removeprefix("The "))
        words = [without_accents(word.casefold()) for word in typed]
        titles = 0
        while titles < len(words) - 1 and words[titles] in TITLES:
            titles += 1
        title = words[titles - 1] if titles and titles == len(words) - 1 else ""
        letters = "".join(typed)
        is_acronym = letters.isupper() and len(letters) > 1 and len(typed) in (1, len(letters))
        initials = letters if is_acronym else "".join(word[0] for word in typed[titles:]).upper()
        part = words[0] if words[1:] and PARTS_OF_PLACES.fullmatch(words[0]) else ""
        return cls(frozenset(words[titles:]), title, initials, is_acronym, part)

    def shortens(self, other: "NameWords") -> bool:
        """Whether this is the other name, a part of it or its acronym."""
        if self.is_acronym and not other.is_acronym:
            rest = iter(other.initials)
            if other.initials[:1] == self.initials[0] and all(c in rest for c in self.initials):
                return True
        if other.part and other.part not in self.words:
            return False
        return self.words <= other.words and (self.title in ("", other.title) or not other.title)

    def resembles(self, other: "NameWords") -> bool:
        """Whether the two have a word that starts alike, or one has a nickname of the other's."""
        ours, theirs = (
            {full[:3] for word in name.words for full in (word, *FULL_NAMES.get(word, ()))}
            for name in (self, other)
        )
        return not ours.isdisjoint(theirs) or self.shortens(other)


def choose_phrase(syntax: Syntax, phrases: Mapping[int, Phrase], type: str) -> int | None:
    """Find the mention with the fullest name, or else the best description."""
    names = _proper_names(syntax, phrases)
    if len(names) < _FEWEST_LATE_NAMES * len(phrases) and names.keys().isdisjoint(
        islice(phrases, 3)
    ):
        names = {}
    personal = {at: name for at, name in names.items() if not is_office(syntax, name.head)}
    if names := personal or names:
        # Headings and signatures are often in capitals, and a gloss in another script.
        bare = {at: one.text.removeprefix("the ") for at, one in names.items()}
        mixed = {text.upper() for text in bare.values() if not text.isupper()}
        usual = {
            at: names[at]
            for at, text in bare.items()
            if not (text in mixed or in_other_script(text) or (text.isupper() and " " in text))
        }
        return _fullest(syntax, usual or names, type == "person")

    def faults(mention: int) -> tuple[bool, bool, bool]:
        phrase = phrases[mention]
        # A heading leaves out its articles.
        return phrase.proper, syntax.in_heading[phrase.head], _depends_on_speaker(syntax, phrase)

    # "She is a nurse" says what she is, not who.
    described = [at for at, phrase in phrases.items() if not _is_attribute(syntax, phrase.head)]
    return min(described, key=faults, default=None)


def describes(syntax: Syntax, phrase: Phrase) -> bool:
    """Whether a phrase is a description in running text that picks its entity out."""
    return not (
        phrase.proper or syntax.in_heading[phrase.head] or _is_attribute(syntax, phrase.head)
    )


def can_stand_in(syntax: Syntax, phrase: Phrase) -> bool:
    """Whether a phrase other than its entity's name says more than a pronoun does."""
    if phrase.proper:
        return not _is_attribute(syntax, phrase.head)
    return describes(syntax, phrase) and syntax.lowered[phrase.head] not in _VAGUE_NOUNS


def _proper_names(syntax: Syntax, phrases: Mapping[int, Phrase]) -> dict[int, Phrase]:
    """A bare "Church" is no name where "the church" is as frequent."""
    nouns = Counter(syntax.lowered[phrase.head] for phrase in phrases.values() if not phrase.proper)
    words = {at: one.text.lower().removeprefix("the ") for at, one in phrases.items() if one.proper}
    names = Counter(words.values())
    return {at: phrases[at] for at, word in words.items() if names[word] > nouns[word]}


def _fullest(syntax: Syntax, names: Mapping[int, Phrase], person: bool) -> int:
    """Choose the name that most of the others are short for."""
    spellings = Counter(name.text for name in names.values())
    if len(spellings) == 1:
        return next(iter(names))
    said = {text: NameWords.of(text) for text in spellings}
    uses = defaultdict(list)
    for mention, name in names.items():
        uses[said[name.text]].append(mention)
    first = next(iter(uses))
    share = {name: len(mentions) / len(names) for name, mentions in uses.items()}
    frequent = sorted(share, key=share.__getitem__, reverse=True)[:_RIVAL_NAMES]
    rarest = {name: _RAREST_NAME if len(uses[name]) > 1 else _RAREST_UNCONFIRMED for name in uses}
    rivals = dict.fromkeys([first, *(name for name in frequent if share[name] >= rarest[name])])

    def is_short_for(other: NameWords, name: NameWords) -> bool:
        if person and name == first and len(other.words) == 1 < len(name.words) and not other.title:
            [word] = other.words
            if len(word) > 2 and any(one.startswith(word) for one in name.words):
                return True  # "Phin" for "Phineas Clanton"
        if not other.shortens(name):
            return False
        if not person:
            # "The White House" is not "the House" in full, unless it came first or is commoner.
            return other.is_acronym or name in (first, other) or share[name] > share[other]
        if name.words == other.words and name != first and share[name] < share[other] / 4:
            return False  # a rare "Miss Ana" adds nothing to "Ana"
        if other == first != name and len(other.words) > 1 and share[name] <= share[other]:
            return False  # nor does a later "Rue Ana Ruiz" to "Ana Ruiz"
        trusted = len(name.words) > 1 and (name == first or share[name] >= _RAREST_UNCONFIRMED)
        return trusted or other.title in ("", name.title)

    def support(name: NameWords) -> int:
        return sum(len(uses[other]) for other in rivals if is_short_for(other, name))

    def merits(mention: int) -> tuple[bool, bool, bool, int]:
        name = names[mention]
        # In "Labour Party policy", the name has lost its article.
        modifies = syntax.relations[name.head] == "compound" or syntax.in_heading[name.head]
        # "Miss Ana Ruiz" is "Ana Ruiz", but "Mrs. Tom Ruiz" is not "Tom Ruiz".
        plain = not name.text.startswith("Miss ")
        return not name.text.isupper(), plain, not modifies, spellings[name.text]

    return max(uses[max(rivals, key=support)], key=merits)


def _is_attribute(syntax: Syntax, head: int) -> bool:
    if syntax.relations[head] in ("vocative", "xcomp", "compound"):
        return True
    # "What is a mutex?" is about the mutex.
    asked = any(
        syntax.lowered[verb - 1] in ("what", "who") for verb in syntax.children(head, "cop")
    )
    return syntax.is_predicate(head) and not asked


def _depends_on_speaker(syntax: Syntax, phrase: Phrase) -> bool:
    return any(
        FAMILY_OF.get(syntax.lowered[piece.word]) in ("i", "we", "you")
        for piece in phrase.pieces
        if not isinstance(piece, str)
    )
