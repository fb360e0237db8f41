import pytest
from annotated import document

from anaphor.corpus import Span
from anaphor.evaluation import count_errors

KEY = document([[Span(0, 2, 1), 5], [3]], words="old Ada met Bo and she left", genre="news")


def outcomes(breakdown):
    return [name for name, count in breakdown["all"]["all"].items() for _ in range(count)]


@pytest.mark.parametrize(
    ("marked", "recall", "precision"),
    [
        ("[a:old *Ada] met Bo and [a:she] left", ["right"], ["right"]),
        ("[a:old *Ada] met Bo and she left", ["span"], []),
        ("old Ada met Bo and [a:she] left", ["span"], []),
        ("old [a:Ada] met Bo and [a:she] left", ["span"], ["span"]),
        ("[a:old *Ada] met Bo and [b:she] left", ["anaphoricity"], []),
        ("[a:old *Ada] met [a:Bo] and [a:she] left", ["right"], ["right", "anaphoricity"]),
        ("[a:old *Ada] met [b:Bo] and [b:she] left", ["link"], ["link"]),
    ],
)
def test_each_error_gets_its_cause(answer, marked, recall, precision):
    errors = count_errors([KEY], [answer(marked)])
    assert (outcomes(errors["recall"]), outcomes(errors["precision"])) == (recall, precision)


def test_errors_are_grouped_by_type_distance_and_genre(answer):
    words = "Ada . Ada she . x . the poet . x . x . x . x . I"
    key = document([[0, 2, 3, (7, 9), 18]], words=words, genre="news")
    key.sentence_starts = [0, 2, 5, 7, 10, 12, 14, 16, 18]
    result = answer("[a:Ada]. [a:Ada] [a:she]. x. the poet. x. x. x. x. [b:I]")
    found = {
        by: {value: {k: n for k, n in counts.items() if n} for value, counts in group.items()}
        for by, group in count_errors([key], [result])["recall"].items()
    }
    right, span, unlinked = {"right": 1}, {"span": 1}, {"anaphoricity": 1}
    assert found["type"] == {
        "name": right,
        "third-person pronoun": right,
        "nominal": span,
        "other pronoun": unlinked,
    }
    assert list(found["distance"].values()) == [right, right, span, unlinked]
    assert found["genre"] == {"news": {"right": 2, "span": 1, "anaphoricity": 1}}
