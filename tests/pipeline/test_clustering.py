"""Clustering and hints on scores written by hand.

A text is phrases between bars. Each is one mention, and a capitalised one is a person's name.
"""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor.analysis import TAGS, Analysis, name_tags
from anaphor.clustering import link_mentions
from anaphor.clustering.nearby import nearby_nouns
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.table import MentionTable
from anaphor.links import Linking
from anaphor.neural.hints import with_hints
from anaphor.neural.model import as_candidates
from anaphor.words import find_words, word_ranges

PLACES = 4


def table_of(phrases, *, joiner=" ;\n\n", frame="{}", kind="person"):
    text = frame.format(joiner.join(phrases))
    offsets, position = [], 0
    for phrase in phrases:
        start = text.index(phrase, position)
        offsets.append((start, position := start + len(phrase)))
    words = find_words(text)
    starts, ends = word_ranges(words, offsets).T
    heads = np.arange(len(words))
    for start, end in zip(starts, ends, strict=True):
        heads[start:end] = end - 1
    tags = [
        "PRP" if form.lower() in FAMILY_OF else "NNP" if form[0].isupper() else "NN"
        for form in words.forms
    ]
    analysis = Analysis(
        name_tags(np.array([TAGS.index(tag) for tag in tags]), words.forms),
        heads,
        np.full(len(words), "dep", dtype="U10"),
        starts,
        ends,
        np.full(len(phrases), kind),
        np.ones(len(phrases)),
        np.zeros((len(phrases), 1)),
    )
    return MentionTable(words, analysis)


def scored(table, links):
    """`links` gives some mentions their antecedents' log-odds, best first."""
    antecedents, scores = np.full((len(table), PLACES), -1), np.full((len(table), PLACES), -np.inf)
    for mention, options in links.items():
        antecedents[mention, : len(options)] = list(options)
        scores[mention, : len(options)] = list(options.values())
    return antecedents, scores


def cluster(text, links=None, **how):
    table = table_of(text.split("|"), **how)
    candidates = as_candidates(*scored(table, links or {}), np.zeros(len(table)))
    return link_mentions(table, np.ones(len(table)), candidates, Linking(exclusive=True))


def letters(text, links=None, **how):
    """One letter for each mention, the same within a chain."""
    chain = cluster(text, links, **how).chain.tolist()
    return "".join(chr(ord("a") + list(dict.fromkeys(chain)).index(number)) for number in chain)


def test_a_later_name_that_points_at_a_pronoun_draws_it_to_its_person():
    text, unsure = "Kallergis|Soutsos|he|Kallergis", {1: 3.2, 0: 3}
    assert letters(text, {2: unsure, 3: {0: 5}}) == "abba"
    assert letters(text, {2: unsure, 3: {2: 5}}) == "abaa"


def test_a_pronoun_waits_for_a_likelier_person_who_is_named_after_it():
    assert letters("Kallergis|he|Soutsos", {1: {0: 0.5}, 2: {1: 3}}) == "abb"
    assert letters("Kallergis|he|Soutsos", {1: {0: 3}, 2: {1: -1}}) == "aab"


def test_a_pronoun_after_a_doubtful_link_has_the_description_as_a_stand_in():
    links = cluster("Ruiz|the doctor|she|her", {1: {0: 0.2}, 2: {1: 6}, 3: {2: 6}})
    assert links.confidence[3] < 0.6
    for pronoun in (2, 3):
        [(mention, confidence)] = links.stand_ins[pronoun]
        assert mention == 1 and confidence > 0.98


def test_a_sure_name_needs_no_stand_in():
    assert not cluster("Ruiz|the doctor|she", {1: {0: 3}, 2: {1: 6}}).stand_ins


@pytest.mark.parametrize("seed", range(5))
def test_nearby_probabilities_are_those_of_sampled_links(seed):
    random = np.random.default_rng(seed)
    size, draws = 80, 4000
    table = table_of([random.choice(["the doctor", "she"]) for _ in range(size)])
    antecedents = np.maximum(np.arange(size)[:, None] - [1, 2, 3], 0)
    steps = random.dirichlet([1, 1, 1, 0.3], size)
    steps[0] = 0, 0, 0, 1
    first = np.tile(np.arange(size), (draws, 1))
    for mention in range(size):
        chosen = np.append(antecedents[mention], mention)[random.choice(4, draws, p=steps[mention])]
        first[:, mention] = first[np.arange(draws), chosen]
    pronouns = table.family > 0
    nouns, found = nearby_nouns(table, np.zeros(size, int), pronouns, antecedents, steps[:, :3])
    sampled = (first[:, pronouns, None] == first[:, nouns]).mean(axis=0)
    near = (abs(nouns - np.flatnonzero(pronouns)[:, None]) < 20) & (nouns > 0) & (nouns < size - 1)
    assert not found[pronouns[nouns]].any()
    assert abs(found - sampled)[near & ~pronouns[nouns]].max() < 0.05


