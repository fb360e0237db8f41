"""Corpora joined by document, so that one pass of the encoder serves all of a text's schemes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from anaphor.corpus import AnnotatedDocument, Span, with_heads


@dataclass(slots=True)
class Source:
    document: AnnotatedDocument
    chains: dict[str, list[list[Span]]] = field(default_factory=dict)  # by scheme


def join_corpora(corpora: Mapping[str, Sequence[AnnotatedDocument]]) -> list[Source]:
    sources: dict[tuple[str, ...], Source] = {}
    for scheme, documents in corpora.items():
        for document in documents:
            source = sources.setdefault((document.id, *document.tokens), Source(document))
            source.chains[scheme] = document.chains
            if source.document.heads is None and document.heads is not None:
                source.document = document
    complete = [scheme for scheme, documents in corpora.items() if marks_singletons(documents)]
    for source in sources.values():
        lender = next((scheme for scheme in complete if scheme in source.chains), None)
        for scheme in source.chains:
            if lender is not None and scheme not in complete:
                source.chains[scheme] = _borrow_singletons(source, scheme, lender)
    return [source for source in sources.values() if source.document.tokens]


def marks_singletons(documents: Sequence[AnnotatedDocument]) -> bool:
    # A corpus without them still has a stray few.
    sizes = [len(chain) for document in documents for chain in document.chains]
    return sizes.count(1) > 0.05 * len(sizes)


def _borrow_singletons(source: Source, scheme: str, lender: str) -> list[list[Span]]:
    """Add the lender's mentions as singletons, but not its other extents for the same phrase."""
    tree = source.document.heads
    own = with_heads([span for chain in source.chains[scheme] for span in chain], tree)
    spans, heads = set(own), {span.head for span in own} - {None}
    return source.chains[scheme] + [
        [span]
        for chain in source.chains[lender]
        for span in chain
        if span not in spans and (len(chain) == 1 or span.head not in heads)
    ]
