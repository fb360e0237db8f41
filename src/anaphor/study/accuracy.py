"""How accurate the analysis is on some texts. It is more so on those that it was trained on."""

from collections.abc import Sequence

import numpy as np

from anaphor.analysis import RELATIONS
from anaphor.arrays import Bools
from anaphor.classic.texts import Text
from anaphor.study.figures import Json, ratio, share


def analysis_accuracy(texts: Sequence[Text]) -> Json:
    found = sum(int((text.chain >= 0).sum()) for text in texts)
    tags, attachments = zip(*map(_correct_words, texts), strict=True)
    return {
        "mention_recall": ratio(found, found + sum(len(text.missed) for text in texts)),
        "mention_precision": ratio(found, sum(map(len, texts))),
        "tags": share(np.hstack(tags)),
        "labelled_attachment": share(np.hstack(attachments)),
    }


def _correct_words(text: Text) -> tuple[Bools, Bools]:
    """Of the words that are whole tokens, which have the key's tag, and its head and relation."""
    document, analysis, token = text.document, text.table.analysis, text.first_token
    alone = np.bincount(token)[token] == 1
    words = np.flatnonzero(alone & (text.end_token == token + 1))
    tags = attachments = np.zeros(0, dtype=bool)
    if document.tags:
        tags = analysis.tags[words] == np.array(document.tags)[token[words]]
    if document.heads and document.relations:
        # The analysis knows only the commoner subtypes of relations.
        known = [name if name in RELATIONS else name.split(":")[0] for name in document.relations]
        attachments = token[analysis.heads[words]] == np.array(document.heads)[token[words]]
        attachments &= analysis.relations[words] == np.array(known)[token[words]]
    return tags, attachments
