from random import Random

from hypothesis import given
from hypothesis import strategies as st

from anaphor.training.patterns import fill, read_patterns
from anaphor.training.things import draw_thing_item


def test_slots_are_filled_from_their_choices(tmp_path):
    path = tmp_path / "patterns.txt"
    path.write_text("<line>\nthe <boat> sank\n\n<boat>\nskiff | barge\npunt\n")
    patterns, random = read_patterns(path), Random(0)
    lines = {fill("line", patterns, random) for _ in range(50)}
    assert lines == {"the skiff sank", "the barge sank", "the punt sank"}


@given(st.integers(0, 10**6))
def test_an_item_marks_a_pronoun_and_two_things_in_finished_text(seed):
    item = draw_thing_item(Random(seed))
    assert item.text[slice(*item.pronoun)].lower() in ("it", "its", "they", "their")
    assert not {*"<>[]|~"} & {*item.text} and "  " not in item.text
    assert all(
        item.text[start:end].strip() == item.text[start:end] != "" for start, end in item.names
    )
    assert not all(item.corefers)


def test_neither_thing_is_meant_much_more_often():
    random = Random(0)
    answers = [draw_thing_item(random).corefers for _ in range(2000)]
    assert 0.4 < answers.count((True, False)) / len(answers) < 0.6
