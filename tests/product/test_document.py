import json
import pickle

import pytest
from product.handbuilt import document

from anaphor.corpus import Span
from anaphor.document import Document
from anaphor.errors import InputError

MARKED = "⟦A Zoë Lee{NNP flat Zoë}⟧ 🙂 came.\r\n\r\n⟦A:0.95 She⟧ sat. ⟦A Lee⟧ took ⟦A:0.1 hers⟧."


@pytest.fixture
def doc():
    return document(MARKED)


def test_other_choices_need_no_second_run(doc):
    assert doc.resolved.endswith("Zoë Lee sat. Lee took hers.")
    assert doc.rewrite(threshold=0).endswith("Zoë Lee sat. Lee took Zoë Lee's.")
    assert doc.rewrite(replace="all", threshold=0.99).endswith("She sat. Zoë Lee took hers.")


def test_a_span_is_rewritten_with_what_the_whole_document_knows(doc):
    start = doc.text.index("She")
    span = (start, start + len("She sat."))
    assert doc.rewrite(span=span) == "Zoë Lee sat."
    [edit] = doc.find_edits(span=span)
    assert (edit.start, edit.original, edit.resolved_start, edit.resolved_end) == (
        start,
        "She",
        0,
        7,
    )
    assert edit.source == (0, 7)
    assert doc.rewrite(span=(start + 1, start + 7)) == "he sat"
    assert doc.rewrite(span=(0, start)) + doc.rewrite(span=(start, 999)) == doc.resolved


@pytest.mark.parametrize("choice", [{"replace": "names"}, {"threshold": 60}, {"span": (5, 2)}])
def test_bad_choices_are_named(doc, choice):
    with pytest.raises(InputError, match=next(iter(choice))):
        doc.rewrite(**choice)


@pytest.mark.parametrize("marked", [MARKED, ""])
def test_results_survive_json_and_pickle(marked):
    doc = document(marked)
    stored = Document.from_dict(json.loads(json.dumps(doc.to_dict())))
    for copy in (stored, pickle.loads(pickle.dumps(doc))):
        assert copy == doc
        assert copy.rewrite(replace="all", threshold=0) == doc.rewrite(replace="all", threshold=0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"anaphor_format": 2}, "upgrade"),
        ({"anaphor_format": None}, "not a result"),
        ({"entities": [{}]}, "damaged"),
    ],
)
def test_unusable_results_are_refused(doc, change, message):
    with pytest.raises(InputError, match=message):
        Document.from_dict(doc.to_dict() | change)


def test_a_result_as_a_corpus_document(doc):
    annotated = doc.to_annotated("story")
    assert annotated.sentences[1] == ["She", "sat", "."]
    assert annotated.paragraph_starts == [0, 5]
    assert annotated.chains == [[Span(0, 2), Span(5, 6), Span(8, 9), Span(10, 11)]]
