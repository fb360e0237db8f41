"""Words that stand before a person's name."""

MASCULINE_TITLES = frozenset(
    "mr mister master sir lord king prince duke count earl baron father brother uncle "
    "monsieur herr signor señor emperor pope".split()
)
FEMININE_TITLES = frozenset(
    "mrs ms miss madam madame mme mlle mademoiselle dame lady queen princess duchess countess "
    "baroness mother sister aunt frau signora señora empress".split()
)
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
# A stop after one of these ends neither the sentence nor the name.
ABBREVIATED_TITLES = frozenset(
    "mr mrs ms mx mme mlle messrs dr prof rev fr msgr capt col gen lt sgt maj cpl pvt adm cmdr det "
    "insp supt sen gov rep pres amb atty cllr rt hon st mt ft".split()
)
