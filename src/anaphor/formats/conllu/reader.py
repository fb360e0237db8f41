"""Reading CorefUD."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from anaphor.corpus import AnnotatedDocument, Span, in_text_order, with_heads
from anaphor.formats.brackets import OpenBrackets
from anaphor.formats.source import Source, shown

ENTITY_FIELDS: tuple[str, ...] = ("eid", "etype", "head", "other")
_NODE_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_CHUNK = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.+)\[([0-9]{1,9})/([0-9]{1,9})\]")
_NUMBER = re.compile(r"[0-9]{1,9}")


def read(source: Source) -> Iterator[AnnotatedDocument]:
    fields = ENTITY_FIELDS  # a declaration holds until the next one, across documents
    document = _Document(source, None)
    for line in source:
        if not line.strip():
            document.end_sentence()
        elif line.startswith("#"):
            key, _, value = line[1:].partition("=")
            key, value = " ".join(key.split()), value.strip()
            if key in ("newdoc", "newdoc id"):
                if document.begun:
                    yield document.finish()
                document = _Document(source, value)
            elif key == "global.Entity":
                fields = tuple(value.split("-"))
            else:
                document.add_comment(key, value)
        else:
            document.add_node(line, fields)
    if document.begun:
        yield document.finish()


@dataclass(slots=True)
class _Mention:
    """Positions count nodes: words and empty nodes alike."""

    entity: str
    line: int
    head: int | None  # from 1, among the nodes of all parts
    type: str | None
    parts: list[range] = field(default_factory=list)


class _Document:
    def __init__(self, source: Source, name: str | None) -> None:
        self._source = source
        self._name = name
        self._genre: str | None = None
        self._tokens: list[str] = []
        self._tags: list[str] = []
        self._heads: list[int] = []
        self._relations: list[str] = []
        self._space_after: list[bool] = []
        self._speakers: list[str | None] = []
        self._sentence_starts: list[int] = []
        self._sentence_ids: list[str] = []
        self._paragraph_starts: list[int] = []
        self._words_before: list[int] = []  # for each node
        self._brackets = OpenBrackets[tuple[_Mention, int]](source)
        self._mentions: list[_Mention] = []
        self._unfinished: dict[tuple[str, int, int], list[_Mention]] = {}  # by the part awaited
        self._repairs: Counter[str] = Counter()
        self._has_tree = False
        self._start_sentence()

    @property
    def begun(self) -> bool:
        return self._name is not None or bool(self._words_before)

    def _start_sentence(self) -> None:
        self._first = len(self._tokens)
        self._comments: dict[str, str] = {}
        self._multiword = (0, True)  # the ID of its last word, and whether a space follows
        self._furthest_head = (0, 0)  # and its line

    def add_comment(self, key: str, value: str) -> None:
        if key == "meta::genre":
            self._genre = value or None
        self._comments["newpar" if key == "newpar id" else key] = value

    def end_sentence(self) -> None:
        length = len(self._tokens) - self._first
        if length == 0:
            return
        head, line = self._furthest_head
        if head > length:
            raise self._source.error(f"HEAD is {head}, but the sentence ends at {length}", line)
        self._sentence_starts.append(self._first)
        self._sentence_ids.append(self._comments.get("sent_id", ""))
        if "newpar" in self._comments:
            self._paragraph_starts.append(self._first)
        self._speakers += [self._comments.get("speaker") or None] * length
        self._start_sentence()

    def add_node(self, line: str, fields: tuple[str, ...]) -> None:
        columns = line.rstrip().split("\t")
        if len(columns) != 10:
            raise self._source.error(
                f"CoNLL-U needs 10 columns with tabs between them, but this line has {len(columns)}"
            )
        node = _NODE_ID.fullmatch(columns[0])
        if node is None:
            raise self._source.error(f"{shown(columns[0])} is not a word's ID")
        items = columns[9].split("|") if columns[9] != "_" else ()
        misc = dict([item.partition("=")[::2] for item in items])
        spaced = misc.get("SpaceAfter") != "No"
        if "ClusterId" in misc:
            raise self._source.error("ClusterId is from CorefUD 0.x: use release 1.0 or later")
        if node[2] == "-":
            if "Entity" in misc:
                raise self._source.error("Entity belongs on the words of a multiword token")
            self._multiword = (int(node[3]), spaced)
            return
        self._words_before.append(len(self._tokens))
        if node[2] is None:
            self._add_word(int(node[1]), columns, spaced)
        if "Entity" in misc:
            self._add_brackets(misc["Entity"], fields)

    def _add_word(self, number: int, columns: list[str], spaced: bool) -> None:
        _, form, _, _, tag, _, head, relation, _, _ = columns
        expected = len(self._tokens) - self._first + 1
        if number != expected:
            hint = ": is a blank line missing?" if number == 1 else ""
            raise self._source.error(f"the word's ID is {number}, but {expected} is next{hint}")
        if not form:
            raise self._source.error("the word is empty")
        if head != "_" and not _NUMBER.fullmatch(head):
            raise self._source.error(f"HEAD is {shown(head)}, which is not a word's ID")
        parent = 0 if head == "_" else int(head)
        self._has_tree |= parent > 0 or relation != "_"
        if parent > self._furthest_head[0]:
            self._furthest_head = parent, self._source.line
        last, space_follows = self._multiword
        self._space_after.append(spaced if number > last else number == last and space_follows)
        self._heads.append(self._first + (parent or number) - 1)
        self._tokens.append(form)
        self._tags.append(tag)
        self._relations.append(relation)

    def _add_brackets(self, value: str, fields: tuple[str, ...]) -> None:
        node = len(self._words_before) - 1
        position = 0
        while position < len(value):
            chunk = _CHUNK.match(value, position)
            if chunk is None:
                raise self._source.error(f"Entity={shown(value)} has a bracket missing or astray")
            position = chunk.end()
            values = (chunk[1] or chunk[3]).split("-")
            named = dict(zip(fields, values, strict=False))
            label = named.get("eid") or named.get("GRP") or values[0]
            if chunk[1]:
                self._brackets.open(label, (self._open_mention(label, named), node))
            if chunk[2] or chunk[3]:
                mention, first = self._brackets.close(label)
                mention.parts.append(range(first, node + 1))

    def _open_mention(self, label: str, named: dict[str, str]) -> _Mention:
        part = _PART.fullmatch(label)
        entity, number, count = (part[1], int(part[2]), int(part[3])) if part else (label, 1, 1)
        if number > 1:
            waiting = self._unfinished.get((entity, number, count))
            if not waiting:
                raise self._source.error(f"{shown(label)} continues a mention that never began")
            mention = waiting.pop()
        else:
            head = named.get("head", "")
            if head and not _NUMBER.fullmatch(head):
                raise self._source.error(
                    f"the head of {shown(label)} is {shown(head)}, not a number: "
                    "declare the fields with '# global.Entity'"
                )
            kind = unquote(named.get("etype") or named.get("entity") or "") or None
            mention = _Mention(entity, self._source.line, int(head) if head else None, kind)
            self._mentions.append(mention)
        if number < count:
            self._unfinished.setdefault((entity, number + 1, count), []).append(mention)
        return mention

    def _span(self, mention: _Mention) -> Span | None:
        """Keep the part that holds the head, without its empty nodes."""
        kept, head = mention.parts[0], None
        if mention.head is not None:
            place = mention.head - 1
            for kept in mention.parts:
                if 0 <= place < len(kept):
                    break
                place -= len(kept)
            else:
                raise self._source.error(
                    f"the head of {shown(mention.entity)} is word {mention.head}, "
                    "which is outside the mention",
                    mention.line,
                )
            node = kept[place]
            if self._words_before[node] < self._words_before[node + 1]:
                head = self._words_before[node]
        start, end = self._words_before[kept.start], self._words_before[kept.stop]
        if start == end:
            self._repairs["mentions of empty nodes alone were dropped"] += 1
            return None
        if len(mention.parts) > 1:
            self._repairs["discontinuous mentions were cut to the part with the head"] += 1
        return Span(start, end, head, mention.type)

    def finish(self) -> AnnotatedDocument:
        self.end_sentence()
        self._brackets.check_all_closed()
        self._words_before.append(len(self._tokens))
        found = [(one.entity, span) for one in self._mentions if (span := self._span(one))]
        spans = [span for _, span in found]
        if self._has_tree:
            spans = with_heads(spans, self._heads)
        chains: dict[str, list[Span]] = {}
        for (entity, _), span in zip(found, spans, strict=True):
            chains.setdefault(entity, []).append(span)
        return AnnotatedDocument(
            self._name or self._source.default_id(),
            self._tokens,
            self._sentence_starts,
            in_text_order(chains.values()),
            paragraph_starts=self._paragraph_starts,
            genre=self._genre,
            space_after=self._space_after,
            speakers=self._speakers if any(self._speakers) else None,
            tags=self._tags if set(self._tags) - {"_"} else None,
            heads=self._heads if self._has_tree else None,
            relations=self._relations if set(self._relations) - {"_"} else None,
            sentence_ids=self._sentence_ids
            if self._sentence_ids and all(self._sentence_ids)
            else None,
            named=bool(self._name),
            repairs=self._repairs,
        )
