"""The memory of people: which names, anywhere in a document, name one person.

The scorer sees a few pages at a time and now and then errs, and over a book its errors would add
up to one chain for everybody. So names are sorted out first, on the whole document's evidence.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from anaphor.arrays import Ints
from anaphor.clustering.name_forms import find_name_forms
from anaphor.clustering.person import Person
from anaphor.features.lexicon import usual_gender
from anaphor.features.nicknames import FULL_NAMES
from anaphor.features.table import FEMININE, MentionTable
from anaphor.links import Candidates
from anaphor.words import without_accents

_SUFFIXES = frozenset("jr sr esq ii iii".split())
# Given names that are a woman's in one country and a man's in another.
_BY_COUNTRY = frozenset(
    "andrea camille claude jocelyn joan kari laurence michele patrice sasha simone valery".split()
)
# A name used this often is a character's, and worth settling for the whole document.
FREQUENT = 12
# Names that stand in one sentence this often, for each use of the rarer, are two people's.
_SIDE_BY_SIDE = 0.05
# Only this many bearers of a word are compared, which keeps a telephone directory linear.
_MOST_BEARERS = 40


@dataclass(frozen=True, slots=True)
class People:
    persons: list[Person]
    person: Ints  # [mention]: a place in `persons`, or -1 if it names nobody for certain


def find_people(table: MentionTable, candidates: Candidates) -> People:
    persons: list[Person] = []
    bearers: dict[str, list[Person]] = defaultdict(list)  # by each word of their names
    forms = sorted(find_name_forms(table, candidates), key=_specific_first)
    counts: Counter[str] = Counter()
    for form in forms:
        counts[form.words[0]] += len(form.mentions) * (form.status in ("", "unmarried"))
    for form in forms:
        _spell_out_nickname(form, counts)
    for form in sorted(forms, key=_specific_first):
        known = bearers[form.words[-1]][:_MOST_BEARERS]
        fitting = _preferred(form, [person for person in known if _fits(form, person)])
        # A woman with two surnames is more often one who marries than two women.
        rivals = [one for one in fitting if len(one.mentions) >= FREQUENT and one.man_in_full]
        familiar = form.used_bare or all(person.words[0] == form.words[-1] for person in fitting)
        if len(rivals) > 1 and form.used_bare:
            _share_out(form, rivals)
        elif len(fitting) == 1 or (fitting and familiar and len(form.mentions) >= FREQUENT):
            max(fitting, key=lambda person: len(person.mentions)).take_in(form)
        elif not fitting or len(form.mentions) >= FREQUENT:
            persons.append(form)
            for word in set(form.words):
                bearers[word].append(form)
    persons = _join_main_characters(persons)
    person = np.full(len(table), -1)
    for number, found in enumerate(persons):
        person[found.mentions] = number
    return People(persons, person)


def _join_main_characters(persons: list[Person]) -> list[Person]:
    """Join "Mrs. Harker" to "Mina Harker": in a whole book, relatives would share a sentence."""
    families: dict[str, list[Person]] = defaultdict(list)
    for person in persons:
        if person.main:
            families[person.words[-1]].append(person)
    joined = set()
    for family in families.values():
        for short in sorted(family, key=lambda person: len(person.mentions)):
            rest = (one for one in family if one is not short and one not in joined)
            same = [one for one in rest if _never_meet(short, one)]
            if same and sum(len(one.words) > len(short.words) for one in same) < 2:
                max(same, key=lambda person: len(person.words)).take_in(short)
                joined.add(short)
    return [person for person in persons if person not in joined]


def _never_meet(short: Person, full: Person) -> bool:
    apart = short.sentences.isdisjoint(full.sentences) and not _disagree(short, full)
    return apart and short.words == full.words[-len(short.words) :] and short.gender == full.gender


def could_be_one(first: Person, second: Person) -> bool:
    """Whether a link may join two people whose names the memory has kept apart."""
    if min(len(first.mentions), len(second.mentions)) >= FREQUENT or _disagree(first, second):
        return False
    if is_stray(first.words, second) or is_stray(second.words, first):
        return False
    if first.title == second.title != "" and set(first.words).isdisjoint(second.words):
        return False  # "Mr. Ruiz" and "Mr. Tapp"
    relatives = first.words[-1] == second.words[-1] and first.words[0][0] != second.words[0][0]
    return not (relatives and len(first.words) > 1 and len(second.words) > 1)


def is_stray(name: tuple[str, ...], person: Person) -> bool:
    """A main character draws links from every walk-on part, so a name must resemble theirs."""
    alike = any(without_accents(word)[:3] == own[:3] for word in name for own in person.words)
    return bool(name) and person.main and not alike


def _share_out(form: Person, bearers: list[Person]) -> None:
    """Give each use of a name that several characters bear to the one last named more fully."""
    named = sorted((at, number) for number, one in enumerate(bearers) for at in one.mentions)
    for mention in form.mentions:
        _, number = named[max(bisect_left(named, (mention, 0)) - 1, 0)]
        bearers[number].mentions.append(mention)


def _specific_first(form: Person) -> tuple[int, bool, int]:
    return -len(form.words), not form.title, -len(form.mentions)


def _spell_out_nickname(form: Person, counts: Counter[str]) -> None:
    given = form.words[0]
    stem = given.removesuffix("y").removesuffix("ie")  # "Tessy" for "Tess"
    fond = stem != given and counts[stem] > 4 * counts[given]
    full = max(FULL_NAMES.get(given, [stem * fond]), key=counts.__getitem__)
    if counts[full] >= FREQUENT and form.status in ("", "unmarried"):
        form.words = (full, *form.words[1:])


def _fits(form: Person, person: Person) -> bool:
    """Whether the name is the person's, or a shorter form of it."""
    rest = iter(person.words)
    if not all(any(_same_word(word, other) for other in rest) for word in form.words):
        return False
    ends = person.words[0], next(w for w in (*person.words[::-1], "") if w not in _SUFFIXES)
    if len(form.words) == 1 and form.words[0] not in ends:
        return False
    # A wife and her daughters share a surname, and only the title tells her from them.
    if form.status == "married" != person.status and len(form.mentions) >= FREQUENT:
        return False
    return not (_disagree(form, person) or _may_be_wife(form, person) or _may_be_wife(person, form))


