"""How many replacements name the right entity, and how many pronouns are replaced."""

import re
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
    right: bool  # the mention that gave the name is in the pronoun's chain in the key
    right_by_name: bool  # that, or the chain has the same proper name elsewhere
    wanted: bool  # the key gives the pronoun an antecedent that is no pronoun


class RewritingScore(NamedTuple):
    replacements: int
    right: int
    right_by_name: int
    wanted: int  # the key's third-person pronouns with an antecedent that is no pronoun
    wanted_replaced: int

    @property
    def precision(self) -> float:
        return self.right / max(self.replacements, 1)

    @property
    def precision_by_name(self) -> float:
        return self.right_by_name / max(self.replacements, 1)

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
    names = _chains_by_name(mentions)
    judgements = []
    for proposal, (pronoun, source) in zip(replacements, pairs, strict=True):
        right = mentions.corefer(pronoun, mentions.meant_by(source))
        namesakes = names.get(_spelling(document.entities[proposal.entity].name), set())
        by_name = right or not namesakes.isdisjoint(mentions.chains_of(pronoun))
        judgements.append(Judgement(proposal, right, by_name, pronoun in wanted))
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
    return RewritingScore(
        len(judgements),
        sum(judgement.right for judgement in judgements),
        sum(judgement.right_by_name for judgement in judgements),
        wanted,
        sum(judgement.wanted for judgement in judgements),
    )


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


def _chains_by_name(mentions: KeyMentions) -> dict[str, set[int]]:
    chains: dict[str, set[int]] = {}
    for number, chain in enumerate(mentions.chains):
        for span in chain:
            if mentions.phrase_type(span) == NAME:
                name = " ".join(mentions.document.tokens[span.start : span.end])
                chains.setdefault(_spelling(name), set()).add(number)
    return chains


def _spelling(name: str) -> str:
    """Letters and digits alone, without a possessive ending."""
    return re.sub(r"['’]s$|\W", "", name.casefold())
