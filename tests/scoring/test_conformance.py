import json

import pytest

from anaphor.formats import read_corpus
from anaphor.scoring import METRICS, score


def test_every_value_of_the_reference_scorers(shared):
    folder = shared / "conformance"
    cases = json.loads((folder / "expected.json").read_text("utf-8"))
    assert cases
    for name, case in cases.items():
        key, response = read_corpus(folder / case["key"]), read_corpus(folder / name)
        scores = score(key, response, match=case["match"], singletons=case["singletons"])
        for metric in case.keys() & set(METRICS):
            found, expected = scores[metric], case[metric]
            assert found[:2] == pytest.approx(
                (expected["recall"], expected["precision"]), abs=1e-6
            ), (name, metric)
            if "f1_truncated" in expected:
                assert -1e-9 <= found.f1 - expected["f1_truncated"] <= 1e-4, (name, metric)
