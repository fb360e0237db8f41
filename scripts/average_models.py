"""Average a model with one that was trained on from it, and tune the result on dev.

python scripts/average_models.py CORPORA EARLIER LATER SHARE_OF_EARLIER OUTPUT

CORPORA is the folder that `anaphor download` wrote.
"""

import sys
from pathlib import Path

from train_classic import read_downloaded

from anaphor.manifest import read_manifest
from anaphor.models import model_folder
from anaphor.rawtext import raw_text
from anaphor.training.recipe import write_model
from anaphor.training.sources import join_corpora
from anaphor.training.start import from_model


def main(corpora: str, earlier: str, later: str, share: str, output: str) -> None:
    splits = read_downloaded(corpora)
    old, new = from_model(earlier, splits), from_model(later, splits)
    for ours, theirs in zip(new.network.parameters(), old.network.parameters(), strict=True):
        ours.data.lerp_(theirs.data, float(share))
    new.network.eval()
    sources = join_corpora({scheme: split.train for scheme, split in splits.items()})
    texts = [raw_text(source.document).text for source in sources]
    notes = read_manifest(model_folder(later))["recipe"]
    notes["then"] = {"averaged_with": Path(earlier).name, "its_share": float(share)}
    Path(output).mkdir()
    print(write_model(new, texts, splits, notes, Path(output), print)["dev_conll_f1"])


if __name__ == "__main__":
    main(*sys.argv[1:])