def _may_be_wife(wife: Person, other: Person) -> bool:
    """As Mrs. Ruiz may be of Dr. Ruiz, unless the pronouns say that the doctor is a woman."""
    titled = bool(other.title) and not other.status
    return wife.status == "married" and titled and other.gender != FEMININE


def _same_word(word: str, other: str) -> bool:
    return word == other or (len(word) == 1 and other.startswith(word))


def _disagree(first: Person, second: Person) -> bool:
    for one, other in ((first.likely_gender, second.likely_gender), (first.status, second.status)):
        if one and other and one != other:
            return True
    if _differ_in_middle(first.words, second.words):
        return True
    if _is_namesake(first, second) or _is_namesake(second, first):
        return True
    together = len(first.sentences & second.sentences)
    # "Judge Brown sentenced Brown" says as much as two sentences that only hold both names.
    together += len(first.heads & second.apart_from) + len(second.heads & first.apart_from)
    return together >= max(2, _SIDE_BY_SIDE * min(len(first.mentions), len(second.mentions)))


def _differ_in_middle(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """As "George W. Bush" and "George H. W. Bush" do."""
    if min(len(first), len(second)) < 3 or first[0] != second[0]:
        return False
    short, long = sorted((first[1], second[1]), key=len)
    return len(short) == 1 and not long.startswith(short)


def _is_namesake(short: Person, full: Person) -> bool:
    """After "Ruiz said he", "Ana Ruiz" is somebody else, and so is "his son, Tom Ruiz"."""
    if full.words == (*short.words, "jr") and len(short.words) > 1:
        return short.as_relative or full.as_relative
    if len(short.words) > 1 or short.words[0] not in full.words:
        return False
    if len(full.words) == 1:
        return bool(full.stated_gender) and short.gender not in (0, full.stated_gender)
    if (full.as_relative or "jr" in full.words) and short.first < full.first and not short.main:
        return short.words[0] != full.words[0]
    usual = usual_gender(full.words) * (full.words[0] not in _BY_COUNTRY)
    return short.gender not in (0, usual) and (full.gender or usual) not in (0, short.gender)


def _preferred(form: Person, fitting: list[Person]) -> list[Person]:
    """A bare surname does not name somebody who goes by a title, if anyone else bears it."""
    if form.used_bare:
        others = [p for p in fitting if not (p.status and p.words[-1] == form.words[0])]
        in_full = [p for p in others if p.main and p.man_in_full]
        return in_full or others or fitting
    return fitting
