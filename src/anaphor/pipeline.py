"""The stages that every model goes through, in order."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from anaphor.analysis import Analysis
from anaphor.arrays import Floats, Ints
from anaphor.clustering import link_mentions
from anaphor.document import Document
from anaphor.entities import find_entities
from anaphor.features.table import MentionTable
from anaphor.links import Candidates, Linking
from anaphor.request import Request
from anaphor.rewriting import build_document
from anaphor.words import Words, find_words, word_ranges

# `map`, or a thread pool's.
Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


class Model(Protocol):
    @property
    def schemes(self) -> tuple[str, ...]:
        """The first is the default."""

    def analyse(
        self, words: Words, scheme: str, mentions: Ints | None = None, spread: Spread = map
    ) -> Analysis:
        """Tag and parse, and find the mentions unless they are given as [mention, 2] ranges."""

    def anaphoricity(self, table: MentionTable, scheme: str) -> Floats:
        """For each mention, the probability that it refers back."""

    def antecedents(
        self, table: MentionTable, scheme: str, anaphoric: Floats, spread: Spread = map
    ) -> Candidates: ...

    @property
    def heavy(self) -> bool:
        """Whether each copy takes gigabytes, and nearly all of its time is the encoder's."""

    def linking(self, scheme: str) -> Linking: ...


def run_pipeline(
    request: Request, model: Model, scheme: str, *, singletons: bool, spread: Spread = map
) -> Document:
    table = find_mentions(request, model, scheme, spread)
    anaphoric = model.anaphoricity(table, scheme)
    candidates = model.antecedents(table, scheme, anaphoric, spread)
    links = link_mentions(table, anaphoric, candidates, model.linking(scheme))
    entities = find_entities(table, links, singletons=singletons)
    return build_document(table, entities)


def find_mentions(
    request: Request, model: Model, scheme: str, spread: Spread = map
) -> MentionTable:
    """The first stages: words, analysis and mentions."""
    words = find_words(
        request.text,
        tokens=request.tokens,
        sentence_starts=request.sentence_starts,
        speakers=request.speakers or (),
        edges=[offset for mention in request.mentions or () for offset in mention],
    )
    given = None if request.mentions is None else word_ranges(words, request.mentions)
    return MentionTable(words, model.analyse(words, scheme, given, spread))
