"""GAP: ambiguous pronouns, each with two candidate names."""

from dataclasses import dataclass
from pathlib import Path

from anaphor.errors import InputError
from anaphor.files import PathLike, open_text
from anaphor.formats.source import Source, shown

_COLUMNS = [
    "ID",
    "Text",
    "Pronoun",
    "Pronoun-offset",
    "A",
    "A-offset",
    "A-coref",
    "B",
    "B-offset",
    "B-coref",
]


@dataclass(frozen=True, slots=True)
class GapItem:
    """Ranges are half-open code-point offsets into the text."""

    id: str
    text: str
    pronoun: tuple[int, int]
    names: tuple[tuple[int, int], tuple[int, int]]
    corefers: tuple[bool, bool]


def read_gap(path: PathLike, *, encoding: str = "utf-8") -> list[GapItem]:
    with open_text(path, encoding) as stream:
        source = Source(Path(path), stream)
        rows = (line.split("\t") for line in source if line.strip())
        header = next(rows, [])
        if missing := [name for name in _COLUMNS if name not in header]:
            raise source.error(f"GAP's header has a column {missing[0]}, and this has none", 1)
        items = [_item(source, header, row) for row in rows]
    if not items:
        raise InputError(f"{path} has GAP's header but no items")
    return items


def _item(source: Source, header: list[str], row: list[str]) -> GapItem:
    if len(row) != len(header):
        raise source.error(f"the header has {len(header)} columns, but this line has {len(row)}")
    cells = dict(zip(header, row, strict=True))

    def locate(column: str) -> tuple[int, int]:
        words, offset = cells[column], cells[f"{column}-offset"]
        is_number = offset.isdecimal() and len(offset) < 10
        if not (words and is_number and cells["Text"].startswith(words, int(offset))):
            raise source.error(f"the text does not have {shown(words)} at offset {shown(offset)}")
        return int(offset), int(offset) + len(words)

    def truth(column: str) -> bool:
        value = cells[column].strip().upper()
        if value not in ("TRUE", "FALSE"):
            raise source.error(f"{column} is {shown(cells[column])}, not TRUE or FALSE")
        return value == "TRUE"

    names = locate("A"), locate("B")
    corefers = truth("A-coref"), truth("B-coref")
    return GapItem(cells["ID"], cells["Text"], locate("Pronoun"), names, corefers)
