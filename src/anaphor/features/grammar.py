"""The form and the syntactic place of each noun phrase, as the papers' features need them."""

import re
from collections.abc import Container, Iterable
from functools import cached_property

import numpy as np

from anaphor.analysis import SUBJECTS, Analysis
from anaphor.arrays import Bools, Ints, one_of
from anaphor.features.pronouns import DEMONSTRATIVES
from anaphor.features.table import NAME, PRONOUN, MentionTable, number_items
from anaphor.features.titles import TITLES
from anaphor.features.wordsets import WordSets
from anaphor.words import Words

_QUANTIFIERS = frozenset("every each some any all most many much few several no none".split())
_LINKING_VERBS = frozenset("become becomes became becoming remain remains remained".split())
_PREMODIFIERS = ("amod", "compound", "nummod", "nmod:desc")
_WITHIN_PHRASE = (*_PREMODIFIERS, "nmod", "nmod:poss", "nmod:unmarked", "appos", "flat")
_TAG_LETTERS = {"NN": "n", "NNS": "n", "NNP": "p", "NNPS": "p", "CD": "c", "POS": "s"}
_TAG_LETTERS |= {"JJ": "a", "JJR": "a", "JJS": "a", "VBN": "v", "VBG": "v", "FW": "v"}
_DEEPEST_PHRASE = 6


