"""Made-up sentences in which "it" or "they" could mean two things, and what is said decides.

A firm can sue and a file can be corrupt, but not the other way round. News, contracts and manuals
turn on this, and the corpora have little of them. The sentences are model-written and
model-labelled.
"""

import re
from pathlib import Path
from random import Random

from anaphor.features.lexicon import FIRMS, PARTIES
from anaphor.formats.gap import GapItem
from anaphor.training.patterns import fill, read_patterns

_PATTERNS = read_patterns(Path(__file__).with_suffix(".txt")) | {
    "trade": FIRMS,
    "lower party": PARTIES,
    "Party": list(map(str.title, PARTIES)),
}
# "[A ...]" and "[B ...]" are the two things. "[=A it]" means the first, and "[= it]" nothing.
_MARKED = re.compile(r"\[(=?\w?) (.*?)\]")


def draw_thing_item(random: Random) -> GapItem:
    marked = fill("scene", _PATTERNS, random).replace("~", " ")  # a choice cannot open with a space
    parts = [*_MARKED.split(re.sub(r"\ba (?=[aeio])", "an ", marked)), "", ""]
    text, spans = "", {}
    for plain, role, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        spans[role] = len(text + plain), len(text + plain + words)
        text += plain + words
    text = re.sub(r"(?:^|(?<=\. ))\w", lambda letter: letter[0].upper(), text)
    [pronoun] = (role for role in spans if role.startswith("="))
    answers = pronoun == "=A", pronoun == "=B"
    return GapItem("", text, spans[pronoun], (spans["A"], spans["B"]), answers)
