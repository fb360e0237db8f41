"""Words that stand before a person's name: titles, and words for relatives."""

import re
from collections.abc import Callable, Sequence

MASCULINE_TITLES = frozenset(
    "mr mister master sir lord king prince duke count earl baron father brother uncle "
    "monsieur herr signor señor emperor pope".split()
)
FEMININE_TITLES = frozenset(
    "mrs ms miss madam madame mme mlle mademoiselle dame lady queen princess duchess countess "
    "baroness mother sister aunt frau signora señora empress".split()
)
BORN = frozenset(("born", "né", "née", "nee"))
TITLES = (
    MASCULINE_TITLES
    | FEMININE_TITLES
    | frozenset(
        "mx dr doctor prof professor rev reverend captain capt colonel col general gen major "
        "lieutenant lt sergeant sgt admiral president senator sen governor gov judge justice "
        "mayor minister chancellor inspector detective officer bishop rabbi imam squire".split()
    )
)
# Alone, these name nobody.
FORMS_OF_ADDRESS = frozenset("dear sir madam ma'am miss mister monsieur".split())
# "Her ladyship" is nobody's ladyship.
HONOURS = frozenset(
    "majesty majesties highness lordship ladyship excellency holiness eminence reverence".split()
)
# "Mr. Speaker", "Madam Chair" and "Your Honor" name nobody either.
ADDRESSED_OFFICE = re.compile(
    r"(?:mr\.?|mister|madame?)(?:vice-?|deputy|prime|chief)?"
    r"(?:president|speaker|chair(?:(?:wo)?man)?|secretary|minister|mayor|ambassador|justice)"
    rf"|your(?:honou?r|grace|worship|{'|'.join(sorted(HONOURS))})"
)
# A stop after one of these ends neither the sentence nor the name.
ABBREVIATED_TITLES = frozenset(
    "mr mrs ms mx mme mlle messrs dr prof rev fr msgr capt col gen lt sgt maj cpl pvt adm cmdr det "
    "insp supt sen gov rep pres amb atty cllr rt hon st mt ft".split()
)
_HUSBANDS = "mr dr prof professor rev captain capt colonel col general major judge president"
_COUPLES = {(title, "mrs") for title in _HUSBANDS.split()} | {
    ("lord", "lady"),
    ("monsieur", "madame"),
    ("mr", "miss"),
    ("mrs", "miss"),
    ("mrs", "mr"),
}
KIN = frozenset(
    "father mother son daughter brother sister husband wife uncle aunt nephew niece cousin "
    "grandfather grandmother grandson granddaughter widow twin".split()
)


def shared_surname(lowered: Sequence[str], proper: Callable[[int], bool], title: int) -> range:
    """The surname's words, if this is the first title of "Mr. and Mrs. Okoye-Lee"."""
    near = [at for at in range(title + 1, min(title + 6, len(lowered))) if lowered[at] != "."]
    if len(near) < 3 or lowered[near[0]] not in ("and", "&") or "the" in lowered[title - 1 : title]:
        return range(0)
    if (lowered[title], lowered[near[1]]) not in _COUPLES:
        return range(0)
    end = near[2]
    for at in range(near[2], len(lowered)):
        if proper(at) and lowered[at][:1].isalnum():
            end = at + 1
        elif lowered[at] not in ("-", "'") or at > end:
            break
    return range(near[2], end)
