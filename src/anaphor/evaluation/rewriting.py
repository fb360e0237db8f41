"""How many replacements name the right entity, and how many pronouns are replaced."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from anaphor.corpus import AnnotatedDocument, Span
from anaphor.document import Document, Proposal
from anaphor.evaluation.answers import Place, place_of
from anaphor.evaluation.keys import NAME, NOMINAL, THIRD_PERSON, KeyMentions
from anaphor.evaluation.tokens import on_shared_tokens


class Judgement(NamedTuple):
    proposal: Proposal
    right: bool  # it names the pronoun's entity in the key
    wanted: bool  # the key gives the pronoun an antecedent that is no pronoun


class RewritingScore(NamedTuple):
    replacements: int
    right: int
    wanted: int  # the key's third-person pronouns with an antecedent that is no pronoun
    wanted_replaced: int

    @property
    def precision(self) -> float:
        return self.right / max(self.replacements, 1)

    @property
    def coverage(self) -> float:
        return self.wanted_replaced / max(self.wanted, 1)


def judge_replacements(
    key: AnnotatedDocument, document: Document, proposals: Iterable[Proposal] | None = None
) -> tuple[list[Judgement], int]:
    """Judge those of `proposals` that replace a pronoun: by default all, whatever their confidence.

    Also count the pronouns that the key wants replaced.
    """
    chosen = document.proposals if proposals is None else proposals
    replacements = [proposal for proposal in chosen if proposal.kind == "pronoun"]
    places = {
        (mention.start, mention.end): place_of(mention, document)
        for entity in document.entities
        for mention in entity.mentions
    }
    cut, pairs = on_shared_tokens(
        key, [[_token_at(one.start, document), places[one.source]] for one in replacements]
    )
    mentions = KeyMentions(cut)
    wanted = set(_wanted_pronouns(mentions))
    judgements = [
        Judgement(proposal, mentions.corefer(pronoun, mentions.meant_by(source)), pronoun in wanted)
        for proposal, (pronoun, source) in zip(replacements, pairs, strict=True)
    ]
    return judgements, len(wanted)


def score_rewriting(
    keys: Sequence[AnnotatedDocument], documents: Iterable[Document], threshold: float | None = None
) -> RewritingScore:
    """Score the edits that each document makes at this threshold, by default its own."""
    judgements, wanted = [], 0
    for key, document in zip(keys, documents, strict=True):
        judged, count = judge_replacements(key, document, document.find_edits(threshold=threshold))
        judgements += judged
        wanted += count
    right = sum(judgement.right for judgement in judgements)
    replaced = sum(judgement.wanted for judgement in judgements)
    return RewritingScore(len(judgements), right, wanted, replaced)


def _token_at(offset: int, document: Document) -> Place:
    """An edit of "they're" covers the verb as well as the pronoun."""
    token = bisect_right(document.token_starts, offset) - 1
    return Place(document.token_starts[token], document.token_ends[token], offset)


def _wanted_pronouns(mentions: KeyMentions) -> Iterator[Span]:
    for chain in mentions.chains:
        named = False
        for span in chain:
            kind = mentions.phrase_type(span)
            reflexive = mentions.document.tokens[span.start].lower().endswith(("self", "selves"))
            if named and kind == THIRD_PERSON and not reflexive:
                yield span
            named |= kind in (NAME, NOMINAL)
