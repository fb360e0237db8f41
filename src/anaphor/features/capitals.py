"""How the title of a work is known: by its capitals, and by what it is said to be."""

WORKS = frozenset(
    "album anthology ballad ballet book cartoon collection comedy documentary drama episode essay "
    "film game memoir mixtape movie musical novel novella opera painting play podcast poem "
    "programme series show single sitcom song story thriller tour track tragedy".split()
)
_SMALL_WORDS = frozenset(
    "a an the and or but of in on at to for with from by as into is n't 's v vs de "
    ": & ' - . ! ? /".split()
)


def is_title_case(forms: list[str]) -> bool:
    small = [form for form in forms if not (form[0].isupper() or form[0].isdigit())]
    return forms[-1] not in small and _SMALL_WORDS.issuperset(small)
