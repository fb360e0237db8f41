import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphor
from anaphor.turns import find_turns
from anaphor.words import find_words

LINES = [
    ("Priya Shah", "I rang the bank."),
    ("Tom", "What did you say?"),
    ("Priya Shah", "Nothing."),
]


def replacements(text, **known):
    return [edit.replacement for edit in anaphor.Resolver().resolve(text, **known).edits]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(
    "shape",
    [
        "{0}: {1}",
        "**{0}:** {1}",
        "- **{0}**: {1}",
        "[10:02] {0}: {1}",
        "{0} (00:03:10): {1}",
        "12/03/24, 10:02 - {0}: {1}",
        "[12/03/24, 10:02:11\u202fAM] {0}: {1}",
        "{0}  10:02 AM\n{1}",
        "{0}:\n{1}",
        "00:01.000 --> 00:03.000\n<v {0}>{1}",
    ],
)
def test_speakers_are_read_from_a_transcript(shape, newline):
    text = "\ufeff" + "\n".join(shape.format(*line) for line in LINES).replace("\n", newline)
    assert [text[slice(*turn.label)] for turn in find_turns(text)] == [name for name, _ in LINES]
    words = find_words(text)
    said = [words.forms.index(word) for word in ("rang", "say", "Nothing")]
    assert words.speaker[said].tolist() == [1, 2, 1]
    assert len({*words.paragraph[said]}) == 3


@pytest.mark.parametrize(
    "text",
    [
        "user: who are you?\nassistant: A program.",
        "Q. Did you go?\nA. I did.",
        "Speaker 1: Who are you?\nSpeaker 2: Me?",
    ],
)
def test_roles_are_speakers(text):
    assert len(find_turns(text)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Marie Curie: She found radium.\nAda Lovelace: She wrote a program.",
        "Ana Ruiz: She chairs it. You can ring her.\nTom Lee: He keeps our books.",
        "Pros: I love the screen.\nCons: I hate the battery.\n" * 2,
        "Redis: It lets you cache.\nPostgres: It lets you join.\n" * 2,
        "Step 1: Take out your SIM card.\nStep 2: Clean it.\n" * 2,
        "Monday: I flew to Rome.\nTuesday: I lost my bag.\n" * 2,
        "Setup: Plug in your router.\nUsage: Turn it on.",
        "From: Ana\nTo: Tom\nSubject: Can you help me?",
        "Note: you must save first.\nWarning: you can lose work.",
        "He turned and\nsaid: I know you. She\nreplied: I doubt it.",
        "Step: are you ready?\nStep: you go on.",
        "Abstract: " + "We show more. " * 40 + "\nKeywords: we, you",
    ],
)
def test_other_labels_are_no_speakers(text):
    assert not find_turns(text)


def test_a_dialogue_inside_a_book_ends():
    text = "Ana: Who are you?\nTom: I am Tom.\n" + "I walked on. " * 400
    assert text[: find_turns(text)[-1].end].endswith("I am Tom.")


@given(
    st.lists(st.sampled_from(["Ana: ", "Tom:", "I?", "\n", "\r", " 1:02", "Q. ", "*"])).map("".join)
)
def test_turns_are_in_order_and_hold_their_labels(text):
    edges = [
        at for turn in find_turns(text) for at in (turn.start, *turn.label, turn.speech, turn.end)
    ]
    assert edges == sorted(edges)


def test_the_callers_speakers_come_first():
    text = "Ana: I left.\nTom: I stayed."
    assert find_words(text, speakers=[(0, len(text), "reader")]).speaker.max() == 1


def test_a_speaker_has_their_own_i():
    text = (
        "Anna: I sold my car.\nBen: Why did you sell it?\nAnna: I never drive.\nBen: I love mine."
    )
    said = {one.name: [m.text for m in one.mentions] for one in anaphor.resolve(text).entities}
    assert said["Anna"] == ["Anna", "I", "my", "you", "Anna", "I"]
    assert anaphor.resolve(text).entities[0].mentions[1].confidence > 0.65
    assert said["Ben"] == ["Ben", "Ben", "I", "mine"]


