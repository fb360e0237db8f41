from pathlib import Path

import pytest

from anaphor.errors import InputError
from anaphor.formats.gap import GapItem, read_gap

SAMPLE = (Path(__file__).parent / "samples" / "gap.tsv").read_text("utf-8")


@pytest.mark.parametrize("text", [SAMPLE, "\ufeff" + SAMPLE.replace("\n", "\r\n\r\n")])
def test_offsets_count_code_points_and_quotes_are_text(save, text):
    assert read_gap(save("gap.tsv", text)) == [
        GapItem(
            "x-1", '"Zoë" met Ada, and she smiled.', (19, 22), ((1, 4), (10, 13)), (True, False)
        )
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t19\t", "\t18\t", "line 2: the text does not have 'she' at offset '18'"),
        ("TRUE", "maybe", "line 2: A-coref is 'maybe'"),
        ("\tnone", "", "line 2: the header has 11 columns, but this line has 10"),
        ("A-offset", "offset", "line 1: .* A-offset"),
    ],
)
def test_a_malformed_file_names_its_line_and_cause(save, old, new, message):
    with pytest.raises(InputError, match=f"gap.tsv, {message}"):
        read_gap(save("gap.tsv", SAMPLE.replace(old, new)))


def test_the_published_validation_set(shared):
    assert len(read_gap(shared / "corpora/gap/gap-validation.tsv")) == 454
