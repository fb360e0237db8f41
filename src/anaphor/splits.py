"""Dividing a corpus, and refusing one that nothing can be learned from."""

import random
from collections.abc import Sequence
from pathlib import Path

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError

Documents = Sequence[AnnotatedDocument]
# The pairs of a document's phrases grow with the square of this.
LONGEST_DOCUMENT = 20_000


def split_folders(path: Path) -> dict[str, Path]:
    """A corpus's subfolders, such as train and test, by their names in lower case."""
    return {part.name.lower(): part for part in path.glob("*/")} if path.is_dir() else {}


def draw(documents: Documents, every: int, seed: int) -> list[AnnotatedDocument]:
    """One document in `every`, from each genre alike."""
    order = list(range(len(documents)))
    random.Random(seed).shuffle(order)
    order.sort(key=lambda place: documents[place].genre or "")
    return [documents[place] for place in sorted(order[::every])]


def without(documents: Documents, others: Documents) -> list[AnnotatedDocument]:
    excluded = set(map(id, others))
    return [document for document in documents if id(document) not in excluded]


def require_links(documents: Documents, name: str) -> None:
    if not any(len(chain) > 1 for document in documents for chain in document.chains):
        raise InputError(f"{name} has no coreference chains: give files that mark coreference")


def require_pairable(documents: Documents, name: str) -> None:
    """Refuse documents in which the papers' resolver would find nothing, or too many pairs."""
    require_links(documents, name)
    longest = max(documents, key=lambda document: len(document.tokens))
    if len(longest.tokens) > LONGEST_DOCUMENT:
        raise InputError(
            f"{longest.id} in {name} has {len(longest.tokens):,} tokens and the limit is "
            f"{LONGEST_DOCUMENT:,}: cut it into several documents"
        )
