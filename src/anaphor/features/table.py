"""A document's mentions as columns. A column is computed when it is first asked for."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from anaphor.analysis import Analysis, span_heads
from anaphor.arrays import Bools, Ints, first_true, one_of
from anaphor.features.disjoint import find_disjoint
from anaphor.features.index import MentionIndex
from anaphor.features.pronouns import DEMONSTRATIVES, FAMILIES, FAMILY_OF
from anaphor.features.titles import BORN, FEMININE_TITLES, MASCULINE_TITLES, TITLES, shared_surname
from anaphor.words import Words

KINDS = ("pronoun", "name", "nominal")
PRONOUN, NAME, NOMINAL = range(3)
# Gender and number. Zero is "unknown" in both.
MASCULINE, FEMININE, NEUTER = 1, 2, 3
SINGULAR, PLURAL = 1, 2

_DETERMINERS = frozenset({"a", "an", "the", *DEMONSTRATIVES})
_NAME_TAGS = ("NNP", "NNPS")
_MODIFIER_TAGS = ("NN", "NNS", *_NAME_TAGS, "JJ", "JJR", "JJS", "CD", "VBN", "VBG")
_MINOR_WORDS = frozenset({"of", "the", "and", "for", "on", "in", "at", "de"})
# Sets of words are kept as rows of this many numbers, padded with 0.
SET_WIDTH = 4
_LONGEST_REST = 30  # mentions, since a sentence can be endless


def number_items(items: Iterable[Hashable]) -> Ints:
    """Give equal items equal numbers, from 1. An empty item gets 0."""
    numbers: dict[Hashable, int] = {}
    return np.array(
        [numbers.setdefault(item, len(numbers) + 1) if item else 0 for item in items], np.int32
    )


class MentionTable:
    def __init__(self, words: Words, analysis: Analysis) -> None:
        self.words = words
        self.analysis = analysis
        self.starts = analysis.starts
        self.ends = analysis.ends

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def index(self) -> MentionIndex:
        return MentionIndex(self)

    @cached_property
    def lowered(self) -> list[str]:
        """Every word of the document, in lower case."""
        return [form.lower() for form in self.words.forms]

    @cached_property
    def word_numbers(self) -> Ints:
        return number_items(self.lowered)

    @cached_property
    def heads(self) -> Ints:
        return span_heads(self.analysis.heads, self.starts, self.ends)

    @cached_property
    def head_tags(self) -> NDArray[np.str_]:
        return self.analysis.tags[self.heads]

    @cached_property
    def head_relations(self) -> NDArray[np.str_]:
        return self.analysis.relations[self.heads]

    @cached_property
    def phrase_head(self) -> Ints:
        """The head, or for "Mr. Okafor" in "our landlord, Mr. Okafor", that of the whole."""
        return np.where(self.head_relations == "appos", self.analysis.heads[self.heads], self.heads)

    @cached_property
    def apart_from(self) -> Ints:
        return find_disjoint(self.analysis, self.lowered)

    @cached_property
    def place(self) -> Ints:
        """Mentions are counted without speakers' labels, which the corpora do not have."""
        return np.cumsum(~self.words.label[self.starts], dtype=np.int32)

    @cached_property
    def sentence(self) -> Ints:
        return self.words.sentence[self.starts]

    def rest_of_sentence(self, mention: int) -> range:
        """The mention, and the next ones in its sentence."""
        end = np.searchsorted(self.sentence, self.sentence[mention], side="right")
        return range(mention, min(int(end), mention + _LONGEST_REST))

    @cached_property
    def opening(self) -> Ints:
        """The first word of the mention's sentence, after any speaker's label."""
        said = np.append(np.flatnonzero(~self.words.heading), len(self.words))
        return said[np.searchsorted(said, np.searchsorted(self.words.sentence, self.sentence))]

    @cached_property
    def paragraph(self) -> Ints:
        return self.words.paragraph[self.starts]

    @cached_property
    def quotation(self) -> Ints:
        return self.words.quotation[self.heads]

    @cached_property
    def speaker(self) -> Ints:
        return self.words.speaker[self.starts]

    @cached_property
    def speech(self) -> Ints:
        """The quotation, or else minus the speaker: a speech is also all that one speaker says."""
        return np.where(self.quotation > 0, self.quotation, -self.speaker)

    @cached_property
    def family(self) -> Ints:
        """For a personal pronoun, its place in FAMILIES, from 1; otherwise 0."""
        numbers = {form: FAMILIES.index(family) + 1 for form, family in FAMILY_OF.items()}
        found = np.array([numbers.get(self.lowered[start], 0) for start in self.starts], np.int32)
        # "US", "IT" and "mine" can be nouns.
        return found * (self.ends - self.starts == 1) * ~np.char.startswith(self.head_tags, "NN")

    def in_family(self, *families: str) -> Bools:
        return _family_marks(families)[self.family]

    @cached_property
    def kind(self) -> Ints:
        """A place in KINDS."""
        alone = (self.ends - self.starts == 1) & (self.head_tags == "DT")
        named = one_of(self.head_tags, _NAME_TAGS)
        return first_true(((self.family > 0) | alone, PRONOUN), (named, NAME), otherwise=NOMINAL)

    @cached_property
    def coordinated(self) -> Bools:
        """Whether the mention is a list, as "Nadia and Colm" is."""
        conjuncts = np.flatnonzero(self.analysis.relations == "conj")
        nearest = np.full(len(self.words), len(self.words))
        np.minimum.at(nearest, self.analysis.heads[conjuncts], conjuncts)
        return (nearest[self.heads] > self.heads) & (nearest[self.heads] < self.ends)

    @cached_property
    def fragment(self) -> Bools:
        """Whether a name only opens a longer one, as "Oxford" does in "the Oxford Union"."""
        goes_on = one_of(self.analysis.tags.take(self.ends, mode="clip"), _NAME_TAGS)
        opens = (self.head_relations == "compound") & (self.analysis.heads[self.heads] >= self.ends)
        return (self.kind == NAME) & opens & goes_on

    @cached_property
    def birth_name(self) -> Bools:
        """Whether a name is the second in "Ana Ruiz (born Ana Webb)", and so only an alias."""
        born = np.array([self.lowered[start - 1] in BORN for start in self.starts.tolist()], bool)
        if born.any():
            bearers = self.analysis.heads[self.starts - 1]
            born &= (bearers < self.starts - 1) & (self.analysis.tags[bearers] == "NNP")
            born &= (self.kind == NAME) & (self.analysis.types == "person")
        return born

    @cached_property
    def number(self) -> Ints:
        plural = self.coordinated | one_of(self.head_tags, ("NNS", "NNPS"))
        singular = one_of(self.head_tags, ("NN", "NNP")) | self.in_family("i", "he", "she", "it")
        plural |= self.in_family("we", "they")
        return first_true((plural, PLURAL), (singular, SINGULAR), otherwise=0)

    @cached_property
    def marked_gender(self) -> Ints:
        """The gender that a pronoun or a title states outright."""
        masculine = np.array([title in MASCULINE_TITLES for title in self.titles], dtype=bool)
        feminine = np.array([title in FEMININE_TITLES for title in self.titles], dtype=bool)
        return first_true(
            (masculine | self.in_family("he"), MASCULINE),
            (feminine | self.in_family("she"), FEMININE),
            (self.in_family("it"), NEUTER),
            otherwise=0,
        )

    @cached_property
    def _name_places(self) -> list[Sequence[int]]:
        """For each name, the run of proper nouns around its head, and any shared surname."""
        proper = one_of(self.analysis.tags, _NAME_TAGS).tolist()
        forms = self.lowered
        places: list[Sequence[int]] = [()] * len(self)
        for mention in np.flatnonzero((self.kind == NAME) & ~self.coordinated):
            first, end = int(self.heads[mention]), int(self.heads[mention]) + 1
            while first > self.starts[mention] and (proper[first - 1] or forms[first - 1] in ".-"):
                first -= 1
            while end < self.ends[mention] and (proper[end] or forms[end] in ".-"):
                end += 1
            places[mention] = range(first, end)
            if forms[first] in TITLES and (
                rest := shared_surname(forms, proper.__getitem__, first)
            ):
                places[mention] = [first, *rest]
        return places

    @cached_property
    def _titled_names(self) -> list[tuple[str, tuple[str, ...]]]:
        names = []
        for words in self._name_places:
            parts = [self.lowered[word] for word in words if self.lowered[word][0].isalnum()]
            place = max((at for at, part in enumerate(parts[:-1]) if part in TITLES), default=-1)
            names.append((parts[place] if place >= 0 else "", tuple(parts[place + 1 :])))
        return names

    @cached_property
    def titles(self) -> list[str]:
        """The title of each name, such as "mrs", or ""."""
        return [title for title, _ in self._titled_names]

    @cached_property
    def names(self) -> list[tuple[str, ...]]:
        """The words of each name, in lower case and without its title; () for other mentions."""
        return [name for _, name in self._titled_names]

    @cached_property
    def heads_past_titles(self) -> Ints:
        """The parser often has "Dr." govern "Dr. Ruiz", where treebanks have the name."""
        heads = self.heads.copy()
        for mention, (title, name) in enumerate(self._titled_names):
            if title and self.lowered[heads[mention]] in TITLES:
                places = self._name_places[mention]
                found = next(at for at in places if self.lowered[at] == name[0])
                heads[mention] = found if found < self.ends[mention] else heads[mention]
        return heads

    @cached_property
    def name_words(self) -> Ints:
        """[mention, SET_WIDTH]"""
        numbers = dict(zip(self.lowered, self.word_numbers.tolist(), strict=True))
        return _as_rows([[numbers[word] for word in name] for name in self.names])

    @cached_property
    def modifiers(self) -> Ints:
        """[mention, SET_WIDTH]: the content words before the head."""
        return self._content_words(self.starts, self.heads)

    @cached_property
    def content_words(self) -> Ints:
        """[mention, SET_WIDTH]: the content words up to the head and just after it."""
        return self._content_words(self.starts, np.minimum(self.ends, self.heads + 3))

    def _content_words(self, starts: Ints, ends: Ints) -> Ints:
        return self.words_among(one_of(self.analysis.tags, _MODIFIER_TAGS), starts, ends)

    def words_among(self, marked: Bools, starts: Ints, ends: Ints) -> Ints:
        """[range, SET_WIDTH]: the last of the marked words in each range."""
        content = np.flatnonzero(marked)
        numbers = np.concatenate([self.word_numbers[content], [0]], dtype=np.int32)
        places = np.searchsorted(content, ends)[:, None] - 1 - np.arange(SET_WIDTH)
        return numbers[np.where(places >= np.searchsorted(content, starts)[:, None], places, -1)]

    @cached_property
    def string(self) -> Ints:
        """Equal for mentions whose words are equal but for determiners and a possessive mark."""
        strings = []
        for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True):
            end -= end - start > 1 and self.lowered[end - 1] in ("'s", "'")
            start += end - start > 1 and self.lowered[start] in _DETERMINERS
            strings.append(tuple(self.lowered[start:end]))
        return number_items(strings)

    @cached_property
    def head_word(self) -> Ints:
        """Equal for mentions with the same head. A name's head is its last word."""
        return number_items(
            name[-1] if name else self.lowered[head]
            for name, head in zip(self.names, self.heads.tolist(), strict=True)
        )

    @cached_property
    def first_name(self) -> Ints:
        return number_items(name[:1] for name in self.names)

    @cached_property
    def acronym(self) -> Ints:
        """Equal for a name in capitals and a name with those initials; 0 for other mentions."""
        keys = []
        for mention, name in enumerate(self.names):
            key = ""
            if name:
                forms = self.words.forms[self.starts[mention] : self.ends[mention]]
                capitals = []
                for form in forms:
                    if form[0].isupper() and form.lower() not in _MINOR_WORDS:
                        capitals.append(form)
                    elif capitals and form.lower() not in _MINOR_WORDS and form not in ".-&":
                        break
                if len(capitals) > 1:
                    key = "".join(form[0] for form in capitals)
                elif capitals and capitals[0].isupper():
                    key = capitals[0]
            keys.append(key)
        return number_items(keys)


@cache
def _family_marks(families: tuple[str, ...]) -> Bools:
    return np.array([False] + [family in families for family in FAMILIES])


def _as_rows(sets: list[list[int]]) -> Ints:
    padding = [0] * SET_WIDTH
    rows = [(items[-SET_WIDTH:] + padding)[:SET_WIDTH] for items in sets]
    return np.array(rows, dtype=np.int32).reshape(-1, SET_WIDTH)
