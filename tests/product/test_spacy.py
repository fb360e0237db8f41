import pickle
import subprocess
import sys

import pytest

import anaphor

spacy = pytest.importorskip("spacy")

TEXT = "Mary  opened the\ndoor. She was tired."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("anaphor")
    return nlp


def clusters(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_clusters_follow_the_convention_and_replace_earlier_ones(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[:1]]
    doc = nlp(doc)
    assert clusters(doc) == {"mine": ["Mary"], "coref_clusters_1": ["Mary", "She"]}
    assert doc.spans["coref_clusters_1"].attrs == {"name": "Mary", "type": "person"}
    assert doc._.resolved == TEXT.replace("She", "Mary")


def test_the_docs_own_tokens_and_sentences_are_used(nlp):
    words = ["Mary Smith", "sat", "down", "She", "was", "tired", "."]
    starts = [word in ("Mary Smith", "She") for word in words]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=words, sent_starts=starts))
    assert [(span.start, span.end) for span in doc.spans["coref_clusters_1"]] == [(0, 1), (3, 4)]
    assert list(doc._.anaphor.sentence_starts) == [0, 3]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The report is by Margaret Thatch-\ner. She left.", "Margaret Thatch-\ner"),
        ("<p>**Ana Ruiz** sells boats.</p><p>She is rich.</p>", "Ana Ruiz"),
    ],
)
def test_broken_words_and_markup_read_as_they_do_in_the_library(nlp, text, name):
    doc = nlp(text)
    assert doc._.resolved == anaphor.resolve(text).resolved != text
    assert doc.spans["coref_clusters_1"][0].text.endswith(name)


def test_a_pronoun_is_found_inside_a_token_that_markup_has_glued(nlp):
    doc = nlp("Ana Ruiz wrote a book. Critics praised her.[12]")
    assert doc._.resolved == "Ana Ruiz wrote a book. Critics praised Ana Ruiz.[12]"


def test_pipe_gives_what_single_calls_give(nlp):
    texts = [TEXT, "", " \n", "Thanks", "\n\nJohn lost his keys."] * 3
    assert [doc._.anaphor for doc in nlp.pipe(texts)] == [nlp(text)._.anaphor for text in texts]


def test_results_survive_a_doc_bin(nlp):
    doc = nlp(TEXT)
    stored = spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_bytes()
    [copy] = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert clusters(copy) == clusters(doc) != {}
    assert (copy._.anaphor, copy._.resolved) == (doc._.anaphor, doc._.resolved)


def test_a_pipeline_with_trained_parts_can_be_saved_and_pickled(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("tagger").add_label("NN")
    nlp.add_pipe("anaphor", config={"scheme": "gum"})
    nlp.initialize()
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy(TEXT)._.anaphor == nlp(TEXT)._.anaphor


def test_other_spacy_programs_do_not_pay_for_the_resolver():
    program = "import spacy, sys; assert spacy.blank('en').has_factory('anaphor'); "
    subprocess.run(
        [sys.executable, "-c", program + "assert 'onnxruntime' not in sys.modules"], check=True
    )
