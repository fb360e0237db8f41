import pytest
from product.handbuilt import document


@pytest.mark.parametrize(
    ("mention", "name"),
    [
        ("A Ana Ruiz{NNP flat Ana} (born{VBN acl Ana} 1951{CD obl born})", "Ana Ruiz"),
        ("A Ana Ruiz{NNP flat Ana}, who{WP nsubj won} won{VBD acl:relcl Ana},", "Ana Ruiz"),
        ("A the{DT det poet} poet, Ana{NNP appos poet} Ruiz{NNP flat Ana}", "Ana Ruiz"),
        ("A Ana\r\nRuiz{NNP flat Ana}'s{POS case Ana}", "Ana Ruiz"),
        ("A Ana** Ruiz{NNP flat Ana}", "Ana Ruiz"),
        ("A Ana M{NNP flat Ana}. O{NNP flat Ana}'Neill-Ruiz{NNP flat Ana}", "Ana M. O'Neill-Ruiz"),
        ("A poor{JJ amod Lee} Mrs{NNP nmod:desc Lee}. Lee", "Mrs. Lee"),
        (
            "A Prime{NNP amod Minister} Minister{NNP nmod:desc Ana} Ana Ruiz{NNP flat Ana}",
            "Ana Ruiz",
        ),
        ("A Ana Ruiz{NNP flat Ana} of{IN case Acme} Acme{NNP nmod Ana}", "Ana Ruiz"),
        ("A Joan of{IN case Arc} Arc{NNP nmod Joan}", "Joan of Arc"),
        ("a The{DT det Bank} old{JJ amod Bank} Bank of Oslo{NNP nmod Bank}", "the Bank of Oslo"),
        ("a A{DT det van} red{JJ amod van} van", "the red van"),
        ("a Another{DT det van} van", "the other van"),
        ("a Two{CD nummod vans} vans{NNS}", "the two vans"),
        ("a Vans{NNS}", "vans"),
        ("A French{JJ amod cooks} cooks{NNS}", "French cooks"),
        ("A cooks{NNS} who{WP nsubj sing} sing{VBP acl:relcl cooks}", "the cooks"),
        ("A a{DT det lot} lot of{IN case cooks} cooks{NNS nmod lot}", "the cooks"),
        ("a the{DT det door} door of the inn{NN nmod door}", "the door of the inn"),
        ("a the{DT det tool} `grep`{NN compound tool} tool", "the `grep` tool"),
        ("A Ana and{CC cc boy} a{DT det boy} boy{NN conj Ana}", "Ana and the boy"),
        ("A Ana, Bo{NNP conj Ana}, and{CC cc Cy} Cy{NNP conj Ana}", "Ana, Bo, and Cy"),
        ("A Wren{NN}", "Wren"),
        ('A Ana "Nan{NNP flat Ana}" Ruiz{NNP flat Ana}', "Ana Ruiz"),
        ("A Ana (Nan{NNP flat Ana}) Ruiz{NNP flat Ana}", "Ana Ruiz"),
        ("A Ana Ruiz{NNP flat Ana} MP{NNP flat Ana}", "Ana Ruiz"),
        ("A Ana Ruiz{NNP flat Ana}\nVice{NNP flat Ana} President{NNP flat Ana}", "Ana Ruiz"),
        ("A actor{NNP} Ana{NNP flat actor} Ruiz{NNP flat actor}", "Ana Ruiz"),
        ("A a{DT det Lee} Mr{NNP nmod:desc Lee}. Lee", "Mr. Lee"),
        ("A the{DT det Prince} little{JJ amod Prince} Prince", "the Prince"),
        ("A the{DT det lady} first{JJ amod lady} lady{NNP}", "the first lady"),
        ("a Gone{VBN} with the Wind{NNP obl Gone} (1939)", "Gone with the Wind"),
        ("o the{DT det Army} 8th{JJ amod Army} Army", "the 8th Army"),
        ('a "Vanilla e{FW} chocolate{NN flat Vanilla}"', "Vanilla e chocolate"),
        ("o Offutt{NNP compound Base} Base{NN} in Ohio{NNP nmod Base}", "Offutt Base"),
        (
            "o the{DT det Ministry} Ministry of Food{NNP nmod Ministry}, "
            "Farming{NNP conj Food} and Fish{NNP conj Food}",
            "the Ministry of Food, Farming and Fish",
        ),
        ("o US", "the US"),
        ("o Mothers Against{IN case Pit} the Pit{NNP nmod Mothers}", "Mothers Against the Pit"),
        ("A At{IN case least} least{JJS advmod 12} 12{CD nummod men} men{NNS}", "the men"),
        ("A More{RBR advmod 9} than{IN fixed More} 9{CD nummod men} men{NNS}", "the men"),
        (
            "A Up{RB advmod men} to{IN fixed Up} a{DT det men} million{NN nummod men} men{NNS}",
            "the men",
        ),
        ("A 8{CD nummod men} or{CC cc 9} 9{CD conj 8} men{NNS}", "the men"),
        ("A Too{RB advmod many} many{JJ amod men} men{NNS}", "the men"),
        ("A Only{RB advmod one} one{CD nummod man} man", "the man"),
        (
            "a only{RB advmod loans} 9{CD nummod year}-year{NN compound loans} loans{NNS}",
            "9-year loans",
        ),
        ("A F{NNP nmod:desc Ana}. Ana Ruiz{NNP flat Ana}", "F. Ana Ruiz"),
        (
            "A A{DT det total} total of{IN case men} 9{CD nummod men} men{NNS nmod total}",
            "the 9 men",
        ),
        ("A A{DT det couple} couple", "the couple"),
        ("a An{DT det cut} injury{NN nsubj cut}, a{DT det cut} cut", "the injury"),
        ('a The{DT det word} word "quay{NN appos word}"', 'the word "quay"'),
        (
            "A Secretary of{IN case State} State{NNP nmod Secretary} "
            "Ana{NNP appos Secretary} Ruiz{NNP flat Ana}",
            "Ana Ruiz",
        ),
        ("A Secretary{NNP compound Ruiz} of{IN case State} State{NNP nmod Secretary} Ruiz", "Ruiz"),
        ("A Secretary of{IN case State} State{NNP nmod Secretary}", "Secretary of State"),
        (
            "A Ohio{NNP compound Governor} Governor Ana{NNP flat Governor} Ruiz{NNP flat Ana}",
            "Ana Ruiz",
        ),
        ("A Biologist{NNP compound Ruiz} Ana{NNP compound Ruiz} Ruiz", "Ana Ruiz"),
        ("A Novelist Ana{NNP flat Novelist} Ruiz{NNP flat Novelist}", "Ana Ruiz"),
        (
            "A Baptist Wriothesley{NNP flat Baptist} Noel{NNP flat Baptist}",
            "Baptist Wriothesley Noel",
        ),
        ("A One{CD} of{IN case aunts} my{PRP$ nmod:poss aunts} aunts{NNS nmod One}", "my aunt"),
        ("a Piton des{NNP flat Piton} Neiges{NNP flat Piton}", "Piton des Neiges"),
        ("a Oecophora bractella{NNP flat Oecophora}", "Oecophora bractella"),
        ("a Model Y{NNP flat Model}", "Model Y"),
        ("a Las{NNP compound Vegas} Vegas", "Las Vegas"),
        (
            "a Peru{NNP compound Pact}–{SYM punct Pact}Chile{NNP compound Pact} Pact",
            "Peru–Chile Pact",
        ),
        ("a Acme–{SYM punct Acme}which{WDT nsubj grew} grew{VBD acl:relcl Acme}", "Acme"),
        ('A Ana P{NNP flat Ana}. "Nan{NNP flat Ana}" Ruiz{NNP flat Ana}', "Ana P. Ruiz"),
        ("A Tory{JJ amod MP} MP{NN} Ana{NNP flat MP} Ruiz{NNP flat MP}", "Ana Ruiz"),
        ("a These{DT det trees} '{X punct trees}trees{NNS}'", "these trees"),
        (
            "o Fry &{CC cc Sons} Sons{NNP conj Fry} and{CC cc Acme} Acme{NNP conj Fry}",
            "Fry & Sons and Acme",
        ),
        ("A Vice{NNP amod President} President{NNP nmod:desc Ruiz} Ruiz", "Vice President Ruiz"),
        (
            "A Vice{NNP amod President} President{NNP nmod:desc Ana} Ana Ruiz{NNP flat Ana}",
            "Ana Ruiz",
        ),
        ("A Vice{NNP nmod:desc Ruiz} Provost{NNP compound Ruiz} Ruiz", "Vice Provost Ruiz"),
        ("A First{JJ amod Minister} Minister{NNP nmod:desc Ruiz} Ruiz", "First Minister Ruiz"),
        ("A head{NN} of sales{NNS nmod head} Ana{NNP flat head} Ruiz{NNP flat Ana}", "Ana Ruiz"),
        ("A 9{CD compound old}-year{NN compound old}-old{JJ} Ana{NNP flat old}", "Ana"),
        ("A Acme{NNP compound Ana} CFO{NNP compound Ana} Ana Ruiz{NNP flat Ana}", "Ana Ruiz"),
        ("A Acme CTO{NNP flat Acme} Jiwon{NNP flat Acme} Ruiz{NNP flat Acme}", "Jiwon Ruiz"),
        (
            "A Senior{JJ amod Analyst} Analyst{NN} Laura{NNP flat Analyst} Li{NNP flat Laura}",
            "Laura Li",
        ),
        ("A Ana Baker{NNP flat Ana} Laura{NNP flat Ana} Li{NNP flat Ana}", "Ana Baker Laura Li"),
        ("A He{NNP} Lifeng{NNP flat He}", "He Lifeng"),
        ("A the{DT det Duke} Duke de{NNP flat Duke} Guise{NNP flat Duke}", "the Duke de Guise"),
        ("A 900{CD nummod Kenyans} Kenyans{NNPS}", "the Kenyans"),
        ("A Attorney{NNP nmod:desc Ruiz} General{NNP amod Attorney} Ruiz", "Attorney General Ruiz"),
        ("A young{JJ amod Kenyans} Kenyans{NNPS}", "young Kenyans"),
        ("A First{JJ amod Lady} Lady Ana{NNP flat Lady} Ruiz{NNP flat Lady}", "Ana Ruiz"),
        ("A Jan ten{NNP flat Jan} Brink{NNP flat Jan}", "Jan ten Brink"),
        ("A Ruiz et{CC cc al} al{FW conj Ruiz}. (2019)", "Ruiz et al."),
        ("A a{DT det Democrat} Democrat", "the Democrat"),
        ("A the{DT det Dutchman} young{JJ amod Dutchman} Dutchman", "the Dutchman"),
        ("A a{DT det Julian} furious{JJ amod Julian} Julian", "Julian"),
        ("a northern{JJ amod Italy} Italy", "northern Italy"),
        ("a the{DT det Pro} Zeta{NNP compound Pro} 15{CD compound Pro} Pro", "the Zeta 15 Pro"),
        (
            "o Oslo{NNP compound Bank} and{CC cc Bergen} Bergen{NNP conj Oslo} Bank",
            "Oslo and Bergen Bank",
        ),
        ("a C++", "C++"),
        ("a All{DT det vans} of{IN case vans} these{DT det vans} vans{NNS}", "these vans"),
        ("a C{NNP compound #}#{NNP}", "C#"),
        (
            "a Article 5{CD nummod Article}(2{CD nmod Article})(b{NN nmod Article})",
            "Article 5(2)(b)",
        ),
        ("a Article 5{CD nummod Article} (2{CD nmod Article})", "Article 5"),
        ("o Salt{NNS compound N} N' Pepper{NNP flat N}", "Salt N' Pepper"),
        ("o Bats N' Balls{NNPS}", "Bats N' Balls"),
        ('o Pets "R" Us{NNP}', 'Pets "R" Us'),
        ('A Tom "The Anvil" Reyes', "Tom Reyes"),
        ("o a{DT det firm} firm called{VBN acl firm} Acme{NNP xcomp called}", "Acme"),
        ("a Half{PDT det eggs} a{DT det eggs} dozen{NN nummod eggs} eggs{NNS}", "the eggs"),
        ("A Another{DT det men} 9{CD nummod men} men{NNS}", "the men"),
        (
            "o the{DT det University} University of Maine{NNP nmod University}, "
            "Machias{NNP nmod University}",
            "the University of Maine, Machias",
        ),
        ("A She", "She"),
    ],
)
def test_a_name_is_full_but_has_no_asides(mention, name):
    [entity] = document(f"⟦{mention}⟧ came.", singletons=True).entities
    assert entity.name == name


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("⟦o Wendy's{POS case Wendy}⟧ grew{VBD}.", "Wendy's"),
        ("⟦a Addison{NN}'s{POS case Addison}⟧ is{VBZ} rare.", "Addison's"),
        ("⟦o Acme{NNP nmod:poss van}'s{POS case Acme}⟧ van came.", "Acme"),
        ("⟦o Acme's{POS case Acme}⟧ grew{VBD}. We like Acme.", "Acme"),
        ("⟦A Wendy's{POS case Wendy}⟧ grew{VBD}.", "Wendy"),
    ],
)
def test_a_possessive_that_owns_nothing_is_part_of_a_things_name(marked, name):
    assert [entity.name for entity in document(marked, singletons=True).entities] == [name]


