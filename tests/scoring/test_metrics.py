from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from anaphor.errors import InputError
from anaphor.scoring import METRICS, Scores, score_chains, score_labels
from anaphor.scoring.assignment import heaviest_matching

# A chain number for each mention on each side; -1 leaves the mention out.
labellings = st.lists(st.tuples(st.integers(-1, 4), st.integers(-1, 4)), max_size=14).map(
    lambda pairs: ([key for key, _ in pairs], [response for _, response in pairs])
)


def chains_of(labels):
    return [{at for at, own in enumerate(labels) if own == n} for n in set(labels) - {-1}]


def ratio(numerator, denominator):
    return numerator / denominator if denominator else 0


def links(chains):
    return {pair for chain in chains for pair in combinations(sorted(chain), 2)}


def best_total(key, response, similarity):
    padded = response + [set()] * (len(key) - len(response))
    return max(sum(map(similarity, key, order)) for order in permutations(padded, len(key)))


def recall_by_definition(key, response):
    mentions, answered = set().union(*key), set().union(*response)

    def parts(chain):
        return sum(bool(chain & other) for other in response) + len(chain - answered)

    def resolved(chain):
        if len(chain) == 1:
            return chain in response
        return len(links([chain]) & links(response)) / len(links([chain]))

    def dice(one, other):
        return 2 * len(one & other) / (len(one) + len(other))

    return {
        "muc": ratio(sum(len(k) - parts(k) for k in key), sum(len(k) - 1 for k in key)),
        "b3": ratio(sum(len(k & r) ** 2 / len(k) for k in key for r in response), len(mentions)),
        "ceafm": ratio(best_total(key, response, lambda k, r: len(k & r)), len(mentions)),
        "ceafe": ratio(best_total(key, response, dice), len(key)),
        "lea": ratio(sum(len(k) * resolved(k) for k in key), len(mentions)),
    }


def test_a_worked_example():
    scores = score_chains(["abc", "defg"], ["ab", "cd", "fghi"])
    expected = {
        "muc": (2 / 5, 2 / 5),
        "b3": (35 / 84, 1 / 2),
        "ceafm": (4 / 7, 1 / 2),
        "ceafe": (1.3 / 2, 1.3 / 3),
        "blanc": ((2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        "lea": (5 / 21, 1 / 3),
    }
    for metric, values in expected.items():
        assert scores[metric][:2] == pytest.approx(values), metric
    assert scores["conll"].f1 == pytest.approx((0.4 + 5 / 11 + 0.52) / 3)


@given(labellings, st.booleans())
def test_the_arrays_agree_with_the_definitions(labels, singletons):
    key, response = ([c for c in chains_of(side) if singletons or len(c) > 1] for side in labels)
    scores = score_labels(*labels, singletons=singletons)
    for metric, recall in recall_by_definition(key, response).items():
        assert scores[metric].recall == pytest.approx(recall), metric
    apart, answered = (links([set().union(*side)]) - links(side) for side in (key, response))
    common = len(apart & answered)
    assert scores.totals["blanc"][4:].tolist() == [common, len(apart), common, len(answered)]


@given(labellings, st.booleans())
def test_scores_are_fractions_and_swapping_sides_swaps_recall_and_precision(labels, singletons):
    scores = score_labels(*labels, singletons=singletons)
    swapped = score_labels(*labels[::-1], singletons=singletons)
    for metric in METRICS:
        assert all(0 <= value <= 1 + 1e-12 for value in scores[metric])
        mirrored = swapped.totals[metric].reshape(-1, 2, 2)[:, ::-1].ravel()
        assert scores.totals[metric] == pytest.approx(mirrored)


@given(labellings, st.booleans())
def test_the_key_under_other_numbers_is_perfect(labels, singletons):
    key = [*labels[0], 0, 0]
    scores = score_labels(key, [-1 if n < 0 else 9 - n for n in key], singletons=singletons)
    assert all(scores[metric] == pytest.approx((1, 1, 1)) for metric in scores.metrics)


@given(st.lists(labellings, min_size=1, max_size=4))
def test_documents_scored_together_keep_their_own_counts(corpus):
    key, response = ([n for labels in corpus for n in labels[side]] for side in (0, 1))
    together = score_labels(key, response, sizes=[len(labels[0]) for labels in corpus])
    apart = Scores.join(score_chains(*map(chains_of, labels)) for labels in corpus)
    for metric in METRICS:
        assert together.counts[metric] == pytest.approx(apart.counts[metric])


def test_nothing_to_count_scores_zero():
    scores = score_chains(["a", "b"], ["a", "b"])
    assert all(scores[metric] == (0, 0, 0) for metric in scores.metrics)


def test_only_the_metrics_asked_for_are_counted():
    assert score_chains([], [], metrics=["muc"]).metrics == ("muc",)
    assert score_chains([], [], metrics="conll").metrics == ("muc", "b3", "ceafe", "conll")
    with pytest.raises(InputError, match="unknown metric 'bleu'"):
        score_chains([], [], metrics=["bleu"])


@pytest.mark.parametrize(
    ("size", "cells"), [(40, 30), (40, 200), (30, 690), (900, 2500), (300, 9000)]
)
def test_the_matching_is_as_heavy_as_scipys(size, cells):
    random = np.random.default_rng(size + cells)
    table = np.zeros((size, size - 7))
    table.flat[random.choice(table.size, cells, replace=False)] = 1 / random.integers(1, 9, cells)
    rows, columns = table.nonzero()
    chosen = heaviest_matching(rows, columns, table[rows, columns])
    assert len(set(rows[chosen])) == len(set(columns[chosen])) == len(chosen)
    best = table[linear_sum_assignment(table, maximize=True)].sum()
    assert table[rows[chosen], columns[chosen]].sum() == pytest.approx(best)


@pytest.mark.parametrize("flipped", [False, True])
def test_the_earlier_of_equal_rivals_is_matched(flipped):
    places = np.array([2, 0, 1]), np.zeros(3, dtype=np.int64)
    rows, columns = places[::-1] if flipped else places
    assert heaviest_matching(rows, columns, np.array([0.1, 0.3, 0.3])).tolist() == [1]
