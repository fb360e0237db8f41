"""What a model is told about an annotated document, and the score of its answer."""

from collections.abc import Iterable, Sequence

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError
from anaphor.evaluation.answers import Chains
from anaphor.evaluation.tokens import on_shared_tokens
from anaphor.rawtext import raw_text, speaker_turns
from anaphor.request import Request
from anaphor.scoring import METRICS, Scores, score_in_order

# Each includes those before it.
GIVEN = ("text", "tokens", "mentions")


def corpus_request(
    document: AnnotatedDocument, given: str = "text", *, speakers: bool = False
) -> Request:
    """Give a document's text and, if asked, its tokens and sentences, mentions or speakers."""
    if given not in GIVEN:
        raise InputError(f"given is {given!r}: use one of {', '.join(GIVEN)}")
    raw = raw_text(document)
    offsets = raw.offsets
    turns = speaker_turns(document.speakers, offsets) if speakers else None
    if given == "text":
        return Request(raw.text, speakers=turns)
    starts = [offsets[start][0] for start, end in document.sentence_ranges if start < end]
    mentions = None
    if given == "mentions":
        spans = sorted({span for chain in document.chains for span in chain})
        ranges = [(offsets[span.start][0], offsets[span.end - 1][1]) for span in spans]
        mentions = [(start, end) for start, end in ranges if raw.text[start:end].strip()]
    return Request(raw.text, offsets, starts, turns, mentions)


def score_answers(
    keys: Sequence[AnnotatedDocument],
    answers: Iterable[Chains],
    *,
    match: str = "exact",
    singletons: bool = False,
    metrics: Iterable[str] = METRICS,
) -> Scores:
    """Score the chains found in each key's `corpus_request`, which come in the keys' order."""
    pairs = [on_shared_tokens(key, answer) for key, answer in zip(keys, answers, strict=True)]
    cut_keys, responses = [key for key, _ in pairs], [chains for _, chains in pairs]
    return score_in_order(cut_keys, responses, match=match, singletons=singletons, metrics=metrics)
