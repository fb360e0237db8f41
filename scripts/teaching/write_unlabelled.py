"""Have a language model write text for a teacher to label, in more genres than the corpora hold.

python scripts/teaching/write_unlabelled.py SEEDS.jsonl OUTPUT PASSAGES SCENES [MODEL]

Passages go on from the first words of a sentence in SEEDS, or from a line of openings.txt. Scenes
are a sentence or two in which a pronoun could mean either of two people or things.
"""

import json
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context
from pathlib import Path
from random import Random

import torch
from sampling import Writer
from texts import read_texts, split_sentences
from write_scenes import DEEDS

from anaphor.features.lexicon import given_names
from anaphor.network.precision import best_device
from anaphor.training.occupations import OCCUPATIONS, draw_twins
from anaphor.training.patterns import fill, read_patterns
from anaphor.training.renaming import new_names
from anaphor.training.things import draw_thing_item

PASSAGE_TOKENS, SCENE_TOKENS = 400, 44
CACHED_TOKENS = 1_000_000 if best_device() == "cuda" else 11_000  # 41 GB or 1 GB
OWN_OPENINGS = 0.4
LEAST_COMPRESSED = 0.42  # a text that shrinks further repeats itself
DRAWN = 20_000


def read_choices(random: Random) -> dict[str, Sequence[str]]:
    given = random.choices(list(map(str.title, given_names())), k=DRAWN)
    things = (draw_thing_item(random) for _ in range(DRAWN))
    twins = (random.choice(draw_twins(random)) for _ in range(DRAWN))
    return read_patterns(Path(__file__).with_name("openings.txt")) | {
        "job": OCCUPATIONS,
        "deed": DEEDS,
        "two things": [item.text[: item.pronoun[1]] for item in things],
        "two workers": [item.text[: item.pronoun[1]] for item in twins],
        "name": list(new_names(given, random).values()),
    }


def first_words(path: str) -> Iterator[str]:
    for text in read_texts(path):
        for words in map(str.split, split_sentences(text)):
            if len(words) >= 10 and words[0].istitle():
                yield " ".join(words[: min(len(words) - 1, 24)])


def whole_sentences(text: str, most: int | None = None) -> str:
    sentences = split_sentences(text)
    if sentences and not sentences[-1].rstrip("\"”’' \n").endswith((".", "!", "?")):
        sentences.pop()
    return "".join(sentences[:most]).rstrip()


def finish_scene(written: tuple[str, str]) -> str:
    opening, text = written
    ending = whole_sentences(text[len(opening) :].split("\n")[0], Random(text).randint(1, 2))
    return ending and opening + ending


def finish_passage(written: tuple[str, str]) -> str:
    text = whole_sentences(written[1])
    varied = len(zlib.compress(text.encode())) > LEAST_COMPRESSED * len(text)
    return text if len(text) > 150 and varied else ""


def main(
    seeds: str, output: str, passages: str, scenes: str, model: str = "HuggingFaceTB/SmolLM2-360M"
) -> None:
    pool = get_context("fork").Pool()  # before CUDA starts
    random, writer = Random(0), Writer(model)
    choices = read_choices(random)
    torch.manual_seed(0)
    seeded = list(first_words(seeds))

    def open_scene() -> str:
        opening = fill("scene", choices, random)
        return re.sub(r" (?=[.,;])", "", opening[0].upper() + opening[1:])

    def open_passage() -> str:
        own = random.random() < OWN_OPENINGS
        return fill("opening", choices, random) if own else random.choice(seeded)

    def write(draw: Callable[[], str], count: int, length: int) -> Iterator[tuple[str, str]]:
        batch = min(CACHED_TOKENS // length, 10_000)
        for first in range(0, count, batch):
            openings = [draw() for _ in range(min(batch, count - first))]
            yield from zip(openings, writer.write(openings, length), strict=True)

    Path(output).mkdir(exist_ok=True)
    for name, finish, written in (
        ("scenes", finish_scene, write(open_scene, int(scenes), SCENE_TOKENS)),
        ("passages", finish_passage, write(open_passage, int(passages), PASSAGE_TOKENS)),
    ):
        with Path(output, f"{name}.jsonl").open("w") as stream:
            for text in filter(None, pool.imap(finish, written, 250)):
                print(json.dumps({"text": text}), file=stream, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
