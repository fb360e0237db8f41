"""What a text's lines and marks say about it, apart from its words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from anaphor.spacing import html_tag

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|\n(?:>[ >]*\r?\n)+|\u2029")
_LINE = re.compile(r"[^\r\n]+")
_HEADING = re.compile(r"\ufeff?(?:#{1,6} |\*\*[A-Z][^*]{1,60}\*\*\s*$)")  # or a line in bold
# A list item, a table row, or a label such as "Subject:" or a speaker's name.
_ITEM = re.compile(r"\ufeff?\s*+(?:[-*+•] |\d{1,2}[.)] |\||(?:[A-Z][\w.-]{0,20} ?){1,3}+: )")
_LONGEST_TITLE, _FULL_LINE = 60, 40  # characters
_OPEN_LINE = re.compile(rf"[^\r\n]{{{_FULL_LINE - 1}}}[\w,;-][ \r]{{0,2}}\Z")
_GOES_ON = re.compile(r"[ \f]{0,8}(?:a |[a-z]{2})")  # and not "b) ..."
_DOUBLE_SPACED = 0.3  # the share of its blank lines that stand inside sentences
COLOUR_CODE = r"\x1b\[[0-9;]{0,40}m"  # as in text saved from a terminal
FOOTNOTE = r"(?:(?<=[a-z]{3})|(?<=[.,;)]))[⁰¹²³⁴-⁹]+"  # in "the vaccine²", but not in "km²"
_DECORATION = re.compile(
    rf"{COLOUR_CODE} | {FOOTNOTE} | {html_tag('a|b|i|u|em|strong|span|mark|font')}"
    r"""
    | (?<=\w)[®™†‡] | \[\^\w{1,20}\](?!:) | ~?\\cite[a-z]{0,3}\{[^{}]{1,300}+\}
    | (?<=[.,;:"”)])(?:\[(?:\d{1,3}|citation\ needed)\])++(?![(\[])        # as Wikipedia cites
    | (?P<open>!?\[|\\(?:emph|text(?:bf|it|sc))\{)[^\[\]{}]{1,300}+
      (?P<target>\]\([^()\s]{0,2000}+\)|\})                               # a link, but its text
    | ^\ufeff?(?:>[ >]*+)?(?:\#{1,6}|[ \t]{0,8}[-*+•])[ ] | ^>[ >]*+    # opening a line
    | (?<![^\W_])(?<![*_])[*_]{1,3}+(?=[^\s*_])                           # emphasis
    | (?<=[^\s*_])[*_]{1,3}+(?![\w*])
    """,
    re.VERBOSE | re.MULTILINE,
)


def block_starts(text: str) -> list[int]:
    """Where paragraphs, headings and list items start, in order."""
    starts = _paragraph_starts(text)
    if "\n" in text or "\r" in text:
        for start, end in list(pairwise([0, *starts, len(text)])):
            starts += _line_breaks(list(_LINE.finditer(text, start, end)))
    return sorted(starts)


def decoration(text: str) -> list[tuple[int, int]]:
    """The marks that are no part of any sentence, in order."""
    found = []
    for match in _DECORATION.finditer(text):
        found += [match.span("open"), match.span("target")] if match["open"] else [match.span()]
    return found


def _paragraph_starts(text: str) -> list[int]:
    """In a double-spaced text, a blank line after a full, unfinished one starts nothing."""
    blanks = [blank.span() for blank in _BLANK_LINE.finditer(text)]
    cut = {end for start, end in blanks if _OPEN_LINE.search(text, start - _FULL_LINE - 2, start)}
    double = sum(bool(_GOES_ON.match(text, end)) for end in cut) > _DOUBLE_SPACED * len(blanks)
    return [end for _, end in blanks if not (double and end in cut)]


def _line_breaks(lines: list[re.Match[str]]) -> Iterator[int]:
    """The line ends of a paragraph that were meant. The rest are taken for wrapping."""
    items = [bool(_ITEM.match(line[0])) for line in lines]
    is_list = sum(items) > 1  # wrapping can bring one dash or number to the start of a line
    for place, (before, line) in enumerate(pairwise(lines), 1):
        if (
            _HEADING.match(before[0])
            or _HEADING.match(line[0])
            or (items[place] and (is_list or before[0].rstrip().endswith(":")))
            or (place == 1 and _is_title(before[0].strip(), line[0].strip()))
        ):
            yield line.start()


def _is_title(line: str, following: str) -> bool:
    """Wrapping would have filled the line, had it been part of the next one's sentence."""
    room = len(line) + len(following.partition(" ")[0]) < len(following) / 2
    return room and len(line) <= _LONGEST_TITLE and following[0].isupper() and line[-1:].isalnum()
