"""The ways in: whole documents, two lists of chains, or two arrays of labels."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from anaphor.arrays import Ints
from anaphor.corpus import AnnotatedDocument, Span, in_text_order
from anaphor.errors import InputError
from anaphor.scoring.alignment import align_mentions, check_match, identity
from anaphor.scoring.metrics import COUNTERS, METRICS, parts_of
from anaphor.scoring.overlap import find_overlap
from anaphor.scoring.pairing import responses_to
from anaphor.scoring.scores import Scores


def score(
    key: Sequence[AnnotatedDocument],
    response: Sequence[AnnotatedDocument],
    *,
    match: str = "exact",
    singletons: bool = False,
    metrics: Iterable[str] = METRICS,
) -> Scores:
    """Score documents, paired by id. The result is in the key's order and has its genres."""
    chains = [document.chains for document in responses_to(key, response)]
    return score_in_order(key, chains, match=match, singletons=singletons, metrics=metrics)


def score_in_order(
    key: Sequence[AnnotatedDocument],
    responses: Sequence[list[list[Span]]],
    *,
    match: str = "exact",
    singletons: bool = False,
    metrics: Iterable[str] = METRICS,
) -> Scores:
    """Score chains that are stated on the tokens of the key's document at the same place."""
    check_match(match)
    labels = [
        _label_mentions(document, chains, match, singletons)
        for document, chains in zip(key, responses, strict=True)
    ]
    key_labels, response_labels = np.hstack([np.zeros((2, 0), dtype=np.int64), *labels])
    sizes = [pair.shape[1] for pair in labels]
    scores = score_labels(
        key_labels, response_labels, sizes=sizes, singletons=singletons, metrics=metrics
    )
    ids = tuple(document.id for document in key)
    return replace(scores, ids=ids, genres=tuple(document.genre for document in key))


def score_chains(
    key: Iterable[Iterable[Hashable]],
    response: Iterable[Iterable[Hashable]],
    *,
    singletons: bool = False,
    metrics: Iterable[str] = METRICS,
) -> Scores:
    """Score one document. Mentions match if they are equal; a repeat counts in its first chain."""
    key_chain, response_chain = _chain_of(key), _chain_of(response)
    mentions = key_chain | response_chain
    return score_labels(
        [key_chain.get(mention, -1) for mention in mentions],
        [response_chain.get(mention, -1) for mention in mentions],
        singletons=singletons,
        metrics=metrics,
    )


def score_labels(
    key: Sequence[int] | Ints,
    response: Sequence[int] | Ints,
    *,
    sizes: Sequence[int] | Ints | None = None,
    singletons: bool = False,
    metrics: Iterable[str] = METRICS,
) -> Scores:
    """Score aligned mentions: each has a chain number on either side, or -1 if it is absent there.

    `sizes` cuts the mentions into documents, in each of which chain numbers start afresh.
    """
    names = [metrics] if isinstance(metrics, str) else metrics
    counted = dict.fromkeys(part for name in names for part in parts_of(name))
    if unknown := [name for name in counted if name not in COUNTERS]:
        raise InputError(f"unknown metric {unknown[0]!r}: use {', '.join(METRICS)} or conll")
    sizes = np.asarray([len(key)] if sizes is None else sizes, dtype=np.int64)
    if not len(key) == len(response) == sizes.sum():
        raise InputError("the key, the response and the sizes must count the same mentions")
    overlap = find_overlap(
        np.asarray(key, dtype=np.int64),
        np.asarray(response, dtype=np.int64),
        np.repeat(np.arange(len(sizes)), sizes),
        len(sizes),
        singletons=singletons,
    )
    counts = {name: COUNTERS[name](overlap) for name in counted}
    return Scores(counts, tuple(map(str, range(len(sizes)))), (None,) * len(sizes))


def _chain_of(chains: Iterable[Iterable[Hashable]]) -> dict[Hashable, int]:
    found: dict[Hashable, int] = {}
    for number, chain in enumerate(chains):
        for mention in chain:
            found.setdefault(mention, number)
    return found


def _label_mentions(
    key: AnnotatedDocument, response: list[list[Span]], match: str, singletons: bool
) -> Ints:
    """[2, mention]: the key's mentions, then those that only the response has."""
    key_spans, key_chains = flatten_chains(key.chains, match, singletons)
    response_spans, response_chains = flatten_chains(response, match, singletons)
    partner = align_mentions(key_spans, response_spans, key, match)
    matched = partner >= 0
    answers = np.full(len(key_spans), -1)
    answers[partner[matched]] = response_chains[matched]
    optional = np.array([span.optional for span in key_spans], dtype=bool)
    key_chains[optional & (answers < 0)] = -1
    spurious = response_chains[~matched]
    return np.hstack([[key_chains, answers], [np.full_like(spurious, -1), spurious]])


def flatten_chains(
    chains: list[list[Span]], match: str, singletons: bool
) -> tuple[list[Span], Ints]:
    """List the distinct mentions in order of position, and each one's chain."""
    kept: dict[Hashable, tuple[Span, int]] = {}
    # A repeated span stays in the chain that begins first, unless it is all of that chain.
    ranked = sorted(in_text_order(chains), key=lambda chain: chain[0] == chain[-1])
    for number, chain in enumerate(ranked):
        for span in chain:
            kept.setdefault(identity(span, match), (span, number))
    mentions = sorted(kept.values(), key=lambda mention: (mention[0].start, mention[0].end))
    numbers = np.array([number for _, number in mentions], dtype=np.int64)
    counted = np.flatnonzero(np.bincount(numbers)[numbers] > (0 if singletons else 1))
    return [mentions[place][0] for place in counted.tolist()], numbers[counted]
