import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from product.handbuilt import build, document

from anaphor.analysis import RELATIONS, TAGS
from anaphor.links import StandIn
from anaphor.words import find_words

ANA = "⟦A Ana⟧ came. "
ACME = "⟦a Acme⟧ grew. "
FIRM = "⟦o Acme⟧ grew. "
CREW = "⟦A The{DT det pilots} pilots{NNS}⟧ came. "


@pytest.mark.parametrize(
    ("opening", "marked", "expected"),
    [
        (ANA, "⟦A Her{PRP$ nmod:poss dog}⟧ dog bit ⟦A her⟧.", "Ana's dog bit Ana."),
        (ANA, "We gave ⟦A her{PRP$ nmod:poss book}⟧ a book.", "We gave Ana a book."),
        (ANA, "We oiled ⟦A her{PRP nmod:poss saw}⟧ saw.", "We oiled Ana's saw."),
        (
            ANA,
            "Bo{NNP nsubj gave} gave ⟦A her{PRP$ nmod:poss roses}⟧ roses{NNS obj gave}.",
            "Bo gave Ana roses.",
        ),
        (ANA, "⟦A She⟧'s{VBZ cop arrived} just{RB} arrived{VBN}.", "Ana has just arrived."),
        (
            "⟦o The{DT det team} team{NNS}⟧ won. ",
            "⟦o They{PRP nsubj glad}⟧ are{VBP cop glad} glad.",
            "The team is glad.",
        ),
        (ANA, "That is ⟦A hers⟧.", "That is Ana's."),
        (
            "⟦A The{DT det suspect} suspect⟧, a{DT det man} man{NN appos suspect} "
            "named{VBN acl man} Ivan{NNP xcomp named}, fled. ",
            "⟦A He⟧ hid.",
            "Ivan hid.",
        ),
        ("⟦A Mr.⟧ and Mrs. Okoye-Lee came. ", "⟦A He⟧ sat.", "Mr. Okoye-Lee sat."),
        ("⟦A Dr⟧ & Mrs Ruiz's son came. ", "⟦A He⟧ sat.", "Dr Ruiz sat."),
        (
            "⟦o Leeds{NNP nsubj won}⟧ have{VBP aux won} won{VBN}. ",
            "⟦o They{PRP nsubj glad}⟧ are{VBP cop glad} glad.",
            "Leeds are glad.",
        ),
        (
            "⟦o Leeds United⟧ won. ⟦o Leeds{NNP nsubj top}⟧ are{VBP cop top} top. ",
            "⟦o They{PRP nsubj play}⟧ play{VBP} today.",
            "Leeds United play today.",
        ),
        (
            "What is{VBZ cop tare} ⟦a the{DT det tare} tare⟧? ",
            "⟦a It⟧ is a weight.",
            "The tare is a weight.",
        ),
        (
            FIRM,
            "We rang{VBD}, but ⟦o they{PRP nsubj put}⟧ put{VBP conj rang} us off.",
            "We rang, but Acme put us off.",
        ),
        (FIRM, "⟦o They{PRP nsubj put}⟧ put{VBP} safety first.", "Acme puts safety first."),
        (
            "We have ⟦A 20{CD nummod staff} staff⟧. ",
            "⟦A They{PRP nsubj glad}⟧'re{VBP cop glad} glad.",
            "The 20 staff are glad.",
        ),
        (
            "⟦A The{DT det Prince} Prince of{IN case Wales} Wales{NNPS nmod Prince}⟧ came. ",
            "⟦A He⟧ sat.",
            "The Prince of Wales sat.",
        ),
        (
            "The{DT det king} king and{CC cc queen} ⟦A queen{NN conj king}⟧ came. ",
            "⟦A She⟧ sat.",
            "The queen sat.",
        ),
        (ANA, "We took ⟦A her{PRP$ nmod:poss car}⟧ own{JJ} car.", "We took Ana's own car."),
        (ACME, "Eat at ⟦a its{PRP$ nmod:poss inn}⟧ best{JJS} inn.", "Eat at Acme's best inn."),
        (
            ANA,
            "We like ⟦A her{PRP$ nmod:poss way}⟧ way{NN obj like} of life.",
            "We like Ana's way of life.",
        ),
        (
            "We met ⟦a lions{NNS}⟧. ",
            "⟦a The{DT det lions} lions{NNS}⟧ shook ⟦a their⟧ manes.",
            "The lions shook the lions' manes.",
        ),
        (ANA, "We’d seen ⟦A hers⟧.", "We’d seen Ana’s."),
        (CREW, "We took ⟦A their⟧ bags.", "We took the pilots' bags."),
        ("⟦A The{DT det men} men{NNS}⟧ came. ", "⟦A Their⟧ bags fell.", "The men's bags fell."),
        ("⟦A James⟧ came. ", "⟦A His⟧ bag fell.", "James's bag fell."),
        (
            "⟦a McDonald's{NNP flat McDonald}⟧ grew. ",
            "⟦a Its⟧ sales rose.",
            "McDonald's sales rose.",
        ),
        (CREW, "⟦A They⟧’re tired.", "The pilots are tired."),
        (CREW, "⟦A They⟧'ve left.", "The pilots have left."),
        (CREW, "⟦A THEY⟧'LL GO.", "THE PILOTS WILL GO."),
        (ANA, "⟦A She⟧'s tired{JJ}.", "Ana is tired."),
        (ANA, "⟦A She⟧ 's tired{JJ} .", "Ana is tired ."),
        (ANA, "⟦A She⟧'s{VBZ aux left} never left{VBN}.", "Ana has never left."),
        (ANA, "⟦A She⟧'s{VBZ aux:pass known} known{VBN} here.", "Ana is known here."),
        (ANA, "⟦A She⟧'s been ill.", "Ana has been ill."),
        (ANA, "⟦A She⟧'d gone{VBN}.", "Ana had gone."),
        (ANA, "⟦A She⟧'d go{VB}.", "Ana would go."),
        (ANA, "⟦A She⟧'d better go.", "Ana had better go."),
        (ANA, "We saw _⟦A her⟧_ and **⟦A her⟧**.", "We saw _Ana_ and **Ana**."),
        (ANA, "**⟦A She⟧**'s tired{JJ}.", "**Ana** is tired."),
        (
            "[⟦a Ana{NNP nmod:poss van}](a/b)'s{POS case Ana} *red{JJ amod van}* van⟧ hit. ",
            "We sold ⟦a it⟧.",
            "We sold Ana's red van.",
        ),
        (
            "We made ⟦a changes{NNS}⟧. ",
            "Many{JJ} of ⟦a them{PRP nmod Many}⟧ failed.",
            "Many of the changes failed.",
        ),
        (
            "We baked{VBD} ⟦a buns{NNS obj baked}⟧. ",
            "⟦a They{PRP nsubj stale}⟧ were{VBD cop stale} stale.",
            "The buns were stale.",
        ),
        (
            "We baked{VBD} ⟦a buns{NNS obj baked}⟧. ",
            "⟦a They{PRP nsubj cheap}⟧ are{VBP cop cheap} cheap.",
            "Buns are cheap.",
        ),
        (
            "We loved{VBD} ⟦a cats{NNS obj loved}⟧. ",
            "⟦a They{PRP nsubj purred}⟧ purred{VBD}.",
            "Cats purred.",
        ),
        (
            "",
            "Buy{VB} ⟦a plums{NNS obj Buy}⟧ and stone{VB conj Buy} ⟦a them{PRP obj stone}⟧.",
            "Buy plums and stone the plums.",
        ),
        (
            "⟦o The{DT det police} police⟧ came. ",
            "⟦o They{PRP nsubj late}⟧ were{VBD cop late} late.",
            "The police were late.",
        ),
        (ANA, "Bo{NNP nsubj sat} sat beside ⟦A her{PRP obl sat}⟧.", "Bo sat beside Ana."),
        (ANA, "See [⟦A hers⟧](a/her).", "See [Ana's](a/her)."),
        (FIRM, "⟦o They{PRP nsubj big}⟧'re{VBP cop big} big.", "Acme is big."),
        (FIRM, "⟦o They{PRP nsubj go}⟧ do{VBP aux go}n't go{VB}.", "Acme doesn't go."),
        (FIRM, "Were{VBD cop big} ⟦o they{PRP nsubj big}⟧ big?", "Was Acme big?"),
        (
            FIRM,
            "⟦o They{PRP nsubj fix}⟧ fix{VBP} and carry{VBP conj fix} tyres.",
            "Acme fixes and carries tyres.",
        ),
        ("⟦a The{DT det iPhone} iPhone{NNP}⟧ sold. ", "We like ⟦a it⟧.", "We like the iPhone."),
        ("We like ⟦a eBay{NNP}⟧. ", "⟦a It⟧ grew.", "eBay grew."),
        ("We ran ⟦a parse_args{NNP}⟧. ", "⟦a It⟧ failed.", "parse_args failed."),
        ("We tested ⟦a p53{NNP}⟧. ", "⟦a It⟧ binds.", "p53 binds."),
        ("⟦a Acme Inc{NNP flat Acme}.⟧ grew. ", "We like ⟦a it⟧.", "We like Acme Inc."),
    ],
)
def test_a_name_takes_the_form_that_its_place_needs(opening, marked, expected):
    doc = document(opening + marked)
    assert doc.resolved == document(opening).text + expected


