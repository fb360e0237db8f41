"""A key's mentions, for asking about one phrase at a time."""

from collections import defaultdict

from anaphor.corpus import AnnotatedDocument, Span, in_text_order
from anaphor.features.pronouns import DEMONSTRATIVES, FAMILY_OF, THIRD_PERSON_FAMILIES

THIRD_PERSON = "third-person pronoun"
OTHER_PRONOUN = "other pronoun"
NAME = "name"
NOMINAL = "nominal"
PHRASE_TYPES = (THIRD_PERSON, OTHER_PRONOUN, NAME, NOMINAL)


class KeyMentions:
    """`document` comes from `on_shared_tokens`, so its mentions have all the heads there are."""

    def __init__(self, document: AnnotatedDocument) -> None:
        self.document = document
        self.chains = in_text_order(map(set, document.chains))
        self._chains_of: dict[Span | None, set[int]] = defaultdict(set)
        self._headed_at: dict[int | None, list[Span]] = defaultdict(list)
        for number, chain in enumerate(self.chains):
            for span in chain:
                self._chains_of[span].add(number)
                for head in _possible_heads(span):
                    self._headed_at[head].append(span)

    def meant_by(self, span: Span) -> Span | None:
        """Find the mention with these edges, or else the most similar one with this head."""
        if span in self._chains_of:
            return span
        rivals = self._headed_at.get(span.head, ())
        return max(rivals, key=lambda rival: _similarity(span, rival), default=None)

    def chains_of(self, span: Span | None) -> set[int]:
        """Give the places in `chains` that hold this span. A repeated span has several."""
        return self._chains_of.get(span, set())

    def corefer(self, one: Span | None, other: Span | None) -> bool:
        return not self.chains_of(one).isdisjoint(self.chains_of(other))

    def phrase_type(self, span: Span) -> str:
        """One of PHRASE_TYPES. Without tags, a name is a phrase that ends in a capitalised word."""
        tokens, tags = self.document.tokens, self.document.tags
        tag = tags[span.head] if tags and span.head is not None else None
        word = tokens[span.start].lower()
        if span.end - span.start == 1 and not (tag or "").startswith("NN"):
            if FAMILY_OF.get(word) in THIRD_PERSON_FAMILIES:
                return THIRD_PERSON
            if word in FAMILY_OF or word in DEMONSTRATIVES:
                return OTHER_PRONOUN
        if tag is not None:
            return NAME if tag.startswith("NNP") else NOMINAL
        words = [word for word in tokens[span.start : span.end] if word[:1].isalpha()]
        return NAME if words and words[-1][0].isupper() else NOMINAL


def _possible_heads(span: Span) -> range:
    """Any word can be the head of a mention for which the key gives neither head nor tree."""
    return range(span.start, span.end) if span.head is None else range(span.head, span.head + 1)


def _similarity(one: Span, other: Span) -> float:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared / (max(one.end, other.end) - min(one.start, other.start))
