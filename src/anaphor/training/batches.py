"""One epoch's steps: documents, excerpts and GAP items, cut and shuffled afresh."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil
from random import Random

import numpy as np

from anaphor.formats.gap import GapItem
from anaphor.training.occupations import Twins, draw_twins
from anaphor.training.sources import Source
from anaphor.training.things import draw_thing_item

# A document is cut into pieces no longer than a number of tokens drawn from this range.
_LONGEST_PIECE = (1000, 2400)
# Users often send a few sentences, so this share of the pieces is read as short separate texts.
_EXCERPTED = 0.15
_EXCERPT_SENTENCES = (1, 2, 2, 3, 3, 4, 6, 9)
_GAP_ITEMS_PER_STEP, _TWINS_PER_STEP, _THINGS_PER_STEP = 6, 16, 8


@dataclass(slots=True)
class Batch:
    source: Source
    ranges: list[tuple[int, int]]  # of tokens; each is one text
    gap_items: list[GapItem] = field(default_factory=list)
    twins: list[Twins] = field(default_factory=list)


def plan_epoch(sources: Sequence[Source], gap: Sequence[GapItem], random: Random) -> list[Batch]:
    batches = []
    for source in sources:
        length = len(source.document.tokens)
        bounds = np.unique([0, *source.document.sentence_starts, length])
        pieces = ceil(length / random.randint(*_LONGEST_PIECE))
        wanted = [length * (cut + random.uniform(-0.2, 0.2)) / pieces for cut in range(1, pieces)]
        cuts = np.unique([0, *np.searchsorted(bounds, wanted), len(bounds) - 1]).tolist()
        for first, last in pairwise(cuts):
            excerpted = random.random() < _EXCERPTED
            ranges = []
            while first < last:
                end = min(last, first + random.choice(_EXCERPT_SENTENCES)) if excerpted else last
                ranges.append((int(bounds[first]), int(bounds[end])))
                first = end
            batches.append(Batch(source, ranges))
    random.shuffle(batches)
    drawn = random.sample(gap, min(len(gap), _GAP_ITEMS_PER_STEP * len(batches)))
    for place, item in enumerate(drawn):
        batches[place % len(batches)].gap_items.append(item)
    for batch in batches if gap else ():
        batch.twins = [draw_twins(random) for _ in range(_TWINS_PER_STEP)]
        batch.gap_items += [draw_thing_item(random) for _ in range(_THINGS_PER_STEP)]
    return batches
