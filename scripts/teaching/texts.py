"""Unlabelled texts, drawn and varied so that none comes twice in one form."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np

from anaphor.jobs.records import Reader, find_inputs
from anaphor.rawtext import join_tokens
from anaphor.training.regendering import swap_genders
from anaphor.training.renaming import new_names
from anaphor.words import find_words, opens_run

COST_OF_A_TEXT = 15  # in words
SWAPPED, RENAMED, NO_PARAGRAPHS, EXCERPTED = 0.3, 0.2, 0.25, 0.1
SCENE_WORDS = 60  # a text this short is swapped half of the time, so that no job has a gender


@dataclass(frozen=True)
class Texts:
    texts: Sequence[str]
    share: float  # of the draws


def read_texts(*paths: str) -> list[str]:
    return [one.request.text for one in Reader(sys.exit).read(find_inputs(paths, None, print))]


def split_sentences(text: str) -> list[str]:
    """Each with the space after it."""
    words = find_words(text)
    later = words.starts[opens_run(words.sentence)][1:].tolist()
    return [text[start:end] for start, end in pairwise([0, *later, len(text)])]


def read_shares(shares: Iterable[str]) -> list[Texts]:
    """Each is FILE=SHARE."""
    pairs = (one.rsplit("=", 1) for one in shares)
    return [Texts(read_texts(path), float(share)) for path, share in pairs]


def draw_texts(sources: Sequence[Texts], words: int, random: Random) -> list[str]:
    """From one source, so that they are of like length."""
    [source] = random.choices(sources, [source.share for source in sources])
    excerpted = random.random() < EXCERPTED
    texts = []
    while words > 0:
        texts.append(vary(random.choice(source.texts), excerpted, random))
        words -= len(texts[-1].split()) + COST_OF_A_TEXT
    return texts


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
