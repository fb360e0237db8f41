"""The first stage: a text's words, sentences, paragraphs and quotations."""

import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import sentencex

from anaphor.arrays import Bools, Ints
from anaphor.features.titles import ABBREVIATED_TITLES
from anaphor.hyphens import LINE_BREAK, broken_words
from anaphor.layout import COLOUR_CODE, FOOTNOTE, block_starts, decoration
from anaphor.spacing import with_plain_spacing
from anaphor.turns import find_turns

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x00"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_OTHER_SCRIPTS = re.compile(r"[^\W\x00-\u036f\u1e00-\u1eff]")  # than the Latin one
_APOSTROPHE = r"(?:['’ʼ]|(?<=\w)[‘´′`]|&(?:apos|rsquo|\#0?39|\#x27|\#8217);)"
_ENTITY = r"&(?:amp|[lg]t|quot|apos|[lr][sd]quo|[mn]dash|hellip|\#\d{2,5}|\#x[\da-f]{2,4});"
_NOT = rf"n{_APOSTROPHE}t(?!{_LETTER})"
# Of ".NET" and "a .env file", but not of "he left .she stayed".
_DOT = r"\.(?:(?<![^\s(]\.)(?=(?-i:NET)\b)|(?<=\ba\s\.)|(?<=\bthe\s\.)|(?<=\byour\s\.))"
# Short code in backticks names one thing, whatever marks and words it holds.
SHORT_CODE = r"`(?<![`\w]`)(?!\s)[^`\r\n]{1,60}(?<!\s)`(?!`|[^\Ws]|s\w)"
# So does a call or a file's name without them.
_EXTENSIONS = "cfg|conf|cpp|css|csv|docx?|exe|html|ini|jar|java|jpg|jsonl?|jsx|log|md|pdf|php|png"
_EXTENSIONS += "|pptx?|py|rb|rs|sh|sql|toml|tsx?|txt|xlsx?|xml|ya?ml|zip"
_BARE_CODE = rf"""(?-i:(?<![\w.-])[^\W\d_](?:\w|[.-]\b){{0,60}}?
    (?:\(\)|\.(?:{_EXTENSIONS})\b(?![.-]\w)))"""
