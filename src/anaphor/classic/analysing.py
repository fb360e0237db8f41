"""From annotated documents to texts with detected noun phrases."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from anaphor.classic.experiment import Track, untracked
from anaphor.classic.model import noun_phrases
from anaphor.classic.texts import Text
from anaphor.corpus import AnnotatedDocument
from anaphor.pipeline import Model
from anaphor.rawtext import raw_text
from anaphor.resolver import available_cores
from anaphor.splits import Documents
from anaphor.words import find_words

_DOCUMENTS_TRIED = 10
# A key may leave out phrases that corefer with nothing, so a miss counts more than a spare one.
_MISS_WEIGHT = 4


def analyse_document(document: AnnotatedDocument, model: Model, scheme: str) -> Text:
    """Nothing but the raw text is used: no tokens, sentences, speakers or trees of the key."""
    words = find_words(raw_text(document).text)
    return Text(document, words, noun_phrases(model.analyse(words, scheme)))


def analyse_documents(
    documents: Documents,
    model: Model,
    scheme: str,
    threads: int | None = None,
    track: Track = untracked,
) -> list[Text]:
    pool = ThreadPoolExecutor(threads or available_cores())
    try:
        analyse = partial(analyse_document, model=model, scheme=scheme)
        futures = [pool.submit(analyse, document) for document in documents]
        return [future.result() for future in track(futures, "analysing")]
    finally:
        pool.shutdown(cancel_futures=True)


def closest_scheme(documents: Documents, model: Model, threads: int | None = None) -> str:
    """The scheme whose mentions agree best with the key, in a few of the documents."""
    tried = documents[:: -(-len(documents) // _DOCUMENTS_TRIED)]

    def disagreement(scheme: str) -> int:
        texts = analyse_documents(tried, model, scheme, threads)
        return sum(_MISS_WEIGHT * len(text.missed) + int((text.chain < 0).sum()) for text in texts)

    return min(model.schemes, key=disagreement)
