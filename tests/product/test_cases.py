"""Small inputs, one for each kind of fault that users of coreference resolvers report."""

import json
import re
from itertools import combinations

import anaphor

MOST_FAILURES = 3


def locate(text, phrase):
    """`her#2` is the second whole-word "her"."""
    words, _, place = phrase.partition("#")
    matches = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", text))
    return matches[int(place or 1) - 1].span()


def entity_of(doc, phrase):
    """A possessive mark may be inside or outside the mention."""
    start, end = locate(doc.text, phrase)
    for number, entity in enumerate(doc.entities):
        for mention in entity.mentions:
            rest = doc.text[end : mention.end]
            if mention.start == start and mention.end >= end and rest in ("", "'s", "’s"):
                return number
    return None


def faults(case):
    doc = anaphor.resolve(case["text"])
    if doc.resolved != case.get("resolved", doc.resolved):
        yield f"rewritten as {doc.resolved!r}"
    for phrases in case.get("same", ()):
        entities = {entity_of(doc, phrase) for phrase in phrases}
        if len(entities) > 1 or None in entities:
            yield f"not one entity: {phrases}"
    for phrases in case.get("apart", ()):
        for one, other in combinations(phrases, 2):
            if entity_of(doc, one) == entity_of(doc, other) is not None:
                yield f"one entity: {one!r} and {other!r}"


def test_nearly_all_cases_pass(shared):
    cases = list(map(json.loads, (shared / "cases.jsonl").read_text("utf-8").splitlines()))
    failures = {case["id"]: found for case in cases if (found := list(faults(case)))}
    assert cases
    assert len(failures) <= MOST_FAILURES, failures
