"""Results: a document's entities, their mentions, and the edits that rewrite it."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, Self

from anaphor.corpus import AnnotatedDocument, Span
from anaphor.errors import InputError

DEFAULT_THRESHOLD = 0.65  # a wrong name is about twice as bad as a pronoun left alone
FORMAT_FIELD = "anaphor_format"
FORMAT_VERSION = 1

Replace = Literal["pronouns", "all"]
Offsets = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase that refers to an entity. Ranges are half-open, and `text[start:end]` is it."""

    start: int
    end: int
    text: str
    token_start: int
    token_end: int
    head: int  # a token of the document
    kind: str  # "pronoun", "name" or "nominal"
    anaphoric: float  # the probability that it refers back to something
    antecedent: Offsets | None  # of the mention that it was linked to
    confidence: float  # the probability that it belongs to its entity


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    type: str
    aliases: tuple[str, ...]  # its other names, the most frequent first
    mentions: tuple[Mention, ...]

    @property
    def pronouns(self) -> dict[str, int]:
        """How often each pronoun refers to it, the most frequent first."""
        forms = (mention.text.lower() for mention in self.mentions if mention.kind == "pronoun")
        return dict(Counter(forms).most_common())


@dataclass(frozen=True, slots=True)
class Proposal:
    """A replacement that a rewriting makes if its settings allow."""

    start: int
    end: int
    replacement: str
    kind: str  # what it replaces: "pronoun", "name", "nominal", or a "verb" that has to agree
    entity: int  # a place in Document.entities
    source: Offsets  # of the mention that gave the name
    confidence: float


@dataclass(frozen=True, slots=True)
class Edit(Proposal):
    """A replacement that was made."""

    original: str  # text[start:end]
    resolved_start: int  # where the replacement stands in the rewritten text
    resolved_end: int


