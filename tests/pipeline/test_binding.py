"""Who a pronoun cannot be, and when it points forward. Trees and scores are written by hand."""

import numpy as np
import pytest
from product.handbuilt import table_of

import anaphor
from anaphor.clustering import link_mentions
from anaphor.links import Linking
from anaphor.models import load_model
from anaphor.neural.model import as_candidates
from anaphor.pipeline import find_mentions
from anaphor.request import Request

TOM = "⟦A Tom{NNP nsubj ran}⟧ ran{VBD}"


@pytest.mark.parametrize(
    ("marked", "apart"),
    [
        (TOM + " ⟦B him{PRP obj ran}⟧ over", "Tom"),
        (TOM + " ⟦A himself{PRP obj ran}⟧ down", None),
        (TOM + " after{IN case him} ⟦B him{PRP obl ran}⟧", "Tom"),
        (TOM + " behind{IN case him} ⟦B him{PRP obl ran}⟧", None),
        (TOM + " it{PRP obj ran} with{IN case him} ⟦A him{PRP obl ran}⟧", None),
        (TOM + " and hid{VBD conj ran} ⟦B him{PRP obj hid}⟧", "Tom"),
        (TOM + " and Al{NNP nsubj hid} hid{VBD conj ran} ⟦A him{PRP obj hid}⟧", "Al"),
        (TOM + " to hide{VB xcomp ran} ⟦B him{PRP obj hide}⟧", "Tom"),
        (TOM + " Al{NNP obj ran} to hide{VB xcomp ran} ⟦A him{PRP obj hide}⟧", "Al"),
        (TOM + " without{IN mark telling} telling{VBG advcl ran} ⟦B him{PRP obj telling}⟧", "Tom"),
        (TOM + " for{IN mark telling} telling{VBG advcl ran} ⟦A him{PRP obj telling}⟧", None),
        ("As for{IN case him} ⟦A him{PRP obl ran}⟧, he{PRP nsubj ran} ran", None),
        ("⟦A Tom⟧ and ⟦B he{PRP conj Tom}⟧", "Tom"),
        ("⟦A Tom{NNP nsubj son}⟧ is{VBZ cop son} ⟦B his{PRP$ nmod:poss son}⟧ son", "Tom"),
        ("⟦A Tom{NNP nsubj best}⟧ is{VBZ cop best} ⟦A his{PRP$ nmod:poss best}⟧ best", None),
        ("⟦B his{PRP$ nmod:poss son}⟧ son Tom{NNP appos son}", "Tom"),
    ],
)
def test_the_grammar_keeps_a_pronoun_from_one_phrase(marked, apart):
    table = table_of(marked)
    word = table.apart_from[table.heads[-1]]
    assert (table.words.forms[word] if word >= 0 else None) == apart


@pytest.mark.parametrize(
    ("text", "apart"),
    [
        ("Tom accepted his resignation.", "Tom"),
        ("Tom rose and borrowed his pen.", "Tom"),
        ("Tom stripped Al of his title.", "Tom"),
        ("Tom apologised to Al for his rudeness.", "Al"),
        ("Tom lent Al his car.", "Al"),
        ("Tom offered Al his seat.", "Al"),
        ("Tom introduced Al to his parents.", "Al"),
        ("Tom introduced Al to his new class.", None),
        ("Tom offered Al his job back.", None),
        ("Tom sold his car.", None),
        ("Tom accepted his fate.", None),
        ("Tom ignored his own advice.", None),
        ("Tom was stripped of his title.", None),
        ("Tom borrowed his title from Keats.", None),
    ],
)
def test_some_things_are_somebody_elses(text, apart):
    table = find_mentions(Request(text), load_model("small"), "ontonotes")
    word = table.apart_from[table.lowered.index("his")]
    assert (table.words.forms[word] if word >= 0 else None) == apart


def link_both(subject, object):
    """Each pronoun's odds for Tom and for Al, in "Tom met Al. He saw him."."""
    table = table_of("⟦A Tom⟧ met ⟦B Al⟧. ⟦A He{PRP nsubj saw}⟧ saw ⟦B him{PRP obj saw}⟧.")
    antecedents = np.array([[-1, -1], [-1, -1], [0, 1], [0, 1]])
    scores = np.array([[-np.inf] * 2] * 2 + [subject, object])
    candidates = as_candidates(antecedents, scores, np.zeros(4))
    return link_mentions(table, np.ones(4), candidates, Linking(exclusive=True))


def test_of_two_pronouns_that_want_one_person_the_less_sure_gives_way():
    assert link_both([8, 5], [6, 5]).chain.tolist() == [0, 1, 0, 1]
    assert link_both([6, 5], [8, 5]).chain.tolist() == [0, 1, 1, 0]


def test_many_clashes_at_one_subject_leave_it_a_probability():
    doc = anaphor.resolve("Tom came. He saw him" + ", hit him" * 30 + " and left.")
    mentions = [mention for entity in doc.entities for mention in entity.mentions]
    assert len(mentions) > 20
    assert all(0 <= mention.confidence <= 1 for mention in mentions)


def test_a_pronoun_is_surer_once_its_rival_is_taken():
    assert link_both([9, 3], [5, 5]).confidence[3] > 0.9


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Greg Kot was bored. In his review, Robert Hale praised the band.", ["Robert Hale's"]),
        ("Eva Lind found it. In her book, Helen Park disputes this.", ["Helen Park's"]),
        ("Bosch did well. In its annual report, Siemens blamed steel prices.", ["Siemens's"]),
        ("Bosch did well. In its annual report, the company blamed steel.", ["Bosch's"]),
        ("Carl Ames won. Known for his temper, Peter Holt walked off.", ["Peter Holt's"]),
        ("Carl Ames won the race. Despite his injury, Peter Holt finished second.", []),
        ("Paul Dunn ran the mill. In his absence, Ben London kept the books.", ["Paul Dunn's"]),
        (
            "Ana Ruiz turned ten. For her birthday, Marta Vidal baked her a cake.",
            ["Ana Ruiz's", "Ana Ruiz"],
        ),
    ],
)
def test_an_opening_phrase_can_be_about_a_subject_who_is_new(text, written):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == written


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("He Jiankui edited the embryos. He was jailed.", "He Jiankui"),
        ("Kaiming He invented ResNet. His paper is widely cited.", "Kaiming He's"),
        ("Mai Her teaches in St. Paul. Her students are loyal.", "Mai Her's"),
    ],
)
def test_a_surname_can_look_like_a_pronoun(text, name):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == [name]


def test_a_son_is_not_the_father_whose_name_he_bears():
    doc = anaphor.resolve("Nils Gonner founded the paper. His son Nils Gonner Jr. took over.")
    assert [mention.text for mention in doc.entities[0].mentions] == ["Nils Gonner", "His"]


def test_a_title_does_not_head_a_name():
    table = table_of(
        "⟦A Dr{NNP}.{NNP goeswith Dr} Ruiz{NNP flat Dr}⟧ and ⟦B the{DT det King} King⟧"
    )
    assert [table.words.forms[head] for head in table.heads_past_titles] == ["Ruiz", "King"]
