"""After "Ana Ruiz, the governor" or "Ana Ruiz, 51", "the governor" or "the 51-year-old" is she."""

from collections import defaultdict

import numpy as np

from anaphor.arrays import Floats, Ints, one_of
from anaphor.features.table import NAME, SINGULAR, MentionTable
from anaphor.links import shares

_CONSIDERED = 0.05


def post_links(table: MentionTable, antecedents: Ints, scores: Floats) -> dict[int, int]:
    """By description: the one name that has its post, if the likely names each have a post.

    A name without one may be the present holder's, as after "President Lincoln, said Biden".
    """
    person = (table.analysis.types == "person") & (table.number == SINGULAR)
    names = person & (table.kind == NAME)
    described = np.flatnonzero(person & (table.ends == table.heads + 1) & (scores.max(axis=1) > 0))
    wanted = {at: post for at in described.tolist() if (post := _post_named(table, at))}
    posts = _posts(table) if wanted else {}
    links = {}
    for mention, post in wanted.items():
        named = names[antecedents[mention]] & (antecedents[mention] >= 0)
        likely = antecedents[mention, named & (shares(scores[mention, None])[0] > _CONSIDERED)]
        holders = [at for at in antecedents[mention, named] if post in posts[table.heads[at]]]
        one_holder = len(set(table.head_word[holders])) == 1
        if one_holder and len(likely) and all(posts[head] for head in table.heads[likely]):
            links[mention] = int(holders[0])
    return links


def _post_named(table: MentionTable, mention: int) -> str:
    match table.lowered[table.starts[mention] : table.ends[mention]]:
        case ["the", post] | ["the", post, "-", "year", "-", "old"]:
            return post * (table.head_relations[mention] != "appos")
    return ""


def _posts(table: MentionTable) -> dict[int, set[str]]:
    """By the word that heads a name: the words for its bearer."""
    analysis, posts = table.analysis, defaultdict(set)
    for word in np.flatnonzero(one_of(analysis.relations, ("appos", "nmod:desc"))).tolist():
        posts[int(analysis.heads[word])].add(table.lowered[word])
    for head, title in zip(table.heads.tolist(), table.titles, strict=True):
        posts[head].update(title.split())
    return posts
