"""Sentences for files that give tokens but no breaks."""

from anaphor.corpus import AnnotatedDocument
from anaphor.rawtext import raw_text
from anaphor.words import find_words, opens_run


def find_sentence_starts(tokens: list[str]) -> list[int]:
    if not tokens:
        return []
    raw = raw_text(AnnotatedDocument("", tokens, [0], []))
    words = find_words(raw.text, tokens=raw.offsets, as_typed=True)
    return sorted({0, *words.token[opens_run(words.sentence)][1:].tolist()})
