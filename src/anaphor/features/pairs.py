"""Features of an earlier and a later mention.

Each takes the table and two arrays of mention indices that broadcast together, axis for axis.
Trained models ask for them by name, so a feature's meaning is part of the model format.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.arrays import Bools, Ints, first_true
from anaphor.features.pronouns import FAMILIES
from anaphor.features.table import KINDS, MentionTable

Compute = Callable[[MentionTable, Ints, Ints], Ints | Bools]
UNKNOWN, SAME, DIFFERENT = range(3)


@dataclass(frozen=True, slots=True)
class PairFeature:
    compute: Compute
    size: int  # its values are 0 to size - 1


PAIR_FEATURES: dict[str, PairFeature] = {}


def pair_features(table: MentionTable, names: Sequence[str], earlier: Ints, later: Ints) -> Ints:
    """The named features, along a new last axis."""
    values = np.empty((*np.broadcast_shapes(earlier.shape, later.shape), len(names)), np.int64)
    for place, name in enumerate(names):
        values[..., place] = PAIR_FEATURES[name].compute(table, earlier, later)
    return values


def _feature(size: int) -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        PAIR_FEATURES[compute.__name__] = PairFeature(compute, size)
        return compute

    return register


def compare(column: Ints, earlier: Ints, later: Ints) -> Ints:
    """UNKNOWN if either value is 0, otherwise SAME or DIFFERENT."""
    first, second = column[earlier], column[later]
    return ((first > 0) & (second > 0)) * (SAME + (first != second))


def shared_count(rows: Ints, earlier: Ints, later: Ints) -> Ints:
    """How many of the later mention's set of words are in the earlier one's."""
    first, second = _words_first(rows, earlier), _words_first(rows, later)
    shared = (first[:, None] == second).any(axis=0) & (second > 0)
    count: Ints = shared.sum(axis=0, dtype=np.int8)
    return count


def _words_first(rows: Ints, mentions: Ints) -> Ints:
    """[word, ...]: these mentions' sets, since NumPy is slow to reduce a short last axis."""
    return rows.take(mentions, axis=0).transpose(-1, *range(mentions.ndim)).copy()


def _overlap(rows: Ints, earlier: Ints, later: Ints) -> Ints:
    """0-2: neither, the earlier or the later alone has words. Then: disjoint, overlapping,
    the later within the earlier, the earlier within the later, equal."""
    sizes = [(_words_first(rows, mentions) > 0).sum(axis=0) for mentions in (earlier, later)]
    shared = shared_count(rows, earlier, later)
    both = 3 + (shared > 0) + (shared >= sizes[1]) + 2 * (shared >= sizes[0])
    return np.where((sizes[0] > 0) & (sizes[1] > 0), both, (sizes[0] > 0) + 2 * (sizes[1] > 0))


_EDGES = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 45, 70, 110, 180])
_BUCKETS = np.searchsorted(_EDGES, np.arange(_EDGES[-1] + 1), side="right")


def _bucket(distance: Ints) -> Ints:
    return _BUCKETS.take(distance, mode="clip")


@_feature(len(_EDGES) + 1)
def mention_distance(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _bucket(table.place[later] - table.place[earlier])


@_feature(len(_EDGES) + 1)
def word_distance(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _bucket(table.starts[later] - table.ends[earlier])


@_feature(11)
def sentence_distance(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return np.minimum(_bucket(table.sentence[later] - table.sentence[earlier]), 10)


@_feature(6)
def paragraph_distance(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return (table.paragraph[later] - table.paragraph[earlier]).clip(0, 5)


@_feature(3)
def string(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.string, earlier, later)


@_feature(3)
def head_word(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.head_word, earlier, later)


@_feature(3)
def acronym(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.acronym, earlier, later)


@_feature(3)
def first_name(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.first_name, earlier, later)


@_feature(3)
def family(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.family, earlier, later)


@_feature(3)
def number(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.number, earlier, later)


@_feature(3)
def marked_gender(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.marked_gender, earlier, later)


@_feature(3)
def speaker(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return compare(table.speaker, earlier, later)


@_feature(8)
def name_words(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _overlap(table.name_words, earlier, later)


@_feature(8)
def modifiers(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _overlap(table.modifiers, earlier, later)


@_feature(8)
def content_words(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _overlap(table.content_words, earlier, later)


@_feature(8)
def quotation(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    """0-2: neither, the earlier or the later alone is quoted. Then: how many quotations apart."""
    first, second = table.quotation[earlier], table.quotation[later]
    apart = 3 + np.clip(second - first, 0, 4)
    return np.where((first > 0) & (second > 0), apart, (first > 0) + 2 * (second > 0))


@_feature(3)
def nesting(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    """1: the later lies in the earlier. 2: they also have one head."""
    inside = table.starts[later] < table.ends[earlier]
    return inside * (1 + (table.heads[earlier] == table.heads[later]))


@_feature(5)
def syntax(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    """1: one word governs both. 2: the earlier governs the later. 3: the reverse.
    4: the earlier's governor governs the later's."""
    governor = table.analysis.heads
    first, second = table.heads[earlier], table.heads[later]
    return first_true(
        (governor[second] == first, 2),
        (governor[first] == second, 3),
        (governor[first] == governor[second], 1),
        (governor[first] == governor[governor[second]], 4),
        otherwise=0,
    )


@_feature(len(FAMILIES) + len(KINDS))
def earlier_form(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _form(table, earlier)


@_feature(len(FAMILIES) + len(KINDS))
def later_form(table: MentionTable, earlier: Ints, later: Ints) -> Ints:
    return _form(table, later)


def _form(table: MentionTable, mentions: Ints) -> Ints:
    pronoun = table.family[mentions]
    return np.where(pronoun > 0, len(KINDS) - 1 + pronoun, table.kind[mentions])