class GrammarTable(MentionTable):
    def __init__(self, words: Words, analysis: Analysis, body_start: int | None = None) -> None:
        """`body_start` is the first word after the header, where a corpus marks one."""
        super().__init__(words, analysis)
        self.body_start = self._after_headline() if body_start is None else body_start

    def _after_headline(self) -> int:
        """A first paragraph of one sentence without a final mark is taken for a headline."""
        end = int(np.searchsorted(self.words.paragraph, 1))
        if 0 < end < len(self.words) and self.words.sentence[end - 1] == 0:
            last = self.words.forms[end - 1]
            return end if last[-1].isalnum() or last == ")" else 0
        return 0

    @cached_property
    def ranges(self) -> list[slice]:
        return list(map(slice, self.starts.tolist(), self.ends.tolist()))

    def opens_with(self, words: Container[str]) -> Bools:
        return np.array([self.lowered[start] in words for start in self.starts.tolist()], bool)

    def headed_by(self, words: Container[str]) -> Bools:
        return np.array([self.lowered[head] in words for head in self.heads.tolist()], bool)

    def has_tag(self, tags: Iterable[str], ends: Ints) -> Bools:
        """Whether a word from the phrase's start up to `ends` has one of the tags."""
        seen = np.append(0, one_of(self.analysis.tags, tags).cumsum())
        return seen[ends] > seen[self.starts]

    def has_role(self, *relations: str) -> Bools:
        return one_of(self.head_relations, relations)

    def _first_dependents(self, relations: Iterable[str], among: Bools | bool = True) -> Ints:
        related = one_of(self.analysis.relations, relations)
        return self.analysis.first_dependents(related & among)

    def has_dependent(self, *relations: str) -> Bools:
        """Whether the head has such a dependent inside the phrase."""
        dependent = self._first_dependents(relations)[self.heads]
        return (dependent >= self.starts) & (dependent < self.ends)

    @cached_property
    def _tag_letters(self) -> str:
        return "".join(_TAG_LETTERS.get(tag, "-") for tag in self.analysis.tags.tolist())

    def is_the_then(self, pattern: str) -> Bools:
        """Whether "the" is followed by exactly these tags: n for a common noun, p for a proper
        one, a for an adjective and c for a cardinal. A possessive mark may follow."""
        match = re.compile(f".{pattern}s?").fullmatch
        fits = [bool(match(self._tag_letters[words])) for words in self.ranges]
        return self.definite & np.array(fits, dtype=bool)

    @cached_property
    def pronoun(self) -> Bools:
        return self.kind == PRONOUN

    @cached_property
    def proper(self) -> Bools:
        return self.kind == NAME

    @cached_property
    def definite(self) -> Bools:
        return self.opens_with({"the"})

    @cached_property
    def demonstrative(self) -> Bools:
        return self.opens_with(DEMONSTRATIVES)

    @cached_property
    def indefinite(self) -> Bools:
        return self.opens_with({"a", "an"})

    @cached_property
    def quantified(self) -> Bools:
        return self.opens_with(_QUANTIFIERS)

    @cached_property
    def premodified(self) -> Bools:
        return self.has_dependent(*_PREMODIFIERS) & (self.heads > self.starts)

    @cached_property
    def reflexive(self) -> Bools:
        endings = [self.lowered[head].endswith(("self", "selves")) for head in self.heads.tolist()]
        return (self.family > 0) & np.array(endings, dtype=bool)

    @cached_property
    def quoted(self) -> Bools:
        return self.quotation > 0

    @cached_property
    def governor(self) -> Ints:
        return self.analysis.heads[self.heads]

    @cached_property
    def embedded(self) -> Bools:
        """Whether the phrase is a prenominal modifier, as "steel" is in "the steel mill"."""
        return self.has_role(*_PREMODIFIERS) & (self.governor >= self.ends)

    @cached_property
    def subject(self) -> Bools:
        return self.has_role(*SUBJECTS)

    @cached_property
    def complement(self) -> Bools:
        return self.has_role("obj", "iobj", "obl", "obl:agent")

    @cached_property
    def possessor(self) -> Bools:
        return self.has_role("nmod:poss") | (self.head_tags == "PRP$")

    @cached_property
    def prepositional_host(self) -> Ints:
        """For a phrase that a preposition joins to a noun, that noun; otherwise -1."""
        return np.where(self.has_role("nmod"), self.governor, -1)

    @cached_property
    def appositive_host(self) -> Ints:
        """For the second phrase of an apposition, the first one's head; otherwise -1."""
        return np.where(self.has_role("appos"), self.governor, -1)

    @cached_property
    def _copular(self) -> Bools:
        return self._first_dependents(["cop"]) >= 0

    @cached_property
    def predicate(self) -> Ints:
        """For a subject, the head of its predicate nominal; otherwise -1."""
        letters = np.array(list(self._tag_letters), dtype=str)
        nominal = one_of(letters, ("n", "p", "c")) | (self.analysis.tags == "PRP")
        # In "she is in Lyon" the noun has a preposition before it.
        nominal &= self._first_dependents(["case"], among=letters != "s") < 0
        linking = np.array([self.lowered[word] in _LINKING_VERBS for word in self.governor], bool)
        linked = np.where(linking, self._first_dependents(["xcomp"], nominal)[self.governor], -1)
        found = np.where((self._copular & nominal)[self.governor], self.governor, linked)
        return np.where(self.subject, found, -1)

    @cached_property
    def clause(self) -> Ints:
        """The predicate of the clause that holds the phrase."""
        heads, relations = self.analysis.heads, self.analysis.relations
        nominal = np.char.startswith(self.analysis.tags[heads], "NN")
        inner = one_of(relations, _WITHIN_PHRASE) | ((relations == "conj") & nominal)
        upward = np.where(inner & ~self._copular, heads, np.arange(len(heads)))
        top = self.heads
        for _ in range(_DEEPEST_PHRASE):
            top = upward[top]
        return np.where(self._copular[top], top, heads[top])

    @cached_property
    def matrix_clause(self) -> Ints:
        """The predicate whose complement that clause is; otherwise -1."""
        complement = one_of(self.analysis.relations[self.clause], ("ccomp", "xcomp"))
        return np.where(complement, self.analysis.heads[self.clause], -1)

    @cached_property
    def outermost(self) -> Ints:
        """Equal for the phrases that lie in one outermost phrase."""
        return np.cumsum(self.starts >= np.append(0, np.maximum.accumulate(self.ends))[:-1])

    @cached_property
    def exact_string(self) -> Ints:
        """Equal for phrases with the same words, but for case and a possessive mark."""
        ends = self.ends - (
            (self.analysis.tags[self.ends - 1] == "POS") & (self.heads < self.ends - 1)
        )
        bounds = zip(self.starts.tolist(), ends.tolist(), strict=True)
        return number_items(tuple(self.lowered[start:end]) for start, end in bounds)

    def _word_sets(self, letters: str, ends: Ints) -> WordSets:
        tags = self._tag_letters
        honorific = [
            word in TITLES and tag == "p" and ("p" in tags[at + 1 : at + 3])
            for at, (word, tag) in enumerate(zip(self.lowered, tags, strict=True))
        ]
        wanted = np.isin(np.array(list(tags), dtype=str), list(letters)) & ~np.array(
            honorific, bool
        )
        return WordSets(self.word_numbers * wanted, self.starts, ends)

    @cached_property
    def content(self) -> WordSets:
        """Nouns, adjectives, participles and numbers, without honorifics."""
        return self._word_sets("npacv", self.ends)

    @cached_property
    def premodifiers(self) -> WordSets:
        return self._word_sets("npacv", self.heads)

    @cached_property
    def proper_nouns(self) -> WordSets:
        return self._word_sets("p", self.ends)
