"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_as_text, row) for row in rows)
    return stream.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that begins like a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
