"""Make a model of the weights that a teaching script wrote: export it, and tune it on dev.

python scripts/finish_model.py CORPORA MODEL+WEIGHTS OUTPUT [SHARE [PARTNER]]

CORPORA is the folder that `anaphor download` wrote. MODEL is the one that the run started from.
SHARE is how much of its own weights to average in. PARTNER is a built-in model that is to have a
say in what is a mention.
"""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from safetensors.torch import load_file
from torch import Tensor
from train_classic import read_downloaded

from anaphor.network import Network
from anaphor.rawtext import raw_text
from anaphor.training.data import Split, describe
from anaphor.training.recipe import write_model
from anaphor.training.sources import join_corpora
from anaphor.training.start import Start, from_model


def load_start(model: str, splits: Mapping[str, Split], share: float = 0) -> Start:
    name, _, weights = model.partition("+")
    start = from_model(name, splits)
    if weights:
        saved = load_file(weights)
        start = replace(start, network=with_layers_of(start.network, saved))
        for part, trained in saved.items():
            start.network.get_parameter(part).data.lerp_(trained.float(), 1 - share)
    return start


def with_layers_of(network: Network, weights: Mapping[str, Tensor]) -> Network:
    """The network, with these weights if they are for pruned layers."""
    own, shape = network.state_dict(), network.shape.encoder
    if all(own[name].shape == value.shape for name, value in weights.items()):
        return network
    weights = {**own, **weights}
    merged, inner = (
        [
            weights[f"encoder.layers.{number}.{part}.weight"].shape[1]
            for number in range(shape.layers)
        ]
        for part in ("merge", "narrow")
    )
    sizes = [(width // shape.head_width, units) for width, units in zip(merged, inner, strict=True)]
    pruned = Network(replace(network.shape, encoder=replace(shape, pruned=sizes)))
    pruned.load_state_dict(weights)
    return pruned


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
