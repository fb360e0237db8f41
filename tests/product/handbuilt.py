"""Documents from analyses written by hand, so that rewriting is tested without a model.

A word is followed by its analysis: `Marta{NNP nsubj oiled}` gives its tag, its relation and its
head (the nearest word of that form). Without braces a word gets a usual tag and no head.
`⟦a ...⟧` is a mention of the chain "a". Chains in capitals are people, "o" is an organization,
and `⟦a:0.3 ...⟧` sets the mention's confidence.
"""

import re
from unittest.mock import patch

import numpy as np

from anaphor.analysis import Analysis
from anaphor.entities import find_entities
from anaphor.features.table import MentionTable
from anaphor.links import Links
from anaphor.rewriting import build_document
from anaphor.words import find_words

_MARK = re.compile(r"⟦(\w+)(?::([\d.]+))? |⟧|\{([A-Z$]+(?: [^{}]+)?)\}")
_TYPES = {"o": "organization"}
_USUAL_TAGS = {
    word: tag
    for tag, words in {
        "PRP": "i me you we he him she her hers it they them himself themselves",
        "PRP$": "my his its their",
        "DT": "a an the this every another some both all",
        "IN": "of in on to with for",
        "CC": "and or",
        "RB": "n't not never",
        ",": ",",
        ".": ". ? !",
    }.items()
    for word in words.split()
}


def table_of(marked):
    with patch(f"{__name__}.build_document", lambda table, _: table):
        return document(marked)


def document(marked, *, singletons=False, stand_ins=(), token=None):
    """`token` is a pattern for the caller's own tokens."""
    text, notes, spans = _unmark(marked)
    words = find_words(text, tokens=token and [one.span() for one in re.finditer(token, text)])
    tags = [_usual_tag(form) for form in words.forms]
    relations, heads = ["dep"] * len(words), list(range(len(words)))
    for offset, note in notes:
        word = words.ends.tolist().index(offset)
        tags[word], *link = note.split()
        if link:
            places = [at for at, form in enumerate(words.forms) if form == link[1] and at != word]
            relations[word], heads[word] = link[0], min(places, key=lambda at: abs(at - word))
    spans.sort(key=lambda span: (span[0], -span[1]))
    starts = np.searchsorted(words.starts, [span[0] for span in spans])
    ends = np.searchsorted(words.starts, [span[1] for span in spans])
    chains = [span[2] for span in spans]
    types = ["person" if chain.isupper() else _TYPES.get(chain, "object") for chain in chains]
    confidence = np.array([span[3] for span in spans])
    return build(
        words,
        tags,
        heads,
        relations,
        starts,
        ends,
        types,
        chains,
        confidence,
        singletons,
        stand_ins,
    )


def build(
    words, tags, heads, relations, starts, ends, types, chains, confidence, singletons, stand_ins=()
):
    analysis = Analysis(
        np.array(tags, dtype=str),
        np.array(heads, dtype=int),
        np.array(relations, dtype=str),
        np.array(starts, dtype=int),
        np.array(ends, dtype=int),
        np.array(types, dtype=str),
        np.ones(len(starts)),
        np.zeros((len(starts), 1)),
    )
    first = np.array([chains.index(chain) for chain in chains], dtype=int)
    antecedent = np.where(first == np.arange(len(first)), -1, first)
    links = Links(first, antecedent, (antecedent >= 0) * 1.0, np.array(confidence), dict(stand_ins))
    table = MentionTable(words, analysis)
    return build_document(table, find_entities(table, links, singletons=singletons))


def _usual_tag(form):
    if form.lower() in _USUAL_TAGS:
        return _USUAL_TAGS[form.lower()]
    return "NNP" if form[0].isupper() else "NN" if form.isalnum() else "SYM"


def _unmark(marked):
    text, notes, spans, opened, position = "", [], [], [], 0
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        position = mark.end()
        if mark[1]:
            opened.append((len(text), mark[1], float(mark[2] or 1)))
        elif mark[3]:
            notes.append((len(text), mark[3]))
        else:
            start, chain, confidence = opened.pop()
            spans.append((start, len(text), chain, confidence))
    return text + marked[position:], notes, spans
