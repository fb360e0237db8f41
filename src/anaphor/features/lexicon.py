"""What WordNet says of a common noun, and what US records say of a given name.

scripts/build_lexicon.py derives the tables, and data/LICENSE gives their terms.
"""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from anaphor.features.table import FEMININE, MASCULINE
from anaphor.words import without_accents

DATA = Path(__file__).with_name("data")
# Soon et al.'s semantic classes: a person is male or female, and the rest are kinds of object.
CLASSES = "unknown person male female object organization location date time money percent".split()
_PERSONS = [CLASSES.index(name) for name in ("person", "male", "female")]
# Only the nouns that leave no doubt. WordNet has many more, and "master" among them.
NOUN_PAIRS = dict(
    pair.split("/")
    for pair in (
        "man/woman boy/girl gentleman/lady lad/lass father/mother dad/mom daddy/mommy papa/mamma "
        "son/daughter brother/sister husband/wife uncle/aunt nephew/niece grandfather/grandmother "
        "grandpa/grandma grandson/granddaughter boyfriend/girlfriend king/queen prince/princess "
        "duke/duchess emperor/empress baron/baroness monk/nun widower/widow "
        "businessman/businesswoman"
    ).split()
)
_MEN = "guy groom bridegroom".split()
_WOMEN = "mum bride actress waitress hostess landlady chairwoman spokeswoman policewoman".split()
GENDER_OF_NOUN = dict.fromkeys([*NOUN_PAIRS, *_MEN], MASCULINE)
GENDER_OF_NOUN |= dict.fromkeys([*NOUN_PAIRS.values(), *_WOMEN], FEMININE)
# Each can be a person, and each can be "it": an infant, a firm, or a party to a contract or a case.
_INFANTS = "baby babe child infant newborn toddler".split()
FIRMS = (
    "automaker brewer broadcaster builder carmaker carrier chipmaker competitor developer "
    "distributor drugmaker employer exporter giant grocer importer insurer lender maker "
    "manufacturer miner operator producer provider publisher regulator retailer rival supplier "
    "watchdog wholesaler"
).split()
PARTIES = (
    "agent appellant applicant bidder borrower buyer claimant client consultant contractor "
    "creditor customer debtor defendant franchisee guarantor issuer landlord lessee lessor "
    "licensee licensor owner partner petitioner plaintiff purchaser recipient respondent "
    "seller sponsor subcontractor tenant trustee vendor"
).split()
HE_SHE_OR_IT = frozenset(_INFANTS + FIRMS + PARTIES)
BODIES = frozenset(
    "agency airline authority bank board charity club college commission committee company "
    "corporation council department firm government hospital ministry organisation organization "
    "school union university".split()
)
# A name right after one of these is its own: "the insurer Aviva", "the app Signal".
KINDS_OF_NAME = BODIES.union(
    set(FIRMS) - {"competitor", "rival"},
    "app band brand chain group newspaper platform service site startup storm website".split(),
)
SAYING = frozenset(
    "said says told tells asked asks replied answered added cried whispered shouted continued "
    "exclaimed murmured muttered explained insisted observed remarked repeated returned "
    "wrote writes sighed laughed snapped demanded declared protested".split()
)
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


class WordNet:
    """Words and synsets are numbers. A word's senses are synsets, the most frequent first."""

    def __init__(self) -> None:
        with np.load(DATA / "wordnet.npz", allow_pickle=False) as table:
            words, irregular = (
                table[name].tobytes().decode().split() for name in ("words", "irregular")
            )
            self._senses, self._parents = table["senses"].tolist(), table["parents"].tolist()
            self._sense_bounds = [0, *table["sense_counts"].cumsum().tolist()]
            self._parent_bounds = [0, *table["parent_counts"].cumsum().tolist()]
            self.classes = table["classes"]  # [synset], a place in CLASSES
            self.animate = table["animate"]
            self.posts = table["posts"]
        self._words = {word: number for number, word in enumerate(words)}
        self._singulars = dict(zip(irregular[::2], irregular[1::2], strict=True))

    def find(self, noun: str, plural: bool = False) -> int:
        """The number of a lower-case noun's dictionary form, or -1."""
        forms = []
        if plural:
            forms.append(self._singulars.get(noun, ""))
            forms += [noun[: -len(end)] + new for end, new in _PLURAL_ENDINGS if noun.endswith(end)]
        return next((self._words[form] for form in (*forms, noun) if form in self._words), -1)

    def senses(self, word: int) -> list[int]:
        return self._senses[self._sense_bounds[word] : self._sense_bounds[word + 1]]

    def ancestors(self, synset: int) -> dict[int, int]:
        """The steps from a synset up to itself and to each synset above it."""
        steps, waiting = {synset: 0}, [synset]
        for child in waiting:
            bounds = self._parent_bounds
            for parent in self._parents[bounds[child] : bounds[child + 1]]:
                if parent not in steps:
                    steps[parent] = steps[child] + 1
                    waiting.append(parent)
        return steps


@cache
def wordnet() -> WordNet:
    return WordNet()


def is_common_noun(word: str) -> bool:
    """Whether WordNet has the lower-case word, as a singular or a plural."""
    return wordnet().find(word, True) >= 0


@lru_cache(4096)
def is_person(noun: str, plural: bool = False) -> bool:
    """The usual sense decides, but WordNet's usual "cleaner" is a liquid."""
    word = wordnet().find(noun, plural)
    senses = wordnet().senses(word)[: None if noun.endswith("er") else 1] if word >= 0 else []
    return any(wordnet().classes[sense] in _PERSONS for sense in senses)


@cache
def given_names(kind: str = "names") -> dict[str, int]:
    """The gender of each lower-case name that 19 in 20 of its bearers share."""
    return {
        name: gender
        for sex, gender in (("male", MASCULINE), ("female", FEMININE))
        for name in (DATA / f"{sex}-{kind}.txt").read_text("ascii").split()
    }


def usual_gender(name: tuple[str, ...]) -> int:
    """The gender that goes with the first of a name's lower-case words, or 0.

    "Martin" and "Gordon" are more often surnames, so they count only before another word.
    """
    first = without_accents(name[0]) if name else ""
    in_full = given_names("names-in-full").get(first, 0) if len(name) > 1 else 0
    return given_names().get(first, in_full)
