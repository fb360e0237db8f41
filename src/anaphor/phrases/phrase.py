"""The words that can stand for an entity, as they would be written in mid-sentence."""

from dataclasses import dataclass

POSSESSIVE_MARKS = ("'s", "'")
PROPER_TAGS = ("NNP", "NNPS")
NOUN_TAGS = ("NN", "NNS", *PROPER_TAGS)


@dataclass(frozen=True, slots=True)
class Phrase:
    # Text as it would stand in mid-sentence, and the words of the pronouns in it.
    pieces: tuple[str | int, ...]
    start: int  # the words that it was made from
    end: int
    head: int
    proper: bool
    plural: bool
    listed: bool = False  # "Nadia and Colm"
    # How many pieces come before a complement, which a possessive drops: "the door | of the inn".
    core: int | None = None
