"""Fuzz the corpus readers and writers. Needs atheris.

    python fuzz/readers.py NEW_FOLDER tests/formats/samples -max_total_time=120

Any bytes must give an InputError, or sound documents that every writer gives back unchanged.
"""

import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["anaphor"]):
    from anaphor.corpus import AnnotatedDocument
    from anaphor.errors import InputError
    from anaphor.evaluation import corpus_request, score_answers
    from anaphor.files import write_atomically
    from anaphor.formats import WRITABLE, read_corpus, read_gap, write_corpus
    from anaphor.scoring import MATCHES, score

ACE_TEXT = Path(__file__).parents[1] / "tests/formats/samples/boat.sgm"


def check(folder: Path, content: bytes) -> None:
    path = folder / "boat.data"
    path.write_bytes(content)
    with suppress(InputError):
        read_gap(path)
    try:
        documents = read_corpus(path, character_ends="exclusive")
    except InputError as error:
        assert "\n" not in str(error)
        return
    for document in documents:
        check_sound(document)
        corpus_request(document, "mentions", speakers=True)
        score_answers([document], [[]], metrics=[])
        with suppress(InputError):
            score([document], [document], match=MATCHES[len(content) % 4], metrics=["muc"])
    to = WRITABLE[len(content) % 3]
    try:
        with write_atomically(folder / "written") as stream:
            write_corpus(documents, stream, to)
    except InputError as error:
        assert "crosses" in str(error)
        return
    back = read_corpus(folder / "written")
    assert list(map(skeleton, back)) == list(map(skeleton, documents))


def check_sound(document: AnnotatedDocument) -> None:
    assert sum(map(len, document.sentences)) == len(document.tokens)
    assert all(document.sentences)
    for layer in (document.speakers, document.tags, document.heads, document.space_after):
        assert layer is None or len(layer) == len(document.tokens)
    for chain in document.chains:
        for span in chain:
            assert 0 <= span.start < span.end <= len(document.tokens)
            assert span.head is None or span.start <= span.head < span.end
            assert all(span.start <= start < end <= span.end for start, end in span.minimal)


def skeleton(document: AnnotatedDocument) -> object:
    return document.sentence_ranges, document.chains


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        Path(name, ACE_TEXT.name).write_bytes(ACE_TEXT.read_bytes())
        atheris.Setup(sys.argv, lambda content: check(Path(name), content))
        atheris.Fuzz()