def test_the_parts_of_an_apposition_do_not_share_out_a_pronouns_confidence():
    def confidence(relation):
        table = table_of(["our landlord", "the baker", "he"], joiner=", ")
        first, second, _ = table.heads
        table.analysis.heads[second], table.analysis.relations[second] = first, relation
        table = MentionTable(table.words, table.analysis)
        candidates = as_candidates(*scored(table, {2: {0: 5, 1: 4.8}}), np.zeros(3))
        return link_mentions(table, np.ones(3), candidates, Linking(exclusive=True)).confidence[2]

    assert confidence("appos") > 0.95
    assert confidence("parataxis") < 0.6


@pytest.mark.parametrize(
    ("text", "kind", "discouraged"),
    [
        ("the ball|him", "object", True),
        ("the dog|him", "animal", False),
        ("France|her", "place", False),
        ("France|him", "place", True),
        ("Ford|him", "organization", False),
        ("the ball|it", "object", False),
    ],
)
def test_he_and_she_shun_a_thing(text, kind, discouraged):
    table = table_of(text.split("|"), kind=kind)
    _, scores = with_hints(table, *scored(table, {1: {0: 1}}))
    assert (scores[1, 0] < 0) == discouraged


def test_an_entity_gets_the_sum_of_its_mentions():
    assert letters("a nurse|she|a judge|her", {1: {0: 5}, 3: {2: 1.2, 0: 1, 1: 1}}) == "aaba"


def test_a_link_must_beat_having_no_antecedent():
    assert letters("a nurse|she|her", {1: {0: -0.1}, 2: {1: 0.1}}) == "abb"


def test_he_never_joins_she_and_takes_his_next_choice():
    assert letters("a judge|a nurse|she|he", {2: {1: 5}, 3: {1: 3, 0: 1}}) == "abba"


def test_a_name_takes_the_gender_of_most_of_its_pronouns():
    assert letters("Rin|he|she|her", {1: {0: 1}, 2: {0: 4}, 3: {0: 4}}) == "abaa"


def test_a_given_name_decides_only_between_pronouns_that_disagree():
    assert letters("Peter|her|he", {1: {0: 4}, 2: {0: 4}}) == "aba"
    assert letters("Peter|her|she", {1: {0: 4}, 2: {0: 4}}) == "aaa"


def test_i_is_not_you_in_one_quotation():
    links = {1: {0: 3}, 2: {0: 3}}
    assert letters("I|you|my", links, joiner=" ; ", frame='"{}"') == "aba"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Hale|Miss Hale|Hale|Mrs. Hale", "abac"),
        ("Nora Quist|Quist|Nora|Dr. Quist|N. Quist", "aaaaa"),
        ("Anna Quist|Peter Quist|Anna|Mr. Quist|Quist", "ababc"),
        ("Poor Nora|Nora", "aa"),
        ("Thomas|Tom", "ab"),
        ("Ivo Hale|" * 12 + "Ivo|" + "Ivo Quist|" * 12 + "Ivo", "a" * 13 + "b" * 13),
        ("Margaret|" * 12 + "Meg", "a" * 13),
        ("Jane Hale|" + "Mrs. Hale|" * 12 + "Jane", "a" + "b" * 12 + "a"),
    ],
)
def test_names_are_sorted_out_without_any_link(text, expected):
    assert letters(text) == expected


def test_no_link_joins_relatives_or_two_frequent_characters():
    assert letters("Anna Quist|Nora Quist", {1: {0: 9}}) == "ab"
    assert letters("Anna|" * 12 + "Nora|" * 11 + "Nora", {12: {11: 9}}) == "a" * 12 + "b" * 12


@pytest.mark.parametrize(("pronoun", "expected"), [("he", "aab"), ("she", "aaa")])
def test_a_married_woman_is_not_the_doctor_unless_the_doctor_is_she(pronoun, expected):
    assert letters(f"Dr. Ruiz|{pronoun}|Mrs. Ruiz", {1: {0: 5}}) == expected