def test_labels_do_not_sway_the_scorer():
    turns = ["Who wrote Frankenstein?", "Mary Shelley, and it made her name.", "When did she die?"]
    names, plain = ["User", "Assistant", "User"], "\n\n".join(turns)
    spans = [(plain.index(turn), plain.index(turn) + len(turn)) for turn in turns]
    given = [(*span, name) for span, name in zip(spans, names, strict=True)]
    labelled = "\n".join(f"[10:02] {name}: {turn}" for name, turn in zip(names, turns, strict=True))
    assert replacements(labelled) == replacements(plain, speakers=given) != []


@given(
    st.lists(st.sampled_from(["\nAna: ", "\nTom Lee:\n", "\nQ. ", "I?", " she", "."])).map("".join)
)
def test_any_transcript_resolves(text):
    mentions = [one for entity in anaphor.resolve(text).entities for one in entity.mentions]
    assert all(text[one.start : one.end] == one.text for one in mentions)


def test_your_father_is_not_put_in_the_mouth_of_his_son():
    assert not replacements("Interviewer: Tell me about your father.\nDavid: He was a miner.")


@pytest.mark.parametrize(
    "text",
    [
        "John: Where is he?\nMary: He went home.",
        "Ben: Tom is late.\nTom: I'm here. Where is he?\nBen: Who?",
        "Hi Tom,\n\nHe called again this morning.",
        "Tom,\r\n\r\nHe called again this morning.\r\n\r\nBest regards,\r\nPeter Lee",
        "Thanks, Anna. She will call you tomorrow.",
        "Tom, did he pay you?",
        "@tom is he coming?",
        "<p>By Tom Ruiz</p><p>He came at dawn.</p>",
        "Ana: Can you ask?\nRavi: Thanks Tom. He replied.\nAna: Good.",
        "Ana: Who is that?\nRavi: My dad, he never calls.\nAna: Oh.",
        "Thanks Tom. He should have told us earlier.",
        "TOM\nWhere is he?\n\nPETER\nHe left an hour ago.\n\nTOM\nDid he take my car?",
        "Sorry, Dave, he's not in today.",
        '"Peter, he is lying," said the old man.',
        "Written by Sarah Klein\n\nShe was born in 1950.",
    ],
)
def test_he_is_neither_the_speaker_nor_whoever_is_spoken_to(text):
    assert not replacements(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hi Sarah,\n\nThe accountant starts on Monday. She needs a laptop.", "The accountant"),
        ("Dear Mr. Jones,\n\nThe engineer will come on Friday. He will call.", "The engineer"),
        ("By Tom Baker, Political Reporter\n\nThe mayor quit. He gave no reason.", "The mayor"),
        ("Maria: Is the nurse coming?\nTom: Yes.\nMaria: She is late.", "The nurse"),
        ("Host: My guest is Ana Ruiz.\nAna Ruiz: Thank you.\nHost: She writes novels.", "Ana Ruiz"),
        ("Thanks to Tom, we won. He scored twice.", "Tom"),
        ("Aspirin: It may upset your stomach.\nWater: Drink all you like.", "Aspirin"),
        ("Marie Curie: She found radium.\nAlan Turing: A mathematician.", "Marie Curie"),
    ],
)
def test_he_is_whoever_is_talked_about(text, name):
    assert replacements(text) == [name]


@pytest.mark.parametrize("called", ["Mr. Chairman", "Mister Speaker", "Mr Vice-President"])
def test_a_form_of_address_is_no_name(called):
    text = f"Thank you, {called}. The {called.split()[1].lower()} said that he agreed."
    assert anaphor.resolve(text).rewrite(replace="all", threshold=0.3).count(called) == 1
