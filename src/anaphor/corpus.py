"""Annotated documents: what corpus files hold, what training reads and what scoring compares."""

from dataclasses import dataclass, field
from itertools import pairwise


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A mention, as a half-open range of its document's tokens. Equal ranges are equal spans."""

    start: int
    end: int
    head: int | None = field(default=None, compare=False)  # a token of the document
    type: str | None = field(default=None, compare=False)  # "person", "place"...


@dataclass(slots=True)
class AnnotatedDocument:
    """Tokens and chains. The optional lists have one item per token, or are None if unknown."""

    id: str
    tokens: list[str]
    sentence_starts: list[int]
    chains: list[list[Span]]
    paragraph_starts: list[int] = field(default_factory=list)
    genre: str | None = None
    space_after: list[bool] | None = None
    speakers: list[str | None] | None = None
    tags: list[str] | None = None  # Penn Treebank
    heads: list[int] | None = None  # a token of the document; a root is its own head
    relations: list[str] | None = None  # Universal Dependencies

    @property
    def sentences(self) -> list[list[str]]:
        bounds = [*self.sentence_starts, len(self.tokens)]
        return [self.tokens[start:end] for start, end in pairwise(bounds)]
