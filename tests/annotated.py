"""Small annotated documents, made by hand or at random, for the tests of formats and scoring."""

from itertools import combinations

from hypothesis import strategies as st

from anaphor.corpus import AnnotatedDocument, Span, in_text_order


def document(chains, *, words=20, name="doc", **fields):
    """Mentions are Spans, (start, end) pairs or single tokens."""
    tokens = words.split() if isinstance(words, str) else [f"w{at}" for at in range(words)]
    spans = [[_span(mention) for mention in chain] for chain in chains]
    return AnnotatedDocument(name, tokens, [0], spans, **fields)


def _span(mention):
    if isinstance(mention, int):
        return Span(mention, mention + 1)
    return mention if isinstance(mention, Span) else Span(*mention)


def ranges(document):
    return [[(span.start, span.end) for span in chain] for chain in document.chains]


def phrases(document):
    return [
        [" ".join(document.tokens[span.start : span.end]) for span in chain]
        for chain in document.chains
    ]


def _cross(one, other):
    first, second = sorted([one, other])
    return first.start < second.start < first.end - 1 and first.end < second.end


AWKWARD_WORDS = ["a", "_", "-", "#", "|", "(1)", "=", "New York", "é", "🙂", "[WORD]s", "#end"]


@st.composite
def chains_over(draw, length):
    """Chains with heads, in which spans may repeat, nest, touch, and cross other chains' spans."""
    chains = []
    for _ in range(draw(st.integers(0, 5))):
        chain = []
        for _ in range(draw(st.integers(1, 5))):
            start = draw(st.integers(0, length - 1))
            end = draw(st.integers(start + 1, min(start + 5, length)))
            kind = draw(st.sampled_from([None, "person", "geo-political (GPE)|100%"]))
            span = Span(start, end, draw(st.integers(start, end - 1)), kind)
            if not any(_cross(*pair) for pair in combinations([*chain, span], 2)):
                chain.append(span)
        chains.append(chain)
    return in_text_order(chains)


@st.composite
def documents(draw, name="doc_0"):
    tokens = draw(st.lists(st.sampled_from(AWKWARD_WORDS), min_size=1, max_size=12))
    starts = sorted({0, *draw(st.sets(st.integers(0, len(tokens) - 1)))})
    speakers = []
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        speakers += [draw(st.sampled_from([None, "Ada", "Dr Voss"]))] * (end - start)
    chains = draw(chains_over(len(tokens)))
    return AnnotatedDocument(
        name, tokens, starts, chains, speakers=speakers if any(speakers) else None
    )
