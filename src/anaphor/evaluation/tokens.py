"""Tokens on which both a key and an answer in characters can be stated exactly."""

import numpy as np

from anaphor.arrays import Ints
from anaphor.corpus import AnnotatedDocument, Span, with_heads
from anaphor.evaluation.answers import Chains
from anaphor.rawtext import raw_text


def on_shared_tokens(
    key: AnnotatedDocument, answer: Chains
) -> tuple[AnnotatedDocument, list[list[Span]]]:
    """Cut the key's tokens where the answer has an edge. Give the key and the answer on the pieces.

    Moving the edge to the token's end would turn a wrong span into a right one. A head stays a
    token of the key, and its first piece stands for it.
    """
    raw = raw_text(key)
    starts, ends = np.array(raw.offsets, dtype=np.int64).reshape(-1, 2).T
    places = np.array([place for chain in answer for place in chain], dtype=np.int64).reshape(-1, 3)

    def token_at(offsets: Ints) -> Ints:
        return np.maximum(np.searchsorted(starts, offsets, side="right") - 1, 0)

    edges = np.unique(places[:, :2])
    cuts = edges[(starts[token_at(edges)] < edges) & (edges < ends[token_at(edges)])]
    piece_starts, piece_ends = np.sort(np.append(starts, cuts)), np.sort(np.append(ends, cuts))
    # [token + 1]: each token's first piece, and the number of pieces
    first = np.append(0, np.cumsum(1 + np.bincount(token_at(cuts), minlength=len(starts))))

    spans = map(
        Span,
        np.searchsorted(piece_ends, places[:, 0], side="right").tolist(),
        np.searchsorted(piece_starts, places[:, 1]).tolist(),
        first[token_at(places[:, 2])].tolist(),
    )
    chains = [[next(spans) for _ in chain] for chain in answer]
    offsets = list(zip(piece_starts.tolist(), piece_ends.tolist(), strict=True))
    return _on_pieces(key, first, raw.text, offsets), chains


def _on_pieces(
    key: AnnotatedDocument, first_pieces: Ints, text: str, offsets: list[tuple[int, int]]
) -> AnnotatedDocument:
    first = first_pieces.tolist()
    token = np.repeat(np.arange(len(key.tokens)), np.diff(first_pieces)).tolist()
    spans = (
        Span(
            first[span.start],
            first[span.end],
            None if span.head is None else first[span.head],
            span.type,
            tuple((first[start], first[end]) for start, end in span.minimal),
            span.optional,
        )
        for span in with_heads([span for chain in key.chains for span in chain], key.heads)
    )
    return AnnotatedDocument(
        key.id,
        [text[start:end] for start, end in offsets],
        [first[start] for start in key.sentence_starts],
        [[next(spans) for _ in chain] for chain in key.chains],
        genre=key.genre,
        tags=key.tags and [key.tags[at] for at in token],
        text=text,
        offsets=offsets,
    )