def test_a_sure_link_joins_a_rare_other_name():
    assert letters("Samuel Clemens|Twain", {1: {0: 3}}) == "aa"


def test_no_link_joins_two_surnames_with_one_title():
    assert letters("Mr. Ruiz|Mr. Tapp", {1: {0: 9}}) == "ab"


def test_a_name_that_is_only_likely_to_be_another_persons_stays_apart():
    assert letters("Kim|she|Melanie|her", {1: {0: 6}, 2: {1: 1.5}, 3: {2: 6}}) == "aabb"


def test_a_main_character_takes_in_no_unrelated_name():
    assert letters("Nora|" * 30 + "Quist|Norrie", {30: {29: 9}, 31: {29: 9}}) == "a" * 30 + "ba"


def test_a_nameless_chain_goes_to_the_person_who_returns():
    assert letters("Nora|a stranger|she|Nora", {2: {1: 4}, 3: {2: 3}}) == "aaaa"


def test_confidence_falls_along_a_chain_of_doubtful_links():
    links = cluster("Nora|she|her|Nora", {1: {0: 1}, 2: {1: 1}})
    assert links.confidence == pytest.approx([1, 0.731, 0.731**2, 1], abs=0.002)
    assert links.antecedent.tolist() == [-1, 0, 1, 2]


@given(st.data())
def test_any_scores_give_chains_of_one_gender_with_links_that_point_back(data):
    pool = ["he", "she", "it", "Nora", "Mr. Hale", "Mrs. Hale", "Hale", "a judge"]
    phrases = data.draw(st.lists(st.sampled_from(pool), min_size=1, max_size=12))
    links = {
        mention: {data.draw(st.integers(0, mention - 1)): data.draw(st.floats(-4, 6))}
        for mention in range(1, len(phrases))
    }
    found, gender = cluster("|".join(phrases), links), table_of(phrases).marked_gender
    for mention, antecedent in enumerate(found.antecedent):
        assert antecedent < mention
        assert antecedent < 0 or found.chain[antecedent] == found.chain[mention]
        assert len(set(gender[found.chain == found.chain[mention]]) - {0}) <= 1


def best_after_hints(table, links):
    antecedents, scores = with_hints(table, *scored(table, links))
    return np.where(scores[:, 0] > 0, antecedents[:, 0], -1).tolist()


def test_a_names_usual_gender_tips_a_close_call_and_no_more():
    assert best_after_hints(table_of(["Mary", "John", "she"]), {2: {1: 2, 0: 1}})[2] == 0
    assert best_after_hints(table_of(["Andrea", "he"]), {1: {0: 4}})[1] == 0


def test_a_name_that_the_lists_lack_is_as_good_as_one_that_they_have():
    assert best_after_hints(table_of(["Mary", "Okoye", "she"]), {2: {1: 1.2, 0: 1}})[2] == 1


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["the northern runway", "the southern runway"], -1),
        (["the Sixth Amendment", "the Tenth Amendment"], -1),
        (["the northern runway", "the runway"], 0),
        (["the old runway", "the cracked runway"], 0),
    ],
)
def test_contrasting_modifiers_part_two_things(phrases, expected):
    assert best_after_hints(table_of(phrases, kind="object"), {1: {0: 2}})[1] == expected


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["the older brother", "the younger brother"], -1),
        (["the older brother", "the elder brother"], 0),
        (["the former mayor", "the current mayor"], -1),
        (["the former mayor", "the young mayor"], 0),
        (["Tom's mother", "Ana's mother"], -1),
        (["my", "she"], -1),
        (["they", "you"], -1),
        (["they", "we"], 0),
    ],
)
def test_contrasting_words_part_two_people(phrases, expected):
    assert best_after_hints(table_of(phrases), {1: {0: 1.5}})[1] == expected


@pytest.mark.parametrize(("pronoun", "expected"), [("she", 0), ("he", -1), ("they", -1)])
def test_a_pronoun_in_an_opening_clause_means_a_subject_that_agrees(pronoun, expected):
    table = table_of([pronoun, "Mary"], joiner=" left , ", frame="After {} waved")
    table.analysis.heads[:] = [2, 2, 5, 5, 5, 5]
    table.analysis.relations[:] = ["mark", "nsubj", "advcl", "punct", "nsubj", "root"]
    assert best_after_hints(table, {})[1] == expected


