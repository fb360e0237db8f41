"""What a text has already said of somebody: a gender, a post, a defined term, a heading."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pipeline.test_clustering import scored, table_of

import anaphor
from anaphor.features.lexicon import usual_gender
from anaphor.features.table import FEMININE, MASCULINE
from anaphor.models import load_model
from anaphor.neural.established import established_genders
from anaphor.neural.posts import post_links
from anaphor.pipeline import find_mentions
from anaphor.request import Request


def last_written(text):
    return anaphor.resolve(text).edits[-1].replacement


def genders(text, links):
    table = table_of(text.split("|"))
    return established_genders(table, table.marked_gender, *scored(table, links))


def test_a_name_has_the_gender_of_the_pronouns_before_it():
    own, _ = genders("Noor Osei|she|Osei|Osei", {1: {0: 5}, 2: {0: 5}})
    assert own.tolist() == [0, FEMININE, FEMININE, FEMININE]


def test_a_pronoun_is_no_evidence_for_its_own_link():
    _, theirs = genders("Osei|she|he", {1: {0: 5}, 2: {0: 5}})
    assert theirs[1:, 0].tolist() == [0, FEMININE]


def test_a_doubtful_link_establishes_nothing():
    own, _ = genders("Osei|Ruiz|she|Osei", {2: {0: 5, 1: 5}})
    assert own[3] == 0


@pytest.mark.parametrize(("contrary", "gender"), [(1, FEMININE), (6, MASCULINE)])
def test_it_takes_several_pronouns_to_overturn_the_first(contrary, gender):
    text = "Osei|she|" + "he|" * contrary + "Osei"
    own, _ = genders(text, {pronoun: {0: 9} for pronoun in np.arange(contrary + 1) + 1})
    assert own[-1] == gender


def test_a_name_that_is_mostly_a_surname_has_a_gender_before_another():
    assert usual_gender(("martin", "osei")) == MASCULINE
    assert usual_gender(("martin",)) == usual_gender(("silva", "costa")) == 0


@pytest.mark.parametrize(
    "opening",
    [
        "Laura Osei and Peter Novak run the firm.",
        "Xiaolu Osei said she was tired. Tendai Novak said he was not.",
        "Xiaolu Osei, a mother of two, met Tendai Novak, a father of three.",
    ],
)
def test_a_bare_surname_keeps_its_bearers_gender(opening):
    assert "Novak" in last_written(f"{opening} Osei thanked Novak. He smiled.")
    assert "Osei" in last_written(f"{opening} Novak thanked Osei. She smiled.")


def test_a_form_of_address_is_not_written_as_a_name():
    text = "Your Honor, I object. Your Honor knows that she is reading from her notes."
    assert anaphor.resolve(text).resolved == text


def test_a_surname_can_still_be_a_relatives():
    assert last_written("Maria Okafor was born in Lagos. Okafor said he was proud.") == "Okafor"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            'Acme Ltd (the "Supplier") agrees to supply Tesco plc (the "Customer"). '
            "The Supplier shall keep its prices fixed.",
            "Acme Ltd's",
        ),
        (
            'Northwind Ltd, a company with offices in Leeds ("Supplier"), will serve Contoso Inc. '
            '("Customer"). Supplier warrants that it is solvent.',
            "Northwind Ltd",
        ),
        (
            'John Smith and Mary Jones (together, the "Sellers") agree to sell. '
            "The Sellers warrant that they have a good title.",
            "John Smith and Mary Jones",
        ),
        (
            'Plaintiff Acme Corp. ("Acme") sued in May. Acme alleges that it lost sales.',
            "Acme Corp.",
        ),
        (
            'Norvik AB ("Norvik" or "Seller") will supply Tessel Ltd ("Tessel" or "Buyer"). '
            "Seller shall keep its prices fixed.",
            "Norvik AB's",
        ),
        (
            'Zephyr Corp. ("Zephyr," the "Company," or "we") serves Olmo SA (the "Customer"). '
            "The Company has reduced its debt.",
            "Zephyr Corp.'s",
        ),
    ],
)
def test_a_defined_term_means_what_it_was_defined_as(text, name):
    assert last_written(text) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('Tom, an engineer, founded Acme Ltd (the "Company"). The Company sold its mill.', "Acme"),
        ('The board of Acme Inc. (the "Company") met. The Company said it would pay.', "Acme"),
        ('The board of Acme Inc. (the "Board") met. The Board said it would pay.', "the board"),
    ],
)
def test_a_term_goes_to_the_phrase_that_it_fits(text, name):
    assert anaphor.resolve(text).find_edits(threshold=0.5)[-1].replacement.startswith(name)


def test_a_post_is_not_forced_on_an_earlier_holder():
    text = (
        "President Lincoln freed the slaves, Joe Biden said on Monday. "
        "The president was speaking in Ohio, where he met voters."
    )
    table = find_mentions(Request(text), load_model("small"), "ontonotes")
    lincoln, biden, president = (
        np.flatnonzero(table.words.starts[table.starts] == text.index(phrase))[0]
        for phrase in ("President Lincoln", "Joe Biden", "The president")
    )
    antecedents, scores = np.full((len(table), 2), -1), np.full((len(table), 2), -np.inf)
    antecedents[president], scores[president] = (lincoln, biden), (3, 2)
    assert post_links(table, antecedents, scores) == {}
    scores[president] = 3, -5
    assert post_links(table, antecedents, scores) == {president: lincoln}


def test_a_term_does_not_mean_the_end_of_a_longer_phrase():
    text = 'Ana will sell the house at 4 Elm Road (the "Property"). The Property has its own well.'
    assert "Elm Road's" not in anaphor.resolve(text).resolved.replace("at 4 Elm Road", "")


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("Tom Ruiz, the mayor, met Paul Osei, the governor. The governor smiled.", "The governor"),
        ("Tom Ruiz, 34, was stopped by Paul Osei, 51. The 51-year-old smiled.", "The 51-year-old"),
    ],
)
def test_a_description_goes_to_whoever_was_given_it(text, description):
    [entity] = [
        entity
        for entity in anaphor.resolve(text).entities
        if description in [mention.text for mention in entity.mentions]
    ]
    assert entity.name == "Paul Osei"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (
            "## Tom Ruiz\n\nHe is a pilot.\n\n## Paul Osei\n\nHe is a clerk.",
            ["Tom Ruiz", "Paul Osei"],
        ),
        ("## Redis\n\nIt is a fast cache.\n\n## Kafka\n\nIt stores events.", ["Redis", "Kafka"]),
        (
            "**Tom Ruiz**\nHe is a pilot.\n\n**Paul Osei**\nHe is a clerk.",
            ["Tom Ruiz", "Paul Osei"],
        ),
        ("Tom Ruiz is a painter.\n\n## Early life\n\nHe was born in Leeds.", ["Tom Ruiz"]),
        ("Ada Byron was a scholar.\n\n## Charles Babbage\n\nShe met Babbage early.", ["Ada Byron"]),
        (
            "Tom Ruiz is a painter.\n\n## Pablo Picasso\n\nHe saw Picasso's work early.",
            ["Tom Ruiz"],
        ),
        ("Thanks for the note about Paul.\n\nTom Ruiz\n\nP.S. He is coming on Friday.", ["Paul"]),
        (
            "Acme Tool is a linter.\n\n## Linux\n\nIt installs to /usr."
            "\n\n## macOS\n\nIt installs to /opt.",
            ["Acme Tool"] * 2,
        ),
        ("## Lisbon\n\nIt rained all week.\n\n## Porto\n\nIt was noon.", []),
    ],
)
def test_a_section_is_about_the_name_in_its_heading(text, written):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == written


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Order #4471 was shipped on Monday, but it never arrived.", "Order #4471"),
        ("I love my new Kindle. Its battery lasts weeks.", "My new Kindle's"),
        ("Ana returned to her native Peru. It had changed.", "Peru"),
        ("The Matrix is a 1999 film. Critics loved it.", "The Matrix"),
        ("The Eiffel Tower is a landmark. Tourists love it.", "the Eiffel Tower"),
        ("Washington, D.C. is the capital. It lies on the Potomac.", "Washington, D.C."),
    ],
)
def test_a_name_is_written_as_the_text_gave_it(text, name):
    assert last_written(text) == name


PIECES = (
    'Acme Ltd|Tom Ruiz|, a firm in Leeds| (the "Buyer")|("Buyer" or|The Buyer|Buyer|, the mayor,|'
    "the mayor|, 51,|said he|paid its bills|It is|She|and|.|\n\n## |\n\n"
).split("|")


@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_links_point_back_in_any_mix_of_terms_posts_and_headings(pieces):
    for entity in anaphor.resolve(" ".join(pieces)).entities:
        earlier = [None]
        for mention in entity.mentions:
            assert mention.antecedent in earlier
            assert 0 <= mention.confidence <= 1
            earlier.append((mention.start, mention.end))
