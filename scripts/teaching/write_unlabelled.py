"""Have a language model write text for a teacher to label, in more genres than the corpora hold.

python scripts/teaching/write_unlabelled.py SEEDS.jsonl OUTPUT PASSAGES SCENES [MODEL]

Passages go on from the first words of a sentence in SEEDS, or from a line of openings.txt. Scenes
are a sentence or two in which a pronoun could mean either of two people or things.
"""

import json
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from sampling import Writer
from texts import read_texts, split_sentences
from write_scenes import DEEDS

from anaphor.features.lexicon import given_names
from anaphor.network.precision import best_device
from anaphor.training.occupations import OCCUPATIONS
from anaphor.training.patterns import fill, read_patterns
from anaphor.training.renaming import new_names

PASSAGE_TOKENS, SCENE_TOKENS = 400, 44
CACHED_TOKENS = 1_200_000 if best_device() == "cuda" else 11_000  # 50 GB or 1 GB
OWN_OPENINGS = 0.4
LEAST_COMPRESSED = 0.42  # a text that shrinks further repeats itself
DRAWN_NAMES = 20_000


def read_choices(random: Random) -> dict[str, Sequence[str]]:
    given = random.choices(list(map(str.title, given_names())), k=DRAWN_NAMES)
    return read_patterns(Path(__file__).with_name("openings.txt")) | {
        "job": OCCUPATIONS,
        "deed": DEEDS,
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


def main(
    seeds: str, output: str, passages: str, scenes: str, model: str = "HuggingFaceTB/SmolLM2-360M"
) -> None:
    random, writer = Random(0), Writer(model)
    choices = read_choices(random)
    torch.manual_seed(0)
    seeded = list(first_words(seeds))

    def write(openings: list[str], length: int) -> Iterator[str]:
        batch = min(CACHED_TOKENS // length, 10_000)
        for first in range(0, len(openings), batch):
            yield from writer.write(openings[first : first + batch], length)

    Path(output).mkdir(exist_ok=True)
    with Path(output, "scenes.jsonl").open("w") as stream:
        openings = [fill("scene", choices, random) for _ in range(int(scenes))]
        openings = [re.sub(r" (?=[.,;])", "", one[0].upper() + one[1:]) for one in openings]
        for opening, text in zip(openings, write(openings, SCENE_TOKENS), strict=True):
            if ending := whole_sentences(text[len(opening) :].split("\n")[0], random.randint(1, 2)):
                print(json.dumps({"text": opening + ending}), file=stream)
    with Path(output, "passages.jsonl").open("w") as stream:
        openings = [
            fill("opening", choices, random)
            if random.random() < OWN_OPENINGS
            else random.choice(seeded)
            for _ in range(int(passages))
        ]
        for text in map(whole_sentences, write(openings, PASSAGE_TOKENS)):
            if len(text) > 150 and len(zlib.compress(text.encode())) > LEAST_COMPRESSED * len(text):
                print(json.dumps({"text": text}), file=stream, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
