import json
import pickle
import shutil
import subprocess
import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphor
from anaphor.models import model_folder
from anaphor.request import MOST_CHARACTERS

STORY = (
    "Renée Aubert runs a ferry on the estuary. She bought it from her uncle in 2009.\n\n"
    "The passengers don't mind the noise. They say that Aubert has never been late."
)
WORDS = "Ada she her it they 's the boat Mr. Voss and , . \" I you \n\n 🙂 ( ) sailed".split(" ")


@pytest.fixture(scope="module", params=["small", "classic"])
def resolver(request):
    return anaphor.Resolver(request.param, threads=2)


def chains(document):
    return [[(m.token_start, m.token_end) for m in entity.mentions] for entity in document.entities]


def test_pronouns_join_their_names(resolver):
    [renee] = [one for one in resolver.resolve(STORY).entities if one.name == "Renée Aubert"]
    assert [mention.text for mention in renee.mentions] == ["Renée Aubert", "She", "her", "Aubert"]


@pytest.mark.parametrize("text", ["", " \n", "Thanks", "?", [], [[]], [[" "]], [["", "a"]]])
def test_next_to_nothing(resolver, text):
    document = resolver.resolve(text)
    assert (document.entities, document.resolved) == ((), document.text)


@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join) | st.text(max_size=40))
def test_offsets_and_edits_hold_for_any_text(resolver, text):
    document = resolver.resolve(text)
    for entity in document.entities:
        for mention in entity.mentions:
            assert text[mention.start : mention.end] == mention.text
            assert 0 <= mention.confidence <= 1
    rebuilt = text
    for edit in reversed(document.edits):
        rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
    assert rebuilt == document.resolved


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + STORY.replace("\n", "\r\n"),
        STORY.replace(" on ", "\non ").replace("'", "’").replace(" her", "\u00a0her"),
        unicodedata.normalize("NFD", STORY).replace(". ", ".\t"),
    ],
)
def test_text_as_people_save_it_gives_the_same_chains(resolver, saved):
    assert chains(resolver.resolve(saved)) == chains(resolver.resolve(STORY))


def test_a_long_text_is_resolved_to_its_end_whatever_the_threads():
    text = "\n\n".join([STORY] * 30)
    alone = anaphor.Resolver(threads=1).resolve(text)
    assert alone == anaphor.Resolver(threads=3).resolve(text)
    assert alone.entities[0].mentions[-1].end > len(text) - 40


def test_a_result_depends_on_no_other_text(resolver):
    texts = [STORY, "Frost fell.", STORY * 8, "Ivo lost his hat."]
    expected = [resolver.resolve(text) for text in texts]
    assert list(resolver.resolve_many(texts)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(resolver.resolve, texts)) == expected


def test_resolve_many_is_lazy_and_gives_what_came_before_a_bad_text(resolver):
    endless = resolver.resolve_many(iter(lambda: "Ivo lost his hat.", None))
    assert next(endless).text == "Ivo lost his hat."
    results = resolver.resolve_many(["Frost fell.", 7])
    assert next(results).text == "Frost fell."
    with pytest.raises(anaphor.InputError, match="not int"):
        next(results)


def test_dropping_resolve_many_does_not_wait_for_work_in_hand(monkeypatch):
    started, released, finished = (threading.Event() for _ in range(3))

    def run(request, spread):
        if request.text == "slow":
            started.set()
            released.wait(10)
            finished.set()

    resolver = anaphor.Resolver(threads=2)
    monkeypatch.setattr(resolver, "_run", run)
    results = resolver.resolve_many(["quick", "slow"])
    next(results)
    started.wait(10)
    results.close()
    assert not finished.is_set()
    released.set()


def test_a_resolver_survives_pickle(resolver):
    assert pickle.loads(pickle.dumps(resolver)).resolve(STORY) == resolver.resolve(STORY)


def test_given_tokens_are_kept_whole():
    document = anaphor.resolve([["Jean-Luc", "Roy", "sailed", "."], [], ["He", "won", "."]])
    assert chains(document) == [[(0, 2), (4, 5)]]


