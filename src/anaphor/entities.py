"""Give each chain of mentions a name, a type and aliases."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from anaphor.document import DEFAULT_THRESHOLD
from anaphor.features.pronouns import FAMILY_OF
from anaphor.features.table import FEMININE, MASCULINE, PRONOUN, MentionTable
from anaphor.inflection import is_possessive, possessive
from anaphor.links import Links
from anaphor.phrases import Phrase, find_phrase, is_office
from anaphor.syntax import Syntax

# Of a chain's names, only the most frequent compete; the rest may be wrong links.
_RIVAL_NAMES = 12
_RAREST_NAME = 0.005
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
                person=chain.type == "person",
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


class _Namer:
    def __init__(self, table: MentionTable, entities: Entities) -> None:
        self.table = table
        self.chains = entities.chains
        self.phrases = entities.phrases
        self.syntax = entities.syntax
        self.confidence = entities.links.confidence
        self.texts = {mention: self._plain(phrase) for mention, phrase in self.phrases.items()}
        self.sources = [self._choose_source(chain) for chain in self.chains]
        self.pronoun_at = {
            int(table.starts[mention]): (mention, number)
            for number, chain in enumerate(self.chains)
            for mention in chain.mentions
            if table.family[mention]
        }

    def name_chains(self) -> None:
        for number, (chain, source) in enumerate(zip(self.chains, self.sources, strict=True)):
            if source is None:
                shown = chain.mentions[np.argmax(self.table.kind[chain.mentions] != PRONOUN)]
                start, end = self.table.starts[shown], self.table.ends[shown]
                typed = self.syntax.text[self.syntax.starts[start] : self.syntax.ends[end - 1]]
                chain.label = " ".join(typed.split())
                continue
            chain.name = self._name(number, ())
            chain.label = chain.name.text if chain.name else self.texts[source]
            counts = Counter(
                self.texts[mention]
                for mention in chain.mentions
                if mention in self.phrases
                and self.phrases[mention].proper == self.phrases[source].proper
            )
            aliases = {self.texts[source].casefold(): ""}
            for text, _ in counts.most_common():
                aliases.setdefault(text.casefold(), text)
            chain.aliases = tuple(filter(None, aliases.values()))

    def _plain(self, phrase: Phrase) -> str:
        return "".join(
            piece if isinstance(piece, str) else self._pronoun(piece) for piece in phrase.pieces
        )

    def _pronoun(self, word: int) -> str:
        return "I" if self.syntax.lowered[word] == "i" else self.syntax.lowered[word]

    def _choose_source(self, chain: Chain) -> int | None:
        """Find the mention with the fullest name, or else the best description."""
        usable = [mention for mention in chain.mentions if mention in self.phrases]
        names = [mention for mention in usable if self.phrases[mention].proper]
        personal = [name for name in names if not is_office(self.syntax, self.phrases[name].head)]
        if names:
            return self._fullest(personal or names)
        # "She is a nurse" says what she is, not who.
        described = [mention for mention in usable if not self._is_attribute(mention)]
        return min(described, key=self._depends_on_speaker, default=None)

    def _is_attribute(self, mention: int) -> bool:
        head = self.phrases[mention].head
        if self.syntax.relations[head] in ("vocative", "xcomp", "compound"):
            return True
        return bool(self.syntax.children(head, "cop")) and not self.syntax.children(head, "case")

    def _depends_on_speaker(self, mention: int) -> bool:
        return any(
            FAMILY_OF.get(self.syntax.lowered[piece]) in ("i", "we", "you")
            for piece in self.phrases[mention].pieces
            if isinstance(piece, int)
        )

    def _fullest(self, mentions: list[int]) -> int:
        """Choose the name that holds the words of most of the others."""
        by_words = defaultdict(list)
        for mention in mentions:
            words = frozenset(re.findall(r"\w+", self.texts[mention].casefold())) - {"the"}
            by_words[words].append(mention)
        rivals = sorted(by_words, key=lambda words: -len(by_words[words]))[:_RIVAL_NAMES]
        rivals = [
            words for words in rivals if len(by_words[words]) >= _RAREST_NAME * len(mentions)
        ] or rivals

        def support(words: frozenset[str]) -> tuple[int, int]:
            first = by_words[words][0]
            held = sum(
                len(by_words[other])
                for other in rivals
                if other <= words or self._abbreviates(by_words[other][0], first)
            )
            return held, -first

        best = by_words[max(rivals, key=support)]
        spellings = Counter(self.texts[mention] for mention in best)
        # Headings and signatures are often in capitals.
        return max(best, key=lambda at: (not self.texts[at].isupper(), spellings[self.texts[at]]))

    def _abbreviates(self, short: int, long: int) -> bool:
        acronym = self.table.acronym
        if not acronym[short] or acronym[short] != acronym[long]:
            return False
        return self.texts[short].removeprefix("the ").isupper() and not self.texts[long].isupper()

    def _name(self, number: int, within: tuple[int, ...]) -> Name | None:
        """Write out a chain's name. `within` holds the chains whose names need this one."""
        source = self.sources[number]
        if source is None or number in within or len(within) > _DEEPEST_NAME:
            return None
        phrase, syntax = self.phrases[source], self.syntax
        pieces, confidence = [], 1.0
        pronouns: set[str] = set()
        for piece in phrase.pieces:
            if isinstance(piece, str):
                pieces.append(piece)
                continue
            family = FAMILY_OF.get(syntax.lowered[piece], "")
            mention, other = self.pronoun_at.get(piece, (None, -1))
            owns = is_possessive(syntax, piece)
            if other == number or owns is None:
                return None
            inner = None
            if mention is not None and family in ("he", "she", "it", "they"):
                sure = self.confidence[mention] >= DEFAULT_THRESHOLD
                inner = self._name(other, (*within, number)) if sure else None
            if inner and mention is not None:
                pieces.append(inner.possessive if owns else inner.text)
                confidence = min(confidence, inner.confidence, float(self.confidence[mention]))
                pronouns |= inner.pronouns
            elif owns:
                pieces.append(self._pronoun(piece))
                pronouns.add(family)
            else:
                return None  # "he and Tom" cannot stand for "them"
        owner = possessive("".join(pieces[: phrase.core]), phrase, syntax)
        return Name("".join(pieces), owner, phrase, source, confidence, frozenset(pronouns))
