import pytest
from product.handbuilt import document

OWNS, GETS, UNCLEAR = "Ana's", "Ana", "her"


@pytest.mark.parametrize(
    ("verb", "noun", "tag", "rest", "written"),
    [
        ("gave", "roses", "NNS", "", GETS),
        ("sends", "roses", "NNS", "", GETS),
        ("wished", "luck", "NN", "", GETS),
        ("taught", "algebra", "NN", "", GETS),
        ("offered", "work", "NN", " in{IN case Leeds} Leeds{NNP obl offered}", GETS),
        ("sent", "coat", "NN", "", OWNS),
        ("sent", "papers", "NNS", " to{IN case Leeds} Leeds{NNP obl sent}", OWNS),
        ("sent", "papers", "NNS", " back", OWNS),
        ("taught", "children", "NNS", "", OWNS),
        ("watered", "roses", "NNS", "", OWNS),
        ("brought", "coat", "NN", "", OWNS),
        ("brought", "soup", "NN", "", UNCLEAR),
        ("fed", "cats", "NNS", "", UNCLEAR),
        ("sent", "records", "NNS", "", UNCLEAR),
        ("appointed", "deputy", "NN", "", UNCLEAR),
    ],
)
def test_her_before_a_noun_that_the_parser_says_she_owns(verb, noun, tag, rest, written):
    her = f"⟦A her{{PRP$ nmod:poss {noun}}}⟧"
    marked = f"⟦A Ana⟧ came. Bo{{NNP nsubj {verb}}} {verb} {her} {noun}{{{tag} obj {verb}}}{rest}."
    assert f"{verb} {written} {noun}" in document(marked).resolved


@pytest.mark.parametrize(
    "clause",
    [
        "⟦A Ana{NNP nsubj send}⟧ will send",
        "⟦A Ana{NNP nsubj meant}⟧ meant to send{VB xcomp meant}",
        "Bo{NNP nsubj told} told ⟦A Ana{NNP obj told}⟧ to send{VB xcomp told}",
    ],
)
def test_nobody_sends_things_to_herself(clause):
    marked = f"{clause} ⟦A her{{PRP$ nmod:poss papers}}⟧ papers{{NNS obj send}}."
    assert document(marked).resolved.endswith("send Ana's papers.")
