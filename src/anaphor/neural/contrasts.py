"""Pairs of mentions whose own words say that they are two things."""

import numpy as np

from anaphor.arrays import Bools, Ints, one_of
from anaphor.features.pairs import DIFFERENT, compare, shared_count
from anaphor.features.table import NAME, MentionTable

_PLACING = frozenset(
    "first second third fourth fifth sixth seventh eighth ninth tenth north south east west "
    "northern southern eastern western left right upper lower inner outer front back".split()
)
_OPPOSITES = [
    (frozenset(one.split()), frozenset(other.split()))
    for one, other in (
        ("old older oldest elder eldest senior", "young younger youngest junior"),
        ("former previous outgoing", "current present new incoming"),
    )
]


def contrasts(table: MentionTable, antecedents: Ints) -> Bools:
    """[mention, place]"""
    later = np.arange(len(table))[:, None]
    found = _differ_in_person(table, antecedents, later)
    alike = (table.head_word[antecedents] == table.head_word[later]) & (antecedents >= 0)
    # Only a phrase of several words can hold one that tells it apart.
    longer = table.ends - table.starts > 1
    mentions, places = np.nonzero(alike & longer[antecedents] & longer[later])
    if len(mentions):
        earlier = antecedents[mentions, places]
        apart = _differ_in_words(table, earlier, mentions)
        for column in _distinctions(table):
            apart |= compare(column, earlier, mentions) == DIFFERENT
        found[mentions, places] |= apart
    return found


def _differ_in_words(table: MentionTable, earlier: Ints, later: Ints) -> Bools:
    """Each has a name, a number or a word of place that the other lacks."""
    telling = one_of(table.analysis.tags, ("NNP", "CD"))
    telling |= np.array([word in _PLACING for word in table.lowered], dtype=bool)
    rows = table.words_among(telling, table.starts, table.heads)
    sizes, shared = np.count_nonzero(rows, axis=1), shared_count(rows, earlier, later)
    named = (table.analysis.types == "person") & (table.kind == NAME)  # the memory sees to those
    return ~named[later] & (shared < np.minimum(sizes[earlier], sizes[later]))


def _distinctions(table: MentionTable) -> list[Ints]:
    """Each is [mention], and 0 where it says nothing: "phase 2", "French", "older", "former"."""
    tags, after = table.analysis.tags, np.minimum(table.heads + 1, table.ends - 1)
    capital = np.array([form[0].isupper() for form in table.words.forms], dtype=bool)
    leading = [
        table.lowered[start:head]
        for start, head in zip(table.starts.tolist(), table.heads.tolist(), strict=True)
    ]
    return [
        table.word_numbers[after] * (tags[after] == "CD"),
        table.words_among(capital & (tags == "JJ"), table.starts, table.heads)[:, 0],
        *(np.array([_side(words, sides) for words in leading], dtype=int) for sides in _OPPOSITES),
    ]


def _side(words: list[str], sides: tuple[frozenset[str], ...]) -> int:
    return next((number for number, side in enumerate(sides, 1) if not side.isdisjoint(words)), 0)


def _differ_in_person(table: MentionTable, earlier: Ints, later: Ints) -> Bools:
    """One voice does not call anybody both "I" or "you" and "he" or "she"."""
    person = table.in_family("i", "you") + 2 * table.in_family("he", "she", "it", "they")
    differ = compare(person, earlier, later) == DIFFERENT
    for voice in (table.quotation, table.speaker):
        differ &= voice[earlier] == voice[later]
    return differ
