"""Words as the encoder reads them: subwords, in windows that end where sentences do."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from tokenizers import Tokenizer

from anaphor.arrays import Bools, Floats, Ints
from anaphor.words import Words, names_code, opens_run

# The encoder is uncased, so it gets a word's case, and where the word stands, as marks.
CASES, PLACES = 4, 3
MARKS = CASES * PLACES * 2
WIDEST_MENTION = 50
_MOST_SUBWORDS_PER_WORD = 8


@dataclass(frozen=True, slots=True)
class Window:
    """Every position but `start` and `end` counts from the window's first word."""

    start: int
    end: int
    subwords: Ints  # [subword]
    marks: Ints  # [subword]
    pooling: Floats  # [word, subword]: averages each word's subwords
    sentence: Ints  # [word]
    span_starts: Ints  # [span]: every span that could be a mention, by start, the longer first
    span_ends: Ints

    @property
    def inputs(self) -> tuple[Ints | Floats, ...]:
        """The encoder's two inputs, then the word heads'."""
        return (
            self.subwords,
            self.marks,
            self.pooling,
            self.sentence,
            self.span_starts,
            self.span_ends,
        )


class Subwords:
    def __init__(self, words: Words, tokenizer: Tokenizer) -> None:
        self.words = words
        self._tokenizer = tokenizer
        self._frame = tokenizer.encode("").ids
        distinct = list(dict.fromkeys(words.forms))
        shown = [_as_name(form) if names_code(form) else form for form in distinct]
        encoding = tokenizer.encode(shown, is_pretokenized=True, add_special_tokens=False)
        pieces: list[list[int]] = [[] for _ in distinct]
        for subword, word in zip(encoding.ids, encoding.word_ids, strict=True):
            pieces[word or 0].append(subword)
        unknown = [tokenizer.token_to_id("[UNK]") or 0]
        known = {
            form: (found[:_MOST_SUBWORDS_PER_WORD] or unknown, _case(seen))
            for form, seen, found in zip(distinct, shown, pieces, strict=True)
        }
        self._pieces = [known[form][0] for form in words.forms]
        self._bounds = np.cumsum([0, *map(len, self._pieces)])
        self._opens_sentence = opens_run(words.sentence) | opens_run(words.paragraph)
        place = self._opens_sentence.astype(np.int64) + opens_run(words.paragraph)
        case = np.array([known[form][1] for form in words.forms], dtype=np.int64)
        self._marks = (case * PLACES + place) * 2 + (words.quotation > 0)
        self._opens_token = np.append(_token_edges(words) | opens_run(words.paragraph), True)

    def first_piece(self, word: str) -> int:
        return self._tokenizer.encode([word], is_pretokenized=True, add_special_tokens=False).ids[0]

    def cut(self, size: int, unbroken: Bools | None = None) -> list[tuple[int, int]]:
        """Ranges of words, of nearly equal length and at most `size` subwords.

        No range starts at a word marked `unbroken`, if that can be avoided.
        """
        if self._bounds[-1] <= size:
            return [(0, len(self.words))]
        after_pause = np.array([True] + [form in ",;:.--" for form in self.words.forms[:-1]])
        fitness = 4.0 * self._opens_sentence + 2 * after_pause + 4 * self._opens_token[:-1]
        if unbroken is not None:
            fitness -= 20 * unbroken
        ranges, start = [], 0
        while (left := self._bounds[-1] - self._bounds[start]) > size:
            used = self._bounds[start + 1 : start + size + 1] - self._bounds[start]
            used = used[used <= size]
            miss = np.abs(used - left / ceil(left / (0.9 * size))) / size
            end = start + 1 + int(np.argmax(fitness[start + 1 :][: len(used)] - 6 * miss))
            ranges.append((start, end))
            start = end
        return [*ranges, (start, len(self.words))]

    def window(self, start: int, end: int) -> Window:
        lengths = np.diff(self._bounds[start : end + 1])
        owner = np.repeat(np.arange(end - start), lengths)
        inner = [subword for pieces in self._pieces[start:end] for subword in pieces]
        subwords = np.array([self._frame[0], *inner, self._frame[1]])
        pooling = np.zeros((end - start, len(subwords)), dtype=np.float32)
        pooling[owner, np.arange(len(owner)) + 1] = 1 / lengths[owner]

        sentence = self._opens_sentence[start:end].astype(np.int64).cumsum()
        firsts = np.arange(end - start)[:, None]
        ends = firsts + np.arange(WIDEST_MENTION, 0, -1)
        possible = ends <= np.searchsorted(sentence, sentence, side="right")[:, None]
        edges = self._opens_token[start : end + 1]
        possible &= edges[firsts] & edges.take(ends, mode="clip")
        marks = np.concatenate([[0], self._marks[start:end][owner], [0]])
        span_starts = np.nonzero(possible)[0]
        return Window(start, end, subwords, marks, pooling, sentence, span_starts, ends[possible])


def _token_edges(words: Words) -> Bools:
    """A mention is whole tokens, unless markup has glued words together, as in "them.[3"."""
    lengths = np.diff(words.token_offsets)[:, 0]
    glued = np.bincount(words.token, words.ends - words.starts, len(lengths)) < lengths
    return opens_run(words.token) | glued[words.token]


def _as_name(code: str) -> str:
    """The corpora have no code, so the encoder is shown what looks like a product's name."""
    return "".join(filter(str.isalpha, code))[:5].title() + "DB"


def _case(form: str) -> int:
    if form.islower() or not form[0].isalpha():
        return 0
    if len(form) > 1 and form.isupper():
        return 2
    return 1 if form[0].isupper() else 3
