"""Names such as "E. coli", of which the parser makes two phrases."""

from anaphor.analysis import RELATIONS, TAGS
from anaphor.arrays import Floats, Ints
from anaphor.features.lexicon import is_common_noun
from anaphor.neural.windows import Window
from anaphor.words import Words

_PROPER = TAGS.index("NNP")
_NOUNS = [TAGS.index(tag) for tag in ("NN", "NNS", "NNP", "FW")]
_ALSO_ENGLISH = ("major", "minor", "rex")
_COMPOUND, _GOES_WITH = RELATIONS.index("compound"), RELATIONS.index("goeswith")


def mend_species(
    words: Words, window: Window, tags: Ints, heads: Ints, relations: Ints, detected: Floats
) -> None:
    forms = words.forms[window.start : window.end]
    for dot in (at for at, form in enumerate(forms[:-1]) if form == "." and at):
        genus, kind = dot - 1, dot + 1
        if not (len(forms[genus]) == 1 and forms[genus].isupper() and forms[kind].islower()):
            continue
        # Not "U.S. law" or "Mr. J. smith", nor "plan B. then".
        follows = (
            genus
            and forms[genus - 1] == "."
            and window.sentence[genus - 1] == window.sentence[genus]
        )
        if follows or tags[kind] not in _NOUNS or window.sentence[genus] != window.sentence[kind]:
            continue
        if is_common_noun(forms[kind]) and forms[kind] not in _ALSO_ENGLISH:
            continue  # an item of a list, as in "A. revenue"
        if genus <= heads[kind] < kind:
            outside = not genus <= heads[genus] <= kind
            heads[kind], relations[kind] = heads[genus] if outside else kind, relations[genus]
        heads[[genus, dot]], relations[[genus, dot]] = (kind, genus), (_COMPOUND, _GOES_WITH)
        tags[[genus, kind]] = _PROPER
        inside = (window.span_starts >= genus) & (window.span_ends <= kind + 1)
        whole = inside & (window.span_ends - window.span_starts == 3)
        detected[whole] = detected[inside].max(initial=0)
        detected[inside & ~whole] = 0
