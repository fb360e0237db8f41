"""Instances, linking and the uses of anaphoricity, on analyses written by hand."""

import json

import numpy as np
import pytest
from classic.notation import phrases
from hypothesis import given
from hypothesis import strategies as st

from anaphor.classic.configuration import USES, Configuration, grid
from anaphor.classic.experiment import Experiment
from anaphor.classic.reading import RECENT_PHRASES, Reading
from anaphor.classic.sample import Sample
from anaphor.classic.system import Judge, Pairs, System
from anaphor.classic.texts import Text
from anaphor.corpus import AnnotatedDocument, Span
from anaphor.errors import InputError
from anaphor.learners import LEARNERS, Columns, MaxEnt, RuleList
from anaphor.learners.ripper import Rule
from anaphor.scoring import score_chains

STORY = "[Anna] met [Peter] . [She] saw [a boat] . [Anna] left . [The boat] fell . [It] fell ."
CHAINS = [[0, 2, 4], [3, 5, 6]]
ALWAYS = RuleList((Rule((), True, (0, 8)),))
NEVER = RuleList((Rule((), False, (8, 0)),))


def text(marked=STORY, chains=CHAINS, undetected=()):
    """`chains` hold places of phrases. `undetected` spans join the first chain."""
    table, _ = phrases(marked)
    spans = list(map(Span, table.starts.tolist(), table.ends.tolist()))
    key = [[spans[place] for place in chain] for chain in chains]
    key[0] += undetected
    words = table.words
    offsets = list(zip(words.starts.tolist(), words.ends.tolist(), strict=True))
    document = AnnotatedDocument("d", words.forms, [0], key, text=words.text, offsets=offsets)
    return Text(document, words, table.analysis)


def instances(sample, pairing):
    pairs, labels = sample.training_pairs(pairing)
    return set(zip(pairs.earlier.tolist(), pairs.later.tolist(), labels.tolist(), strict=True))


def test_a_phrase_is_anaphoric_if_it_is_in_a_chain_and_does_not_begin_it():
    assert np.flatnonzero(text().anaphoric).tolist() == [2, 4, 5, 6]


def test_an_undetected_antecedent_still_makes_a_phrase_anaphoric():
    found = text("Anna left . [She] fell .", [[0]], [Span(0, 1)])
    assert found.anaphoric.tolist() == [True]
    assert len(found.missed) == 1


def test_the_two_ways_of_choosing_training_pairs():
    sample = Sample([text("[Anna] met [Peter] . [She] saw [a boat] . [Anna] left .", [[0, 2, 4]])])
    both = {(0, 2, True), (1, 2, False), (3, 4, False)}
    assert instances(sample, "closest") == both | {(2, 4, True)}
    assert instances(sample, "confident") == both | {(1, 4, False), (0, 4, True)}


def test_a_name_with_only_a_pronoun_before_it_takes_that():
    sample = Sample([text("[She] fell . [Anna] left .", [[0, 1]])])
    assert instances(sample, "confident") == {(0, 1, True)}


def test_no_feature_depends_on_the_key():
    one, other = text(), text(chains=[[1, 6]])
    assert np.array_equal(one.every_pair[2], other.every_pair[2])


def test_a_study_compares_each_phrase_with_every_earlier_one_of_its_text():
    pairs = Sample([text(), text()]).pairs
    expected = [(at + i, at + j) for at in (0, 7) for j in range(7) for i in range(j)]
    assert sorted(zip(pairs.earlier, pairs.later, strict=True)) == sorted(expected)


def test_the_model_recalls_a_name_from_beyond_the_recent_phrases():
    filler = "[it] fell . " * (RECENT_PHRASES + 5)
    table, _ = phrases(f"[Anna] met [Peter] . {filler} [Anna] left .")
    earlier, _ = Reading(table).within_reach(np.array([len(table) - 1]))
    assert 0 in earlier
    assert 1 not in earlier


def test_the_model_never_links_a_man_and_a_woman_but_a_study_may():
    met = text("[Anna] met [Peter] . [He] left . [They] fell .", [[1, 2]])
    system = System(Configuration("ripper"), (Judge(ALWAYS, 1),) * 3, ALWAYS)
    found = met.candidates(system).antecedents
    assert [row[row >= 0].tolist() for row in found] == [[], [], [1], [2, 1, 0]]
    assert system.likelihoods(met.phrases, Sample([met]).pairs).min() > 0.5


@given(st.lists(st.sampled_from([0.1, 0.5, 0.6, 0.9]), min_size=10, max_size=10))
def test_the_likeliest_antecedent_above_a_half_wins_and_the_nearer_of_equals(likelihoods):
    later, earlier = np.tril_indices(5, -1)
    best = np.full((5, 1), -1)
    pairs = Pairs(earlier, later, Columns.of({"": earlier}))
    pairs.rank(np.array(likelihoods), best, np.zeros(best.shape), above=0.5)
    for phrase in range(5):
        rivals = [(likelihoods[row], earlier[row]) for row in np.flatnonzero(later == phrase)]
        assert best[phrase, 0] == max([(0.5, -1), *(r for r in rivals if r[0] > 0.5)])[1]


