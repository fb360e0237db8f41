"""jsonlines: a document on each line, as e2e-coref and its many descendants keep them."""

import json
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

from anaphor.corpus import AnnotatedDocument, Span, in_text_order
from anaphor.document import FORMAT_FIELD, Document
from anaphor.errors import InputError
from anaphor.formats.conll import ontonotes_genre
from anaphor.formats.running_text import RunningText
from anaphor.formats.sentences import find_sentence_starts
from anaphor.formats.source import Source, shown

CHARACTER_ENDS = ("exclusive", "inclusive")
_NO_SPEAKER = ("-", "_", "", "[SPL]")
_SEGMENT_MARKS = ("[CLS]", "[SEP]")

_Record = dict[str, Any]
_Clusters = list[list[list[int]]]


def read(source: Source) -> Iterator[AnnotatedDocument]:
    for line in source:
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is too deep, or a number is too long")
            raise source.error(f"each line must be one whole JSON object ({cause})") from None
        try:
            yield _document(record, source)
        except InputError as error:
            raise source.error(str(error)) from None


def write(document: AnnotatedDocument, number: int) -> Iterator[str]:
    speakers = [name or "-" for name in document.speakers or [None] * len(document.tokens)]
    record = {
        "doc_key": document.id,
        "sentences": document.sentences,
        "speakers": [speakers[start:end] for start, end in document.sentence_ranges],
        "clusters": [[[span.start, span.end - 1] for span in chain] for chain in document.chains],
    }
    if document.genre:
        record["genre"] = document.genre
    yield json.dumps(record)


def _document(record: Any, source: Source) -> AnnotatedDocument:
    if not isinstance(record, dict):
        raise InputError("each line must be one JSON object")
    given = next((record[key] for key in ("doc_key", "id") if record.get(key) is not None), None)
    name = source.default_id() if given is None else str(given)
    if FORMAT_FIELD in record and (source.predicted or "clusters" not in record):
        document = _from_result(name, record)
    elif "subtoken_map" in record:
        document = _from_subwords(name, record, source)
    elif "sentences" in record or "tokens" in record:
        document = _from_tokens(name, record, source)
    elif isinstance(record.get("text"), str):
        document = _from_text(name, record, source)
    else:
        raise InputError('the record needs "sentences", "tokens" or "text"')
    document.named = given is not None
    genre = record.get("genre")
    document.genre = genre if isinstance(genre, str) and genre else ontonotes_genre(name)
    return document


def _from_result(name: str, record: _Record) -> AnnotatedDocument:
    """Read a line that `anaphor resolve --to jsonl` wrote."""
    result = Document.from_dict(record)
    length, starts = len(result.token_starts), result.sentence_starts.tolist()
    places = [
        [one.token_start, one.head, one.token_end]
        for entity in result.entities
        for one in entity.mentions
    ]
    if not (
        _has_shape([result.text, *(entity.type for entity in result.entities)], str, 1)
        and _has_shape(places, int, 2)
        and all(0 <= start <= head < end <= length for start, head, end in places)
        and len(result.token_ends) == length
        and [*starts, length] == sorted({0, *starts, length})
        and all(0 <= start < length for start in [*starts, *result.paragraph_starts])
    ):
        raise InputError("this result is damaged: its mentions or sentences do not fit its tokens")
    document = result.to_annotated(name)
    document.chains = in_text_order(document.chains)
    return document


def _from_tokens(name: str, record: _Record, source: Source) -> AnnotatedDocument:
    if "sentences" in record:
        sentences = _nested(record, "sentences", str, 2)
        tokens = _flat(sentences)
        bounds = [0, *accumulate(map(len, sentences))]
        starts = sorted(set(bounds) - {len(tokens)})
    else:
        tokens = _nested(record, "tokens", str, 1)
        starts = find_sentence_starts(tokens)
        bounds = [0, len(tokens)]
    clusters = _clusters(record, source, "clusters_token_offsets")
    if not clusters and "mention_clusters" in record:
        clusters = _from_preco(_nested(record, "mention_clusters", int, 3), bounds)
    chains = _chains(clusters, len(tokens))
    return AnnotatedDocument(name, tokens, starts, chains, speakers=_speakers(record, len(tokens)))


def _from_preco(clusters: _Clusters, bounds: list[int]) -> _Clusters:
    def flatten(mention: list[int]) -> list[int]:
        if len(mention) == 3 and 0 <= mention[0] < len(bounds) - 1:
            sentence, start, end = mention
            if 0 <= start < end <= bounds[sentence + 1] - bounds[sentence]:
                return [bounds[sentence] + start, bounds[sentence] + end - 1]
        raise InputError(f"{shown(mention)} is not [sentence, start, end) in this document")

    return [[flatten(mention) for mention in cluster] for cluster in clusters]


