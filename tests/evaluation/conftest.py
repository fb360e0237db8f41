import re
from array import array

import pytest

from anaphor.document import Document, Entity, Mention, Proposal
from anaphor.words import find_words

# [chain:words] is a mention headed by its first word, or by the one after *. [chain!:words] is
# also replaced by the chain's first mention, and [chain?:words] too, with little confidence.
_MENTION = re.compile(r"\[(\w+)([!?]?):([^\]]*)\]")


@pytest.fixture(scope="session")
def answer():
    """Make a model's result from a marked text. Each mention is linked to its chain's first."""
    return _answer


def _answer(marked):
    text = _MENTION.sub(lambda mark: mark[3], marked).replace("*", "")
    words = find_words(text)
    starts, ends = words.starts.tolist(), words.ends.tolist()
    chains, proposals, shift = {}, [], 0
    for mark in _MENTION.finditer(marked):
        phrase = mark[3].replace("*", "")
        start = mark.start() - shift
        end = start + len(phrase)
        shift += len(mark[0]) - len(phrase)
        chain = chains.setdefault(mark[1], [])
        source = (chain[0].start, chain[0].end) if chain else None
        head = starts.index(start + max(mark[3].find("*"), 0))
        tokens = starts.index(start), ends.index(end) + 1
        chain.append(Mention(start, end, phrase, *tokens, head, "nominal", 1, source, 1))
        if mark[2]:
            confidence = 1 if mark[2] == "!" else 0.1
            entity = list(chains).index(mark[1])
            proposals.append(Proposal(start, end, "X", "pronoun", entity, source, confidence))
    entities = tuple(Entity(name, "person", (), tuple(chain)) for name, chain in chains.items())
    first = array("i", [0])
    return Document(
        text, entities, tuple(proposals), array("i", starts), array("i", ends), first, first
    )