@pytest.mark.parametrize(
    "marked",
    [
        "⟦A She⟧ left. ⟦A Her{PRP$ nmod:poss bag}⟧ bag stayed.",
        ANA + "⟦A I⟧ hurt ⟦A herself{PRP}⟧, and ⟦A you⟧ know.",
        ANA + "We saw ⟦A her{PRP$ obj saw}⟧ duck.",
        ANA + "We saw ⟦A her{PRP nmod:poss duck}⟧ duck.",
        "⟦A Bo{NNP nsubj saw}⟧ saw ⟦A him{PRP obj saw}⟧.",
        "⟦A Bo{NNP nsubj looked}⟧ looked around ⟦A him{PRP obl looked}⟧.",
        "⟦A Bo{NNP nsubj spoke}⟧ spoke to ⟦A him{PRP obl spoke}⟧.",
        "⟦A Bo{NNP nsubj rose}⟧ rose and took{VBD conj rose} Cy with ⟦A him{PRP obl took}⟧.",
        "⟦A The{DT det woman} woman⟧ had a son. ⟦A He⟧ was lazy.",
        "⟦a The{DT det bag} bag⟧ fell. We took ⟦a them⟧.",
        "The ⟦a Oxford{NNP compound Union}⟧ Union met. ⟦a It⟧ voted.",
        "⟦A Those{NNS}⟧ left. ⟦A They⟧ ran.",
        ACME + "Let's face ⟦a it⟧, we made ⟦a it⟧ to the end, as ⟦a it⟧ were.",
        ACME + "Like ⟦a it⟧ or not, we had ⟦a it⟧ coming, so be ⟦a it⟧.",
        ACME + "As Bo put ⟦a it⟧, if ⟦a it⟧ had not been for us, ⟦a it⟧ looks as if we lost.",
        ACME + "For what ⟦a it⟧'s worth, we appreciate ⟦a it⟧ when you pay.",
        ACME + "⟦a It{PRP nsubj seems}⟧ seems we won{VBD ccomp seems}.",
        ACME + "⟦a It{PRP nsubj midnight}⟧ was{VBD cop midnight} midnight.",
        ACME + "⟦a It⟧ goes without saying that ⟦a it⟧ will be the first time we lose.",
        ACME + "⟦a It⟧ is five miles to town, so ⟦a it⟧'s up to you.",
        ACME + "All took ⟦a its⟧ toll, and ran ⟦a its⟧ course.",
        ANA + "Ana left, didn't ⟦A she⟧?",
        ANA + "⟦A She{PRP nsubj Ana}⟧ is{VBZ cop Ana} ⟦A Ana⟧.",
        ANA + "⟦A She{PRP nsubj saw}⟧ saw{VBD} ⟦A Ana{NNP obj saw}⟧.",
        ANA + "We call ⟦A her{PRP obj call}⟧ ⟦A Ana{NNP xcomp call}⟧.",
        ANA + "He or ⟦A she⟧ may, he/⟦A she⟧ may, and a ⟦A she⟧-wolf may.",
        ANA + "We live on ⟦A her{PRP$ nmod:poss own}⟧ own{JJ obl live}.",
        ANA + "On ⟦A her{PRP$ nmod:poss own}⟧ own{JJ obl won}, nobody won{VBD}.",
        CREW + "Both are on ⟦A their{PRP$ nmod:poss own}⟧ own{JJ}.",
        ACME + "At ⟦a its{PRP$ nmod:poss busiest}⟧ busiest{JJS obl hums}, all hums{VBZ}.",
        ACME + "At ⟦a its{PRP$ nmod:poss basic}⟧ most{RBS advmod basic} basic{JJ}, all is art.",
        ANA + "Ana made ⟦A her{PRP$ nmod:poss way}⟧ way{NN obj made} home.",
        ANA + "Ana is in ⟦A her{PRP$ nmod:poss forties}⟧ mid-forties{NNS}.",
        ANA + "Ana is in ⟦A her{PRP$ nmod:poss 30s}⟧ 30s{NNS}.",
        ANA + "Ana left of ⟦A her{PRP$ nmod:poss accord}⟧ own accord.",
        ANA + "We met ⟦A her{PRP$ nmod:poss ladyship}⟧ ladyship.",
        ANA + 'The word "⟦A she⟧" is short.',
        ANA + "We read All About ⟦A Her⟧ today.",
        ANA + "⟦A It⟧ was late.",
        "⟦A Mr{NNP nmod:desc Lee}. Lee⟧ came. ⟦A She⟧ sat. ⟦A She⟧ ate.",
        "⟦A Ana{NNP} and{CC cc Bo} Bo{NNP conj Ana}⟧ came. We saw both of ⟦A them{PRP nmod both}⟧.",
        "⟦A Ana{NNP} or{CC cc Bo} Bo{NNP conj Ana}⟧ came. ⟦A They⟧ sat.",
        "⟦A Every{DT det boy} boy⟧ lost ⟦A his⟧ hat.",
        "⟦A Half{NN} of{IN case men} the men{NNS nmod Half}⟧ lost ⟦A their⟧ hats.",
        "⟦A A{DT det third} third of{IN case men} men{NNS nmod third}⟧ lost ⟦A their⟧ hats.",
        "⟦A Most{JJS amod men} men{NNS}⟧ lost ⟦A their⟧ hats.",
        "⟦A Her{PRP$ nmod:poss name}⟧ name{NN nsubj Ana} is{VBZ cop Ana} ⟦A Ana⟧.",
        "⟦A Ms.⟧ Shah came. ⟦A She⟧ sat.",
        "⟦A Someone{NN}⟧ lost ⟦A his⟧ hat.",
        "We ⟦a left{VBD}⟧. ⟦a It⟧ was sad.",
        "⟦A He{PRP nsubj nurse}⟧ is{VBZ cop nurse} ⟦A a{DT det nurse} nurse⟧. ⟦A He⟧ works.",
        "⟦A The{DT det father} father of{IN case land} ⟦A his{PRP$ nmod:poss land}⟧ "
        "land{NN nmod father}⟧ fell.",
        '"⟦A My{PRP$ nmod:poss son} son⟧ left," we said. ⟦A He⟧ had.',
        ACME + "⟦a It{PRP expl hard}⟧ is hard to say.",
        ACME + "⟦a It{PRP nsubj raining}⟧ was raining.",
        FIRM + "⟦o They⟧ grow{VBP}.",
        ACME + "Use ``if ⟦a it⟧ == '':`` or `` ⟦a it⟧ = '' ``.",
        ACME + "Run `cat ⟦a it⟧` or ``a ` ⟦a it⟧``.",
        ACME + "\n\n```sh\necho ⟦a it⟧\n\n~~~\n⟦a it⟧\n```\n",
        ACME + "\r\n\r\n- ~~~\r\n  echo ⟦a it⟧",
        ACME + "\n\n    print(⟦a it⟧)\n",
        ACME + "We type:\n\n    Do ⟦a it⟧ now.\n",
        ACME + "See https://a.example/?q=(⟦a it⟧) and ⟦a it⟧@a.example and ⟦a it⟧.txt.",
        ACME + 'See [this](⟦a it⟧ "about ⟦a it⟧") and [that][⟦a it⟧].',
        ACME + "See [about ⟦a it⟧].\n\n[about ⟦a it⟧]: page",
        ACME + '<a title="about ⟦a it⟧"> <code>use ⟦a it⟧</code> <!-- ⟦a it⟧ -->',
    ],
)
def test_pronouns_that_stay(marked):
    doc = document(marked)
    assert doc.entities
    assert doc.resolved == doc.text


