"""Train the built-in classic model on the corpora that anaphor download fetches.

    python scripts/train_classic.py CORPORA

It reads the analysis of the built-in small model, so run it again whenever that changes.
"""

import sys
from pathlib import Path

from anaphor.classic.training import train_classic
from anaphor.cli.progress import track
from anaphor.training.data import describe, read_splits

FOLDER = Path(__file__).parents[1] / "src/anaphor/models/classic"
CORPORA = {"ontonotes": "ontogum", "gum": "gum", "litbank": "litbank"}

if __name__ == "__main__":
    named = [f"{scheme}={Path(sys.argv[1], name)}" for scheme, name in CORPORA.items()]
    corpora = read_splits(named, without_genres=(), seed=0)
    manifest = train_classic(
        corpora, FOLDER, share_analysis=True, track=track, notes={"corpora": describe(corpora)}
    )
    for scheme, found in manifest["schemes"].items():
        print(f"{scheme}: dev CoNLL F1 {found['dev']['conll']['f1']:.1%}, {found['configuration']}")