def test_an_article_loses_a_capital_that_nothing_explains():
    [entity] = document("Habitat ⟦a The{DT det ant} ant⟧ digs.", singletons=True).entities
    assert entity.name == "the ant"


def test_the_fullest_name_wins_and_the_rest_are_aliases():
    [entity] = document(
        "⟦A The{DT det poet} poet⟧ came. ⟦A RUIZ⟧ sat. ⟦A Ana Ruiz{NNP flat Ana}⟧ read. "
        "⟦A Annie⟧ left. ⟦A Ana⟧ slept. ⟦A Ana⟧ woke. ⟦A She⟧ ate."
    ).entities
    assert (entity.name, entity.type) == ("Ana Ruiz", "person")
    assert entity.aliases == ("Ana", "RUIZ", "Annie")
    assert entity.pronouns == {"she": 1}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ana Ruiz", *["Ms Ruiz"] * 200], "Ana Ruiz"),
        ([*["Mrs Ruiz"] * 30, "Ana Ruiz"], "Mrs Ruiz"),
        (["Ruiz", "Ruiz", "Mr Ruiz"], "Mr Ruiz"),
        ([*["Ana"] * 20, "Miss Ana", "Dear Ana"], "Ana"),
        ([*["the aunt"] * 20, "Ana"], "the aunt"),
        ([*["Ana"] * 30, "Ana Lee"], "Ana"),
        (["the girl", *["Ana"] * 5, "our Ana{NN}"], "Ana"),
        (["ANA MARIA RUIZ", "Ana Ruiz"], "Ana Ruiz"),
    ],
)
def test_a_rare_name_is_trusted_only_if_it_comes_first(names, expected):
    [entity] = document(" ".join(f"⟦A {name}⟧ came." for name in names)).entities
    assert entity.name == expected


