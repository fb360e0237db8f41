"""The last stage: propose a name for each mention that can take one, and build the result."""

from array import array

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.document import Document, Entity, Mention, Offsets, Proposal
from anaphor.entities import Entities
from anaphor.features.table import KINDS, MentionTable
from anaphor.rewriting.nouns import replace_noun
from anaphor.rewriting.pronouns import replace_pronoun
from anaphor.rewriting.site import Site
from anaphor.words import opens_run

# Probabilities are rounded, which keeps stored results short.
_DIGITS = 4


def build_document(table: MentionTable, entities: Entities) -> Document:
    words = table.words
    mentions = _build_mentions(table, entities)
    return Document(
        text=words.text,
        entities=tuple(
            Entity(
                chain.label, chain.type, chain.aliases, tuple(mentions[m] for m in chain.mentions)
            )
            for chain in entities.chains
        ),
        proposals=_propose(table, entities, mentions),
        token_starts=_compact(words.token_offsets[:, 0]),
        token_ends=_compact(words.token_offsets[:, 1]),
        sentence_starts=_first_tokens(words.sentence, words.token),
        paragraph_starts=_first_tokens(words.paragraph, words.token),
    )


def _build_mentions(table: MentionTable, entities: Entities) -> dict[int, Mention]:
    words, links = table.words, entities.links
    offsets: list[Offsets] = list(
        zip(words.starts[table.starts].tolist(), words.ends[table.ends - 1].tolist(), strict=True)
    )
    fields = zip(
        offsets,
        words.token[table.starts].tolist(),
        (words.token[table.ends - 1] + 1).tolist(),
        words.token[table.heads].tolist(),
        [KINDS[kind] for kind in table.kind.tolist()],
        _rounded(links.anaphoric),
        [offsets[link] if link >= 0 else None for link in links.antecedent.tolist()],
        _rounded(links.confidence),
        strict=True,
    )
    kept = {mention for chain in entities.chains for mention in chain.mentions}
    return {
        mention: Mention(start, end, words.text[start:end], *rest)
        for mention, ((start, end), *rest) in enumerate(fields)
        if mention in kept
    }


def _rounded(probabilities: Floats) -> list[float]:
    return probabilities.astype(float).round(_DIGITS).tolist()


def _propose(
    table: MentionTable, entities: Entities, mentions: dict[int, Mention]
) -> tuple[Proposal, ...]:
    proposals = []
    for number, chain in enumerate(entities.chains):
        if (name := chain.name) is None:
            continue
        phrases = {at: entities.phrases[at] for at in chain.mentions if at in entities.phrases}
        heads = set(table.heads[chain.mentions].tolist())
        # A name is credited to its latest use, which is the one that a reader would look for.
        uses = {at for at, phrase in phrases.items() if phrase.text == name.phrase.text}
        source = mentions[min(uses)]
        for mention in chain.mentions:
            site = Site(table, entities.syntax, chain, name, mention, heads)
            if table.family[mention]:
                changes = replace_pronoun(site)
            elif mention in uses:
                source = mentions[mention]
                continue
            elif name.phrase.proper and mention in phrases:
                changes = replace_noun(site, phrases[mention])
            else:
                continue
            confidence = min(mentions[mention].confidence, round(name.confidence, _DIGITS))
            proposals += [
                Proposal(*change, number, (source.start, source.end), confidence)
                for change in changes
            ]
    return tuple(sorted(proposals, key=lambda proposal: (proposal.start, -proposal.end)))


def _first_tokens(numbers: Ints, token: Ints) -> "array[int]":
    firsts = token[opens_run(numbers)]
    firsts[:1] = 0  # the caller's first tokens may be blank
    return _compact(np.unique(firsts))


def _compact(values: Ints) -> "array[int]":
    return array("i", values.astype(np.intc).tobytes())
