"""The words that can stand for an entity, as they would be written in mid-sentence."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

LONGEST_PHRASE = 14  # words
POSSESSIVE_MARKS = ("'s", "'")
PROPER_TAGS = ("NNP", "NNPS")
NOUN_TAGS = ("NN", "NNS", *PROPER_TAGS)


class Pronoun(NamedTuple):
    word: int
    text: str


Piece = str | Pronoun


@dataclass(frozen=True)
class Phrase:
    pieces: tuple[Piece, ...]
    start: int  # the words that it was made from
    end: int
    head: int
    proper: bool
    plural: bool
    listed: bool = False  # "Nadia and Colm"
    # How many pieces come before a complement, which a possessive drops: "the door | of the inn".
    core: int | None = None

    @cached_property
    def text(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.text for piece in self.pieces)
