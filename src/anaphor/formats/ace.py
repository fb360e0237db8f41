"""ACE: the text in a .sgm file, and the entities beside it in stand-off XML (APF)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from anaphor.corpus import AnnotatedDocument, Span, in_text_order
from anaphor.errors import InputError
from anaphor.files import read_text
from anaphor.formats.running_text import Range, RunningText
from anaphor.formats.sgml import PlainText, decode, scan, words_pattern
from anaphor.formats.source import Source, shown

ANNOTATION_SUFFIXES = (".apf.xml", ".sgm.tmx.rdc.xml")
_STAGES = ("fp1", "fp2", "adj", "timex2norm")
_GENRES = {"bnews", "npaper", "nwire", "bc", "bn", "cts", "nw", "un", "wl"}
# By the first three letters, since Phase 2 may spell a type out.
_TYPES = {"PER": "person", "ORG": "organization", "VEH": "object", "WEA": "object"}
_TYPES |= dict.fromkeys(("LOC", "GPE", "GSP", "FAC"), "place")


@dataclass(frozen=True, slots=True)
class _Characters:
    """Offsets count the .sgm file's characters without its tags."""

    first: int
    last: int
    words: str  # empty in Phase 2


@dataclass(frozen=True, slots=True)
class _Mention:
    entity: int
    type: str | None
    extent: _Characters
    head: _Characters | None
    literal: bool


def read(source: Source) -> Iterator[AnnotatedDocument]:
    documents = list(_parse(source).iter("document"))
    if len(documents) != 1:
        raise InputError(f"{source.path}: APF has one <document>, but this has {len(documents)}")
    # The text is found by name. The URI attribute could lead anywhere, and is not followed.
    text_path = _beside(source.path, (".sgm",))
    if text_path is None:
        raise InputError(f"{source.path}: its text, {_stem(source.path)}.sgm, is not beside it")
    mentions = list(_mentions(source.path, documents[0]))
    plain = _best_reading(read_text(text_path, source.encoding), mentions)
    name = documents[0].get("DOCID") or _stem(source.path)
    document = _document(name, plain, mentions)
    folders = [folder.name.lower() for folder in source.path.absolute().parents[:2]]
    document.genre = next((folder for folder in folders if folder in _GENRES), None)
    yield document


def annotation_for(text_path: Path) -> Path | None:
    return _beside(text_path, ANNOTATION_SUFFIXES)


def without_earlier_stages(paths: list[Path]) -> list[Path]:
    """ACE 2005 repeats each document in a folder for every stage of its annotation."""
    present = set(paths)

    def superseded(path: Path) -> bool:
        if path.parent.name not in _STAGES:
            return False
        later = _STAGES[_STAGES.index(path.parent.name) + 1 :]
        return any(path.parent.with_name(stage) / path.name in present for stage in later)

    return [path for path in paths if not superseded(path)]


def _parse(source: Source) -> Element:
    xml = "\n".join(source)
    body = xml.lstrip()  # XML allows nothing before its declaration
    try:
        return ElementTree.fromstring(body)  # loads no DTD and no external entity
    except ElementTree.ParseError as error:
        line = error.position[0] + xml.count("\n", 0, len(xml) - len(body))
        raise source.error(f"bad XML: {ErrorString(error.code)}", line) from None


def _stem(path: Path) -> str:
    suffix = next(filter(path.name.lower().endswith, ANNOTATION_SUFFIXES), None)
    return path.name[: -len(suffix)] if suffix else path.stem


def _beside(path: Path, suffixes: tuple[str, ...]) -> Path | None:
    names = [_stem(path) + spelled for suffix in suffixes for spelled in (suffix, suffix.upper())]
    return next(filter(Path.is_file, map(path.with_name, names)), None)


def _mentions(path: Path, document: Element) -> Iterator[_Mention]:
    for number, entity in enumerate(document.iterfind("entity")):
        label = entity.get("TYPE") or entity.findtext("entity_type") or ""
        kind = _TYPES.get(label.strip()[:3].upper())
        for mention in entity.iterfind("entity_mention"):
            where = f"{path}, mention {shown(mention.get('ID'))}"
            extent = _characters(mention.find("extent/charseq"), where)
            if extent is None:
                raise InputError(f"{where}: it has no <extent> with a <charseq>")
            head = _characters(mention.find("head/charseq"), where)
            yield _Mention(number, kind, extent, head, mention.get("REFERENCE") == "LITERAL")


