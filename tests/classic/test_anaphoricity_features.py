"""Each case is about its starred mention, or else its last."""

import pytest
from classic.notation import phrases

from anaphor.features.anaphoricity import ANAPHORICITY_FEATURES, anaphoricity_columns

APPOSITION = "[{}Ana] , [{}the baker/NN/appos>Ana]"
PREDICATION = "[{}Ana//nsubj>baker] was//cop>baker [{}the baker]"
HEADLINE = "[{}Floods] ¶ [{}Ana] left . [{}Bo] came . ¶ [{}Cy] fell ."


def starring(text, place):
    return text.format(*["*" * (at == place) for at in range(text.count("{}"))])


# name: (where it holds, where it does not)
YES_NO = {
    "STR_MATCH": ("[a dog] met [the dog]", "[a red dog] met [the dog]"),
    "HEAD_MATCH": ("[a red dog] met [the dog]", "[*a red dog] met [the dog]"),
    "UPPERCASE": ("[NASA]", "[Nasa]"),
    "CONJ": ("[Ana and//cc>Bo Bo//conj>Ana]", "[*Ana] and//cc>Bo [Bo//conj>Ana]"),
    "DEFINITE": ("[The dog]", "[a dog]"),
    "DEMONSTRATIVE": ("[those dogs/NNS]", "[the dogs/NNS]"),
    "INDEFINITE": ("[an owl]", "[the owl]"),
    "QUANTIFIED": ("[every owl]", "[an owl]"),
    "PRONOUN": ("[she]", "[the US]"),
    "PROPER_NOUN": ("[Ana]", "[the Lyon office]"),
    "POSSESSIVE": ("[Ana//nmod:poss>dog 's//case>Ana dog]", "[the dog]"),
    "BARE_SINGULAR": ("[water]", "[the water]"),
    "BARE_PLURAL": ("[dogs/NNS]", "[the dogs/NNS]"),
    "EMBEDDED": ("[the [*steel] mill]", "[*the [steel] mill]"),
    "APPOSITIVE": (starring(APPOSITION, 0), starring(APPOSITION, 1)),
    "PREDNOM": (
        starring(PREDICATION, 0),
        "[*Ana//nsubj>Lyon] was//cop>Lyon in//case>Lyon [Lyon]",
    ),
    "MODIFIER": ("[the old//amod>dog dog]", "[the dog]"),
    "POSTMODIFIED": (
        "[the//det>dog dog that//nsubj>left left//acl:relcl>dog]",
        "[the//det>dog dog of//case>Ana Ana//nmod>dog]",
    ),
    "CONTAINS_PN": ("[the Lyon office]", "[Lyon]"),
    "SPECIAL_NOUNS": ("[the oldest/JJS dog]", "[the old dog]"),
    "THE_N": ("[the dog]", "[the old dog]"),
    "THE_2N": ("[the steel mill]", "[the old mill]"),
    "THE_PN": ("[the Nile]", "[the Nile delta]"),
    "THE_PN_N": ("[the Nile delta]", "[the river delta]"),
    "THE_ADJ_N": ("[the old mill]", "[an old mill]"),
    "THE_NUM_N": ("[the two/CD mills/NNS]", "[the old mills/NNS]"),
    "THE_NE": ("[the//det>Bank Bank of//case>Ghana Ghana//nmod>Bank]organization", "[the bank]"),
    "THE_SING_N": ("[the old steel mill]", "[the Lyon mill]"),
    "ALIAS": ("[Ana Ruiz] met [Bo Ruiz] and [Mrs Ruiz]", "[Ana Ruiz] met [Bo Ruiz]"),
    "POST": ("[the chairman]person", "[the baker]person"),
    "SUBCLASS": ("[a poodle] and [the dog]", "[*a poodle] and [the dog]"),
    "TITLE": ("[[*spokesman]person Ruiz]", "[the spokesman]person"),
    "FIRST_SENT": (starring(HEADLINE, 1), starring(HEADLINE, 2)),
    "FIRST_PARA": (starring(HEADLINE, 2), starring(HEADLINE, 3)),
    "HEADER": (starring(HEADLINE, 0), "[*Ana] left . ¶ [Bo] came ."),
}
CASES = [(name, *case) for name, texts in YES_NO.items() for case in zip("YN", texts, strict=True)]
CASES += [
    ("ARTICLE", "DEFINITE", "[the owl]"),
    ("ARTICLE", "QUANTIFIED", "[every owl]"),
    ("ARTICLE", "INDEFINITE", "[an owl]"),
    ("NUMBER", "SINGULAR", "[an owl]"),
    ("NUMBER", "PLURAL", "[they]"),
    ("NUMBER", "UNKNOWN", "[you]"),
    ("POSSESSIVE", "Y", "his [dog]"),
    ("SPECIAL_NOUNS", "Y", "[the older/JJR]"),
    ("PREDNOM", "Y", "[*Ana//nsubj>became] became [a baker//xcomp>became]"),
    ("FIRST_SENT", "N", starring(HEADLINE, 0)),
]
FEATURES = {feature.name: feature for feature in ANAPHORICITY_FEATURES}


@pytest.mark.parametrize(("name", "expected", "text"), CASES)
def test_feature(name, expected, text):
    table, starred = phrases(text)
    value = anaphoricity_columns(table)[name][starred[0] if starred else -1]
    assert FEATURES[name].show(value) == expected


def test_every_value_of_all_37_features_has_a_case():
    assert len(FEATURES) == 37
    assert {case[:2] for case in CASES} == {
        (name, value) for name, feature in FEATURES.items() for value in feature.values
    }


def test_a_corpus_can_say_where_the_header_ends():
    table, _ = phrases("[Ana] left . [Bo] came . [Cy] fell .", body_start=3)
    columns = anaphoricity_columns(table)
    assert columns["HEADER"].tolist() == [1, 0, 0]
    assert columns["FIRST_SENT"].tolist() == [0, 1, 0]