@pytest.mark.parametrize(
    "between",
    ["\n\n\tWe saw ", "\n\n```\nx\n```\nWe saw ", "A ` mark.\n\nWe ` saw ", "1 < 2, and "],
)
def test_prose_near_markup_is_rewritten(between):
    assert document(f"{ACME}{between}⟦a it⟧.").resolved == f"Acme grew. {between}Acme."


def test_a_pronoun_inside_a_name_is_resolved():
    doc = document("⟦T Tom⟧ rang ⟦M ⟦T:0.8 his{PRP$ nmod:poss aunt}⟧ aunt⟧. ⟦M She⟧ slept.")
    assert doc.resolved == "Tom rang Tom's aunt. Tom's aunt slept."
    assert doc.rewrite(threshold=0.9) == doc.text


def test_a_description_is_not_fetched_from_later_in_the_text():
    doc = document(
        "⟦A My{PRP$ nmod:poss uncle} uncle⟧ came. ⟦A He⟧ sat. ⟦A The{DT det guest} guest⟧ ate. "
        "⟦A He⟧ left."
    )
    assert [edit.replacement for edit in doc.edits] == ["My uncle", "The guest"]


@pytest.mark.parametrize(
    ("description", "expected"), [("doctor", "The doctor sat."), ("thing", "She sat.")]
)
def test_a_pronoun_that_is_unsure_of_the_name_takes_a_description_that_says_something(
    description, expected
):
    marked = (
        f"⟦A Ana⟧ came. ⟦A:0.4 The{{DT det {description}}} {description}⟧ rose. ⟦A:0.4 She⟧ sat."
    )
    doc = document(marked, stand_ins={2: [StandIn(1, 0.9)]})
    assert doc.resolved.endswith(expected)
    assert all(doc.text[slice(*edit.source)] == "The doctor" for edit in doc.edits)


