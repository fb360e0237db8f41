"""Some words of each phrase, however many, kept so that many pairs can be compared at once."""

import numpy as np

from anaphor.arrays import Bools, Ints


class WordSets:
    def __init__(self, numbers: Ints, starts: Ints, ends: Ints) -> None:
        """Each phrase gets the words of its range whose number is not 0."""
        from scipy.sparse import csr_array

        kept = np.flatnonzero(numbers)
        self._words = numbers[kept].tolist()
        self._firsts, self._ends = np.searchsorted(kept, starts), np.searchsorted(kept, ends)
        lengths = self._ends - self._firsts
        owner = np.repeat(np.arange(len(starts)), lengths)
        members = numbers[kept][np.arange(len(owner)) + (self._ends - lengths.cumsum())[owner]]
        shape = (len(starts), int(numbers.max(initial=0)) + 1)
        self._matrix = csr_array((np.ones(len(owner), dtype=bool), (owner, members)), shape=shape)
        self.sizes = np.diff(self._matrix.indptr)
        # Phrases whose sketches have no bit in common share no word, and most pairs are such.
        self._sketches = np.zeros(len(starts), dtype=np.int64)
        np.bitwise_or.at(self._sketches, owner, np.int64(1) << (members % 63))

    def shared(self, first: Ints, second: Ints) -> Ints:
        """How many different words each pair of phrases has in common."""
        counts = np.zeros(len(first), dtype=np.int32)
        likely = np.flatnonzero(self._sketches[first] & self._sketches[second])
        if len(likely):
            common = self._matrix[first[likely]].multiply(self._matrix[second[likely]])
            counts[likely] = np.diff(common.indptr)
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
