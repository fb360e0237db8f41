"""Some words of each phrase, however many, kept so that many pairs can be compared at once."""

import numpy as np

from anaphor.arrays import Bools, Ints, range_members


class WordSets:
    def __init__(self, numbers: Ints, starts: Ints, ends: Ints) -> None:
        """Each phrase gets the words of its range whose number is not 0."""
        kept = np.flatnonzero(numbers)
        self._words = numbers[kept].tolist()
        self._firsts, self._ends = np.searchsorted(kept, starts), np.searchsorted(kept, ends)
        owner, places = range_members(self._firsts, self._ends - self._firsts)
        members = numbers[kept][places]
        self._keys = np.unique(owner << 32 | members)  # a phrase and one of its words
        self._bounds = np.searchsorted(self._keys >> 32, np.arange(len(starts) + 1))
        self.sizes = np.diff(self._bounds)
        # Phrases whose sketches have no bit in common share no word, and most pairs are such.
        self._sketches = np.zeros(len(starts), dtype=np.int64)
        np.bitwise_or.at(self._sketches, owner, np.int64(1) << (members % 63))

    def shared(self, first: Ints, second: Ints) -> Ints:
        """How many different words each pair of phrases has in common."""
        counts = np.zeros(len(first), dtype=np.int32)
        likely = np.flatnonzero(self._sketches[first] & self._sketches[second])
        first, second = first[likely], second[likely]
        fewer = np.where(self.sizes[first] < self.sizes[second], first, second)
        pair, places = range_members(self._bounds[fewer], self.sizes[fewer])
        wanted = self._keys[places] + ((first + second - 2 * fewer).astype(np.int64) << 32)[pair]
        found = self._keys.take(np.searchsorted(self._keys, wanted), mode="clip") == wanted
        counts[likely] = np.bincount(pair[found], minlength=len(likely))
        return counts

    def nested(self, first: Ints, second: Ints, shared: Ints) -> Bools:
        """Whether both have words, and one has all the other's."""
        return (shared > 0) & (shared == np.minimum(self.sizes[first], self.sizes[second]))

    def is_part(self, first: int, second: int) -> bool:
        """Whether one phrase's words are an unbroken run of the other's, and not all of them."""
        words = (self._words[self._firsts[at] : self._ends[at]] for at in (first, second))
        part, whole = sorted(words, key=len)
        runs = (whole[start : start + len(part)] for start in range(len(whole)))
        return len(part) < len(whole) and part in runs