@pytest.mark.parametrize(
    ("other", "written"),
    [("Edmund", "Edmund"), ("Moss", "Robert Moss"), ("Bob", "Robert Moss")],
)
def test_a_pronoun_takes_the_latest_name_if_that_is_nothing_like_the_first(other, written):
    marked = (
        f"⟦A Robert{{NNP compound Moss}} Moss⟧ came. ⟦A {other}⟧ rang "
        "⟦B ⟦A his{PRP$ nmod:poss aunt}⟧ aunt⟧. ⟦B She⟧ hid. ⟦A Moss⟧ sat. ⟦A He⟧ ate."
    )
    expected = f"rang {written}'s aunt. {written}'s aunt hid. Moss sat. Robert Moss ate."
    assert document(marked).resolved.endswith(expected)


def test_names_that_need_each_other_end():
    doc = document(
        "⟦A ⟦B Her{PRP$ nmod:poss son}⟧ son⟧ met ⟦B ⟦A his{PRP$ nmod:poss aunt}⟧ aunt⟧. ⟦A He⟧ sat."
    )
    assert doc.resolved.endswith(" son sat.")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("⟦a The{DT det firm} firm⟧ grew.", "Blue Harbour Lines grew."),
        ("We like ⟦a the{DT det BHL} BHL⟧.", "We like Blue Harbour Lines."),
        (
            "⟦a The{DT det firm} firm's{POS case firm}⟧ ships sank.",
            "Blue Harbour Lines' ships sank.",
        ),
        ("⟦a ⟦b Its{PRP$ nmod:poss owner}⟧ owner⟧ grew.", "Blue Harbour Lines grew."),
        ("We like ⟦a the{DT det Lines} Lines⟧.", "We like Blue Harbour Lines."),
        ("We like ⟦a Harbour⟧.", None),
        ("We like ⟦a Red{NNP compound Cargo} Cargo⟧.", None),
        ("We like this ⟦a BHL⟧.", None),
        ('We wrote "⟦a BHL⟧".', None),
        ("We know it as ⟦a BHL⟧.", None),
        ("That is{VBZ cop firm} ⟦a the{DT det firm} firm⟧.", None),
        ("That is{VBZ cop gem} a gem and ⟦a the{DT det firm} firm{NN conj gem}⟧.", None),
        ("We like ⟦a the{DT det lines} blue{JJ amod lines} harbour lines⟧.", None),
        ("⟦a A{DT det firm} firm⟧ grew.", None),
    ],
)
def test_replacing_all(marked, expected):
    opening = "⟦b Tug⟧ met ⟦a Blue{NNP compound Lines} Harbour{NNP compound Lines} Lines⟧. "
    doc = document(opening + marked)
    result = doc.rewrite(replace="all").removeprefix("Tug met Blue Harbour Lines. ")
    assert result == (expected or document(marked).text)


