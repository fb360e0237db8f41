"""Other names for a text's people, so that the network reads the context and not the name."""

from collections.abc import Iterable
from functools import cache
from random import Random

from anaphor.features.lexicon import given_names
from anaphor.features.table import FEMININE, MASCULINE

# No list has every name, so some are made up from syllables.
_MADE_UP = 0.4
_GENDERS = (MASCULINE, FEMININE)
_ONSETS = "b ch d f g h j k kh kw l m n ng p r s sh t th v w x y z zh".split()
_RIMES = "a a e i i o u ai ao ei ia an ar el em en il in ir ok ol on ul un ur".split()


def new_names(words: Iterable[str], random: Random, *, swapped: bool = False) -> dict[str, str]:
    """A replacement for each of these words that is a given name, of its gender or the other."""
    genders = given_names()
    wanted = dict(zip(_GENDERS, reversed(_GENDERS) if swapped else _GENDERS, strict=True))
    return {
        word: _draw(wanted[genders[word.lower()]], random).title()
        for word in sorted(set(words))
        if word.istitle() and word.lower() in genders
    }


def _draw(gender: int, random: Random) -> str:
    if random.random() >= _MADE_UP:
        return random.choice(_names_of(gender))
    syllables = range(random.randint(2, 3))
    name = "".join(random.choice(_ONSETS) + random.choice(_RIMES) for _ in syllables)
    return _draw(gender, random) if name in given_names() else name


@cache
def _names_of(gender: int) -> list[str]:
    return [name for name, found in given_names().items() if found == gender]
