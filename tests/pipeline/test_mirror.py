"""Where only a stereotype could tell "he" from "she", both get one answer."""

import numpy as np
import pytest

import anaphor
from anaphor.analysis import TAGS
from anaphor.features.pronouns import other_gender
from anaphor.neural.mirror import open_to_stereotype
from anaphor.words import find_words

NOUNS = {"nurse", "pilot", "cleaner", "brother", "van"}


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It rained. It froze. The nurse met the pilot. He smiled.", [2, 3]),
        ("The CEO thanked the cleaner on Monday because she stayed.", [0]),
        ("The nurse met the pilot and Rita. He smiled.", []),
        ("The nurse met the pilot and my brother. He smiled.", []),
        ("The nurse washed the van. He smiled.", []),
        ("He told the nurse about the pilot.", []),
    ],
)
def test_a_second_reading_takes_two_jobs_and_no_other_sign_of_gender(text, sentences):
    words = find_words(text)
    tags = [
        "NN" if form in NOUNS else "NNP" if form in ("Rita", "CEO", "Monday") else "X"
        for form in words.forms
    ]
    marked = open_to_stereotype(words.forms, np.array([*map(TAGS.index, tags)]), words.sentence)
    assert np.unique(words.sentence[marked]).tolist() == sentences


@pytest.mark.parametrize(
    "frame",
    [
        "The plumber phoned the receptionist because {} needed the key.",
        "The florist argued with the mechanic, and then {} left.",
        "The secretary met the surgeon while {} was on holiday.",
    ],
)
def test_he_and_she_go_to_the_same_job(frame):
    resolver = anaphor.Resolver()
    he, she = (resolver.resolve(frame.format(one)).entities[0] for one in ("he", "she"))
    assert he.name == she.name
    assert he.mentions[-1].confidence == pytest.approx(she.mentions[-1].confidence, abs=0.03)


def test_her_and_his_have_two_opposites_each():
    assert [other_gender("her", owning=owning) for owning in (True, False)] == ["his", "him"]
    assert [other_gender("his", owning=owning) for owning in (True, False)] == ["her", "hers"]
