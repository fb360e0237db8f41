import re

import pytest
from annotated import phrases

from anaphor.errors import InputError

MUC7 = """<DOC>
<DOCID> nyt960102.0001 </DOCID>
<STORYID cat=a pri=u> A1 </STORYID>
<SLUG fv=tia-z> BC-<COREF ID="9" REF="2">NORVIK</COREF>-DEAL </SLUG>
<PREAMBLE>
@ Shipping &LR; news
</PREAMBLE>
<TEXT>
<p>
<coref id="2" min="Norvik &AMP; Sons|Norvik">Norvik &AMP;
Sons of <COREF ID="5">Oslo</COREF></coref> grew &MD; R&D paid
@ 1994 <COREF ID="6" REF="2">Norvik</COREF> 12.5
<p>
<COREF ID="3" REF="6"
STATUS="OPT">It</COREF> is <COREF ID="4" REF="5">Oslo</COREF>-based.
</TEXT>
</DOC>
"""


def muc(body):
    return f"<DOC>\n<TXT>\n{body}\n</TXT>\n</DOC>\n"


def minimal(document, span):
    return [" ".join(document.tokens[start:end]) for start, end in span.minimal]


def test_muc7(read):
    [document] = read("dryrun.key", MUC7)
    assert document.id == "nyt960102.0001"
    assert phrases(document) == [["NORVIK", "Norvik & Sons of Oslo", "It"], ["Oslo", "Oslo"]]
    _, company, pronoun = document.chains[0]
    assert minimal(document, company) == ["Norvik & Sons", "Norvik"]
    assert (company.optional, pronoun.optional) == (False, True)
    assert document.header_end == company.start
    assert document.repairs == {"mentions without words were dropped": 1}


def test_zones_and_paragraphs_end_sentences_and_tables_are_blanked(read):
    [document] = read("dryrun.key", MUC7)
    assert [" ".join(sentence) for sentence in document.sentences[-3:]] == [
        "Shipping news",
        "Norvik & Sons of Oslo grew -- R & D paid",
        "It is Oslo - based .",
    ]
    assert [document.text[start:end] for start, end in document.offsets] == document.tokens


def test_marked_sentences_are_kept(read):
    [document] = read("a.sgml", muc("<p><s>He left. Then</s>\n<s>she came</s></p>"))
    assert document.sentences == [["He", "left", ".", "Then"], ["she", "came"]]
    assert document.paragraph_starts == [0]


def test_marks_that_a_model_passes_over_are_tokens(read):
    [document] = read("a.sgml", muc("The com-\nmittee *left*.[1]"))
    assert document.tokens == "The com - mittee * left * . [ 1 ]".split()


def test_the_keys_tags_do_not_shape_the_tokens(read):
    text = muc('<COREF ID="1">Oslo</COREF>vians like <COREF ID="2" REF="1">it</COREF>.')
    [key], [bare] = read("a.sgml", text), read("b.sgml", re.sub("</?COREF.*?>", "", text))
    assert (key.text, key.offsets) == (bare.text, bare.offsets)
    assert phrases(key) == [["Oslovians", "it"]]
    assert key.repairs == {"mentions that cut a word were widened to hold it": 1}


def test_references_can_point_forwards_in_circles_or_nowhere(read):
    links = {"a": "b", "b": "a", "c": "gone", "d": "gone", "e": "e"}
    body = " ".join(f'<COREF ID="{one}" REF="{to}">{one}</COREF>' for one, to in links.items())
    first, second = read("a.sgml", muc(body) + muc('<COREF ID="a" STAT="OPT">z</COREF>'))
    assert phrases(first) == [["a", "b"], ["c", "d"], ["e"]]
    assert first.repairs == {"REF values name no mention": 2}
    assert phrases(second) == [["z"]]
    assert second.chains[0][0].optional


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ('<COREF MIN="son"><COREF>his son</COREF> \'s son</COREF>', (3, 4)),
        ('<COREF MIN="son">a person \'s son</COREF>', (3, 4)),
        ('<COREF MIN="old\n  boat">the old\nboat there</COREF>', (1, 3)),
        ('<COREF MIN="ship">the old boat</COREF>', (0, 3)),
        ('<COREF MIN="a > b">so a > b</COREF>', (1, 4)),
    ],
)
def test_finding_min(read, tagged, expected):
    assert read("a.sgml", muc(tagged))[0].chains[0][0].minimal == (expected,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (muc('a\n<COREF ID="1">b'), "line 4: this COREF tag never closes"),
        (muc("a</COREF>"), "line 3: </COREF> closes"),
        (muc("a").replace("</DOC>\n", ""), "line 4: the file ends without </DOC>"),
        (muc("<DOC>"), "line 3: <DOC> and </DOC> do not alternate"),
        (muc("a") + "<COREF>b</COREF>", "line 6: this COREF tag is outside"),
    ],
)
def test_a_malformed_file_names_its_line_and_cause(read, text, message):
    with pytest.raises(InputError, match=f"bad.sgml, {message}"):
        read("bad.sgml", text)
