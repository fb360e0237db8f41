"""Teach a finished model the sentences about things, and hold it to its own outputs on prose.

python scripts/teaching/teach_things.py CORPORA MODEL OUTPUT SECONDS TEXTS.jsonl...

`anaphor train --gap` has these sentences too. This adds them in half an hour on one core, without a
teacher or the corpora. OUTPUT gets the weights, which finish_model.py makes a model of.
"""

import re
import sys
from copy import deepcopy
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1]))

import torch
from finish_model import load_start
from stepping import Stepper
from texts import read_texts, split_sentences
from train_classic import read_downloaded

from anaphor.neural.model import NeuralModel
from anaphor.training.batches import Batch
from anaphor.training.loop import Schedule, Trainer
from anaphor.training.teacher import Lesson, Passage, word_vectors
from anaphor.training.things import draw_thing_item
from anaphor.words import find_words

FIXED_LAYERS, LEARNING_RATE, ITEMS_PER_STEP, WEIGHT_OF_ITEMS = 4, 1e-4, 20, 0.5
# In sentences. Each excerpt has a pronoun, since that is where the model would drift.
LONG, SHORT = 14, (1, 1, 1, 2, 2)
PRONOUN = re.compile(r"\b(?:its?|they|them|their|s?he|his|her)\b", re.IGNORECASE)


def draw_passages(texts: list[list[str]], model: NeuralModel, random: Random) -> list[Passage]:
    def excerpt(length: int) -> str:
        sentences = random.choice(texts)
        first = random.randrange(max(1, len(sentences) - length + 1))
        text = "".join(sentences[first : first + length])
        return text if PRONOUN.search(text) else excerpt(length)

    drawn = {text: find_words(text) for text in map(excerpt, (LONG, *SHORT))}
    return [
        Passage(text, len(words), torch.from_numpy(word_vectors(words, model)))
        for text, words in drawn.items()
    ]


def main(corpora: str, name: str, output: str, seconds: str, *paths: str) -> None:
    start, random = load_start(name, read_downloaded(corpora)), Random(0)
    network, encoder, texts = start.network, start.network.encoder, read_texts(*paths)
    sentences = list(map(split_sentences, texts))
    old = deepcopy(network).eval().requires_grad_(False)
    network.requires_grad_(False)
    for part in encoder.layers[FIXED_LAYERS:], network.anaphoricity, network.fine:
        part.requires_grad_()
    # Noise would move the model away from its old outputs.
    for part in encoder, *encoder.layers, network.words, network.mentions:
        part.dropout = torch.nn.Identity()
    weights = {name: value for name, value in network.named_parameters() if value.requires_grad}
    trainer = Trainer(network, start.tokenizer, Schedule(0, 0, 0))
    stepper = Stepper(weights, LEARNING_RATE, float(seconds), Path(output))
    while stepper.left:
        lesson = Lesson(old, draw_passages(sentences, start.model(), random), lower_case=0)
        stepper.losses["prose"].update(trainer.find_gradients(lesson, random))
        held = {value: value.grad for value in weights.values() if value.grad is not None}
        items = [draw_thing_item(random) for _ in range(ITEMS_PER_STEP)]
        stepper.losses["things"].update(trainer.find_gradients(Batch(None, [], items), random))
        for value, gradient in held.items():
            value.grad = gradient if value.grad is None else gradient + WEIGHT_OF_ITEMS * value.grad
        stepper.step()


if __name__ == "__main__":
    torch.set_num_threads(1)
    main(*sys.argv[1:])
