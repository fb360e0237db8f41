"""Each case is about its two starred mentions, or else its first and last."""

import numpy as np
import pytest
from classic.notation import phrases
from hypothesis import given
from hypothesis import strategies as st

from anaphor.analysis import RELATIONS, TAGS, TYPES, Analysis
from anaphor.features.anaphoricity import ANAPHORICITY_FEATURES, anaphoricity_columns
from anaphor.features.coreference import COREFERENCE_FEATURES, SELECTED_NAMES, coreference_columns
from anaphor.features.heuristics import Heuristics
from anaphor.features.meaning import PhraseTable
from anaphor.words import find_words

APPOSITION = "[*Ana] , [*the baker/NN/appos>Ana]"
PREDICATION = "[Ana//nsubj>baker] was//cop>baker [the baker]"
NESTED = "[[his//nmod:poss>dog] dog]"
SAW = "[Ana//nsubj>saw] saw [{}//obj>saw]"
TWO_CLAUSES = "[Ana//nsubj>said] said [{}//nsubj>left] left//ccomp>said"
TWO_MEN = "[Colm] met [Ivan] . [He] left ."

# name: a text for each value, in the order C, I, NA or Y, N
CATEGORICAL = {
    "SOON_STR": ("[a dog] [the Dog/NN]", "[a dog] [the old dog]"),
    "PRONOUN_1": ("[he] [Ana]", "[Ana] [he]"),
    "PRONOUN_2": ("[Ana] [he]", "[he] [Ana]"),
    "DEFINITE_2": ("[a dog] [the dog]", "[the dog] [a dog]"),
    "DEMONSTRATIVE_2": ("[a dog] [this dog]", "[this dog] [a dog]"),
    "NUMBER": ("[dogs/NNS] [they]", "[a dog] [they]", "[a dog] [you]"),
    "GENDER": ("[Maria] [she]", "[her uncle]person [she]", "[the nurse]person [she]"),
    "BOTH_PROPER_NOUNS": ("[Ana] [Bo]", "[he] [she]", "[Ana] [she]"),
    "APPOSITIVE": (APPOSITION, "[Ana] and [the baker//conj>Ana]"),
    "WNCLASS": ("[a teacher] [she]", "[a teacher] [the city]", "[an idea] [the city]"),
    "ALIAS": ("[Ana Ruiz] [Ms Ruiz]", "[Mr Ruiz] [Ms Ruiz]"),
    "PRO_STR": ("[He] [he]", "[he] [him]"),
    "PN_STR": ("[Ana] [Ana 's//case>Ana]", "[dog] [dog]"),
    "WORDS_STR": ("[a dog] [a dog]", "[a dog] [the dog]"),
    "SOON_STR_NONPRO": ("[a dog] [the dog]", "[he] [he]"),
    "WORD_OVERLAP": ("[an old red blue steel mill gate] [the old dog]", "[Mr Ruiz] [Mr Okoro]"),
    "MODIFIER": ("[an old red car] [the red bus]", "[a blue car] [the red car]"),
    "PN_SUBSTR": ("[Ana Ruiz] [Ana]", "[Ana Ruiz] [Ana Ruiz]"),
    "WORDS_SUBSTR": ("[an old red car] [the red car]", "[an old red car] [the old car]"),
    "BOTH_DEFINITES": ("[the dog] [the cat]", "[a dog] [a cat]", "[a dog] [the cat]"),
    "BOTH_EMBEDDED": ("[[*oil] firm] [[*oil] well]", "[oil] [oil]", "[[*oil] firm] [*oil]"),
    "BOTH_IN_QUOTES": ('" [I] met [Ana] "', "[I] met [Ana]", '" [I] left " said [Ana]'),
    "BOTH_PRONOUNS": ("[he] [she]", "[Ana] [Bo]", "[Ana] [she]"),
    "BOTH_SUBJECTS": (TWO_CLAUSES.format("she"), "[Ana] [Bo]", SAW.format("Bo")),
    "SUBJECT_1": (SAW.format("Bo"), "[Bo] , [Ana//nsubj>left] left"),
    "SUBJECT_2": (TWO_CLAUSES.format("she"), SAW.format("Bo")),
    "AGREEMENT": ("[Maria] [she]", "[women/NNS]person [he]", "[Maria] [he]"),
    "ANIMACY": ("[the baker]person [she]", "[the baker]person [it]"),
    "MAXIMALNP": (f"[{APPOSITION}]", "[[*his] [*steel] mill]"),
    "PREDNOM": (PREDICATION, SAW.format("Bo")),
    "SPAN": ("[[*his] [*steel] mill]", NESTED),
    "BINDING": (SAW.format("herself"), SAW.format("her/PRP").replace("//obj", "/obj")),
    "CONTRAINDICES": (PREDICATION, "[a friend] of//case>Ana [Ana//nmod>friend]"),
    "SYNTAX": (TWO_CLAUSES.format("she"), NESTED),
    "INDEFINITE": ("[Ana] , [a baker//appos>Ana]", "[Ana] met [a baker]"),
    "PRONOUN": ("[Ana] [she]", "[she] [Ana]"),
    "CONSTRAINTS": ("[Maria] [she]", "[she] [Maria]", "[the nurse]person [she]"),
    "CONTAINS_PN": ("[the Lyon office] [the Lyon branch]", "[the Lyon office] [the Oslo office]"),
    "DEFINITE_1": ("[the dog] [a dog]", "[a dog] [the dog]"),
    "EMBEDDED_1": ("[[*oil] firm] [*oil]", "[*oil] [[*oil] firm]"),
    "EMBEDDED_2": ("[*oil] [[*oil] firm]", "[[*oil] firm] [*oil]"),
    "IN_QUOTE_1": ('" [I] left " said [Ana]', '[Ana] said " [I] left "'),
    "IN_QUOTE_2": ('[Ana] said " [I] left "', '" [I] left " said [Ana]'),
    "PROPER_NOUN": ("[the Lyon office] [Oslo]", "[Lyon] [Oslo]"),
    "TITLE": ("[Ruiz] [he]", "[[*President] Ruiz] [*he]"),
    "CLOSEST_COMP": ("[Maria] [the car] [she]", "[Maria] [Linda] [she]"),
    "SUBCLASS": ("[poodles/NNS] [the animal]", "[a poodle] [the cat]"),
    "PRO_RESOLVE": ("[Ivan] met [Maria] . [He] left .", TWO_MEN),
    "RULE_RESOLVE": ("[Maria Ruiz] left . [Ruiz] said [she] fell", "[Maria] left . [Ivan] fell"),
}
FEATURES = {feature.name: feature for feature in COREFERENCE_FEATURES}
CASES = [
    (name, value, text)
    for name, texts in CATEGORICAL.items()
    for value, text in zip("YN" if "Y" in FEATURES[name].values else ("C", "I", "NA"), texts)  # noqa: B905
]
CASES += [
    ("SENTNUM", "0", "[Ana] met [Bo] ."),
    ("SENTNUM", "2", "[Ana] left . Rain fell . [She] came ."),
    ("PARANUM", "0", "[Ana] left . [She] came ."),
    ("PARANUM", "1", "[Ana] left . ¶ [She] came ."),
    ("WNDIST", "1", "[a poodle] [the dog]"),
    ("WNDIST", "20", "[a hotdog] [the cat]"),
    ("WNSENSE", "1", "[a poodle] [the dog]"),
    ("WNSENSE", "5", "[a sausage] [the dog]"),
    ("WNSENSE", "20", "[a poodle] [the cat]"),
    ("ALIAS", "C", "[World Health Organization]organization [the WHO]organization"),
    ("ALIAS", "C", "[Norvik Corp]organization [Norvik]organization"),
    ("ALIAS", "C", "[March 3/CD , 1998/CD]time [the 3rd of Mar . 1998/CD]time"),
    ("ALIAS", "I", "[March 3/CD , 1998/CD]time [March 4/CD , 1998/CD]time"),
    ("ALIAS", "I", "[Washington]place [George Washington]"),
    ("ALIAS", "I", "[New York]place [North Yemen]place"),
    ("GENDER", "C", "[the queen]person [she]"),
    ("GENDER", "C", "[the car] [it]"),
    ("GENDER", "NA", "[Dr Shirley] [he]"),
    ("WNCLASS", "C", "[an idea] [the idea]"),
    ("WNCLASS", "C", "[Lyon]place [the city]place"),
    ("WNCLASS", "I", "[he] [she]"),
    ("BINDING", "C", "[*Ana//nsubj>saw] saw [[*her//nmod:poss>dog] dog//obj>saw]"),
    ("BINDING", "I", TWO_CLAUSES.format("Bo")),
    ("CONTRAINDICES", "I", SAW.format("Bo")),
    (
        "PRO_RESOLVE",
        "C",
        TWO_MEN.replace("Colm", "Colm//nsubj>met").replace("He", "He//nsubj>left"),
    ),
    ("PRO_RESOLVE", "C", "[Ivan] said [*he//nsubj>saw] saw [*himself//obj>saw]"),
    ("RULE_RESOLVE", "C", "[a red car] came . [The car] left ."),
    ("RULE_RESOLVE", "I", "[a red car] came . [The blue car] left ."),
    ("RULE_RESOLVE", "C", "[I] left . Rain fell on [me]"),
    ("RULE_RESOLVE", "I", '[I] said " [I] left "'),
]


