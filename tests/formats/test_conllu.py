from pathlib import Path

import pytest
from annotated import phrases, ranges

from anaphor.errors import InputError
from anaphor.formats import read_corpus

SAMPLE = Path(__file__).parent / "samples" / "boat.conllu"


def conllu(*rows, fields="eid-etype-head-other"):
    """Each row is "ID FORM HEAD MISC"; an empty one ends a sentence."""
    lines = ["# newdoc id = demo", f"# global.Entity = {fields}"]
    for row in rows:
        lines.append(row and "{}\t{}\t_\t_\t_\t_\t{}\t_\t_\t{}".format(*row.split()))
    return "\n".join(lines) + "\n"


def test_every_layer_is_read():
    [document] = read_corpus(SAMPLE)
    assert (document.id, document.genre) == ("boat", "fiction")
    assert (document.sentence_starts, document.paragraph_starts) == ([0, 6], [0])
    assert document.sentence_ids == ["boat-1", "boat-2"]
    assert document.speakers == ["Zoë"] * 6 + [None] * 4
    assert document.tags[3] == "PRP$"
    assert document.heads == [2, 0, 2, 4, 2, 2, 8, 8, 8, 8]
    assert document.relations[3] == "nmod:poss"
    assert [at for at, spaced in enumerate(document.space_after) if not spaced] == [4, 6, 8]
    assert [[(span.head, span.type) for span in chain] for chain in document.chains] == [
        [(0, "person"), (3, "person")],
        [(4, "object"), (6, "object")],
    ]


def test_a_multiword_token_gives_the_spacing_after_its_last_word(read):
    text = conllu("1-2 won't _ SpaceAfter=No", "1 wo _ _", "2 n't _ _", "3 ! _ _")
    assert read("a.conllu", text)[0].space_after == [False, False, True]


def test_a_discontinuous_mention_keeps_the_part_with_its_head(read):
    rows = ["1 A _ Entity=(e1[1/2]-x-{0}", "2 man _ Entity=e1[1/2])", "3 came _ _"]
    rows += ["4 who _ Entity=(e1[2/2]-x-{0}", "5 sang _ Entity=e1[2/2])"]
    for head, words, token in [(2, "A man", 1), (3, "who sang", 3)]:
        [document] = read("a.conllu", conllu(*(row.format(head) for row in rows)))
        assert phrases(document) == [[words]]
        assert document.chains[0][0].head == token
        assert document.repairs.total() == 1


def test_empty_nodes_count_towards_a_head_and_are_then_dropped(read):
    text = conllu(
        "0.1 he _ Entity=(e1-x-1)",
        "1 saw _ _",
        "1.1 the _ Entity=(e2-x-3",
        "2 old _ _",
        "3 boat _ Entity=e2)",
    )
    [document] = read("a.conllu", text)
    assert phrases(document) == [["old boat"]]
    assert document.chains[0][0].head == 2
    assert document.repairs == {"mentions of empty nodes alone were dropped": 1}


def test_fields_are_named_by_the_last_declaration_and_the_tree_gives_missing_heads(read):
    rows = ["1 the 2 Entity=(place-7", "2 bay 0 Entity=place-7)"]
    first = conllu(*rows, "", fields="entity-GRP")
    second = conllu(*rows).replace("# global.Entity = eid-etype-head-other\n", "")
    for document in read("a.conllu", first + second):
        [[span]] = document.chains
        assert (span.start, span.end, span.head, span.type) == (0, 2, 1, "place")


def test_mentions_can_cross_and_nest_within_their_own_entity(read):
    text = conllu(
        "1 a _ Entity=(e1", "2 b _ Entity=(e1(e2", "3 c _ Entity=e1)e1)", "4 d _ Entity=e2)"
    )
    assert ranges(read("a.conllu", text)[0]) == [[(0, 3), (1, 3)], [(1, 4)]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1 a _ Entity=(e1", "2 b _ _"], "line 3: a mention of 'e1' opens and never closes"),
        (["1 a _ _", "2 b _ Entity=e1)"], "line 4: a mention of 'e1' closes, but none is open"),
        (["1 a _ Entity=e1"], "line 3: .* bracket missing"),
        (["1 a _ Entity=(e1-x-2)"], "line 3: the head of 'e1' is word 2, which is outside"),
        (["1 a _ Entity=(e1-x-new)"], "line 3: .*global.Entity"),
        (["1 a _ Entity=(e1[2/2])"], "line 3: .* never began"),
        (["1 a _ _", "1 b _ _"], "line 4: .* is a blank line missing"),
        (["1 a 3 _", "2 b 0 _"], "line 3: HEAD is 3, but the sentence ends at 2"),
        (["1 a x _"], "line 3: HEAD is 'x'"),
        (["one a _ _"], "line 3: 'one' is not a word's ID"),
        (["1-2 ab _ Entity=(e1)"], "line 3: Entity belongs on the words"),
        (["1 a _ ClusterId=c1"], "line 3: .*CorefUD 0.x"),
    ],
)
def test_a_malformed_file_names_its_line_and_cause(read, rows, message):
    with pytest.raises(InputError, match=f"bad.conllu, {message}"):
        read("bad.conllu", conllu(*rows))


def test_spaces_for_tabs_are_refused(read):
    with pytest.raises(InputError, match="line 8: CoNLL-U needs 10 columns"):
        read("a.conllu", SAMPLE.read_text("utf-8").replace("\t", " "))
