"""The brackets that mark mentions in both CoNLL formats."""

from typing import Generic, TypeVar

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
