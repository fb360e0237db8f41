"""The spaCy component: `nlp.add_pipe("anaphor")`.

spaCy imports this module whenever it makes a pipeline, so the resolver is imported only on use.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from anaphor.document import Document
from anaphor.errors import require_extra
from anaphor.request import Request

require_extra("spacy", "spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc, Span, SpanGroup  # noqa: E402

_PREFIX = "coref_clusters"
_RESULT = "anaphor"  # the key in Doc.user_data


@Language.factory(
    "anaphor",
    default_config={"model": "small", "scheme": None, "singletons": False, "threads": None},
    assigns=["doc.spans", "doc._.resolved", "doc._.anaphor"],
)
class Component:
    def __init__(
        self,
        nlp: Language,
        name: str,
        model: str,
        scheme: str | None,
        singletons: bool,
        threads: int | None,
    ) -> None:
        from anaphor.resolver import Resolver

        self.resolver = Resolver(model=model, scheme=scheme, singletons=singletons, threads=threads)
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        return annotate(doc, self.resolver.resolve(_request(doc)))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """The resolver sizes its own batches, by the length of the texts."""
        waiting: deque[Doc] = deque()

        def requests() -> Iterator[Request]:
            for doc in docs:
                waiting.append(doc)
                yield _request(doc)

        for result in self.resolver.resolve_many(requests()):
            yield annotate(waiting.popleft(), result)


def register_extensions() -> None:
    """Add `doc._.anaphor` and `doc._.resolved`, to read stored Docs without the component."""
    Doc.set_extension("anaphor", getter=_result, force=True)
    Doc.set_extension("resolved", getter=_resolved, force=True)


def annotate(doc: Doc, result: Document) -> Doc:
    for key in [key for key in doc.spans if re.fullmatch(rf"{_PREFIX}_\d+", key)]:
        del doc.spans[key]
    for number, entity in enumerate(result.entities, 1):
        # Two mentions can lie in one of spaCy's tokens.
        ranges = dict.fromkeys((m.token_start, m.token_end) for m in entity.mentions)
        doc.spans[f"{_PREFIX}_{number}"] = SpanGroup(
            doc,
            name=f"{_PREFIX}_{number}",
            attrs={"name": entity.name, "type": entity.type},
            spans=[Span(doc, start, end) for start, end in ranges],
        )
    doc.user_data[_RESULT] = result.to_dict()
    return doc


def _request(doc: Doc) -> Request:
    tokens = [(token.idx, token.idx + len(token)) for token in doc]
    sentence_starts = None
    if doc.has_annotation("SENT_START"):
        sentence_starts = [sentence.start_char for sentence in doc.sents]
    return Request(doc.text, tokens=tokens, sentence_starts=sentence_starts)


def _result(doc: Doc) -> Document | None:
    return Document.from_dict(doc.user_data[_RESULT]) if _RESULT in doc.user_data else None


def _resolved(doc: Doc) -> str | None:
    return doc.user_data[_RESULT]["resolved"] if _RESULT in doc.user_data else None
