"""Where a text holds code, addresses and link targets, which rewriting must leave as they are.

Every pattern is bounded or stops at its own opening mark, which keeps the search linear.
"""

import re
from collections.abc import Iterator

from anaphor.document import Offsets

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_FENCE = re.compile(r"[\ufeff\s>]*+(?:(?:[-*+]|\d{1,9}[.)])\s++)?(`{3,}+(?!.*`)|~{3,}+)(.*)")
_LIST_ITEM = re.compile(r"\s*+(?:[-*+]|\d{1,9}[.)])\s")
_PROSE = re.compile(r"""\s*+["'“‘_]?[A-Z][^=<>{}\\#$|]*[.!?,;:]["'”’_]*+\s*+""")
_FRONT_MATTER = re.compile(r"\ufeff?---\r?\n\w+:.{0,5000}?\n---", re.DOTALL)
_BACKTICKS_OR_BREAK = re.compile(r"`+|\n[^\S\n]*\n")
# In ``Stop,'' she said, ``wait'', the second run opens a quotation, and closes no code.
_TYPESET_QUOTATION = re.compile(r"(?=[^`\s][^`]*'')[^`]*[\s(]``\Z")
_ELEMENT_EDGE = re.compile(r"<(/?)(?:code|pre|script|style|kbd|samp|tt)\b|(<!--)|(-->)", re.I)
_DEFINITION = re.compile(r"^\ufeff? {0,3}\[(?!\^)([^\[\]\n]+)\]:[ \t]*\S+(?:[ \t]+[\"'(].*)?", re.M)
_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
_INLINE = re.compile(
    r"""(?:\b[A-Za-z]{2,10}://|\bwww\.|\bmailto:)[^\s<>]+
    | \]\((?:[^()\n]|\([^()\n]*\))*\)    # a link's target and title
    | \]\[[^\[\]\n]*\]                   # a link's label
    | \[\[[^\[\]\n]*\]\]                 # a wiki link
    | </?[A-Za-z][^<>]{0,2000}>          # an HTML tag
    | \{\{[^{}]*\}\}                     # a template's placeholder
    """,
    re.VERBOSE,
)


def find_verbatim(text: str) -> Iterator[Offsets]:
    """The regions come in no order, and can overlap."""
    if front_matter := _FRONT_MATTER.match(text):
        yield front_matter.span()
    position = 0
    for start, end in _fenced_blocks(text):
        yield from _code_spans(text, position, start)
        yield start, end
        position = end
    yield from _code_spans(text, position, len(text))
    yield from _indented_blocks(text)
    yield from _code_elements(text)
    yield from _references(text)
    yield from (match.span() for match in _INLINE.finditer(text))


def _fenced_blocks(text: str) -> Iterator[Offsets]:
    if "```" not in text and "~~~" not in text:
        return
    start, opening = 0, ""
    for line in _LINE.finditer(text):
        if not (fence := _FENCE.match(line[0])):
            continue
        if not opening:
            start, opening = line.start(), fence[1]
        elif fence[1].startswith(opening) and not fence[2].strip():
            yield start, line.end()
            opening = ""
    if opening:
        yield start, len(text)


def _code_spans(text: str, start: int, end: int) -> Iterator[Offsets]:
    """A run of backticks is closed by the next run of the same length in its paragraph."""
    runs = list(_BACKTICKS_OR_BREAK.finditer(text, start, end))
    closing_ends: dict[int, int | None] = {}
    later: dict[str, int] = {}
    for run in reversed(runs):
        if run[0][0] == "`":
            closing_ends[run.start()] = later.get(run[0])
            later[run[0]] = run.end()
        else:
            later = {}
    for run in runs:
        if run.start() >= start and (closed := closing_ends.get(run.start())):
            if run[0] == "``" and _TYPESET_QUOTATION.match(text, run.end(), closed):
                continue
            yield run.start(), closed
            start = closed


def _blocks(text: str) -> Iterator[list[re.Match[str]]]:
    """Runs of lines between blank lines and headings."""
    block = []
    for line in _LINE.finditer(text):
        if line[0].strip():
            block.append(line)
        if block and (not line[0].strip() or line[0].startswith("#")):
            yield block
            block = []


def _indented_blocks(text: str) -> Iterator[Offsets]:
    """Plain text indents prose too, so sentences count as code only if a colon announces them."""
    announced = False
    for block in _blocks(text):
        count = 0
        while count < len(block) and block[count][0].startswith(("    ", "\t")):
            count += 1
        if count:
            start, end = block[0].start(), block[count - 1].end()
            prose = _PROSE.fullmatch(text, start, block[-1].end()) or _LIST_ITEM.match(block[0][0])
            if announced or not prose:
                yield start, end
        if count < len(block):
            announced = block[-1][0].rstrip().endswith(":")
        elif prose:
            announced = False


def _code_elements(text: str) -> Iterator[Offsets]:
    opened: list[int] = []
    for edge in _ELEMENT_EDGE.finditer(text):
        if not (edge[1] or edge[3]):
            opened.append(edge.start())
        elif opened:
            yield opened.pop(), edge.end()


def _references(text: str) -> Iterator[Offsets]:
    """A link's definition, and the brackets that name it."""
    labels = set()
    for definition in _DEFINITION.finditer(text):
        labels.add(definition[1].lower())
        yield definition.span()
    if labels:
        yield from (link.span() for link in _BRACKETS.finditer(text) if link[1].lower() in labels)
