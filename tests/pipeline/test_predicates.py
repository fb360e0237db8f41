import numpy as np
import pytest
from product.handbuilt import table_of

import anaphor
from anaphor.neural.hints import with_hints
from anaphor.neural.predicates import just_defined, predicate_subjects, to_subjects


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
    moved = to_subjects(table, predicate_subjects(table), antecedents)
    assert moved.tolist() == [[-1, -1], [0, -1], [meant, -1]]


@pytest.mark.parametrize(
    ("between", "pronoun", "favoured"),
    [("", "It", True), ("", "They", False), ("Time passed. ", "It", False), ("Then ", "it", False)],
)
def test_a_pronoun_that_opens_the_next_sentence_leans_to_what_was_defined(
    between, pronoun, favoured
):
    table = table_of(
        "⟦a Oslo{NNP nsubj city}⟧ is{VBZ cop city} ⟦b a{DT det city} city{NN root Oslo}⟧ in "
        f"⟦c Norway⟧. {between}⟦d {pronoun}⟧ grew."
    )
    antecedents = np.array([[-1, -1], [0, -1], [1, 0], [2, 0]])
    defined = just_defined(table, predicate_subjects(table), antecedents)
    assert defined.tolist() == [[False] * 2] * 3 + [[False, favoured]]


def test_a_relative_clauses_predicate_is_said_of_its_noun():
    table = table_of(
        "⟦A Ruiz⟧, who{WP nsubj mayor} was{VBD cop mayor} ⟦B mayor{NN acl:relcl Ruiz}⟧, ran."
    )
    assert predicate_subjects(table).tolist() == [-1, 0]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("While We Sleep is a novel by Ana Ruiz. It won a prize.", "While We Sleep"),
        ('"The Archbishop" is an episode of a sitcom. It aired in 1983.', "The Archbishop"),
        ("Salt & Smoke (2004) is an album by Ana Ruiz. It sold well.", "Salt & Smoke"),
        ("On Monday Dune was the top film. It earned millions.", "Dune"),
        ("But Dune is a novel. It is long.", "Dune"),
        ("Because Dune is a novel, it is long.", "Dune"),
        ("In Paris Tom was a waiter. He was poor.", "Tom"),
    ],
)
def test_a_title_that_opens_a_definition_is_one_name(text, name):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == [name]


def test_a_description_that_a_name_completes_stands_for_the_name():
    text = "The winners were Tom and Ana. They shared the prize."
    assert anaphor.resolve(text).resolved.endswith("Tom and Ana shared the prize.")


def test_a_thing_that_a_name_completes_is_not_the_person():
    text = "The subject of the film is Peter Novak. It was chosen by the studio."
    assert "Peter Novak was chosen" not in anaphor.resolve(text).rewrite(threshold=0)


@pytest.mark.parametrize(("relation", "meant"), [("compound", 0), ("nmod:poss", 1)])
def test_a_pronoun_shuns_a_noun_that_only_modifies_another(relation, meant):
    table = table_of(
        f"⟦a The{{DT det plan}} ⟦b rail{{NN {relation} plan}}⟧ plan⟧ failed. ⟦c It⟧ hurt."
    )
    antecedents = np.array([[-1, -1], [-1, -1], [1, 0]])
    scores = np.array([[-np.inf] * 2, [-np.inf] * 2, [2.0, 1.0]])
    assert with_hints(table, antecedents, scores)[0][2, 0] == meant
