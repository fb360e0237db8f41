"""Things that are somebody else's: "Tom accepted his resignation", "Tom borrowed his pen"."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from anaphor.analysis import Analysis
from anaphor.arrays import Ints, one_of

# Each is a verb, any preposition, and the noun that is owned.
_NOT_THE_SUBJECTS = re.compile(
    r"""(?: (?: accept|approv|answer|declin|den[iy]|dismiss|grant|heed|ignor|refus|reject|welcom )
            (?:e|e?s|ed|ing)?
            \ (?: resignation|invitation|offer|proposal|apology|apologies|request|advice|question
                | appeal|application|plea|warning|suggestion|demand|recommendation|explanation
                | complaint|letter )s?
      | (?:follow(?:s|ed|ing)?|takes?|took|taken|sought|seeks?)\ advice
      | (?:borrow(?:s|ed|ing)?|steals?|stole|stolen|confiscat(?:es?|ed|ing))\ (?!way)\w+
      | (?:shakes?|shook|shaken|shaking|kiss(?:es|ed|ing)?)\ (?:hand|cheek|forehead)
      | (?:demand(?:s|ed|ing)?|(?:call|ask)(?:s|ed|ing)?\ for)\ (?:resignation|arrest|removal)
      | (?:attend(?:s|ed|ing)?|mourn(?:s|ed|ing)?|aveng(?:es?|ed|ing))\ (?:funeral|death|murder)
      | return(?:s|ed|ing)?\ (?:call|smile|greeting|love)
      | (?:strip(?:s|ped|ping)?|rob(?:s|bed|bing)?|(?:depriv|reliev)(?:es?|ed|ing))\ of\ \w+
    )""",
    re.VERBOSE,
)
# Not "give" or "show": a nurse gives a patient his pills, and shows him his room.
_NOT_THE_OBJECTS = re.compile(
    r"""(?: apologi[sz](?:es?|ed|ing)\ for
      | lend(?:s|ing)?|lent|sell(?:s|ing)?|sold|(?:offer|loan|bequeath)(?:s|ed|ing)?
      | (?:introduc|invit|welcom)(?:es?|ed|ing)\ (?:in)?to
    )\ \w+""",
    re.VERBOSE,
)
# One introduces a pupil to her new class, and offers a man his job back.
_ANEW = frozenset(("new", "future", "back"))
_OBJECTS = ("obj", "iobj", "obl")


def other_owners(
    analysis: Analysis, lowered: Sequence[str], subjects: Ints, prepositions: Ints
) -> Iterator[tuple[int, int]]:
    """Each is a possessive pronoun, and the word that it cannot mean.

    `subjects` is by verb, and `prepositions` by noun.
    """
    governor, relations = analysis.heads, analysis.relations
    owners = (analysis.tags == "PRP$") & one_of(relations[governor], ("obj", "obl"))
    if not owners.any():
        return
    passive = analysis.first_dependents(relations == "aux:pass") >= 0
    for owner in np.flatnonzero(owners).tolist():
        noun = governor[owner]
        verb, preposition = governor[noun], prepositions[noun]
        if passive[verb] or lowered[owner + 1 : owner + 2] in (["own"], ["first"]):
            continue
        deed = " ".join(lowered[at] for at in (verb, preposition, noun) if at >= 0)
        if _NOT_THE_SUBJECTS.fullmatch(deed) and "from" not in lowered[noun + 1 : noun + 2]:
            yield owner, int(subjects[verb])
        elif _NOT_THE_OBJECTS.fullmatch(deed) and _ANEW.isdisjoint(lowered[owner : noun + 2]):
            between = np.arange(verb + 1, owner)
            objects = (governor[between] == verb) & one_of(relations[between], _OBJECTS)
            yield from ((owner, other) for other in between[objects][:1].tolist())
