import numpy as np
import pytest
from product.handbuilt import table_of

from anaphor.neural.predicates import to_subjects


@pytest.mark.parametrize(
    ("subject", "verb", "predicate", "later", "meant"),
    [
        ("Oslo", "is{VBZ cop city}", "a{DT det city} city", "It", 0),
        ("Oslo", "is{VBZ cop city}", "the{DT det city} city", "The{DT det town} town", 0),
        ("The{DT det port} port", "is{VBZ cop city}", "a{DT det city} city", "It", 0),
        ("The{DT det snag} snag", "is{VBZ cop city}", "the{DT det city} city", "It", 1),
        ("Oslo", "is{VBZ cop city} not{RB advmod city}", "a{DT det city} city", "It", 1),
        ("Ana", "is{VBZ cop city} in{IN case city}", "a{DT det city} city", "It", 1),
        ("Ana", "saw{VBD}", "a{DT det city} city", "It", 1),
        ("Oslo", "is{VBZ cop city}", "a{DT det city} city", "Bergen", 1),
    ],
)
def test_a_link_to_what_a_thing_is_goes_to_the_thing(subject, verb, predicate, later, meant):
    tag = "NNP" if subject.istitle() else "NN"
    table = table_of(f"⟦a {subject}{{{tag} nsubj city}}⟧ {verb} ⟦b {predicate}⟧. ⟦c {later}⟧ grew.")
    antecedents = np.array([[-1, -1], [0, -1], [1, -1]])
    assert to_subjects(table, antecedents).tolist() == [[-1, -1], [0, -1], [meant, -1]]
