"""Time and memory on awkward texts, at one size and at ten times that size.

python benchmarks/hard_input.py [MODEL] [WORDS]
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from random import Random

import anaphor
from anaphor.features.lexicon import given_names
from anaphor.scoring.report import format_table

NAMES = [name.title() for name in given_names()]
PLAIN = "the ferry she her ran it left and they sold a boat to Voss when he came".split()
# Each gives about one word.
KINDS: dict[str, Callable[[Random], str]] = {
    "no punctuation": lambda random: random.choice(PLAIN) + " ",
    "one endless word": lambda random: "".join(random.choices("abcdefgh", k=6)),
    "one pronoun": lambda random: "she ",
    "one name": lambda random: random.choice(["Ada Voss. ", "", ""]),
    "one family": lambda random: random.choice([f"{random.choice(NAMES)} Voss ran. ", "", ""]),
    "numbers": lambda random: f"{random.random() * 999:.1f}" + random.choice("\t\t\t\n"),
    "quotation marks": lambda random: random.choice(['"', "'he ", '" ', "( "]),
    "a chat": lambda random: random.choice(
        [f"\n{random.choice(NAMES[:9])}: I saw him", "", "", ""]
    ),
    "Russian": lambda random: random.choice("она он видел дом. и лодку в порту,".split()) + " ",
    "Chinese": lambda random: random.choice("她 他 看见 房子。 和 船，".split()),
}


def cost(resolver: anaphor.Resolver, text: str) -> tuple[float, float]:
    """Processor seconds, and the most MiB that Python and NumPy held."""
    start = time.process_time()
    resolver.resolve(text).rewrite()
    seconds = time.process_time() - start
    tracemalloc.start()
    resolver.resolve(text).rewrite()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak / 2**20


def main(model: str = "small", words: str = "2000") -> None:
    resolver = anaphor.Resolver(model, threads=1)
    resolver.resolve("Ada Voss sold her boat.")
    rows = [["", "Seconds", "Ten times", "MiB", "Ten times"]]
    for kind, piece in KINDS.items():
        random = Random(0)
        small, large = (
            cost(resolver, "".join(piece(random) for _ in range(times * int(words))))
            for times in (1, 10)
        )
        rows.append([kind, *(f"{run[part]:.2f}" for part in (0, 1) for run in (small, large))])
    print(format_table(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
