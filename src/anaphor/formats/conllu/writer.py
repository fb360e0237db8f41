"""Writing CorefUD."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from anaphor.corpus import AnnotatedDocument, Span, with_heads
from anaphor.formats.brackets import bracket_cells, one_line
from anaphor.formats.conllu.reader import ENTITY_FIELDS
from anaphor.rawtext import token_gaps


def write(document: AnnotatedDocument, number: int) -> Iterator[str]:
    name = one_line(document.id)
    yield f"# newdoc id = {name}"
    spans = [span for chain in document.chains for span in chain]
    # A head that is not known is left out: a made-up one would spoil head matching unseen.
    headed = document.heads is not None or any(span.head is not None for span in spans)
    if spans:
        yield "# global.Entity = " + "-".join(ENTITY_FIELDS if headed else ENTITY_FIELDS[:2])
    if document.genre:
        yield f"# meta::genre = {one_line(document.genre)}"

    entities = _entity_values(document, number, headed)
    spaced = document.space_after or [bool(gap) for gap in token_gaps(document)]
    forms = [one_line(token) for token in document.tokens]
    paragraphs = set(document.paragraph_starts)
    prefix = re.sub(r"[\s/]", "_", name)
    for place, (start, end) in enumerate(document.sentence_ranges):
        if start in paragraphs:
            yield "# newpar"
        known = document.sentence_ids
        yield f"# sent_id = {one_line(known[place]) if known else f'{prefix}-{place + 1}'}"
        if document.speakers and (speaker := document.speakers[start]):
            yield f"# speaker = {one_line(speaker)}"
        text = "".join(forms[token] + " " * spaced[token] for token in range(start, end))
        yield f"# text = {text.rstrip()}"
        for token in range(start, end):
            misc = [f"Entity={''.join(entities[token])}"] if token in entities else []
            misc += [] if spaced[token] else ["SpaceAfter=No"]
            syntax = _syntax(document, token, start, end)
            yield f"{token - start + 1}\t{forms[token]}\t_\t_\t{syntax}\t_\t{'|'.join(misc) or '_'}"
        yield ""


def _entity_values(document: AnnotatedDocument, number: int, headed: bool) -> dict[int, list[str]]:
    def label(chain: int) -> str:
        return f"d{number}.e{chain + 1}"  # unique in the whole file

    def opening(chain: int, span: Span) -> str:
        kind = quote(span.type or "", safe="").replace("-", "%2D")
        head = "" if span.head is None or not headed else span.head - span.start + 1
        return f"{label(chain)}-{kind}-{head}".rstrip("-")

    spans = iter(with_heads([span for chain in document.chains for span in chain], document.heads))
    chains = [[next(spans) for _ in chain] for chain in document.chains]
    return bracket_cells(replace(document, chains=chains), opening, label)


def _syntax(document: AnnotatedDocument, token: int, start: int, end: int) -> str:
    """XPOS, FEATS, HEAD and DEPREL."""
    head = "_"
    if document.heads:
        parent = document.heads[token]
        head = str(parent - start + 1 if parent != token and start <= parent < end else 0)
    tag = one_line(document.tags[token]) if document.tags else "_"
    relation = one_line(document.relations[token]) if document.relations else "_"
    return f"{tag}\t_\t{head}\t{relation}"
