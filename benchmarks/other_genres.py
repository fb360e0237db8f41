"""Rewriting in genres that no labelled corpus of ours has.

python benchmarks/other_genres.py [MODEL [things]]

The texts are model-written and model-labelled: after each pronoun stand the words that may head
its replacement. They serve as test, so nothing is chosen or mended on them. The sentences in
things.txt serve as dev: in each, "it" or "they" could mean either of two things.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import anaphor

LABELLED = re.compile(r"(\w+)\[(.*?)\]")


def judge(resolver: anaphor.Resolver, marked: str) -> Counter[str]:
    document = resolver.resolve(LABELLED.sub(r"\1", marked))
    heads = {
        (mention.start, mention.end): document.token_starts[mention.head]
        for entity in document.entities
        for mention in entity.mentions
    }
    sources = {one.start: one.source for one in document.find_edits() if one.kind == "pronoun"}
    counts: Counter[str] = Counter()
    for label in LABELLED.finditer(marked):
        start, meant = len(LABELLED.sub(r"\1", marked[: label.start()])), label[2].lower().split()
        counts["wanted"] += bool(meant)
        if start in sources:
            head = document.text[heads[sources[start]] :].lower()
            counts.update(replaced=1, right=head.startswith(tuple(meant)), covered=bool(meant))
    return counts


def main(model: str = "small", name: str = "other_genres") -> None:
    resolver = anaphor.Resolver(model)
    marked = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    texts = [line for line in marked if not line.startswith("#")]
    counts = sum((judge(resolver, text) for text in texts), Counter())
    print(
        f"{counts['right'] / counts['replaced']:.1%} right of {counts['replaced']} replacements; "
        f"{counts['covered'] / counts['wanted']:.1%} replaced of {counts['wanted']} pronouns"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
