"""Finding the response to each document of a key."""

from collections.abc import Sequence

from anaphor.corpus import AnnotatedDocument
from anaphor.errors import InputError


def responses_to(
    key: Sequence[AnnotatedDocument], response: Sequence[AnnotatedDocument]
) -> list[AnnotatedDocument]:
    """Put the responses in the key's order. Any mismatch is an error, never a low score."""
    keys, left = _by_id(key, "key"), _by_id(response, "response")
    found = []
    for name, document in keys.items():
        # CoNLL-2012 gives every document a part number, so "x" can come back as "x_0".
        aliases = [alias for alias in (f"{name}_0", name.removesuffix("_0")) if alias not in keys]
        other = next((left.pop(alias) for alias in (name, *aliases) if alias in left), None)
        if other is None:
            spare = next((alias for alias in left if alias not in keys), None)
            hint = "" if spare is None else f"; it has {spare!r}, which the key lacks"
            raise InputError(f"the response lacks the key's document {name!r}{hint}")
        if len(other.tokens) != len(document.tokens):
            raise InputError(
                f"document {name!r} has {len(document.tokens)} tokens in the key but "
                f"{len(other.tokens)} in the response: resolve the key's own tokens"
            )
        found.append(other)
    if left:
        raise InputError(f"the key lacks the response's document {next(iter(left))!r}")
    return found


def _by_id(documents: Sequence[AnnotatedDocument], side: str) -> dict[str, AnnotatedDocument]:
    found: dict[str, AnnotatedDocument] = {}
    for document in documents:
        if document.id in found:
            raise InputError(f"the {side} has two documents called {document.id!r}")
        found[document.id] = document
    return found
