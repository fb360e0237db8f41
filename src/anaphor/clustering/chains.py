"""Best-first clustering, in which a link must suit the whole chain that it joins."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from anaphor.arrays import Ints
from anaphor.clustering.people import People, could_be_one, is_stray
from anaphor.features.index import previous_equal
from anaphor.features.table import FEMININE, MASCULINE, MentionTable
from anaphor.links import Candidates

_NEGLIGIBLE = 0.01
# How sure a link must be to join two people whose names the memory has kept apart. A wrong
# one gives every pronoun of the one the other's name, and a missed one costs only an alias.
_OTHER_NAME = 0.9
_FIRST, _SECOND = 1, 2
# A story has a narrator if it says "I" this often outside quotations, and quotes this much.
_NARRATED_IS, _QUOTED_SHARE = 100, 0.05
_NARRATOR, _LEAST_CALLED = 1, 10


@dataclass(slots=True)
class _Chain:
    last: int  # its latest mention
    gender: int
    person: int
    speaker: int = 0
    they: bool = False  # whether it has that pronoun
    # The speeches in which it is "I" or "you".
    roles: dict[int, int] = field(default_factory=dict)

    @property
    def is_he_or_she(self) -> bool:
        """Such a chain draws the "they" of the groups around it, and must be kept from it."""
        return self.gender in (MASCULINE, FEMININE)


def build_chains(
    table: MentionTable, candidates: Candidates, people: People, *, exclusive: bool
) -> tuple[Ints, Ints]:
    """For each mention, the first mention of its chain, and its antecedent or -1."""
    builder = _Builder(table, people)
    options: list[list[tuple[int, float]]] = [[] for _ in range(len(table))]
    likely = candidates.probabilities > _NEGLIGIBLE
    for mention, antecedent, probability in zip(
        np.nonzero(likely)[0].tolist(),
        candidates.antecedents[likely].tolist(),
        candidates.probabilities[likely].tolist(),
        strict=True,
    ):
        options[mention].append((antecedent, probability))
        if exclusive and (person := builder.person[mention]) >= 0 and table.family[antecedent]:
            builder.later_names[antecedent].append((person, probability))
    for mention, bar in enumerate(candidates.bar.tolist()):
        builder.add(mention, options[mention], bar, exclusive)
    return builder.finish()


def regroup(groups: Ints, antecedent: Ints) -> tuple[Ints, Ints]:
    """The chains and antecedents, once some mentions have been moved to other groups."""
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    parted = (antecedent >= 0) & (groups[antecedent] != groups)
    return firsts[places], np.where(parted, previous_equal(groups + 1), antecedent)


class _Builder:
    def __init__(self, table: MentionTable, people: People) -> None:
        self.persons = people.persons
        self.person = people.person.tolist()
        self.names = table.names
        self.gender = table.marked_gender.tolist()
        self.they = table.in_family("they").tolist()
        self.starts, self.ends = table.starts.tolist(), table.ends.tolist()
        self.narrated = _has_narrator(table)
        speech = table.speech - _NARRATOR * self.narrated * (table.quotation == 0)
        self.personal = table.analysis.types == "person"
        labels = table.words.label[table.heads]
        role = _FIRST * (table.in_family("i") | labels) + _SECOND * table.in_family("you")
        self.speech, self.role = speech.tolist(), (role * (speech != 0)).tolist()
        self.speaker = (-speech * (speech < 0) * (role == _FIRST)).tolist()
        self.voices: dict[int, int] = {}  # each speaker's chain
        self.chain_of: list[int] = []  # by mention; a chain goes by its first mention
        self.antecedent: list[int] = []
        self.chains: dict[int, _Chain] = {}
        self.homes: dict[int, int] = {}  # each person's chain
        # For each chain, how strongly names in other chains have pointed at it.
        self.claims: dict[int, Counter[int]] = defaultdict(Counter)
        # For each pronoun, the people whose later names point at it, and how strongly.
        self.later_names: dict[int, list[tuple[int, float]]] = defaultdict(list)

    def add(self, mention: int, options: list[tuple[int, float]], bar: float, pool: bool) -> None:
        support: dict[int, float] = {}
        nearest: dict[int, int] = {}
        for antecedent, probability in options:
            chain = self.chain_of[antecedent]
            nearest.setdefault(chain, antecedent)
            if pool or chain not in support:
                support[chain] = support.get(chain, 0.0) + probability
        for named, probability in self.later_names.get(mention, ()):
            if named in self.homes:
                support[self.homes[named]] = support.get(self.homes[named], 0.0) + probability
            else:
                support = self._stronger_than(probability, support)
        ranked = sorted(support, key=support.__getitem__, reverse=True)
        suitable = (c for c in ranked if support[c] > bar and self._suits(mention, c, support[c]))
        chosen = next(suitable, mention)
        person = self.person[mention]
        home = self.homes.get(person, self.voices.get(self.speaker[mention], mention))
        narrator = self.voices.get(_NARRATOR, -1) if self.narrated else -1
        if person >= 0 and narrator in support and home != mention:
            # Many names point at a narrator in the course of a book, and `finish` picks one.
            self.claims[narrator].update({home: support[narrator]})
        if person >= 0 and chosen == narrator:
            chosen = home
        if self.narrated and self.speaker[mention]:
            chosen = home
        elif home != mention and not self._crosses(mention, home):
            # "Mine" points at a thing, which is not the speaker.
            if chosen not in (mention, home) and (person >= 0 or self.personal[chosen]):
                self.claims[chosen].update({home: support[chosen]})
            chosen = home
        self._join(mention, chosen, nearest.get(chosen))

    def _stronger_than(self, newcomer: float, support: dict[int, float]) -> dict[int, float]:
        """Keep a pronoun from the known people who are less likely than one yet to be named."""
        return {c: p for c, p in support.items() if self.chains[c].person < 0 or p >= newcomer}

    def _join(self, mention: int, number: int, antecedent: int | None) -> None:
        chain = self.chains.setdefault(number, _Chain(-1, 0, -1))
        self.chain_of.append(number)
        self.antecedent.append(chain.last if antecedent is None else antecedent)
        chain.last = mention
        chain.they |= self.they[mention]
        chain.gender = chain.gender or self._gender(mention)
        if (person := self.person[mention]) >= 0:
            self.homes.setdefault(person, number)
            if chain.person < 0 or self._uses(person) > self._uses(chain.person):
                chain.person = person
        if speaker := self.speaker[mention]:
            self.voices.setdefault(speaker, number)
            chain.speaker = speaker
        if self.role[mention]:
            chain.roles[self.speech[mention]] = self.role[mention]

    def _suits(self, mention: int, number: int, support: float) -> bool:
        chain, role, person = self.chains[number], self.role[mention], self.person[mention]
        if _clash(self._gender(mention), chain.gender) or self._crosses(mention, number):
            return False
        if self.they[mention] and chain.is_he_or_she:
            return False
        if _clash(self.speaker[mention], chain.speaker):
            return False
        if role and chain.roles.get(self.speech[mention], role) != role:
            return False
        if chain.person < 0 or self.homes.get(person) == number:
            return True
        if person < 0:
            return not is_stray(self.names[mention], self.persons[chain.person])
        both = self.persons[person], self.persons[chain.person]
        return support >= _OTHER_NAME and could_be_one(*both)

    def _crosses(self, mention: int, number: int) -> bool:
        """Given mentions can cross, and no corpus format can hold two that do in one chain."""
        return self.starts[mention] < self.ends[self.chains[number].last] < self.ends[mention]

    def _claimant(self, chain: _Chain, claims: Counter[int]) -> int | None:
        [(home, strongest), *_] = ranked = claims.most_common()
        if not chain.speaker:
            group = chain.they and not chain.gender and self.chains[home].is_he_or_she
            return None if group or _clash(chain.gender, self.chains[home].gender) else home
        strong = (home for home, claim in ranked if self.narrated and claim >= strongest / 2)
        return next((home for home in strong if self._is_spoken_to(self.chains[home].person)), None)

    def _is_spoken_to(self, person: int) -> bool:
        """A narrator's name is heard in other people's speeches, and seldom in the narration."""
        uses = self.persons[person].mentions if person >= 0 else []
        return sum(self.speech[mention] > 0 for mention in uses) > max(len(uses) / 2, _LEAST_CALLED)

    def _gender(self, mention: int) -> int:
        person = self.person[mention]
        return self.gender[mention] or (self.persons[person].gender if person >= 0 else 0)

    def _uses(self, person: int) -> int:
        return len(self.persons[person].mentions)

    def finish(self) -> tuple[Ints, Ints]:
        """Give each nameless chain to the person whose names pointed at it most."""
        owner = np.arange(len(self.chain_of))
        for number, claims in self.claims.items():
            chain = self.chains[number]
            if chain.person < 0 and (home := self._claimant(chain, claims)) is not None:
                owner[number] = home
                self.chains[home].gender = self.chains[home].gender or chain.gender
        _, firsts, places = np.unique(owner[self.chain_of], return_index=True, return_inverse=True)
        return firsts[places], np.array(self.antecedent, dtype=np.int64)


def _has_narrator(table: MentionTable) -> bool:
    """A transcript without speakers also says "I" unquoted, but has next to no quotations."""
    unquoted = np.count_nonzero(table.in_family("i") & (table.speech == 0))
    quoted = np.count_nonzero(table.in_family("i") & (table.quotation > 0))
    told = unquoted >= max(_NARRATED_IS, quoted / 2)
    return bool(told and np.mean(table.words.quotation > 0) >= _QUOTED_SHARE)


def _clash(first: int, second: int) -> bool:
    return bool(first and second and first != second)
