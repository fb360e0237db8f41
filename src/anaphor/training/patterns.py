"""Sentences drawn from a file of patterns."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

_SLOT = r"<([\w' ]+)>"


def read_patterns(path: Path) -> dict[str, Sequence[str]]:
    """A line "<name>" heads that slot's choices, which "|" or lines divide."""
    parts = re.split(rf"^{_SLOT}\n", path.read_text("utf-8"), flags=re.M)
    return {
        name: [one.strip().replace("\\n", "\n") for one in re.split(r"[|\n]", lines.strip())]
        for name, lines in zip(parts[1::2], parts[2::2], strict=True)
    }


def fill(slot: str, patterns: Mapping[str, Sequence[str]], random: Random) -> str:
    choice = random.choice(patterns[slot])
    return re.sub(_SLOT, lambda inner: fill(inner[1], patterns, random), choice)