def test_a_heading_does_not_name_what_the_text_describes():
    [entity] = document("⟦a Van{NN}⟧ Stolen\n\nWe lost ⟦a a{DT det van} van⟧.").entities
    assert entity.name == "the van"


def test_a_heading_in_capitals_does_not_spell_the_name():
    doc = document("⟦a THE{DT det NILE} NILE⟧ ROSE.\n\nWe saw ⟦a the{DT det Nile} Nile⟧.")
    assert doc.entities[0].name == "the Nile"


def test_a_noun_with_a_capital_is_no_name():
    [entity] = document("We saw ⟦a Church⟧ and left ⟦a the{DT det church} church⟧.").entities
    assert entity.name == "the church"


@pytest.mark.parametrize("uses", [1, 2])
def test_a_later_name_of_a_thing_is_not_its_full_name_unless_it_is_commoner(uses):
    doc = document("⟦o House⟧ met. " * uses + "⟦o White{NNP compound House} House⟧ spoke.")
    assert doc.entities[0].name == "House"


def test_a_name_just_after_the_mention_is_used():
    marked = "⟦A The{DT det mayor} mayor⟧, Ana{NNP appos mayor} Ruiz, left. ⟦A She⟧ ran."
    assert document(marked).resolved == "The mayor, Ana Ruiz, left. Ana Ruiz ran."


