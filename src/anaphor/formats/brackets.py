"""The brackets that mark mentions in both CoNLL formats."""

from collections.abc import Callable
from typing import Generic, TypeVar

from anaphor.corpus import AnnotatedDocument, Span, text_order
from anaphor.errors import InputError
from anaphor.formats.source import Source, shown

Opening = TypeVar("Opening")


class OpenBrackets(Generic[Opening]):
    """One stack for each chain, since a chain can nest within itself."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._stacks: dict[str, list[tuple[int, Opening]]] = {}

    def open(self, label: str, opening: Opening) -> None:
        self._stacks.setdefault(label, []).append((self._source.line, opening))

    def close(self, label: str) -> Opening:
        if not self._stacks.get(label):
            raise self._source.error(f"a mention of {shown(label)} closes, but none is open")
        return self._stacks[label].pop()[1]

    def check_all_closed(self) -> None:
        left = [(line, label) for label, stack in self._stacks.items() for line, _ in stack]
        if left:
            line, label = min(left)
            raise self._source.error(f"a mention of {shown(label)} opens and never closes", line)


def bracket_cells(
    document: AnnotatedDocument,
    opening: Callable[[int, Span], str],
    closing: Callable[[int], str],
) -> dict[int, list[str]]:
    """Give each token's brackets, in an order that reads back from left to right as it was."""
    mentions = [(span, number) for number, chain in enumerate(document.chains) for span in chain]
    mentions.sort(key=lambda mention: text_order(mention[0]))
    _refuse_crossing(document, mentions)
    opens: dict[int, list[str]] = {}
    closes: dict[int, list[str]] = {}
    singles: dict[int, list[str]] = {}
    for span, number in mentions:
        if span.end - span.start == 1:
            singles.setdefault(span.start, []).append(f"({opening(number, span)})")
        else:
            opens.setdefault(span.start, []).append(f"({opening(number, span)}")
            closes.setdefault(span.end - 1, []).append(f"{closing(number)})")
    cells = {}
    for token in opens | closes | singles:
        ending, alone = closes.get(token, [])[::-1], singles.get(token, [])
        cells[token] = ending + opens[token] + alone if token in opens else alone + ending
    return cells


def _refuse_crossing(document: AnnotatedDocument, mentions: list[tuple[Span, int]]) -> None:
    """Brackets with one label can only nest: two that cross would read back as other spans."""
    open_ends: dict[int, list[int]] = {}
    for span, number in mentions:
        ends = open_ends.setdefault(number, [])
        while ends and ends[-1] <= span.start + 1:
            ends.pop()
        if ends and ends[-1] < span.end:
            words = " ".join(document.tokens[span.start : span.end])
            raise InputError(
                f"in {shown(document.id)}, {shown(words)} crosses another mention of its own "
                "chain, which brackets cannot express: write jsonl instead"
            )
        ends.append(span.end)


def one_line(value: str) -> str:
    """Fit a value into one cell of one line."""
    return " ".join(value.split()) or "_"