@dataclass(frozen=True)
class Document:
    text: str
    entities: tuple[Entity, ...]  # in order of their first mention
    # In order of their start, the longer first.
    proposals: tuple[Proposal, ...] = field(repr=False)
    token_starts: "array[int]" = field(repr=False, hash=False)  # offsets into the text
    token_ends: "array[int]" = field(repr=False, hash=False)
    sentence_starts: "array[int]" = field(repr=False, hash=False)  # tokens
    paragraph_starts: "array[int]" = field(repr=False, hash=False)
    threshold: float = field(default=DEFAULT_THRESHOLD, repr=False)  # that `resolved` uses

    @cached_property
    def resolved(self) -> str:
        """The text with names in place of its third-person pronouns."""
        return self.rewrite()

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """The replacements that turn `text` into `resolved`."""
        return self.find_edits()

    def rewrite(
        self,
        *,
        replace: Replace = "pronouns",
        threshold: float | None = None,
        span: Offsets | None = None,
    ) -> str:
        """Rewrite the text, or the part of it in `span`, without running the model again.

        `replace="all"` also replaces descriptions and short names. Only edits with at least
        `threshold` confidence are made.
        """
        position, end = self._check_span(span)
        pieces: list[str] = []
        for proposal in self._choose(replace, threshold, position, end):
            pieces += self.text[position : proposal.start], proposal.replacement
            position = proposal.end
        return "".join([*pieces, self.text[position:end]])

    def find_edits(
        self,
        *,
        replace: Replace = "pronouns",
        threshold: float | None = None,
        span: Offsets | None = None,
    ) -> tuple[Edit, ...]:
        """List what `rewrite` replaces, with offsets into the whole text and into its result."""
        start, end = self._check_span(span)
        shift = -start
        edits = []
        for proposal in self._choose(replace, threshold, start, end):
            resolved_start = proposal.start + shift
            resolved_end = resolved_start + len(proposal.replacement)
            shift = resolved_end - proposal.end
            edits.append(
                Edit(
                    **_fields(proposal),
                    original=self.text[proposal.start : proposal.end],
                    resolved_start=resolved_start,
                    resolved_end=resolved_end,
                )
            )
        return tuple(edits)

    def _check_span(self, span: Offsets | None) -> Offsets:
        start, end = (0, len(self.text)) if span is None else span
        if not 0 <= start <= end:
            raise InputError(f"span must be (start, end) with 0 <= start <= end, not {span}")
        return start, end

    def _choose(
        self, replace: Replace, threshold: float | None, start: int, end: int
    ) -> list[Proposal]:
        threshold = self.threshold if threshold is None else threshold
        check_choices(replace, threshold)
        first, last = (
            bisect_left(self.proposals, offset, key=attrgetter("start")) for offset in (start, end)
        )
        chosen = []
        for proposal in self.proposals[first:last]:
            wanted = replace == "all" or proposal.kind in ("pronoun", "verb")
            fits = start <= proposal.start and proposal.end <= end
            if wanted and fits and proposal.confidence >= threshold:
                chosen.append(proposal)
                start = proposal.end
        return chosen

    def to_dict(
        self, *, replace: Replace = "pronouns", threshold: float | None = None
    ) -> dict[str, Any]:
        """Give data for `json.dumps`. The options apply to its `resolved` and `edits`."""
        edits = self.find_edits(replace=replace, threshold=threshold)
        return {
            "text": self.text,
            "resolved": self.rewrite(replace=replace, threshold=threshold),
            "entities": [
                _fields(entity) | {"mentions": list(map(_fields, entity.mentions))}
                for entity in self.entities
            ],
            "edits": list(map(_fields, edits)),
            "proposals": list(map(_fields, self.proposals)),
            "offsets": {name: getattr(self, name).tolist() for name in _OFFSET_FIELDS},
            "threshold": self.threshold if threshold is None else threshold,
            FORMAT_FIELD: FORMAT_VERSION,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read what `to_dict` gave, or a line that `anaphor resolve --to jsonl` wrote."""
        if not isinstance(data, Mapping) or not isinstance(data.get(FORMAT_FIELD), int):
            raise InputError(f"this is not a result of anaphor: it has no '{FORMAT_FIELD}' field")
        if data[FORMAT_FIELD] > FORMAT_VERSION:
            raise InputError(f"this result has format {data[FORMAT_FIELD]}: upgrade anaphor")
        try:
            entities = tuple(
                _build(Entity, entity | {"mentions": [_build(Mention, m) for m in mentions]})
                for entity in data["entities"]
                for mentions in [entity["mentions"]]
            )
            return cls(
                text=data["text"],
                entities=entities,
                proposals=tuple(_build(Proposal, proposal) for proposal in data["proposals"]),
                threshold=data["threshold"],
                **{name: array("i", data["offsets"][name]) for name in _OFFSET_FIELDS},
            )
        except (KeyError, TypeError, AttributeError, OverflowError) as error:
            raise InputError(f"this result is damaged: {error!r}") from error

    def to_annotated(self, id: str) -> AnnotatedDocument:
        """Give the tokens and chains in the form that corpus files and scoring use."""
        starts, ends = self.token_starts, self.token_ends
        chains = [
            list(
                dict.fromkeys(Span(m.token_start, m.token_end, m.head, e.type) for m in e.mentions)
            )
            for e in self.entities
        ]
        return AnnotatedDocument(
            id=id,
            tokens=[self.text[start:end] for start, end in zip(starts, ends, strict=True)],
            sentence_starts=self.sentence_starts.tolist(),
            chains=chains,
            paragraph_starts=self.paragraph_starts.tolist(),
            space_after=[self.text[end : end + 1].strip() == "" for end in ends],
        )

    def _repr_html_(self) -> str:
        from anaphor.viewer import notebook_frame

        return notebook_frame(self)


_OFFSET_FIELDS = ("token_starts", "token_ends", "sentence_starts", "paragraph_starts")


def check_choices(replace: str, threshold: float) -> None:
    if replace not in ("pronouns", "all"):
        raise InputError(f"replace must be 'pronouns' or 'all', not {replace!r}")
    if not 0 <= threshold <= 1:
        raise InputError(f"threshold must be between 0 and 1, not {threshold}")


def _fields(item: Any) -> dict[str, Any]:
    # dataclasses.asdict copies deeply, and is ten times slower.
    return {name: getattr(item, name) for name in item.__dataclass_fields__}


def _build(kind: Any, data: Mapping[str, Any]) -> Any:
    values = (data[name] for name in kind.__dataclass_fields__)
    return kind(*(tuple(value) if isinstance(value, list) else value for value in values))
