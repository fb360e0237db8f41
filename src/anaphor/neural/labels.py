"""The corpora's transcripts have no labels, and the encoder reads worse with them in the text."""

from dataclasses import fields, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anaphor.analysis import Analysis
from anaphor.words import Words

# The scorer passes over so unlikely a mention. Its name and its speaker's "I" link it instead.
_UNSEEN = 1e-6


def without_labels(words: Words) -> Words:
    said = ~words.heading
    columns = {field.name: getattr(words, field.name) for field in fields(words)}
    del columns["text"], columns["prose"], columns["forms"], columns["token_offsets"]
    columns = {name: column[said] for name, column in columns.items()}
    return replace(words, forms=list(compress(words.forms, said)), **columns)


def with_labels(words: Words, spoken: Analysis) -> Analysis:
    """Add each label, as a person's name, to the analysis of the other words."""
    said = np.flatnonzero(~words.heading)
    starts, ends = (
        np.flatnonzero(np.diff(words.label, prepend=False, append=False)).reshape(-1, 2).T
    )

    tags = np.where(words.label, "NNP", "SYM").astype(spoken.tags.dtype)
    relations = np.where(words.label, "flat", "punct").astype(spoken.relations.dtype)
    heads = np.arange(len(words))
    heads[words.label] = np.repeat(starts, ends - starts)
    relations[starts] = "root"
    tags[said], relations[said], heads[said] = spoken.tags, spoken.relations, said[spoken.heads]

    places = np.searchsorted(said[spoken.starts], starts)

    def merged(column: NDArray[Any], of_labels: Any) -> NDArray[Any]:
        return np.insert(column, places, of_labels, axis=0)

    return Analysis(
        tags,
        heads,
        relations,
        merged(said[spoken.starts], starts),
        merged(said[spoken.ends - 1] + 1, ends),
        merged(spoken.types, "person"),
        merged(spoken.detected, _UNSEEN),
        merged(spoken.vectors, 0),
    )
