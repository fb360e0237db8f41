"""Make an encoder faster, by taking heads and inner units out of its layers.

python scripts/teaching/prune.py CORPORA MODEL OUTPUT SHARE

SHARE is how much of their time the layers keep. OUTPUT gets their weights. Go on with train.py from
MODEL+OUTPUT, with MODEL for the teacher, to win back what was lost.
"""

import sys
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1]))

from finish_model import load_start
from passages import draw_quiz, read_passages
from pruning import Survey
from safetensors.torch import save_file
from train_classic import read_downloaded

from anaphor.formats.gap import read_gap
from anaphor.training.batches import plan_epoch
from anaphor.training.loop import Schedule, Trainer
from anaphor.training.sources import join_corpora

SURVEYED_SUBWORDS = 70_000


def main(corpora: str, model: str, output: str, share: str) -> None:
    splits, random = read_downloaded(corpora), Random(0)
    start, passages = load_start(model, splits), read_passages(held_out=False)
    sources = join_corpora({scheme: split.train for scheme, split in splits.items()})
    gap = read_gap(Path(corpora, "gap/gap-development.tsv"))
    batches = iter(plan_epoch(sources, gap, random))
    network = start.network.requires_grad_(False)
    network.encoder.marks.requires_grad_(True)  # which takes the gradients through every layer
    survey = Survey(network.encoder, network.shape.encoder)
    trainer = Trainer(network, start.tokenizer, Schedule(0, 0, 0))
    while survey.subwords < SURVEYED_SUBWORDS:
        step = next(batches) if random.random() < 0.5 else draw_quiz(passages, random)
        trainer.find_gradients(step, random)
    layers = survey.pruned(survey.choose(float(share))).layers
    save_file(layers.half().state_dict(prefix="encoder.layers."), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
