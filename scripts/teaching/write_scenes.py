"""Write scenes for a teacher to label: two people, then a clause with a pronoun from real prose.

python scripts/teaching/write_scenes.py OUT.jsonl COUNT TEXTS.jsonl...

In prose, two people who could both be "she" seldom stand in one short sentence, so a student that
is taught only on prose gives the pronoun to whoever came last. Pronouns' genders are drawn by lot.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

from texts import read_texts

from anaphor.training.occupations import OCCUPATIONS
from anaphor.training.regendering import swap_genders
from anaphor.training.renaming import new_names

DEEDS = Path(__file__).with_name("deeds.txt").read_text("utf-8").splitlines()
_REST = r"(?: [a-z]+){1,9}(?=[.,;!?])"
_LINKS = "because|since|after|before|when|while|until|as|though|although|so that"
# Each kind of ending, and its share of the scenes.
ENDINGS = {
    rf" and(?: then)? [a-z]+(?: [a-z]+){{0,2}} his{_REST}": 20,
    rf" and(?: then)? [a-z]+(?: [a-z]+)? him(?:{_REST}|(?=\.))": 6,
    rf", [a-z]+ing(?: [a-z]+)? (?:his|him){_REST}": 6,
    rf" to [a-z]+(?: [a-z]+)? (?:his|him|that he){_REST}": 10,
    rf" (?:for|with|about|in|on|at|from|of|after|without) his{_REST}": 8,
    rf" because (?:he|his){_REST}": 14,
    rf" (?:{_LINKS}) (?:he|his){_REST}": 10,
    rf", (?:but|and|so) (?:he|his){_REST}": 12,
    rf"\. (?:He|His|Then he|But he){_REST}": 14,
}
NEUTRAL = 16  # the first deeds say nothing of who does what next, and get a third of the scenes
NAMED = 0.4


def find_endings(paths: list[str]) -> dict[str, list[str]]:
    """With "he" for "she", since only the masculine forms tell an owner from an object."""
    found = defaultdict(set)
    for text in (" ".join(text.split()) for text in read_texts(*paths)):
        for prose in text, swap_text(text):
            for pattern in ENDINGS:
                found[pattern].update(re.findall(pattern, prose))
    return {pattern: sorted(endings) for pattern, endings in found.items()}


def swap_text(text: str) -> str:
    parts = re.split(r"( |(?<=\w)(?=[^\w ]))", text)  # words, and the gaps between them
    parts[::2] = swap_genders(parts[::2])
    return "".join(parts)


def draw_scene(endings: dict[str, list[str]], random: Random) -> str:
    [pattern] = random.choices(list(ENDINGS), list(ENDINGS.values()))
    ending, feminine = random.choice(endings[pattern]), random.random() < 0.5
    like = "Mary" if feminine else "John"
    named = random.random() < NAMED
    first, second = (
        new_names([like], random)[like] if named != (random.random() < 0.1) else f"the {job}"
        for job in random.sample(OCCUPATIONS, 2)
    )
    deed = random.choice(DEEDS[:NEUTRAL] if random.random() < 1 / 3 else DEEDS)
    opening = f"{first[0].upper()}{first[1:]} {deed} {second}"
    return f"{opening}{swap_text(ending) if feminine else ending}."


def main(output: str, count: str, *paths: str) -> None:
    endings, random = find_endings(list(paths)), Random(0)
    scenes = (json.dumps({"text": draw_scene(endings, random)}) + "\n" for _ in range(int(count)))
    Path(output).write_text("".join(scenes), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
