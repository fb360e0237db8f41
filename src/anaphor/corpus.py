"""Annotated documents: what corpus files hold, what training reads and what scoring compares."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from anaphor.analysis import span_heads


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A mention, as a half-open range of its document's tokens. Equal ranges are equal spans."""

    start: int
    end: int
    head: int | None = field(default=None, compare=False)  # a token of the document
    type: str | None = field(default=None, compare=False)  # "person", "place"...
    # MUC's MIN or ACE's head: ranges of tokens, one of which a response has to cover.
    minimal: tuple[tuple[int, int], ...] = field(default=(), compare=False)
    optional: bool = field(default=False, compare=False)  # a response may leave it out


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
    text: str | None = None  # from formats that hold running text: MUC and ACE
    offsets: list[tuple[int, int]] | None = None  # half-open, into `text`
    header_end: int = 0  # the first token of the body, after any headline and dateline
    sentence_ids: list[str] | None = None  # one per sentence
    conll_header: str | None = field(default=None, compare=False)  # after "#begin document"
    named: bool = field(default=True, compare=False)  # False if the id comes from the file's name
    repairs: Counter[str] = field(default_factory=Counter, compare=False)  # made while reading

    @property
    def sentence_ranges(self) -> list[tuple[int, int]]:
        return list(pairwise([*self.sentence_starts, len(self.tokens)]))

    @property
    def sentences(self) -> list[list[str]]:
        return [self.tokens[start:end] for start, end in self.sentence_ranges]


def text_order(span: Span) -> tuple[int, int]:
    """The sort key for mentions: by first token, the longer first."""
    return span.start, -span.end


def in_text_order(chains: Iterable[Iterable[Span]]) -> list[list[Span]]:
    """Sort each chain, and the chains by their mentions. Empty chains are left out."""
    ordered = [sorted(chain, key=text_order) for chain in chains]
    return sorted(filter(None, ordered), key=lambda chain: [text_order(span) for span in chain])


def with_heads(spans: Sequence[Span], tree: Sequence[int] | None) -> list[Span]:
    """Give the spans that state no head the one that the tree, or having one token, implies."""
    headless = [span for span in spans if span.head is None]
    if tree is None:
        heads = [span.start if span.end - span.start == 1 else None for span in headless]
    else:
        starts = np.array([span.start for span in headless], dtype=np.int64)
        ends = np.array([span.end for span in headless], dtype=np.int64)
        heads = span_heads(np.array(tree, dtype=np.int64), starts, ends).tolist()
    found = iter(heads)
    return [replace(span, head=next(found)) if span.head is None else span for span in spans]
