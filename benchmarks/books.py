"""Whole novels: speed and memory on Ulysses, and the characters of Pride and Prejudice.

python benchmarks/books.py ULYSSES.txt PRIDE_AND_PREJUDICE.txt
"""

import re
import resource
import sys
import time
from collections import Counter

import anaphor
from anaphor.features.pronouns import FAMILY_OF
from anaphor.files import read_text
from anaphor.scoring.report import format_table

# Each name, and the pronoun that its bearer takes. A name stands alone: no title, no surname.
NAMES = {
    "Elizabeth": "she",
    "Lizzy": "she",
    "Jane": "she",
    "Mr. Darcy": "he",
    "Darcy": "he",
    "Miss Darcy": "she",
    "Wickham": "he",
    "Mr. Bennet": "he",
    "Mrs. Bennet": "she",
}
TITLE = re.compile(r"\b(?:Mr|Mrs|Miss|Lady|Anne|Georgiana)\.?\s+$")


def words_per_second(resolver: anaphor.Resolver, text: str) -> float:
    start = time.perf_counter()
    resolver.resolve(text).rewrite()
    return len(text.split()) / (time.perf_counter() - start)


def time_book(resolver: anaphor.Resolver, text: str) -> None:
    tenth, whole = (words_per_second(resolver, part) for part in (text[: len(text) // 10], text))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(text.split()):,} words at {whole:,.0f} words/s, peak memory {peak:,.0f} MiB")
    print(f"first tenth at {tenth:,.0f} words/s; the whole runs at {whole / tenth:.0%} of that")


def follow_characters(document: anaphor.Document) -> None:
    """Count every use of a name in the text, whether or not it was found to be a mention."""
    owner = {}  # the entity of the shortest mention over each character
    mentions = [(m, at) for at, entity in enumerate(document.entities) for m in entity.mentions]
    for mention, entity in sorted(mentions, key=lambda pair: -len(pair[0].text)):
        owner.update(dict.fromkeys(range(mention.start, mention.end), entity))
    rows = [["Name", "Uses", "In one entity", "Entity", "He or she", "Right gender"]]
    for name, pronoun in NAMES.items():
        pattern = r"\b" + r"\s+".join(map(re.escape, name.split())) + r"\b"
        uses = [
            owner.get(match.end() - 1)
            for match in re.finditer(pattern, document.text)
            if not TITLE.search(document.text, max(match.start() - 14, 0), match.start())
        ]
        [(number, count)] = Counter(use for use in uses if use is not None).most_common(1)
        entity = document.entities[number]
        families = Counter(FAMILY_OF.get(mention.text.lower()) for mention in entity.mentions)
        third = sum(families[family] for family in ("he", "she", "it", "they"))
        rows.append(
            [
                name,
                str(len(uses)),
                f"{count / len(uses):.1%}",
                f"{number}: {entity.name}",
                str(families[pronoun]),
                f"{families[pronoun] / max(third, 1):.1%}",
            ]
        )
    print(format_table(rows))


if __name__ == "__main__":
    ulysses, pride_and_prejudice = map(read_text, sys.argv[1:])
    resolver = anaphor.Resolver()
    time_book(resolver, ulysses)
    follow_characters(resolver.resolve(pride_and_prejudice))