@pytest.mark.parametrize(("name", "expected", "text"), CASES)
def test_feature(name, expected, text):
    table, starred = phrases(text)
    earlier, later = np.array(starred or [0, len(table) - 1])[:, None]
    value = coreference_columns(Heuristics(table), earlier, later)[name][0]
    assert FEATURES[name].show(value) == expected


def test_every_value_of_all_53_features_has_a_case():
    assert len(FEATURES) == 53
    assert len(SELECTED_NAMES & set(FEATURES)) == 27
    for name, feature in FEATURES.items():
        tested = {value for tested_name, value, _ in CASES if tested_name == name}
        assert tested == set(feature.values) or (feature.numeric and len(tested) > 1)


@given(size=st.integers(0, 40), mentions=st.integers(0, 25), seed=st.integers(0, 9999))
def test_any_analysis_gives_valid_values_whatever_the_batch(size, mentions, seed):
    random = np.random.default_rng(seed)
    vocabulary = 'the a he it I they Ana Ruiz Mr WHO dog poodles of May 3 . , "'.split()
    words = find_words(" ".join(random.choice(vocabulary, size)))
    starts = random.integers(max(size, 1), size=mentions if size else 0)
    ends = np.minimum(size, starts + random.integers(1, 4, len(starts)))
    starts, ends = np.abs(np.unique(np.stack([starts, -ends]), axis=1))
    analysis = Analysis(
        random.choice(TAGS[:8], size),
        random.integers(max(size, 1), size=size),
        random.choice(RELATIONS, size),
        starts,
        ends,
        random.choice(TYPES, len(starts)),
        np.ones(len(starts)),
        np.zeros((len(starts), 1)),
    )
    table = PhraseTable(words, analysis)
    for feature in ANAPHORICITY_FEATURES:
        column = anaphoricity_columns(table)[feature.name]
        assert len(column) == len(table) and (column < len(feature.values)).all()
    later, earlier = np.tril_indices(len(table), -1)
    every = coreference_columns(Heuristics(table), earlier, later)
    some = coreference_columns(Heuristics(table), earlier[::3], later[::3])
    for feature in COREFERENCE_FEATURES:
        assert feature.numeric or (every[feature.name] < len(feature.values)).all()
        assert np.array_equal(every[feature.name][::3], some[feature.name])
