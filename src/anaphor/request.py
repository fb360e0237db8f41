"""What a caller asks to have resolved, checked before any work starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import Any

from anaphor.errors import InputError
from anaphor.rawtext import join_tokens

# About six times the length of War and Peace.
MOST_CHARACTERS = 20_000_000

Offsets = tuple[int, int]
Text = str | Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Request:
    """A text and what the caller already knows of it. All positions are code-point offsets."""

    text: str
    tokens: Sequence[Offsets] | None = None
    sentence_starts: Sequence[int] | None = None
    speakers: Sequence[tuple[int, int, str]] | None = None
    mentions: Sequence[Offsets] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"a text must be a string, not {type(self.text).__name__}")
        if len(self.text) > MOST_CHARACTERS:
            raise InputError(
                f"the text has {len(self.text):,} characters and the limit is "
                f"{MOST_CHARACTERS:,}: split it into separate documents"
            )
        self._check_ranges("tokens", "start", "end")
        self._check_ranges("mentions", "start", "end")
        self._check_ranges("speakers", "start", "end", "name")
        if any(before[1] > after[0] for before, after in pairwise(self.tokens or ())):
            raise InputError("tokens must be in order and must not overlap")
        starts = self.sentence_starts
        if starts is not None and not (
            isinstance(starts, Sequence)
            and all(isinstance(start, Integral) for start in starts)
            and all(before <= after for before, after in pairwise([0, *starts, len(self.text)]))
        ):
            raise InputError("sentence_starts must be a list of offsets into the text, in order")
        for start, end in self.mentions or ():
            if not self.text[start:end].strip():
                raise InputError(f"the mention ({start}, {end}) holds no word")

    def _check_ranges(self, field: str, *parts: str) -> None:
        items = getattr(self, field)
        shape = f"({', '.join(parts)})"
        if items is not None and not isinstance(items, list | tuple):
            raise InputError(f"{field} must be a list of {shape}, not {type(items).__name__}")
        for item in items or ():
            if not (
                isinstance(item, list | tuple)
                and len(item) == len(parts)
                and all(isinstance(offset, int | Integral) for offset in item[:2])
                and all(isinstance(name, str) for name in item[2:])
            ):
                raise InputError(f"each of {field} must be {shape}, not {item!r:.60}")
            if not 0 <= item[0] <= item[1] <= len(self.text):
                raise InputError(
                    f"{field}: {item!r:.60} is no range of a text of {len(self.text)} characters"
                )


def as_request(text: Text | Request, **known: Any) -> Request:
    """Sentences of tokens are joined with single spaces, and offsets count in that text."""
    if isinstance(text, Request | str):
        return text if isinstance(text, Request) else Request(text, **known)
    if not isinstance(text, list | tuple):
        raise InputError(
            f"a text must be a string or a list of sentences of tokens, not {type(text).__name__}"
        )
    if not all(
        isinstance(sentence, list | tuple) and all(isinstance(token, str) for token in sentence)
        for sentence in text
    ):
        raise InputError(
            "each sentence must be a list of strings, as in [['Ada', 'won', '.']]; "
            "for several texts, use resolve_many"
        )
    raw = join_tokens([token for sentence in text for token in sentence])
    starts, first = [], 0
    for sentence in filter(None, text):
        starts.append(raw.offsets[first][0])
        first += len(sentence)
    known.update(tokens=raw.offsets, sentence_starts=starts)
    return Request(raw.text, **known)
