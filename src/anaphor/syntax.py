"""A document's words and predicted trees, arranged for rules that look at one word at a time."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from anaphor.analysis import SUBJECTS
from anaphor.features.table import MentionTable
from anaphor.hyphens import AFTER_LOOSE_HYPHEN, LINE_BREAK
from anaphor.markup import find_verbatim
from anaphor.spacing import SPACE
from anaphor.words import opens_run

DENIALS = frozenset(("not", "n't", "never", "no"))

# Longer dependencies are nearly always parsing errors. Without them no word has many children.
_LONGEST_DEPENDENCY = 60
_LINE_BREAK, _LINE_OR_COLUMN = re.compile(LINE_BREAK), re.compile(r"[\r\n\t]")
_ONLY_PLURAL = ("police", "people", "cattle", "personnel", "clergy")
_ALSO_PLURAL = frozenset("staff crew sheep deer fish aircraft spacecraft offspring youth".split())
_PLURAL = re.compile(
    r"(?:s|men|people|children|folk|police|cattle|sheep|deer|fish|craft|feet|teeth|geese|mice|lice"
    r"|oxen|personnel|staff|offspring|youth|clergy|ese|ish|ch|[aix]|ae)$"
)


class Syntax:
    """The lists of strings end in a blank, so that `word - 1` and `word + 1` can be looked up."""

    def __init__(self, table: MentionTable) -> None:
        words, analysis = table.words, table.analysis
        self.text = words.text
        self.forms = [*words.forms, ""]
        self.lowered = [*table.lowered, ""]
        self.tags: list[str] = [*analysis.tags.tolist(), ""]
        self.relations: list[str] = [*analysis.relations.tolist(), ""]
        self.heads: list[int] = analysis.heads.tolist()
        self.starts: list[int] = words.starts.tolist()
        self.ends: list[int] = words.ends.tolist()
        self.paragraphs = words.paragraph
        self.places = frozenset(table.heads[analysis.types == "place"].tolist())  # their heads
        self._opens_sentence = opens_run(words.sentence)

        # A sentence that ends its line without a stop.
        lasts = np.flatnonzero(np.append(self._opens_sentence, True)[1:]).tolist()
        headings = [
            self.forms[last].isalnum()
            and last + 1 < len(self)
            and "\n" in self.gap_before(last + 1)
            for last in lasts
        ]
        self.in_heading: list[bool] = np.array(headings, dtype=bool)[words.sentence].tolist()

        distance = np.abs(analysis.heads - np.arange(len(words)))
        children = np.flatnonzero((distance > 0) & (distance <= _LONGEST_DEPENDENCY))
        children = children[np.argsort(analysis.heads[children], kind="stable")]
        self._children: list[int] = children.tolist()
        firsts = np.searchsorted(analysis.heads[children], np.arange(len(words) + 1))
        self._first_child: list[int] = firsts.tolist()

        in_code = np.zeros(len(words), dtype=bool)
        for region in find_verbatim(words.text):
            first, end = np.searchsorted(words.starts, region)
            in_code[first:end] = True
        self.verbatim: list[bool] = in_code.tolist()  # in code, an address or a link's target

    def __len__(self) -> int:
        return len(self.starts)

    def children(self, word: int, *relations: str) -> list[int]:
        """In the order of the text. Without relations, all of them."""
        found = self._children[self._first_child[word] : self._first_child[word + 1]]
        if not (found and relations):
            return found
        return [child for child in found if self.relations[child] in relations]

    def subject(self, verb: int) -> int:
        """The verb's own subject, or the one that it shares, as in "told Ana to go"; or -1."""
        if own := self.children(verb, *SUBJECTS):
            return own[0]
        governor, relation = self.heads[verb], self.relations[verb]
        if relation not in ("conj", "xcomp") or governor >= verb:
            return -1
        told = self.children(governor, "obj", "iobj") if relation == "xcomp" else []
        return (told or self.children(governor, *SUBJECTS) or [-1])[0]

    def is_letter(self, word: int) -> bool:
        """As in "Model Y" and "vitamin D"."""
        return (
            len(self.forms[word]) == 1 and self.forms[word].isupper() and self.tags[word] != "PRP"
        )

    def is_plural(self, noun: int) -> bool:
        """A tagger takes "team" for a plural when a "they" follows."""
        if self.lowered[noun] in _ONLY_PLURAL and self.tags[noun] != "NNP":
            return True
        if self.lowered[noun] in _ALSO_PLURAL and self.children(noun, "nummod"):
            return self.lowered[noun - 1] not in ("one", "1")
        return self.tags[noun] in ("NNS", "NNPS") and bool(_PLURAL.search(self.lowered[noun]))

    def is_predicate(self, word: int) -> bool:
        """As "nurse" is in "she is a nurse", but "Oslo" is not in "she is in Oslo"."""
        return bool(self.children(word, "cop")) and not self.children(word, "case")

    def left_edge(self, word: int) -> int:
        """The first word of the phrase that a word heads."""
        while (children := self.children(word)) and children[0] < word:
            word = children[0]
        return word

    def typed(self, word: int) -> str:
        """The word as it was typed, unless a line's end broke it."""
        typed = self.text[self.starts[word] : self.ends[word]]
        return self.forms[word] if "\n" in typed or "\r" in typed else typed

    def gap_before(self, word: int) -> str:
        return self.text[self.ends[word - 1] : self.starts[word]] if 0 < word < len(self) else "\n"

    def is_glued(self, word: int) -> bool:
        """Whether no space comes before the word. Marks of emphasis may."""
        gap = self.gap_before(word)
        if self.forms[word - 1] == "-" and _LINE_BREAK.fullmatch(gap):
            return not self.gap_before(word - 1) and self.lowered[word] not in AFTER_LOOSE_HYPHEN
        return not SPACE.search(gap)

    def may_open_sentence(self, word: int) -> bool:
        """Whether the word's place could explain a capital letter."""
        before = self.forms[word - 1]
        if self._opens_sentence[word] or not (before[:1].isalnum() or before == ","):
            return True
        return bool(_LINE_OR_COLUMN.search(self.gap_before(word)))

    @cached_property
    def inner_forms(self) -> Counter[str]:
        """How often each form follows another word, where its case is its own."""
        return Counter(
            form
            for before, form in zip(self.forms, self.forms[1:], strict=False)
            if before.islower()
        )

    @cached_property
    def without_possessive(self) -> frozenset[str]:
        """The forms that come somewhere without an "'s"."""
        pairs = zip(self.forms, self.lowered[1:], strict=False)
        return frozenset(form for form, after in pairs if after != "'s")

    @cached_property
    def apostrophe(self) -> str:
        return "’" if self.text.count("’") > self.text.count("'") else "'"
