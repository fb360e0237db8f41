"""The output formats. Each turns a result into a piece of text, so any of them can resume."""

import io
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from anaphor.corpus import Span, in_text_order
from anaphor.document import FORMAT_FIELD, Document, Replace
from anaphor.jobs.records import Record
from anaphor.spreadsheet import csv_rows

SUFFIXES = {
    "text": ".txt",
    "jsonl": ".jsonl",
    "html": ".html",
    "csv": ".csv",
    "conllu": ".conllu",
    "conll": ".conll",
}


@dataclass(frozen=True)
class Output:
    to: str
    replace: Replace
    threshold: float

    def opening(self) -> str:
        if self.to == "html":
            from anaphor.viewer import page_start

            return page_start()
        return csv_rows([_CSV_COLUMNS]) if self.to == "csv" else ""

    def closing(self) -> str:
        if self.to == "html":
            from anaphor.viewer import PAGE_END

            return PAGE_END
        return ""

    def piece(self, record: Record, doc: Document, number: int, *, alone: bool) -> str:
        """`number` is the record's place in its output, from 1. `alone` says no other follows."""
        if self.to == "text":
            text = doc.rewrite(replace=self.replace, threshold=self.threshold)
            ended = record.whole_file and (alone or text.endswith(("\n", "\r")))
            return text if ended else text + "\n"
        if self.to == "jsonl":
            return self._json_line(record, doc)
        if self.to == "csv":
            return csv_rows(_entity_rows(record.id, doc))
        if self.to == "html":
            from anaphor.viewer import section

            edits = doc.find_edits(replace=self.replace, threshold=self.threshold)
            return section(doc, record.id if record.file.path or record.fields else "", edits)
        from anaphor.formats import write_document

        stream = io.StringIO()
        annotated = doc.to_annotated(record.id)
        annotated.chains = [_without_crossings(chain) for chain in in_text_order(annotated.chains)]
        write_document(annotated, stream, self.to, number=number)
        return stream.getvalue()

    def _json_line(self, record: Record, doc: Document) -> str:
        fields = dict(record.fields) or {"id": record.id}
        result = doc.to_dict(replace=self.replace, threshold=self.threshold)
        if FORMAT_FIELD not in fields:  # else they are from an earlier run
            for key in result:
                if key in fields and fields[key] != result[key]:
                    spare = f"input_{key}"
                    while spare in fields:
                        spare = f"input_{spare}"
                    fields[spare] = fields.pop(key)
        line = json.dumps(fields | result, ensure_ascii=False)
        return line.translate(_LINE_BREAKS) + "\n"


# JSON allows these unescaped, but some readers of lines split at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
_CSV_COLUMNS = (
    "document entity name type aliases pronouns "
    "mentions name_mentions nominal_mentions pronoun_mentions first_offset"
).split()


def _without_crossings(chain: list[Span]) -> list[Span]:
    """Brackets cannot show a mention that begins inside another of its chain and ends outside."""
    kept = []
    inside: list[Span] = []
    for span in chain:
        inside = [other for other in inside if other.end > span.start]
        if all(span.end <= other.end for other in inside):
            kept.append(span)
            inside.append(span)
    return kept


def _entity_rows(document: str, doc: Document) -> Iterable[list[str | int]]:
    for number, entity in sorted(enumerate(doc.entities), key=lambda pair: -len(pair[1].mentions)):
        kinds = Counter(mention.kind for mention in entity.mentions)
        yield [
            document,
            number,
            entity.name,
            entity.type,
            "; ".join(entity.aliases),
            "; ".join(f"{form} ({count})" for form, count in entity.pronouns.items()),
            len(entity.mentions),
            kinds["name"],
            kinds["nominal"],
            kinds["pronoun"],
            entity.mentions[0].start,
        ]
