"""The network's pass over a step's examples, with gradients: inference's stages, in PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from anaphor.analysis import RELATIONS, TYPES, Analysis, name_tags, span_heads
from anaphor.arrays import Ints
from anaphor.features.table import MentionTable
from anaphor.network import Network
from anaphor.network.heads import IMPOSSIBLE
from anaphor.network.precision import fast_products
from anaphor.neural.inputs import (
    ANAPHORICITY_WEIGHT,
    RECENT_MENTIONS,
    best_places,
    candidate_features,
    match_patterns,
)
from anaphor.neural.windows import Subwords, Window
from anaphor.training.examples import Example

_WINDOW_SUBWORDS = (128, 320)
_MASKED_SUBWORDS = 0.03
_KEPT_CANDIDATES = 28


@dataclass(frozen=True, slots=True)
class ReadWindow:
    window: Window
    words: Tensor
    tags: Tensor
    arcs: Tensor
    relations: Tensor
    spans: Tensor  # [span, scheme]


@dataclass(frozen=True, slots=True)
class ScoredMentions:
    table: MentionTable
    types: Tensor
    anaphoricity: Tensor
    candidates: Ints  # [mention, place], -1 pads
    coarse: Tensor  # [mention, place]
    kept: Ints  # [mention, place]: the best of the candidates
    fine: Tensor  # [mention, place]; having no antecedent scores 0
    places: Ints  # [mention, place]: where the kept stand among the candidates
    features: dict[str, Tensor]  # by scorer


def read_examples(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example], random: Random
) -> list[list[ReadWindow]]:
    size = random.randint(*_WINDOW_SUBWORDS)
    cut = []
    for example in examples:
        subwords = Subwords(example.words, tokenizer)
        cut.append([subwords.window(start, end) for start, end in subwords.cut(size)])
    windows = [window for of_example in cut for window in of_example]
    lengths = [len(window.subwords) for window in windows]
    inputs = torch.from_numpy(np.concatenate([window.subwords for window in windows]))
    mask = tokenizer.token_to_id("[MASK]") or tokenizer.token_to_id("<mask>") or 0
    inputs[torch.rand(len(inputs)) < _MASKED_SUBWORDS * network.training] = mask
    marks = torch.from_numpy(np.concatenate([window.marks for window in windows]))
    with fast_products(network.encoder.device.type):
        encoded = network.encoder(inputs, marks, lengths)
    states = iter(encoded.to("cpu", torch.float32).split(lengths))

    def read(window: Window) -> ReadWindow:
        arrays = window.inputs[2:]
        return ReadWindow(window, *network.words(next(states), *map(torch.from_numpy, arrays)))

    return [[read(window) for window in of_example] for of_example in cut]


def score_mentions(
    network: Network,
    example: Example,
    windows: Sequence[ReadWindow],
    chosen: Sequence[Ints],
    scheme: int,
    like: ScoredMentions | None = None,
) -> ScoredMentions:
    """Score the spans at the chosen places of each window as anaphors and antecedents.

    With `like`, another network's scores for these spans, the same pairs are scored.
    """
    placed, described, logits = [], [], []
    for read, places in zip(windows, chosen, strict=True):
        spans = read.window.span_starts[places], read.window.span_ends[places]
        tree = read.arcs.argmax(1).numpy()
        arrays = *spans, span_heads(tree, *spans)
        described.append(network.mentions(read.words, *map(torch.from_numpy, arrays)))
        logits.append(read.spans[places, scheme])
        placed.append([values + read.window.start for values in (*spans, tree)])
    vectors, types = map(torch.cat, zip(*described, strict=True))
    detected = functional.logsigmoid(torch.cat(logits))
    if example.question is not None:  # its labels say nothing about the extent of a mention
        detected = detected.detach()
    table = (
        _table(example, windows, placed, types, detected, vectors) if like is None else like.table
    )
    anaphors = np.arange(len(table))
    anaphoricity = network.anaphoricity(vectors, torch.from_numpy(match_patterns(table)))[:, scheme]
    features = like.features if like else {}

    def run(scorer: str, names: Sequence[str], candidates: Ints) -> Tensor:
        if scorer not in features:
            found = candidate_features(table, names, anaphors, candidates)
            features[scorer] = torch.from_numpy(found)
        rows = torch.from_numpy(np.maximum(candidates, 0))
        return network.get_submodule(scorer)(vectors, vectors, rows, features[scorer])

    candidates = like.candidates if like else table.index.candidates(anaphors, RECENT_MENTIONS)
    coarse = run("coarse", network.shape.coarse_features, candidates)
    coarse = (
        coarse + detected[np.maximum(candidates, 0)] + IMPOSSIBLE * torch.tensor(candidates < 0)
    )
    places = (
        like.places if like else best_places(coarse.detach().numpy(), candidates, _KEPT_CANDIDATES)
    )
    kept = np.take_along_axis(candidates, places, axis=1)
    own = detected + ANAPHORICITY_WEIGHT * functional.logsigmoid(anaphoricity)
    fine = run("fine", network.shape.fine_features, kept)[..., scheme]
    fine = fine + coarse.gather(1, torch.from_numpy(places)) + own[:, None]
    return ScoredMentions(
        table, types, anaphoricity, candidates, coarse, kept, fine, places, features
    )


def _table(
    example: Example,
    windows: Sequence[ReadWindow],
    placed: Sequence[Sequence[Ints]],
    types: Tensor,
    detected: Tensor,
    vectors: Tensor,
) -> MentionTable:
    starts, ends, heads = map(np.concatenate, zip(*placed, strict=True))
    analysis = Analysis(
        tags=name_tags(
            torch.cat([read.tags.argmax(1) for read in windows]).numpy(), example.words.forms
        ),
        heads=heads,
        relations=np.array(RELATIONS)[
            torch.cat([read.relations.argmax(1) for read in windows]).numpy()
        ],
        starts=starts,
        ends=ends,
        types=np.array(TYPES)[types.argmax(1).numpy()],
        detected=detected.detach().exp().numpy(),
        vectors=vectors.detach().numpy(),
    )
    return MentionTable(example.words, analysis)
