"""A page that shows texts with their chains: one file, which asks for nothing from outside."""

import base64
import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise

from anaphor.document import Document, Edit, Mention

PAGE_END = "</main></body></html>\n"

_COLOURS = 10  # as many as viewer.css has
# The browser lays out only the blocks in view, which keeps a novel quick.
_BLOCK_CHARACTERS = 3000
_LONGEST_BLOCK = 30_000
_CUTS = [re.compile(cut) for cut in (r"\n\r?\n", r"\n", r"[.!?] ", " ")]
_LONGEST_LABEL = 80


def page_start(title: str = "anaphor") -> str:
    style, script = (
        files(__name__).joinpath(name).read_text("utf-8") for name in ("viewer.css", "viewer.js")
    )
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(title)}</title><style>{style}</style><script>{script}</script></head><body>
<header><label><input type="checkbox" id="names"> Show replacements</label>
<span><kbd>←</kbd><kbd>→</kbd> mentions</span><span><kbd>↑</kbd><kbd>↓</kbd> same entity</span>
<span><kbd>Enter</kbd> antecedent</span><span><kbd>Esc</kbd> clear</span></header>
<div id="tip" role="tooltip" hidden></div><main>
"""


def section(doc: Document, title: str, edits: Sequence[Edit]) -> str:
    ranked = sorted(range(len(doc.entities)), key=lambda at: -len(doc.entities[at].mentions))
    colours = {number: rank % _COLOURS for rank, number in enumerate(ranked)}
    heading = f"<h1>{escape(title)}</h1>" if title else ""
    entities = "".join(_list_item(doc, at, colours[at], at == ranked[0]) for at in ranked)
    search = '<input type="search" placeholder="Find an entity" aria-label="Find an entity">'
    return (
        f"<section>{heading}<article>{''.join(_marked_text(doc, colours, edits))}</article>"
        f'<nav aria-label="Entities"><h2>Entities ({len(ranked):,})</h2>'
        f"{search * (len(ranked) > _COLOURS)}<ul>{entities}</ul></nav></section>\n"
    )


def notebook_frame(doc: Document) -> str:
    """The page in a frame, so that its style and keys leave the notebook's alone."""
    page = page_start() + section(doc, "", doc.edits) + PAGE_END
    lines = max(len(doc.text) // 60 + doc.text.count("\n"), 2 * len(doc.entities))
    return (
        f'<iframe title="Entities in the text" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        f'style="width:100%;height:{min(220 + 30 * lines, 640)}px;border:0"></iframe>'
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _shorten(text: str) -> str:
    return escape(text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…")


def _list_item(doc: Document, number: int, colour: int, first: bool) -> str:
    entity = doc.entities[number]
    details = " · ".join(filter(None, [entity.type, ", ".join(entity.aliases)]))
    return (
        f'<li><button class="c{colour}" data-entity="{number}" tabindex="{0 if first else -1}" '
        f'aria-pressed="false"><b>{_shorten(entity.name)}</b><i>{len(entity.mentions):,}</i>'
        f"<small>{_shorten(details)}</small></button></li>"
    )


def _marked_text(doc: Document, colours: dict[int, int], edits: Sequence[Edit]) -> Iterator[str]:
    mentions = sorted(
        ((mention, at) for at, entity in enumerate(doc.entities) for mention in entity.mentions),
        key=lambda pair: (pair[0].start, -pair[0].end),
    )
    places = {(mention.start, mention.end): place for place, (mention, _) in enumerate(mentions)}
    written = {(edit.start, edit.entity): edit.replacement for edit in edits}

    def opening(place: int, mention: Mention, entity: int) -> str:
        tag = (
            f'<mark class="c{colours[entity]}" tabindex="{-1 if place else 0}" '
            f'data-entity="{entity}" data-confidence="{mention.confidence:.0%}"'
        )
        if mention.antecedent in places:
            tag += f' data-antecedent="{places[mention.antecedent]}"'
        if replacement := written.pop((mention.start, entity), None):
            tag += f' data-replacement="{escape(replacement)}"'
        return tag + ">"

    starts = [mention.start for mention, _ in mentions]
    for position, block_end in pairwise(_block_edges(doc.text)):
        yield "<div>"
        ends = [block_end]
        for place in range(bisect_left(starts, position), bisect_left(starts, block_end) + 1):
            start = min(starts[place], block_end) if place < len(starts) else block_end
            while len(ends) > 1 and ends[-1] <= start:
                yield escape(doc.text[position : ends[-1]], quote=False) + "</mark>"
                position = ends.pop()
            yield escape(doc.text[position:start], quote=False)
            position = start
            if start < block_end:
                yield opening(place, *mentions[place])
                # Elements nest, so a mention that crosses another's end is shown up to there.
                ends.append(min(mentions[place][0].end, ends[-1]))
        yield "</div>"


def _block_edges(text: str) -> Iterator[int]:
    """Cut after a blank line, or failing that after a line or a sentence."""
    position = 0
    while position < len(text):
        yield position
        least, most = position + _BLOCK_CHARACTERS, position + _LONGEST_BLOCK
        cuts = (cut.search(text, least, most) for cut in _CUTS[: 1 if most >= len(text) else None])
        position = next((cut.end() for cut in cuts if cut), most)
    yield len(text)