@pytest.mark.parametrize(
    ("full", "short", "expected"),
    [
        ("a the{DT det Alps} eastern{JJ amod Alps} Alps", "a the{DT det Alps} Alps", "the Alps"),
        (
            "A the{DT det Duke} Duke of York{NNP nmod Duke}",
            "A the{DT det Duke} Duke",
            "the Duke of York",
        ),
        (
            "A the{DT det Duke} Duke of York{NNP nmod Duke}",
            "A the{DT det Duke} Duke of Kent{NNP nmod Duke}",
            "the Duke of Kent",
        ),
        (
            "A the{DT det President} Vice{NNP compound President} President",
            "A the{DT det President} President",
            "the President",
        ),
    ],
)
def test_a_name_is_spelt_out_only_as_a_fuller_form_of_itself(full, short, expected):
    doc = document(f"We saw ⟦{full}⟧ twice, we saw ⟦{full}⟧ again, and we liked ⟦{short}⟧.")
    assert doc.rewrite(replace="all").endswith(f" liked {expected}.")


def test_a_surname_becomes_the_name_unless_it_is_spoken_to():
    doc = document('⟦A Ana Lee{NNP flat Ana}⟧ came. "Hello, ⟦A Lee⟧!" ⟦A Lee⟧ sat.')
    assert doc.rewrite(replace="all") == 'Ana Lee came. "Hello, Lee!" Ana Lee sat.'


