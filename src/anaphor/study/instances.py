"""A study's instances as CSV, for other learners and for looking at."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from anaphor.classic.configuration import PAIRINGS
from anaphor.classic.sample import Sample
from anaphor.classic.texts import Text
from anaphor.features.anaphoricity import ANAPHORICITY_FEATURES
from anaphor.features.coreference import COREFERENCE_FEATURES
from anaphor.files import write_atomically
from anaphor.learners import Feature
from anaphor.learners.instances import Column
from anaphor.spreadsheet import csv_rows

Table = dict[str, Sequence[Any]]


def write_instances(training: Sample, test: Sample, folder: Path) -> None:
    for name, describe in (("anaphoricity", _phrases), ("coreference", _pairs)):
        with write_atomically(folder / f"{name}.csv") as stream:
            for number, (part, text) in enumerate(_texts(training, test)):
                table = describe(text)
                if number == 0:
                    stream.write(csv_rows([["part", "document", *table]]))
                rows = zip(*table.values(), strict=True)
                stream.write(csv_rows([part, text.document.id, *row] for row in rows))


def _texts(training: Sample, test: Sample) -> Iterator[tuple[str, Text]]:
    for part, sample in (("training", training), ("test", test)):
        yield from ((part, text) for text in sample.texts)


def _named(feature: Feature, column: Column) -> list[Any]:
    return list((column if feature.numeric else np.array(feature.values)[column]).tolist())


def _phrases(text: Text) -> Table:
    return {
        "phrase": range(len(text)),
        "text": [" ".join(text.table.words.forms[words]) for words in text.table.ranges],
        **{f.name: _named(f, text.phrases.columns[f.name]) for f in ANAPHORICITY_FEATURES},
        "anaphoric": text.anaphoric.astype(int).tolist(),
    }


def _pairs(text: Text) -> Table:
    earlier, later, values = text.training_pairs
    return {
        "earlier": earlier.tolist(),
        "later": later.tolist(),
        **{name: text.is_instance(name, earlier, later).astype(int).tolist() for name in PAIRINGS},
        **{f.name: _named(f, row) for f, row in zip(COREFERENCE_FEATURES, values, strict=True)},
        "coreferent": (text.chain[earlier] == text.chain[later]).astype(int).tolist(),
    }
