"""An index of the whole document, which recalls mentions however long ago they came."""

from typing import TYPE_CHECKING

import numpy as np

from anaphor.arrays import Bools, Ints

if TYPE_CHECKING:
    from anaphor.features.table import MentionTable


def previous_equal(column: Ints) -> Ints:
    """For each item, the nearest earlier one with the same value other than 0, or -1."""
    order = np.argsort(column, kind="stable")
    repeats = (column[order[1:]] == column[order[:-1]]) & (column[order[1:]] != 0)
    previous = np.full(len(column), -1)
    previous[order[1:][repeats]] = order[:-1][repeats]
    return previous


class MentionIndex:
    def __init__(self, table: "MentionTable") -> None:
        string, head, first_name, acronym, pronoun = (
            previous_equal(column)
            for column in (
                table.string,
                table.head_word,
                table.first_name,
                table.acronym,
                table.family * (table.speaker.max(initial=0) + 1)
                + table.speaker * (table.family > 0),
            )
        )
        # [mention, 3]: whether an earlier mention has its string, its head, or an alias of it
        self.matches: Bools = np.stack([string, head, np.maximum(first_name, acronym)], 1) >= 0

        def before(previous: Ints, found: Ints) -> Ints:
            return np.where(found >= 0, previous[found], -1)

        second_head = before(head, head)
        recalled = [string, before(string, string), head, second_head, before(head, second_head)]
        self._recalled = np.sort(np.stack([*recalled, first_name, acronym, pronoun], 1), axis=1)
        self._recalled[:, 1:][self._recalled[:, 1:] == self._recalled[:, :-1]] = -1

    def candidates(self, mentions: Ints, recent: int) -> Ints:
        """[mention, place]: the recent mentions, nearest first, then the recalled; -1 pads."""
        recent = min(recent, max(int(mentions.max(initial=0)), 1))
        near = np.maximum(mentions[:, None] - 1 - np.arange(recent), -1)
        recalled = self._recalled[mentions]
        return np.hstack([near, np.where(recalled < mentions[:, None] - recent, recalled, -1)])
