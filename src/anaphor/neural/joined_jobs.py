"""Two jobs before a name, as in "singer and actress Ana Ruiz", which parse as two people."""

import numpy as np

from anaphor.analysis import RELATIONS, SUBJECTS, TAGS
from anaphor.arrays import Floats, Ints
from anaphor.features.lexicon import is_person
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.titles import KIN
from anaphor.neural.windows import Window
from anaphor.words import Words

_NOUN, _PROPER = TAGS.index("NN"), TAGS.index("NNP")
_CONJUNCT, _DESCRIPTION = RELATIONS.index("conj"), RELATIONS.index("nmod:desc")
_OFFICES = frozenset("ceo chair chairman chairwoman director executive founder president".split())
_VERB_REACH, _PRONOUN_REACH = 5, 40  # words


def mend_joined_jobs(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    """Let the name head the phrase, and leave no mention of the jobs alone."""

    def is_job(word: int) -> bool:
        noun = words.forms[window.start + word].lower()
        if tags[word] == _PROPER:  # "Smith" and "Baker" are jobs too, but seldom with a capital
            return noun in _OFFICES
        return tags[word] == _NOUN and (noun in _OFFICES or is_person(noun)) and noun not in KIN

    for second in np.flatnonzero((relations[:-1] == _CONJUNCT) & (tags[1:] == _PROPER)).tolist():
        first, name = int(heads[second]), second + 1
        again = heads[name] == heads[first] and RELATIONS[relations[name]] in SUBJECTS
        if not (
            first < second and (heads[name] == first or again) and relations[name] != _CONJUNCT
        ):
            continue
        if is_job(first) and is_job(second) and not _are_two(words, window.start + name):
            heads[name] = name if heads[first] == first else heads[first]
            relations[name] = relations[first]
            jobs = [first, *(at for at in range(first + 1, name) if relations[at] == _CONJUNCT)]
            heads[jobs], relations[jobs] = name, _DESCRIPTION
            detected[(window.span_ends == first + 1) | (window.span_ends == name)] = 0


def _are_two(words: Words, name: int) -> bool:
    """Whether a plural verb follows the name, or "they" comes before any "he" or "she"."""
    if not {"are", "were", "have"}.isdisjoint(words.forms[name : name + _VERB_REACH]):
        return True
    families = (FAMILY_OF.get(form.lower()) for form in words.forms[name : name + _PRONOUN_REACH])
    return next((one for one in families if one in ("he", "she", "they")), "") == "they"
