"""The manifest's dev scores must be what the shipped code and weights still give."""

import pytest

import anaphor
from anaphor.evaluation import corpus_request, document_chains, score_answers
from anaphor.formats import read_corpus
from anaphor.manifest import read_manifest
from anaphor.models import model_folder


def test_small_scores_what_its_manifest_says(shared):
    dev = read_corpus(shared / "corpora/ontogum/dev")
    documents = anaphor.Resolver().resolve_many(map(corpus_request, dev))
    stated = read_manifest(model_folder("small"))["dev_conll_f1"]["ontonotes"]["no_singletons"]
    found = score_answers(dev, map(document_chains, documents))["conll"].f1
    assert found == pytest.approx(stated, abs=0.005)  # int8 sums differ between processors
