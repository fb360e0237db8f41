"""The result of scoring: counts that can be summed over any choice of documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.scoring.metrics import CONLL, Score, measure


@dataclass(frozen=True, slots=True, eq=False)
class Scores:
    """`scores["muc"].f1` and `scores["conll"].f1` are over all the documents."""

    counts: dict[str, Floats]  # for each metric, [document, 4]; BLANC has two fours
    ids: tuple[str, ...]
    genres: tuple[str | None, ...]

    def __getitem__(self, metric: str) -> Score:
        return Score(*measure(metric, self.totals).tolist())

    @property
    def totals(self) -> dict[str, Floats]:
        return {metric: counts.sum(axis=0) for metric, counts in self.counts.items()}

    @property
    def metrics(self) -> tuple[str, ...]:
        """Those counted, and "conll" if its three are among them."""
        return (*self.counts, "conll") if set(CONLL) <= set(self.counts) else tuple(self.counts)

    def as_dict(self) -> dict[str, dict[str, float]]:
        return {metric: self[metric]._asdict() for metric in self.metrics}

    def subset(self, documents: Sequence[int] | Ints) -> "Scores":
        """Keep the documents at these places."""
        places = list(documents)
        return Scores(
            {metric: counts[places] for metric, counts in self.counts.items()},
            tuple(self.ids[place] for place in places),
            tuple(self.genres[place] for place in places),
        )

    def by_genre(self) -> dict[str, "Scores"]:
        """In alphabetical order. Documents that have no genre are left out."""
        return {
            genre: self.subset([place for place, own in enumerate(self.genres) if own == genre])
            for genre in sorted(set(filter(None, self.genres)))
        }

    @staticmethod
    def join(parts: Iterable["Scores"]) -> "Scores":
        """Put together the documents of one or more results with the same metrics."""
        parts = list(parts)
        return Scores(
            {name: np.vstack([part.counts[name] for part in parts]) for name in parts[0].counts},
            tuple(name for part in parts for name in part.ids),
            tuple(genre for part in parts for genre in part.genres),
        )
