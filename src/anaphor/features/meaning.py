"""What each noun phrase denotes: its semantic class, gender, animacy and aliases."""

import re
from functools import cached_property

import numpy as np

from anaphor.arrays import Bools, Ints, first_true, one_of
from anaphor.features.grammar import GrammarTable
from anaphor.features.index import previous_equal
from anaphor.features.lexicon import CLASSES, usual_gender, wordnet
from anaphor.features.pairs import DIFFERENT, SAME, compare
from anaphor.features.table import FEMININE, MASCULINE, NEUTER, NOMINAL, PLURAL, number_items
from anaphor.features.titles import TITLES

UNKNOWN_CLASS, PERSON, MALE, FEMALE, OBJECT, ORGANIZATION, LOCATION, DATE, TIME, MONEY, PERCENT = (
    range(len(CLASSES))
)
NO_PATH = 20  # what WNDIST and WNSENSE hold for unrelated nouns

_CLASS_OF_TYPE = {"person": PERSON, "organization": ORGANIZATION, "place": LOCATION, "time": DATE}
_CLASS_OF_TYPE |= dict.fromkeys(("object", "substance", "animal", "plant"), OBJECT)
_COMPANY_SUFFIXES = frozenset("corp corporation inc incorporated ltd limited co llc plc".split())
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*(?: \.)?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?:(?: ,)? (?P<year>\d{4}))?"
_DATE_FORMS = [
    re.compile(rf"(?:[a-z]+day (?:, )?)?{form}")
    for form in (
        rf"{_MONTH}(?: {_DAY})?{_YEAR}",
        rf"(?:the )?{_DAY} (?:of )?{_MONTH}{_YEAR}",
        r"(?P<month>\d\d?) [/-] (?P<day>\d\d?) [/-] (?P<year>\d{4})",
        r"(?P<year>\d{4}) - (?P<month>\d\d) - (?P<day>\d\d)",
    )
]


def _date(phrase: str) -> tuple[int, int, int] | None:
    """Day, month and year, with 0 for a part that is not given."""
    for form in _DATE_FORMS:
        if found := form.fullmatch(phrase):
            month = found["month"]
            number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
            return int(found["day"] or 0), number, int(found["year"] or 0)
    return None


class Kinship:
    """Which of a document's nouns are WordNet ancestors or descendants of which others."""

    def __init__(self, nouns: Ints) -> None:
        """`nouns` has a WordNet word, or -1, for each phrase."""
        lexicon = wordnet()
        words, first_phrase, self._noun = np.unique(nouns, return_index=True, return_inverse=True)
        self._known, self._width = nouns >= 0, len(words)
        bearers: dict[int, list[tuple[int, int]]] = {}
        for noun in np.flatnonzero(words >= 0).tolist():
            for rank, sense in enumerate(lexicon.senses(words[noun]), 1):
                bearers.setdefault(sense, []).append((noun, rank))
        paths = [
            (lower, lower_rank, upper, upper_rank, steps)
            for sense, below in bearers.items()
            for ancestor, steps in lexicon.ancestors(sense).items()
            for upper, upper_rank in bearers.get(ancestor, ())
            for lower, lower_rank in below
            if lower != upper
        ]
        upward = np.array(paths, dtype=np.int64).reshape(-1, 5)
        one, one_rank, other, rank, steps = np.vstack([upward, upward[:, [2, 3, 0, 1, 4]]]).T
        keys, path_key = np.unique(one * self._width + other, return_inverse=True)
        self._keys = np.append(keys, self._width**2)  # the last item answers for unrelated nouns
        self._distances, self._ranks = np.full((2, len(self._keys)), NO_PATH, dtype=np.uint8)
        first_senses = (one_rank == 1) & (rank == 1)
        np.minimum.at(self._distances, path_key[first_senses], steps[first_senses])
        np.minimum.at(self._ranks, path_key, np.minimum(rank, NO_PATH - 1))

        first_kin = np.full(len(words), len(nouns))
        np.minimum.at(first_kin, one, first_phrase[other])
        self.has_earlier: Bools = first_kin[self._noun] < np.arange(len(nouns))

    def between(self, earlier: Ints, later: Ints) -> tuple[Ints, Ints]:
        """The steps between the first senses, and the later noun's lowest related sense."""
        places = np.full(len(earlier), -1)
        both = np.flatnonzero(self._known[earlier] & self._known[later])
        keys = self._noun[earlier[both]] * self._width + self._noun[later[both]]
        found = np.searchsorted(self._keys, keys)
        places[both] = np.where(self._keys[found] == keys, found, -1)
        return self._distances[places], self._ranks[places]


