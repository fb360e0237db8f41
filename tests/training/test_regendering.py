import re
from random import Random

import pytest

from anaphor.corpus import AnnotatedDocument, Span
from anaphor.features.lexicon import given_names
from anaphor.features.pronouns import FAMILY_OF
from anaphor.training.occupations import OCCUPATIONS, draw_twins
from anaphor.training.regendering import singular_they, swap_genders
from anaphor.training.renaming import new_names


@pytest.mark.parametrize(
    ("text", "swapped"),
    [
        ("She gave her brother his .", "He gave his sister hers ."),
        ("Mr. Lee told her that HE saw her", "Mrs. Lee told him that SHE saw him"),
        ("Miss Oke will miss the man himself", "Master Oke will miss the woman herself"),
    ],
)
def test_genders_are_swapped(text, swapped):
    assert swap_genders(text.split()) == swapped.split()


def test_a_swapped_name_is_never_of_its_own_gender():
    genders = given_names()
    drawn = {new_names(["Mary"], Random(seed), swapped=True)["Mary"] for seed in range(40)}
    assert {genders.get(name.lower()) for name in drawn} == {genders["john"], None}


@pytest.mark.parametrize(
    ("noun", "expected"),
    [("user", "A user says they are on their way"), ("woman", "A woman says she is on her way")],
)
def test_only_a_person_of_no_stated_gender_becomes_they(noun, expected):
    chains = [[Span(0, 2), Span(3, 4), Span(6, 7)]]
    document = AnnotatedDocument(
        "one",
        f"A {noun} says she is on her way".split(),
        [0],
        chains,
        tags="DT NN VBZ PRP VBZ IN PRP$ NN".split(),
        heads=[1, 2, 2, 7, 7, 7, 7, 2],
        relations="det nsubj root nsubj cop case nmod:poss ccomp".split(),
    )
    assert singular_they(document, chains, Random(0)) == expected.split()


def test_made_up_items_point_at_their_words():
    items = [draw_twins(Random(seed))[seed % 2] for seed in range(400)]
    for item in items:
        assert FAMILY_OF[item.text[slice(*item.pronoun)].lower()] in ("he", "she")
        assert all(item.text[start + 4 : end] in OCCUPATIONS for start, end in item.names)
    assert 150 < sum(item.corefers[0] for item in items) < 250


def test_twins_differ_only_in_gender():
    pairs = [draw_twins(Random(seed)) for seed in range(400)]
    for masculine, feminine in pairs:
        words = (re.findall(r"\w+", item.text.lower()) for item in (masculine, feminine))
        changed = {(FAMILY_OF[a], FAMILY_OF[b]) for a, b in zip(*words, strict=True) if a != b}
        assert changed == {("he", "she")}
        assert masculine.corefers == feminine.corefers