def test_given_mentions_are_the_only_ones():
    given = [(0, 12), (42, 45), (18, 25)]
    document = anaphor.Resolver(singletons=True).resolve(STORY, mentions=given)
    found = [[(m.start, m.end) for m in entity.mentions] for entity in document.entities]
    assert found == [[(0, 12), (42, 45)], [(18, 25)]]


def test_speakers_tell_one_i_from_another():
    turns = ["I mend nets.", "I sell fish.", "I need more twine.", "I open at six."]
    text = " ".join(turns)
    speakers = [
        (text.index(turn), text.index(turn) + len(turn), "AB"[at % 2])
        for at, turn in enumerate(turns)
    ]
    document = anaphor.Resolver().resolve(text, speakers=speakers)
    starts = [[mention.start for mention in entity.mentions] for entity in document.entities]
    assert starts == [[turn[0] for turn in speakers[first::2]] for first in (0, 1)]


@pytest.mark.parametrize(
    ("text", "known", "message"),
    [
        (b"bytes", {}, "not bytes"),
        (["one text", "another"], {}, "resolve_many"),
        ("Ada won.", {"mentions": [(0, 99)]}, "no range"),
        ("Ada won.", {"mentions": [(3, 4)]}, "no word"),
        ("Ada won.", {"speakers": [(0, 3)]}, "start, end, name"),
        ("Ada won.", {"tokens": [(0, 3), (2, 7)]}, "overlap"),
    ],
)
def test_bad_input_is_named(resolver, text, known, message):
    with pytest.raises(anaphor.InputError, match=message):
        resolver.resolve(text, **known)


def test_a_text_past_the_limit_is_refused(resolver):
    with pytest.raises(anaphor.InputError, match="split it"):
        resolver.resolve("a" * (MOST_CHARACTERS + 1))


def test_unknown_models_and_schemes_list_the_known_ones():
    with pytest.raises(anaphor.ModelError, match="classic, large, small"):
        anaphor.Resolver("smal")
    with pytest.raises(anaphor.ModelError, match="ontonotes, gum, litbank"):
        anaphor.Resolver(scheme="ace")


