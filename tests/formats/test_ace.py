import re
from xml.sax.saxutils import escape, unescape

import pytest
from annotated import phrases

from anaphor.errors import InputError
from anaphor.formats import read_corpus

SGM = """<DOC>
<DOCID>X1</DOCID>
<HEADLINE>Voss wins</HEADLINE>
<TEXT>
<QUOTE PREVIOUSPOST="
a > b
"/>
<TURN>
<SPEAKER>Colm</SPEAKER>
Ada Voss of AT&amp;T said
she won.
</TURN>
Oslo agreed.
</TEXT>
</DOC>
"""
UNTAGGED = re.sub(r'<(?:"[^"]*"|[^>])*>', "", SGM)


def charseq(words, *, shift=0, phase2=False):
    start = UNTAGGED.rindex(words) + shift
    end = start + len(words) - 1
    if phase2:
        return f"<charseq><start>{start}</start><end>{end}</end></charseq>"
    return f'<charseq START="{start}" END="{end}">{escape(unescape(words))}</charseq>'


def mention(extent, head=None, attributes="", **options):
    return (
        f'<entity_mention ID="m" {attributes}><extent>{charseq(extent, **options)}</extent>'
        f"<head>{charseq(head or extent, **options)}</head></entity_mention>"
    )


def apf(*entities, rest=""):
    body = "\n".join(f'<entity TYPE="PER">{entity}</entity>' for entity in entities)
    return (
        f'<source_file URI="../x">\n<document DOCID="X1">\n{body}{rest}\n</document></source_file>'
    )


def voss(**options):
    name = mention("Ada Voss of AT&amp;T", "Ada Voss", **options)
    return mention("she", **options) + name + mention("Voss wins", **options)


VOSS = [["Voss wins", "Ada Voss of AT & T", "she"]]


@pytest.fixture
def read_ace(save, read):
    def read_ace(annotation, text=SGM):
        save("x1.sgm", text)
        return read("x1.apf.xml", annotation)[0]

    return read_ace


def test_offsets_skip_tags_and_count_entities_as_written(read_ace):
    others = f"<relation><extent>{charseq('won')}</extent></relation>"
    names = f"<entity_attributes><name>{charseq('Colm')}</name></entity_attributes>"
    document = read_ace(apf(voss() + names, rest=others))
    assert phrases(document) == VOSS
    assert not document.repairs
    name = document.chains[0][1]
    assert (name.start, name.type) == (document.tokens.index("Ada"), "person")
    assert (name.minimal, name.head) == (((name.start, name.start + 2),), name.start + 1)
    assert document.tokens[document.header_end] == "Colm"
    assert (document.speakers[name.start], document.speakers[-1]) == ("Colm", None)


@pytest.mark.parametrize("phase2", [False, True])
def test_carriage_returns_that_the_offsets_do_not_count(read_ace, phase2):
    document = read_ace(apf(voss(phase2=phase2)), SGM.replace("\n", "\r\n"))
    assert phrases(document) == VOSS
    assert not document.repairs


def test_carriage_returns_that_the_offsets_do_count(read_ace):
    shift = UNTAGGED[: UNTAGGED.index("she")].count("\n")
    text = SGM.replace("\n", "\r\n")
    assert phrases(read_ace(apf(mention("she", shift=shift, phase2=True)), text)) == [["she"]]


def test_phase_2(save):
    save("npaper/x1.sgm", SGM)
    typed = "<entity><entity_type>ORGANIZATION</entity_type>"
    annotation = apf(voss(phase2=True)).replace('<entity TYPE="PER">', typed)
    [document] = read_corpus(save("npaper/x1.sgm.tmx.rdc.xml", annotation).parent)
    assert phrases(document) == VOSS
    assert (document.genre, document.chains[0][0].type) == ("npaper", "organization")


def test_wrong_offsets_are_mended_or_dropped_and_counted(read_ace):
    absent = mention("Oslo").replace("Oslo", "Rome")
    document = read_ace(apf(voss(shift=3), absent))
    assert phrases(document) == VOSS
    assert document.repairs == {
        "mentions with wrong offsets were moved to their nearest occurrence": 3,
        "mentions that are not in the text were dropped": 1,
    }


def test_a_metonym_keeps_its_intended_entity(read_ace):
    literal, intended = (mention("Oslo", None, f'REFERENCE="{r}"') for r in ("LITERAL", "INTENDED"))
    document = read_ace(apf(literal + mention("Colm"), intended + mention("she")))
    assert phrases(document) == [["Colm"], ["she", "Oslo"]]


def test_only_the_last_stage_of_annotation_is_read(save, tmp_path):
    for stage, words in [("fp1", "Colm"), ("adj", "Oslo"), ("timex2norm", "she")]:
        save(f"nw/{stage}/x1.sgm", SGM)
        save(f"nw/{stage}/x1.apf.xml", apf(mention(words)))
        save(f"nw/{stage}/x1.alf.xml", apf())
    [document] = read_corpus(tmp_path)
    assert (phrases(document), document.genre) == ([["she"]], "nw")
    assert phrases(read_corpus(tmp_path / "nw/adj/x1.sgm")[0]) == [["Oslo"]]


def test_an_external_entity_is_not_loaded(read_ace, save):
    secret = save("secret.txt", "she")
    declaration = f'<!DOCTYPE source_file [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(InputError, match="line 3: bad XML: undefined entity"):
        read_ace(declaration + apf(mention("she").replace("she", "&x;")))


def test_half_of_a_pair_is_an_error(read):
    with pytest.raises(InputError, match=r"a\.sgm, is not beside it"):
        read("a.apf.xml", apf())
    with pytest.raises(InputError, match=r"no b\.apf\.xml is beside it"):
        read("b.sgm", SGM)


@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        (apf("<entity_mention>"), "line 3: bad XML: mismatched tag"),
        (apf('<entity_mention ID="m"/>'), "mention 'm': it has no <extent>"),
        (apf(mention("she").replace('START="', 'START="x')), "mention 'm': .* not two numbers"),
    ],
)
def test_a_malformed_file_names_its_place_and_cause(read_ace, annotation, message):
    with pytest.raises(InputError, match=f"x1.apf.xml, {message}"):
        read_ace(annotation)
