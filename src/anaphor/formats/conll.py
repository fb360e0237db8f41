"""CoNLL-2012: a token on each line, with its coreference brackets in the last column."""

import re
from collections import Counter
from collections.abc import Iterator

from anaphor.corpus import AnnotatedDocument, Span, in_text_order
from anaphor.formats.brackets import OpenBrackets, bracket_cells, one_line
from anaphor.formats.sentences import find_sentence_starts
from anaphor.formats.source import Source, shown

BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document\b", re.IGNORECASE)
_NAME = re.compile(r"\((.*)\)(?:;? *part +([0-9]{1,9})|;)?")
_ID_WITH_PART = re.compile(r"(.+)_(0|[1-9][0-9]{0,2})")
_ITEM = re.compile(r"\(([^()|\s]+)(\))?|([^()|\s]+)\)|\|")
_BLANK = ("-", "_", "", "*")
_ESCAPED = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "/.": ".",
    "/?": "?",
    "/-": "-",
}
_ONTONOTES_GENRE = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)/")
_FULL_WIDTH = 12
_NARROW = 4  # dialects of up to this many columns have the word last but one


def read(source: Source) -> Iterator[AnnotatedDocument]:
    document: _Document | None = None
    for line in source:
        if begin := BEGIN.match(line):
            if document:
                raise source.error("a document begins before '#end document' ends the last one")
            document = _Document(source, begin[1].strip())
        elif document and _END.match(line):
            yield document.finish()
            document = None
        elif not line.strip():
            if document:
                document.end_sentence()
        elif line.startswith("#") and not (document and "\t" in line):
            continue
        elif document:
            document.add_token(line)
        else:
            raise source.error("this line is outside '#begin document' and '#end document'")
    if document:
        raise source.error("the file ends without '#end document': is it cut short?")


def write(document: AnnotatedDocument, number: int) -> Iterator[str]:
    name = one_line(document.id)
    name, part = found.groups() if (found := _ID_WITH_PART.fullmatch(name)) else (name, "0")
    header = document.conll_header  # the reference scorer wants the key's own, letter for letter
    if not header or _document_id(header) != document.id:
        header = f"({name}); part {part:0>3}"
    yield f"#begin document {header}"
    cells = bracket_cells(document, lambda chain, _: str(chain), str)
    for start, end in document.sentence_ranges:
        for token in range(start, end):
            tag = one_line(document.tags[token]) if document.tags else "-"
            speaker = one_line((document.speakers[token] if document.speakers else None) or "-")
            word = one_line(document.tokens[token])
            brackets = "|".join(cells.get(token, "-"))
            place = [name.replace(" ", "_"), part, str(token - start)]
            yield "\t".join([*place, word, tag, "*", "-", "-", "-", speaker, "*", brackets])
        yield ""
    yield "#end document"


def ontonotes_genre(document_id: str) -> str | None:
    match = _ONTONOTES_GENRE.match(document_id)
    return match[1] if match else None


def _document_id(header: str) -> str:
    """Give the name, and the part after an underscore, as jsonlines files have it."""
    match = _NAME.fullmatch(header)
    if match is None:
        return header
    return match[1] if match[2] is None else f"{match[1]}_{int(match[2])}"


class _Document:
    def __init__(self, source: Source, header: str) -> None:
        self._source = source
        self._header = header
        self._widest = 0
        self._tokens: list[str] = []
        self._tags: list[str] = []
        self._speakers: list[str | None] = []
        self._sentence_starts: list[int] = []
        self._in_sentence = False
        self._repairs: Counter[str] = Counter()
        self._brackets = OpenBrackets[int](source)
        self._chains: dict[str, list[Span]] = {}

    def end_sentence(self) -> None:
        self._in_sentence = False

    def add_token(self, line: str) -> None:
        columns = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if len(columns) < 2:
            raise self._source.error("a token's line needs a word and a coreference column")
        if _has_trailing_tab(columns):
            columns.pop()
        self._widest = max(self._widest, len(columns))
        word = columns[3] if len(columns) > _NARROW else columns[-2]
        if not word:
            word = "_"
            self._repairs["empty words were read as _"] += 1
        if not self._in_sentence:
            self._sentence_starts.append(len(self._tokens))
            self._in_sentence = True
        full = len(columns) >= _FULL_WIDTH
        self._tags.append(columns[4] if full else "_")
        self._speakers.append(columns[9] if full and columns[9] not in _BLANK else None)
        self._tokens.append(_ESCAPED.get(word, word))
        if columns[-1] not in _BLANK:
            self._add_brackets(columns[-1])

    def _add_brackets(self, cell: str) -> None:
        token = len(self._tokens) - 1
        position = 0
        while position < len(cell):
            item = _ITEM.match(cell, position)
            if item is None:
                raise self._source.error(
                    f"the last column holds {shown(cell)}, not brackets such as (7, 7) or (7)"
                )
            position = item.end()
            label = item[1] or item[3]
            if item[1]:
                self._brackets.open(label, token)
            if item[2] or item[3]:
                span = Span(self._brackets.close(label), token + 1)
                self._chains.setdefault(label, []).append(span)

    def finish(self) -> AnnotatedDocument:
        self._brackets.check_all_closed()
        if len(self._tokens) > 1 and set(self._tokens) == {"[WORD]"}:
            raise self._source.error("this is a skeleton file: merge OntoNotes' words into it")
        if self._widest <= _NARROW and len(self._sentence_starts) == 1:
            self._sentence_starts = find_sentence_starts(self._tokens)
        name = _document_id(self._header)
        return AnnotatedDocument(
            name or self._source.default_id(),
            self._tokens,
            self._sentence_starts,
            in_text_order(self._chains.values()),
            genre=ontonotes_genre(name),
            speakers=self._speakers if any(self._speakers) else None,
            tags=self._tags if set(self._tags) - set(_BLANK) else None,
            conll_header=self._header,
            named=bool(name),
            repairs=self._repairs,
        )


def _has_trailing_tab(columns: list[str]) -> bool:
    """Tell a stray tab from LitBank's way of marking no mention, which is an empty last cell."""
    if len(columns) < 3 or columns[-1]:
        return False
    if len(columns) == _NARROW and columns[0].isdecimal():
        return True
    return bool(re.fullmatch(r"[0-9()|]+", columns[-2]) and re.search(r"\(\d|\d\)", columns[-2]))
