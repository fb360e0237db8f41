import json
from array import array

import pytest
from annotated import phrases

from anaphor.document import Document, Entity, Mention
from anaphor.errors import InputError

TOKENS = ["Ada", "Voss", "won", ".", "She", "left", "."]
SENTENCES = [TOKENS[:4], TOKENS[4:]]
TEXT = "Ada Voss won. She left."
CLUSTERS = [[[4, 4], [0, 1]]]
SUBWORDS = {
    "sentences": [
        ["[CLS]", "Ada", "Vo", "##ss", "won", ".", "[SEP]"],
        ["[CLS]", "She", "left", ".", "[SEP]"],
    ],
    "subtoken_map": [0, 0, 1, 1, 2, 3, 3, 3, 4, 5, 6, 6],
    "sentence_map": [0] * 7 + [1] * 5,
    "clusters": [[[1, 3], [8, 8]]],
}


def result():
    mentions = (
        Mention(0, 8, "Ada Voss", 0, 2, 1, "name", 0.1, None, 1.0),
        Mention(14, 17, "She", 4, 5, 4, "pronoun", 0.9, (0, 8), 0.9),
    )
    offsets = [0, 4, 9, 12, 14, 18, 22], [3, 8, 12, 13, 17, 22, 23], [0, 4], [0]
    entity = Entity("Ada Voss", "person", (), mentions)
    return Document(TEXT, (entity,), (), *(array("i", items) for items in offsets)).to_dict()


@pytest.mark.parametrize(
    ("record", "options"),
    [
        ({"sentences": SENTENCES, "clusters": CLUSTERS}, {}),
        ({"sentences": [[], *SENTENCES, []], "predicted_clusters": CLUSTERS}, {}),
        ({"sentences": SENTENCES, "clusters": CLUSTERS, "predicted_clusters": []}, {}),
        (
            {"sentences": SENTENCES, "clusters": [], "predicted_clusters": CLUSTERS},
            {"predicted": True},
        ),
        ({"tokens": TOKENS, "text": TEXT, "clusters": CLUSTERS}, {}),
        ({"tokens": TOKENS, "clusters_token_offsets": CLUSTERS}, {}),
        ({"sentences": SENTENCES, "mention_clusters": [[[0, 0, 2], [1, 0, 1]]]}, {}),
        (SUBWORDS, {}),
        ({"text": TEXT, "clusters": [[[0, 8], [14, 17]]]}, {"character_ends": "exclusive"}),
        ({"text": TEXT, "clusters": [[[0, 7], [14, 16]]]}, {"character_ends": "inclusive"}),
        ({"text": TEXT, "clusters_char_offsets": [[[0, 7], [14, 16]]]}, {}),
        (result(), {}),
        (result() | {"sentences": SENTENCES, "clusters": [[[2, 2]]]}, {"predicted": True}),
    ],
)
def test_every_dialect_gives_the_same_document(read, record, options):
    [document] = read("a.jsonl", json.dumps(record), **options)
    assert document.sentences == SENTENCES
    assert phrases(document) == [["Ada Voss", "She"]]
    assert not document.repairs


def test_an_empty_prediction_is_not_replaced_by_the_key(read):
    record = {"sentences": SENTENCES, "clusters": CLUSTERS, "predicted_clusters": []}
    assert read("a.jsonl", json.dumps(record), predicted=True)[0].chains == []


def test_names_come_from_the_record_or_else_the_file(read):
    records = [{"doc_key": "bc/x_0"}, {"id": 7}, {}, {}]
    lines = [json.dumps(record | {"tokens": ["a"]}) for record in records]
    found = [(one.id, one.genre) for one in read("dev.jsonl", "\n".join(lines))]
    assert found == [("bc/x_0", "bc"), ("7", None), ("dev", None), ("dev-2", None)]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"tokens": [', "one whole JSON object"),
        ("[" * 100_000, "one whole JSON object"),
        ([], "one JSON object"),
        ({}, 'needs "sentences"'),
        ({"sentences": TOKENS}, "list of lists of strings"),
        ({"tokens": TOKENS, "clusters": [[[4, 7]]]}, "ends must be inclusive"),
        ({"tokens": TOKENS, "clusters": [[[-1, 0]]]}, "not a range of the 7 tokens"),
        ({"tokens": TOKENS, "clusters": [[[0, True]]]}, "whole numbers"),
        ({"tokens": TOKENS, "clusters": [[[0]]]}, r"not \[start, end\]"),
        ({"tokens": TOKENS, "speakers": ["A"]}, "each of the 7 tokens"),
        ({"sentences": SENTENCES, "mention_clusters": [[[0, 3, 5]]]}, "sentence, start, end"),
        ({"text": TEXT, "clusters": CLUSTERS}, "--character-ends"),
        (SUBWORDS | {"clusters": [[[0, 1]]]}, "begins or ends on"),
        (SUBWORDS | {"sentence_map": []}, "each word piece"),
        (json.dumps(result()).replace('"token_end": 5', '"token_end": 50'), "damaged"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_record_names_its_line_and_cause(read, record, message):
    line = record if isinstance(record, str) else json.dumps(record)
    with pytest.raises(InputError, match=f"bad.jsonl, line 3: .*{message}"):
        read("bad.jsonl", '{"tokens": []}\n\n' + line)