@given(st.tuples(*(st.integers(-1, place - 1) for place in range(7))))
def test_links_score_as_their_chains_do_against_the_whole_key(antecedents):
    sample = Sample([text(undetected=[Span(1, 2)])] * 2)
    chains = {}
    for phrase, antecedent in enumerate(antecedents):
        chains[phrase] = chains.get(antecedent, [])
        chains[phrase].append(phrase)
    expected = score_chains([[*CHAINS[0], "missed"], CHAINS[1]], set(map(tuple, chains.values())))
    links = np.array(antecedents)
    found = sample.score(np.hstack([links, np.where(links >= 0, links + 7, -1)]))
    assert found["conll"] == pytest.approx(expected["conll"])


@pytest.mark.parametrize(("linked", "recall"), [(True, 0.5), (False, 1)])
def test_an_optional_mention_counts_only_if_it_is_linked(linked, recall):
    plain = text("[Anna] left . [She] met [Peter] . [Anna] fell .", [[0, 1]])
    plain.document.chains[0].append(Span(7, 8, optional=True))
    sample = Sample([Text(plain.document, plain.table.words, plain.table.analysis)])
    assert sample.score(np.array([-1, 0, -1, 2 if linked else -1]))["muc"].recall == recall


@pytest.mark.parametrize(
    ("use", "compared"),
    [("none", range(7)), ("feature", range(7)), ("constraint", []), ("bypass", [4, 5])],
)
def test_which_phrases_a_verdict_of_not_anaphoric_skips(use, compared):
    system = System(Configuration("ripper", use, "ripper"), (Judge(NEVER, 1),) * 3, ALWAYS)
    assert np.flatnonzero(system.resolvable(text().phrases)).tolist() == list(compared)


def test_each_type_of_phrase_has_its_own_judge():
    judges = (Judge(ALWAYS, 1), Judge(NEVER, 1), Judge(NEVER, 1))
    assert np.flatnonzero(text().phrases.verdicts(judges).anaphoric).tolist() == [2, 6]


@pytest.mark.parametrize(("threshold", "anaphoric"), [(0.5, False), (0.7, False), (0.75, True)])
def test_the_threshold_is_on_not_being_anaphoric(threshold, anaphoric):
    judge = Judge(MaxEnt(bias=-1, weights={}), threshold)  # not anaphoric: 0.73
    assert set(judge.verdicts(text().phrases.columns).anaphoric) == {anaphoric}


def test_the_grids_are_those_of_the_paper():
    assert sorted(grid("ripper")) == sorted({*range(1, 11), *(1 / n for n in range(1, 11))})
    assert grid("maxent") == pytest.approx(np.linspace(0.05, 1, 20))


@pytest.fixture(scope="module")
def experiment():
    return Experiment(Sample([text()] * 12))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("use", [use for use in USES if use != "oracle"])
def test_every_system_learns_its_training_text_and_survives_json(experiment, use, learner):
    configuration = Configuration(learner, use, learner)
    assert experiment.scores(configuration, experiment.training)["muc"].recall == 1
    system = experiment.system(configuration)
    loaded = System.from_json(json.loads(json.dumps(system.to_json())))
    assert loaded.configuration == configuration
    before, after = text().candidates(system), text().candidates(loaded)
    assert np.array_equal(before.probabilities, after.probabilities)


@pytest.mark.parametrize(
    ("use", "added"), [("feature", "ANAPHORIC"), ("probability", "ANAPHORIC_PERCENT")]
)
def test_anaphoricity_can_be_a_54th_feature(experiment, use, added):
    used = experiment.system(Configuration("maxent", use)).coreference.used_features
    assert used[53:] == [added]


def test_the_oracle_drops_the_links_of_phrases_that_the_key_calls_new(experiment):
    other_boat = Sample([text(chains=[[0, 2, 4], [5, 6]])])
    plain, oracle = (Configuration("c45", use) for use in ("none", "oracle"))
    assert experiment.antecedents(plain, other_boat)[5] == 3
    assert experiment.antecedents(oracle, other_boat)[5] == -1


def test_global_optimisation_takes_the_best_point_of_the_grid():
    experiment = Experiment(Sample([text()] * 3))
    held_out = Sample([text(chains=[[0, 2], [5, 6]])])
    start = Configuration("maxent", "constraint", "maxent")

    def f1(configuration):
        return experiment.scores(configuration, held_out)["muc"].f1

    tuned = experiment.tuned(start, held_out, "muc")
    assert f1(tuned) == max(f1(start.at(value)) for value in grid("maxent"))
    # Here pronouns refer back and nothing else does, so a value for each type does better.
    assert f1(experiment.tuned_by_kind(start, held_out, "muc")) > f1(tuned)


def test_training_texts_without_a_detected_link_are_refused():
    with pytest.raises(InputError, match="nothing to learn from"):
        Sample([text(chains=[[0]], undetected=[Span(1, 2)])]).training_pairs("closest")
