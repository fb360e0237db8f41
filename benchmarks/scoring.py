"""Time `anaphor score` on a novel: all metrics, two responses and their significance test.

    python benchmarks/scoring.py                        # made-up chains, hard for CEAF
    python benchmarks/scoring.py KEY RESPONSE [OTHER]   # your own files

Needs Linux or macOS, for a process's peak memory.
"""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from anaphor.arrays import Ints
from anaphor.corpus import AnnotatedDocument, Span
from anaphor.files import write_atomically
from anaphor.formats import write_corpus

MENTIONS = 100_000
TOKENS = 4 * MENTIONS
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


def write_novel(path: Path, labels: Ints, shifts: Ints) -> Path:
    chains: dict[int, list[Span]] = {}
    for place, (label, shift) in enumerate(zip(labels.tolist(), shifts.tolist(), strict=True)):
        chains.setdefault(label, []).append(Span(4 * place + shift, 4 * place + 3, 4 * place + 2))
    sentences = list(range(0, TOKENS, 20))
    novel = AnnotatedDocument("novel", ["word"] * TOKENS, sentences, list(chains.values()))
    with write_atomically(path) as stream:
        write_corpus([novel], stream, "conllu")
    return path


def write_novels(folder: Path) -> list[Path]:
    """One response has a quarter of its mentions astray. The other's chains are random, which
    leaves CEAF one assignment problem over all of them."""
    random = np.random.default_rng(0)
    key = random.zipf(1.1, MENTIONS) % 50_000  # a few long chains and many short ones
    strayed = np.where(random.random(MENTIONS) < 0.25, random.permutation(key), key)
    shifts = (random.random(MENTIONS) < 0.1).astype(int)
    return [
        write_novel(folder / "key.conllu", key, 0 * shifts),
        write_novel(folder / "strayed.conllu", strayed, shifts),
        write_novel(folder / "random.conllu", random.integers(30_000, size=MENTIONS), shifts),
    ]


def time_score(paths: list[Path], match: str) -> None:
    command = [sys.executable, "-m", "anaphor", "score", *paths, "--singletons", "--match", match]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"anaphor score failed with --match {match}")
    seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MIB
    print(f"--match {match}: {seconds:.1f} CPU seconds, {peak:.0f} MiB at the peak")


def main() -> None:
    # Written in another process, since a child's peak memory starts from its parent's.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
        paths = list(map(Path, sys.argv[1:])) or pool.submit(write_novels, Path(folder)).result()
        for match in ("exact", "head", "partial"):
            time_score(paths, match)


if __name__ == "__main__":
    main()
