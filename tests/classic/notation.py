"""Analyses written by hand, so that features are tested without a model.

Words are parted by spaces, and ¶ parts paragraphs. `word/TAG/relation>head` gives a tag and a
dependency on the nearest word of that form; both can be left out. `[...]type` is a mention, and
`[*...]` one that the test is about. The type is "person" for a name or a pronoun, else "object".
"""

import re

import numpy as np

from anaphor.analysis import Analysis
from anaphor.features.meaning import PhraseTable
from anaphor.words import find_words

_TOKEN = re.compile(r"((?:\[\*?)*)([^/\]]+)(?:/([A-Z$]*))?(?:/([\w:]+)>([^\]]+))?((?:\]\w*)*)")
_USUAL_TAGS = {
    word: tag
    for tag, words in {
        "PRP": "i me you we he him she it they them himself herself",
        "PRP$": "my his her its their",
        "DT": "a an the this those every",
        "IN": "of in on",
        "CC": "and",
        "POS": "'s",
        "JJ": "old red blue",
        "VBD": "left fell met saw was said came became",
        ",": ', "',
        ".": ".",
    }.items()
    for word in words.split()
}


def phrases(marked, body_start=None):
    """Return the table, and the places of the starred mentions."""
    forms, tags, links, spans, opened = [], [], [], [], []
    for token in marked.replace("¶", "").split():
        opening, form, tag, relation, head, closing = _TOKEN.fullmatch(token).groups()
        opened += [(len(forms), star == "*") for star in opening.split("[")[1:]]
        forms.append(form)
        tags.append(tag or _USUAL_TAGS.get(form.lower(), "NNP" if form[0].isupper() else "NN"))
        links.append((relation, head))
        spans += [(*opened.pop(), len(forms), kind) for kind in closing.split("]")[1:]]
    spans.sort(key=lambda span: (span[0], -span[2]))

    heads, relations = list(range(len(forms))), ["root"] * len(forms)
    for start, _, end, _ in reversed(spans):  # a phrase's loose words depend on its last
        for word in range(start, end - 1):
            if heads[word] == word and not any(links[at][0] for at in range(word + 1, end - 1)):
                heads[word], relations[word] = end - 1, "det" if tags[word] == "DT" else "compound"
    for word, (relation, head) in enumerate(links):
        if relation:
            places = [at for at, form in enumerate(forms) if form == head and at != word]
            relations[word], heads[word] = relation, min(places, key=lambda at: abs(at - word))
            if heads[heads[word]] == word:
                heads[heads[word]], relations[heads[word]] = heads[word], "root"

    text = " ".join(t if t == "¶" else _TOKEN.fullmatch(t)[2] for t in marked.split())
    text = text.replace(" ¶ ", "\n\n")
    starts = [match.start() for match in re.finditer(r"(?<=\. )\S|(?<=\n\n)\S", text)]
    words = find_words(text, sentence_starts=starts)
    assert words.forms == forms
    types = [
        kind or ("person" if tags[end - 1].startswith(("NNP", "PRP")) else "object")
        for _, _, end, kind in spans
    ]
    analysis = Analysis(
        np.array(tags, dtype=str),
        np.array(heads, dtype=int),
        np.array(relations, dtype=str),
        np.array([span[0] for span in spans], dtype=int),
        np.array([span[2] for span in spans], dtype=int),
        np.array(types, dtype=str),
        np.ones(len(spans)),
        np.zeros((len(spans), 1)),
    )
    starred = [place for place, span in enumerate(spans) if span[1]]
    return PhraseTable(words, analysis, body_start), starred
