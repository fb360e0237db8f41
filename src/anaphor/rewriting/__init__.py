"""The last stage: propose a name for each mention that can take one, and build the result."""

from array import array
from collections.abc import Iterator

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.document import Document, Entity, Mention, Offsets, Proposal
from anaphor.entities import Chain, Entities, Name
from anaphor.features.table import KINDS, PRONOUN, MentionTable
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
        (words.last_token[table.ends - 1] + 1).tolist(),
        words.token[table.heads_past_titles].tolist(),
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
        heads = set(table.heads[chain.mentions].tolist())
        first_noun = next((at for at in chain.mentions if table.kind[at] != PRONOUN), -1)
        for mention, name, named_at in _names_in_use(entities, chain):
            confidence = mentions[mention].confidence
            if first_noun < mention < named_at and not name.phrase.proper:
                # That confidence is in the first noun phrase, which could not be written.
                confidence = min(confidence, mentions[named_at].confidence)
            if mention in chain.stand_ins:
                name, confidence = chain.stand_ins[mention]
                named_at = name.mention
            site = Site(table, entities.syntax, chain, name, mention, heads)
            if table.family[mention]:
                changes = replace_pronoun(site)
            elif name.phrase.proper and mention in entities.phrases:
                changes = replace_noun(site, entities.phrases[mention])
            else:
                continue
            source = mentions[named_at]
            confidence = round(min(confidence, name.confidence), _DIGITS)
            proposals += [
                Proposal(*change, number, (source.start, source.end), confidence)
                for change in changes
            ]
    return tuple(sorted(proposals, key=lambda proposal: (proposal.start, -proposal.end)))


def _names_in_use(entities: Entities, chain: Chain) -> Iterator[tuple[int, Name, int]]:
    """For each mention that may need it, a name and the latest mention to have used that name.

    A name holds for the whole text, but a description such as "my father" only until the next,
    and "lions" until the text has said "the lions". A surname stands until the full name comes,
    since that may be a relative's.
    """
    name = next(iter(chain.descriptions.values()), chain.surname or chain.name)
    if name is None:
        return
    texts = {at: entities.phrases[at].text for at in chain.mentions if at in entities.phrases}
    source = next(at for at, text in texts.items() if text == name.phrase.text)
    for mention in chain.mentions:
        latest = chain.descriptions.get(mention, name)
        if name.pronouns or latest.text == f"the {name.text}":
            name = latest
        elif name is chain.surname and chain.name and texts.get(mention) == chain.name.phrase.text:
            name = chain.name
        if chain.renamings.get(mention, name).text != name.text:
            name = chain.renamings[mention]
            source = name.mention
        if texts.get(mention) == name.phrase.text:
            source = mention
        else:
            yield mention, name, source


def _first_tokens(numbers: Ints, token: Ints) -> "array[int]":
    firsts = token[opens_run(numbers)]
    firsts[:1] = 0  # the caller's first tokens may be blank
    return _compact(np.unique(firsts))


def _compact(values: Ints) -> "array[int]":
    return array("i", values.astype(np.intc).tobytes())
