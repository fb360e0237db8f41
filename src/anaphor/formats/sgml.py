"""The loose SGML of MUC and ACE, which no XML parser accepts."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w.:-]*+)((?:=\s*+"[^"]{0,5000}+"|[^<>]){0,5000}+)>|<[!?][^<>]*+>"""
)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")
_ENTITY = re.compile(r"(&#?\w{1,8};)")
_NEWSWIRE_ENTITIES = {"&MD;": "--", "&LR;": "", "&UR;": ""}
# Every other tag is the edge of a zone or a paragraph.
_INLINE = {"", "COREF", "ENAMEX", "NUMEX", "TIMEX", "TIMEX2"}
_BETWEEN_WORDS = {"S", "TIME"}


@dataclass(frozen=True, slots=True)
class Tag:
    name: str  # in capitals; empty for a comment or a declaration
    closing: bool
    inside: str
    line: int

    @property
    def attributes(self) -> dict[str, str]:
        found = _ATTRIBUTE.findall(self.inside)
        return {name.upper(): "".join(value) for name, *value in found}


def scan(markup: str) -> Iterator[str | Tag]:
    position, line = 0, 1
    for tag in _TAG.finditer(markup):
        yield markup[position : tag.start()]
        line += markup.count("\n", position, tag.start())
        yield Tag((tag[2] or "").upper(), bool(tag[1]), tag[3] or "", line)
        line += tag[0].count("\n")
        position = tag.end()
    yield markup[position:]


def decode(text: str) -> str:
    return _ENTITY.sub(lambda entity: _decode_entity(entity[0]), text)


def _decode_entity(entity: str) -> str:
    return _NEWSWIRE_ENTITIES.get(entity.upper(), html.unescape(entity))


def words_pattern(words: str) -> str:
    """Make a regular expression that finds these words however their lines are wrapped."""
    return r"\s*".join(map(re.escape, words.split()))


class PlainText:
    """Builds a text from markup: entities are decoded, and a blank line ends each zone."""

    def __init__(self) -> None:
        self.length = 0
        self.marks: list[tuple[int, Tag]] = []  # each tag, with its offset in the text
        self._pieces: list[str] = []
        # Where each piece starts in the markup without its tags, and its range in the text.
        self._origins = [0]
        self._ranges: list[tuple[int, int]] = []

    def add(self, item: str | Tag) -> None:
        if isinstance(item, str):
            for place, piece in enumerate(_ENTITY.split(item)):
                start = self.length
                self._append(_decode_entity(piece) if place % 2 else piece)
                self._origins.append(self._origins[-1] + len(piece))
                self._ranges.append((start, self.length))
            return
        if item.name not in _INLINE:
            self._append(" " if item.name in _BETWEEN_WORDS else "\n\n")
        self.marks.append((self.length, item))

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self.length += len(piece)

    def text(self) -> str:
        return "".join(self._pieces)

    def locate(self, origin: int) -> int:
        """Turn an offset in the markup without its tags into an offset in the text."""
        piece = bisect_right(self._origins, origin) - 1
        if piece == len(self._ranges):
            return self.length
        start, end = self._ranges[piece]
        return min(start + origin - self._origins[piece], max(start, end - 1))

    def zones(self, *names: str) -> list[tuple[int, int]]:
        """Give the range of each such element. One that is never closed runs to the next."""
        edges = [(offset, tag) for offset, tag in self.marks if tag.name in names]
        ends = [offset for offset, _ in edges] + [self.length]
        return [(start, ends[at + 1]) for at, (start, tag) in enumerate(edges) if not tag.closing]

    def body(self) -> tuple[int, int]:
        zones = self.zones("TEXT", "TXT")
        return (zones[0][0], zones[-1][1]) if zones else (0, self.length)

    def sentence_starts(self) -> list[int] | None:
        """Give the edges of sentences, paragraphs and zones, if sentences are marked at all."""
        if not self.zones("S"):
            return None
        return [offset for offset, tag in self.marks if tag.name not in _INLINE | {"TIME"}]
