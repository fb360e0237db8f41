"""Progress of long loops: a bar on a terminal, and now and then a line in a log."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import Any

from tqdm import tqdm

_SECONDS_BETWEEN_LINES = 10


def track(items: Collection[Any], label: str) -> Iterator[Any]:
    if sys.stderr.isatty():
        yield from tqdm(items, desc=label, leave=False)
        return
    shown = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - shown >= _SECONDS_BETWEEN_LINES:
            print(f"anaphor: {label}: {done} of {len(items)}", file=sys.stderr)
            shown = time.monotonic()
