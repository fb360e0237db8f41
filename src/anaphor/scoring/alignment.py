"""Which mention of a response stands for which mention of the key."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from anaphor.arrays import Ints
from anaphor.corpus import AnnotatedDocument, Span, with_heads
from anaphor.errors import InputError
from anaphor.scoring.assignment import heaviest_matching

MATCHES = ("exact", "head", "partial", "min")
_ARTICLES = frozenset({"a", "an", "the"})

# A key mention, a response mention, and how well they fit.
_Candidate = tuple[int, int, float]


def align_mentions(
    key: Sequence[Span], response: Sequence[Span], document: AnnotatedDocument, match: str = "exact"
) -> Ints:
    """Pair mentions one to one. Give, for each response mention, its place in `key` or -1.

    `document` is the key's: its words and tree serve both sides.
    """
    check_match(match)
    if match in ("head", "partial"):
        key = _headed(key, document, "key", match)
    if match == "head":
        response = _headed(response, document, "response", match)
    partner = np.full(len(response), -1)
    _pair_equals(partner, key, response, lambda span: identity(span, match))
    if match == "head":
        _pair_best(partner, _same_head(key, response))
    elif match == "partial":
        heads = [replace(span, minimal=()) for span in key]
        _pair_best(partner, _between(heads, response, _cores))
    elif match == "min":
        _pair_equals(partner, key, response, lambda span: span)
        candidates = _covering_min(key, response, document.tokens)
        _pair_best(
            partner, [(k, r, fit) for k, r, fit in candidates if _agree(key[k], response[r])]
        )
        _pair_best(partner, candidates)
    return partner


def check_match(match: str) -> None:
    if match not in MATCHES:
        raise InputError(f"unknown way of matching {match!r}: use one of {', '.join(MATCHES)}")


def identity(span: Span, match: str) -> Hashable:
    """Give what makes two mentions one and the same. Heads can tell equal ranges apart."""
    detail = span.head if match == "head" else span.minimal if match == "min" else None
    return span.start, span.end, detail


def _headed(
    spans: Sequence[Span], document: AnnotatedDocument, side: str, match: str
) -> list[Span]:
    headed = with_heads(spans, document.heads)
    if any(span.head is None for span in headed):
        raise InputError(
            f"{match} matching needs heads, but the {side} marks none in {document.id!r} "
            "and the key has no tree: use --match exact"
        )
    return headed


def _pair_equals(
    partner: Ints, key: Sequence[Span], response: Sequence[Span], value: Callable[[Span], Hashable]
) -> None:
    taken = set(partner.tolist())
    free = {value(key[place]): place for place in reversed(range(len(key))) if place not in taken}
    for place in np.flatnonzero(partner < 0).tolist():
        partner[place] = free.pop(value(response[place]), -1)


def _pair_best(partner: Ints, candidates: Iterable[_Candidate]) -> None:
    """Add the best-fitting pairs among the mentions that are still free."""
    table = np.array(sorted(candidates)).reshape(-1, 3)
    keys, responses = table[:, 0].astype(np.int64), table[:, 1].astype(np.int64)
    free = (partner[responses] < 0) & ~np.isin(keys, partner)
    keys, responses = keys[free], responses[free]
    chosen = heaviest_matching(keys, responses, table[free, 2])
    partner[responses[chosen]] = keys[chosen]


def _share_of(key: Span, response: Span) -> float:
    return (min(key.end, response.end) - max(key.start, response.start)) / (key.end - key.start)


def _same_head(key: Sequence[Span], response: Sequence[Span]) -> list[_Candidate]:
    by_head: dict[int | None, list[int]] = {}
    for place, span in enumerate(key):
        by_head.setdefault(span.head, []).append(place)
    return [
        (k, r, _share_of(key[k], span))
        for r, span in enumerate(response)
        for k in by_head.get(span.head, ())
    ]


def _cores(span: Span) -> Sequence[tuple[int, int]]:
    """Give the ranges of which a response must cover one: MIN, else the head, else everything."""
    whole = (span.start, span.end) if span.head is None else (span.head, span.head + 1)
    return span.minimal or [whole]


def _between(
    key: Sequence[Span],
    response: Sequence[Span],
    cores: Callable[[Span], Iterable[tuple[int, int]]],
) -> list[_Candidate]:
    """Find the responses that lie inside a key mention and cover one of its cores."""
    by_start: dict[int, list[tuple[int, int]]] = {}
    for place, span in enumerate(key):
        for start, end in cores(span):
            by_start.setdefault(start, []).append((place, end))
    pairs = {
        (k, r)
        for r, span in enumerate(response)
        for start in range(span.start, span.end)
        for k, end in by_start.get(start, ())
        if key[k].start <= span.start and end <= span.end <= key[k].end
    }
    return [(k, r, _share_of(key[k], response[r])) for k, r in pairs]


def _covering_min(
    key: Sequence[Span], response: Sequence[Span], tokens: list[str]
) -> list[_Candidate]:
    def trim(start: int, end: int) -> tuple[int, int]:
        start += end - start > 1 and tokens[start].lower() in _ARTICLES
        while end - start > 1 and not tokens[end - 1].strip(".,;:!?'\"`’”-"):
            end -= 1
        return start, end

    trimmed = [Span(*trim(span.start, span.end)) for span in response]
    found = _between(key, trimmed, lambda span: [trim(*core) for core in _cores(span)])
    return [(k, r, 1 / (1 + abs(_length(key[k]) - _length(response[r])))) for k, r, _ in found]


def _length(span: Span) -> int:
    return span.end - span.start


def _agree(key: Span, response: Span) -> bool:
    return key.head is not None and key.head == response.head
