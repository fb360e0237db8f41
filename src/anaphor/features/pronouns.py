"""English personal pronouns, by the referent that they can have."""

_FAMILIES = {
    "i": "i me my mine myself",
    "we": "we us our ours ourselves ourself 's",
    "you": "you your yours yourself yourselves thou thee thy thine thyself ye ya",
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "they": "they them their theirs themselves themself em",
}
FAMILIES = tuple(_FAMILIES)
THIRD_PERSON_FAMILIES = ("he", "she", "it", "they")
FAMILY_OF = {form: family for family, forms in _FAMILIES.items() for form in forms.split()}
DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
_MASCULINE, _FEMININE = _FAMILIES["he"].split(), _FAMILIES["she"].split()
_OTHER_GENDER = dict(zip(_MASCULINE + _FEMININE, _FEMININE + _MASCULINE, strict=True))


def other_gender(pronoun: str, *, owning: bool) -> str:
    """Exchange the forms of "he" and "she". `owning` says that one stands before its noun."""
    if owning and pronoun in ("his", "her"):
        return "her" if pronoun == "his" else "his"
    return _OTHER_GENDER.get(pronoun, pronoun)