def test_a_surname_stands_until_the_full_name_comes():
    doc = document("⟦A Lee⟧ came. ⟦A She⟧ sat. ⟦A Ana Lee{NNP flat Ana}⟧ rose. ⟦A She⟧ left.")
    assert doc.rewrite(replace="all") == "Lee came. Lee sat. Ana Lee rose. Ana Lee left."


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("{} fleet sank.", "The United States fleet sank."),
        ("{}", "The United States."),
        ('"Go. {}"', '"Go. The United States."'),
    ],
)
def test_an_acronyms_stop_stays_only_where_it_ends_a_sentence(marked, expected):
    full = "⟦o the{DT det States} United{NNP compound States} States⟧"
    short = "⟦o The{DT det U} U.S{NNP flat U}.⟧"
    doc = document(f"We saw {full}.\n\n{marked.format(short)}")
    assert doc.rewrite(replace="all").endswith(f"\n{expected}")


def test_a_surname_inside_a_longer_name_stays():
    trip = "⟦A Lee{NNP compound Prize}⟧ and Ruiz Prize"
    doc = document(f"⟦A Ana Lee{{NNP flat Ana}}⟧ founded the {trip}.")
    assert doc.rewrite(replace="all") == doc.text


@pytest.mark.parametrize(("opening", "subject"), [("", "she"), ("To please ", "Ana")])
def test_a_pronoun_that_only_resumes_its_name_stays(opening, subject):
    doc = document(f"{opening}⟦A Ana⟧, ⟦A she{{PRP nsubj sang}}⟧ sang{{VBD}}.")
    assert doc.resolved == f"{opening}Ana, {subject} sang."


FORMS = [
    *"Ana Mr the a of and she her they it its his 's 're lot dog , . ( ) ` - *".split(),
    *'The US Dear 8th " them gave _ & with'.split(),
    *"at least 12 half Secretary et al + University".split(),
    "\n",
    "\n\n",
]


@st.composite
def wild_documents(draw):
    """Any tags, any heads (cycles too), any spans and any chains."""
    pieces = st.tuples(st.sampled_from(FORMS), st.sampled_from([" ", " ", ""]))
    words = find_words("".join(map("".join, draw(st.lists(pieces, max_size=25)))))
    random, size = draw(st.randoms(use_true_random=True)), len(words)
    starts = random.choices(range(size), k=size)
    spans = {(start, min(size, start + random.choice([1, 1, 1, 2, 3, 6]))) for start in starts}
    spans = sorted(spans, key=lambda span: (span[0], -span[1]))
    common_relations = ["conj", "nsubj", "appos", "nmod", "compound", "nmod:poss"] * 8
    return build(
        words,
        random.choices([*TAGS, *["NNP", "NN", "NNS", "PRP", "PRP$", "VBP"] * 20], k=size),
        random.choices(range(size), k=size),
        random.choices([*RELATIONS, *common_relations], k=size),
        [start for start, _ in spans],
        [end for _, end in spans],
        random.choices(["person", "object"], k=len(spans)),
        random.choices(range(5), k=len(spans)),
        [random.uniform(0.5, 1) for _ in spans],
        True,
    )


@settings(max_examples=200)
@given(wild_documents(), st.sampled_from(["pronouns", "all"]))
def test_edits_rebuild_the_rewriting_whatever_the_analysis(doc, replace):
    resolved, rebuilt, position = doc.rewrite(replace=replace), "", 0
    for edit in doc.find_edits(replace=replace):
        assert position <= edit.start < edit.end
        assert doc.text[edit.start : edit.end] == edit.original
        assert resolved[edit.resolved_start : edit.resolved_end] == edit.replacement != ""
        rebuilt += doc.text[position : edit.start] + edit.replacement
        position = edit.end
    assert rebuilt + doc.text[position:] == resolved
    for entity in doc.entities:
        assert entity.name
        assert all(doc.text[m.start : m.end] == m.text for m in entity.mentions)


