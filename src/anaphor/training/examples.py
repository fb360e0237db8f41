"""Training examples: running text, split as users' text is, with the labels moved to its words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

import numpy as np

from anaphor.analysis import RELATIONS, TAGS, TYPES, Analysis
from anaphor.arrays import Ints
from anaphor.formats.gap import GapItem
from anaphor.rawtext import RawText, join_tokens, raw_text, speaker_turns
from anaphor.training.regendering import singular_they, swap_genders
from anaphor.training.renaming import new_names
from anaphor.training.sources import Source
from anaphor.words import Words, find_words, word_ranges

Range = tuple[int, int]
Answers = Mapping[tuple[int, int], bool]  # by two places in a list of mentions
UNLABELLED = -100

# The share of examples that are typed in each of the other ways that users' texts are.
LOWER_CASE, _PRETOKENISED, _NO_PARAGRAPHS, _WITH_SPEAKERS = 0.08, 0.12, 0.35, 0.4
_RENAMED, _SWAPPED, _SINGULAR_THEY = 0.25, 0.2, 0.12
# GAP's passages about women are not like those about men, so both genders get both kinds.
_SWAPPED_IN_GAP = 0.4
_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_RELATION_NUMBERS = {relation: number for number, relation in enumerate(RELATIONS)}


@dataclass(frozen=True, slots=True)
class Tree:
    tags: Ints
    heads: Ints
    relations: Ints


@dataclass(frozen=True, slots=True)
class Question:
    """Partial labels: whether the mentions in each of some pairs corefer."""

    scheme: str
    mentions: list[Range]
    answers: Answers


@dataclass(slots=True)
class Example:
    words: Words
    chains: dict[str, dict[Range, int]] = field(default_factory=dict)  # by scheme
    types: dict[Range, int] = field(default_factory=dict)
    tree: Tree | None = None
    question: Question | None = None

    def label_with(self, analysis: Analysis) -> None:
        """Take a model's analysis as the labels that a corpus lacks."""
        self.tree = Tree(
            np.array([_TAG_NUMBERS[tag] for tag in analysis.tags]),
            analysis.heads,
            np.array([_RELATION_NUMBERS[relation] for relation in analysis.relations]),
        )
        ranges = zip(analysis.starts.tolist(), analysis.ends.tolist(), strict=True)
        found = zip(ranges, map(TYPES.index, analysis.types), strict=True)
        self.types = dict(found) | self.types


def gap_example(item: GapItem, scheme: str, random: Random) -> Example:
    answers = {(0, name): answer for name, answer in enumerate(item.corefers, 1)}
    return question_example(item.text, [item.pronoun, *item.names], answers, scheme, random)


def question_example(
    text: str, offsets: Sequence[Range], answers: Answers, scheme: str, random: Random
) -> Example:
    words = find_words(text)
    ranges = word_ranges(words, offsets)
    people = [form for start, end in ranges for form in words.forms[start:end]]
    # A swap changes everyone's pronouns, so it must change the others' given names too.
    people += [form for form, following in pairwise(words.forms) if following.istitle()]
    if (tokens := _reword(words.forms, people, random, _SWAPPED_IN_GAP)) != words.forms:
        raw = RawText(text, list(zip(words.starts.tolist(), words.ends.tolist(), strict=True)))
        raw, _ = _retype(raw, 0, tokens, random)
        words = find_words(raw.text)
        ranges = word_ranges(
            words, [(raw.offsets[start][0], raw.offsets[end - 1][1]) for start, end in ranges]
        )
    return Example(words, question=Question(scheme, list(map(tuple, ranges.tolist())), answers))