def _characters(charseq: Element | None, where: str) -> _Characters | None:
    if charseq is None:
        return None
    offsets = [
        (charseq.get(name.upper()) or charseq.findtext(name) or "") for name in ("start", "end")
    ]
    if not all(re.fullmatch(r"\s*[0-9]{1,9}\s*", offset) for offset in offsets):
        raise InputError(f"{where}: its start and end are {shown(offsets)}, not two numbers")
    first, last = (int(offset.strip()) for offset in offsets)
    return _Characters(first, last, (charseq.text or "").strip())


def _best_reading(markup: str, mentions: list[_Mention]) -> PlainText:
    """Offsets may or may not count carriage returns: take the reading that more mentions fit."""
    readings = []
    for variant in dict.fromkeys([markup, markup.replace("\r\n", "\n")]):
        plain = PlainText()
        for item in scan(variant):
            plain.add(item)
        text = plain.text()
        fitting = sum(_fits(one.extent, text, *_stated(one.extent, plain)) for one in mentions)
        readings.append((fitting, plain))
    return max(readings, key=lambda reading: reading[0])[1]


def _stated(characters: _Characters, plain: PlainText) -> Range:
    return plain.locate(characters.first), plain.locate(characters.last) + 1


def _fits(characters: _Characters, text: str, start: int, end: int) -> bool:
    found = text[start:end]
    if characters.words:
        return "".join(found.split()) == "".join(decode(characters.words).split())
    neighbours = text[start - 1 : start] + text[end : end + 1]
    return found == found.strip() and not any(map(str.isalnum, neighbours))


def _locate(characters: _Characters, plain: PlainText, text: str, drift: int = 0) -> Range | None:
    """Give the stated range or, if other words stand there, the nearest with the right ones."""
    start, end = (offset + drift for offset in _stated(characters, plain))
    if not characters.words or _fits(characters, text, start, end):
        return (start, end) if start >= 0 and end <= len(text) else None
    pattern = rf"(?<!\w){words_pattern(decode(characters.words))}(?!\w)"
    places = (match.span() for match in re.finditer(pattern, text))
    return min(places, key=lambda place: abs(place[0] - start), default=None)


def _document(name: str, plain: PlainText, mentions: list[_Mention]) -> AnnotatedDocument:
    text = plain.text()
    running = RunningText(name, text)
    document = running.document
    document.header_end = running.token_at(plain.body()[0])
    document.speakers = _speakers(plain, text, running)
    found = [(one, span) for one in mentions if (span := _span(one, plain, text, running))]
    intended = {(span, span.minimal) for mention, span in found if not mention.literal}
    chains: dict[int, list[Span]] = {}
    for mention, span in found:
        if mention.literal and (span, span.minimal) in intended:
            document.repairs["literal readings of metonyms were dropped"] += 1
        else:
            chains.setdefault(mention.entity, []).append(span)
    document.chains = in_text_order(chains.values())
    return document


def _span(mention: _Mention, plain: PlainText, text: str, running: RunningText) -> Span | None:
    repairs = running.document.repairs
    extent = _locate(mention.extent, plain, text)
    if extent is None:
        repairs["mentions that are not in the text were dropped"] += 1
        return None
    tokens = running.mention_tokens(*extent)
    if tokens is None:
        return None
    drift = extent[0] - _stated(mention.extent, plain)[0]
    if drift:
        repairs["mentions with wrong offsets were moved to their nearest occurrence"] += 1
    place = _locate(mention.head, plain, text, drift) if mention.head else extent
    head = running.tokens_of(*place) if place else None
    if head is None or head[0] < tokens[0] or head[1] > tokens[1]:
        repairs["heads that are not in their mention were ignored"] += 1
        head = tokens
    return Span(*tokens, head[1] - 1, mention.type, minimal=(head,))


def _speakers(plain: PlainText, text: str, running: RunningText) -> list[str | None] | None:
    """A name holds from its own tag to the end of the turn or the post."""
    speakers: list[str | None] = [None] * len(running.document.tokens)
    edges = [offset for offset, tag in plain.marks if tag.name in ("TURN", "POST")]
    for start, end in plain.zones("SPEAKER", "POSTER"):
        turn_end = next((edge for edge in edges if edge >= end), end)
        first, last = running.token_at(end), running.token_at(turn_end)
        speakers[first:last] = [" ".join(text[start:end].split()) or None] * (last - first)
    return speakers if any(speakers) else None
