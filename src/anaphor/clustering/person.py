"""What a document says of somebody under one name or several."""

from collections import Counter
from dataclasses import dataclass, field

from anaphor.features.lexicon import usual_gender
from anaphor.features.table import FEMININE

_MAIN = 30
# The pronouns that settle a name's gender, and the share of them that must agree.
_LEANING, _FIRM = (0.5, 0.55), (2.5, 0.7)


@dataclass(eq=False, slots=True)
class Person:
    """One way of naming somebody, until it takes in the others."""

    words: tuple[str, ...]  # the fullest name, without its title
    title: str
    mentions: list[int] = field(default_factory=list)
    votes: Counter[int] = field(default_factory=Counter)  # by gender
    stated_gender: int = 0
    status: str = ""
    used_bare: bool = False
    sentences: set[tuple[int, int]] = field(default_factory=set)
    # The words that head its mentions, and those that the grammar keeps apart from one of them.
    heads: set[int] = field(default_factory=set)
    apart_from: set[int] = field(default_factory=set)
    first: int = 0  # mention
    as_relative: bool = False  # whether that one comes just after a word such as "son"

    @property
    def gender(self) -> int:
        """The gender that titles state or that most pronouns have, or 0.

        Where the pronouns are split, some have lost their way, and the given name decides.
        """
        split = self.votes.total() >= _LEANING[0] and not self._voted(0, _FIRM[1])
        return self.stated_gender or split * usual_gender(self.words) or self._voted(*_LEANING)

    @property
    def main(self) -> bool:
        return len(self.mentions) >= _MAIN

    @property
    def man_in_full(self) -> bool:
        """Whether the name has two words or more, and is not known for a woman's."""
        return len(self.words) > 1 and self.gender != FEMININE

    @property
    def likely_gender(self) -> int:
        """The same on firmer evidence, since it can part two names."""
        usual = usual_gender(self.words) * (len(self.words) > 1)
        return self.stated_gender or self._voted(*_FIRM) or usual

    def _voted(self, least: float, share: float) -> int:
        total = self.votes.total()
        return next((g for g, n in self.votes.items() if total >= least and n >= share * total), 0)

    def take_in(self, other: "Person") -> None:
        self.mentions += other.mentions
        self.votes.update(other.votes)
        self.stated_gender = self.stated_gender or other.stated_gender
        self.status = self.status or other.status
        self.used_bare |= other.used_bare
        self.sentences |= other.sentences
        self.heads |= other.heads
        self.apart_from |= other.apart_from
