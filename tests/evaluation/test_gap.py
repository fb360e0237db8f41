import re

import pytest

from anaphor.evaluation import document_chains, score_gap
from anaphor.evaluation.gap import gap_answer
from anaphor.formats import GapItem


def item(text, corefers=(True, False)):
    pronoun, *names = (re.search(word, text).span() for word in (r"\b[Ss]?he\b", "Ada", "Bo"))
    return GapItem("x", text, pronoun, tuple(names), corefers)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[a:Ada] met [b:Bo] and [a:she] smiled", (True, False)),
        ("[a:Ada] met [a:Bo] and [a:she] smiled", (True, True)),
        ("[a:Ada] met [a:Bo] and she smiled", (False, False)),
        ("[a:the poet *Ada] met Bo and [a:she] smiled", (True, False)),
        ("[a:the *poet Ada] met Bo and [a:she] smiled", (True, False)),
        ("[a:*Dr. Cy Ada] met Bo and [a:she] smiled", (True, False)),
        ("[a:the *aunt of Ada] met Bo and [a:she] smiled", (False, False)),
        ("Cy told [a:the *poet] Ada met Bo and [a:she] smiled", (False, False)),
        ("[a:Ada's *aunt] met Bo and [a:she] smiled", (False, False)),
        ("[a:Ada, a friend of Bo and Cy], says [a:she] won", (True, False)),
        ("[a:Ada and Bo] say [a:she] won", (False, False)),
        ("[a:Ada Voss, Dr. Bo, or Cy] say [a:she] won", (False, False)),
    ],
)
def test_a_name_is_true_if_it_heads_a_mention_that_is_no_list(answer, marked, expected):
    result = answer(marked)
    assert gap_answer(item(result.text), document_chains(result)) == expected


def test_both_names_of_every_item_count_and_the_pronoun_gives_the_gender(answer):
    cases = [
        ("[a:Ada] met Bo. [a:She] won", (True, False)),  # right
        ("[a:Ada] met Bo, [a:she] won", (False, True)),  # one false, one missed
        ("[a:Ada] met Bo, [a:she] won", (False, False)),  # one false
        ("Ada met [a:Bo], [a:he] won", (False, True)),  # right
        ("Ada met Bo, he won", (False, True)),  # one missed
    ]
    results = [answer(marked) for marked, _ in cases]
    items = [item(result.text, true) for result, (_, true) in zip(results, cases, strict=True)]
    scores = score_gap(items, map(document_chains, results))
    assert scores["overall"] == pytest.approx((2 / 4, 2 / 4, 1 / 2))
    assert scores["feminine"] == pytest.approx((1 / 2, 1 / 3, 2 / 5))
    assert scores["masculine"] == pytest.approx((1 / 2, 1, 2 / 3))
