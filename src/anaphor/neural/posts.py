"""After "Ana Ruiz, the governor" or "Ana Ruiz, 51", "the governor" or "the 51-year-old" is she."""

import numpy as np

from anaphor.arrays import Floats, Ints
from anaphor.features.table import NAME, SINGULAR, MentionTable


def post_links(table: MentionTable, antecedents: Ints, scores: Floats) -> dict[int, int]:
    """By description, where the network takes it for a name: the one name that has its post."""
    person = (table.analysis.types == "person") & (table.number == SINGULAR)
    names = person & (table.kind == NAME)
    best = np.take_along_axis(antecedents, scores.argmax(axis=1, keepdims=True), 1)[:, 0]
    described = person & (table.ends == table.heads + 1) & (table.starts < table.heads)
    described &= names[best] & (scores.max(axis=1) > 0) & (table.head_relations != "appos")
    rows = [at for at in np.flatnonzero(described).tolist() if _opens_with_the(table, at)]
    held = _posts(table) if rows else set()
    links = {}
    for mention in rows:
        head = table.heads[mention]
        post = table.lowered[table.starts[mention] + 1 if table.lowered[head] == "old" else head]
        candidates = [at for at in antecedents[mention].tolist() if at >= 0 and names[at]]
        holders = [at for at in candidates if (table.heads[at], post) in held]
        if len({table.head_word[at] for at in holders}) == 1:
            links[mention] = holders[0]
    return links


def _opens_with_the(table: MentionTable, mention: int) -> bool:
    return table.lowered[table.starts[mention]] == "the"


def _posts(table: MentionTable) -> set[tuple[int, str]]:
    """Each is the word that heads a name, and a word for the bearer."""
    analysis = table.analysis
    beside = np.flatnonzero(np.isin(analysis.relations, ("appos", "nmod:desc"))).tolist()
    posts = {(int(analysis.heads[word]), table.lowered[word]) for word in beside}
    return posts | set(zip(table.heads.tolist(), table.titles, strict=True))