def test_an_edit_is_credited_to_the_latest_use_of_the_name():
    doc = document("⟦A Her{PRP$ nmod:poss dog}⟧ dog bit ⟦A Ana⟧. ⟦A Ana⟧ ran. ⟦A She⟧ hid.")
    assert [edit.source for edit in doc.edits] == [(12, 15), (17, 20)]


def test_an_owner_keeps_the_article_that_its_mention_left_out():
    owner = "The{DT det pupils} ⟦A pupils{NNS nmod:poss tutor}'{POS case pupils}⟧ tutor{NN}"
    assert document(f"{owner} praised ⟦A them⟧.").resolved.endswith("praised the pupils.")


def test_a_name_keeps_a_number_that_the_parser_gave_to_the_verb():
    text = "We sent{VBD} ⟦a Rover{NNP obj sent} 2{CD flat sent}⟧. We lost ⟦a it⟧."
    assert document(text).resolved == "We sent Rover 2. We lost Rover 2."


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("`read_all()`", "`read_all()`"),
        ("The{DT det tool} tool `a.b()`{NN appos tool}", "The tool `a.b()`"),
        ("This{DT det flag} `-n`{NN compound flag} flag", "The `-n` flag"),
    ],
)
def test_code_in_backticks_is_written_whole(marked, name):
    assert document(f"⟦a {marked}⟧ runs{{VBZ}}. ⟦a It⟧ ends.").resolved.endswith(f". {name} ends.")


@pytest.mark.parametrize("marked", ["⟦a `os.sep`⟧", "`⟦a os.sep⟧`"])
def test_code_that_the_callers_tokens_divide_is_written_whole(marked):
    doc = document(f"{marked} runs{{VBZ}}. ⟦a It⟧ ends.", token=r"\w+|\S")
    assert doc.resolved == "`os.sep` runs. `os.sep` ends."


@pytest.mark.parametrize(("sure", "written"), [(0.5, "they"), (0.9, "the pilots")])
def test_a_later_description_is_written_only_if_its_own_link_is_sure(sure, written):
    later = f"⟦A:{sure} The{{DT det pilots}} pilots{{NNS}}⟧ left."
    doc = document(f"⟦A Several{{JJ}}⟧ said{{VBD}} ⟦A they⟧ won{{VBD}}. {later}")
    assert doc.resolved == f"Several said {written} won. The pilots left."


@pytest.mark.parametrize(
    ("count", "pronoun", "expected"),
    [("One", "She", "Bo's pilot"), ("Two", "They", "The two pilots")],
)
def test_some_of_a_group_that_has_an_owner(count, pronoun, expected):
    group = f"Bo{{NNP nmod:poss pilots}}'s{{POS case Bo}} pilots{{NNS nmod {count}}}"
    doc = document(
        f"⟦A {count}{{CD}} of{{IN case pilots}} {group}⟧ came. ⟦A {pronoun}⟧ left{{VBD}}."
    )
    assert doc.resolved.endswith(f". {expected} left.")


@pytest.mark.parametrize("next_one", ["``please.''", "(``please'')."])
def test_typeset_quotation_marks_are_not_code(next_one):
    doc = document(f"``Wait,'' said ⟦A Ana⟧. ⟦A She⟧ added, {next_one}")
    assert "Ana added" in doc.resolved


def test_a_name_can_be_said_to_be_something_else():
    doc = document("⟦A Ana⟧ ran. ⟦A She{PRP nsubj mayor}⟧ is{VBZ cop mayor} ⟦A mayor⟧.")
    assert doc.resolved == "Ana ran. Ana is mayor."


def test_a_handle_keeps_its_sign():
    doc = document("⟦A @{SYM punct ruiz}ruiz{NNP}⟧ wrote. ⟦A She⟧ left.")
    assert doc.resolved.endswith(". @ruiz left.")


