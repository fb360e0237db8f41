"""Scoring whole documents: pairing them, matching their mentions, and the rules at the edges."""

import pytest
from annotated import chains_over, document
from hypothesis import given
from hypothesis import strategies as st

from anaphor.corpus import Span
from anaphor.errors import InputError
from anaphor.scoring import MATCHES, align_mentions, score

WORDS = "the old boat of the harbour master , it sank"


def partners(key, response, match, **fields):
    return align_mentions(key, response, document([], words=WORDS, **fields), match).tolist()


def muc_counts(key, response, **options):
    return score([document(key)], [document(response)], **options).totals["muc"].tolist()


@pytest.mark.parametrize(
    ("response", "matches"),
    [
        (Span(1, 7, 2), {"exact", "head", "partial", "min"}),
        (Span(1, 7, 6), {"exact", "partial", "min"}),
        (Span(1, 3, 2), {"head", "partial", "min"}),
        (Span(2, 3, 2), {"head", "partial"}),
        (Span(0, 8, 2), {"head", "min"}),
        (Span(1, 9, 2), {"head"}),
        (Span(4, 7, 6), set()),
    ],
)
def test_ways_of_matching(response, matches):
    key = [Span(1, 7, 2, minimal=((1, 3),))]
    assert {match for match in MATCHES if partners(key, [response], match) == [0]} == matches


def test_min_takes_any_alternative_and_ignores_a_leading_article():
    key = [Span(0, 7, minimal=((0, 3), (5, 7)))]
    for response, expected in [(Span(1, 3), 0), (Span(5, 7), 0), (Span(2, 6), -1)]:
        assert partners(key, [response], "min") == [expected]


def test_min_prefers_exact_spans_then_equal_heads_then_close_lengths():
    key = [Span(0, 7, 2, minimal=((2, 3),))]
    rivals = [Span(2, 4, 3), Span(0, 6, 5), Span(2, 3, 2), Span(0, 7, 6)]
    for count in (2, 3, 4):
        assert partners(key, rivals[:count], "min").index(0) == count - 1


def test_mentions_that_share_a_head_pair_off_by_overlap():
    key, response = [Span(0, 7, 2), Span(2, 3, 2)], [Span(2, 4, 2), Span(0, 6, 2)]
    assert partners(key, response, "head") == [1, 0]


def test_missing_heads_come_from_the_keys_tree_or_are_an_error():
    tree = [2, 2, 9, 6, 6, 6, 2, 9, 9, 9]
    assert partners([Span(0, 7)], [Span(1, 3)], "head", heads=tree) == [0]
    with pytest.raises(InputError, match="head matching needs heads, but the response marks none"):
        partners([Span(0, 7, 2)], [Span(1, 3)], "head")
    with pytest.raises(InputError, match="partial matching needs heads, but the key marks none"):
        partners([Span(0, 7)], [Span(1, 3)], "partial")


def test_an_optional_mention_counts_only_if_the_response_links_it():
    key = [[0, Span(1, 2, optional=True), 2]]
    assert muc_counts(key, [[0, 2]]) == [1, 1, 1, 1]
    assert muc_counts(key, [[0, 2], [1]]) == [1, 1, 1, 1]
    assert muc_counts(key, [[0, 1, 2]]) == [2, 2, 2, 2]
    assert muc_counts(key, [[0, 2], [1, 5]]) == [1, 2, 1, 2]


def test_a_chain_left_with_one_mention_is_a_singleton():
    key = document([[0, Span(1, 2, optional=True)], [4, 5]])
    assert score([key], [document([[4, 5]])])["conll"].f1 == 1


def test_a_repeated_span_counts_once_in_the_chain_that_begins_first():
    assert muc_counts([[0, 1]], [[0, 1, 1, 1]]) == [1, 1, 1, 1]
    assert muc_counts([[0, 1], [2, 3]], [[1, 2, 3], [0, 1]]) == [2, 2, 2, 2]
    assert muc_counts([[0, 1]], [[0], [0, 1]], singletons=True) == [1, 1, 1, 1]


def test_a_dropped_singleton_cannot_take_a_match_from_a_linked_mention():
    key = [[Span(0, 4, 2), 8]]
    assert muc_counts(key, [[Span(0, 4, 2)], [2, 8]], match="head") == [1, 1, 1, 1]


@given(chains_over(10), chains_over(10), st.sampled_from(MATCHES), st.booleans())
def test_the_order_of_chains_and_mentions_changes_nothing(key, response, match, singletons):
    def totals(*sides):
        scores = score(*([document(side)] for side in sides), match=match, singletons=singletons)
        return {metric: counts.round(9).tolist() for metric, counts in scores.totals.items()}

    backwards = ([chain[::-1] for chain in side[::-1]] for side in (key, response))
    assert totals(*backwards) == totals(key, response)


@given(chains_over(10), st.sampled_from(MATCHES))
def test_a_key_is_a_perfect_response(chains, match):
    key = [document([*chains, [11, 12]])]
    assert score(key, key, match=match, singletons=True)["conll"].f1 == pytest.approx(1)


def test_counts_are_summed_before_dividing_and_can_be_split_by_genre():
    key = [
        document([[0, 1, 2, 3]], name="a", genre="news"),
        document([[0, 1]], name="b", genre="bio"),
        document([], name="c"),
    ]
    response = [document([], name="c"), document([], name="b_0"), key[0]]
    scores = score(key, response)
    assert scores["muc"].recall == 3 / 4
    assert {genre: part["muc"].f1 for genre, part in scores.by_genre().items()} == {
        "bio": 0,
        "news": 1,
    }
    assert scores.subset([2, 0]).ids == ("c", "a")


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ([document([], name="other")], "lacks the key's document 'doc'; it has 'other'"),
        ([document([]), document([], name="doc_0")], "key lacks the response's document 'doc_0'"),
        ([document([]), document([])], "two documents called 'doc'"),
        ([document([], words=19)], "20 tokens in the key but 19"),
    ],
)
def test_documents_that_differ_are_an_error(response, message):
    with pytest.raises(InputError, match=message):
        score([document([])], response)
