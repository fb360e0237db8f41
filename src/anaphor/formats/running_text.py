"""Tokens for formats that mark mentions in running text. The marks never shape the tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from anaphor.corpus import AnnotatedDocument
from anaphor.words import find_words, opens_run

Range = tuple[int, int]


class RunningText:
    def __init__(self, name: str, text: str, sentence_starts: Sequence[int] | None = None) -> None:
        words = find_words(text, sentence_starts=sentence_starts, as_typed=True)
        self._starts: list[int] = words.starts.tolist()
        self._ends: list[int] = words.ends.tolist()
        offsets = list(zip(self._starts, self._ends, strict=True))
        following = [*self._starts, len(text) + 1][1:]
        self.document = AnnotatedDocument(
            name,
            [text[start:end] for start, end in offsets],
            opens_run(words.sentence).nonzero()[0].tolist(),
            [],
            paragraph_starts=opens_run(words.paragraph).nonzero()[0].tolist(),
            space_after=[end < start for end, start in zip(self._ends, following, strict=True)],
            text=text,
            offsets=offsets,
        )

    def token_at(self, offset: int) -> int:
        """Give the first token that ends after an offset."""
        return bisect_right(self._ends, offset)

    def tokens_of(self, start: int, end: int) -> Range | None:
        """Give the tokens that a range of characters touches, if there are any."""
        first, last = self.token_at(start), bisect_left(self._starts, end)
        return (first, last) if first < last and start < end else None

    def mention_tokens(self, start: int, end: int) -> Range | None:
        """Do the same for a mention, and count a poor fit among the document's repairs."""
        tokens = self.tokens_of(start, end)
        if tokens is None:
            self.document.repairs["mentions without words were dropped"] += 1
        elif self._starts[tokens[0]] < start or self._ends[tokens[1] - 1] > end:
            self.document.repairs["mentions that cut a word were widened to hold it"] += 1
        return tokens