def test_an_acronym_gives_way_to_its_name():
    [entity] = document("⟦a BL⟧ grew. ⟦a BL⟧ is ⟦a Blue{NNP compound Lines} Lines⟧.").entities
    assert (entity.name, entity.aliases) == ("Blue Lines", ("BL",))


def test_singletons_are_dropped_unless_asked_for():
    marked = "⟦A Ana⟧ met ⟦B Bo⟧. ⟦A She⟧ left."
    assert [entity.name for entity in document(marked).entities] == ["Ana"]
    assert [entity.name for entity in document(marked, singletons=True).entities] == ["Ana", "Bo"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Phineas Clanton", "Phin", "Phin"], "Phineas Clanton"),
        (["Ana Ruiz", "Rue Ana Ruiz"], "Ana Ruiz"),
        (["Анна Ruiz", "Ruiz"], "Ruiz"),
        (["Ruiz", "Ana Ruiz"], "Ana Ruiz"),
        (["José Marín", "Marin", "Marin"], "José Marín"),
    ],
)
def test_a_persons_first_full_name_outlasts_its_variants(names, expected):
    marked = " ".join(f"⟦A {name}⟧ came." for name in names)
    assert document(marked).entities[0].name == expected


def test_a_name_that_a_mention_enters_at_its_hyphen_is_whole():
    assert document("T-⟦A Bone Walker⟧ sang. ⟦A He⟧ left.").entities[0].name == "T-Bone Walker"
