"""MUC-6 and MUC-7: mentions as COREF tags in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from anaphor.corpus import AnnotatedDocument, Span, in_text_order
from anaphor.formats.running_text import Range, RunningText
from anaphor.formats.sgml import PlainText, Tag, decode, scan, words_pattern
from anaphor.formats.source import Source

_TABLE_LINE = re.compile(r"^[ \t]*@.*", re.MULTILINE)
_HEADLINE_MARK = re.compile(r"(?<!\S)@")


@dataclass(slots=True)
class _Mention:
    attributes: dict[str, str]
    line: int
    start: int
    end: int = 0
    nested: list[Range] = field(default_factory=list)


def read(source: Source) -> Iterator[AnnotatedDocument]:
    plain: PlainText | None = None
    for item in scan("\n".join(source)):
        if isinstance(item, Tag) and item.name == "DOC":
            if item.closing and plain:
                yield _document(source, plain)
            elif item.closing or plain:
                raise source.error("<DOC> and </DOC> do not alternate", item.line)
            plain = None if item.closing else PlainText()
        elif plain:
            plain.add(item)
        elif isinstance(item, Tag) and item.name == "COREF":
            raise source.error("this COREF tag is outside <DOC> and </DOC>", item.line)
    if plain:
        raise source.error("the file ends without </DOC>: is it cut short?")


def _document(source: Source, plain: PlainText) -> AnnotatedDocument:
    text = plain.text()
    names = [text[start:end].strip() for start, end in plain.zones("DOCNO") + plain.zones("DOCID")]
    name = " ".join(next(filter(None, names), "").split()).removesuffix(".")
    text = _without_tables(text, *plain.body())
    running = RunningText(name or source.default_id(), text, plain.sentence_starts())
    document = running.document
    document.named = bool(name)
    document.header_end = running.token_at(plain.body()[0])
    mentions = _mentions(source, plain)
    spans = [_span(mention, running, text) for mention in mentions]
    document.chains = in_text_order(
        filter(None, (spans[place] for place in chain)) for chain in _chains(mentions, document)
    )
    return document


def _without_tables(text: str, start: int, end: int) -> str:
    """Blank the body's lines of tabular matter and the header's @ marks, keeping all offsets."""
    body = _TABLE_LINE.sub(lambda line: " " * len(line[0]), text[start:end])
    return _HEADLINE_MARK.sub(" ", text[:start]) + body + text[end:]


def _mentions(source: Source, plain: PlainText) -> list[_Mention]:
    mentions: list[_Mention] = []
    stack: list[_Mention] = []
    for offset, tag in plain.marks:
        if tag.name != "COREF":
            continue
        if not tag.closing:
            mentions.append(_Mention(tag.attributes, tag.line, offset))
            stack.append(mentions[-1])
        elif not stack:
            raise source.error("</COREF> closes, but no mention is open", tag.line)
        else:
            mention = stack.pop()
            mention.end = offset
            if stack:
                stack[-1].nested.append((mention.start, mention.end))
    if stack:
        raise source.error("this COREF tag never closes", stack[0].line)
    return mentions


def _span(mention: _Mention, running: RunningText, text: str) -> Span | None:
    tokens = running.mention_tokens(mention.start, mention.end)
    if tokens is None:
        return None
    alternatives = [
        one for one in decode(mention.attributes.get("MIN", "")).split("|") if one.strip()
    ]
    found = [_find_min(words, mention, text) for words in alternatives]
    minimal = tuple(core for place in found if place and (core := running.tokens_of(*place)))
    if alternatives and not minimal:
        running.document.repairs["MIN values that are not in their mention were ignored"] += 1
    minimal = minimal or (tokens,)
    status = mention.attributes.get("STATUS") or mention.attributes.get("STAT", "")
    return Span(*tokens, minimal[0][1] - 1, minimal=minimal, optional=status.upper() == "OPT")


def _find_min(words: str, mention: _Mention, text: str) -> Range | None:
    """Of several occurrences, the head is the first that no nested mention holds."""
    pattern = re.compile(rf"(?<!\w){words_pattern(words)}(?!\w)", re.IGNORECASE)
    places = [
        (mention.start + match.start(), mention.start + match.end())
        for match in pattern.finditer(text[mention.start : mention.end])
    ]

    def is_nested(place: Range) -> bool:
        return any(start <= place[0] and place[1] <= end for start, end in mention.nested)

    return min(places, key=is_nested, default=None)


def _chains(mentions: list[_Mention], document: AnnotatedDocument) -> list[list[int]]:
    """Group the mentions' places. A REF can point forwards, round in a circle or at nothing."""
    chains = [[place] for place in range(len(mentions))]  # by place; those of a chain share a list

    def merge(*places: int) -> None:
        shorter, longer = sorted((chains[place] for place in places), key=len)
        if shorter is not longer:
            longer += shorter
            for place in shorter:
                chains[place] = longer

    places: dict[str, int] = {}
    for place, mention in enumerate(mentions):
        name = mention.attributes.get("ID")
        if name and places.setdefault(name, place) != place:
            document.repairs["IDs that were used again stand for their first mention"] += 1
    missing: dict[str, int] = {}
    for place, mention in enumerate(mentions):
        target = mention.attributes.get("REF")
        if target in places:
            merge(place, places[target])
        elif target:
            document.repairs["REF values name no mention"] += 1
            merge(place, missing.setdefault(target, place))
    return [sorted(chain) for chain in {id(chain): chain for chain in chains}.values()]
