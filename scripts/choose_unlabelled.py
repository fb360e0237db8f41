"""Choose the text that a teacher reads, keeping out every text that anaphor is measured on.

python scripts/choose_unlabelled.py CORPORA OUT.jsonl PATH=WORDS...

CORPORA is the folder that `anaphor download` wrote. About WORDS words are drawn from each PATH.
PATH=USED+WORDS passes over the words that PATH=USED drew, so that a second round gets new text.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from anaphor.files import write_atomically
from anaphor.formats import read_corpus
from anaphor.formats.gap import read_gap
from anaphor.jobs.records import Reader, find_inputs
from anaphor.training.teacher import cut_passages

SHARED_WORDS = 8  # a passage that has a run this long from a dev or test text is left out
BENCHMARK_BOOK = "prejudice"


def runs(text: str) -> set[int]:
    words = re.findall(r"[a-z]+", text.lower())
    return {hash(tuple(words[at : at + SHARED_WORDS])) for at in range(len(words) - SHARED_WORDS)}


def measured_texts(corpora: Path) -> Iterator[str]:
    for corpus in ("gum", "litbank"):
        for part in ("dev", "test"):
            yield from (" ".join(one.tokens) for one in read_corpus(corpora / corpus / part))
    for part in ("validation", "test"):
        yield from (item.text for item in read_gap(corpora / f"gap/gap-{part}.tsv"))


def take(passages: Iterator[str], words: int) -> Iterator[str]:
    while words > 0 and (passage := next(passages, None)) is not None:
        words -= len(passage.split())
        yield passage


def main(corpora: str, output: str, *shares: str) -> None:
    measured = set().union(*map(runs, measured_texts(Path(corpora))))
    with write_atomically(output) as stream:
        for path, wanted in (share.rsplit("=", 1) for share in shares):
            records = Reader(sys.exit).read(find_inputs([path], None, print))
            passages = [
                passage
                for record in records
                if BENCHMARK_BOOK not in record.id.lower()
                for passage in cut_passages(record.request.text)
            ]
            clean = [passage for passage in passages if measured.isdisjoint(runs(passage))]
            shuffled = iter(Random(0).sample(clean, len(clean)))
            *_, chosen = (list(take(shuffled, int(words))) for words in wanted.split("+"))
            stream.writelines(json.dumps({"text": passage}) + "\n" for passage in chosen)
            words = sum(len(passage.split()) for passage in chosen)
            print(f"{path}: {words:,} words; {len(passages) - len(clean)} passages overlapped")


if __name__ == "__main__":
    main(*sys.argv[1:])
