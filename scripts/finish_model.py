"""Make a model of the weights that a teaching script wrote: export it, and tune it on dev.

python scripts/finish_model.py CORPORA MODEL+WEIGHTS OUTPUT [SHARE [PARTNER]]

CORPORA is the folder that `anaphor download` wrote. MODEL is the one that the run started from.
SHARE is how much of its own weights to average in. PARTNER is a built-in model that is to have a
say in what is a mention.
"""

import sys
from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load_file
from train_classic import read_downloaded

from anaphor.rawtext import raw_text
from anaphor.training.data import Split, describe
from anaphor.training.recipe import write_model
from anaphor.training.sources import join_corpora
from anaphor.training.start import Start, from_model


def load_start(model: str, splits: Mapping[str, Split], share: float = 0) -> Start:
    name, _, weights = model.partition("+")
    start = from_model(name, splits)
    if weights:
        for part, trained in load_file(weights).items():
            start.network.get_parameter(part).data.lerp_(trained.float(), 1 - share)
    return start


def main(
    corpora: str, model: str, output: str, share: str = "0", partner: str | None = None
) -> None:
    splits = read_downloaded(corpora)
    start = load_start(model, splits, float(share))
    start.network.eval()
    sources = join_corpora({scheme: split.train for scheme, split in splits.items()})
    texts = [raw_text(source.document).text for source in sources]
    notes = {
        "by": "scripts/finish_model.py",
        "weights": Path(model.partition("+")[2]).name,
        "share_of_start": float(share),
        "corpora": describe(splits),
    }
    Path(output).mkdir()
    manifest = write_model(start, texts, splits, notes, Path(output), print, partner)
    print(manifest["dev_conll_f1"])


if __name__ == "__main__":
    main(*sys.argv[1:])