def _from_subwords(name: str, record: _Record, source: Source) -> AnnotatedDocument:
    """Put BERT's word pieces back together."""
    pieces = _flat(_nested(record, "sentences", str, 2))
    word_of = _nested(record, "subtoken_map", int, 1)
    sentence_of = _nested(record, "sentence_map", int, 1)
    if not len(pieces) == len(word_of) == len(sentence_of):
        raise InputError('"subtoken_map" and "sentence_map" need an item for each word piece')
    real = [place for place, piece in enumerate(pieces) if piece not in _SEGMENT_MARKS]
    words = [list(places) for _, places in groupby(real, key=word_of.__getitem__)]
    token_of = {place: token for token, places in enumerate(words) for place in places}
    chains = _chains(_clusters(record, source), len(pieces))
    if any({span.start, span.end - 1} - token_of.keys() for chain in chains for span in chain):
        raise InputError("a mention begins or ends on [CLS] or [SEP]")
    sentences = [sentence_of[places[0]] for places in words]
    speakers = _speakers(record, len(pieces))
    return AnnotatedDocument(
        name,
        ["".join(pieces[place].removeprefix("##") for place in places) for places in words],
        [at for at, own in enumerate(sentences) if at == 0 or own != sentences[at - 1]],
        in_text_order(
            [Span(token_of[span.start], token_of[span.end - 1] + 1) for span in chain]
            for chain in chains
        ),
        speakers=[speakers[places[0]] for places in words] if speakers else None,
    )


def _from_text(name: str, record: _Record, source: Source) -> AnnotatedDocument:
    clusters, ends = _clusters(record, source), source.character_ends
    if not clusters and "clusters_char_offsets" in record:
        clusters, ends = _nested(record, "clusters_char_offsets", int, 3), "inclusive"
    if clusters and ends is None:
        raise InputError(
            'the record has "text" but no tokens, so its offsets are ambiguous: if they count '
            "characters, pass --character-ends exclusive (fastcoref) or inclusive"
        )
    running = RunningText(name, record["text"])
    ranges = _chains(clusters, len(record["text"]), "characters", inclusive=ends == "inclusive")
    found = [[running.mention_tokens(span.start, span.end) for span in chain] for chain in ranges]
    running.document.chains = in_text_order([Span(*one) for one in chain if one] for chain in found)
    return running.document


def _clusters(record: _Record, source: Source, *other_keys: str) -> _Clusters:
    """A system's file often keeps the key in "clusters", beside its own answer."""
    keys = ["clusters", *other_keys, "predicted_clusters"]
    keys = [
        key for key in (keys[::-1] if source.predicted else keys) if record.get(key) is not None
    ]
    return _nested(record, keys[0], int, 3) if keys else []


def _chains(
    clusters: _Clusters, length: int, unit: str = "tokens", *, inclusive: bool = True
) -> list[list[Span]]:
    def span(mention: list[int]) -> Span:
        if len(mention) != 2:
            raise InputError(f"the mention {shown(mention)} is not [start, end]")
        start, end = mention[0], mention[1] + inclusive
        if not 0 <= start < end <= length:
            hint = ": ends must be inclusive" if inclusive and end == length + 1 else ""
            raise InputError(f"{shown(mention)} is not a range of the {length} {unit}{hint}")
        return Span(start, end)

    return in_text_order(map(span, cluster) for cluster in clusters)


def _speakers(record: _Record, length: int) -> list[str | None] | None:
    speakers = record.get("speakers")
    if not speakers:
        return None
    if _has_shape(speakers, list, 1):
        speakers = _flat(speakers)
    if not isinstance(speakers, list) or len(speakers) != length:
        raise InputError(f'"speakers" needs a name for each of the {length} tokens')
    names = [None if name is None or name in _NO_SPEAKER else str(name) for name in speakers]
    return names if any(names) else None


def _nested(record: _Record, key: str, kind: type, depth: int) -> list[Any]:
    if not _has_shape(record.get(key), kind, depth):
        items = "strings" if kind is str else "whole numbers"
        raise InputError(f'"{key}" must be a list of {"lists of " * (depth - 1)}{items}')
    return record[key]


def _has_shape(value: Any, kind: type, depth: int) -> bool:
    if depth == 0:
        return type(value) is kind  # True is no number here
    return isinstance(value, list) and all(_has_shape(item, kind, depth - 1) for item in value)


def _flat(lists: list[list[Any]]) -> list[Any]:
    return [item for items in lists for item in items]
