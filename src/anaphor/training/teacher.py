"""Distillation: a larger model reads unlabelled text once, and a network learns its soft scores.

Only the teacher's word vectors are stored. Its heads are cheap, and turn them into scores for
whichever windows, spans and scheme a training step draws.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from anaphor.arrays import Floats
from anaphor.network import Network
from anaphor.neural.model import NeuralModel
from anaphor.neural.spans import choose_spans
from anaphor.neural.windows import Subwords, Window
from anaphor.training.data import fingerprint
from anaphor.training.examples import LOWER_CASE, Example
from anaphor.training.losses import Losses
from anaphor.training.reading import ReadWindow, read_examples, score_mentions
from anaphor.words import Words, find_words, opens_run

_PASSAGE_WORDS = 1400
_LESSON_WORDS = 1800  # passages share a step, until it has this many words
_DETECTED = 0.1


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    words: int
    vectors: Path | Tensor

    def load(self) -> Tensor:
        stored = self.vectors
        return (torch.from_numpy(np.load(stored)) if isinstance(stored, Path) else stored).float()


@dataclass(frozen=True, slots=True)
class Lesson:
    """One step's passages."""

    teacher: Network  # only its heads are used
    passages: list[Passage]

    def losses(self, network: Network, tokenizer: Tokenizer, random: Random) -> tuple[int, Losses]:
        examples = []
        for passage in self.passages:
            words = find_words(passage.text)
            if random.random() < LOWER_CASE:
                words = replace(words, forms=[form.lower() for form in words.forms])
            examples.append(Example(words))
        read = read_examples(network, tokenizer, examples, random)
        scheme = random.randrange(len(network.shape.schemes))
        return sum(passage.words for passage in self.passages), (
            loss
            for parts in zip(self.passages, examples, read, strict=True)
            for loss in self._passage_losses(network, *parts, scheme)
        )

    def _passage_losses(
        self,
        network: Network,
        passage: Passage,
        example: Example,
        windows: Sequence[ReadWindow],
        scheme: int,
    ) -> Losses:
        vectors = passage.load()
        taught = [self._read(vectors, read.window) for read in windows]
        chosen = []
        for read, model in zip(windows, taught, strict=True):
            yield "vectors", (read.words - model.words).square().sum()
            for name in ("tags", "arcs", "relations"):
                yield name, divergence(getattr(read, name), getattr(model, name))
            yield "mentions", _binary_divergence(read.spans, model.spans)
            detected = model.spans[:, scheme].sigmoid().numpy()
            chosen.append(choose_spans(read.window, detected, _DETECTED))
        if not any(map(len, chosen)):
            return
        wanted = score_mentions(self.teacher, example, taught, chosen, scheme)
        scored = score_mentions(network, example, windows, chosen, scheme, like=wanted)
        anaphoric = wanted.anaphoricity.sigmoid() * torch.tensor(wanted.candidates.max(1) >= 0)
        yield "types", divergence(scored.types, wanted.types)
        schemes = len(network.shape.schemes)  # the drawn one stands for them all
        yield "anaphoricity", schemes * _binary_divergence(scored.anaphoricity, wanted.anaphoricity)
        yield "coarse", schemes * divergence(scored.coarse, wanted.coarse, anaphoric)
        choices = (functional.pad(one.fine, (1, 0)) for one in (scored, wanted))
        yield "antecedents", schemes * divergence(*choices)

    def _read(self, vectors: Tensor, window: Window) -> ReadWindow:
        words = vectors[window.start : window.end]
        arrays = map(torch.from_numpy, window.inputs[3:])
        return ReadWindow(window, *self.teacher.words(words, torch.eye(len(words)), *arrays))


class Teacher:
    def __init__(self, heads: Network, passages: Sequence[Passage]) -> None:
        self._heads = heads.eval().requires_grad_(False)
        self._passages = passages

    def plan_epoch(self, random: Random) -> list[Lesson]:
        lessons, words = [], _LESSON_WORDS
        for passage in random.sample(self._passages, len(self._passages)):
            if words >= _LESSON_WORDS:
                lessons.append(Lesson(self._heads, []))
                words = 0
            lessons[-1].passages.append(passage)
            words += passage.words
        return lessons


def label_texts(
    texts: Iterable[str], model: NeuralModel, mark: str, folder: Path, threads: int
) -> list[Passage]:
    """Store the word vectors that the folder still lacks. `mark` tells one teacher from another."""
    folder.mkdir(parents=True, exist_ok=True)
    parts = enumerate(part for text in texts for part in cut_passages(text))
    files = {folder / f"{number}-{fingerprint((mark, text))}.npy": text for number, text in parts}
    lengths = {file: words for file, text in files.items() if (words := len(find_words(text)))}

    def label(file: Path) -> None:
        vectors = word_vectors(find_words(files[file]), model)
        unfinished = file.with_suffix(".part.npy")
        np.save(unfinished, vectors.astype(np.float16))
        unfinished.replace(file)

    missing = [file for file in lengths if not file.exists()]
    pool = ThreadPoolExecutor(threads)
    try:
        list(tqdm(pool.map(label, missing), total=len(missing), unit="passage", disable=None))
    finally:
        pool.shutdown(cancel_futures=True)
    return [Passage(files[file], words, file) for file, words in lengths.items()]


def word_vectors(words: Words, model: NeuralModel) -> Floats:
    subwords = Subwords(words, model.tokenizer)
    windows = (subwords.window(*bounds) for bounds in subwords.cut(model.window))
    return np.concatenate([model.calls["words"](*window.inputs)[0] for window in windows])


def cut_passages(text: str) -> Iterator[str]:
    """Parts of nearly equal length, which start where sentences do if they can."""
    words = find_words(text)
    parts = ceil(len(words) / _PASSAGE_WORDS)
    sentences = np.flatnonzero(opens_run(words.sentence) & (words.quotation == 0))
    start = 0
    for part in range(1, parts):
        even = part * len(words) // parts
        near = sentences[np.abs(sentences - even) < _PASSAGE_WORDS // 8]
        end = int(words.starts[near[np.abs(near - even).argmin()] if len(near) else even])
        yield text[start:end]
        start = end
    yield text[start:]


def divergence(scores: Tensor, wanted: Tensor, weights: Tensor | float = 1) -> Tensor:
    target = wanted.log_softmax(1)
    return ((target.exp() * (target - scores.log_softmax(1))).sum(1) * weights).sum()


def _binary_divergence(scores: Tensor, wanted: Tensor) -> Tensor:
    cost = functional.binary_cross_entropy_with_logits
    target = wanted.sigmoid()
    return cost(scores, target, reduction="sum") - cost(wanted, target, reduction="sum")
