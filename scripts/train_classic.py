"""Train the built-in classic model on the corpora that anaphor download fetches.

    python scripts/train_classic.py CORPORA

It reads the analysis of the built-in small model, so run it again whenever that changes.
"""

import sys
from pathlib import Path

from anaphor.classic.training import train_classic
from anaphor.cli.progress import track
from anaphor.training.data import Split, describe, read_splits

FOLDER = Path(__file__).parents[1] / "src/anaphor/models/classic"
CORPORA = {"ontonotes": "ontogum", "gum": "gum", "litbank": "litbank"}


def read_downloaded(folder: str) -> dict[str, Split]:
    named = [f"{scheme}={Path(folder, name)}" for scheme, name in CORPORA.items()]
    return read_splits(named, without_genres=(), seed=0)


if __name__ == "__main__":
    corpora = read_downloaded(sys.argv[1])
    manifest = train_classic(
        corpora, FOLDER, share_analysis=True, track=track, notes={"corpora": describe(corpora)}
    )
    for scheme, found in manifest["schemes"].items():
        print(f"{scheme}: dev CoNLL F1 {found['dev']['conll']['f1']:.1%}, {found['configuration']}")
