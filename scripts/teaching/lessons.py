"""Lessons that the teacher reads as they are drawn, so that no text comes twice in one form."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np
import torch

from anaphor.network.precision import fast_products
from anaphor.neural.windows import Subwords
from anaphor.rawtext import join_tokens
from anaphor.training.regendering import swap_genders
from anaphor.training.renaming import new_names
from anaphor.training.start import Start
from anaphor.training.teacher import Lesson, Passage
from anaphor.words import find_words, opens_run

LESSON_WORDS, COST_OF_A_TEXT = 1500, 15  # in words
WINDOW = 400
SWAPPED, RENAMED, NO_PARAGRAPHS, EXCERPTED = 0.3, 0.2, 0.25, 0.1
SCENE_WORDS = 60  # a text this short is swapped half of the time, so that no job has a gender


@dataclass(frozen=True)
class Texts:
    texts: Sequence[str]
    share: float  # of the lessons


def draw_lesson(sources: Sequence[Texts], teacher: Start, random: Random) -> Lesson:
    [source] = random.choices(sources, [source.share for source in sources])
    excerpted = random.random() < EXCERPTED
    texts, cost = [], 0
    while cost < LESSON_WORDS:
        texts.append(vary(random.choice(source.texts), excerpted, random))
        cost += len(texts[-1].split()) + COST_OF_A_TEXT
    return Lesson(teacher.network, read(texts, teacher))


def vary(text: str, excerpted: bool, random: Random) -> str:
    words = find_words(text)
    if not len(words):
        return text
    tokens = [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
    gaps = [text[end:start] for end, start in zip(words.ends, [*words.starts[1:], 0], strict=True)]
    opens = opens_run(words.sentence)
    draw, swaps = random.random(), 0.5 if len(words) < SCENE_WORDS else SWAPPED
    if draw < swaps + RENAMED:
        # "Will" and "In" are given names too, so a sentence's first word needs more evidence.
        people = {token for token, first in zip(tokens, opens, strict=True) if not first}
        people |= {token for token, following in pairwise(tokens) if following.endswith("ed")}
        names = new_names(
            people - {one.title() for one in tokens if one.islower()}, random, swapped=draw < swaps
        )
        tokens = [names.get(one, one) for one in (swap_genders(tokens) if draw < swaps else tokens)]
    if random.random() < NO_PARAGRAPHS:
        gaps = [gap.replace("\n", " ") for gap in gaps]
    part = slice(None)
    if excerpted:
        bounds = [*np.flatnonzero(opens), len(words)]
        first = random.choice([0, random.randrange(len(bounds) - 1)])
        part = slice(bounds[first], bounds[min(first + random.randint(1, 5), len(bounds) - 1)])
    return join_tokens(tokens[part], gaps[part]).text


@torch.no_grad()
def read(texts: Sequence[str], teacher: Start) -> list[Passage]:
    cut = {}
    for text in texts:
        if len(words := find_words(text)):
            subwords = Subwords(words, teacher.tokenizer)
            cut[text] = [subwords.window(*bounds) for bounds in subwords.cut(WINDOW)]
    windows = [window for of_text in cut.values() for window in of_text]
    lengths = [len(window.subwords) for window in windows]
    inputs = (np.concatenate([window.inputs[part] for window in windows]) for part in (0, 1))
    encoder = teacher.network.encoder
    with fast_products(encoder.device.type):
        states = iter(encoder(*map(torch.from_numpy, inputs), lengths).float().cpu().split(lengths))
    passages = []
    for text, of_text in cut.items():
        vectors = torch.cat([torch.from_numpy(window.pooling) @ next(states) for window in of_text])
        passages.append(Passage(text, len(vectors), vectors))
    return passages