def corpus_example(source: Source, start: int, end: int, random: Random) -> Example:
    """The example for a range of a document's tokens."""
    document = source.document
    if random.random() < _SINGULAR_THEY:
        tokens = singular_they(document, max(source.chains.values(), key=len), random)[start:end]
    else:
        tokens = _reword(document.tokens[start:end], _name_words(source), random, _SWAPPED)
    raw, pretokenised = _retype(raw_text(document), start, tokens, random)
    speakers = document.speakers if random.random() < _WITH_SPEAKERS else None
    sentences = [raw.offsets[at - start][0] for at in document.sentence_starts if start <= at < end]
    words = find_words(
        raw.text,
        sentence_starts=sentences if pretokenised and random.random() < 0.5 else None,
        speakers=speaker_turns(speakers and speakers[start:end], raw.offsets),
    )
    covering = word_ranges(words, raw.offsets)
    example = Example(words)
    for scheme, chains in source.chains.items():
        example.chains[scheme] = {}
        for number, chain in enumerate(chains):
            for span in chain:
                if start <= span.start and span.end <= end:
                    found = (
                        int(covering[span.start - start, 0]),
                        int(covering[span.end - 1 - start, 1]),
                    )
                    example.chains[scheme].setdefault(found, number)
                    if span.type in TYPES:
                        example.types[found] = TYPES.index(span.type)
    if document.tags and document.heads and document.relations:
        token = np.searchsorted([first for first, _ in raw.offsets], words.starts, "right") - 1
        example.tree = _move_tree(
            token,
            covering[:, 0],
            document.tags[start:end],
            np.array(document.heads[start:end]) - start,
            document.relations[start:end],
        )
    return example


def _name_words(source: Source) -> list[str]:
    phrases = (
        source.document.tokens[span.start : span.end]
        for chains in source.chains.values()
        for chain in chains
        for span in chain
        if span.type in ("person", None)
    )
    return [word for phrase in phrases if all(map(str.istitle, phrase)) for word in phrase]


def _reword(tokens: list[str], people: list[str], random: Random, swaps: float) -> list[str]:
    """Sometimes replace the given names among `people`, and sometimes swap the genders too."""
    draw = random.random()
    if draw >= swaps + _RENAMED:
        return tokens
    swapped = draw < swaps
    names = new_names(people, random, swapped=swapped)
    return [names.get(token, token) for token in (swap_genders(tokens) if swapped else tokens)]


def _retype(raw: RawText, start: int, tokens: list[str], random: Random) -> tuple[RawText, bool]:
    """These tokens in place of the text's own from `start`, typed one of the ways that users do."""
    offsets = raw.offsets[start : start + len(tokens)]
    nexts = [first for first, _ in offsets[1:]] + [offsets[-1][1]]
    gaps = [raw.text[last:following] for (_, last), following in zip(offsets, nexts, strict=True)]
    if random.random() < LOWER_CASE:
        tokens = [token.lower() for token in tokens]
    if random.random() < _PRETOKENISED:
        return join_tokens(tokens), True
    if random.random() < _NO_PARAGRAPHS:
        gaps = [gap.replace("\n", " ") for gap in gaps]
    return join_tokens(tokens, gaps), False


def _move_tree(
    token: Ints, first_word: Ints, tags: list[str], heads: Ints, relations: list[str]
) -> Tree:
    """Where a token is several words, as "U.S." is, the first stands for it and heads the rest."""
    other_tag, other_relation = _TAG_NUMBERS["X"], _RELATION_NUMBERS["dep"]
    tag_numbers = np.array([_TAG_NUMBERS.get(tag, other_tag) for tag in tags])
    relation_numbers = np.array(
        [
            _RELATION_NUMBERS.get(name, _RELATION_NUMBERS.get(name.split(":")[0], other_relation))
            for name in relations
        ]
    )
    present = (heads >= 0) & (heads < len(heads))
    head_words = np.where(present, first_word.take(heads, mode="clip"), UNLABELLED)
    leads = first_word[token] == np.arange(len(token))
    return Tree(
        tag_numbers[token],
        np.where(leads, head_words[token], first_word[token]),
        np.where(leads, relation_numbers[token], _RELATION_NUMBERS["goeswith"]),
    )