def test_an_acronym_goes_to_the_name_that_it_abbreviates():
    table = table_of(["the Harbour Pilots Guild", "the Port Board", "the HPG", "the XYZ"], kind="x")
    assert best_after_hints(table, {}) == [-1, -1, 0, -1]


@pytest.mark.parametrize(("noun", "expected"), [("name", 0), ("hero", -1)])
def test_a_name_goes_to_the_one_whose_name_it_is(noun, expected):
    table = table_of(["Her", "Lola"], joiner=f" {noun} is ")
    table.analysis.heads[:] = [1, 3, 3, 3]
    table.analysis.relations[:] = ["nmod:poss", "nsubj", "cop", "root"]
    assert best_after_hints(table, {})[1] == expected


@pytest.mark.parametrize(("conjunction", "expected"), [("&", 0), ("and", -1)])
def test_a_firm_with_two_names_can_be_it(conjunction, expected):
    table = table_of([f"Voss {conjunction} Ruiz", "it"], kind="organization")
    table.analysis.heads[:3] = [0, 2, 0]
    table.analysis.relations[:3] = ["root", "cc", "conj"]
    assert best_after_hints(table, {1: {0: -1}})[1] == expected


@pytest.mark.parametrize(("verb", "meant"), [("pays", 0), ("gives notice", 0), ("expires", 1)])
def test_an_it_that_does_what_only_a_party_can_means_the_party(verb, meant):
    table = table_of(["tenant", "lease", "it"], joiner=" ", frame=f"{{}} {verb}", kind="object")
    table.analysis.heads[2], table.analysis.relations[2] = 3, "nsubj"
    assert best_after_hints(table, {2: {1: 2, 0: 0}})[2] == meant


def test_hers_has_an_owner_however_low_the_network_scores_her():
    table = table_of(["Petra", "the prize", "hers"])
    table.analysis.types[1] = "object"
    assert best_after_hints(table, {2: {1: -7, 0: -8}})[2] == 0


def test_a_narrator_is_one_person_and_takes_the_name_that_others_call_them():
    phrases = ["I"] * 100 + ["Hale", "I", "Nora"] + ["Nora"] * 15
    table = table_of(phrases)
    table.words.quotation[table.starts[102] :] = 1
    links = {100: {99: 5}, 101: {100: 5}, 103: {101: 6}, 104: {101: 6}}
    candidates = as_candidates(*scored(table, links), np.zeros(len(table)))
    chain = link_mentions(table, np.ones(len(table)), candidates, Linking(exclusive=True)).chain
    assert np.flatnonzero(chain != chain[0]).tolist() == [100]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Edith|she|they", "aab"), ("Robin|they|their", "aaa"), ("the firm|it|they", "aaa")],
)
def test_they_joins_any_chain_but_one_of_he_or_she(text, expected):
    assert letters(text, {1: {0: 5}, 2: {1: 5}}) == expected


def test_a_group_is_not_given_to_a_main_character_whose_name_points_at_it():
    links = {40: {39: 5}, 42: {41: 5}, 43: {41: 5}}
    assert letters("Edith|" * 40 + "she|the sisters|they|Edith", links)[-4:] == "abba"


def test_a_name_is_one_persons_with_or_without_its_accents():
    assert letters("José Marín|Ana Ruiz|Jose Marin|Marin") == "abaa"
    assert letters("Anna Petrova|Анна Anna Petrova") == "aa"


def test_a_second_extent_of_a_phrase_is_no_entity_of_its_own():
    whole = table_of(["the old pilot", "she"])
    starts, ends = np.array([0, 1, 4]), np.array([3, 3, 5])
    spans = {"starts": starts, "ends": ends, "detected": np.array([0.9, 0.6, 1])}
    analysis = replace(
        whole.analysis, **spans, types=np.full(3, "person"), vectors=np.zeros((3, 1))
    )
    table = MentionTable(whole.words, analysis)
    candidates = as_candidates(*scored(table, {2: {0: 5}}), np.zeros(3))
    links = link_mentions(table, np.ones(3), candidates, Linking(exclusive=True, singleton=0.5))
    assert links.chain.tolist() == [0, -1, 0]


@pytest.mark.parametrize(
    ("names", "meant"),
    [
        (["Priya", "Kenji"], 0),
        (["Zoë", "Paul"], 0),
        (["Okoye", "Paul"], 0),
        (["Rita", "Ana James", "James"], 2),
    ],
)
def test_a_pronoun_leaves_a_name_of_the_other_gender_for_one_that_may_fit(names, meant):
    last = len(names)
    assert best_after_hints(table_of([*names, "she"]), {last: {last - 1: 5, 0: -1}})[last] == meant


