"""What stands in a text where plain prose has white space: HTML's, timings and line numbers."""

import re
from collections.abc import Iterator
from itertools import groupby

from anaphor.document import Offsets


def html_tag(names: str) -> str:
    """A pattern for these tags, but not where a text talks of one, as of "the <p> tag"."""
    attributes = r"(?:\s+[\w-]{1,40}=[^<>]{0,2000}+)?"
    return rf"<(?<!`<)(?!(?<=\w\ <)(?!br)\w+>\ \w)/?(?:{names}){attributes}\s?/?>(?!`)"


_BLOCK_TAG = re.compile(
    html_tag("p|br|div|h[1-6]|[uod]l|li|d[td]|table|tbody|t[rdh]|blockquote|section|article|body")
)
_HARD_SPACE = re.compile(r"&nbsp;|&#160;")
SPACE = re.compile(rf"\s|{_HARD_SPACE.pattern}|{_BLOCK_TAG.pattern}")
_TIME = r"\d{1,2}(?::\d\d){1,2}(?:[.,]\d{3})?"
# A subtitle's number and times, or the time of a line of a video's transcript.
_TIMING = re.compile(
    rf"""(?:\A\ufeff?|[\r\n]{{1,4}}+)
    (?:(?:\d{{1,5}}[\r\n]{{1,2}})?{_TIME}\ -->\ {_TIME}[^\r\n]{{0,80}}|{_TIME})(?=[\r\n])""",
    re.VERBOSE,
)
_LINE_NUMBER = re.compile(r"(?<![^\r\n])[\ufeff \t]{0,12}(\d{1,3})(?=\s)")
_FEWEST_NUMBERED = 10  # lines in a row, as in a court's transcript
_LONGEST_LINE = 200  # characters


def with_plain_spacing(text: str) -> str:
    """Give a text of the same length, so that offsets hold for both."""
    text = _BLOCK_TAG.sub(lambda tag: "\n\n".ljust(len(tag[0])), text)
    for pattern in (_HARD_SPACE, _TIMING):
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    pieces, position = [], 0
    for start, end in _line_numbers(text):
        pieces += [text[position:start], " " * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])


def _line_numbers(text: str) -> Iterator[Offsets]:
    numbers = enumerate(_LINE_NUMBER.finditer(text))
    for _, rising in groupby(numbers, key=lambda item: int(item[1][1]) - item[0]):
        run = [number.span(1) for _, number in rising]
        if len(run) >= _FEWEST_NUMBERED and run[-1][0] - run[0][0] < _LONGEST_LINE * len(run):
            yield from run
