"""What holds for every format: detection, folders, and files as people save them."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from annotated import phrases
from hypothesis import given
from hypothesis import strategies as st

from anaphor.errors import InputError
from anaphor.formats import read_corpus

SAMPLES = Path(__file__).parent / "samples"
NAMES = ["boat.conllu", "boat.conll", "boat.jsonl", "boat.sgml", "boat.apf.xml"]
CHAINS = [["Ada Voss", "her"], ["her boat", "It"]]


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n"),
        lambda text: "\n\n" + text + "\n\n",
        lambda text: text.rstrip(),
    ],
    ids=["clean", "bom", "crlf", "cr", "trailing spaces", "blank lines", "no final newline"],
)
def test_how_a_file_was_saved_changes_nothing(save, read, name, change):
    save("BOAT.SGM", sample("boat.sgm"))
    [document], [clean] = read(name.upper(), change(sample(name))), read_corpus(SAMPLES / name)
    assert phrases(document) == CHAINS
    assert (document.id, document.sentences) == (clean.id, clean.sentences)


@pytest.mark.parametrize("name", NAMES[:4])
@pytest.mark.parametrize("misleading", ["dev.key", "dev.conll"])
def test_the_content_decides_the_format(read, name, misleading):
    assert phrases(read(misleading, sample(name))[0]) == CHAINS


@pytest.mark.parametrize("name", NAMES[:4])
def test_joined_files_with_byte_order_marks(read, name):
    assert [phrases(one) for one in read(name, ("\ufeff" + sample(name)) * 2)] == [CHAINS] * 2


@pytest.mark.parametrize("name", ["a.conllu", "a.key"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_has_to_be_named(read, name, encoding):
    content = sample("boat.conllu").encode(encoding)
    with pytest.raises(InputError, match=f"{name} is not utf-8 text.*--encoding"):
        read(name, content)
    assert read(name, content, encoding=encoding)[0].speakers[0] == "Zoë"


def test_a_folder_is_read_at_any_depth_without_its_clutter(save, tmp_path):
    save("b/dev.v4_gold_conll", sample("boat.conll"))
    save("a.conllu", sample("boat.conllu"))
    save("c.key", sample("boat.sgml"))
    for name in ("._a.conllu", ".git/a.conllu", "a.conllu~", "README.md", "a.conllu.bak"):
        save(name, sample("boat.conllu"))
    save("LICENSE", "Some terms")
    save("manifest.json", '{"version": 1}')
    save("picture.png", b"\x89PNG\xff")
    assert [one.id for one in read_corpus(tmp_path)] == ["boat", "nw/demo/boat_1", "000001-0001"]


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs paths for pipes")
def test_a_pipe_is_read_whole():
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as stream:
        stream.write(sample("boat.conll").encode())
    with os.fdopen(reader):
        assert phrases(read_corpus(f"/dev/fd/{reader}")[0]) == CHAINS


def test_what_is_no_corpus_is_an_error(read, tmp_path):
    with pytest.raises(InputError, match="holds no documents"):
        read_corpus(tmp_path)
    with pytest.raises(InputError, match=r"cannot read .*missing"):
        read_corpus(tmp_path / "missing")
    with pytest.raises(InputError, match="holds no documents"):
        read("empty.conllu", "")
    with pytest.raises(InputError, match=r"story\.txt, line 1: this is not CoNLL-U"):
        read("story.txt", "Ada sold her boat.")


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_a_damaged_file_gives_sound_documents_or_an_input_error(tmp_path_factory, name, data):
    folder = tmp_path_factory.mktemp("damaged")
    shutil.copy(SAMPLES / "boat.sgm", folder)
    text = sample(name)
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 12))
    patch = data.draw(st.text('()[]<>"|-=.0159\t\n', max_size=3))
    (folder / name).write_text(text[:start] + patch + text[end:], "utf-8")
    with suppress(InputError):
        for document in read_corpus(folder / name):
            assert sum(map(len, document.sentences)) == len(document.tokens)
            for span in (span for chain in document.chains for span in chain):
                assert 0 <= span.start < span.end <= len(document.tokens)


def test_ontogum_is_the_same_in_both_of_its_formats(shared):
    folder = shared / "corpora/ontogum"
    one, other = read_corpus(folder / "dev"), read_corpus(folder / "dev-conll2012")
    assert (len(one), sum(len(document.tokens) for document in one)) == (30, 28119)
    assert [(d.id, d.chains) for d in one] == [(d.id, d.chains) for d in other]
