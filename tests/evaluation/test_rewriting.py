from dataclasses import replace

import pytest
from annotated import document

from anaphor.corpus import Span
from anaphor.evaluation import judge_replacements, score_rewriting

WORDS = "old Ada and Bo said she met them and it rained"


@pytest.mark.parametrize(
    ("marked", "right"),
    [
        ("[a:old *Ada] and Bo said [a!:she] met them and it rained", True),
        ("old [a:Ada] and Bo said [a!:she] met them and it rained", True),
        ("[a:*old Ada] and Bo said [a!:she] met them and it rained", True),
        ("[a:old *Ada and Bo] said she met [a!:them] and it rained", True),
        ("[a:old *Ada and Bo] said [a!:she] met them and it rained", False),
        ("old [a:Ada] and Bo said she met [a!:them] and it rained", False),
        ("old Ada and [a:Bo] said [a!:she] met them and it rained", False),
        ("old Ada and [a:Bo] said she met them and [a!:it] rained", False),
    ],
)
@pytest.mark.parametrize("head", [1, None])
def test_the_source_must_be_in_the_pronouns_chain(answer, marked, right, head):
    key = document([[Span(0, 2, head), 5], [Span(0, 4, head), 7], [3]], words=WORDS)
    [judgement], wanted = judge_replacements(key, answer(marked))
    assert (judgement.right, wanted) == (right, 2)


def test_only_third_person_pronouns_after_a_noun_phrase_are_wanted(answer):
    words = "her aim : Ada said I hurt herself and she left ; they saw them ; this broke it"
    key = document([[0, 3, 5, 7, 9], [12, 14], [16, 18]], words=words)
    marked = (
        "her aim: [a:Ada] said I hurt herself and [a!:she] left; they saw [a!:them]; this broke it"
    )
    judgements, wanted = judge_replacements(key, answer(marked))
    assert (wanted, [one.wanted for one in judgements]) == (1, [True, False])


def test_a_contraction_is_one_replacement_and_a_verb_is_none(answer):
    key = document([[0, 2]], words="Ada said they 're here")
    result = answer("[a:Ada] said [a!:they]'re here")
    [pronoun] = result.proposals
    verb = replace(pronoun, start=17, end=21, kind="verb")
    result = replace(result, proposals=(replace(pronoun, end=16), verb))
    assert score_rewriting([key], [result]) == (1, 1, 1, 1, 1)


def test_the_threshold_trades_coverage_for_precision(answer):
    key = document([[0, 2, 6], [1, 4]], words="Ada Bo she saw him and her")
    result = answer("[a:Ada] Bo [a!:she] saw [a?:him] and her")
    strict, loose = (score_rewriting([key], [result], threshold) for threshold in (None, 0))
    assert (strict.precision, strict.coverage) == (1, 1 / 3)
    assert (loose.precision, loose.coverage) == (1 / 2, 2 / 3)


@pytest.mark.parametrize(("word", "by_name"), [("Ada", True), ("Bo", False), ("poet", False)])
def test_a_name_that_the_key_marks_only_elsewhere_is_counted_apart(answer, word, by_name):
    words = f"{word} : she lost Ada 's hat , poet"
    key = document([[2, Span(4, 6), 8]], words=words)
    result = answer(f"[{word}:{word}]: [{word}!:she] lost Ada's hat, poet")
    score = score_rewriting([key], [result])
    assert (score.precision, score.precision_by_name) == (0, by_name)
