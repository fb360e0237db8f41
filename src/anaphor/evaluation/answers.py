"""A model's chains as ranges of characters, which do not depend on anyone's tokens."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anaphor.arrays import Ints
from anaphor.document import Document, Mention
from anaphor.features.table import MentionTable


class Place(NamedTuple):
    """A mention, in half-open code-point offsets."""

    start: int
    end: int
    head: int  # where its head word starts


Chains = Sequence[Sequence[Place]]


def document_chains(document: Document) -> Chains:
    return [
        [place_of(mention, document) for mention in entity.mentions] for entity in document.entities
    ]


def place_of(mention: Mention, document: Document) -> Place:
    """Where the caller gave tokens, a mention is whole tokens, as in `Document.to_annotated`."""
    starts, ends = document.token_starts, document.token_ends
    return Place(starts[mention.token_start], ends[mention.token_end - 1], starts[mention.head])


def linked_chains(table: MentionTable, chain: Ints) -> Chains:
    """The same before entities are named. `chain` has each mention's chain, or -1 for none."""
    words = table.words
    starts, ends = words.token_offsets[words.token, 0], words.token_offsets[words.last_token, 1]
    places = np.stack([starts[table.starts], ends[table.ends - 1], starts[table.heads]], axis=1)
    chains = defaultdict(list)
    for number, place in zip(chain.tolist(), places.tolist(), strict=True):
        if number >= 0:
            chains[number].append(Place(*place))
    return list(chains.values())
