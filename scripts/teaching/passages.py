"""Passages in many genres, in which sense or the verb decides a pronoun.

The files in passages/ are model-written and model-labelled. A line is a passage, "[1 words]" is a
mention, and equal numbers corefer, except that "[0 it]" refers to no phrase.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tokenizers import Tokenizer

from anaphor.features.pronouns import FAMILY_OF
from anaphor.network import Network
from anaphor.training.examples import Answers, Range, question_example
from anaphor.training.losses import Losses, example_losses
from anaphor.training.reading import read_examples

# Neighbouring lines can be variants of one another, so whole blocks are held out.
BLOCK, HELD_OUT_ONE_IN = 10, 8
QUIZ_CHARACTERS = 3500
_PIECE = re.compile(r"\[(?P<opens>\d+) |(?P<closes>\])|[^\[\]]+")
_DEFINITE = re.compile(r"(?!An? )[A-Z]|(the|this|that|these|those|his|her|its|their|my|our|your) ")


@dataclass(frozen=True)
class LabelledPassage:
    text: str
    mentions: list[Range]  # offsets
    chains: list[int]

    @property
    def pronouns(self) -> list[int]:
        forms = (self.text[start:end].lower() for start, end in self.mentions)
        return [place for place, form in enumerate(forms) if form in FAMILY_OF]

    @property
    def answers(self) -> Answers:
        """Each pronoun, name and definite phrase, with the nearest noun of each chain.

        With every pair, one wrong link in a long chain would count many times.
        """
        pronouns, answers = self.pronouns, {}
        nouns = [place for place in range(len(self.chains)) if place not in pronouns]
        for place, chain in enumerate(self.chains):
            nearest = {self.chains[noun]: noun for noun in nouns if noun < place}
            if place in pronouns:
                nearest = {self.chains[noun]: noun for noun in reversed(nouns)} | nearest
            elif not _DEFINITE.match(self.text, self.mentions[place][0]):
                continue
            answers |= {(place, noun): chain == other > 0 for other, noun in nearest.items()}
        return answers


@dataclass(frozen=True)
class Quiz:
    """One step's passages."""

    passages: Sequence[LabelledPassage]

    def losses(self, network: Network, tokenizer: Tokenizer, random: Random) -> tuple[int, Losses]:
        scheme = network.train().shape.schemes[0]
        examples = [
            question_example(one.text, one.mentions, answers, scheme, random)
            for one in self.passages
            if (answers := one.answers)
        ]
        read = read_examples(network, tokenizer, examples, random)
        return sum(len(example.words) for example in examples), (
            loss
            for example, windows in zip(examples, read, strict=True)
            for loss in example_losses(network, example, windows)
        )


def draw_quiz(passages: Sequence[LabelledPassage], random: Random) -> Quiz:
    drawn: list[LabelledPassage] = []
    while sum(len(one.text) for one in drawn) < QUIZ_CHARACTERS:
        drawn.append(random.choice(passages))
    return Quiz(drawn)


def read_passages(*, held_out: bool) -> list[LabelledPassage]:
    return [
        parse(line)
        for file in sorted(Path(__file__).with_suffix("").glob("*.txt"))
        for number, line in enumerate(file.read_text("utf-8").splitlines())
        if (number // BLOCK % HELD_OUT_ONE_IN == 0) == held_out
    ]


def parse(line: str) -> LabelledPassage:
    text, opened, mentions, chains = "", [], [], []
    for piece in _PIECE.finditer(line.replace("\\n", "\n")):
        if piece["opens"]:
            opened.append((int(piece["opens"]), len(text)))
        elif piece["closes"]:
            chain, start = opened.pop()
            mentions.append((start, len(text)))
            chains.append(chain)
        else:
            text += piece[0]
    return LabelledPassage(text, mentions, chains)
