"""Running text from tokens, with each token's offsets in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from anaphor.corpus import AnnotatedDocument

_JOINS_LEFT = frozenset(". , ; : ! ? ) ] } % ... ” ’ n't 's 're 've 'll 'd 'm".split())
_JOINS_RIGHT = frozenset("( [ { $ “ ‘".split())


@dataclass(frozen=True, slots=True)
class RawText:
    text: str
    offsets: list[tuple[int, int]]


def join_tokens(tokens: Sequence[str], gaps: Sequence[str] | None = None) -> RawText:
    """Put each gap after its token, or else a space."""
    gaps = [" "] * len(tokens) if gaps is None else gaps
    offsets, position = [], 0
    for token, gap in zip(tokens, gaps, strict=True):
        offsets.append((position, position + len(token)))
        position += len(token) + len(gap)
    text = "".join(token + gap for token, gap in zip(tokens, gaps, strict=True))
    return RawText(text[: offsets[-1][1]] if offsets else "", offsets)


def raw_text(document: AnnotatedDocument) -> RawText:
    """A document as its author typed it, as nearly as its file tells."""
    if document.text is not None and document.offsets is not None:
        return RawText(document.text, document.offsets)
    return join_tokens(document.tokens, token_gaps(document))


def token_gaps(document: AnnotatedDocument) -> list[str]:
    gaps = [" " * spaced for spaced in document.space_after or _usual_spacing(document.tokens)]
    for start in document.paragraph_starts:
        if start > 0:
            gaps[start - 1] = "\n\n"
    return gaps


def speaker_turns(
    speakers: Sequence[str | None] | None, offsets: Sequence[tuple[int, int]]
) -> list[tuple[int, int, str]]:
    turns, first = [], 0
    for name, run in groupby(speakers or ()):
        end = first + len(list(run))
        if name is not None:
            turns.append((offsets[first][0], offsets[end - 1][1], name))
        first = end
    return turns


def _usual_spacing(tokens: Sequence[str]) -> list[bool]:
    spaced = [True] * len(tokens)
    quoted = False
    for index, token in enumerate(tokens):
        quoted ^= token == '"'
        clitic = token[:-1].replace("’", "'") + token[-1:]
        if index and (clitic in _JOINS_LEFT or (token == '"' and not quoted)):
            spaced[index - 1] = False
        if token in _JOINS_RIGHT or (token == '"' and quoted):
            spaced[index] = False
    return spaced