def newer(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"format": 99}))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (newer, "upgrade anaphor"),
        (lambda folder: (folder / "fine.onnx").write_bytes(b"x"), "fine.onnx is missing or has"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "tokenizer.json is missing"),
        (lambda folder: (folder / "manifest.json").write_text("[]"), "cannot be read"),
        (lambda folder: (folder / "manifest.json").unlink(), "has no manifest.json"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(tmp_path, harm, message):
    harm(shutil.copytree(model_folder("small"), tmp_path / "model"))
    with pytest.raises(anaphor.ModelError, match=message):
        anaphor.Resolver(tmp_path / "model")


def test_the_library_is_silent_light_and_offline():
    program = """
import os, sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and os._exit(3))
before = dict(os.environ)
import anaphor
assert anaphor.resolve("Ivo lost his hat.").entities
assert dict(os.environ) == before
assert not {"torch", "spacy", "transformers", "scipy"} & sys.modules.keys()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("Ana saw Maria and waved her hand.", "Ana"),
        ("Peter looked at Daniel and shook his head.", "Peter"),
        ("Ana thanked Maria for her help.", "Maria"),
    ],
)
def test_a_pronoun_does_not_just_go_to_whoever_came_last(text, owner):
    assert [entity.name for entity in anaphor.resolve(text).entities] == [owner]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("We met R. K. Narayan last year, and he was kind.", "and R. K. Narayan was kind."),
        ("The prize went to P.G. Wodehouse. His speech was short.", "P.G. Wodehouse's speech"),
        ("Charles I ruled England. He was executed.", ". Charles I was executed."),
        ("Mr. Smith of Acme called. He was angry.", ". Mr. Smith was angry."),
        ("With Peter I went to Rome. He paid.", ". Peter paid."),
        ("Howlin' Wolf sang the blues. He died in 1976.", ". Howlin' Wolf died in 1976."),
        ("The letter came from Ms. Shah. She wanted money.", ". Ms. Shah wanted money."),
        ("Lake Victoria is huge. It feeds the Nile.", ". Lake Victoria feeds"),
        ("PG&E reported a loss on Monday. It will cut jobs.", ". PG&E will cut jobs."),
        ("Ana&Bo came late. They sat down.", "Ana & Bo sat down."),
        ("The U.S. Army said it left.", "said the U.S. Army left."),
    ],
)
def test_a_name_with_marks_inside_is_one_name(text, ending):
    assert ending in anaphor.resolve(text).rewrite(threshold=0.5)


@pytest.mark.parametrize("code", ["`read()`", "`os.path.join`", "`git rebase`", "`--force`"])
def test_code_in_backticks_is_an_antecedent(code):
    doc = anaphor.resolve(f"{code} is deprecated. It will be removed in 3.0.")
    assert doc.resolved == f"{code} is deprecated. {code} will be removed in 3.0."


@pytest.mark.parametrize(
    ("couple", "man"),
    [
        ("Mr and Mrs Okoye", "Mr Okoye"),
        ("Dr. and Mrs. Lindqvist", "Dr. Lindqvist"),
        ("Lord and Lady Ashby", "Lord Ashby"),
        ("Peter and Susan Novak", "Peter"),
    ],
)
def test_he_is_one_of_a_couple_and_never_both(couple, man):
    doc = anaphor.resolve(f"{couple} arrived late. He apologised.")
    assert doc.rewrite(threshold=0.5) == f"{couple} arrived late. {man} apologised."


def test_he_is_not_given_to_either_of_two_men_in_a_list():
    assert not anaphor.resolve("Tom and Bill came. He left early.").edits


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Okoye said he was proud of the team. Michelle Okoye smiled.", "Okoye"),
        ("Susan Okoye spoke first. Okoye then said he was proud.", "Okoye"),
        ("Novak said she would run. Peter Novak stayed at home.", "Novak"),
        ("Novak said he would appeal. Peter Novak Jr. did not attend.", "Novak"),
        ("Novak said he had sold the house to Mrs. Novak.", "Novak"),
        ("Peter Novak spoke first. Novak then said he was proud.", "Peter Novak"),
        ("Andrea Rossi sang in Rome. Rossi said he was tired.", "Andrea Rossi"),
    ],
)
def test_a_surname_is_not_given_a_relatives_name(text, name):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Novak sold the firm to his son, Peter Novak.",
        "Novak thanked her sister Susan Novak.",
        "Novak thanked Peter Novak.",
        "Judge Novak sentenced Novak.",
        "He owed money to rancher Peter Novak, so Novak sued. In 1905, Helen Novak won.",
    ],
)
def test_relatives_are_two_entities(text):
    entities = anaphor.Resolver(singletons=True).resolve(text).entities
    ends = text.index("Novak") + 5, text.rindex("Novak") + 5
    first, last = (
        {one.name for one in entities for mention in one.mentions if mention.end == end}
        for end in ends
    )
    assert first and last and first.isdisjoint(last)


@pytest.mark.parametrize(
    ("first", "second"), [("Patient 1", "Patient 2"), ("The French minister", "The Greek minister")]
)
def test_a_number_or_a_nation_tells_two_people_apart(first, second):
    doc = anaphor.resolve(f"{first} said he agreed. {second} said he did not.")
    assert all(len({first, second} & {m.text for m in one.mentions}) == 1 for one in doc.entities)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('Tom said, "He never listens to me."', set()),
        ('Anna told Maria, "She is lying."', set()),
        ('Tom laughed. "He never listens," said Tom.', set()),
        ('Tom was late. "He never listens," said Anna.', {"Tom"}),
        ('Tom said that "his plan has failed".', {"Tom's"}),
    ],
)
def test_a_quoted_third_person_is_neither_speaking_nor_spoken_to(text, names):
    assert {edit.replacement for edit in anaphor.resolve(text).edits} == names


@pytest.mark.parametrize(
    "text",
    [
        "One in ten children are obese when they start school.",
        "Nine out of ten doctors say they agree.",
        "Twice as many women applied, and they did well.",
        "We had never seen so vast a sum, and we spent it.",
        "We make enough energy, but we waste it.",
        "Fewer students applied, and they were older.",
        "It depends on how many buttons are left after we divide them.",
    ],
)
def test_a_ratio_or_a_comparison_names_nobody(text):
    assert anaphor.resolve(text).rewrite(threshold=0.3) == text


def test_what_anybody_owns_is_no_name():
    text = "One soon loses one's good looks, whatever they may be."
    assert anaphor.resolve(text).rewrite(threshold=0.3) == text


def test_the_husbands_of_two_couples_are_two_people():
    text = "Mr. and Mrs. Lee came early. He sat down. Later, Mr. and Mrs. Ford came. He was drunk."
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == ["Mr. Lee", "Mr. Ford"]


@pytest.mark.parametrize(
    "text",
    [
        "Either Tom or Bill left his coat in the hall.",
        "Neither Anna nor Maria brought her passport.",
        "Jane's sister said she was ill.",
    ],
)
def test_a_pronoun_stays_where_the_sentence_does_not_choose(text):
    assert not anaphor.resolve(text).edits


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Tom's mother said she would come. Anna's mother stayed at home.", "Tom's mother"),
        ("A woman said she saw the crash. Maria's husband heard nothing.", "the woman"),
        ("Jane's brother said she was ill.", "Jane"),
        ("The director, Anna Berg, fired the actor after he missed a rehearsal.", "the actor"),
        ("Transformers (Vaswani et al., 2017) use attention. They scale well.", "Transformers"),
    ],
)
def test_a_phrase_is_told_from_a_name_inside_it(text, name):
    assert [edit.replacement for edit in anaphor.resolve(text).edits] == [name]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Alex Kim (they/them) joined the board. They teach law.", ". Alex Kim teaches law."),
        ("Jo Lee uses they/them pronouns. The firm hired them in May.", "hired Jo Lee in May."),
        ("Andrea Rossi (He/Him) met Anna. He waved.", ". Andrea Rossi waved."),
        ("Sam Okafor (they/them) bought chairs. They were broken.", ". The chairs were broken."),
    ],
)
def test_stated_pronouns_are_heeded(text, ending):
    assert anaphor.resolve(text).rewrite(threshold=0.5).endswith(ending)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Doctors recommend vitamin D because it builds bones.", "vitamin D"),
        ("George H. W. Bush lost. George W. Bush said he would run.", "George W. Bush"),
    ],
)
def test_a_letter_is_part_of_a_name(text, name):
    edits = anaphor.resolve(text).find_edits(threshold=0.5)
    assert [edit.replacement for edit in edits] == [name]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Margaret Thatch-\ner resigned. She wrote a book.", ". Margaret Thatcher wrote a book."),
        ("The long-\nterm lease ended. It was cheap.", ". The long-term lease was cheap."),
        ("The boys said they‘re late.", "said the boys are late."),
        ("<p>Ana&nbsp;Ruiz sings.</p><p>She&#39;s good.</p>", "<p>Ana Ruiz is good.</p>"),
        (
            "Marks &amp; Spencer reported a loss. It will close stores.",
            ". Marks &amp; Spencer will close stores.",
        ),
        ("Tom left.He was tired.", "left.Tom was tired."),
    ],
)
def test_a_name_is_written_whole_however_the_text_was_typeset(text, ending):
    assert anaphor.resolve(text).resolved.endswith(ending)


def test_no_edit_takes_out_a_timing():
    text = "Acme Corp makes anvils. The company is old. Today the\n0:07\ncompany is in debt."
    assert anaphor.resolve(text).rewrite(replace="all", threshold=0.3) == text.replace(
        "The company", "Acme Corp"
    )


@pytest.mark.parametrize("typed", ["they''re", "they ' re", "they\\'re"])
def test_a_damaged_contraction_stays(typed):
    assert not anaphor.resolve(f"The engineers said {typed} tired.").find_edits(threshold=0.3)