_IS_BARE_CODE = re.compile(_BARE_CODE, re.VERBOSE)
_WORD = re.compile(
    rf"""{_NOT} | {COLOUR_CODE} | {SHORT_CODE} | {_BARE_CODE}
    | {_APOSTROPHE}(?:s|re|ve|ll|d|m)(?!{_LETTER}) | {_ENTITY}
    | (?:{_DOT})?(?:(?!{_NOT}|ʼ|{FOOTNOTE}){_LETTER}){{1,100}}
    | \.{{3}} | -{{2,3}} | `` | ''
    | [^\s{_INVISIBLE}]""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN = str.maketrans(
    dict.fromkeys("‘’ʼ‚‛´′", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑", "-")
    | {"…": "...", "—": "--", "\u00ad": ""}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_SPELLINGS = {"``": '"', "''": '"', "---": "--", "": "-"}
_BREAK_IN_WORD = re.compile(f"-?{LINE_BREAK}")
# A quotation that nothing closes ends after this many words.
_LONGEST_QUOTATION = 400
# The sentence splitter gets this many words at a time, which keeps it linear on any input.
_SPLITTER_STRETCH = 2000


@dataclass(frozen=True, slots=True)
class Words:
    """One item per word. How the text was typed or saved shows in the offsets alone."""

    text: str
    prose: str  # the text with plain spacing
    forms: list[str]  # composed, with straight quotes
    starts: Ints  # half-open code-point offsets into the text
    ends: Ints
    sentence: Ints  # numbered from 0, like paragraph and token
    paragraph: Ints
    quotation: Ints  # numbered from 1; 0 outside quotation marks
    speaker: Ints  # numbered from 1; 0 if unknown
    heading: Bools  # whether the word opens a turn, as those of "[10:02] Ana:" do
    label: Bools  # whether it is the speaker's name there
    token: Ints  # the caller's token in which the word starts; without tokens, its own index
    token_offsets: Ints  # [token, 2]

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def last_token(self) -> Ints:
        """The token in which each word ends."""
        return np.searchsorted(self.token_offsets[:, 0], self.ends) - 1


def find_words(
    text: str,
    *,
    tokens: Sequence[tuple[int, int]] | None = None,
    sentence_starts: Sequence[int] | None = None,
    speakers: Sequence[tuple[int, int, str]] = (),
    edges: Sequence[int] = (),
    as_typed: bool = False,
) -> Words:
    """Split a text. All positions are offsets.

    Only a word that a line's end has broken crosses a given token's edge. With `edges`, which no
    word crosses, or `as_typed`, it stays broken, and markup is words too.
    """
    free = not (as_typed or edges)
    prose = with_plain_spacing(text)
    shown = prose if free else text
    pieces = [(0, len(text))] if tokens is None else tokens
    spans = [match.span() for piece in pieces for match in _WORD.finditer(shown, *piece)]
    if edges:
        cuts = set(edges)
        spans = [
            part
            for start, end in spans
            for part in pairwise([start, *sorted(cuts.intersection(range(start + 1, end))), end])
        ]
    offsets: Ints = np.array(spans, dtype=np.int64).reshape(-1, 2)
    if free:
        offsets = _join(offsets, broken_words(text))
    gaps = (offsets[:, 0] > np.append(-1, offsets[:-1, 1])).astype(np.int64).cumsum()
    if free:
        # Marks are passed over, so that the model reads Markdown or HTML as it reads plain text.
        kept = ~inside(decoration(text), offsets[:, 0])
        offsets, gaps = offsets[kept], gaps[kept]
    spaced = np.append(opens_run(gaps), True)  # before each word, and after the last
    starts, ends = offsets.T
    typed = [text[start:end] for start, end in offsets.tolist()]
    plain = {form: _plain(form) for form in set(typed)}
    forms = [plain[form] for form in typed]

    turns = find_turns(prose)
    paragraph = _number_from(sorted(block_starts(prose) + [turn.start for turn in turns]), starts)
    quotation = _find_quotations(forms, spaced, paragraph)
    if sentence_starts is None:
        sentence = _find_sentences(forms, spaced, paragraph, quotation)
    else:
        sentence = _number_from(sentence_starts, starts)

    speaker = np.zeros(len(forms), dtype=np.int64)
    numbers: dict[str, int] = {}
    for start, end, name in speakers or [turn[:3] for turn in turns]:
        first, last = np.searchsorted(starts, (start, end))
        speaker[first:last] = numbers.setdefault(name, len(numbers) + 1)
    heading = inside([(turn.start, turn.speech) for turn in turns], starts)
    label = inside([turn.label for turn in turns], starts)

    if tokens is not None:
        offsets = np.array(tokens, dtype=np.int64).reshape(-1, 2)
    token = np.searchsorted(offsets[:, 0], starts, side="right") - 1
    return Words(
        text,
        prose,
        forms,
        starts,
        ends,
        sentence,
        paragraph,
        quotation,
        speaker,
        heading,
        label,
        token,
        offsets,
    )


def word_ranges(words: Words, offsets: Sequence[tuple[int, int]]) -> Ints:
    """[span, 2]: the half-open range of the words that each span of the text touches."""
    starts, ends = np.array(offsets, dtype=np.int64).reshape(-1, 2).T
    firsts = np.searchsorted(words.ends, starts, side="right")
    return np.stack([firsts, np.searchsorted(words.starts, ends)], axis=1)


def opens_run(numbers: Ints) -> Bools:
    """Mark each item that differs from the one before: the first word of each sentence, say."""
    return numbers != np.concatenate(([-1], numbers[:-1]))


def is_code(form: str) -> bool:
    return len(form) > 2 and form[0] == "`"


def names_code(form: str) -> bool:
    """Whether a word is code, with backticks or without."""
    return not form.isalnum() and (is_code(form) or bool(_IS_BARE_CODE.fullmatch(form)))


def without_accents(word: str) -> str:
    """A text may write "José" in one place and "Jose" in another."""
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def in_other_script(text: str) -> bool:
    return not text.isascii() and bool(_OTHER_SCRIPTS.search(text))


def _join(offsets: Ints, wholes: Sequence[tuple[int, int]]) -> Ints:
    """Make one word of those that start in each range."""
    firsts = np.flatnonzero(~inside([(start + 1, end) for start, end in wholes], offsets[:, 0]))
    lasts = np.append(firsts[1:], len(offsets))[: len(firsts)] - 1
    return np.stack([offsets[firsts, 0], offsets[lasts, 1]], axis=1)


def _plain(form: str) -> str:
    if form.isascii() and form.isalnum():
        return form
    form = unicodedata.normalize("NFC", html.unescape(form)).translate(_PLAIN)
    if form[:1] == "." and form[1:].isalnum():
        return form[1:]
    if form.strip("`") and not form.endswith("`"):
        form = _BREAK_IN_WORD.sub("", form).replace("`", "'")
    return _SPELLINGS.get(form, form)


def inside(regions: Sequence[tuple[int, int]], starts: Ints) -> Bools:
    """The regions are in order, and do not overlap."""
    if not regions:
        return np.zeros(len(starts), dtype=bool)
    return np.searchsorted(np.ravel(regions), starts, side="right") % 2 == 1


def _number_from(breaks: Sequence[int], starts: Ints) -> Ints:
    return np.cumsum(opens_run(np.searchsorted(breaks, starts, side="right"))) - 1


def _find_quotations(forms: list[str], spaced: Bools, paragraph: Ints) -> Ints:
    quotation = np.zeros(len(forms), dtype=np.int64)
    count = 0
    opened: int | None = None

    def close(first: int, end: int) -> None:
        nonlocal count
        count += 1
        quotation[first:end] = count

    def limit(first: int) -> int:
        paragraph_end = int(np.searchsorted(paragraph, paragraph[first], side="right"))
        return min(paragraph_end, first + _LONGEST_QUOTATION)

    for index in [index for index, form in enumerate(forms) if form in ('"', "'")]:
        if opened is not None and index >= limit(opened):
            if forms[opened] == '"':
                close(opened, limit(opened))
            opened = None
        faces_right = spaced[index] and not spaced[index + 1]
        faces_left = spaced[index + 1] and not spaced[index]
        if forms[index] == '"':
            if opened is not None and forms[opened] == '"' and not faces_right:
                close(opened, index + 1)
                opened = None
            elif not faces_left:
                opened = index
        elif opened is None:
            opened = index if faces_right else None
        # A single mark after a letter is more often an apostrophe.
        elif forms[opened] == "'" and not faces_right and not forms[index - 1].isalnum():
            close(opened, index + 1)
            opened = None
    if opened is not None and forms[opened] == '"':
        close(opened, limit(opened))
    return quotation


def _find_sentences(forms: list[str], spaced: Bools, paragraph: Ints, quotation: Ints) -> Ints:
    first = opens_run(paragraph)
    # The splitter would keep a whole speech in one piece, so it does not see quotation marks.
    edge = opens_run(quotation)
    opening = edge & (quotation > 0)
    closing = np.append(edge[1:], True) & (quotation > 0)
    shown = [
        " " * gap + ("" if form == '"' or (form == "'" and at_edge) else form)
        for form, gap, at_edge in zip(
            forms, spaced[:-1].tolist(), (opening | closing).tolist(), strict=True
        )
    ]
    ends = np.cumsum([0, *map(len, shown)])
    start = 0
    while start < len(forms):
        paragraph_end = int(np.searchsorted(paragraph, paragraph[start], side="right"))
        end = min(paragraph_end, start + _SPLITTER_STRETCH)
        found = sentencex.get_sentence_boundaries("en", "".join(shown[start:end]))
        offsets = [
            ends[start] + sentence["end_index"] - len(sentence["text"]) + len(kept)
            for sentence in found[:-1]
            if (kept := sentence["text"].rstrip())
        ]
        breaks = []
        for index in np.searchsorted(ends, offsets).tolist():
            after_speech = index < end and closing[index] and forms[index] in "\"'"
            index += int(after_speech)
            if index < end and not _goes_on(forms, index, after_speech):
                breaks.append(index)
        first[breaks] = True
        start = breaks[-1] if end < paragraph_end and breaks else end
    return np.cumsum(first) - 1


def _goes_on(forms: list[str], word: int, after_speech: bool) -> bool:
    """The splitter would break '"Really?" she asked', and "Ms. Shah" though not "Mr. Shah"."""
    before = forms[word - 2]
    if after_speech:
        return before in "?!" and forms[word].islower()
    return forms[word - 1] == "." and before.istitle() and before.lower() in ABBREVIATED_TITLES
