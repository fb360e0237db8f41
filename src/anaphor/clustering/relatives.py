"""Descriptions of people, such as "her father", checked against the whole document.

Each use is linked to the one before by its words, so one wrong link to a name would give that
person all the rest.
"""

from collections import Counter, defaultdict

import numpy as np

from anaphor.arrays import Bools, Ints
from anaphor.clustering.chains import regroup
from anaphor.clustering.people import FREQUENT, People
from anaphor.features.table import NOMINAL, SINGULAR, MentionTable
from anaphor.features.titles import FEMININE_TITLES, MASCULINE_TITLES, TITLES
from anaphor.links import Candidates

# The uses of a noun that one sure link between it and a name can answer for.
_USES_PER_LINK = 30
_CLEAR_LEAD = 2
# Each "Dr. Livesey" says this much of who "the doctor" is. "The lady" need not be a Lady.
_TITLE_TIE = 0.2
_OFFICES = {title: title for title in TITLES - MASCULINE_TITLES - FEMININE_TITLES} | {
    "dr": "doctor",
    "prof": "professor",
}
Ties = dict[int, float]  # a noun's, by chain


def move_descriptions(
    table: MentionTable, candidates: Candidates, people: People, chain: Ints, antecedent: Ints
) -> tuple[Ints, Ints]:
    """The chains and antecedents, once descriptions have left the people whom they do not fit.

    They go to the person whom their noun clearly means, or else form an entity of their own.
    """
    described = (table.kind == NOMINAL) & (table.number == SINGULAR)
    described &= table.analysis.types == "person"
    noun = table.head_word * described
    owner = _owners(table, chain)
    leaving = described & (owner == chain)  # nobody is her own sister
    if np.bincount(noun)[1:].max(initial=0) < FREQUENT and not leaving.any():
        return chain, antecedent
    named = np.isin(chain, chain[people.person >= 0])
    ties = _ties(table, noun, candidates, people, chain)
    uses = Counter(zip(noun[named].tolist(), chain[named].tolist(), strict=True))
    unfit = {
        (word, number)
        for (word, number), count in uses.items()
        if word and count >= FREQUENT and not _bears(ties[word], number, count)
    }
    by_words: Bools = (antecedent < 0) | (noun[antecedent] == noun)
    for mention in np.flatnonzero(described & named & by_words).tolist():
        leaving[mention] |= (noun[mention], chain[mention]) in unfit

    totals = np.bincount(noun)
    leaning = np.bincount(chain, 1.0 * table.in_family("she") - table.in_family("he"))
    moved, new_chains = chain.copy(), dict[tuple[int, int], int]()
    for mention in np.flatnonzero(np.isin(chain, chain[leaving]) & (people.person < 0)).tolist():
        word, before = noun[mention], antecedent[mention]
        if leaving[mention]:
            bearer = _bearer(ties[word], totals[word])
            # One "cousin" can be a man, and the next a woman.
            if bearer in (None, owner[mention]) or leaning[bearer] * leaning[chain[mention]] < 0:
                bearer = new_chains.setdefault((word, chain[mention]), len(table) + mention)
            moved[mention] = bearer
        elif before >= 0 and chain[before] == chain[mention]:
            moved[mention] = moved[before]
    return regroup(moved, antecedent)


def _owners(table: MentionTable, chain: Ints) -> Ints:
    """For each mention, the chain of its possessor, or -1."""
    possessors = np.flatnonzero(table.head_relations == "nmod:poss")
    by_word = np.full(len(table.words), -1)
    by_word[table.analysis.heads[table.heads[possessors]]] = chain[possessors]
    return by_word[table.heads]


def _ties(
    table: MentionTable, noun: Ints, candidates: Candidates, people: People, chain: Ints
) -> dict[int, Ties]:
    """For each noun, the summed probability of its links with each chain's names."""
    later, places = np.nonzero(candidates.probabilities)
    earlier, strength = (
        candidates.antecedents[later, places],
        candidates.probabilities[later, places],
    )
    ties: dict[int, Ties] = defaultdict(lambda: defaultdict(float))
    # In "Thank you, Doctor", a title only looks like a name.
    named = (people.person >= 0) & [not TITLES.issuperset(name) for name in table.names]
    nouns = {table.lowered[table.heads[at]]: noun[at] for at in np.flatnonzero(noun).tolist()}
    for mention in np.flatnonzero(named).tolist():
        if office := nouns.get(_OFFICES.get(table.titles[mention], "")):
            ties[office][chain[mention]] += _TITLE_TIE
    for description, name in (later, earlier), (earlier, later):
        tied = (noun[description] > 0) & named[name]
        columns = noun[description[tied]], chain[name[tied]], strength[tied]
        for word, number, probability in zip(*(one.tolist() for one in columns), strict=True):
            ties[word][number] += probability
    return ties


def _bears(ties: Ties, number: int, uses: int) -> bool:
    strongest = max(ties.values(), default=0)
    return ties.get(number, 0) >= max(uses / _USES_PER_LINK, strongest / _CLEAR_LEAD)


def _bearer(ties: Ties, uses: int) -> int | None:
    bearers = [number for number in ties if _bears(ties, number, uses)]
    return bearers[0] if len(bearers) == 1 and uses >= FREQUENT else None
