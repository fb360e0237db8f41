"""A second reading with "he" and "she" exchanged, where a job's stereotype could decide them."""

from dataclasses import replace

import numpy as np

from anaphor.analysis import TAGS
from anaphor.arrays import Bools, Floats, Ints
from anaphor.features.lexicon import GENDER_OF_NOUN, given_names, is_person
from anaphor.features.pronouns import FAMILY_OF, other_gender
from anaphor.features.titles import FEMININE_TITLES, MASCULINE_TITLES
from anaphor.inflection import match_case
from anaphor.neural.calls import Call
from anaphor.neural.windows import Subwords, Window

_NOUN, _NAME, _OWNER = map(TAGS.index, ("NN", "NNP", "PRP$"))
_GENDERED = GENDER_OF_NOUN.keys() | FEMININE_TITLES | MASCULINE_TITLES


def without_stereotypes(
    read: Call, subwords: Subwords, window: Window, vectors: Floats, tags: Ints
) -> Floats:
    """The mean of both readings' word vectors is the same for either pronoun."""
    doubtful = open_to_stereotype(
        subwords.words.forms[window.start : window.end], tags, window.sentence
    )
    if not doubtful.any():
        return vectors
    other = read(*_mirrored(subwords, window, tags).inputs)[0]
    return np.where(doubtful[:, None], (vectors + other) / 2, vectors)


def open_to_stereotype(forms: list[str], tags: Ints, sentence: Ints) -> Bools:
    """Mark the sentence of a "he" or "she" that follows two jobs, and the sentence before.

    Where a name or a noun there has a gender, the pronoun's gender is evidence, and stays.
    """
    marked = np.zeros(len(forms), dtype=bool)
    lowered, tagged = [form.lower() for form in forms], tags.tolist()
    firsts = {sentence[at]: at for at in reversed(_pronouns(lowered))}
    for number, pronoun in firsts.items():
        start, end = np.searchsorted(sentence, (number - 1, number + 1)).tolist()
        nouns = [at for at in range(start, end) if tagged[at] in (_NOUN, _NAME)]
        names = [lowered[at] for at in nouns if tagged[at] == _NAME and lowered[at - 1] != "the"]
        if any(lowered[at] in _GENDERED for at in nouns) or any(map(given_names().get, names)):
            continue
        before = {lowered[at] for at in nouns if at < pronoun}.difference(names)
        marked[start:end] |= len(before) > 1 and sum(map(is_person, before)) > 1
    return marked


def _mirrored(subwords: Subwords, window: Window, tags: Ints) -> Window:
    forms = subwords.words.forms[window.start : window.end]
    pieces = window.subwords.copy()
    for at in _pronouns([form.lower() for form in forms]):
        other = other_gender(forms[at].lower(), owning=tags[at] == _OWNER)
        pieces[window.pooling[at] > 0] = subwords.first_piece(match_case(other, forms[at]))
    return replace(window, subwords=pieces)


def _pronouns(lowered: list[str]) -> list[int]:
    return [at for at, word in enumerate(lowered) if FAMILY_OF.get(word) in ("he", "she")]