class PhraseTable(GrammarTable):
    """Every column that the papers' features read."""

    @cached_property
    def _typed_person(self) -> Bools:
        return self.analysis.types == "person"

    @cached_property
    def noun(self) -> Ints:
        """The WordNet word of a common noun's head; otherwise -1."""
        found = np.full(len(self), -1)
        for phrase in np.flatnonzero((self.kind == NOMINAL) & (self.head_tags != "CD")):
            head, plural = self.lowered[self.heads[phrase]], self.head_tags[phrase] == "NNS"
            found[phrase] = wordnet().find(head, plural)
        return found

    @cached_property
    def _sense(self) -> Ints:
        """The noun's first sense, or its first human one if the analysis finds a person: the
        first "queen" in WordNet is an insect."""
        lexicon, found = wordnet(), np.full(len(self), -1)
        for phrase in np.flatnonzero(self.noun >= 0):
            senses = lexicon.senses(self.noun[phrase])
            human = (sense for sense in senses if PERSON <= lexicon.classes[sense] <= FEMALE)
            found[phrase] = next(human, senses[0]) if self._typed_person[phrase] else senses[0]
        return found

    @cached_property
    def _noun_class(self) -> Ints:
        return np.where(self._sense >= 0, wordnet().classes[self._sense], UNKNOWN_CLASS)

    @cached_property
    def kinship(self) -> Kinship:
        return Kinship(self.noun)

    @cached_property
    def animate(self) -> Bools:
        """A personal pronoun says so itself, unless it is "they". A common noun is animate if the
        analysis finds a person, or if WordNet has a being and the analysis no thing."""
        typed = self._typed_person | (self.analysis.types == "animal")
        listed = (self._sense >= 0) & wordnet().animate[self._sense]
        listed &= one_of(self.analysis.types, ("organization", "abstract"))
        human = self.in_family("i", "we", "you", "he", "she")
        return human | ((typed | listed) & ~self.in_family("it"))

    @cached_property
    def gender(self) -> Ints:
        """From a pronoun or title, a given name, or WordNet. Lifeless things are neuter."""
        named = list(map(usual_gender, self.names))
        # A name's only word may be a surname, as "Mr Shirley" shows, but titles come first.
        lone_surname = [
            bool(t) and len(n) == 1 for t, n in zip(self.titles, self.names, strict=True)
        ]
        given = np.array(named, dtype=int) * ~np.array(lone_surname, bool) * self._typed_person
        return first_true(
            (self.marked_gender > 0, self.marked_gender),
            (self.coordinated | self.in_family("they"), 0),
            (~self.animate, NEUTER * (self.number != PLURAL)),
            (given > 0, given),
            (self._noun_class == MALE, MASCULINE),
            (self._noun_class == FEMALE, FEMININE),
            otherwise=0,
        )

    @cached_property
    def semantic_class(self) -> Ints:
        """A place in CLASSES. Common nouns take it from WordNet, the rest from their type."""
        typed = np.array([_CLASS_OF_TYPE.get(name, 0) for name in self.analysis.types], dtype=int)
        return first_true(
            (self.gender == MASCULINE, MALE),
            (self.gender == FEMININE, FEMALE),
            (self.in_family("i", "we", "you"), PERSON),
            (self.in_family("it"), OBJECT),
            (self.head_tags == "$", MONEY),
            (self.headed_by({"%"}), PERCENT),
            (self.noun >= 0, self._noun_class),
            otherwise=typed,
        )

    @cached_property
    def post(self) -> Bools:
        """Whether the head is a leader or an official, as "chairman" is."""
        return (self._sense >= 0) & wordnet().posts[self._sense]

    @cached_property
    def title(self) -> Bools:
        """Whether the phrase is a title alone, or a person's description just before the name."""
        alone = self.headed_by(TITLES) & (self.ends - self.starts == 1)
        following = self.analysis.tags[np.minimum(self.ends, len(self.words) - 1)]
        return alone | (self.embedded & self._typed_person & (following == "NNP"))

    @cached_property
    def _alias_keys(self) -> tuple[Ints, Ints]:
        """Aliases have one of these in common: a surname, a bare name or a date; an acronym."""
        keys: list[object] = []
        for phrase, (name, kind) in enumerate(zip(self.names, self.analysis.types, strict=True)):
            if kind == "time":
                keys.append(_date(" ".join(self.lowered[self.ranges[phrase]])))
            elif name and kind == "person":
                keys.append(name[-1])
            else:
                bare = name[:-1] if name[1:] and name[-1] in _COMPANY_SUFFIXES else name
                # "Bank of Ghana" and "Bank of Peru" are more than their heads.
                keys.append(bare and (kind, bare, self._after_of(phrase)))
        return number_items(keys), self.acronym * (self.analysis.types != "person")

    def _after_of(self, phrase: int) -> tuple[str, ...]:
        rest = self.lowered[self.heads[phrase] + 1 : self.ends[phrase]]
        return tuple(rest) if rest[:1] in (["of"], ["for"]) else ()

    @cached_property
    def _given_name(self) -> Ints:
        """Equal for people whose first names start alike, so that "Ed" can be "Edward"."""
        initials = number_items(name[0][:2] if name[1:] else "" for name in self.names)
        return initials * self._typed_person

    @cached_property
    def _is_acronym(self) -> Bools:
        capitals = [self.words.forms[head].isupper() for head in self.heads.tolist()]
        return np.array(capitals, dtype=bool)

    def are_aliases(self, earlier: Ints, later: Ints) -> Bools:
        name, acronym = (compare(keys, earlier, later) == SAME for keys in self._alias_keys)
        found = name | (acronym & (self._is_acronym[earlier] | self._is_acronym[later]))
        likely = np.flatnonzero(found)
        for column in (self._given_name, self.gender):
            found[likely] &= compare(column, earlier[likely], later[likely]) != DIFFERENT
        return found

    @cached_property
    def earlier_alias(self) -> Ints:
        """An earlier phrase of which this is an alias, or -1."""
        found = np.full(len(self), -1)
        for keys in self._alias_keys:
            previous = previous_equal(keys)
            later = np.flatnonzero((previous >= 0) & (found < 0))
            earlier = previous[later]
            while len(later):
                aliases = self.are_aliases(earlier, later)
                found[later[aliases]] = earlier[aliases]
                going_on = ~aliases & (previous[earlier] >= 0)
                earlier, later = previous[earlier[going_on]], later[going_on]
        return found