@pytest.mark.parametrize(
    ("phrases", "meant"),
    [
        (["the nun", "the groom", "she"], 0),
        (["the man", "Emma", "he"], 0),
        (["the pilot", "the council", "she"], 0),
        (["the council", "the pilot", "it"], 0),
        (["the council", "the baby", "it"], 1),
        (["the council", "the retailer", "it"], 1),
        (["the council", "the tenant", "it"], 1),
        (["the pilot", "the judge", "she"], 1),
    ],
)
def test_a_pronoun_leaves_a_noun_that_it_does_not_fit(phrases, meant):
    assert best_after_hints(table_of(phrases), {2: {1: 3, 0: 0}})[2] == meant


def mothers(uses, ties):
    """Two women, then a thread of "mother" that starts from the first. `ties` adds other links."""
    text = "|".join(["Lydia", "Harriet", *["mother"] * uses])
    links = {2: {0: 0.1}} | {mention: {mention - 1: 5} for mention in range(3, uses + 2)}
    for mention, name in ties.items():
        links[mention] = {mention - 1: 5, name: 4.9}
    return letters(text, links)


def test_a_few_descriptions_follow_one_link():
    assert mothers(5, {}) == "ab" + "a" * 5


def test_one_doubtful_link_does_not_carry_a_book_of_descriptions():
    assert mothers(40, {}) == "aba" + "c" * 39


def test_descriptions_stay_with_a_name_that_many_point_at():
    assert mothers(40, dict.fromkeys(range(10, 16), 0)) == "ab" + "a" * 40


def test_descriptions_go_to_the_name_that_they_point_at_most():
    assert mothers(40, dict.fromkeys(range(10, 16), 1)) == "aba" + "b" * 39


def test_descriptions_of_a_man_do_not_go_to_a_woman():
    text = "|".join(["Darcy", "Lydia", "she", *["cousin"] * 40, "he"])
    links = {mention: {mention - 1: 5} for mention in range(4, 44)} | {2: {1: 5}, 3: {0: 0.1}}
    links |= {mention: {mention - 1: 5, 1: 4.5} for mention in range(10, 16)}
    assert letters(text, links) == "abba" + "c" * 40


def test_nobody_is_her_own_sister():
    table = table_of(["Jane", "her sister", "she"])
    analysis = replace(table.analysis, starts=np.array([0, 2, 2, 5]), ends=np.array([1, 4, 3, 6]))
    analysis = replace(analysis, types=np.full(4, "person"), detected=np.ones(4))
    analysis.relations[2] = "nmod:poss"
    table = MentionTable(table.words, analysis)
    candidates = as_candidates(*scored(table, {1: {0: 2}, 2: {0: 5}, 3: {1: 5}}), np.zeros(4))
    links = link_mentions(table, np.ones(4), candidates, Linking(exclusive=True))
    assert links.chain.tolist() == [0, 1, 0, 1]
    assert links.antecedent.tolist() == [-1, -1, 0, 1]


def test_a_title_says_who_the_doctor_is():
    text = "|".join(["Silver", *["Dr. Livesey"] * 8, *["doctor"] * 40])
    links = {9: {0: 0.1}} | {mention: {mention - 1: 5} for mention in range(10, 49)}
    assert letters(text, links) == "a" + "b" * 8 + "a" + "b" * 39


def test_a_bare_surname_goes_to_the_son_who_is_named_in_full():
    together = ["Angel Clare", "Mr Clare", "so\n\nso"] * 30
    text = "|".join(together + ["Mr Clare"] * 9 + ["Clare"] * 20)
    assert letters(text, joiner=" ; ").endswith("b" * 9 + "a" * 20)


@pytest.mark.parametrize(("joiner", "chains"), [(" ;\n\n", "aa"), (" ; ", "ab")])
def test_a_wife_is_the_woman_of_her_surname_whom_she_never_meets(joiner, chains):
    links = {2 * number + 1: {2 * number: 5} for number in range(30)}
    text = "|".join(["Mina Harker", "she"] * 30 + ["Mrs Harker"] * 30)
    found = letters(text, links, joiner=joiner)
    assert found[0] + found[-1] == chains


def test_a_fond_form_joins_a_frequent_name():
    assert letters("|".join(["Tess"] * 20 + ["Tessy"])) == "a" * 21
