"""Rewriting on the passages that training holds out.

python scripts/teaching/score_passages.py [MODEL]
"""

import re
import sys
from collections import Counter

from passages import LabelledPassage, read_passages

import anaphor

_APPOSED = re.compile(r",(?: [A-Z][\w.'-]*)+")


def judge(passage: LabelledPassage, document: anaphor.Document) -> Counter[str]:
    edits = {edit.start: edit for edit in document.edits if edit.kind == "pronoun"}
    heads = {
        (mention.start, mention.end): document.token_starts[mention.head]
        for entity in document.entities
        for mention in entity.mentions
    }
    counts: Counter[str] = Counter()
    for pronoun in passage.pronouns:
        chain = passage.chains[pronoun]
        counts["wanted"] += chain > 0
        if edit := edits.get(passage.mentions[pronoun][0]):
            right = 0 < chain == _chain_of(passage, edit.source, heads[edit.source])
            counts.update(replaced=1, right=right, covered=chain > 0)
    return counts


def _chain_of(passage: LabelledPassage, source: tuple[int, int], head: int) -> int:
    """The chain of the marked phrase that holds the source's head and is most like it."""
    around = [
        (abs(start - source[0]) + abs(end - source[1]), chain)
        for (start, end), chain in zip(passage.mentions, passage.chains, strict=True)
        if start <= head < end
    ]
    # A name in apposition is not marked.
    before = [
        (head - end, chain)
        for (_, end), chain in zip(passage.mentions, passage.chains, strict=True)
        if end < head and _APPOSED.fullmatch(passage.text, end, head + 1)
    ]
    return min(around or before, default=(0, 0))[1]


def main(model: str = "small") -> None:
    passages = read_passages(held_out=True)
    documents = anaphor.Resolver(model).resolve_many(one.text for one in passages)
    counts = sum(map(judge, passages, documents), Counter())
    print(
        f"{counts['right'] / counts['replaced']:.1%} right of {counts['replaced']} replacements; "
        f"{counts['covered'] / counts['wanted']:.1%} replaced of {counts['wanted']} pronouns"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
