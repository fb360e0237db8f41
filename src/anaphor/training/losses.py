"""The losses of one example. Each is a sum, and is left out where the example lacks its labels."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anaphor.analysis import span_heads
from anaphor.arrays import Bools, Ints
from anaphor.features.index import previous_equal
from anaphor.network import Network
from anaphor.network.heads import IMPOSSIBLE
from anaphor.neural.spans import CONJUNCTION, choose_spans
from anaphor.neural.windows import Window
from anaphor.training.examples import UNLABELLED, Example, Question, Range, Tree
from anaphor.training.reading import ReadWindow, score_mentions

Losses = Iterator[tuple[str, Tensor]]
WEIGHTS = {
    "tags": 0.15,
    "arcs": 0.2,
    "relations": 0.15,
    "types": 0.2,
    "mentions": 0.8,
    "anaphoricity": 0.4,
    "coarse": 0.2,
    "antecedents": 1.0,
    "gap": 2.5,
    "twins": 0.4,
    "vectors": 0.01,
}
# The scorer also sees this many of the detector's best wrong spans for each right one.
_WRONG_SPANS = 0.25
_DETECTED = 0.3


def example_losses(network: Network, example: Example, windows: Sequence[ReadWindow]) -> Losses:
    if example.tree is not None:
        for read in windows:
            yield from _tree_losses(example.tree, read)
    for scheme, chains in example.chains.items():
        number = network.shape.schemes.index(scheme)
        yield from _coreference_losses(network, example, windows, chains, number)
    if example.question is not None:
        yield from _question_losses(example.question, _answer(network, example, windows))


def twin_losses(
    network: Network,
    twins: Sequence[Example],
    read: Sequence[Sequence[ReadWindow]],
) -> Losses:
    """Twins differ only in a pronoun's gender, so they must get the same odds.

    Right answers are not enough: once a sentence is learned, they leave any bias in place. Nor
    are equal odds: without answers, the network gets them by always choosing the same person.
    """
    odds = []
    for example, windows in zip(twins, read, strict=True):
        assert example.question is not None
        if (together := _answer(network, example, windows)) is not None:
            yield from _question_losses(example.question, together)
            odds.append(together.logit())
    if len(odds) == 2:
        yield "twins", functional.smooth_l1_loss(odds[0], odds[1], reduction="sum", beta=0.5)


def _tree_losses(tree: Tree, read: ReadWindow) -> Losses:
    window = read.window
    words = slice(window.start, window.end)
    heads = tree.heads[words] - window.start
    reachable = (heads >= 0) & (heads < len(heads))
    reachable &= window.sentence.take(heads, mode="clip") == window.sentence
    yield "tags", _cross_entropy(read.tags, tree.tags[words])
    yield "arcs", _cross_entropy(read.arcs, np.where(reachable, heads, UNLABELLED))
    yield "relations", _cross_entropy(read.relations, tree.relations[words])


def _coreference_losses(
    network: Network,
    example: Example,
    windows: Sequence[ReadWindow],
    chains: dict[Range, int],
    scheme: int,
) -> Losses:
    chosen = []
    for read in windows:
        right = _among(read.window, list(chains))
        yield "mentions", _binary_cross_entropy(read.spans[:, scheme], right)
        ranking = np.argsort(np.where(right, -np.inf, -read.spans[:, scheme].detach().numpy()))
        chosen.append(np.sort(ranking[: int(right.sum() * (1 + _WRONG_SPANS)) + 1]))
    scored = score_mentions(network, example, windows, chosen, scheme)
    ranges = list(zip(scored.table.starts.tolist(), scored.table.ends.tolist(), strict=True))
    types = np.array([example.types.get(found, UNLABELLED) for found in ranges])
    chain = np.array([chains.get(found, -1) + 1 for found in ranges])
    anaphoric = previous_equal(chain) >= 0

    def corefer(candidates: Ints) -> Bools:
        return (chain[candidates] == chain[:, None]) & (candidates >= 0) & anaphoric[:, None]

    yield "types", _cross_entropy(scored.types, types)
    yield "anaphoricity", _binary_cross_entropy(scored.anaphoricity, anaphoric)
    yield "coarse", _marginal_loss(scored.coarse, corefer(scored.candidates))
    right = np.hstack([~anaphoric[:, None], corefer(scored.kept)])
    yield "antecedents", _marginal_loss(functional.pad(scored.fine, (1, 0)), right)


def _question_losses(question: Question, together: Tensor | None) -> Losses:
    if together is not None:
        answers = torch.tensor(list(question.answers.values()), dtype=torch.float32)
        yield "gap", functional.binary_cross_entropy(together, answers, reduction="sum")


def _answer(network: Network, example: Example, windows: Sequence[ReadWindow]) -> Tensor | None:
    """For each pair, the chance that the links of both end at one first mention."""
    question = example.question
    assert question is not None
    scheme = network.shape.schemes.index(question.scheme)
    chosen, found = [], dict[Range, Range]()
    for read in windows:
        window = read.window
        places = choose_spans(window, read.spans[:, scheme].detach().sigmoid().numpy(), _DETECTED)
        found |= _as_detected(question.mentions, read, places)
        missed = _among(window, [span for span in question.mentions if span not in found])
        chosen.append(np.union1d(places, np.flatnonzero(missed)))
    if not any(map(len, chosen)):
        return None
    scored = score_mentions(network, example, windows, chosen, scheme)
    ranges = list(zip(scored.table.starts, scored.table.ends, strict=True))
    wanted = [found.get(span, span) for span in question.mentions]
    if not set(wanted) <= set(ranges):  # a name that a sentence break cuts in two
        return None
    one, other = np.take(list(map(ranges.index, wanted)), list(question.answers)).T

    choices = functional.pad(scored.fine, (1, 0)).softmax(1)
    steps = torch.zeros(len(ranges), len(ranges)).scatter_add(
        1, torch.from_numpy(np.maximum(scored.kept, 0)), choices[:, 1:]
    )
    firsts = torch.linalg.solve_triangular(
        torch.eye(len(ranges)) - steps, choices[:, 0].diag(), upper=False
    )
    together: Tensor = (firsts[one] * firsts[other]).sum(1)
    return together.clamp(0, 1) * (1 - 2e-4) + 1e-4


def _as_detected(mentions: Sequence[Range], read: ReadWindow, places: Ints) -> dict[Range, Range]:
    """For each mention, the chosen span that has its head and is most like it, if there is one."""
    window, tree = read.window, read.arcs.argmax(1).numpy()
    inside = [one for one in mentions if window.start <= one[0] < one[1] <= window.end]
    asked = np.array(inside, dtype=np.int64).reshape(-1, 2) - window.start
    spans = np.stack([window.span_starts[places], window.span_ends[places]], axis=1)
    joins = np.append(0, (read.relations.argmax(1).numpy() == CONJUNCTION).cumsum())
    heads = span_heads(tree, *spans.T)
    found = {}
    for mention, span, head in zip(inside, asked, span_heads(tree, *asked.T), strict=True):
        # A list has the head of its first member.
        alike = spans[(heads == head) & (joins[spans[:, 1]] == joins[span[1]])]
        if len(alike):
            found[mention] = tuple(alike[np.abs(alike - span).sum(axis=1).argmin()] + window.start)
    return found


def _among(window: Window, ranges: Sequence[Range]) -> Bools:
    """Mark the window's spans that are among these ranges of the document's words."""
    starts, ends = window.span_starts + window.start, window.span_ends + window.start
    return np.isin(starts << 32 | ends, [start << 32 | end for start, end in ranges])


def _cross_entropy(scores: Tensor, labels: Ints) -> Tensor:
    return functional.cross_entropy(
        scores, torch.from_numpy(labels), ignore_index=UNLABELLED, reduction="sum"
    )


def _binary_cross_entropy(scores: Tensor, labels: Bools) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        scores, torch.from_numpy(labels).float(), reduction="sum"
    )


def _marginal_loss(scores: Tensor, right: Bools) -> Tensor:
    """Minus the log-probability of any right choice, over the rows that have one."""
    losses = scores.logsumexp(1) - (scores + IMPOSSIBLE * torch.from_numpy(~right)).logsumexp(1)
    return losses[torch.from_numpy(right.any(axis=1))].sum()
