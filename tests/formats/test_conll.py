from pathlib import Path

import pytest
from annotated import ranges

from anaphor.errors import InputError
from anaphor.formats import read_corpus

SAMPLE = Path(__file__).parent / "samples" / "boat.conll"


def conll(*cells, header="(demo); part 000"):
    lines = [f"demo\t0\t{at}\tw{at}\t" + "_\t" * 8 + cell for at, cell in enumerate(cells)]
    return "\n".join([f"#begin document {header}", *lines, "", "#end document\n"])


def test_ontonotes_columns_are_read():
    [document] = read_corpus(SAMPLE)
    assert (document.id, document.genre) == ("nw/demo/boat_1", "nw")
    assert document.sentences[0] == ["Ada", "Voss", "sold", "her", "boat", "."]
    assert document.speakers == ["Zoë"] * 6 + [None] * 4
    assert document.tags[:3] == ["NNP", "NNP", "VBD"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["(7", "", "7)", ""], [[(0, 3)]]),
        (["(7", "(7", "7)", "7)"], [[(0, 4), (1, 3)]]),
        (["(7", "7)|(7", "7)"], [[(0, 2), (1, 3)]]),
        (["(1(2)", "1)"], [[(0, 2)], [(0, 1)]]),
        (["(1)|(2)", "(2)"], [[(0, 1)], [(0, 1), (1, 2)]]),
        (["(1\t", "-\t", "1)\t"], [[(0, 3)]]),
    ],
)
def test_brackets(read, cells, expected):
    assert ranges(read("a.conll", conll(*cells))[0]) == expected


def test_each_part_is_a_document_with_chain_numbers_of_its_own(read):
    parts = read("a.conll", conll("(0)") + conll("-", "(0)", header="(demo); part 001"))
    assert [(part.id, ranges(part)) for part in parts] == [
        ("demo_0", [[(0, 1)]]),
        ("demo_1", [[(1, 2)]]),
    ]


@pytest.mark.parametrize("ending", ["", "\t"])
def test_three_columns_without_names_or_sentence_breaks(read, ending):
    rows = ["0\tAda\t(1)", "1\twon\t_", "2\t.\t_", "3\tShe\t(1)", "4\t\t_"]
    text = "\n".join(["# begin document ", *(row + ending for row in rows), "# end document"])
    [document] = read("match.conll", text)
    assert document.id == "match"
    assert document.sentences == [["Ada", "won", "."], ["She", "_"]]
    assert ranges(document) == [[(0, 1), (3, 4)]]
    assert document.repairs == {"empty words were read as _": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("-", "(1", "-"), "line 3: a mention of '1' opens and never closes"),
        (conll("1)"), "line 2: a mention of '1' closes"),
        (conll("7"), "line 2: the last column holds '7'"),
        (conll("-").replace("#end document\n", ""), "line 3: the file ends without"),
        (conll("-").replace("#end document\n", "") + conll("-"), "line 4: a document begins"),
        (conll("-") + "demo 0 0 w -", "line 5: this line is outside"),
        (conll("-", "-").replace("w0", "[WORD]").replace("w1", "[WORD]"), "line 5: .*skeleton"),
    ],
)
def test_a_malformed_file_names_its_line_and_cause(read, text, message):
    with pytest.raises(InputError, match=f"bad.conll, {message}"):
        read("bad.conll", text)
