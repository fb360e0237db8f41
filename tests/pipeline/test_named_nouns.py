"""A noun or a label that stands before a name, and the words that belong to the name."""

import pytest
from product.handbuilt import table_of

import anaphor
from anaphor.neural.fields import field_values


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("⟦A Patient{NN}⟧: ⟦B Ana Ruiz⟧\nAge: 54", [1, -1]),
        ("Ward 3\n⟦A Vendor{NN}⟧: ⟦o Acme⟧, Leeds", [1, -1]),
        ("⟦A Witness{NN}⟧: ⟦B Ana⟧ took the money.", [-1, -1]),
        ("We met ⟦A the patient⟧: ⟦B Ana Ruiz⟧", [-1, -1]),
        ("⟦A Frank⟧: ⟦B Ana Ruiz⟧", [-1, -1]),
        ("⟦a Subject{NN}⟧: ⟦B Ana Ruiz⟧", [-1, -1]),
    ],
)
def test_a_label_stands_for_the_name_that_fills_its_line(marked, values):
    assert field_values(table_of(marked)).tolist() == values


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Patient: John Reyes\nAge: 54\nHe reports chest pain.", "John Reyes"),
        ("My cat Luna is three. She loves fish.", "Luna"),
        ("The CEO of Acme, Jane Park, resigned. She was ill.", "Jane Park"),
        ("Present: Raj Menon, Li Na\n\nRaj presented the plan. He was brief.", "Raj Menon"),
        (
            "Floods hit the village of Sankt Alban, which lies in a valley. It has 90 houses.",
            "The village of Sankt Alban",
        ),
        ("The liner Titanic sank. It had hit an iceberg.", "The Titanic"),
        ("We crossed the Monks' Bridge. It was built in 1300.", "The Monks' Bridge"),
        ("The oil giant BP reported a loss. It blamed prices.", "BP"),
        ("The novel Beloved won a prize. It was published in 1987.", "Beloved"),
        ("William the Conqueror invaded in 1066. He won.", "William the Conqueror"),
        ("Charles d'Orléans wrote poems. He was a prisoner.", "Charles d'Orléans"),
        ("The state-owned Air India was sold. It had lost money.", "Air India"),
        ("The old St Paul's Church burned down. It was rebuilt.", "St Paul's Church"),
        ("The historic Albert Hall reopened. It had been closed.", "The Albert Hall"),
        ("The mighty Danube rises in Germany. It flows through ten countries.", "The Danube"),
        ("The charity Shelter warned that it needs money.", "Shelter"),
        ("The retailer Best Buy said it would close stores.", "Best Buy"),
        ("Chipmaker Norvane said it would cut jobs.", "Norvane"),
        ("Giant Food said it would close a store.", "Giant Food"),
        ("Her latest novel, The Salt Road, won a prize. It sold well.", "The Salt Road"),
        ("Alice in Chains is a rock band. It was formed in 1987.", "Alice in Chains"),
        ("Romeo and Juliet is a tragedy. It was written in 1595.", "Romeo and Juliet"),
        ("Bosnia and Herzegovina applied in 2016. It is a candidate.", "Bosnia and Herzegovina"),
        ("The .NET runtime is open source. It runs on Linux.", "The .NET runtime"),
        ("Type 2 diabetes is common. It can be managed with diet.", "Type 2 diabetes"),
        ("The film Titanic broke records. It won 11 Oscars.", "Titanic"),
        ("Ratings agency Moody's said it would review the rating.", "Moody's"),
        ("T. rex had tiny arms. It ate meat.", "T. rex"),
        ("The worm C. elegans has 302 neurons. It lives in soil.", "C. elegans"),
        ("Washington, D.C., is the capital. It has no senators.", "Washington, D.C."),
        ("sorted() is a function. It returns a new list.", "sorted()"),
        ("We renamed utils.py because it clashed with another module.", "utils.py"),
        ("Chairman and Chief Executive Jamie Dimon said he would stay.", "Jamie Dimon"),
        ("Japan's Toyota Motor Corp said it would recall cars.", "Toyota Motor Corp"),
        ("Scotland's Rural College said it would expand.", "Scotland's Rural College"),
        ("Singer and actress Selena Gomez said she was ill.", "Selena Gomez"),
        ("The chair, retired teacher Alan Petts, 71, said he would appeal.", "Alan Petts"),
        ("Ana Ruiz had a son, born Peter Ruiz in 1990. He is a chef.", "Peter Ruiz"),
    ],
)
def test_the_name_is_written_whole_and_alone(text, name):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == [name]


@pytest.mark.parametrize(
    ("opening", "alias"),
    [
        ("Nora Hale (born Eleanor Ann Quill; 1950)", "Eleanor Ann Quill"),
        ("Nora Hale (née Quill)", "Quill"),
    ],
)
def test_a_birth_name_is_an_alias_and_leaves_the_surname_to_the_family(opening, alias):
    document = anaphor.resolve(
        f"{opening} is a poet. She was raised by Martin Quill. Quill died in 1990. He was 70."
    )
    assert [edit.replacement for edit in document.edits] == ["Nora Hale", "Martin Quill"]
    assert document.entities[0].aliases == (alias,)


@pytest.mark.parametrize(
    "rest", ["said they were unhurt.", "escaped the crash on Monday unhurt. They were questioned."]
)
def test_two_jobs_are_two_people_where_a_plural_follows(rest):
    document = anaphor.resolve(f"The driver and passenger Tom Ruiz {rest}")
    assert "Tom Ruiz" not in [edit.replacement for edit in document.edits]
