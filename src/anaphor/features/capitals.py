"""The capitals by which the title of a work is known."""

_SMALL_WORDS = frozenset(
    "a an the and or but of in on at to for with from by as into is n't 's v vs de "
    ": & ' - . ! ? /".split()
)


def is_title_case(forms: list[str]) -> bool:
    small = [form for form in forms if not (form[0].isupper() or form[0].isdigit())]
    return forms[-1] not in small and _SMALL_WORDS.issuperset(small)
