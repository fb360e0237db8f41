import numpy as np
import pytest

from anaphor.learners import Columns, Feature, Instances

FEATURES = (
    Feature("A", ("N", "Y")),
    Feature("B", ("I", "NA", "C")),
    Feature("C", ("N", "Y")),
    Feature("D", bins=(1, 4)),
)


@pytest.fixture(scope="session")
def draw_instances():
    """Cases that are positive if A = Y and B = C, or if D >= 8, with some labels flipped."""

    def draw(size, noise=0.0, seed=0):
        random = np.random.default_rng(seed)
        columns = {
            feature.name: random.integers(len(feature.values) or 10, size=size)
            for feature in FEATURES
        }
        labels = ((columns["A"] == 1) & (columns["B"] == 2)) | (columns["D"] >= 8)
        return Instances(FEATURES, Columns.of(columns), labels ^ (random.random(size) < noise))

    return draw
