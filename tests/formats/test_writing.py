import io
from dataclasses import replace
from pathlib import Path

import pytest
from annotated import document, documents, ranges
from hypothesis import given, settings

from anaphor.corpus import Span
from anaphor.errors import InputError
from anaphor.formats import WRITABLE, read_corpus, write_corpus

SAMPLES = Path(__file__).parent / "samples"


def written(corpus, to):
    stream = io.StringIO()
    write_corpus(corpus, stream, to)
    return stream.getvalue()


@pytest.fixture(scope="module")
def round_trip(tmp_path_factory):
    path = tmp_path_factory.mktemp("round-trip") / "corpus"

    def round_trip(corpus, to):
        path.write_text(written(corpus, to), "utf-8")
        return read_corpus(path)

    return round_trip


def essentials(corpus):
    return [(d.id, d.sentences, d.chains, d.speakers) for d in corpus]


@pytest.mark.parametrize("to", WRITABLE)
@settings(max_examples=100)
@given(first=documents(), second=documents("a b/c_12"))
def test_a_round_trip_keeps_every_chain(round_trip, to, first, second):
    assert essentials(round_trip([first, second], to)) == essentials([first, second])


@given(original=documents())
def test_conllu_keeps_heads_and_types(round_trip, original):
    def details(document):
        return sorted(repr(span) for chain in document.chains for span in chain)

    assert details(round_trip([original], "conllu")[0]) == details(original)


@pytest.mark.parametrize("to", WRITABLE)
@pytest.mark.parametrize("folder", ["gum/dev", "ontogum/dev", "litbank/dev"])
def test_real_corpora_survive(shared, round_trip, folder, to):
    corpus = read_corpus(shared / "corpora" / folder)
    back = round_trip(corpus, to)
    assert [(d.sentences, d.chains) for d in back] == [(d.sentences, d.chains) for d in corpus]


def test_conllu_keeps_every_layer_that_is_read(round_trip):
    corpus = read_corpus(SAMPLES / "boat.conllu")
    assert round_trip(corpus, "conllu") == corpus
    assert "# text = It's gone.\n" in written(corpus, "conllu")


def test_conllu_invents_no_heads_and_keeps_entities_apart_across_documents():
    text = written([document([[(0, 2)]]), document([[(0, 2)]], name="next")], "conllu")
    assert "# global.Entity = eid-etype\n" in text
    assert "Entity=(d1.e1\n" in text
    assert "Entity=(d2.e1\n" in text


def test_brackets_close_first_and_open_the_longer_first():
    chains = [[(0, 2)], [(1, 3)], [(1, 4)], [1], [2]]
    lines = written([document(chains, words=4)], "conll").splitlines()[1:5]
    assert [line.split("\t")[-1] for line in lines] == ["(0", "0)|(2|(1|(3)", "(4)|1)", "2)"]


def test_conll_repeats_the_keys_header_unless_the_document_was_renamed(read):
    [key] = read("a.conll", "#begin document (emma); part 0\nemma 0 0 a -\n#end document")
    assert written([key], "conll").startswith("#begin document (emma); part 0\n")
    renamed = replace(key, id="chtb_0009")
    assert written([renamed], "conll").startswith("#begin document (chtb_0009); part 000\n")


@pytest.mark.parametrize("to", WRITABLE)
def test_line_breaks_in_values_cannot_forge_lines(round_trip, to):
    original = document([[0, Span(2, 3, 2, "a\nb")]], words=3, name="a\n#end document")
    original.tokens = ["a\tb", "\n", "c\u2028d"]
    original.speakers = ["x\ny"] * 3
    [back] = round_trip([original], to)
    assert (len(back.tokens), ranges(back)) == (3, ranges(original))


@pytest.mark.parametrize("to", WRITABLE)
def test_an_empty_document_survives(round_trip, to):
    empty = replace(document([], words=0, name="none_0"), sentence_starts=[])
    assert essentials(round_trip([empty], to)) == [("none_0", [], [], None)]


@pytest.mark.parametrize("to", ["conll", "conllu"])
def test_crossing_mentions_of_one_chain_are_refused_not_garbled(round_trip, to):
    crossing = document([[(0, 3), (1, 4)]])
    with pytest.raises(InputError, match="'w1 w2 w3' crosses another mention"):
        written([crossing], to)
    assert round_trip([crossing], "jsonl")[0].chains == crossing.chains
