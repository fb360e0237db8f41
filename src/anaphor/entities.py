"""Give each chain of mentions a name, a type and aliases."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from anaphor.document import DEFAULT_THRESHOLD
from anaphor.features.pronouns import FAMILY_OF, THIRD_PERSON_FAMILIES
from anaphor.features.table import FEMININE, MASCULINE, PRONOUN, MentionTable
from anaphor.inflection import is_possessive, possessive
from anaphor.links import Links
from anaphor.phrases import (
    NameWords,
    Phrase,
    can_stand_in,
    choose_phrase,
    describes,
    find_phrase,
    is_office,
)
from anaphor.syntax import Syntax

# "Tom's mother's dog" is as deep as a name goes.
_DEEPEST_NAME = 2


@dataclass(frozen=True, slots=True)
class Name:
    """What can be written in place of an entity's pronouns."""

    text: str
    possessive: str
    phrase: Phrase
    mention: int  # that it comes from
    confidence: float  # in the pronouns that were resolved inside it
    pronouns: frozenset[str]  # the families of those that were not


@dataclass(slots=True)
class Chain:
    mentions: list[int]
    type: str
    gender: int  # what most of its pronouns and titles say; 0 unless masculine or feminine
    label: str = ""  # its name, or failing that the words of a mention
    name: Name | None = None
    aliases: tuple[str, ...] = ()
    surname: Name | None = None  # if the text has that alone before it has the name
    # By mention, if a person has names that are nothing alike: the one that holds from there on.
    renamings: dict[int, Name] = field(default_factory=dict)
    # By mention, if it has no proper name: the descriptions that can stand for it.
    descriptions: dict[int, Name] = field(default_factory=dict)
    # By pronoun, if it is unsure of the name: a surer phrase, and the confidence in that.
    stand_ins: dict[int, tuple[Name, float]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entities:
    chains: list[Chain]
    phrases: dict[int, Phrase]  # by mention
    links: Links
    syntax: Syntax


def find_entities(table: MentionTable, links: Links, *, singletons: bool) -> Entities:
    syntax = Syntax(table)
    chains = list(_find_chains(table, links, singletons))
    phrases = {
        mention: phrase
        for chain in chains
        for mention in chain.mentions
        if table.kind[mention] != PRONOUN
        and (
            phrase := find_phrase(
                syntax,
                int(table.starts[mention]),
                int(table.ends[mention]),
                int(table.heads[mention]),
                chain.type,
            )
        )
    }
    entities = Entities(chains, phrases, links, syntax)
    _Namer(table, entities).name_chains()
    return entities


def _find_chains(table: MentionTable, links: Links, singletons: bool) -> Iterator[Chain]:
    members = defaultdict(list)
    for mention, chain in enumerate(links.chain.tolist()):
        if chain >= 0:
            members[chain].append(mention)
    types, genders = table.analysis.types.tolist(), table.marked_gender.tolist()
    for mentions in members.values():
        if len(mentions) > 1 or singletons:
            [(kind, _)] = Counter(types[mention] for mention in mentions).most_common(1)
            votes = Counter(genders[mention] for mention in mentions if genders[mention])
            gender = max(votes, key=votes.__getitem__, default=0)
            yield Chain(mentions, kind, gender if gender in (MASCULINE, FEMININE) else 0)


def _is_surname(short: Phrase, full: Phrase) -> bool:
    ends = full.proper and full.text.endswith(f" {short.text}")
    return ends and len(NameWords.of(full.text).words) > 1


class _Namer:
    def __init__(self, table: MentionTable, entities: Entities) -> None:
        self.table = table
        self.unusable = table.fragment | table.birth_name
        self.chains = entities.chains
        self.syntax = entities.syntax
        self.confidence = entities.links.confidence
        self.stand_ins = entities.links.stand_ins
        self.phrases_of = [
            {at: entities.phrases[at] for at in chain.mentions if at in entities.phrases}
            for chain in self.chains
        ]
        self.sources = [
            choose_phrase(self.syntax, self._usable(phrases) or phrases, chain.type)
            for phrases, chain in zip(self.phrases_of, self.chains, strict=True)
        ]
        self.renamed = list(map(self._find_renamed, range(len(self.chains))))
        self.chain_of = {
            mention: number
            for number, chain in enumerate(self.chains)
            for mention in chain.mentions
        }
        self.pronoun_at = {
            int(table.starts[mention]): (mention, number)
            for mention, number in self.chain_of.items()
            if table.family[mention]
        }

    def _usable(self, phrases: dict[int, Phrase]) -> dict[int, Phrase]:
        return {at: phrase for at, phrase in phrases.items() if not self.unusable[at]}

    def name_chains(self) -> None:
        for number, (chain, source) in enumerate(zip(self.chains, self.sources, strict=True)):
            if source is None:
                shown = chain.mentions[np.argmax(self.table.kind[chain.mentions] != PRONOUN)]
                start, end = self.table.starts[shown], self.table.ends[shown]
                typed = self.syntax.text[self.syntax.starts[start] : self.syntax.ends[end - 1]]
                chain.label = " ".join(typed.split())
                continue
            chain.name = self._name(number, source, ())
            phrases = self.phrases_of[number]
            chosen = phrases[source]
            chain.label = (chain.name or chosen).text
            first = next((at for at, phrase in phrases.items() if phrase.proper), source)
            if chain.type == "person" and _is_surname(phrases[first], chosen):
                chain.surname = self._name(number, first, ())
            chain.renamings = {
                mention: name
                for mention, named_at in self.renamed[number]
                if (name := self._name(number, named_at, ()))
            }
            if not chosen.proper and self.table.family[chain.mentions].any():
                chain.descriptions = {
                    mention: name
                    for mention, phrase in phrases.items()
                    if describes(self.syntax, phrase) and (name := self._name(number, mention, ()))
                }
            chain.stand_ins = {
                mention: found
                for mention in chain.mentions
                if mention in self.stand_ins and (found := self._stand_in(number, mention))
            }
            counts = Counter(one.text for one in phrases.values() if one.proper == chosen.proper)
            aliases = {chosen.text.casefold(): ""}
            for text, _ in counts.most_common():
                aliases.setdefault(text.casefold(), text)
            chain.aliases = tuple(filter(None, aliases.values()))

    def _find_renamed(self, number: int) -> list[tuple[int, int]]:
        """If a person has names that are nothing alike: each, and the source to use from there on.

        A wrong link may have joined two people, and the latest name is right either way.
        """
        phrases, source = self.phrases_of[number], self.sources[number]
        if source is None or self.chains[number].type != "person" or not phrases[source].proper:
            return []
        names = {
            mention: phrase.text
            for mention, phrase in self._usable(phrases).items()
            if phrase.proper and can_stand_in(self.syntax, phrase)
            if not is_office(self.syntax, phrase.head)
        }
        own = NameWords.of(phrases[source].text)
        said = {text: NameWords.of(text) for text in set(names.values())}
        unlike = {text for text, one in said.items() if not (one.resembles(own) or one.is_acronym)}
        renamed = [(at, at if text in unlike else source) for at, text in names.items()]
        return renamed if unlike else []

    def _source_at(self, number: int, mention: int) -> int | None:
        earlier = bisect_left(self.renamed[number], (mention, 0))
        return self.renamed[number][earlier - 1][1] if earlier else self.sources[number]

    def _stand_in(self, number: int, pronoun: int) -> tuple[Name, float] | None:
        own = self.chains[number].name
        for mention, confidence in self.stand_ins[pronoun]:
            phrase = self.phrases_of[number].get(mention)
            if phrase is None or not can_stand_in(self.syntax, phrase):
                continue
            if own and own.phrase.proper and self.confidence[mention] >= DEFAULT_THRESHOLD:
                # The phrase is sure enough to be given the name itself.
                return own, min(confidence, float(self.confidence[mention]))
            if name := self._name(number, mention, ()):
                return name, confidence
        return None

    def _is_mentioned_in(self, number: int, start: int, end: int) -> bool:
        inside = range(*np.searchsorted(self.table.starts, (start, end)))
        return any(self.chain_of.get(mention) == number for mention in inside)

    def _name(self, number: int, source: int | None, within: tuple[int, ...]) -> Name | None:
        """Write out a phrase of a chain. `within` holds the chains whose names need this one."""
        if source is None or number in within or len(within) > _DEEPEST_NAME:
            return None
        phrase, syntax = self.phrases_of[number][source], self.syntax
        if self.table.fragment[source]:
            return None
        pieces, confidence = [], 1.0
        pronouns: set[str] = set()
        for piece in phrase.pieces:
            if isinstance(piece, str):
                pieces.append(piece)
                continue
            family = FAMILY_OF.get(syntax.lowered[piece.word], "")
            mention, other = self.pronoun_at.get(piece.word, (None, -1))
            owns = is_possessive(syntax, piece.word)
            if other == number or owns is None:
                return None
            if owns and self._is_mentioned_in(other, phrase.start, piece.word):
                pieces.append(piece.text)  # "Sousa and his wife" says whose wife she is
                continue
            inner = None
            if mention is not None and family in THIRD_PERSON_FAMILIES:
                sure = self.confidence[mention] >= DEFAULT_THRESHOLD
                source_of_other = self._source_at(other, mention) if sure else None
                inner = self._name(other, source_of_other, (*within, number))
            if inner and mention is not None:
                pieces.append(inner.possessive if owns else inner.text)
                confidence = min(confidence, inner.confidence, float(self.confidence[mention]))
                pronouns |= inner.pronouns
            elif owns:
                pieces.append(piece.text)
                pronouns.add(family)
            else:
                return None  # "he and Tom" cannot stand for "them"
        person = self.chains[number].type == "person"
        owner = possessive("".join(pieces[: phrase.core]), phrase, syntax, person=person)
        return Name("".join(pieces), owner, phrase, source, confidence, frozenset(pronouns))