@pytest.mark.parametrize(
    ("count", "group", "pronoun", "expected"),
    [
        ("One", "guards", "She", "The guard"),
        ("One", "women", "She", "The woman"),
        ("One", "ladies", "She", "The lady"),
        ("One", "nurses", "She", "The nurse"),
        ("One", "witnesses", "She", "The witness"),
        ("One", "police{NN compound officers} officers", "She", "The police officer"),
        ("Two", "guards", "They", "The two guards"),
        ("One", "best{JJS amod guards} guards", "She", "She"),
        ("One", "others", "She", "She"),
        ("One", "hippies", "She", "She"),
        ("Some", "guards", "They", "They"),
    ],
)
def test_some_of_a_group(count, group, pronoun, expected):
    noun = group.split()[-1]
    part = f"{count}{{CD}} of{{IN case {noun}}} the{{DT det {noun}}} {group}{{NNS nmod {count}}}"
    doc = document(f"⟦A {part}⟧ rose. ⟦A {pronoun}⟧ left.")
    assert doc.resolved.endswith(f". {expected} left.")


def test_two_of_somebodys_friends_are_not_all_of_them():
    part = "Two{CD} of{IN case friends} my{PRP$ nmod:poss friends} friends{NNS nmod Two}"
    assert document(f"⟦A {part}⟧ rose. ⟦A They⟧ left.").resolved.endswith(". The two friends left.")


def test_a_description_that_is_sure_of_the_name_passes_it_to_its_pronoun():
    marked = "⟦A Ana⟧ came. ⟦A:0.8 The{DT det doctor} doctor⟧ rose. ⟦A:0.6 She⟧ sat."
    doc = document(marked, stand_ins={2: [StandIn(1, 0.9)]})
    assert doc.rewrite(replace="all") == "Ana came. Ana rose. Ana sat."


@pytest.mark.parametrize(("first", "name"), [("Ruiz", "Ruiz"), ("he", "Tom Ruiz")])
def test_a_list_keeps_the_pronoun_whose_owner_it_names(first, name):
    pair = (
        f"⟦B ⟦A {first}⟧ and{{CC cc wife}} ⟦A his{{PRP$ nmod:poss wife}}⟧ wife{{NN conj {first}}}⟧"
    )
    doc = document(f"⟦A Tom Ruiz⟧ came. Then {pair} sat. ⟦B They⟧ ate.")
    assert doc.resolved.endswith(f". {name} and his wife ate.")


def test_a_short_name_keeps_the_article_that_the_full_one_lost_as_a_modifier():
    marked = (
        "A ⟦o Green{NNP compound Party} Party{NNP compound plan}⟧ plan split ⟦o the{DT det GP} GP⟧."
    )
    assert document(marked).rewrite(replace="all").endswith("split the Green Party.")


def test_a_people_is_no_name_for_some_of_its_members():
    doc = document("⟦A Kenyans{NNPS}⟧ sued. ⟦A The{DT det claimants} claimants{NNS}⟧ won.")
    assert doc.rewrite(replace="all") == doc.text


@pytest.mark.parametrize(
    ("noun", "pronoun", "expected"),
    [
        ("pilot", "It", "It"),
        ("baby", "It", "The baby"),
        ("carmaker", "It", "The carmaker"),
        ("Tenant", "It", "The Tenant"),
        ("council", "She", "She"),
    ],
)
def test_a_person_is_not_it_and_a_body_is_not_she(noun, pronoun, expected):
    doc = document(f"⟦A The{{DT det {noun}}} {noun}⟧ came. ⟦A {pronoun}⟧ left.")
    assert doc.resolved.endswith(f". {expected} left.")


@pytest.mark.parametrize(
    ("role", "denial", "expected"),
    [
        ("cause", "", "The bug"),
        ("moth", "", "The moth"),
        ("cause", "not{RB advmod bug} ", "The cause"),
    ],
)
def test_a_role_gives_way_to_what_fills_it(role, denial, expected):
    subject = f"⟦a The{{DT det {role}}} {role}{{NN nsubj bug}}⟧"
    doc = document(f"{subject} is{{VBZ cop bug}} {denial}a{{DT det bug}} bug. ⟦a It⟧ spreads.")
    assert doc.resolved.endswith(f". {expected} spreads.")


@pytest.mark.parametrize(
    "called",
    ["sir{NNP}", "Sir{NNP}", "Doctor{NNP vocative Sit}", "good{JJ amod madam} madam{NN}"],
)
def test_a_form_of_address_is_no_name(called):
    doc = document(f'"Sit{{VB}}, ⟦A {called}⟧." ⟦A The{{DT det guest}} guest⟧ sat. ⟦A He⟧ ate.')
    assert doc.resolved.endswith(". The guest ate.")
