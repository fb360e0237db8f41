"""Each distinct way in which a document names a person, and the evidence about it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from anaphor.clustering.person import Person
from anaphor.features.table import FEMININE, MASCULINE, NOMINAL, PLURAL, MentionTable
from anaphor.features.titles import FORMS_OF_ADDRESS, KIN, TITLES
from anaphor.links import Candidates
from anaphor.words import in_other_script, without_accents

_EPITHETS = frozenset("dear dearest poor old young little good oh o".split())
_KIN_REACH = 3  # words
_STATUS = {"mrs": "married", "madame": "married", "mme": "married", "lady": "lady"} | dict.fromkeys(
    ("miss", "mademoiselle", "mlle"), "unmarried"
)


def find_name_forms(table: MentionTable, candidates: Candidates) -> Iterator[Person]:
    """One item for each distinct title and name that is mostly taken for a person's."""
    forms: dict[tuple[str, tuple[str, ...]], list[int]] = defaultdict(list)
    described = _names_after_nouns(table)
    for mention in np.flatnonzero((table.number != PLURAL) & ~table.birth_name).tolist():
        words = tuple(map(without_accents, described.get(mention, table.names[mention])))
        last = table.lowered[table.ends[mention] - 1]
        if len(words) == 1 and table.ends[mention] == table.heads[mention] + 2 and last.isdigit():
            words += (last,)  # "Patient 2"
        # An encyclopaedia gives a name in its own script and then in ours.
        while len(words) > 1 and (words[0] in _EPITHETS or in_other_script(words[0])):
            words = words[1:]
        if words and not FORMS_OF_ADDRESS.issuperset(words):
            forms[table.titles[mention], words].append(mention)
    personal = (table.analysis.types == "person").tolist()
    places = list(zip(table.sentence.tolist(), table.quotation.tolist(), strict=True))
    heads, apart = table.heads.tolist(), table.apart_from[table.heads].tolist()
    votes = {gender: _pronoun_votes(table, candidates, gender) for gender in (MASCULINE, FEMININE)}
    for (title, words), mentions in forms.items():
        if 2 * sum(personal[mention] for mention in mentions) > len(mentions):
            yield Person(
                words,
                title,
                mentions,
                Counter({g: sum(found[m] for m in mentions) for g, found in votes.items()}),
                int(table.marked_gender[mentions[0]]),
                _STATUS.get(title, ""),
                not title and len(words) == 1,
                {places[mention] for mention in mentions},
                {heads[mention] for mention in mentions},
                {apart[mention] for mention in mentions},
                mentions[0],
                _follows_kin(table, mentions[0]),
            )


def _follows_kin(table: MentionTable, mention: int) -> bool:
    near = table.lowered[max(table.starts[mention] - _KIN_REACH, 0) : table.ends[mention]]
    return not KIN.isdisjoint(near)


def _names_after_nouns(table: MentionTable) -> dict[int, tuple[str, ...]]:
    """By mention, as in "singer Ana Ruiz", where the name is no mention of its own."""
    tags, names = table.analysis.tags, {}
    nouns = (table.kind == NOMINAL) & (table.analysis.types == "person")
    nouns &= (table.ends - table.heads > 2) & ~np.isin(table.heads + 1, table.starts)
    for mention in np.flatnonzero(nouns).tolist():
        rest = slice(table.heads[mention] + 1, table.ends[mention])
        if (tags[rest] == "NNP").all() and TITLES.isdisjoint(words := table.lowered[rest]):
            names[mention] = tuple(filter(str.isalnum, words))
    return names


def _pronoun_votes(table: MentionTable, candidates: Candidates, gender: int) -> list[float]:
    """For each mention, how many pronouns of this gender are expected to point at it."""
    pronouns = (table.family > 0) & (table.marked_gender == gender)
    targets = np.maximum(candidates.antecedents[pronouns], 0).ravel()
    return np.bincount(targets, candidates.probabilities[pronouns].ravel(), len(table)).tolist()
