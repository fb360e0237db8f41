"""Many texts as one input to an encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from anaphor.arrays import Floats, Ints
from anaphor.network.encoder import Encoder
from anaphor.network.precision import fast_products
from anaphor.neural.windows import Subwords
from anaphor.words import Words

TEACHER_WINDOW = 400


@dataclass(frozen=True)
class Packed:
    subwords: Ints  # [subword]
    marks: Ints
    owners: Ints  # the word that each is part of
    shares: Floats  # in that word's vector
    lengths: list[int]  # of the windows
    words: int

    def read(self, encoder: Encoder) -> Tensor:
        """Every word's vector, on the encoder's device."""
        arrays = self.subwords, self.marks, self.owners, self.shares
        subwords, marks, owners, shares = (torch.from_numpy(a).to(encoder.device) for a in arrays)
        with fast_products(encoder.device.type):
            states = encoder(subwords, marks, self.lengths) * shares[:, None]
        return states.new_zeros(self.words, states.shape[1]).index_add(0, owners, states)


def pack(texts: Sequence[Words], tokenizer: Tokenizer, size: int = TEACHER_WINDOW) -> Packed:
    parts, words = [], 0
    for text in texts:
        subwords = Subwords(text, tokenizer)
        for window in (subwords.window(*bounds) for bounds in subwords.cut(size)):
            pooling = window.pooling
            parts.append((window.subwords, window.marks, words + pooling.argmax(0), pooling.max(0)))
            words += len(pooling)
    lengths = [len(subwords) for subwords, *_ in parts]
    return Packed(*map(np.concatenate, zip(*parts, strict=True)), lengths, words)
